//! Boards, goals and sizes from the command line.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::variant::{RuleChoice, Variant};
use crate::cli::Options;
use crate::engine::lights::{Grid, ReadError, Rules, RulesError};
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
    #[command(flatten)]
    pub variant: Variant,
}

pub enum Target {
    Off,
    On,
    Drawn(Grid),
}

impl Target {
    pub fn under(self, rules: &Rules) -> Result<Grid, RulesError> {
        match self {
            Self::Off => Ok(Grid::dark(rules)),
            Self::On => Ok(Grid::all_lit(rules)),
            Self::Drawn(goal) => goal.under(rules),
        }
    }
}

impl Reading {
    pub fn is_empty(&self) -> bool {
        !self.wrap && self.target.is_none() && self.lit.is_none() && self.variant.is_empty()
    }

    /// `board` is the argument that names the board, if there is one.
    pub fn choice(&self, board: Option<&Path>, options: &Options) -> anyhow::Result<RuleChoice> {
        let piped = [board, self.target.as_deref()].into_iter().flatten().filter(|&argument| argument == "-").count();
        ensure!(piped < 2, "the board and its target cannot both come from standard input");
        ensure!(
            piped == 0 || !self.variant.takes_standard_input(),
            "a board and its holes cannot both come from standard input"
        );
        self.variant.choice(self.wrap, options)
    }

    pub fn board(&self, argument: &Path, choice: &RuleChoice, options: &Options) -> anyhow::Result<Grid> {
        let read = load(argument, options, |bytes| Grid::read(bytes, &choice.alphabet(self.lit.as_deref())));
        choice.applied_to(read.map_err(with_advice)?, options)
    }

    pub fn target(&self, choice: &RuleChoice, options: &Options) -> anyhow::Result<Target> {
        Ok(match &self.target {
            None => Target::Off,
            Some(word) if word.as_os_str().eq_ignore_ascii_case("off") => Target::Off,
            Some(word) if word.as_os_str().eq_ignore_ascii_case("on") => Target::On,
            Some(board) => {
                let goal = load(board, options, |bytes| self.read_target(bytes, choice));
                Target::Drawn(goal.and_then(|goal| choice.applied_to(goal, options)).context("--target")?)
            }
        })
    }

    /// A target in digits keeps its meaning beside a board of other marks.
    fn read_target(&self, bytes: &[u8], choice: &RuleChoice) -> Result<Grid, ReadError> {
        let (lit, read) = (self.lit.as_deref(), |lit| Grid::read(bytes, &choice.alphabet(lit)));
        let is_digits = bytes.contains(&b'1') && !lit.is_some_and(|lit| lit.contains('0'));
        read(lit.filter(|_| !is_digits)).or_else(|_| read(lit))
    }
}

fn with_advice(error: anyhow::Error) -> anyhow::Error {
    match error.downcast_ref().is_some_and(ReadError::wants_more_states) {
        true => anyhow::anyhow!("{error:#}; for more states, see --states"),
        false => error,
    }
}

/// Reads the file that an argument names, or standard input, or the argument itself.
pub fn load<T>(argument: &Path, options: &Options, read: impl Fn(&[u8]) -> Result<T, ReadError>) -> anyhow::Result<T> {
    let most_bytes = options.limits().lights.command_bytes;
    if argument == "-" {
        read(&contents(options.take_standard_input(), 0, most_bytes)?).context("standard input")
    } else if options.limits().allows_files
        && let Some(file) = argument.metadata().ok().filter(|file| !file.is_dir())
    {
        let from_file = || anyhow::Ok(read(&contents(File::open(argument)?, file.len(), most_bytes)?)?);
        from_file().with_context(|| argument.display().to_string())
    } else {
        read(argument.as_os_str().as_encoded_bytes()).map_err(|error| not_a_board(argument, error, options))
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
