//! `pegboard life run`.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use serde::Serialize;

use super::input::{PATTERN_HELP, RuleFlags, warn};
use super::{EngineFlags, table, time_limit, with_way_out};
use crate::cli::output::Format;
use crate::cli::{Answer, Options};
use crate::engine::life::formats::WriteOptions;
use crate::engine::life::{self, AnyUniverse, BigUint, Bounds, Engine, count};
use crate::engine::text::grouped;
use crate::store::patterns;

/// Advance a pattern by any number of generations
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pegboard life run r-pentomino -g 1103
  pegboard life run gosper-glider-gun -g 10^30 --json
  pegboard life run soup.rle -g 2^20 -o ash.mc.gz
  pegboard life run glider.cells -g 0 -o glider.rle      convert a file")]
pub struct Arguments {
    #[arg(help = PATTERN_HELP)]
    pattern: OsString,
    /// How far to advance: 1000, 1,000, 1e6, 2^40 or 10^30, up to 10^100
    #[arg(short, long, value_name = "N", value_parser = count::parse, allow_negative_numbers = true)]
    generations: BigUint,
    /// How to compute; every engine gives the same cells
    #[arg(long, value_enum, default_value = "auto")]
    engine: EngineName,
    #[command(flatten)]
    flags: EngineFlags,
    /// Write the result as .rle, .cells, .lif or .mc, each also with .gz
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum EngineName {
    /// Move between the other two as the pattern changes
    Auto,
    /// Every generation in turn; best for chaos
    Tiles,
    /// Long jumps; best for regular patterns
    Hashlife,
}

#[derive(Serialize)]
struct Report {
    rule: String,
    generation: String,
    population: String,
    bounds: Option<Rectangle>,
}

#[derive(Serialize)]
struct Rectangle {
    x: String,
    y: String,
    width: String,
    height: String,
}

impl From<Bounds> for Rectangle {
    fn from(Bounds { x, y, width, height }: Bounds) -> Self {
        Self { x: x.to_string(), y: y.to_string(), width: width.to_string(), height: height.to_string() }
    }
}

pub fn run(arguments: Arguments, rule: &RuleFlags, options: &Options) -> anyhow::Result<Answer> {
    let Arguments { pattern, generations, engine, flags, output, format } = arguments;
    let cannot_write = |path: &PathBuf| format!("cannot write {}", path.display());
    if let Some(path) = &output {
        // Said now, and not after a long run.
        ensure!(options.limits().allows_files, "--restricted writes no files");
        patterns::check_writable(path).with_context(|| cannot_write(path))?;
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        ensure!(folder.is_none_or(|folder| folder.is_dir()), "{}: there is no such folder", cannot_write(path));
    }
    let engine = match engine {
        EngineName::Auto => Engine::Auto,
        EngineName::Tiles => Engine::Tiles,
        EngineName::Hashlife => Engine::HashLife,
    };
    let pattern = rule.load(&pattern, &flags, options)?;
    let name = pattern.name.clone();
    let mut universe = AnyUniverse::with_options(&pattern, life::Options { engine, ..flags.engine_options(options) })
        .map_err(|error| with_way_out(error, options))?;
    drop(pattern);
    if let Err(error) = time_limit::run("Running", options, |control| universe.advance(generations, control))? {
        let reached = format!("stopped at generation {}", grouped(universe.generation()));
        return Err(with_way_out(error, options).context(reached));
    }
    if let Some(path) = &output {
        warn(
            &patterns::write(path, &universe.to_pattern(), WriteOptions::default())
                .with_context(|| cannot_write(path))?,
        );
    }
    let report = Report {
        rule: universe.rule().to_string(),
        generation: universe.generation().to_string(),
        population: universe.population().to_string(),
        bounds: universe.bounds().map(Rectangle::from),
    };
    let bounds = report.bounds.as_ref().map(|Rectangle { x, y, width, height }| {
        format!("{} by {}, from x {} y {}", grouped(width), grouped(height), grouped(x), grouped(y))
    });
    let rows = [
        ("Pattern", name),
        ("Rule", Some(report.rule.clone())),
        ("Generation", Some(grouped(&report.generation))),
        ("Population", Some(grouped(&report.population))),
        ("Bounds", bounds),
        ("Written to", output.map(|path| path.display().to_string())),
    ];
    format.print(&report, |out| table(out, rows))?;
    Ok(Answer::Yes)
}
