//! The digits of a puzzle of Life. They hold the given cells alone: the solution follows from those.

use std::ops::RangeInclusive;

use super::GRADES;
use crate::engine::challenge::number::{Reader, Writer};
use crate::engine::grade::Grade;
use crate::engine::life::puzzle::{Grid, Puzzle, still};

const SIDES: RangeInclusive<i32> = 4..=14;

pub fn fits(frame: &Grid) -> bool {
    SIDES.contains(&frame.width()) && SIDES.contains(&frame.height())
}

pub fn write(grade: Grade, given: &Grid, number: &mut Writer) {
    number.put_one_of(grade, GRADES);
    number.put_one_of(given.width(), SIDES);
    number.put_one_of(given.height(), SIDES);
    given.places().for_each(|place| number.put_flag(given.has(place)));
}

pub fn read(number: &mut Reader) -> Option<(Grade, Puzzle)> {
    let grade = number.take_one_of(GRADES);
    let frame = Grid::empty(number.take_one_of(SIDES), number.take_one_of(SIDES));
    let given = frame.with_only(frame.places().filter(|_| number.take_flag()));
    Some((grade, still::deduced(given, grade)?))
}
