//! From a file's bytes to its text.

use std::borrow::Cow;
use std::io::{self, Read, Write};

use flate2::bufread::GzDecoder;

use super::error::Cause;
use super::limits::LONGEST_TEXT;
use crate::engine::life::Budget;
use crate::engine::text;

const GZIP: &[u8] = &[0x1f, 0x8b];

/// Unpacks and decodes `bytes`, which count against the budget as well.
pub fn text_of<'a>(bytes: &'a [u8], budget: Budget) -> Result<Cow<'a, str>, Cause> {
    check_length(bytes.len(), budget)?;
    let budget = budget.holding(bytes.len())?;
    if !bytes.starts_with(GZIP) {
        return decoded(bytes, budget);
    }
    let mut plain = gunzip(bytes, budget)?;
    // Browsers and web servers sometimes gzip a file that is gzipped already.
    if plain.starts_with(GZIP) {
        plain = gunzip(&plain, budget.holding(plain.capacity())?)?;
    }
    Ok(Cow::Owned(match decoded(&plain, budget.holding(plain.capacity())?)? {
        Cow::Owned(text) => text,
        // It is UTF-8 already, behind any byte order mark, so its bytes are kept without a copy.
        Cow::Borrowed(text) => {
            plain.drain(..plain.len() - text.len());
            String::from_utf8(plain).unwrap_or_default()
        }
    }))
}

pub fn check_length(bytes: usize, budget: Budget) -> Result<(), Cause> {
    if bytes > LONGEST_TEXT { Err(Cause::TooLong) } else { Ok(budget.check(bytes)?) }
}

fn decoded<'a>(bytes: &'a [u8], budget: Budget) -> Result<Cow<'a, str>, Cause> {
    if let Some(kind) = other_kind_of_file(bytes) {
        return Err(Cause::Foreign(kind));
    }
    // Any encoding but UTF-8 is copied, and may double in size.
    if budget.bytes_left() < 2 * bytes.len()
        && (bytes.iter().take(4).any(|&byte| byte == 0) || str::from_utf8(bytes).is_err())
    {
        budget.check(2 * bytes.len())?;
    }
    Ok(text::decode(bytes))
}

/// Names a kind of file that is often mistaken for a pattern.
fn other_kind_of_file(bytes: &[u8]) -> Option<&'static str> {
    const SIGNATURES: [(&[u8], &str); 10] = [
        (b"PK\x03\x04", "a zip archive or an office document; unpack it, or save the pattern as plain text"),
        (b"{\\rtf", "rich text; save the pattern as plain text"),
        (b"%PDF", "a PDF document, not a pattern"),
        (b"\x89PNG", "an image, not a pattern"),
        (b"GIF8", "an image, not a pattern"),
        (b"\xff\xd8\xff", "an image, not a pattern"),
        (b"BZh9", "packed with bzip2; unpack it first"),
        (b"\xfd7zXZ", "packed with xz; unpack it first"),
        (b"\x28\xb5\x2f\xfd", "packed with zstd; unpack it first"),
        (b"\x93NUMPY", "a binary numpy array; save it with numpy.savetxt"),
    ];
    SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature)).map(|(_, kind)| *kind)
}

/// The text is measured before it is kept, so that too much of it costs no memory.
fn gunzip(packed: &[u8], budget: Budget) -> Result<Vec<u8>, Cause> {
    let length = inflate(packed, &mut io::sink(), budget)?;
    let mut plain = Vec::with_capacity(length);
    inflate(packed, &mut plain, budget)?;
    Ok(plain)
}

/// Unpacks every member of a gzip file into `out`, and returns the number of bytes.
fn inflate(mut packed: &[u8], out: &mut impl Write, budget: Budget) -> Result<usize, Cause> {
    let mut length = 0;
    while packed.starts_with(GZIP) {
        let mut member = GzDecoder::new(&mut packed);
        let mut piece = [0; 1 << 15];
        while let read @ 1.. = member.read(&mut piece).map_err(|_| Cause::Gzip)? {
            length += read;
            check_length(length, budget)?;
            out.write_all(&piece[..read]).map_err(|_| Cause::Gzip)?;
        }
        budget.check(length)?;
        // Tapes, block devices and old transfer programs pad a file to a round size.
        let padding = packed.iter().take_while(|byte| b"\0\x1a\xff \t\r\n".contains(byte)).count();
        packed = &packed[padding..];
    }
    if packed.is_empty() { Ok(length) } else { Err(Cause::Gzip) }
}
