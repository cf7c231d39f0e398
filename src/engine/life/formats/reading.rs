//! What goes into reading a pattern, and what comes out.

use crate::engine::life::rule::{RuleTable, TableName};
use crate::engine::life::{AnyPattern, AnyRule, Budget};

#[derive(Clone, Default)]
pub struct ReadOptions<'a> {
    /// Replaces the file's own rule, even one that could not be run.
    pub rule: Option<AnyRule>,
    pub scope: Scope,
    /// For a rule table that is neither built in nor in the text itself.
    pub tables: Option<&'a dyn TableFinder>,
    /// Covers the bytes given, their unpacked text and the cells.
    pub budget: Budget<'a>,
}

/// How much of a file the reader has a use for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scope {
    /// As [`Self::LiveCells`], and a rule that the public `Rule` cannot hold is refused.
    PlainRules,
    /// The marks of History and Super are left out, unless there are walls among them.
    LiveCells,
    #[default]
    EveryState,
}

pub trait TableFinder {
    /// The error says where it looked, or what is wrong with the file that it found.
    fn find(&self, name: &TableName, budget: Budget) -> Result<RuleTable, String>;
}

impl<'a> ReadOptions<'a> {
    pub fn within(budget: Budget<'a>) -> Self {
        Self { budget, ..Self::default() }
    }
}

/// A pattern that was read, with anything about its file that the player should know.
#[derive(Clone, Debug)]
pub struct Reading {
    pub pattern: AnyPattern,
    pub warnings: Vec<String>,
}

impl From<AnyPattern> for Reading {
    fn from(pattern: AnyPattern) -> Self {
        Self { pattern, warnings: Vec::new() }
    }
}
