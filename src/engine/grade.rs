//! The three grades of a puzzle. Each game says what they mean for it.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The hardest kind of reasoning that a puzzle needs. It is stored and printed as its number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub enum Grade {
    #[default]
    One = 1,
    Two,
    Three,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a puzzle's grade is 1, 2 or 3, not {0}")]
pub struct GradeError(u8);

impl Grade {
    pub const ALL: [Self; 3] = [Self::One, Self::Two, Self::Three];

    pub fn number(self) -> u8 {
        self as u8
    }

    pub fn easier(self) -> Option<Self> {
        Self::try_from(self.number() - 1).ok()
    }
}

impl TryFrom<u8> for Grade {
    type Error = GradeError;

    fn try_from(number: u8) -> Result<Self, GradeError> {
        Self::ALL.into_iter().find(|grade| grade.number() == number).ok_or(GradeError(number))
    }
}

impl From<Grade> for u8 {
    fn from(grade: Grade) -> Self {
        grade.number()
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}
