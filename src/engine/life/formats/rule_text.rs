//! Rules that a pattern names, and rule tables that stand in the same text.

use std::sync::Arc;

use super::error::{Cause, ReadError};
use super::lines::{Lines, is_blank};
use super::reading::TableFinder;
use super::rle_header;
use super::words::is_words;
use crate::engine::life::rule::RuleTable;
use crate::engine::life::{AnyRule, Budget};

/// Where the table of a rule's name may be.
#[derive(Default)]
pub struct RuleSources<'a> {
    included: Vec<IncludedTable<'a>>,
    finder: Option<&'a dyn TableFinder>,
    budget: Budget<'a>,
}

struct IncludedTable<'a> {
    name: &'a str,
    /// From its `@RULE` on. The table's reader stops at the next.
    text: &'a str,
    line: usize,
}

impl<'a> RuleSources<'a> {
    pub fn new(finder: Option<&'a dyn TableFinder>, budget: Budget<'a>) -> Self {
        Self { included: Vec::new(), finder, budget }
    }

    /// Takes the tables out of a text, and returns the lines of its pattern. A table usually follows the pattern, but
    /// in a forum post it often comes first.
    pub fn take_tables(&mut self, text: &'a str) -> Lines<'a> {
        let mut lines = Lines::new(text, self.budget);
        if memchr::memmem::find(text.as_bytes(), b"@RULE").is_none() {
            return lines;
        }
        let (mut pattern, mut is_in_pattern, mut has_cells) = (0..text.len(), true, false);
        let (mut first_line, mut has_transitions) = (1, false);
        loop {
            let start = text.len() - lines.bytes_left();
            let Some(line) = lines.next() else { break };
            let mut words = line.text.split(is_blank).filter(|word| !word.is_empty());
            match words.next() {
                Some("@RULE") => {
                    let name = words.next().unwrap_or_default();
                    self.included.push(IncludedTable { name, text: &text[start..], line: line.number });
                    pattern.end = if is_in_pattern { start } else { pattern.end };
                    (is_in_pattern, has_transitions) = (false, false);
                }
                Some("@TABLE" | "@TREE") => has_transitions = true,
                _ if is_in_pattern => has_cells |= !is_words(line.text) || rle_header::find(line.text).is_some(),
                _ if has_transitions && !has_cells && is_rle_header(line.text) => {
                    for table in &mut self.included {
                        table.text = &table.text[..table.text.len() - (text.len() - start)];
                    }
                    (pattern, first_line, is_in_pattern, has_cells) = (start..text.len(), line.number, true, true);
                }
                _ => {}
            }
        }
        Lines::numbered_from(
            first_line,
            &text[if has_cells || self.included.is_empty() { pattern } else { 0..0 }],
            self.budget,
        )
    }

    /// The name of the first table in the text, with its line.
    pub fn first_included(&self) -> Option<(&'a str, usize)> {
        self.included.first().map(|table| (table.name, table.line))
    }

    /// A table in the same text wins over any other rule of its name.
    pub fn rule(&self, written: &str) -> Result<AnyRule, ReadError> {
        let name = written.split(':').next().unwrap_or_default().trim();
        let table = match self.included.iter().find(|table| table.name.eq_ignore_ascii_case(name)) {
            Some(table) => RuleTable::read(table.text, table.line, self.budget)?,
            None => match written.parse::<AnyRule>() {
                Ok(rule) => return Ok(rule),
                Err(error) => {
                    let Some((name, finder)) = error.table_wanted().zip(self.finder) else {
                        return Err(Cause::from(error).into());
                    };
                    let found = finder.find(name, self.budget);
                    self.budget.check(0)?;
                    found.map_err(Cause::NoTable)?
                }
            },
        };
        Ok(AnyRule::with_table(written, Arc::new(table)).map_err(Cause::from)?)
    }
}

fn is_rle_header(line: &str) -> bool {
    rle_header::find(line) == Some(line) && line.matches('=').count() >= 2
}
