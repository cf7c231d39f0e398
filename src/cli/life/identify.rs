//! `pegboard life identify`.

use std::ffi::OsString;

use serde::Serialize;

use super::input::{PATTERN_HELP, RuleFlags};
use super::{EngineFlags, table, time_limit, with_way_out};
use crate::cli::output::Format;
use crate::cli::{Answer, Options};
use crate::engine::life::count;
use crate::engine::life::identify::{Fate, Identity, Object, WatchLimit, identify};

/// Say whether a pattern is a still life, an oscillator or a spaceship, or when it dies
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

fn generations(written: &str) -> Result<u64, count::CountError> {
    Ok(count::parse(written)?.try_into().unwrap_or(u64::MAX))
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
}

impl<'a> From<&'a Object> for Report<'a> {
    fn from(object: &'a Object) -> Self {
        Self {
            kind: object.kind().replace(' ', "-"),
            period: Some(object.period),
            dx: Some(object.dx),
            dy: Some(object.dy),
            speed: object.speed(),
            apgcode: object.apgcode.as_deref(),
            name: object.name,
            ..Self::default()
        }
    }
}

impl<'a> From<&'a Identity> for Report<'a> {
    fn from(Identity { fate, name }: &'a Identity) -> Self {
        let unknown = Self { kind: "unknown".to_owned(), name: *name, ..Self::default() };
        match fate {
            Fate::Repeats(object) => object.into(),
            Fate::Dies { after } => Self { kind: "dies".to_owned(), generation: Some(*after), ..unknown },
            Fate::Becomes { after, object } => {
                Self { generation: Some(*after), becomes: Some(Box::new(object.into())), ..unknown }
            }
            Fate::Unknown { .. } => unknown,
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
    let engine = arguments.flags.engine_options(options);
    let identity = time_limit::run("Watching", options, |control| identify(&pattern, watch_limit, engine, control))?
        .map_err(|error| with_way_out(error, options))?;
    arguments.format.print(&Report::from(&identity), |out| {
        writeln!(out, "{}", identity.fate)?;
        table(out, identity.facts().map(|(label, value)| (label, Some(value))))
    })?;
    Ok(if matches!(identity.fate, Fate::Repeats(_) | Fate::Dies { .. }) { Answer::Yes } else { Answer::No })
}
