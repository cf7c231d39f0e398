//! Boards, goals and sizes from the command line.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use crate::cli::Options;
use crate::engine::lights::{Board, Edges, ReadError, Shape};
use crate::engine::text;

/// How a board is to be understood.
#[derive(clap::Args)]
pub struct Reading {
    /// Join each edge to the opposite one
    #[arg(long)]
    pub wrap: bool,
    /// The goal: off (the default), on, or a board
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    pub target: Option<PathBuf>,
    /// The marks that mean lit, where that is in doubt, as with X and O
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    pub lit: Option<String>,
}

pub enum Target {
    Off,
    On,
    Drawn(Board),
}

impl Target {
    pub fn on(self, shape: Shape) -> Board {
        match self {
            Self::Off => Board::dark(shape),
            Self::On => Board::all_lit(shape),
            Self::Drawn(board) => board,
        }
    }
}

impl Reading {
    pub fn edges(&self) -> Edges {
        Edges::wrapping_if(self.wrap)
    }

    pub fn board(&self, argument: &Path, options: &Options) -> anyhow::Result<Board> {
        ensure!(
            argument != "-" || self.target.as_deref() != Some(argument),
            "the board and its target cannot both come from standard input"
        );
        self.load(argument, options, |bytes| Board::read(bytes, self.lit.as_deref()))
    }

    pub fn target(&self, options: &Options) -> anyhow::Result<Target> {
        Ok(match &self.target {
            None => Target::Off,
            Some(word) if word.as_os_str().eq_ignore_ascii_case("off") => Target::Off,
            Some(word) if word.as_os_str().eq_ignore_ascii_case("on") => Target::On,
            Some(board) => {
                Target::Drawn(self.load(board, options, |bytes| self.read_target(bytes)).context("--target")?)
            }
        })
    }

    /// A target in digits keeps its meaning beside a board of other marks.
    fn read_target(&self, bytes: &[u8]) -> Result<Board, ReadError> {
        let lit = self.lit.as_deref();
        let is_digits = bytes.contains(&b'1') && !lit.is_some_and(|lit| lit.contains('0'));
        Board::read(bytes, lit.filter(|_| !is_digits)).or_else(|_| Board::read(bytes, lit))
    }

    fn load(
        &self,
        argument: &Path,
        options: &Options,
        read: impl Fn(&[u8]) -> Result<Board, ReadError>,
    ) -> anyhow::Result<Board> {
        let most_bytes = options.limits().lights.command_bytes;
        let board = if argument == "-" {
            read(&contents(options.take_standard_input(), 0, most_bytes)?).context("standard input")?
        } else if options.limits().allows_files
            && let Some(file) = argument.metadata().ok().filter(|file| !file.is_dir())
        {
            let from_file = || anyhow::Ok(read(&contents(File::open(argument)?, file.len(), most_bytes)?)?);
            from_file().with_context(|| argument.display().to_string())?
        } else {
            read(argument.as_os_str().as_encoded_bytes()).map_err(|error| not_a_board(argument, error, options))?
        };
        allowed(board.shape(), options)?;
        Ok(board.with_edges(self.edges())?)
    }
}

fn contents(source: impl Read, expected: u64, most: u64) -> anyhow::Result<Vec<u8>> {
    let too_large = || format!("a board is at most {} MiB of text", text::grouped(most >> 20));
    ensure!(expected <= most, too_large());
    let mut bytes = Vec::with_capacity(expected as usize);
    source.take(most + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= most, too_large());
    Ok(bytes)
}

/// An argument that is neither a file nor a board gets the complaint for whichever it looks more like.
fn not_a_board(argument: &Path, error: ReadError, options: &Options) -> anyhow::Error {
    let typed = argument.to_string_lossy();
    let letters = typed.chars().filter(|letter| letter.is_alphabetic() && !"xXoO".contains(*letter)).count();
    let is_name = letters > 1 && !typed.contains(['\n', ',', ';', '|']) && error.doubtful_marks().is_none();
    match is_name {
        true if typed.starts_with("--") => anyhow::anyhow!("{typed} is neither an option nor a board: see --help"),
        true if !options.limits().allows_files => {
            anyhow::anyhow!("{typed} is not a board, and --restricted opens no files")
        }
        true if argument.is_dir() => anyhow::anyhow!("{typed} is a folder, not a board"),
        true => anyhow::anyhow!("there is no file {typed}, and it is not a board like 010/111/010"),
        false => error.into(),
    }
}

pub fn allowed(shape: Shape, options: &Options) -> anyhow::Result<Shape> {
    let longest = options.limits().lights.command_side;
    if shape.width().max(shape.height()) > longest {
        bail!("under --restricted a side is at most {longest}, and this board is {shape}");
    }
    Ok(shape)
}
