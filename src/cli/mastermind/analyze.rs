//! `pegboard mastermind analyze`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::thread;

use anyhow::Context;
use rayon::ThreadPoolBuilder;
use serde::Serialize;

use super::{SolverFlags, number, rounded};
use crate::cli::{Answer, Options, output, progress};
use crate::engine::mastermind::Rules;
use crate::engine::text::grouped;

/// Play a strategy against every possible secret
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pegboard mastermind analyze
  pegboard mastermind analyze --strategy optimal
  pegboard mastermind analyze --pegs 5 --colors 8 --first 11223 --json

It covers up to 59,049 codes. Optimal play covers up to 2,401 codes and 4 pegs.")]
pub struct Arguments {
    /// Open every game with this guess
    #[arg(long, value_name = "CODE")]
    first: Option<String>,
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = number::<NonZeroUsize>)]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    flags: SolverFlags,
}

#[derive(Serialize)]
struct Report<'a> {
    codes: usize,
    first_guess: String,
    total: usize,
    max: usize,
    average: f64,
    distribution: &'a [usize],
}

pub fn run(Arguments { first, threads, flags }: Arguments, rules: Rules, options: &Options) -> anyhow::Result<Answer> {
    let first = first.map(|text| rules.code(&text).with_context(|| format!("--first {text:?}"))).transpose()?;
    let solver = flags.solver(rules, options)?;
    let cores = options.limits().threads.or(thread::available_parallelism().ok()).map_or(1, usize::from);
    let pool = ThreadPoolBuilder::new().num_threads(threads.map_or(cores, |threads| cores.min(threads.get())));
    let pool = pool.build().context("cannot start the threads")?;
    let analysis = progress::shown("Playing every game", |control| pool.install(|| solver.analyze(first, control)))?;
    let report = Report {
        codes: rules.code_count(),
        first_guess: analysis.first_guess().to_string(),
        total: analysis.total(),
        max: analysis.distribution().len(),
        average: rounded(analysis.average()),
        distribution: analysis.distribution(),
    };
    flags.format.print(&report, |out| {
        flags.write_heading(rules, out)?;
        write_report(&report, out)
    })?;
    Ok(Answer::Yes)
}

fn write_report(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let Report { first_guess, max, average, distribution, .. } = report;
    let total = grouped(report.total);
    writeln!(
        out,
        "Opening with {first_guess}, it needs {total} guesses in all: {average:.3} a game, and {max} at most.\n"
    )?;
    writeln!(out, "Guesses   Games")?;
    let largest = distribution.iter().copied().max().unwrap_or(0);
    for (&games, guesses) in distribution.iter().zip(1..) {
        let row = format!("{guesses:>7}  {:>6}  {}", grouped(games), output::bar(games as u64, largest as u64));
        writeln!(out, "{}", row.trim_end())?;
    }
    Ok(())
}
