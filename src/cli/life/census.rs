//! `pegboard life census`.

use std::ffi::OsString;
use std::io::{self, Write};

use serde::Serialize;

use super::input::{PATTERN_HELP, RuleFlags};
use super::{EngineFlags, generations, time_limit, with_way_out};
use crate::cli::output::Format;
use crate::cli::{Answer, Options};
use crate::engine::life::UniverseError;
use crate::engine::life::census::{self, Behaviour, Census, CensusError, CensusLimit, Outcome, Species};
use crate::engine::text::grouped;

/// The most species that a sentence names.
pub const NAMED: usize = 8;

/// Run a pattern until it settles, and count the objects that it leaves
#[derive(clap::Args)]
#[command(after_help = "Exits with 1 if the pattern does not settle.

Examples:
  pegboard life census r-pentomino
  pegboard life census soup:pegboard433 --json
  pegboard life census soup:mine1:D8_1 --rule HighLife")]
pub struct Arguments {
    #[arg(help = PATTERN_HELP)]
    pattern: OsString,
    /// How long to wait for it to settle [default: 131,072, or until it explodes]
    #[arg(long, value_name = "N", value_parser = generations)]
    max_generations: Option<u64>,
    #[command(flatten)]
    flags: EngineFlags,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Report<'a> {
    generation: u64,
    outcome: &'static str,
    #[serde(flatten)]
    contents: Contents<'a>,
}

#[derive(Serialize)]
pub struct Contents<'a> {
    objects: Vec<Counted<'a>>,
    groups: Vec<CountedGroup>,
    /// Those that are still changing.
    patches: usize,
}

#[derive(Serialize)]
struct CountedGroup {
    name: &'static str,
    count: usize,
}

#[derive(Serialize)]
pub struct Counted<'a> {
    apgcode: &'a str,
    name: Option<&'static str>,
    kind: String,
    count: u64,
    period: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    speed: Option<String>,
    /// The cells that it gains in each period.
    #[serde(skip_serializing_if = "Option::is_none")]
    gains: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    emits: Option<&'a str>,
}

impl<'a> Counted<'a> {
    pub fn new(species: &'a Species, count: u64) -> Self {
        let (speed, gains, emits) = match &species.behaviour {
            Behaviour::Repeats(motion) => (motion.speed(), None, None),
            Behaviour::Grows(growth) => (None, Some(growth.cells), growth.emits.as_ref().map(|ship| &*ship.apgcode)),
        };
        let (apgcode, name, kind) = (&species.apgcode, species.name, species.kind().replace(' ', "-"));
        Self { apgcode, name, kind, count, period: species.period(), speed, gains, emits }
    }
}

impl<'a> From<&'a Census> for Contents<'a> {
    fn from(census: &'a Census) -> Self {
        Self {
            objects: census.tally().into_iter().map(|(species, count)| Counted::new(species, count)).collect(),
            groups: census.group_tally().into_iter().map(|(name, count)| CountedGroup { name, count }).collect(),
            patches: census.patches.len(),
        }
    }
}

pub fn run(arguments: Arguments, rule: &RuleFlags, options: &Options) -> anyhow::Result<Answer> {
    let pattern = rule.load(&arguments.pattern, &arguments.flags, options)?;
    let mut limit = CensusLimit::within(&options.limits());
    match arguments.max_generations {
        Some(generations) if options.limits().allows_long_searches => {
            limit = CensusLimit { generations, explosion: u64::MAX, ..limit };
        }
        asked => limit.generations = limit.generations.min(asked.unwrap_or(u64::MAX)),
    }
    let engine = arguments.flags.engine_options(options);
    let census =
        time_limit::run("Settling", options, |control| with_refusal(census::census(&pattern, limit, engine, control)))?
            .map_err(|error| with_way_out(error, options))??;
    let outcome = match census.outcome {
        Outcome::Settled => "settled",
        Outcome::Grows => "grows",
        Outcome::Explodes => "explodes",
        Outcome::Unsettled => "unsettled",
    };
    arguments.format.print(&Report { generation: census.after, outcome, contents: (&census).into() }, |out| {
        writeln!(out, "{}", census.sentence(NAMED))?;
        if let Some(groups) = census.group_sentence() {
            writeln!(out, "{groups}")?;
        }
        species_table(out, census.tally().into_iter().map(|(species, count)| (&**species, count, String::new())), "")
    })?;
    Ok(if census.outcome == Outcome::Settled { Answer::Yes } else { Answer::No })
}

/// Tells a run that failed from a pattern that has no census.
fn with_refusal(outcome: Result<Census, CensusError>) -> Result<Result<Census, CensusError>, UniverseError> {
    if let Err(CensusError::Universe(error)) = outcome { Err(error) } else { Ok(outcome) }
}

/// After a blank line, unless it has no rows. Each row may end with a note.
pub fn species_table<'a>(
    out: &mut dyn Write,
    rows: impl Iterator<Item = (&'a Species, u64, String)>,
    notes: &str,
) -> io::Result<()> {
    let row = |(species, count, note): (&Species, u64, String)| {
        let kind = if species.period() == 1 { String::new() } else { format!(", p{}", species.period()) };
        [grouped(count), species.label(), format!("{}{kind}", species.kind()), note, species.apgcode.clone()]
    };
    let heading = ["Count", "Object", "Kind", notes, "apgcode"].map(str::to_owned);
    let rows: Vec<_> = [heading].into_iter().chain(rows.map(row)).collect();
    if rows.len() == 1 {
        return Ok(());
    }
    let [counts, labels, kinds, notes] =
        [0, 1, 2, 3].map(|at| rows.iter().map(|row| row[at].chars().count()).max().unwrap_or(0));
    let notes = if notes == 0 { 0 } else { notes + 2 };
    writeln!(out)?;
    rows.iter().try_for_each(|[count, label, kind, note, code]| {
        writeln!(out, "{count:>counts$}  {label:labels$}  {kind:kinds$}  {note:notes$}{code}")
    })
}
