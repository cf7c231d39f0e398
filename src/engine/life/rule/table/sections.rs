//! The parts of a `.rule` file, each of which starts at a line such as `@TABLE`.

use std::fmt;

use super::Flaw;
use crate::engine::life::Budget;
use crate::engine::life::budget::list_memory;
use crate::engine::life::formats::lines::{Lines, is_blank};

const TITLES: [&str; 5] = ["RULE", "TABLE", "TREE", "COLORS", "NAMES"];

pub struct Section<'a> {
    /// One of [`TITLES`].
    pub title: &'static str,
    /// The rest of the title's line.
    pub argument: &'a str,
    pub line: usize,
    /// Numbered, without comments, and never blank.
    pub lines: Vec<(usize, &'a str)>,
}

/// The first section of each title that is known, up to the start of a second rule.
pub fn split<'a>(text: &'a str, first_line: usize, budget: Budget<'a>) -> Result<Vec<Section<'a>>, Flaw> {
    let (mut sections, mut is_kept) = (Vec::<Section>::new(), false);
    for line in Lines::new(text, budget) {
        let number = first_line + line.number - 1;
        let content = line.text.split('#').next().unwrap_or_default().trim_end_matches(is_blank);
        if let Some(heading) = content.strip_prefix('@') {
            let mut words = heading.split(is_blank).filter(|word| !word.is_empty());
            let word = words.next().unwrap_or_default();
            let title = TITLES.into_iter().find(|title| title.eq_ignore_ascii_case(word));
            let is_repeated = sections.iter().any(|section| Some(section.title) == title);
            if is_repeated && title == Some("RULE") {
                break;
            }
            let title = title.filter(|_| !is_repeated);
            let argument = words.next().unwrap_or_default();
            sections.extend(title.map(|title| Section { title, argument, line: number, lines: Vec::new() }));
            is_kept = title.is_some_and(|title| title != "RULE");
        } else if let Some(section) = sections.last_mut().filter(|_| is_kept && !content.is_empty()) {
            budget.check(list_memory(&section.lines) + text.len())?;
            section.lines.push((number, content));
        }
    }
    budget.check(0)?;
    Ok(sections)
}

impl fmt::Display for Section<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "@{}", self.title)?;
        self.lines.iter().try_for_each(|(_, line)| writeln!(out, "{line}"))
    }
}

/// The name, in lower case, and the value of a line such as `n_states:4` or `num_states=4`.
pub fn setting(line: &str) -> Option<(String, &str)> {
    let (name, value) = line.split_once([':', '='])?;
    Some((name.trim().to_ascii_lowercase(), value.trim()))
}

/// The last state of a rule that has this many.
pub fn last_of_states(count: &str) -> Result<u8, Flaw> {
    let last = count.parse::<usize>().ok().and_then(|count| u8::try_from(count.checked_sub(1)?).ok());
    last.filter(|&last| last > 0).ok_or_else(|| Flaw::expected(count, "a number of states from 2 to 256"))
}

pub fn checked_state(state: usize, last: u8) -> Result<u8, Flaw> {
    u8::try_from(state).ok().filter(|&state| state <= last).ok_or(Flaw::NoSuchState { state, last: last.into() })
}
