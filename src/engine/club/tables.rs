//! The club's tables: one for each daily puzzle, and one for the month. They hold scores and no moves.

use jiff::civil::Date;

use super::Name;
use crate::engine::GameName;
use crate::engine::text::{counted, grouped};
use crate::engine::today::{Standing, Status};

/// Mastermind has no par. Knuth's method takes 4.48 guesses on average, so this many is a good game.
const GOOD_GUESSES: u32 = 4;

pub const HOW_POINTS_ARE_EARNED: &str =
    "A win on the day earns 2 points, or 3 at par, which in Mastermind is 4 guesses. With help it earns 1.";

/// How a member's first try at one puzzle went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    /// `None` if it was lost.
    pub moves: Option<u32>,
    pub is_helped: bool,
    /// Begun on a later day, when the answer could be known.
    pub is_late: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DailyResult {
    pub game: GameName,
    pub date: Date,
    pub score: Score,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Points(pub u32);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row<T> {
    /// Equal scores share one.
    pub rank: usize,
    pub name: Name,
    pub is_own: bool,
    pub value: T,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table<T> {
    /// The best, and then the member's own if it is not among them.
    pub rows: Vec<Row<T>>,
    /// How many rows the whole table has.
    pub total: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tables {
    pub date: Date,
    /// In the order of [`GameName::ALL`].
    pub days: [Table<Score>; 3],
    pub month: Table<Points>,
}

/// What a table ranks by.
pub trait Worded: Copy {
    /// `5, helped`, or `12 points`.
    fn in_words(self) -> String;
}

impl Score {
    /// The lower comes first: wins, then late wins, then helped wins, each by their moves, and then losses.
    pub fn order(self) -> i64 {
        let class = if self.is_helped { 2 } else { i64::from(self.is_late) };
        self.moves.map_or(3 << 32, |moves| class << 32 | i64::from(moves))
    }
}

impl Worded for Score {
    fn in_words(self) -> String {
        let Some(moves) = self.moves else { return "not solved".into() };
        let mark = [(self.is_helped, ", helped"), (self.is_late, ", late")].into_iter().find(|&(applies, _)| applies);
        grouped(moves) + mark.map_or("", |(_, mark)| mark)
    }
}

impl Worded for Points {
    fn in_words(self) -> String {
        counted(self.0, "point", "points")
    }
}

impl DailyResult {
    /// They depend on nobody else's result, so a month's sum never has to be counted again.
    pub fn points(self) -> Points {
        let par = Standing { game: self.game, date: self.date, status: Status::Open, streak: 0 }.par();
        Points(match self.score {
            Score { moves: None, .. } | Score { is_late: true, .. } => 0,
            Score { is_helped: true, .. } => 1,
            Score { moves: Some(moves), .. } if moves <= par.map_or(GOOD_GUESSES, |par| par as u32) => 3,
            Score { .. } => 2,
        })
    }
}

impl Tables {
    pub fn empty(date: Date) -> Self {
        Self { date, days: [Table::EMPTY; 3], month: Table::EMPTY }
    }
}

impl<T> Table<T> {
    const EMPTY: Self = Self { rows: Vec::new(), total: 0 };

    pub fn own(&self) -> Option<&Row<T>> {
        self.rows.iter().find(|row| row.is_own)
    }

    /// `You are 3rd of 20.`
    pub fn own_place(&self) -> Option<String> {
        self.own().map(|own| format!("You are {} of {}.", ordinal(own.rank), grouped(self.total)))
    }
}

/// That of a day's table, which says what its scores count.
pub fn title(game: GameName) -> &'static str {
    match game {
        GameName::Mastermind => "Mastermind, by guesses",
        GameName::Life => "Life, by cells",
        GameName::Lights => "Lights Out, by presses",
    }
}

fn ordinal(number: usize) -> String {
    let ending = match (number % 100, number % 10) {
        (11..=13, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
    };
    grouped(number) + ending
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    fn score(moves: Option<u32>, is_helped: bool, is_late: bool) -> Score {
        Score { moves, is_helped, is_late }
    }

    #[test]
    fn help_and_lateness_rank_below_any_plain_win_and_earn_less() {
        let scores = [
            score(Some(6), false, false),
            score(Some(40), false, false),
            score(Some(6), false, true),
            score(Some(6), true, false),
            score(None, false, false),
        ];
        assert!(scores.is_sorted_by(|one, next| one.order() < next.order()));
        let monday = |score| DailyResult { game: GameName::Lights, date: date(2026, 3, 2), score }.points().0;
        assert_eq!(scores.map(monday), [3, 2, 0, 1, 0]);
        assert_eq!(scores.map(Score::in_words), ["6", "40", "6, late", "6, helped", "not solved"]);
    }

    #[test]
    fn places_are_ordinals() {
        assert_eq!([1, 2, 3, 4, 11, 21, 112, 1003].map(ordinal).join(" "), "1st 2nd 3rd 4th 11th 21st 112th 1,003rd");
    }
}
