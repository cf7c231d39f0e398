//! `pegboard lights`.

mod analyze;
mod generate;
mod input;
mod print;
mod solve;

use super::{Answer, Options};

/// Play Lights Out, or solve and deal its boards
#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Solve(solve::Arguments),
    Analyze(analyze::Arguments),
    Generate(generate::Arguments),
}

pub fn run(arguments: Arguments, options: &Options) -> anyhow::Result<Answer> {
    match arguments.command {
        Command::Solve(arguments) => solve::run(arguments, options),
        Command::Analyze(arguments) => analyze::run(arguments, options),
        Command::Generate(arguments) => generate::run(arguments, options),
    }
}
