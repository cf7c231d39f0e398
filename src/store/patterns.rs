//! Life patterns in files that the player names.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::atomic;
use super::versioned::plainly;
use crate::engine::life::formats::{self, LONGEST_TEXT, Reading};
use crate::engine::life::{Format, Pattern, ReadError, Rule, WriteError};
use crate::engine::text;

#[derive(Debug, thiserror::Error)]
pub enum PatternFileError {
    #[error("{}", plainly(.0).to_lowercase())]
    Io(io::Error),
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error("end the name with .rle, .cells, .lif or .mc, and then .gz if you like")]
    Extension,
}

impl From<io::Error> for PatternFileError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// A given `rule` replaces that of the file.
pub fn read(path: &Path, rule: Option<Rule>) -> Result<Reading, PatternFileError> {
    let file = File::open(path)?;
    let length = usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX);
    formats::check_length(length)?;
    read_from(file, length, rule)
}

/// Gives a pattern without a name that of its file.
pub fn named_after(mut reading: Reading, path: &Path) -> Reading {
    let file_name = || path.file_name().map(|name| text::printable(&name.to_string_lossy()));
    reading.pattern.name = reading.pattern.name.or_else(file_name);
    reading
}

/// `expected` is a guess at the number of bytes.
pub fn read_from(source: impl Read, expected: usize, rule: Option<Rule>) -> Result<Reading, PatternFileError> {
    let mut bytes = Vec::with_capacity(expected);
    source.take(LONGEST_TEXT as u64 + 1).read_to_end(&mut bytes)?;
    Ok(formats::read(&bytes, rule)?)
}

/// What a file's name asks for.
#[derive(Clone, Copy)]
pub struct Packing {
    pub format: Format,
    gzip: bool,
}

impl Packing {
    pub fn of(path: &Path) -> Result<Self, PatternFileError> {
        let name = path.to_string_lossy().to_lowercase();
        let plain = name.strip_suffix(".gz");
        let format = match plain.unwrap_or(&name).rsplit_once('.') {
            Some((_, "rle")) => Format::Rle,
            Some((_, "cells")) => Format::Plaintext,
            Some((_, "lif" | "life")) => Format::Life106,
            Some((_, "mc")) => Format::Macrocell,
            _ => return Err(PatternFileError::Extension),
        };
        Ok(Self { format, gzip: plain.is_some() })
    }
}

/// Writes the format that the name asks for, and returns a warning if other programs will lose the rule.
pub fn write(path: &Path, pattern: &Pattern) -> Result<Option<String>, PatternFileError> {
    let Packing { format, gzip } = Packing::of(path)?;
    let mut bytes = pattern.write(format)?.into_bytes();
    if gzip {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::new(3));
        encoder.write_all(&bytes)?;
        bytes = encoder.finish()?;
    }
    atomic::write(path, &bytes)?;
    let rule_is_lost = format == Format::Plaintext && pattern.rule() != Rule::LIFE;
    Ok(rule_is_lost.then(|| format!("other programs run .cells files as B3/S23; .rle keeps {}", pattern.rule())))
}
