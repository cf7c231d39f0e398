//! The boards that are the same for everyone, for ever: the levels and the daily puzzle.

use jiff::civil::Date;

use super::deal::pick;
use super::{Board, Edges, GridGame, Shape, Solutions};
use crate::engine::dice::Dice;

/// Levels count from 1, and level n has par n.
pub const LEVELS: usize = 25;

pub fn level_shape(level: usize) -> Shape {
    match level {
        ..=3 => Shape::square(3, Edges::Flat),
        4..=5 => Shape::square(4, Edges::Flat),
        6..=15 => Shape::CLASSIC,
        16..=19 => Shape::square(6, Edges::Flat),
        20..=22 => Shape::square(7, Edges::Flat),
        23..=24 => Shape::square(7, Edges::Wrap),
        _ => Shape::square(9, Edges::Flat),
    }
}

pub fn level(level: usize) -> Board {
    let level = level.clamp(1, LEVELS);
    first_at_par(level_shape(level), level, &mut Dice::keyed(level as u64, "lights level"))
}

/// From 6 on Monday to 12 on Sunday.
pub fn daily_par(date: Date) -> usize {
    5 + usize::from(date.weekday().to_monday_one_offset().cast_unsigned())
}

pub fn daily(date: Date) -> Board {
    first_at_par(Shape::CLASSIC, daily_par(date), &mut Dice::daily("lights", date))
}

pub fn daily_game(date: Date) -> GridGame {
    GridGame::new(daily(date).into()).expect("the classic shape is playable")
}

/// Draws presses until they are a shortest solution. That depends on the dice alone, however the solver changes.
fn first_at_par(shape: Shape, par: usize, dice: &mut Dice) -> Board {
    loop {
        let presses = pick(shape, shape.cells(), par, dice);
        if Solutions::like(presses.clone()).best().count() == par {
            return presses.effect();
        }
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    fn par(board: &Board) -> usize {
        Solutions::of(board).unwrap().best().count()
    }

    #[test]
    fn each_level_takes_one_press_more() {
        assert!((1..=LEVELS).map(|number| par(&level(number))).eq(1..=LEVELS));
    }

    #[test]
    fn the_daily_gets_harder_through_the_week() {
        assert!((2..=8).map(|day| par(&daily(date(2026, 3, day)))).eq(6..=12));
    }

    #[test]
    fn levels_and_dailies_never_change() {
        let days = [date(2026, 1, 1), date(2028, 2, 29), date(2100, 12, 26)].map(daily);
        let boards: Vec<_> = days.into_iter().chain([1, 15].map(level)).map(|board| board.to_string()).collect();
        assert_eq!(
            boards,
            [
                "10100/00100/01001/11111/00010",
                "10111/00110/10100/10100/01010",
                "10000/10010/01100/00100/11111",
                "011/001/000",
                "10011/10101/11100/01100/10100"
            ]
        );
    }
}
