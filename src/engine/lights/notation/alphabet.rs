//! What is known of a board's marks before its text is read.

use super::line::Line;
use crate::engine::lights::{Rules, States};

#[derive(Clone, Default)]
pub struct Alphabet {
    /// The marks that the user called lit.
    pub(super) lit: Vec<char>,
    pub(super) states: States,
    /// Holes may have a dark mark of their own.
    pub(super) has_holes: bool,
}

impl Alphabet {
    pub fn new(lit: Option<&str>, states: States, has_holes: bool) -> Self {
        Self { lit: Line::new(lit.unwrap_or_default(), 0, None).symbols().collect(), states, has_holes }
    }

    pub fn of(rules: &Rules) -> Self {
        Self::new(None, rules.states(), rules.holes().is_some())
    }

    /// The state that a digit stands for.
    pub(super) fn state(&self, mark: char) -> Option<u8> {
        mark.to_digit(self.states.count().into()).map(|state| state as u8)
    }

    /// How many different marks a board may have.
    pub(super) fn size(&self) -> usize {
        usize::from(self.states.count()) + usize::from(self.has_holes)
    }

    /// The marks that are cells even in a text that has few of them.
    pub(super) fn certain_marks(&self) -> Vec<char> {
        let digits = ('0'..='9').take(self.states.count().into()).filter(|_| self.states != States::Two);
        self.lit.iter().copied().chain(digits).collect()
    }
}
