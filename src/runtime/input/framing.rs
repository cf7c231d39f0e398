//! Where one key or report ends, and the next begins.
//!
//! ESC and whatever follows it at once are one thing, even where we have no use for it. Otherwise a key that we do not
//! know would act as `Esc` and a letter.

use super::sequence;

pub const ESC: u8 = 0x1b;
const BELL: u8 = 0x07;
const LONGEST_SEQUENCE: usize = 1024;

/// The length of the first key or report in `bytes`, unless more are needed to tell.
pub fn length_of_first(bytes: &[u8]) -> Option<usize> {
    match bytes {
        [] | [ESC] | [ESC, ESC | b']' | b'P'] => None,
        // Some terminals put ESC before any key that is pressed with Alt. Before a report it is `Esc` itself.
        [ESC, ESC, b'[' | b'O', ..] => {
            let length = length_of_first(&bytes[1..])?;
            Some(if sequence::is_report(&bytes[1..=length]) { 1 } else { 1 + length })
        }
        [ESC, ESC, ..] => Some(1),
        // The Linux console's function keys, and the oldest form of mouse report.
        [ESC, b'[', b'[', ..] => (bytes.len() >= 4).then_some(4),
        [ESC, b'[', b'M', ..] => (bytes.len() >= 6).then_some(6),
        [ESC, b'[' | b'O', ..] => {
            let end = end_of(bytes, |byte| (b'0'..=b'?').contains(&byte))?;
            // rxvt ends its shifted keys with a dollar.
            Some(end + usize::from(matches!(bytes[end], b'@'..=b'~' | b'$')))
        }
        // Answers that are strings, perhaps to the questions of an earlier program.
        [ESC, b']', b'0'..=b'9', ..] | [ESC, b'P', b'0'..=b'9' | b'>' | b'!', ..] => {
            let end = end_of(bytes, |byte| !byte.is_ascii_control())?;
            match bytes[end..] {
                [ESC] => None,
                [ESC, b'\\', ..] => Some(end + 2),
                _ => Some(end + usize::from(bytes[end] == BELL)),
            }
        }
        [ESC, rest @ ..] => Some(1 + length_of_character(rest)?),
        _ => length_of_character(bytes),
    }
}

/// After the two bytes that open a sequence, the first that is not inside it, or that makes it too long to be one.
fn end_of(bytes: &[u8], is_inside: fn(u8) -> bool) -> Option<usize> {
    (2..bytes.len()).find(|&index| !is_inside(bytes[index]) || index >= LONGEST_SEQUENCE)
}

fn length_of_character(bytes: &[u8]) -> Option<usize> {
    let start = &bytes[..bytes.len().min(4)];
    match start.utf8_chunks().next()?.valid().chars().next() {
        Some(character) => Some(character.len_utf8()),
        None => str::from_utf8(start).err()?.error_len(),
    }
}
