//! What goes into reading a pattern, and what comes out.

use crate::engine::life::{AnyPattern, AnyRule, Budget};

#[derive(Clone, Debug, Default)]
pub struct ReadOptions<'a> {
    /// Replaces the file's own rule, even one that could not be run.
    pub rule: Option<AnyRule>,
    /// Covers the bytes given, their unpacked text and the cells.
    pub budget: Budget<'a>,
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
