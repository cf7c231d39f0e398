//! What goes into reading a pattern, and what comes out.

use crate::engine::life::{Budget, Pattern, Rule};

#[derive(Clone, Copy, Debug, Default)]
pub struct ReadOptions<'a> {
    /// Replaces the file's own rule, even one that could not be run.
    pub rule: Option<Rule>,
    /// Covers the bytes given, their unpacked text and the cells.
    pub budget: Budget<'a>,
}

/// A pattern that was read, with anything about its file that the player should know.
#[derive(Clone, Debug)]
pub struct Reading {
    pub pattern: Pattern,
    pub warnings: Vec<String>,
}

impl From<Pattern> for Reading {
    fn from(pattern: Pattern) -> Self {
        Self { pattern, warnings: Vec::new() }
    }
}
