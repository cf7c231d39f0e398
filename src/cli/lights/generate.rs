//! `pegboard lights generate`.

use serde::Serialize;

use super::print::{self, Panel};
use crate::cli::output::Format;
use crate::cli::{Answer, Options, progress};
use crate::engine::lights::{self, Difficulty, Edges};
use crate::profile::lights::Size;

/// Deal a solvable board of a known par
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pegboard lights generate
  pegboard lights generate --size 7x4 --par 10 --seed 1 --json")]
pub struct Arguments {
    /// 5 or 7x4, width first; sides of 2 to 30, or 3 to 12 with --wrap
    #[arg(long, default_value = "5")]
    size: Size,
    /// Join each edge to the opposite one
    #[arg(long)]
    wrap: bool,
    /// The length of the shortest solution [default: medium for the size]
    #[arg(long, value_name = "N")]
    par: Option<usize>,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Dealt {
    board: String,
    par: usize,
}

pub fn run(arguments: Arguments, options: &Options) -> anyhow::Result<Answer> {
    let shape = arguments.size.with(Edges::wrapping_if(arguments.wrap))?.playable()?;
    let par = arguments.par.unwrap_or_else(|| Difficulty::default().par(shape));
    let seed = options.seed.unwrap_or_else(rand::random);
    let board = progress::shown("Dealing", |control| lights::deal(shape, par, seed, control))?;
    let title = format!("Lights Out, {shape}, par {par}");
    let dealt = Dealt { board: board.to_string(), par };
    arguments.format.print(&dealt, |out| print::panels(&[Panel::lights(title, &board)], out))?;
    Ok(Answer::Yes)
}
