//! What is chosen before a game.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{Rules, RulesError, SolverError, Strategy};
use crate::engine::Limits;
use crate::engine::playable::Daily;
use crate::engine::text::grouped;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    Classic,
    Daily,
    Bulls,
    Computer,
    TwoPlayer,
}

impl Mode {
    pub const ALL: [Self; 5] = [Self::Classic, Self::Daily, Self::Bulls, Self::Computer, Self::TwoPlayer];
    /// On the command line, in the statistics and in stored files.
    pub const NAMES: [&str; 5] = ["classic", "daily", "bulls", "computer", "two-player"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn title(self) -> &'static str {
        ["Classic", "Daily", "Bulls & Cows", "Computer breaks", "Two players"][self as usize]
    }

    /// The rules of a mode that leaves no choice.
    pub fn fixed_rules(self) -> Option<Rules> {
        match self {
            Self::Daily => Some(Rules::CLASSIC),
            Self::Bulls => Some(Rules::BULLS_AND_COWS),
            Self::Classic | Self::Computer | Self::TwoPlayer => None,
        }
    }
}

/// Who answers the computer's guesses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Replies {
    Automatic,
    /// The secret stays in the player's head.
    Typed,
}

/// Whatever the mode has no use for is at its default, so that equal games compare equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    pub mode: Mode,
    pub rules: Rules,
    pub strategy: Strategy,
    pub replies: Replies,
    pub daily: Option<Daily>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error(transparent)]
    Strategy(#[from] SolverError),
    #[error("a hosted game has up to {} codes, and these rules have {}", grouped(.limit), grouped(.codes))]
    TooManyCodes { codes: usize, limit: usize },
    #[error("the daily code of {0} is not out yet")]
    Future(Date),
}

impl Setup {
    pub fn daily(daily: Daily) -> Self {
        let (strategy, replies) = (Strategy::default(), Replies::Automatic);
        Self { mode: Mode::Daily, rules: Rules::CLASSIC, strategy, replies, daily: Some(daily) }
    }

    /// The same with defaults where the mode has no choice, or why it cannot be played.
    pub fn checked(self, limits: &Limits) -> Result<Self, SetupError> {
        let rules = self.mode.fixed_rules().unwrap_or(self.rules);
        if rules.code_count() > limits.mastermind.game_codes {
            return Err(SetupError::TooManyCodes { codes: rules.code_count(), limit: limits.mastermind.game_codes });
        }
        let (strategy, replies) = match self.mode {
            Mode::Computer => (self.strategy, self.replies),
            _ => (Strategy::default(), Replies::Automatic),
        };
        strategy.check(rules)?;
        Ok(Self { mode: self.mode, rules, strategy, replies, daily: self.daily.filter(|_| self.mode == Mode::Daily) })
    }

    /// The set-up of the game after this one. Only the daily game moves on, unless it is a past day's.
    pub fn again(self, today: Date) -> Self {
        Self { daily: self.daily.map(|daily| if daily.late { daily } else { Daily { date: today, ..daily } }), ..self }
    }

    /// The rules as the statistics name them, for ever: `5x8 no repeats`.
    pub fn rules_name(&self) -> String {
        let repeats = if self.rules.repeats() { "" } else { " no repeats" };
        let blanks = if self.rules.blanks() { " blanks" } else { "" };
        format!("{}x{}{repeats}{blanks}", self.rules.pegs(), self.rules.colours())
    }
}
