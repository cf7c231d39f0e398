//! What is chosen before a game.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::puzzle::{PuzzleError, has_puzzles};
use super::{Rules, RulesError, SolverError, Strategy};
use crate::engine::Limits;
use crate::engine::grade::Grade;
use crate::engine::playable::Daily;
use crate::engine::text::grouped;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    Classic,
    Daily,
    Bulls,
    Puzzle,
    Devious,
    Computer,
    TwoPlayer,
    /// It is reached through the course, and never chosen as the others are.
    Lesson,
}

impl Mode {
    /// Those that a player can choose.
    pub const ALL: [Self; 7] =
        [Self::Classic, Self::Daily, Self::Bulls, Self::Puzzle, Self::Devious, Self::Computer, Self::TwoPlayer];
    /// On the command line, in the statistics and in stored files.
    pub const NAMES: [&str; 7] = ["classic", "daily", "bulls", "puzzle", "devious", "computer", "two-player"];

    pub fn name(self) -> &'static str {
        if self == Self::Lesson { "lesson" } else { Self::NAMES[self as usize] }
    }

    pub fn title(self) -> &'static str {
        ["Classic", "Daily", "Bulls & Cows", "Puzzle", "Devious", "Computer breaks", "Two players", "Lesson"]
            [self as usize]
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::Classic | Self::Lesson => {
                "Find the row of pegs that the computer hides. Each guess tells you how close you are."
            }
            Self::Daily => "One classic code for everyone today. It counts once, and feeds your streak.",
            Self::Bulls => "The pencil game behind Mastermind: find four different digits, each from 0 to 9.",
            Self::Puzzle => "The rows are given, and just one code fits them. Reason it out.",
            Self::Devious => "The codemaker has no code, and dodges your guesses for as long as it can.",
            Self::Computer => "Set a code, and watch the computer find it. It explains every guess.",
            Self::TwoPlayer => "Each sets a code for the other, on one keyboard. Fewer guesses win.",
        }
    }

    /// The codes of a mode that leaves no choice of them.
    pub fn fixed_rules(self) -> Option<Rules> {
        match self {
            Self::Daily => Some(Rules::CLASSIC),
            Self::Bulls => Some(Rules::BULLS_AND_COWS),
            _ => None,
        }
    }

    /// Whether it can be played in hard mode. The daily game is the same for everyone, and a puzzle has no guesses.
    pub fn can_be_hard(self) -> bool {
        !matches!(self, Self::Daily | Self::Puzzle)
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
    pub grade: Grade,
    pub daily: Option<Daily>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error(transparent)]
    Strategy(#[from] SolverError),
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    #[error("a hosted game has up to {} codes, and these rules have {}", grouped(.limit), grouped(.codes))]
    TooManyCodes { codes: usize, limit: usize },
    #[error("a hosted game allows optimal play on up to {} codes", grouped(.0))]
    TooManyForOptimal(usize),
    #[error("the daily code of {0} is not out yet")]
    Future(Date),
}

impl Setup {
    /// With the default of every other choice.
    pub fn of(mode: Mode, rules: Rules) -> Self {
        let (strategy, grade) = Default::default();
        Self { mode, rules, strategy, replies: Replies::Automatic, grade, daily: None }
    }

    /// For one player to find a secret under these rules.
    pub fn to_crack(rules: Rules) -> Self {
        Self::of(if rules.is_bulls() { Mode::Bulls } else { Mode::Classic }, rules)
    }

    pub fn daily(daily: Daily) -> Self {
        Self { daily: Some(daily), ..Self::of(Mode::Daily, Rules::CLASSIC) }
    }

    /// The same with defaults where the mode has no choice, or why it cannot be played.
    pub fn checked(self, limits: &Limits) -> Result<Self, SetupError> {
        let Self { mode, rules, strategy, replies, grade, daily } = self;
        let rules = mode.fixed_rules().unwrap_or(rules).with_hard(rules.is_hard() && mode.can_be_hard());
        if rules.code_count() > limits.mastermind.game_codes {
            return Err(SetupError::TooManyCodes { codes: rules.code_count(), limit: limits.mastermind.game_codes });
        }
        let plain = Self::of(mode, rules);
        Ok(match mode {
            Mode::Computer if strategy == Strategy::Optimal && rules.code_count() > limits.mastermind.optimal_codes => {
                return Err(SetupError::TooManyForOptimal(limits.mastermind.optimal_codes));
            }
            Mode::Computer => strategy.check(rules).map(|()| Self { strategy, replies, ..plain })?,
            Mode::Puzzle if !has_puzzles(grade, rules) => return Err(PuzzleError::TooSmall { rules, grade }.into()),
            Mode::Puzzle => Self { grade, ..plain },
            Mode::Daily => Self { daily, ..plain },
            _ => plain,
        })
    }

    /// The set-up of the game after this one. Only the daily game moves on, unless it is a past day's.
    pub fn again(self, today: Date) -> Self {
        Self { daily: self.daily.map(|daily| if daily.late { daily } else { Daily { date: today, ..daily } }), ..self }
    }

    /// The rules as the statistics name them, for ever: `5x8 no repeats`.
    pub fn rules_name(&self) -> String {
        let repeats = if self.rules.repeats() { "" } else { " no repeats" };
        let blanks = if self.rules.blanks() { " blanks" } else { "" };
        let hard = if self.rules.is_hard() { " hard" } else { "" };
        let grade = if self.mode == Mode::Puzzle { format!(" grade {}", self.grade.number()) } else { String::new() };
        format!("{}x{}{repeats}{blanks}{hard}{grade}", self.rules.pegs(), self.rules.colours())
    }
}
