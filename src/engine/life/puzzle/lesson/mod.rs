//! The exercises of the Life course. The head of `course/life.toml` describes how one is written.

mod aim;
#[cfg(test)]
mod tests;
mod tips;
mod verdict;

use std::sync::LazyLock;

use serde::Deserialize;

pub use self::aim::Aim;
pub use self::verdict::Verdict;
use super::session::Refusal;
use super::{Goal, Grid, Place, Puzzle};
use crate::engine::GameName;
use crate::engine::course::{Course, Lesson};

static EXERCISES: LazyLock<Vec<Exercise>> =
    LazyLock::new(|| Course::of(GameName::Life).lessons().map(Lesson::exercise).collect());

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exercise {
    #[serde(rename = "goal")]
    pub aim: Aim,
    board: Picture,
    #[serde(default)]
    single: bool,
    piece: Option<Picture>,
    #[serde(default)]
    tips: [String; 2],
}

/// Rows of characters, as the course file draws them.
#[derive(Debug, PartialEq, Eq, Deserialize)]
pub struct Picture(String);

impl Picture {
    /// The places that hold one of these characters.
    fn places<'a>(&'a self, marks: &'a str) -> impl Iterator<Item = Place> + 'a {
        let rows = self.0.lines().zip(0..);
        let all = rows.flat_map(|(row, y)| row.chars().zip(0..).map(move |(mark, x)| (mark, Place { x, y })));
        all.filter(|&(mark, _)| marks.contains(mark)).map(|(_, place)| place)
    }

    fn grid(&self, marks: &str) -> Grid {
        let width = self.0.lines().next().map_or(0, str::len);
        Grid::empty(width as i32, self.0.lines().count() as i32).with_only(self.places(marks))
    }
}

impl Puzzle {
    /// The lesson must be one of Life's.
    pub fn of_lesson(lesson: &Lesson) -> Self {
        let exercise = &EXERCISES[lesson.place().number - 1];
        let goal = if exercise.aim == Aim::Still { Goal::Still } else { Goal::Exercise(exercise) };
        Self { goal, given: exercise.given(), solution: exercise.answer() }
    }
}

impl Exercise {
    fn given(&self) -> Grid {
        self.board.grid("O#x")
    }

    fn answer(&self) -> Grid {
        self.board.grid("+x")
    }

    /// The places that a move may choose.
    pub fn open(&self) -> Grid {
        self.board.grid(".O+x")
    }

    /// The empty places that may be filled, if there are others that may not.
    pub fn choices(&self) -> Grid {
        self.board.grid(if self.board.places("-").next().is_some() { ".+" } else { "" })
    }

    /// The cells that a parent has to turn into.
    pub fn child(&self) -> Option<Grid> {
        if let Aim::Parent { of, .. } = &self.aim { Some(of.grid("O")) } else { None }
    }

    /// Whether each move takes the one before it back.
    pub fn is_single(&self) -> bool {
        self.single || self.has_piece()
    }

    pub fn has_piece(&self) -> bool {
        self.piece.is_some()
    }

    pub fn allows(&self, place: Place) -> Result<(), Refusal> {
        match (self.open().has(place), self.given().has(place)) {
            (true, _) => Ok(()),
            (false, true) => Err(Refusal::Given),
            (false, false) => Err(Refusal::NotOpen),
        }
    }

    /// All that are alive once these places are chosen.
    pub fn cells(&self, chosen: &Grid) -> Grid {
        let Some(piece) = &self.piece else { return self.given().toggled(chosen) };
        let handle = piece.places("@").next().unwrap_or_default();
        let put_at = |at: Place| piece.places("O@").map(move |cell| cell.moved((at.x - handle.x, at.y - handle.y)));
        chosen.with_only(self.board.places("O#x").chain(chosen.live().flat_map(put_at)))
    }

    /// What is run to show a try. For a prediction that is the truth, which the try only describes.
    pub fn start(&self, chosen: &Grid) -> Grid {
        if self.aim == Aim::Predict { self.given() } else { self.cells(chosen) }
    }
}
