//! Reading and writing pattern files.
//!
//! Reading goes from bytes to text, to [`lines`] without their markup, to a format told by [`sniff`], to cells.
//! It forgives whatever leaves the cells beyond doubt, and refuses the rest.

mod error;
mod header;
mod limits;
mod lines;
mod macrocell;
mod picture;
mod points;
mod reading;
mod rle;
mod runs;
mod sniff;
#[cfg(test)]
mod tests;
mod unpack;
mod write;

use std::borrow::Cow;
use std::str::FromStr;

use self::error::Cause;
pub use self::error::ReadError;
use self::header::Header;
use self::lines::Lines;
pub use self::reading::{ReadOptions, Reading};
use self::sniff::Kind;
pub use self::write::{Format, WriteError, WriteOptions, Written, write};
use super::{Budget, Pattern, apgcode};

impl Pattern {
    /// Reads RLE, plaintext, Life 1.05, Life 1.06, macrocell or an apgcode, gzipped or not, told apart by content.
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        Ok(read(bytes, ReadOptions::default())?.pattern)
    }
}

impl FromStr for Pattern {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes())
    }
}

/// Like [`Pattern::read`], with warnings and within a budget.
pub fn read(bytes: &[u8], ReadOptions { rule, budget }: ReadOptions) -> Result<Reading, ReadError> {
    let text = unpack::text_of(bytes, budget)?;
    let copied = if let Cow::Owned(text) = &text { text.capacity() } else { 0 };
    let reading = read_text(&text, ReadOptions { rule, budget: budget.holding(bytes.len() + copied)? });
    // Cancelling ends the lines early, so what was read of them means nothing.
    budget.check(0)?;
    reading
}

fn read_text(text: &str, options: ReadOptions) -> Result<Reading, ReadError> {
    let comment_bytes = options.budget.bytes_left() / 8;
    let budget = options.budget.holding(comment_bytes)?;
    let mut header = Header::new(options.rule, comment_bytes);
    if let Some(cells) = apgcode::decode(text, budget) {
        header.note(lines::Line { number: 1, indented: "", text: &format!("#N {:.2000}", text.trim()) })?;
        return header.finish(cells.map_err(Cause::from)?, budget);
    }
    let (kind, body) = sniff::find_body(Lines::new(text, budget), &mut header)?;
    let cells = match kind {
        Kind::Rle => rle::read(body, &mut header, budget),
        Kind::Macrocell => macrocell::read(body, &mut header, budget),
        Kind::Points => points::read(body, &mut header, budget),
        Kind::Picture => picture::read(body, &mut header, budget),
    }?;
    header.finish(cells, budget)
}

/// Lets a file be refused by its size, before it is read.
pub fn check_length(bytes: usize, budget: Budget) -> Result<(), ReadError> {
    Ok(unpack::check_length(bytes, budget)?)
}
