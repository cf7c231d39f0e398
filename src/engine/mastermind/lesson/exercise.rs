//! A lesson's position and goal. The head of `course/mastermind.toml` describes how they are written.

use std::error::Error;

use serde::Deserialize;

use crate::engine::mastermind::{Clue, Code, Feedback, Rules};

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "WrittenExercise")]
pub struct Exercise {
    pub rules: Rules,
    /// The rows that are on the board from the start.
    pub rows: Vec<Clue>,
    pub goal: Goal,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Give the reply to each of these guesses at a code in view.
    Score { code: Code, guesses: Vec<Code> },
    /// Make a guess that earns each of these replies from a code in view.
    Earn { code: Code, replies: Vec<Feedback> },
    /// Enter so many different codes that fit the rows.
    Fit { count: usize },
    /// Name the one code that fits the rows.
    Solve,
    /// Play a guess that leaves at most so many codes, whatever its reply.
    Split { most: usize },
    /// Beat the devious codemaker within so many guesses. With aid, the codes that fit are on show.
    Win { within: usize, is_aided: bool },
}

#[derive(Deserialize)]
struct WrittenExercise {
    pegs: usize,
    colours: usize,
    #[serde(default)]
    rows: Vec<String>,
    #[serde(flatten)]
    goal: WrittenGoal,
}

#[derive(Deserialize)]
#[serde(tag = "goal", rename_all = "kebab-case", deny_unknown_fields)]
enum WrittenGoal {
    Score {
        code: String,
        guesses: Vec<String>,
    },
    Earn {
        code: String,
        replies: Vec<[u8; 2]>,
    },
    Fit {
        count: usize,
    },
    Solve {
        #[expect(dead_code, reason = "it says what the lesson teaches, which the course's tests hold it to")]
        technique: String,
    },
    Split {
        most: usize,
    },
    Win {
        within: usize,
        #[serde(default)]
        aided: bool,
    },
}

impl TryFrom<WrittenExercise> for Exercise {
    type Error = Box<dyn Error>;

    fn try_from(WrittenExercise { pegs, colours, rows, goal }: WrittenExercise) -> Result<Self, Self::Error> {
        let rules = Rules::new(pegs, colours)?;
        let goal = match goal {
            WrittenGoal::Score { code, guesses } => Goal::Score {
                code: rules.code(&code)?,
                guesses: guesses.iter().map(|guess| rules.code(guess)).collect::<Result<_, _>>()?,
            },
            WrittenGoal::Earn { code, replies } => Goal::Earn {
                code: rules.code(&code)?,
                replies: replies.into_iter().map(|[black, white]| Feedback { black, white }).collect(),
            },
            WrittenGoal::Fit { count } => Goal::Fit { count },
            WrittenGoal::Solve { .. } => Goal::Solve,
            WrittenGoal::Split { most } => Goal::Split { most },
            WrittenGoal::Win { within, aided } => Goal::Win { within, is_aided: aided },
        };
        Ok(Self { rules, rows: rows.iter().map(|row| rules.clue(row)).collect::<Result<_, _>>()?, goal })
    }
}

impl Goal {
    pub fn code_in_view(&self) -> Option<Code> {
        match *self {
            Self::Score { code, .. } | Self::Earn { code, .. } => Some(code),
            _ => None,
        }
    }

    /// The rows that the player has to fill, or may fill at most.
    pub fn rows_to_fill(&self) -> usize {
        match self {
            Self::Score { guesses, .. } => guesses.len(),
            Self::Earn { replies, .. } => replies.len(),
            Self::Fit { count } => *count,
            Self::Solve | Self::Split { .. } => 1,
            Self::Win { within, .. } => *within,
        }
    }

    /// Whether the codes that fit are shown to the player.
    pub fn shows_codes(&self) -> bool {
        matches!(self, Self::Split { .. } | Self::Win { is_aided: true, .. })
    }
}
