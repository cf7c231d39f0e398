//! The digits of a board of Lights Out.
//!
//! Under the classic rules they hold the lights, and the solver finds the par again. A second search might miss a
//! variant's par, so there they hold the presses of its solution instead, from which the lights follow.

use std::ops::RangeInclusive;

use crate::engine::challenge::number::{Reader, Writer};
use crate::engine::lights::{Board, Edges, Grid, GridGame, GridSolution, Position, Reach, Rules, Shape, States};

const SIDES: RangeInclusive<usize> = 2..=30;
const STATES: [States; 3] = [States::Two, States::Three, States::Five];
const REACHES: [Reach; 4] = [Reach::Cross, Reach::Diagonal, Reach::Square, Reach::Knight];

pub fn write(game: &GridGame, number: &mut Writer) {
    let (rules, shape) = (game.rules(), game.rules().shape());
    number.put_one_of(shape.width(), SIDES);
    number.put_one_of(shape.height(), SIDES);
    let is_usual = rules.is_classic() && !shape.wraps() && game.goal().is_dark();
    number.put_flag(is_usual);
    if !is_usual {
        write_variant(game.goal(), number);
    }
    match game.answer().filter(|_| !rules.is_classic()) {
        Some(GridSolution { presses, minimal }) => {
            write_lights(presses, number);
            number.put_flag(*minimal);
        }
        None => write_lights(game.start(), number),
    }
}

pub fn read(number: &mut Reader) -> Option<GridGame> {
    let shape = Shape::new(number.take_one_of(SIDES), number.take_one_of(SIDES), Edges::Flat).ok()?;
    let goal = if number.take_flag() { Grid::dark(&Rules::classic(shape)) } else { read_variant(shape, number)? };
    let digits = read_lights(goal.rules(), number);
    if goal.rules().is_classic() {
        return Position { board: digits, goal }.game().ok();
    }
    let start = Position { board: goal.clone().minus(&digits.effect()), goal };
    Some(GridGame::with_answer(start, Ok(GridSolution { presses: digits, minimal: number.take_flag() })))
}

/// The rules, and the goal.
fn write_variant(goal: &Grid, number: &mut Writer) {
    let rules = goal.rules();
    number.put_flag(rules.shape().wraps());
    number.put_one_of(rules.states(), STATES);
    number.put_one_of(rules.reach(), REACHES);
    number.put_flag(rules.holes().is_some());
    if let Some(holes) = rules.holes() {
        rules.shape().cells().for_each(|cell| number.put_flag(holes.is_lit(cell)));
    }
    let is_drawn = !goal.is_dark() && !goal.is_all_lit();
    number.put_flag(is_drawn);
    if is_drawn { write_lights(goal, number) } else { number.put_flag(goal.is_all_lit()) }
}

fn read_variant(flat: Shape, number: &mut Reader) -> Option<Grid> {
    let shape = Shape::new(flat.width(), flat.height(), Edges::wrapping_if(number.take_flag()))
        .and_then(Shape::playable)
        .ok()?;
    let mut rules =
        Rules::classic(shape).with_states(number.take_one_of(STATES)).with_reach(number.take_one_of(REACHES));
    if number.take_flag() {
        rules = rules.with_holes(Board::of(shape, shape.cells().filter(|_| number.take_flag()))).ok()?;
    }
    if number.take_flag() {
        return Some(read_lights(&rules, number));
    }
    Some(if number.take_flag() { Grid::all_lit(&rules) } else { Grid::dark(&rules) })
}

fn write_lights(lights: &Grid, number: &mut Writer) {
    let rules = lights.rules();
    rules.keys().for_each(|key| number.put(lights.get(key).into(), rules.states().count().into()));
}

fn read_lights(rules: &Rules, number: &mut Reader) -> Grid {
    Grid::of_digits(rules, rules.keys().map(|key| (key, number.take(rules.states().count().into()) as u8)))
}
