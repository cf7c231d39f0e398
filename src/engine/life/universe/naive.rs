//! The stepper that every back end is tested against: any rule on any grid, one cell at a time.

use std::collections::{BTreeMap, BTreeSet};

use crate::engine::dice::Dice;
use crate::engine::life::cells::{Cells, Layers};
use crate::engine::life::rule::{CellState, Family, Marks, Shape, Transitions};
use crate::engine::life::{AnyRule, Grid};

/// The cells that are not in state 0.
pub type States = BTreeMap<(i64, i64), CellState>;

/// The state of the cell at an offset from the one being stepped.
pub type Around<'a> = &'a dyn Fn(i64, i64) -> CellState;

fn square(range: i64) -> impl Iterator<Item = (i64, i64)> {
    (-range..=range).flat_map(move |dy| (-range..=range).map(move |dx| (dx, dy)))
}

/// One generation of a rule that sees `range` cells far.
pub fn step_with(cells: &States, grid: Grid, range: i64, next: impl Fn(Around) -> CellState) -> States {
    let places: BTreeSet<_> = match grid.sides() {
        [Some(columns), Some(rows)] if next(&|_, _| 0) != 0 => {
            columns.flat_map(|x| rows.clone().map(move |y| (x, y))).collect()
        }
        _ => cells
            .keys()
            .flat_map(|&(x, y)| square(range).filter_map(move |(dx, dy)| grid.land(x + dx, y + dy)))
            .collect(),
    };
    let state = |x, y| grid.land(x, y).and_then(|place| cells.get(&place)).copied().unwrap_or(0);
    let stepped = places.into_iter().map(|(x, y)| ((x, y), next(&|dx, dy| state(x + dx, y + dy))));
    stepped.filter(|&(_, state)| state != 0).collect()
}

/// The generation after number `generation`.
pub fn step(cells: &States, rule: &AnyRule, generation: u64) -> States {
    let lives = |transitions: &Transitions, at: Around, is_alive: fn(CellState) -> bool| {
        transitions.lives(square(1).zip(0..).map(|((dx, dy), bit)| u16::from(is_alive(at(dx, dy))) << bit).sum())
    };
    let fade = |state, lives, last_state| match state {
        0 | 1 if lives => 1,
        _ if state == 0 || state >= last_state => 0,
        _ => state + 1,
    };
    match &rule.family {
        Family::TwoState(transitions) => {
            let transitions = &transitions.by_parity()[generation as usize % 2];
            step_with(cells, rule.grid, 1, |at| lives(transitions, at, |state| state == 1).into())
        }
        Family::Larger(larger) => step_with(cells, rule.grid, larger.range as i64, |at| {
            let range = larger.range as i64;
            let counts = |&(dx, dy): &(i64, i64)| match larger.shape {
                _ if (dx, dy) == (0, 0) => larger.counts_middle,
                Shape::Square => true,
                Shape::Diamond => dx.abs() + dy.abs() <= range,
                Shape::Circle => (dx as f64).hypot(dy as f64) < range as f64 + 0.5,
            };
            let count = square(range).filter(counts).filter(|&(dx, dy)| at(dx, dy) == 1).count() as u32;
            let counts = if at(0, 0) == 0 { &larger.birth } else { &larger.survival };
            fade(at(0, 0), counts.contains(&count), larger.last_state)
        }),
        Family::Generations { transitions, last_state } => {
            step_with(cells, rule.grid, 1, |at| fade(at(0, 0), lives(transitions, at, |state| state == 1), *last_state))
        }
        Family::Table(table) => step_with(cells, rule.grid, 1, |at| {
            table.next(&std::array::from_fn(|place| at(place as i64 % 3 - 1, place as i64 / 3 - 1)))
        }),
        Family::Marked { transitions, .. } => step_with(cells, rule.grid, 1, |at| {
            let (state, lives) = (at(0, 0), lives(transitions, at, |state| state % 2 == 1));
            let survives = lives
                && square(1)
                    .zip(0..)
                    .all(|((dx, dy), bit)| at(dx, dy) != 6 || Marks::wall_places(transitions) >> bit & 1 == 0);
            match state {
                6 => 6,
                4 if lives => 3,
                _ if state % 2 == 0 && lives => 1,
                _ if state % 2 == 0 || survives => state,
                3 | 5 => 4,
                _ => 2,
            }
        }),
    }
}

pub fn layers(cells: &States) -> Layers {
    let layer =
        |digit| Cells::from_points(cells.iter().filter(|&(_, state)| state >> digit & 1 == 1).map(|(&at, _)| at));
    Layers::new((0..CellState::BITS).map(layer).collect())
}

/// Random cells of a rule's states, mostly 0 and 1, on the part of a rectangle that lies on its grid.
pub fn soup(dice: &mut Dice, rule: &AnyRule, (left, top): (i64, i64), (width, height): (i64, i64)) -> States {
    let places = (top..top + height).flat_map(|y| (left..left + width).map(move |x| (x, y)));
    let mut state = || if dice.below(4) == 0 { dice.below(usize::from(rule.last_state()) + 1) } else { dice.below(2) };
    let cells =
        places.filter(|&(x, y)| rule.grid.land(x, y) == Some((x, y))).map(|place| (place, state() as CellState));
    cells.filter(|&(_, state)| state != 0).collect()
}
