//! Reading and writing pattern files.
//!
//! Reading goes from bytes to text ([`unpack`]), to [`lines`] without their markup, to a format told by [`sniff`], to
//! that format's reader. Every reader fills one [`header`] and returns cells. Reading forgives whatever leaves the
//! cells beyond doubt, warns of what it had to guess or leave out, and refuses the rest.
//!
//! Imports point one way: from this file to `sniff`, to the readers, to `header`, to the files that know no format.

mod apgcode;
mod comments;
mod dblife;
mod error;
mod file_rule;
mod header;
mod limits;
pub(super) mod lines;
mod macrocell;
mod macrocell_nodes;
mod mcell;
mod numbers;
mod picture;
mod points;
mod reading;
mod rle;
mod rle_header;
mod rule_text;
mod run_decoder;
mod runs;
mod sniff;
mod table;
#[cfg(test)]
pub(super) mod tests;
mod unpack;
mod words;
mod write;

use std::borrow::Cow;
use std::str::FromStr;

pub use self::error::ReadError;
use self::header::Header;
use self::lines::Lines;
pub use self::reading::{ReadOptions, Reading, Scope, TableFinder};
use self::rule_text::RuleSources;
use self::sniff::Kind;
pub use self::write::{Format, WriteError, WriteOptions, Written, write};
use super::cells::Layers;
use super::{AnyPattern, AnyRule, Budget};

impl AnyPattern {
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        Ok(read(bytes, ReadOptions::default())?.pattern)
    }
}

impl FromStr for AnyPattern {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes())
    }
}

/// The format is told by content.
pub fn read(bytes: &[u8], options: ReadOptions) -> Result<Reading, ReadError> {
    let budget = options.budget;
    let text = unpack::text_of(bytes, budget)?;
    let copied = if let Cow::Owned(text) = &text { text.capacity() } else { 0 };
    let reading = read_text(&text, ReadOptions { budget: budget.holding(bytes.len() + copied)?, ..options });
    // Cancelling ends the lines early, so what was read of them means nothing.
    budget.check(0)?;
    reading
}

/// A rule as it is typed, which may be the name of a table.
pub fn read_rule(written: &str, tables: Option<&dyn TableFinder>, budget: Budget) -> Result<AnyRule, ReadError> {
    RuleSources::new(tables, budget).rule(written)
}

fn read_text(text: &str, ReadOptions { rule, scope, tables, budget }: ReadOptions) -> Result<Reading, ReadError> {
    let comment_bytes = budget.bytes_left() / 8;
    let budget = budget.holding(comment_bytes)?;
    let mut sources = RuleSources::new(tables, budget);
    let lines = sources.take_tables(text);
    let lone_table = sources.first_included().filter(|_| lines.bytes_left() == 0);
    let mut header = Header::new(rule, sources, scope, comment_bytes);
    // A table by itself is an empty plane under that rule.
    let cells = match lone_table {
        Some((name, line)) => {
            header.rule.set(name, line);
            Ok(Layers::default())
        }
        None => read_cells(lines, &mut header, budget),
    };
    header.check_rule()?;
    header.finish(cells?, budget)
}

fn read_cells(lines: Lines, header: &mut Header, budget: Budget) -> Result<Layers, ReadError> {
    let (kind, body) = sniff::find_body(lines, header)?;
    let cells = match &kind {
        Kind::Rle => return rle::read(body, header, budget),
        Kind::Macrocell => return macrocell::read(body, header, budget),
        Kind::Mcell => return mcell::read(body, header, budget),
        Kind::Picture => picture::read(body, header, budget),
        Kind::Dblife => dblife::read(body, header, budget),
        Kind::Points => points::read(body, header, budget),
        Kind::Table(columns) => table::read(body, columns, header, budget),
        Kind::Apgcode => apgcode::read(body, header, budget),
    }?;
    if matches!(kind, Kind::Picture | Kind::Points | Kind::Table(_)) {
        header.warn_of_words_like_row();
    }
    Ok(cells.into())
}

/// Lets a file be refused by its size, before it is read.
pub fn check_length(bytes: usize, budget: Budget) -> Result<(), ReadError> {
    Ok(unpack::check_length(bytes, budget)?)
}
