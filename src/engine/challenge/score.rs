//! The score to beat, and what is said of it.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::Challenge;
use crate::engine::playable::Outcome;
use crate::engine::text::{counted, grouped};

/// How the sender did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ToBeat {
    /// The sender set the game, or only practised it.
    Nothing,
    Loss,
    Win {
        moves: usize,
        helped: bool,
    },
}

impl ToBeat {
    pub fn of(outcome: Outcome, helped: bool) -> Self {
        outcome.won_in().map_or(Self::Loss, |moves| Self::Win { moves, helped })
    }

    pub(super) fn number(self) -> u32 {
        match self {
            Self::Nothing => 0,
            Self::Loss => 1,
            Self::Win { moves, helped } => {
                u32::try_from(moves).unwrap_or(u32::MAX).saturating_mul(2) | u32::from(helped)
            }
        }
    }

    pub(super) fn of_number(number: u32) -> Self {
        match number {
            0 => Self::Nothing,
            1 => Self::Loss,
            _ => Self::Win { moves: number as usize / 2, helped: number % 2 == 1 },
        }
    }
}

impl Challenge {
    /// For a header: `To beat 5`.
    pub fn label(&self) -> Option<String> {
        let ToBeat::Win { moves, .. } = self.terms.to_beat else { return None };
        Some(format!("To {} {}", self.verb(moves), grouped(moves)))
    }

    /// What to tell the player while the game goes on.
    pub fn aim(&self) -> String {
        match self.terms.to_beat {
            ToBeat::Nothing => "No score to beat yet.".into(),
            ToBeat::Loss => "Your friend failed, so any win beats them.".into(),
            ToBeat::Win { moves, helped } => {
                let ([one, many], help) = (self.deal.move_names(), if helped { ", set with help" } else { "" });
                format!("Score to {}: {}{help}.", self.verb(moves), counted(moves, one, many))
            }
        }
    }

    /// What to tell the player at the end.
    pub fn verdict(&self, outcome: Outcome, is_helped: bool) -> String {
        let help = if is_helped { ", with help" } else { "" };
        match (self.terms.to_beat, outcome) {
            (ToBeat::Nothing, Outcome::Won(_)) => "You set the score to beat.".into(),
            (ToBeat::Nothing, Outcome::Lost) => "Your friend wins this one.".into(),
            (ToBeat::Loss, Outcome::Won(_)) => format!("You beat your friend{help}!"),
            (ToBeat::Loss, Outcome::Lost) => "A tie: your friend failed too.".into(),
            (ToBeat::Win { moves, .. }, _) => match (outcome.won_in().map(|own| own.cmp(&moves)), grouped(moves)) {
                (Some(Ordering::Less), score) => format!("You beat the score of {score}{help}!"),
                (Some(Ordering::Equal), score) => format!("You matched the score of {score}{help}."),
                (Some(Ordering::Greater) | None, score) => {
                    format!("You did not {} the score of {score}.", self.verb(moves))
                }
            },
        }
    }

    /// A perfect score can only be matched.
    fn verb(&self, moves: usize) -> &'static str {
        if self.deal.fewest_moves().is_some_and(|fewest| moves <= fewest) { "match" } else { "beat" }
    }
}
