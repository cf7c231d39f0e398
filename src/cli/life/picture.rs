//! `pegboard life picture`.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::num::{NonZeroU32, NonZeroU64};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use serde::Serialize;

use super::input::{PATTERN_HELP, RuleFlags};
use super::run::{advance, cannot_write, check_place};
use super::{EngineFlags, table, with_way_out};
use crate::cli::output::{self, Format};
use crate::cli::{Answer, Options, progress};
use crate::engine::life::picture::{self, Ending, Facts, PictureError, PictureFormat, Request};
use crate::engine::life::{AnyUniverse, BigUint, count};
use crate::engine::text::{counted, grouped, shortened};
use crate::store::patterns::{self, Packing};

/// Draw a pattern as a PNG, an SVG or a looping GIF
#[derive(clap::Args)]
#[command(after_help = "A picture has at most 16,384 pixels a side and 64 million in all. \
A GIF has at most 1,000 frames, and 1,000 million pixels in all of them.

Examples:
  pegboard life picture pulsar -o pulsar.gif             one period, as a loop
  pegboard life picture acorn -g 5206 -o oak.png
  pegboard life picture glider --scale 32 -o glider.svg
  pegboard life picture r-pentomino --frames 200 --step 5 -o r.gif")]
pub struct Arguments {
    #[arg(help = PATTERN_HELP)]
    pattern: OsString,
    /// The picture to write: .png, .svg or .gif, or - for standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// What `-o -` writes [default: png]
    #[arg(long = "format", value_enum, value_name = "FORMAT")]
    piped: Option<FormatName>,
    /// Advance by this many generations first
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = count::parse, allow_negative_numbers = true)]
    generations: BigUint,
    /// The side of a cell [default: to suit the pattern, with a huge one shrunk to fit]
    #[arg(long, value_name = "PIXELS", value_parser = positive::<NonZeroU32>, allow_negative_numbers = true)]
    scale: Option<NonZeroU32>,
    /// The frames of a GIF [default: one period, a short life to its end, or 150]
    #[arg(long, value_name = "N", value_parser = positive::<NonZeroU32>, allow_negative_numbers = true)]
    frames: Option<NonZeroU32>,
    /// The generations from one frame of a GIF to the next [default: 1]
    #[arg(long, value_name = "N", value_parser = positive::<NonZeroU64>, allow_negative_numbers = true)]
    step: Option<NonZeroU64>,
    #[command(flatten)]
    flags: EngineFlags,
    #[command(flatten)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormatName {
    Png,
    Svg,
    Gif,
}

fn positive<N: std::str::FromStr>(written: &str) -> anyhow::Result<N> {
    super::run::positive(written)?.to_string().parse().map_err(|_| anyhow!("that is far too many"))
}

#[derive(Serialize)]
struct Report {
    file: String,
    generation: String,
    width: u32,
    height: u32,
    /// The side of a dot in pixels, and then in cells.
    scale: u32,
    cells: String,
    frames: u32,
    step: u64,
    loops: bool,
}

pub fn run(arguments: Arguments, rule: &RuleFlags, options: &Options) -> anyhow::Result<Answer> {
    ensure!(options.limits().allows_files, "--restricted makes no pictures");
    let Arguments { output: path, scale, frames, step, ref flags, format, .. } = arguments;
    let is_piped = path == Path::new("-");
    let kind = if is_piped { piped_format(arguments.piped, format)? } else { file_format(&path, arguments.piped)? };
    let request = Request { format: kind, scale, frames, step };
    request.check()?;
    let (mut pattern, engine) = (rule.load(&arguments.pattern, flags, options)?, flags.engine_options(options));
    if arguments.generations != BigUint::ZERO {
        let mut universe = AnyUniverse::with_options(&pattern, engine).map_err(|error| with_way_out(error, options))?;
        advance(&mut universe, options, |universe, control| universe.advance(arguments.generations, control))?;
        pattern = universe.to_pattern();
    }
    let drawn = progress::shown("Drawing", |control| picture::draw(&pattern, request, engine, control));
    let (bytes, facts) = drawn.map_err(|error| match error {
        PictureError::Universe(error) => with_way_out(error, options),
        other => anyhow!("cannot draw the pattern: {other}"),
    })?;
    if is_piped {
        output::print(|out| out.write_all(&bytes))?;
        return Ok(Answer::Yes);
    }
    patterns::write_bytes(&path, &bytes).with_context(|| cannot_write(&path))?;
    let Facts { width, height, scale, zoom, frames, step, ending } = facts;
    let (cells, loops) = (BigUint::from(1u8) << zoom, ending == Ending::Loops);
    let pixels = counted(scale, "pixel", "pixels");
    let rows = [
        ("Pattern", pattern.name.clone()),
        ("Generation", Some(grouped(&pattern.generation))),
        ("Picture", Some(facts.to_string())),
        (
            "Scale",
            Some(format!("{pixels} to {}", if zoom == 0 { "a cell".into() } else { shortened(&cells, 12) + " cells" })),
        ),
        ("Step", (step > 1).then(|| format!("{} generations a frame", grouped(step)))),
        ("Written to", Some(path.display().to_string())),
    ];
    let (file, generation, cells) = (path.display().to_string(), pattern.generation.to_string(), cells.to_string());
    let report = Report { file, generation, width, height, scale, cells, frames, step, loops };
    format.print(&report, |out| table(out, rows))?;
    Ok(Answer::Yes)
}

fn piped_format(name: Option<FormatName>, format: Format) -> anyhow::Result<PictureFormat> {
    ensure!(!format.json, "-o - prints the picture alone, so it takes no --json");
    let format = match name.unwrap_or(FormatName::Png) {
        FormatName::Png => PictureFormat::Png,
        FormatName::Svg => PictureFormat::Svg,
        FormatName::Gif => PictureFormat::Gif,
    };
    ensure!(format == PictureFormat::Svg || !io::stdout().is_terminal(), "a terminal cannot show that; name a file");
    Ok(format)
}

fn file_format(path: &Path, piped: Option<FormatName>) -> anyhow::Result<PictureFormat> {
    ensure!(piped.is_none(), "--format is for -o -; a file's format comes from its name");
    let Ok(Packing::Picture(format)) = Packing::of(path) else {
        bail!("{}: end the name with .png, .svg or .gif", cannot_write(path));
    };
    check_place(path)?;
    Ok(format)
}
