//! Which rule a file runs under: the one that it states, or one that replaces it.

use std::cell::Cell;

use super::error::{Cause, ReadError};
use super::rule_text::RuleSources;
use crate::engine::life::cells::Layers;
use crate::engine::life::rule::{CellState, Marks, WALL};
use crate::engine::life::{AnyRule, Budget, states};

#[derive(Default)]
pub struct FileRule<'a> {
    sources: RuleSources<'a>,
    /// Replaces whatever rule the file states.
    forced: Option<AnyRule>,
    /// With the line that states it.
    stated: Option<(AnyRule, usize)>,
    /// Why the rule that the file states cannot be run.
    broken: Option<ReadError>,
    /// The first `#R` line that seems to name a rule which cannot be run. It matters if no other line states a rule.
    unusable: Option<UnusableRule>,
    /// The file's own rule is History or Super, whose odd states are alive.
    has_marks: bool,
    /// The highest that any reader has been told of.
    last_state_read: Cell<CellState>,
}

pub struct UnusableRule {
    pub error: ReadError,
    pub line: usize,
    /// Otherwise it is one word, which may as well be a comment.
    pub is_surely_a_rule: bool,
}

impl<'a> FileRule<'a> {
    pub fn new(forced: Option<AnyRule>, sources: RuleSources<'a>) -> Self {
        Self { forced, sources, ..Self::default() }
    }

    pub fn get(&self) -> AnyRule {
        self.forced.as_ref().or(self.own()).cloned().unwrap_or_default()
    }

    fn own(&self) -> Option<&AnyRule> {
        self.stated.as_ref().map(|(rule, _)| rule)
    }

    pub fn is_forced(&self) -> bool {
        self.forced.is_some()
    }

    pub fn is_stated(&self) -> bool {
        self.stated.is_some()
    }

    pub fn is_known(&self) -> bool {
        self.is_forced() || self.is_stated()
    }

    /// The line that states the rule in use.
    pub fn line(&self) -> Option<usize> {
        self.stated.as_ref().filter(|_| !self.is_forced()).map(|&(_, line)| line)
    }

    /// The highest state that the cells may have, for a reader that is about to read some.
    pub fn last_state(&self) -> CellState {
        self.last_state_read.update(|earlier| earlier.max(self.last_state_allowed()));
        self.last_state_allowed()
    }

    /// The file's own states are read even under a forced rule that lacks them.
    fn last_state_allowed(&self) -> CellState {
        match self.get().last_state() {
            1 if self.has_marks => Marks::Super.last_state(),
            last => last.max(self.own().map_or(1, AnyRule::last_state)),
        }
    }

    /// Whether the cells could as well be drawn as a picture of live and dead ones.
    pub fn is_about_live_cells(&self) -> bool {
        self.has_marks || self.get().last_state() == 1
    }

    /// A fault in the rule is kept for [`Self::check`], which knows its line.
    pub fn set(&mut self, written: &str, line: usize) {
        if let Err(error) = self.try_set(written, line) {
            self.broken.get_or_insert(error.at(line));
        }
    }

    pub fn try_set(&mut self, written: &str, line: usize) -> Result<(), ReadError> {
        let written: String = written.split(" (").next().unwrap_or(written).trim().chars().take(300).collect();
        let rule = self.sources.rule(&written);
        if rule.is_ok() || !written.contains(' ') {
            self.has_marks = rule.as_ref().map_or(written.to_ascii_lowercase().contains("history"), AnyRule::has_marks);
        }
        self.stated = Some((rule?, line));
        Ok(())
    }

    pub fn note_unusable(&mut self, unusable: UnusableRule) {
        self.unusable.get_or_insert(unusable);
    }

    /// Fails if the only rule that the file states cannot be run. Otherwise there may be a warning.
    pub fn check(&mut self) -> Result<Option<String>, ReadError> {
        if let Some(error) = self.broken.take().filter(|_| !self.is_forced()) {
            return Err(error);
        }
        match self.unusable.take().filter(|_| !self.is_known()) {
            Some(UnusableRule { error, line, is_surely_a_rule: true }) => Err(error.at(line)),
            unusable => Ok(unusable.map(|UnusableRule { line, .. }| {
                format!("line {line} names no known rule, so it is a comment and the rule is {}", self.get())
            })),
        }
    }

    /// The cells that were read, in the states of the rule in use, with a warning of what that loses.
    pub fn fitted(&self, cells: Layers, budget: Budget) -> Result<(Layers, Option<String>), ReadError> {
        let rule = self.get();
        match &self.stated {
            Some((_, line)) if self.last_state_read.get() > self.last_state_allowed() => Err(Cause::LateRule.at(*line)),
            _ if self.has_marks && rule.last_state() == 1 => {
                let warning = (!cells.in_state(WALL, budget)?.is_empty())
                    .then(|| format!("its walls (state 6) were read as dead cells, as {rule} has no such state"));
                Ok((cells.odd().clone().into(), warning))
            }
            Some((own, _)) if self.is_forced() && own.last_state() > 1 => {
                let (cells, loss) = states::converted(&cells, own, &rule, budget)?;
                Ok((cells, loss.map(|loss| loss.to_string())))
            }
            _ => Ok((cells, None)),
        }
    }
}
