//! `pegboard lights analyze`.

use std::io::{self, Write};

use serde::Serialize;

use super::input::allowed;
use super::print::{self, Panel};
use crate::cli::output::Format;
use crate::cli::{Answer, Options};
use crate::engine::lights::{Board, Edges, Shape, Solutions};
use crate::engine::text::grouped;
use crate::profile::lights::Size;

/// Up to this nullity, the quiet patterns of a playable shape are drawn.
const MOST_DRAWN: usize = 4;

/// Say how many boards of a size can be solved, and in how many ways
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pegboard lights analyze --size 5
  pegboard lights analyze --size 120x60 --wrap --json")]
pub struct Arguments {
    /// 5 or 7x4, width first; up to 10,000 a side, or 1,000 with --wrap
    #[arg(long, default_value = "5")]
    size: Size,
    /// Join each edge to the opposite one
    #[arg(long)]
    wrap: bool,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Analysis {
    width: usize,
    height: usize,
    nullity: usize,
}

pub fn run(arguments: Arguments, options: &Options) -> anyhow::Result<Answer> {
    let shape = allowed(arguments.size.with(Edges::wrapping_if(arguments.wrap))?, options)?;
    let analysis = Analysis { width: shape.width(), height: shape.height(), nullity: shape.nullity() };
    arguments.format.print(&analysis, |out| text(shape, analysis.nullity, out))?;
    Ok(Answer::Yes)
}

fn text(shape: Shape, nullity: usize, out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        "{shape}: nullity {nullity}, rank {} of {}.",
        grouped(shape.area() - nullity),
        grouped(shape.area())
    )?;
    if nullity == 0 {
        return writeln!(out, "Every board has exactly one solution.");
    }
    writeln!(out, "One board in {0} can be solved, and then in {0} ways.", print::power_of_two(nullity))?;
    if nullity <= MOST_DRAWN && shape.playable().is_ok() {
        writeln!(out, "Its solutions differ by these sets of presses, which change no light:\n")?;
        let quiet = Solutions::like(Board::dark(shape)).few_shortest(1 << nullity);
        let panels = quiet.iter().skip(1).map(|keys| Panel::keys(format!("{} presses", keys.count()), keys));
        print::panels(&panels.collect::<Vec<_>>(), out)?;
    }
    Ok(())
}
