//! `pegboard lights`.

mod analyze;
mod generate;
mod input;
mod play;
mod print;
mod solve;
mod variant;

use super::{Answer, Options};

/// Play Lights Out, or solve and deal its boards
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pegboard lights                              the unfinished game, or the set-up screen
  pegboard lights --size 7x4 --par 10          a board that takes ten presses
  pegboard lights --daily                      today's board, the same for everyone
  pegboard lights 010/110/000 --target on      light every key of this board
  pegboard lights --target 010/111/101         draw this pattern on a dark board
  pegboard lights --states 3 --press knight    three states, and presses that jump")]
pub struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Arguments,
}

#[derive(clap::Subcommand)]
enum Command {
    Solve(solve::Arguments),
    Analyze(analyze::Arguments),
    Generate(generate::Arguments),
}

pub fn run(Arguments { command, play }: Arguments, options: &Options) -> anyhow::Result<Answer> {
    anyhow::ensure!(
        command.is_none() || play.is_empty(),
        "put the board and its options after solve, analyze or generate"
    );
    match command {
        Some(Command::Solve(arguments)) => solve::run(arguments, options),
        Some(Command::Analyze(arguments)) => analyze::run(arguments, options),
        Some(Command::Generate(arguments)) => generate::run(arguments, options),
        None => play::run(play, options),
    }
}
