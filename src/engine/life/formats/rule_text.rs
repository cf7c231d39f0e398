//! Rules that a pattern names, and rule tables that stand in the same text.

use std::collections::HashMap;
use std::sync::Arc;

use super::error::{Cause, ReadError};
use super::lines::{Lines, is_blank};
use super::reading::TableFinder;
use super::words::is_words;
use super::{macrocell, rle_header};
use crate::engine::life::rule::RuleTable;
use crate::engine::life::{AnyRule, Budget, RuleError};

/// Later tables in one text are passed over, which bounds the time spent compiling.
const MOST_TABLES: usize = 4;

/// Where the table of a rule's name may be.
#[derive(Default)]
pub struct RuleSources<'a> {
    included: Vec<IncludedTable<'a>>,
    finder: Option<&'a dyn TableFinder>,
    /// By name, as compiling is slow and a text may name a rule any number of times.
    compiled: HashMap<String, Result<Arc<RuleTable>, ReadError>>,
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
        Self { finder, budget, ..Self::default() }
    }

    /// Takes the tables out of a text, and returns the lines of its pattern. A table usually follows the pattern, but
    /// in a forum post it often comes first.
    pub fn take_tables(&mut self, text: &'a str) -> Lines<'a> {
        let mut lines = Lines::new(text, self.budget);
        let is_heading = |at: usize| text.get(at..at + 5).is_some_and(|word| word.eq_ignore_ascii_case("@RULE"));
        if !memchr::memchr_iter(b'@', text.as_bytes()).any(is_heading) {
            return lines;
        }
        let (mut pattern, mut first_line, mut is_in_pattern, mut has_pattern) = (0..text.len(), 1, true, false);
        // The rule whose transitions have yet to come, and the start of the `#` lines just above.
        let (mut heading, mut comments) = (None, None);
        loop {
            let start = text.len() - lines.bytes_left();
            let Some(line) = lines.next() else { break };
            let mut words = line.text.split(is_blank).filter(|word| !word.is_empty());
            let first = words.next().unwrap_or_default();
            if first.eq_ignore_ascii_case("@RULE") {
                heading = Some(IncludedTable {
                    name: words.next().unwrap_or_default(),
                    text: &text[start..],
                    line: line.number,
                });
                pattern.end = if is_in_pattern { start } else { pattern.end };
                is_in_pattern = false;
            } else if first.eq_ignore_ascii_case("@TABLE") || first.eq_ignore_ascii_case("@TREE") {
                self.included.extend(heading.take().filter(|_| self.included.len() < MOST_TABLES));
            } else if is_in_pattern {
                has_pattern |= !is_words(line.text) || is_header(line.text);
            } else if heading.is_none() && !has_pattern && is_header(line.text) {
                (pattern.start, first_line) = comments.unwrap_or((start, line.number));
                (pattern.end, is_in_pattern, has_pattern) = (text.len(), true, true);
                for table in &mut self.included {
                    table.text = &table.text[..table.text.len() - pattern.len()];
                }
            }
            comments = line.text.starts_with('#').then(|| comments.unwrap_or((start, line.number)));
        }
        // A rule that has only colours or icons is as good as a comment.
        let pattern = if self.included.is_empty() {
            text
        } else if has_pattern {
            &text[pattern]
        } else {
            ""
        };
        Lines::numbered_from(if self.included.is_empty() { 1 } else { first_line }, pattern, self.budget)
    }

    /// The name of the first table in the text, with its line.
    pub fn first_included(&self) -> Option<(&'a str, usize)> {
        self.included.first().map(|table| (table.name, table.line))
    }

    /// A table in the same text wins over a built-in table of its name, but not over a rule that needs none.
    pub fn rule(&mut self, written: &str) -> Result<AnyRule, ReadError> {
        let name = written.split(':').next().unwrap_or_default().trim();
        let included = self.included.iter().find(|table| table.name.eq_ignore_ascii_case(name));
        let parsed = written.parse::<AnyRule>();
        let wanted = parsed.as_ref().err().and_then(RuleError::table_wanted).zip(self.finder);
        let needs_no_table = parsed.as_ref().is_ok_and(|rule| rule.last_state() == 1 || rule.has_marks());
        let (budget, known) = (self.budget, self.compiled.entry(name.to_ascii_lowercase()));
        let table = match (included, wanted) {
            (Some(table), _) if !needs_no_table => {
                known.or_insert_with(|| Ok(Arc::new(RuleTable::read(table.text, table.line, budget)?)))
            }
            (_, Some((name, finder))) => known.or_insert_with(|| {
                let found = finder.find(name, budget);
                budget.check(0)?;
                Ok(Arc::new(found.map_err(Cause::NoTable)?.named(name)))
            }),
            _ => return Ok(parsed.map_err(Cause::from)?),
        };
        Ok(AnyRule::with_table(written, table.clone()?).map_err(Cause::from)?)
    }
}

fn is_header(line: &str) -> bool {
    let is_of_rle = rle_header::find(line) == Some(line) && !line.contains('{');
    is_of_rle || macrocell::is_header(line)
}
