//! `pegboard life run`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde::Serialize;

use super::input::{PATTERN_HELP, RuleFlags, warn};
use super::{EngineFlags, table, time_limit, with_way_out};
use crate::cli::output::{self, Format};
use crate::cli::{Answer, Options};
use crate::engine::Control;
use crate::engine::life::formats::{self, WriteOptions, Written};
use crate::engine::life::series::{self, Sample};
use crate::engine::life::{self, AnyUniverse, BigUint, Bounds, Budget, Engine, UniverseError, count};
use crate::engine::text::grouped;
use crate::store::patterns;

/// Advance a pattern by any number of generations
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pegboard life run r-pentomino -g 1103
  pegboard life run gosper-glider-gun -g 10^30 --json
  pegboard life run soup.rle -g 2^20 -o ash.mc.gz
  pegboard life run glider.cells -g 0 -o glider.rle      convert a file
  pegboard life run acorn -g 100 -o - | pegboard life identify -
  pegboard life run acorn -g 6000 --every 100            populations, to plot")]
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
    /// Write the result as .rle, .cells, .lif or .mc, each also with .gz; - prints it, and nothing else
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// What `-o -` prints [default: rle]
    #[arg(long = "format", value_enum, value_name = "FORMAT")]
    piped: Option<FormatName>,
    /// List the population at the start, and after every N generations
    #[arg(long, value_name = "N", value_parser = positive, allow_negative_numbers = true)]
    every: Option<BigUint>,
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

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormatName {
    Rle,
    Cells,
    Lif,
    Mc,
}

pub fn positive(written: &str) -> anyhow::Result<BigUint> {
    let number = count::parse(written)?;
    ensure!(number != BigUint::ZERO, "the least is 1");
    Ok(number)
}

#[derive(Serialize)]
struct Report {
    rule: String,
    generation: String,
    population: String,
    bounds: Option<Rectangle>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    series: Vec<SeriesPoint>,
}

#[derive(Serialize)]
struct SeriesPoint {
    generation: String,
    population: String,
}

impl From<Sample> for SeriesPoint {
    fn from(Sample { generation, population }: Sample) -> Self {
        Self { generation: generation.to_string(), population: population.to_string() }
    }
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

impl Arguments {
    fn is_piped(&self) -> bool {
        self.output.as_deref() == Some(Path::new("-"))
    }

    /// What is wrong is said now, and not after a long run.
    fn check(&self, options: &Options) -> anyhow::Result<()> {
        if self.is_piped() {
            ensure!(!self.format.json, "-o - prints the pattern alone, so it takes no --json");
            ensure!(self.every.is_none(), "-o - prints the pattern alone, so it takes no --every");
            return Ok(());
        }
        ensure!(self.piped.is_none(), "--format is for -o -; a file's format comes from its name");
        if let Some(every) = &self.every {
            let most = options.limits().life.series_points;
            ensure!(
                series::length(&self.generations, every) <= most.into(),
                "a series has at most {} points; --every {} would fit",
                grouped(most),
                &self.generations / most + 1u8
            );
        }
        if let Some(path) = &self.output {
            ensure!(options.limits().allows_files, "--restricted writes no files");
            check_place(path)?;
        }
        Ok(())
    }
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Refuses a file that could not be written.
pub fn check_place(path: &Path) -> anyhow::Result<()> {
    patterns::check_writable(path).with_context(|| cannot_write(path))?;
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    ensure!(folder.is_none_or(|folder| folder.is_dir()), "{}: there is no such folder", cannot_write(path));
    Ok(())
}

/// Does `work` with its progress shown. If it fails, the error says how far it came.
pub fn advance<T>(
    universe: &mut AnyUniverse,
    options: &Options,
    work: impl FnOnce(&mut AnyUniverse, &Control) -> Result<T, UniverseError>,
) -> anyhow::Result<T> {
    time_limit::run("Running", options, |control| work(universe, control))?.map_err(|error| {
        with_way_out(error, options).context(format!("stopped at generation {}", grouped(universe.generation())))
    })
}

pub fn run(arguments: Arguments, rule: &RuleFlags, options: &Options) -> anyhow::Result<Answer> {
    arguments.check(options)?;
    let is_piped = arguments.is_piped();
    let Arguments { pattern, generations, engine, flags, output, piped, every, format } = arguments;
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
    let series = advance(&mut universe, options, |universe, control| match &every {
        Some(every) => series::run(universe, &generations, every, control),
        None => universe.advance(generations, control).map(|()| Vec::new()),
    })?;
    if is_piped {
        return print_pattern(&universe, piped.unwrap_or(FormatName::Rle), options);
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
        series: series.into_iter().map(SeriesPoint::from).collect(),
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
    format.print(&report, |out| table(out, rows).and_then(|()| list(&report.series, out)))?;
    Ok(Answer::Yes)
}

fn print_pattern(universe: &AnyUniverse, name: FormatName, options: &Options) -> anyhow::Result<Answer> {
    let format = match name {
        FormatName::Rle => life::Format::Rle,
        FormatName::Cells => life::Format::Plaintext,
        FormatName::Lif => life::Format::Life106,
        FormatName::Mc => life::Format::Macrocell,
    };
    let (control, memory) = (Control::new(), options.limits().life.work_memory);
    let (budget, usual) = (Budget::new(memory.min(Budget::AMPLE), &control), WriteOptions::default());
    let how = WriteOptions { budget, most_bytes: usual.most_bytes.min(memory), ..usual };
    let Written { text, warnings } = formats::write(&universe.pattern_within(budget)?, format, how)?;
    warn(&warnings);
    output::print(|out| out.write_all(text.as_bytes()))?;
    Ok(Answer::Yes)
}

/// Two columns of plain digits, which plotting programs read.
fn list(series: &[SeriesPoint], out: &mut dyn Write) -> io::Result<()> {
    let Some(last) = series.last() else { return Ok(()) };
    let left = last.generation.len().max("generation".len());
    let right = series.iter().map(|point| point.population.len()).fold("population".len(), usize::max);
    writeln!(out, "\n{:>left$}  {:>right$}", "generation", "population")?;
    series.iter().try_for_each(|point| writeln!(out, "{:>left$}  {:>right$}", point.generation, point.population))
}
