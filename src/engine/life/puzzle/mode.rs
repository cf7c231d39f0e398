//! Where a puzzle comes from.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Puzzle;
use super::still::Recipe;
use crate::engine::challenge::{self, Terms};
use crate::engine::course::Lesson;
use crate::engine::dice::Dice;
use crate::engine::grade::Grade;
use crate::engine::playable::Daily;
use crate::engine::{Cancelled, Control};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    Grade(Grade),
    Challenge(Grade, Terms),
    Daily(Daily),
    Lesson(&'static Lesson),
}

impl Mode {
    pub fn grade(self) -> Grade {
        match self {
            Self::Grade(grade) | Self::Challenge(grade, _) => grade,
            Self::Daily(daily) => Recipe::of_day(daily.date).grade,
            Self::Lesson(_) => Grade::One,
        }
    }

    /// The mode and the rules of its record in the statistics, for ever. A lesson has none.
    pub fn record_name(self) -> Option<(&'static str, String)> {
        match self {
            Self::Grade(grade) => Some(("puzzle", format!("grade {grade}"))),
            Self::Challenge(grade, _) => Some((challenge::RECORD, format!("grade {grade}"))),
            Self::Daily(_) => Some(("daily", "keep it still".into())),
            Self::Lesson(_) => None,
        }
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Grade(grade) => write!(f, "Grade {grade}"),
            Self::Challenge(..) => f.write_str(challenge::TITLE),
            Self::Daily(daily) => write!(f, "Daily {}", daily.date),
            Self::Lesson(lesson) => write!(f, "Lesson {}", lesson.place().number),
        }
    }
}

/// All that decides which puzzle is dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Grade { grade: Grade, seed: u64 },
    Daily(Daily),
}

impl Order {
    pub fn mode(self) -> Mode {
        match self {
            Self::Grade { grade, .. } => Mode::Grade(grade),
            Self::Daily(daily) => Mode::Daily(daily),
        }
    }

    pub fn recipe(self) -> Recipe {
        match self {
            Self::Grade { grade, .. } => Recipe::of_grade(grade),
            Self::Daily(daily) => Recipe::of_day(daily.date),
        }
    }

    pub fn deal(self, control: &Control) -> Result<Puzzle, Cancelled> {
        let dice = match self {
            Self::Grade { grade, seed } => Dice::keyed(seed, &format!("life puzzle {grade}")),
            Self::Daily(daily) => Dice::daily("life", daily.date),
        };
        self.recipe().deal(dice, control)
    }
}
