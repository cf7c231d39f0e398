//! `pegboard life search`.

use std::io::{self, Write};
use std::time::Instant;

use anyhow::{anyhow, ensure};
use serde::Serialize;

use super::census::{Counted, species_table};
use super::input::RuleFlags;
use super::{EngineFlags, generations, time_limit};
use crate::cli::output::Format;
use crate::cli::{Answer, Options, interrupt, progress};
use crate::engine::life::census::CensusError;
use crate::engine::life::census::search::{Haul, Plan, Search, SearchError, Symmetry};
use crate::engine::life::{AnyRule, UniverseError};
use crate::engine::text::{counted, grouped, printable};

/// Count what many random soups leave, with Catagolue's seeds and symmetries
#[derive(clap::Args)]
#[command(after_help = "A soup's seed is the prefix followed by its number, and `pegboard life soup:SEED` opens it.
Ctrl-C prints what has been found so far. Nothing is sent anywhere.

Examples:
  pegboard life search --prefix mine --soups 100000
  pegboard life search --prefix mine --soups 1e6 --first 100000 --json
  pegboard life search --prefix mine --soups 5000 --symmetry D8_1 --rule HighLife")]
pub struct Arguments {
    /// What every seed starts with
    #[arg(long, value_name = "TEXT", default_value = "pegboard")]
    prefix: String,
    /// How many soups to search
    #[arg(long, value_name = "N", default_value = "10000", value_parser = generations)]
    soups: u64,
    /// The number of the first soup
    #[arg(long, value_name = "N", default_value = "0", value_parser = generations)]
    first: u64,
    /// C1 (none), C2_1, C2_2, C2_4, C4_1, C4_4, D2_+1, D2_+2, D2_x, D4_+1, D4_+2, D4_+4, D4_x1, D4_x4, D8_1 or D8_4
    #[arg(long, value_name = "S", default_value_t)]
    symmetry: Symmetry,
    #[command(flatten)]
    flags: EngineFlags,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Report<'a> {
    rule: String,
    symmetry: String,
    first: u64,
    /// Fewer than were asked for, if it was stopped.
    soups: u64,
    objects: Vec<Found<'a>>,
    unsettled: Vec<String>,
    /// It counts those too that the list has no room for.
    unsettled_count: u64,
}

#[derive(Serialize)]
struct Found<'a> {
    #[serde(flatten)]
    object: Counted<'a>,
    seeds: Vec<String>,
}

pub fn run(arguments: Arguments, rule: &RuleFlags, options: &Options) -> anyhow::Result<Answer> {
    let Arguments { prefix, soups, first, symmetry, flags, format } = arguments;
    ensure!(printable(&prefix) == prefix, "--prefix holds a control character, so its seeds could not be typed");
    let end = first.checked_add(soups).filter(|&end| end < 1 << 63);
    let end = end.ok_or_else(|| anyhow!("--first and --soups together must stay below 2^63"))?;
    let plan = Plan { rule: rule.alone(options)?.unwrap_or(AnyRule::LIFE), symmetry, prefix };
    let (started, time) = (Instant::now(), options.limits().life.run_time);
    let haul = progress::shown("Searching", |control| {
        let search = || Ok(Search::new(plan.clone(), flags.engine_options(options), control)?.run(first..end, control));
        interrupt::cancels(control);
        time_limit::within(time, control, search)
    });
    let haul = match haul {
        Err(SearchError::Census(CensusError::Universe(UniverseError::Cancelled))) => Haul::default(),
        haul => haul?,
    };
    if haul.soups < soups {
        let why = time
            .filter(|&time| started.elapsed() >= time)
            .map(|time| format!("--restricted ends a search after {time:?}; "));
        let (why, next) = (why.unwrap_or_default(), first + haul.soups);
        let _ = writeln!(io::stderr(), "pegboard: {why}stopped early; --first {next} goes on from here");
    }
    let seeds = |numbers: &[u64]| numbers.iter().map(|&number| plan.soup(number).seed).collect();
    let finds = haul.finds().into_iter();
    let report = Report {
        rule: plan.rule.to_string(),
        symmetry: symmetry.to_string(),
        first,
        soups: haul.soups,
        objects: finds
            .map(|find| Found { object: Counted::new(&find.species, find.count), seeds: seeds(&find.soups) })
            .collect(),
        unsettled: seeds(&haul.unsettled_soups),
        unsettled_count: haul.unsettled,
    };
    format.print(&report, |out| describe(out, &plan, &haul))?;
    Ok(Answer::Yes)
}

fn describe(out: &mut dyn Write, plan: &Plan, haul: &Haul) -> io::Result<()> {
    let (finds, soups) = (haul.finds(), counted(haul.soups, "soup", "soups"));
    let (objects, kinds) = (counted(haul.objects(), "object", "objects"), counted(finds.len(), "kind", "kinds"));
    writeln!(out, "{soups} of {} with symmetry {} left {objects} of {kinds}.", plan.rule, plan.symmetry)?;
    let rows = finds.iter().map(|find| (&*find.species, find.count, plan.soup(find.soups[0]).to_string()));
    species_table(out, rows, "First in")?;
    if haul.unsettled > 0 {
        writeln!(out, "\n{} did not settle, and may be worth a look:", grouped(haul.unsettled))?;
        haul.unsettled_soups.iter().try_for_each(|&number| writeln!(out, "  {}", plan.soup(number)))?;
        if let more @ 1.. = haul.unsettled - haul.unsettled_soups.len() as u64 {
            writeln!(out, "  and {} more", grouped(more))?;
        }
    }
    Ok(())
}
