//! The command line: its definitions, and the commands that print.

mod life;
mod lights;
mod mastermind;
mod output;
mod progress;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::engine::text;

#[derive(Parser)]
#[command(version, about, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    options: Options,
}

#[derive(Subcommand)]
enum Command {
    Mastermind(mastermind::Arguments),
    Life(life::Arguments),
    Lights(lights::Arguments),
}

/// The options that every command takes.
#[derive(clap::Args)]
#[command(next_help_heading = "General options")]
struct Options {
    /// Use only ASCII characters
    #[arg(long, global = true)]
    ascii: bool,
    /// Deal the same games every time
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
    /// For hosting: no files by name, no suspend, and tight caps on memory, threads and solver work
    #[arg(long, global = true)]
    restricted: bool,
}

/// How a sound question was answered.
#[derive(Clone, Copy)]
enum Answer {
    Yes,
    No,
}

/// Runs the program with the arguments of this process.
pub fn run() -> ExitCode {
    match dispatch(Cli::parse()) {
        Ok(Answer::Yes) => ExitCode::SUCCESS,
        Ok(Answer::No) => ExitCode::from(1),
        Err(error) => {
            let message: Vec<_> = format!("{error:#}").lines().map(text::printable).collect();
            let _ = writeln!(io::stderr(), "pegboard: {}", message.join("\n"));
            ExitCode::from(2)
        }
    }
}

fn dispatch(Cli { command, options }: Cli) -> anyhow::Result<Answer> {
    match command {
        Some(Command::Mastermind(arguments)) => mastermind::run(arguments, &options),
        Some(Command::Life(arguments)) => life::run(arguments, &options),
        Some(Command::Lights(arguments)) => lights::run(arguments, &options),
        None => anyhow::bail!("name a game"),
    }
}
