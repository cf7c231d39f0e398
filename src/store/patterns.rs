//! Life patterns in files that the player names.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::atomic;
use super::stored_file::plainly;
use crate::engine::life::formats::{self, ReadOptions, Reading, WriteOptions, Written};
use crate::engine::life::picture::{self, Facts, PictureError, PictureFormat, Request};
use crate::engine::life::{AnyPattern, BudgetError, Format, Options, ReadError, WriteError};
use crate::engine::text;

/// How many bytes are read or packed between two looks at the budget.
const PIECE: usize = 1 << 20;

#[derive(Debug, thiserror::Error)]
pub enum PatternFileError {
    #[error("{}", plainly(.0).to_lowercase())]
    Io(io::Error),
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error(transparent)]
    Picture(#[from] PictureError),
    #[error("end the name with .rle, .cells, .lif or .mc, and then .gz if you like; or with .png, .svg or .gif")]
    Extension,
    #[error("the file is read-only")]
    ReadOnly,
    #[error(transparent)]
    Budget(#[from] BudgetError),
}

impl From<io::Error> for PatternFileError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

pub fn read(path: &Path, options: ReadOptions) -> Result<Reading, PatternFileError> {
    let file = File::open(path)?;
    let length = usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX);
    formats::check_length(length, options.budget)?;
    read_from(file, length, options)
}

/// Gives a pattern without a name that of its file.
pub fn named_after(mut reading: Reading, path: &Path) -> Reading {
    let file_name = || path.file_name().map(|name| text::printable(&name.to_string_lossy()));
    reading.pattern.name = reading.pattern.name.or_else(file_name);
    reading
}

/// `expected` is a guess at the number of bytes.
pub fn read_from(mut source: impl Read, expected: usize, options: ReadOptions) -> Result<Reading, PatternFileError> {
    let mut bytes = Vec::with_capacity(expected);
    while source.by_ref().take(PIECE as u64).read_to_end(&mut bytes)? == PIECE {
        formats::check_length(bytes.len(), options.budget)?;
    }
    bytes.shrink_to_fit();
    Ok(formats::read(&bytes, options)?)
}

/// What a file's name asks for.
#[derive(Clone, Copy)]
pub enum Packing {
    Text { format: Format, gzip: bool },
    Picture(PictureFormat),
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
            other => {
                let picture = other.filter(|_| plain.is_none()).and_then(|(_, ending)| PictureFormat::named(ending));
                return picture.map(Self::Picture).ok_or(PatternFileError::Extension);
            }
        };
        Ok(Self::Text { format, gzip: plain.is_some() })
    }
}

/// Says what is wrong with a place to write, so that it can be refused before a long run.
pub fn check_writable(path: &Path) -> Result<Packing, PatternFileError> {
    let packing = Packing::of(path)?;
    // Renaming needs no right to the file, and root has every right, so the system would not refuse.
    if fs::metadata(path).is_ok_and(|found| found.permissions().readonly()) {
        return Err(PatternFileError::ReadOnly);
    }
    Ok(packing)
}

/// Writes the format that the name asks for, and returns warnings of what other programs will get wrong.
pub fn write(path: &Path, pattern: &AnyPattern, options: WriteOptions) -> Result<Vec<String>, PatternFileError> {
    let (bytes, warnings, _) = encode(pattern, check_writable(path)?, options)?;
    write_bytes(path, &bytes)?;
    Ok(warnings)
}

/// A file's bytes, the warnings, and what it holds if it is a picture.
type Encoded = (Vec<u8>, Vec<String>, Option<Facts>);

/// The slow half of [`write`].
pub fn encode(pattern: &AnyPattern, packing: Packing, options: WriteOptions) -> Result<Encoded, PatternFileError> {
    let (format, gzip) = match packing {
        Packing::Text { format, gzip } => (format, gzip),
        Packing::Picture(format) => {
            let usual = Options::default();
            let engine = Options { max_memory: usual.max_memory.min(options.budget.bytes_left()), ..usual };
            let (bytes, facts) = picture::draw(pattern, Request::new(format), engine, &options.budget.control())?;
            return Ok((bytes, Vec::new(), Some(facts)));
        }
    };
    let Written { text, warnings } = formats::write(pattern, format, options)?;
    let mut bytes = text.into_bytes();
    if gzip {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::new(3));
        for piece in bytes.chunks(PIECE) {
            options.budget.check(0)?;
            encoder.write_all(piece)?;
        }
        bytes = encoder.finish()?;
    }
    Ok((bytes, warnings, None))
}

pub fn write_bytes(path: &Path, bytes: &[u8]) -> Result<(), PatternFileError> {
    check_writable(path)?;
    Ok(atomic::write(path, bytes)?)
}
