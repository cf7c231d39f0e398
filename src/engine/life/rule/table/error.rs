//! What can be wrong with the text of a rule table.

use std::fmt;

use crate::engine::life::BudgetError;
use crate::engine::text;

/// Why text could not be read as a rule table, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct TableError {
    line: Option<usize>,
    flaw: Flaw,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Flaw {
    #[error("there is no line such as \"@RULE MyRule\" to name the rule")]
    NoName,
    #[error("@RULE needs a name after it, made of letters, digits, \"-\" and \"_\"")]
    BadName,
    #[error("the rule has neither a @TABLE nor a @TREE")]
    NoTransitions,
    #[error("empty space does not stay empty under this rule, which is not supported")]
    FillsSpace,
    #[error("\"{found}\" is not {wanted}")]
    Expected { found: String, wanted: String },
    #[error("a line such as \"{0}\" has to come first")]
    Missing(&'static str),
    #[error("there is no state {state}; this rule has states 0 to {last}")]
    NoSuchState { state: usize, last: usize },
    #[error("this line needs {wanted} entries, and has {found}")]
    Entries { found: usize, wanted: usize },
    #[error("the new state \"{0}\" is a variable that is not among the inputs, so it has no one value")]
    UnboundOutput(String),
    #[error("node {0} is used before it is defined")]
    ForwardReference(usize),
    #[error("node {0} is not one level below this node")]
    WrongLevel(usize),
    #[error("the tree has {found} nodes, and num_nodes says {stated}")]
    NodeCount { found: usize, stated: usize },
    #[error("the last node has to be the root, of level {0}")]
    NoRoot(usize),
    #[error("the table expands to more than {} million entries, which is the limit", super::compiler::MOST_ENTRIES / 1_000_000)]
    TooLarge,
    #[error("the rule table is too large for the limit of {} MiB of memory", .limit.div_ceil(1 << 20))]
    OutOfMemory { limit: usize },
    #[error("cancelled")]
    Cancelled,
}

impl Flaw {
    pub fn expected(found: &str, wanted: impl Into<String>) -> Self {
        Self::Expected { found: excerpt(found), wanted: wanted.into() }
    }

    pub fn at(self, line: usize) -> TableError {
        TableError { line: Some(line), flaw: self }
    }
}

/// As much of a file's text as a message may quote.
pub(super) fn excerpt(found: &str) -> String {
    text::printable(&found.chars().take(40).collect::<String>())
}

impl From<BudgetError> for Flaw {
    fn from(error: BudgetError) -> Self {
        match error {
            BudgetError::OutOfMemory { limit } => Self::OutOfMemory { limit },
            BudgetError::TooIntricate => Self::TooLarge,
            BudgetError::Cancelled => Self::Cancelled,
        }
    }
}

impl From<Flaw> for TableError {
    fn from(flaw: Flaw) -> Self {
        Self { line: None, flaw }
    }
}

impl TableError {
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// Set if the reading was cancelled or passed its budget, and the text may be sound.
    pub fn budget_error(&self) -> Option<BudgetError> {
        match self.flaw {
            Flaw::OutOfMemory { limit } => Some(BudgetError::OutOfMemory { limit }),
            Flaw::Cancelled => Some(BudgetError::Cancelled),
            _ => None,
        }
    }
}

impl fmt::Display for TableError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(out, "line {line}: {}", self.flaw),
            None => self.flaw.fmt(out),
        }
    }
}
