//! How good a guess was, from what was known before its reply.

use super::ReviewedRow;
use crate::engine::mastermind::Split;

/// The least skill for each verdict between the best and a waste.
const GOOD: u8 = 90;
const FAIR: u8 = 60;

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Best,
    Good,
    Fair,
    Weak,
    /// Its reply was known beforehand, and it could not win.
    Wasted,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::Good => "good",
            Self::Fair => "fair",
            Self::Weak => "weak",
            Self::Wasted => "wasted",
        }
    }
}

/// Which count of the codes left judges a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Criterion {
    Expected,
    /// Against the devious codemaker, who always gives it.
    WorstCase,
}

impl Criterion {
    /// The codes that the guess leaves, times the candidates to make an integer. A win leaves none.
    pub(super) fn cost(self, split: &Split) -> u64 {
        match self {
            Self::WorstCase if split.candidates() > 1 => split.worst_case() as u64 * split.candidates() as u64,
            _ => split.left_in_total(),
        }
    }

    /// The verdict, and the skill: the guess's progress as a percentage of the best guess's.
    pub(super) fn judge(self, played: &Split, best: &Split) -> (Verdict, u8) {
        let candidates = played.candidates() as u64;
        if self.cost(played) == self.cost(best) {
            return (Verdict::Best, 100);
        }
        if self.cost(played) == candidates.pow(2) {
            return (Verdict::Wasted, 0);
        }
        // The guesses still needed grow as the logarithm of the codes left. Adding one keeps that finite at a win.
        let progress = |split| ((candidates.pow(2) + candidates) as f64 / (self.cost(split) + candidates) as f64).ln();
        match (100.0 * progress(played) / progress(best)).round().clamp(1.0, 99.0) as u8 {
            skill @ GOOD.. => (Verdict::Good, skill),
            skill @ FAIR.. => (Verdict::Fair, skill),
            skill => (Verdict::Weak, skill),
        }
    }
}

/// The mean of the rows, rounded down. Playing the last code left does not count, as only chance makes it necessary.
pub fn of_game(rows: &[ReviewedRow]) -> u8 {
    let chosen = rows.iter().filter(|row| row.candidates > 1 || !row.clue.wins());
    let sum: usize = chosen.clone().map(|row| usize::from(row.skill)).sum();
    (sum / chosen.count().max(1)) as u8
}
