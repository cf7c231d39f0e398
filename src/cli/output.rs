//! Printing an answer, as text or as JSON.

use std::io::{self, BufWriter, ErrorKind, Write};

use anyhow::Context;
use serde::Serialize;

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
                serde_json::to_writer(&mut *out, answer)?;
                writeln!(out)
            } else {
                text(out)
            }
        })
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
