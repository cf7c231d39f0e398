//! Guns, puffers and whatever else gains the same number of cells in each period.

use std::sync::Arc;

use super::course::{Area, Course, Place};
use super::populations::Populations;
use super::separation::Separation;
use super::species::Species;
use super::surveyor::Surveyor;
use super::tally;
use crate::engine::Control;
use crate::engine::life::{Grid, UniverseError};

/// Catagolue's bound on the period of a population. The gain is checked for as many generations.
pub const LONGEST_PERIOD: u64 = 4800;

/// By then the first things that it made have come clear of it.
const WARM_UP: u64 = 256;

/// The population can repeat several times in one period of a gun.
const MOST_ROUNDS: u64 = 8;

/// In cells from what made it.
const DEBRIS_SETTLES_WITHIN: i64 = 128;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Growth {
    /// Of a gun. Of anything else it is that of the population, which may be a part of its own.
    pub period: u64,
    /// The cells that it gains in each period.
    pub cells: u64,
    /// Whether its working part stays where it is.
    pub rests: bool,
    /// The spaceship that it makes most of.
    pub emits: Option<Arc<Species>>,
    /// Whether it makes things that do not move.
    pub leaves_debris: bool,
}

impl Growth {
    pub fn kind(&self) -> &'static str {
        match (self.rests, self.emits.is_some(), self.leaves_debris) {
            (true, true, _) => "gun",
            (false, _, true) => "puffer",
            (false, true, false) => "rake",
            _ => "growing pattern",
        }
    }
}

/// Moves the patches that grow with a period of at most `longest` among the things that do.
///
/// It runs no more than `most_cells` in all, and passes over a patch that would exceed that.
pub fn find_among_patches(
    surveyor: &mut Surveyor,
    separation: &mut Separation,
    longest: u64,
    mut most_cells: u64,
    control: &Control,
) -> Result<(), UniverseError> {
    let mut identify = |cells: &[Place]| {
        let Some(left) = most_cells.checked_sub(cells.len() as u64) else { return Ok(None) };
        most_cells = left;
        species(surveyor, cells, longest, control)
    };
    let Separation { growing, patches, .. } = separation;
    for patch in std::mem::take(patches) {
        match identify(&patch)? {
            Some(species) => growing.push((species.into(), patch)),
            None => patches.push(patch),
        }
    }
    // A puffer's newest debris can be clear of it and still changing. Its population repeats only with that counted in.
    while let Some(largest) = patches.iter().max_by_key(|patch| patch.len()) {
        let place = |patch: &Vec<Place>| Course::resting(Area::around(patch.iter().copied()));
        let source = place(largest);
        let is_near = |patch: &Vec<Place>| place(patch).is_near(&source, DEBRIS_SETTLES_WITHIN);
        let mut joined = Vec::from_iter(patches.iter().filter(|patch| is_near(patch)).flatten().copied());
        joined.sort_unstable();
        let species = if joined.len() > largest.len() { identify(&joined)? } else { None };
        let Some(species) = species else { break };
        growing.push((species.into(), joined));
        patches.retain(|patch| !is_near(patch));
    }
    Ok(())
}

/// What a cluster is, if alone it grows with a period of at most `longest`.
fn species(
    surveyor: &mut Surveyor,
    cluster: &[Place],
    longest: u64,
    control: &Control,
) -> Result<Option<Species>, UniverseError> {
    if surveyor.grid != Grid::Plane {
        return Ok(None);
    }
    let sandbox = &mut surveyor.classifier.sandbox;
    let Some((mut record, period)) = Populations::periodic(cluster, longest, sandbox, control)? else {
        return Ok(None);
    };
    if !record.rises(period) || !record.extend(LONGEST_PERIOD + 2 * period, sandbox, control)? {
        return Ok(None);
    }
    let Some(period) = record.period(longest) else { return Ok(None) };
    let (apgcode, gain) = record.signature(period);
    let growth = watch(surveyor, cluster, period, gain, control)?;
    Ok(Some(Species::growing(apgcode, growth, cluster, &surveyor.classifier.rule)))
}

/// Compares the cluster with itself some periods later.
fn watch(
    surveyor: &mut Surveyor,
    cluster: &[Place],
    period: u64,
    (gain, shared_by): (u64, u64),
    control: &Control,
) -> Result<Growth, UniverseError> {
    let period = period.next_multiple_of(surveyor.classifier.stride());
    let sandbox = &mut surveyor.classifier.sandbox;
    sandbox.load(cluster, control)?;
    sandbox.advance(WARM_UP.next_multiple_of(period), control)?;
    let mut rounds = vec![sandbox.places(control)?];
    for _ in 0..MOST_ROUNDS {
        sandbox.advance(period, control)?;
        rounds.push(sandbox.places(control)?);
    }
    let early = surveyor.survey_briefly(rounds[0].clone(), control)?;
    let late = surveyor.survey_briefly(rounds[rounds.len() - 1].clone(), control)?;
    let working = Area::around(early.patches.concat());
    let within = |cells: &[Place]| Vec::from_iter(cells.iter().copied().filter(|&cell| working.contains(cell)));
    let returns =
        (1..=MOST_ROUNDS).find(|&round| !working.is_empty() && within(&rounds[round as usize]) == within(&rounds[0]));
    let [before, after] = [&early, &late].map(|it| tally(it.repeating.iter().map(|placed| &placed.part.species)));
    let count_before = |species| before.iter().find(|(other, _)| *other == species).map_or(0, |&(_, count)| count);
    let gained: Vec<_> = after.iter().filter(|(species, count)| *count > count_before(*species)).collect();
    let rounds = returns.unwrap_or(1);
    Ok(Growth {
        period: rounds * period,
        cells: rounds * gain / shared_by,
        rests: returns.is_some(),
        emits: gained.iter().find(|(species, _)| species.travels()).map(|&&(species, _)| species.clone()),
        leaves_debris: gained.iter().any(|(species, _)| !species.travels()),
    })
}
