//! `pegboard life identify`.

use std::ffi::OsString;

use serde::Serialize;

use super::census::{Contents, NAMED};
use super::input::{PATTERN_HELP, RuleFlags};
use super::{EngineFlags, generations, table, time_limit, with_way_out};
use crate::cli::output::Format;
use crate::cli::{Answer, Options};
use crate::engine::life::census::CensusLimit;
use crate::engine::life::identify::{Examination, Fate, Identity, Object, WatchLimit, examine};

/// Say whether a pattern is a still life, an oscillator, a spaceship or a gun, or what it leaves
#[derive(clap::Args)]
#[command(after_help = "Exits with 1 if the pattern neither repeats nor dies.

Examples:
  pegboard life identify 'bo$2bo$3o!'
  pegboard life identify xq7_3nw17862z6952 --json
  pegboard life identify slow.rle --max-generations 1e6")]
pub struct Arguments {
    #[arg(help = PATTERN_HELP)]
    pattern: OsString,
    /// How long to watch [default: 20,000, and fewer for a large pattern]
    #[arg(long, value_name = "N", value_parser = generations)]
    max_generations: Option<u64>,
    #[command(flatten)]
    flags: EngineFlags,
    #[command(flatten)]
    format: Format,
}

#[derive(Default, Serialize)]
struct Report<'a> {
    kind: String,
    period: Option<u64>,
    dx: Option<i64>,
    dy: Option<i64>,
    speed: Option<String>,
    apgcode: Option<&'a str>,
    name: Option<&'a str>,
    /// How many generations later it dies, or turns into the object under `becomes`.
    #[serde(skip_serializing_if = "Option::is_none")]
    generation: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    becomes: Option<Box<Report<'a>>>,
    /// For how many generations it did not repeat.
    #[serde(skip_serializing_if = "Option::is_none")]
    watched: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    settles: Option<Settles>,
    #[serde(skip_serializing_if = "Option::is_none")]
    grows: Option<Grows<'a>>,
    #[serde(flatten)]
    contents: Option<Contents<'a>>,
}

impl<'a> From<&'a Object> for Report<'a> {
    fn from(object: &'a Object) -> Self {
        Self {
            kind: object.motion().kind().replace(' ', "-"),
            period: Some(object.period),
            dx: Some(object.dx),
            dy: Some(object.dy),
            speed: object.motion().speed(),
            apgcode: object.apgcode.as_deref(),
            name: object.name,
            ..Self::default()
        }
    }
}

#[derive(Serialize)]
struct Settles {
    generation: u64,
    population: String,
}

#[derive(Serialize)]
struct Grows<'a> {
    period: u64,
    cells: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    emits: Option<&'a str>,
}

impl<'a> From<&'a Examination> for Report<'a> {
    fn from(examination: &'a Examination) -> Self {
        let Examination { identity: Identity { fate, name }, census } = examination;
        let unknown = Self { kind: "unknown".to_owned(), ..Self::default() };
        let report = match fate {
            Fate::Repeats(object) => object.into(),
            Fate::Dies { after } => Self { kind: "dies".to_owned(), generation: Some(*after), ..unknown },
            Fate::Becomes { after, object } => {
                Self { generation: Some(*after), becomes: Some(Box::new(object.into())), ..unknown }
            }
            Fate::Unknown { watched, .. } => Self { watched: Some(*watched), ..unknown },
        };
        let emits = census.as_ref().and_then(|census| census.growth()?.emits.as_ref()).map(|ship| &*ship.apgcode);
        Self {
            name: *name,
            settles: examination
                .settles()
                .map(|(generation, cells)| Settles { generation, population: cells.to_string() }),
            grows: examination.grows().map(|(period, cells)| Grows { period, cells, emits }),
            contents: census.as_ref().filter(|_| !examination.is_one_object()).map(Contents::from),
            ..report
        }
    }
}

pub fn run(arguments: Arguments, rule: &RuleFlags, options: &Options) -> anyhow::Result<Answer> {
    let pattern = rule.load(&arguments.pattern, &arguments.flags, options)?;
    let mut watch_limit =
        arguments.max_generations.map_or(WatchLimit::USUAL, |generations| WatchLimit { generations, cells: u64::MAX });
    if !options.limits().allows_long_searches {
        watch_limit =
            WatchLimit { generations: watch_limit.generations.min(WatchLimit::BRIEF.generations), ..WatchLimit::BRIEF };
    }
    let (limits, engine) =
        ((watch_limit, CensusLimit::within(&options.limits())), arguments.flags.engine_options(options));
    let examination = time_limit::run("Watching", options, |control| examine(&pattern, limits, engine, control))?
        .map_err(|error| with_way_out(error, options))?;
    arguments.format.print(&Report::from(&examination), |out| {
        examination.sentences(NAMED).iter().try_for_each(|sentence| writeln!(out, "{sentence}"))?;
        table(out, examination.identity.facts().map(|(label, value)| (label, Some(value))))
    })?;
    Ok(if matches!(examination.identity.fate, Fate::Repeats(_) | Fate::Dies { .. }) { Answer::Yes } else { Answer::No })
}
