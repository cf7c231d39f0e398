//! `pegboard lights analyze`.

use std::io::{self, Write};

use anyhow::ensure;
use serde::Serialize;

use super::print::{self, Panel, VariantFields};
use super::variant::Variant;
use crate::cli::output::Format;
use crate::cli::{Answer, Options};
use crate::engine::lights::elimination::equations;
use crate::engine::lights::{Grid, GridSolutions, Rules};
use crate::engine::text::grouped;
use crate::profile::lights::Size;

/// Up to this many solutions, the quiet patterns of a playable shape are drawn.
const MOST_DRAWN: u64 = 27;
const MOST_MATRIX_KEYS: usize = 900;

/// Say how many boards of a size can be solved, and in how many ways
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pegboard lights analyze --size 5
  pegboard lights analyze --size 120x60 --wrap --json
  pegboard lights analyze --size 6 --states 3 --press knight
  pegboard lights analyze --size 4 --matrix > system.csv")]
pub struct Arguments {
    /// 5 or 7x4, width first; up to 10,000 a side, 1,000 with --wrap, or 100 for a variant [default: 5, or that of --holes]
    #[arg(long)]
    size: Option<Size>,
    /// Join each edge to the opposite one
    #[arg(long)]
    wrap: bool,
    /// Print the system as CSV: a row for each light and a column for each key, in reading order; up to 900 keys
    #[arg(long)]
    matrix: bool,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    variant: Variant,
}

#[derive(Serialize)]
struct Analysis {
    width: usize,
    height: usize,
    #[serde(flatten)]
    variant: Option<VariantFields>,
    nullity: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    matrix: Option<Vec<Vec<u8>>>,
}

pub fn run(arguments: Arguments, options: &Options) -> anyhow::Result<Answer> {
    let choice = arguments.variant.choice(arguments.wrap, options)?;
    let rules = choice.rules(arguments.size.or(choice.size()).unwrap_or_default(), options)?;
    let (shape, keys) = (rules.shape(), rules.key_count());
    ensure!(
        !arguments.matrix || keys <= MOST_MATRIX_KEYS,
        "--matrix takes up to {MOST_MATRIX_KEYS} keys, and this board has {}",
        grouped(keys)
    );
    let analysis = Analysis {
        width: shape.width(),
        height: shape.height(),
        variant: VariantFields::of(&rules),
        nullity: rules.nullity(),
        matrix: arguments.matrix.then(|| equations(&Grid::dark(&rules)).into_iter().map(|line| line.terms).collect()),
    };
    arguments.format.print(&analysis, |out| match &analysis.matrix {
        Some(matrix) => csv(matrix, out),
        None => text(&rules, analysis.nullity, out),
    })?;
    Ok(Answer::Yes)
}

/// Numbers alone, which is what numerical tools load without options.
fn csv(matrix: &[Vec<u8>], out: &mut dyn Write) -> io::Result<()> {
    matrix.iter().try_for_each(|row| writeln!(out, "{}", Vec::from_iter(row.iter().map(u8::to_string)).join(",")))
}

fn text(rules: &Rules, nullity: usize, out: &mut dyn Write) -> io::Result<()> {
    let keys = rules.key_count();
    writeln!(out, "{rules}: nullity {nullity}, rank {} of {}.", grouped(keys - nullity), grouped(keys))?;
    if nullity == 0 {
        return writeln!(out, "Every board has exactly one solution.");
    }
    writeln!(out, "One board in {0} can be solved, and then in {0} ways.", rules.solution_count_in_words(nullity))?;
    let count = rules.solution_count(nullity).filter(|&count| count <= MOST_DRAWN && rules.shape().playable().is_ok());
    if let Some(count) = count {
        writeln!(out, "Its solutions differ by these sets of presses, which change no light:\n")?;
        let quiet = GridSolutions::like(&Grid::dark(rules)).few_shortest(count as usize);
        let panels = quiet.iter().skip(1).map(|keys| Panel::keys(format!("{} presses", keys.total()), keys));
        print::panels(&panels.collect::<Vec<_>>(), out)?;
    }
    Ok(())
}
