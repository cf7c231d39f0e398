//! Printing an answer, as text or as JSON.

use std::io::{self, BufWriter, ErrorKind, Write};

use anyhow::Context;
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use crate::engine::text;

/// The `--json` flag of every command that prints.
#[derive(clap::Args, Clone, Copy)]
pub struct Format {
    /// Print one JSON object instead of text
    #[arg(long)]
    pub json: bool,
}

impl Format {
    /// Prints `answer` as JSON, or else what `text` writes.
    pub fn print(
        self,
        answer: &impl Serialize,
        text: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        print(|out| {
            if self.json {
                answer.serialize(&mut Serializer::with_formatter(&mut *out, TerminalSafe))?;
                writeln!(out)
            } else {
                text(out)
            }
        })
    }
}

/// Compact JSON that also escapes DEL, the C1 controls and the marks that reorder text, which JSON allows raw.
struct TerminalSafe;

impl Formatter for TerminalSafe {
    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, mut fragment: &str) -> io::Result<()> {
        while let Some((at, found)) = fragment.char_indices().find(|&(_, found)| !text::is_printable(found)) {
            write!(out, "{}\\u{:04x}", &fragment[..at], u32::from(found))?;
            fragment = &fragment[at + found.len_utf8()..];
        }
        out.write_all(fragment.as_bytes())
    }
}

/// Writes to standard output. A closed pipe ends quietly.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write the answer"),
    }
}

/// One bar of a chart whose longest bar stands for `largest`. Only zero is drawn as nothing.
pub fn bar(value: u64, largest: u64) -> String {
    const LONGEST: u64 = 40;
    "#".repeat((value * LONGEST).div_ceil(largest.max(1)) as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn json_escapes_every_control_character_and_loses_none() {
        let (text, mut json) = ("é\x1b\x7f\u{9b}\u{202e}!", Vec::new());
        text.serialize(&mut Serializer::with_formatter(&mut json, TerminalSafe)).unwrap();
        assert_eq!(String::from_utf8_lossy(&json), r#""é\u001b\u007f\u009b\u202e!""#);
        assert_eq!(serde_json::from_slice::<String>(&json).unwrap(), text);
    }
}
