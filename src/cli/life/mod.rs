//! `pegboard life`.

mod identify;
mod list;
mod puzzle;
mod run;

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, anyhow, ensure};

use super::{Answer, Options, screens};
use crate::engine::Control;
use crate::engine::life::formats::{ReadOptions, Reading};
use crate::engine::life::{self, AnyPattern, AnyRule, Budget, BudgetError, UniverseError, library, source};
use crate::engine::text;
use crate::store::patterns::{self, PatternFileError};
use crate::ui;

const PATTERN_HELP: &str = "A file, - for standard input, a name from `life list`, an apgcode, or RLE text";
const RULE_HELP: &str = "Replace the pattern's rule: B36/S23, HighLife, or B3/S23:T64,64 for a torus";

/// Explore Conway's Game of Life, solve its puzzles, or run and identify patterns
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pegboard life                          the last universe, or an empty plane
  pegboard life gosper-glider-gun        a pattern from the library
  pegboard life breeder.rle              a file: RLE, plaintext, Life 1.05, 1.06 or macrocell
  pegboard life --daily                  today's puzzle: keep it still
  pegboard life run acorn -g 1e6         its population after a million generations")]
pub struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[arg(help = PATTERN_HELP)]
    pattern: Option<OsString>,
    #[arg(long, global = true, help = RULE_HELP)]
    rule: Option<String>,
    #[command(flatten)]
    play: puzzle::PlayFlags,
}

#[derive(clap::Subcommand)]
enum Command {
    Run(run::Arguments),
    Identify(identify::Arguments),
    List(list::Arguments),
    Puzzle(puzzle::Arguments),
}

pub fn run(Arguments { command, pattern, rule, play }: Arguments, options: &Options) -> anyhow::Result<Answer> {
    ensure!(
        command.is_none() || pattern.is_none(),
        "name the pattern after the command: pegboard life run acorn -g 100"
    );
    ensure!(
        command.is_none() || !play.is_given(),
        "a command takes its flags after it: pegboard life puzzle --grade 2"
    );
    let rule = rule.as_deref().map(str::parse).transpose()?;
    match command {
        Some(Command::Run(arguments)) => run::run(arguments, rule, options),
        Some(Command::Identify(arguments)) => identify::run(arguments, rule, options),
        Some(Command::List(arguments)) => list::run(&arguments),
        Some(Command::Puzzle(_)) if rule.is_some() => {
            Err(anyhow!("the puzzles have Conway's rule, and take no --rule"))
        }
        Some(Command::Puzzle(arguments)) => puzzle::run(arguments, options),
        None if play.is_given() => play.play(options),
        None => {
            let memory = EngineFlags::default().reading_memory(options);
            let reading =
                pattern.map(|name| read(&name, rule.clone(), memory, options).map(|reading| named(reading, &name)));
            let reading = reading.transpose()?;
            screens::play(options, |cx| {
                ui::life::open(reading, rule, cx);
                Ok(())
            })
        }
    }
}

/// The pattern that an argument names, with any warning printed.
fn load(
    argument: &OsString,
    rule: Option<AnyRule>,
    flags: &EngineFlags,
    options: &Options,
) -> anyhow::Result<AnyPattern> {
    let memory = flags.reading_memory(options);
    let reading = read(argument, rule, memory, options);
    let Reading { pattern, warnings } = reading.map_err(|error| match error.downcast_ref() {
        Some(PatternFileError::Read(cause))
            if matches!(cause.budget_error(), Some(BudgetError::OutOfMemory { .. }))
                && memory < options.limits().life.memory =>
        {
            anyhow!("{error:#}; --max-memory raises the limit")
        }
        _ => error,
    })?;
    warn(&warnings);
    Ok(pattern)
}

fn named(reading: Reading, argument: &OsString) -> Reading {
    let path = Path::new(argument);
    if reading.pattern.name().is_none() && path.is_file() { patterns::named_after(reading, path) } else { reading }
}

fn warn(warnings: &[String]) {
    for warning in warnings {
        let _ = writeln!(io::stderr(), "pegboard: warning: {}", text::printable(warning));
    }
}

fn read(argument: &OsString, rule: Option<AnyRule>, memory: usize, options: &Options) -> anyhow::Result<Reading> {
    let control = Control::new();
    let how = ReadOptions { rule, budget: Budget::new(memory, &control) };
    let (path, written) = (Path::new(argument), argument.to_string_lossy());
    if written == "-" {
        ensure!(options.limits().allows_files, "--restricted takes no pattern from standard input");
        if io::stdin().is_terminal() {
            let _ = writeln!(io::stderr(), "Paste a pattern, then press Enter and Ctrl-D.");
        }
        return patterns::read_from(options.take_standard_input(), 0, how).context("cannot read standard input");
    }
    let from_file = || patterns::read(path, how.clone()).with_context(|| format!("cannot read {}", path.display()));
    if options.limits().allows_files && path.exists() && !path.is_dir() {
        return from_file();
    }
    match source::resolve(&written, how.clone()) {
        Some(reading) => reading.context("cannot read the pattern as it is written"),
        None if !options.limits().allows_files => Err(anyhow!("--restricted opens no files; {}", advice(&written))),
        None if path.is_dir() || written.contains(['/', '.']) => from_file(),
        None => Err(anyhow!("there is no file or library pattern named \"{written}\"; {}", advice(&written))),
    }
}

fn advice(name: &str) -> String {
    let near: Vec<_> = library::ENTRIES.iter().filter(|entry| entry.slug().contains(&name.to_lowercase())).collect();
    match near.iter().take(4).map(|entry| entry.slug()).collect::<Vec<_>>().join(", ") {
        names if names.is_empty() => "`pegboard life list` shows the library".to_owned(),
        names => format!("the library has {names}"),
    }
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
