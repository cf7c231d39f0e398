//! `pegboard life`.

mod census;
mod identify;
mod input;
mod list;
mod picture;
mod puzzle;
mod run;
mod search;
mod time_limit;

use std::ffi::OsString;
use std::io::{self, Write};
use std::num::NonZeroUsize;

use anyhow::{anyhow, ensure};

use self::input::{PATTERN_HELP, RuleFlags};
use super::{Answer, Options, screens};
use crate::engine::life::{self, Budget, UniverseError};
use crate::engine::text;
use crate::profile::opening::Launch;

/// Explore Conway's Game of Life, solve its puzzles, or run and identify patterns
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pegboard life                          the last universe, or an empty plane
  pegboard life gosper-glider-gun        a pattern from the library
  pegboard life breeder.rle              a file: RLE, plaintext, Life 1.05, 1.06, macrocell or MCell
  pegboard life --search                 hunt for rare objects in random soups
  pegboard life --daily                  today's puzzle: keep it still
  pegboard life run acorn -g 1e6         its population after a million generations")]
pub struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[arg(help = PATTERN_HELP)]
    pattern: Option<OsString>,
    #[command(flatten)]
    rule: RuleFlags,
    /// Watch one random soup after another, each until it has settled
    #[arg(long, conflicts_with_all = ["pattern", "puzzle", "grade", "daily", "date"])]
    screensaver: bool,
    /// Search random soups on the screen, and collect what they leave
    #[arg(long, conflicts_with_all = ["pattern", "puzzle", "grade", "daily", "date", "screensaver"])]
    search: bool,
    #[command(flatten)]
    play: puzzle::PlayFlags,
}

#[derive(clap::Subcommand)]
enum Command {
    Run(run::Arguments),
    Identify(identify::Arguments),
    Census(census::Arguments),
    Search(search::Arguments),
    Picture(picture::Arguments),
    List(list::Arguments),
    Puzzle(puzzle::Arguments),
}

pub fn run(
    Arguments { command, pattern, rule, screensaver, search, play }: Arguments,
    options: &Options,
) -> anyhow::Result<Answer> {
    ensure!(
        command.is_none() || pattern.is_none(),
        "name the pattern after the command: pegboard life run acorn -g 100"
    );
    ensure!(
        command.is_none() || !play.is_given(),
        "a command takes its flags after it: pegboard life puzzle --grade 2"
    );
    ensure!(command.is_none() || !screensaver, "--screensaver takes no command");
    ensure!(command.is_none() || !search, "--search opens a screen, and takes no command");
    match command {
        Some(Command::Run(arguments)) => run::run(arguments, &rule, options),
        Some(Command::Identify(arguments)) => identify::run(arguments, &rule, options),
        Some(Command::Census(arguments)) => census::run(arguments, &rule, options),
        Some(Command::Search(arguments)) => search::run(arguments, &rule, options),
        Some(Command::Picture(arguments)) => picture::run(arguments, &rule, options),
        Some(Command::List(arguments)) => list::run(&arguments),
        Some(Command::Puzzle(_)) if rule.are_given() => {
            Err(anyhow!("the puzzles have Conway's rule, and take no --rule, --rules or --marks"))
        }
        Some(Command::Puzzle(arguments)) => puzzle::run(arguments, options),
        None if play.is_given() => play.play(options),
        None => {
            let (reading, forced_rule) = rule.for_screen(pattern.as_deref(), options)?;
            screens::play_with_rules(options, &rule.folders, |_| {
                Ok(match screensaver {
                    true => Launch::Screensaver(forced_rule.unwrap_or_default()),
                    false if search => Launch::SoupSearch(forced_rule.unwrap_or_default()),
                    false => Launch::LifePlane(reading.map(Box::new), forced_rule),
                })
            })
        }
    }
}

/// A count that may be written as `1e6` or `2^20`.
fn generations(written: &str) -> Result<u64, life::count::CountError> {
    Ok(life::count::parse(written)?.try_into().unwrap_or(u64::MAX))
}

/// What the engine may use.
#[derive(clap::Args)]
struct EngineFlags {
    /// The most threads to use [default: all]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// The most memory for the engine, in MiB
    #[arg(long, value_name = "MIB", default_value_t = EngineFlags::default().max_memory, value_parser = clap::value_parser!(u32).range(1..))]
    max_memory: u32,
}

impl Default for EngineFlags {
    fn default() -> Self {
        Self { threads: None, max_memory: 1024 }
    }
}

impl EngineFlags {
    /// The bytes that reading a pattern may take. Reading needs several times the memory of the universe that it makes,
    /// so a lowered limit holds for the engine alone.
    fn reading_memory(&self, options: &Options) -> usize {
        let (allowed, usual) = (self.engine_options(options).max_memory, life::Options::default().max_memory);
        allowed.max(usual).saturating_mul(Budget::AMPLE / usual).min(options.limits().life.memory)
    }

    fn engine_options(&self, options: &Options) -> life::Options {
        let max_memory = (self.max_memory as usize).saturating_mul(1 << 20);
        let asked = life::Options { threads: self.threads, max_memory, ..life::Options::default() };
        asked.within(&options.limits())
    }
}

fn with_way_out(error: UniverseError, options: &Options) -> anyhow::Error {
    match error {
        UniverseError::OutOfMemory { limit } if limit < options.limits().life.memory => {
            anyhow!("{error}; --max-memory raises the limit")
        }
        _ => error.into(),
    }
}

/// Labels and values in two columns.
fn table(out: &mut dyn Write, rows: impl IntoIterator<Item = (&'static str, Option<String>)>) -> io::Result<()> {
    let mut rows = rows.into_iter().filter_map(|(label, value)| Some((label, value?)));
    rows.try_for_each(|(label, value)| writeln!(out, "{label:<12}{}", text::printable(&value)))
}
