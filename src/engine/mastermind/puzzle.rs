//! Puzzles: given rows that exactly one code fits, with no row to spare.
//!
//! A seed deals the same puzzle for ever, so nothing here may change how the dice are used or which rows are kept.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::deduction::{self, Tier};
use super::{Clue, Code, Rules};
use crate::engine::dice::Dice;
use crate::engine::{Cancelled, Control};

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

    pub fn title(self) -> &'static str {
        match self {
            Self::One => "Single rows",
            Self::Two => "Comparing rows",
            Self::Three => "What if",
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::One => "Each step reads one row.",
            Self::Two => "Some step sets two rows side by side.",
            Self::Three => "Some step supposes, and sees what breaks.",
        }
    }

    fn tier(self) -> Tier {
        match self {
            Self::One => Tier::SingleRows,
            Self::Two => Tier::PairsOfRows,
            Self::Three => Tier::ShortCases,
        }
    }

    fn easier(self) -> Option<Self> {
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub clues: Vec<Clue>,
    pub secret: Code,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PuzzleError {
    #[error(
        "these rules ({rules}) are too small for a puzzle of grade {grade}: add pegs or colours, or take a lower grade"
    )]
    TooSmall { rules: Rules, grade: Grade },
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

pub fn deal(rules: Rules, grade: Grade, seed: u64, control: &Control) -> Result<Puzzle, PuzzleError> {
    let mut dice = Dice::keyed(seed, &format!("mastermind puzzle {grade}"));
    for _ in 0..3000 {
        control.check()?;
        if let Some(puzzle) = attempt(rules, grade, &mut dice) {
            return Ok(puzzle);
        }
    }
    Err(PuzzleError::TooSmall { rules, grade })
}

pub fn attempt(rules: Rules, grade: Grade, dice: &mut Dice) -> Option<Puzzle> {
    let secret = rules.random_code(dice);
    let tier = grade.tier().min(Tier::PairsOfRows);
    let doubt = |clues: &[Clue], tier| deduction::doubt_left(rules, clues, secret, tier);
    let mut clues = Vec::new();
    let choices = rules.pegs() * 2;
    while !rules.has_one_fit(&clues) {
        if clues.len() + 1 == rules.guesses_allowed() {
            return None;
        }
        let guesses = (0..choices).map(|_| rules.random_code(dice)).filter(|&guess| guess != secret);
        let longer = guesses.map(|guess| [&clues[..], &[Clue { guess, feedback: secret.score(guess) }]].concat());
        clues = longer.min_by_key(|clues| doubt(clues, tier))?;
    }
    for index in (0..clues.len()).rev() {
        let clue = clues.remove(index);
        if !rules.has_one_fit(&clues) {
            clues.insert(index, clue);
        }
    }
    dice.shuffle(&mut clues);
    let solves = |grade: Grade| doubt(&clues, grade.tier()) == 0;
    (!grade.easier().is_some_and(solves) && solves(grade)).then_some(Puzzle { clues, secret })
}
