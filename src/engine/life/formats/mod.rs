//! Reading and writing pattern files.
//!
//! Reading goes from bytes to text, to [`lines`] without their markup, to a format told by [`sniff`], to cells.
//! It forgives whatever leaves the cells beyond doubt, and refuses the rest.

mod error;
mod header;
mod lines;
mod macrocell;
mod picture;
mod points;
mod rle;
mod sniff;
#[cfg(test)]
mod tests;
mod write;

use std::borrow::Cow;
use std::io::{self, Read};
use std::str::FromStr;

use flate2::bufread::MultiGzDecoder;

use self::error::Cause;
pub use self::error::ReadError;
use self::header::Header;
use self::sniff::Kind;
pub use self::write::{Format, WriteError};
use super::{Pattern, Rule};
use crate::engine::text;

/// The most text that is read or written, in bytes.
pub const LONGEST_TEXT: usize = 256 << 20;

/// The highest level of a macrocell node.
const DEEPEST: u32 = 1000;

/// A pattern that was read, with anything about its file that the player should know.
#[derive(Clone, Debug)]
pub struct Reading {
    pub pattern: Pattern,
    pub warning: Option<String>,
}

impl Pattern {
    /// Reads RLE, plaintext, Life 1.05, Life 1.06 or macrocell, gzipped or not, told apart by content.
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        Ok(read(bytes, None)?.pattern)
    }
}

impl FromStr for Pattern {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes())
    }
}

/// Like [`Pattern::read`]. A given `rule` replaces the file's own, even one that could not be run.
pub fn read(bytes: &[u8], rule: Option<Rule>) -> Result<Reading, ReadError> {
    let bytes = unpacked(bytes)?;
    if let Some(kind) = sniff::foreign(&bytes) {
        return Err(Cause::Foreign(kind).into());
    }
    let text = text::decode(&bytes);
    let mut header = Header::new(rule);
    let (kind, body) = sniff::find_body(lines::Lines::new(&text), &mut header)?;
    let cells = match kind {
        Kind::Rle => rle::read(body, &mut header),
        Kind::Macrocell => macrocell::read(body, &mut header),
        Kind::Points => points::read(body, &mut header),
        Kind::Picture => picture::read(body, &mut header),
    }?;
    header.finish(cells)
}

fn unpacked(bytes: &[u8]) -> Result<Cow<'_, [u8]>, ReadError> {
    // Browsers and web servers sometimes gzip a file that is gzipped already.
    let mut bytes = Cow::Borrowed(bytes);
    for _ in 0..2 {
        if bytes.starts_with(&[0x1f, 0x8b]) {
            bytes = Cow::Owned(gunzip(&bytes)?);
        }
    }
    check_length(bytes.len()).map(|()| bytes)
}

/// Lets a file be refused by its size, before it is read.
pub fn check_length(bytes: usize) -> Result<(), ReadError> {
    if bytes > LONGEST_TEXT { Err(Cause::TooLong.into()) } else { Ok(()) }
}

/// Text beyond a modest size is measured before it is kept, so that too much of it costs no memory.
fn gunzip(packed: &[u8]) -> Result<Vec<u8>, Cause> {
    const MODEST: usize = 16 << 20;
    let unpack = || -> io::Result<Option<Vec<u8>>> {
        let (mut decoder, mut text) = (MultiGzDecoder::new(packed), Vec::new());
        decoder.by_ref().take(MODEST as u64).read_to_end(&mut text)?;
        let length =
            text.len() + io::copy(&mut decoder.take((LONGEST_TEXT - MODEST + 1) as u64), &mut io::sink())? as usize;
        if length > LONGEST_TEXT {
            return Ok(None);
        }
        if length > text.len() {
            text = Vec::with_capacity(length);
            MultiGzDecoder::new(packed).read_to_end(&mut text)?;
        }
        Ok(Some(text))
    };
    unpack().map_err(|_| Cause::Gzip)?.ok_or(Cause::TooLong)
}
