//! The digits of a board of Lights Out. They leave out its solution and its par, which the solver finds again.

use std::ops::RangeInclusive;

use crate::engine::challenge::number::{Reader, Writer};
use crate::engine::lights::{Board, Edges, Grid, GridGame, Position, Reach, Rules, Shape, States};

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
    write_lights(game.start(), number);
}

pub fn read(number: &mut Reader) -> Option<GridGame> {
    let shape = Shape::new(number.take_one_of(SIDES), number.take_one_of(SIDES), Edges::Flat).ok()?;
    let goal = if number.take_flag() { Grid::dark(&Rules::classic(shape)) } else { read_variant(shape, number)? };
    Position { board: read_lights(goal.rules(), number), goal }.game().ok()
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
    let shape = Shape::new(flat.width(), flat.height(), Edges::wrapping_if(number.take_flag())).ok()?;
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
