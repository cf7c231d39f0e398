//! The `[mastermind]` table of `config.toml`, in which the set-up screen also remembers its last choice.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::engine::Limits;
use crate::engine::grade::Grade;
use crate::engine::mastermind::{Mode, Replies, Rules, Setup, SetupError, Strategy};
use crate::engine::playable::Daily;
use crate::profile::settings::{Choices, Field};

/// Each value is valid alone. Together they may not be, which shows when a game is to start.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub mode: Mode,
    pub pegs: usize,
    #[serde(rename = "colors")]
    pub colours: usize,
    pub repeats: bool,
    pub blanks: bool,
    pub hard: bool,
    pub grade: Grade,
    #[serde(with = "strategy_name")]
    pub strategy: Strategy,
    pub replies: Replies,
}

impl Settings {
    /// The game that they choose. `rules` stand in for their own, if the mode has a choice.
    pub fn setup(&self, rules: Option<Rules>, today: Date, limits: &Limits) -> Result<Setup, SetupError> {
        let &Self { mode, pegs, colours, repeats, blanks, hard, grade, strategy, replies } = self;
        let hard = rules.map_or(hard, Rules::is_hard);
        let rules = mode.fixed_rules().or(rules).map_or_else(|| Rules::chosen(pegs, colours, repeats, blanks), Ok)?;
        Setup { mode, rules: rules.with_hard(hard), strategy, replies, grade, daily: Some(Daily::begun(today, today)) }
            .checked(limits)
    }

    /// These settings at those rules, in a mode that can play them.
    pub fn with_rules(self, rules: Rules) -> Self {
        if rules.is_bulls() {
            return Self { mode: Mode::Bulls, hard: rules.is_hard(), ..self };
        }
        let mode = if self.mode.fixed_rules().is_some() { Mode::Classic } else { self.mode };
        Self {
            mode,
            pegs: rules.pegs(),
            colours: rules.colours(),
            repeats: rules.repeats(),
            blanks: rules.blanks(),
            hard: rules.is_hard(),
            ..self
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            mode: Mode::Classic,
            pegs: Rules::CLASSIC.pegs(),
            colours: Rules::CLASSIC.colours(),
            repeats: true,
            blanks: false,
            hard: false,
            grade: Grade::default(),
            strategy: Strategy::Knuth,
            replies: Replies::Automatic,
        }
    }
}

pub const FIELDS: &[Field] = &[
    Field {
        path: "mastermind.mode",
        label: "Mode",
        about: "The mode that the set-up screen offers first.",
        choices: Choices::Words(&Mode::NAMES),
    },
    Field {
        path: "mastermind.pegs",
        label: "Pegs",
        about: "The length of a code. 4 and 5 are the usual choices.",
        choices: Choices::Numbers(*Rules::PEGS.start() as i64..=*Rules::PEGS.end() as i64),
    },
    Field {
        path: "mastermind.colors",
        label: "Colours",
        about: "The colours in play. 6 and 8 are the usual choices.",
        choices: Choices::Numbers(*Rules::COLOURS.start() as i64..=*Rules::COLOURS.end() as i64),
    },
    Field {
        path: "mastermind.repeats",
        label: "Repeats",
        about: "Whether a colour may appear twice, in the secret and in guesses.",
        choices: Choices::Flag,
    },
    Field {
        path: "mastermind.blanks",
        label: "Blanks",
        about: "Whether a slot may be blank. The blank plays as one more colour.",
        choices: Choices::Flag,
    },
    Field {
        path: "mastermind.hard",
        label: "Hard",
        about: "Whether every guess has to fit all the replies so far.",
        choices: Choices::Flag,
    },
    Field {
        path: "mastermind.grade",
        label: "Grade",
        about: "How hard a puzzle is: 1 reads single rows, 2 compares rows, and 3 tries cases.",
        choices: Choices::Numbers(1..=3),
    },
    Field {
        path: "mastermind.strategy",
        label: "Strategy",
        about: "How the computer chooses its guesses when it breaks your code.",
        choices: Choices::Words(&Strategy::NAMES),
    },
    Field {
        path: "mastermind.replies",
        label: "Replies",
        about: "Automatic replies come from a code that you lock in. Typed ones let it stay in your head.",
        choices: Choices::Words(&["automatic", "typed"]),
    },
];

/// Keeps serde out of the engine's public types.
pub(super) mod strategy_name {
    use serde::{Deserialize, Deserializer, Serializer, de};

    use super::Strategy;

    pub fn serialize<S: Serializer>(strategy: &Strategy, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(strategy.name())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Strategy, D::Error> {
        let name = String::deserialize(deserializer)?;
        Strategy::named(&name).ok_or_else(|| de::Error::unknown_variant(&name, &Strategy::NAMES))
    }
}
