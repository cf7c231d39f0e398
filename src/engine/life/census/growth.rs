//! Guns, puffers and whatever else gains the same number of cells in each period.

use std::sync::Arc;

use super::course::{Area, Place};
use super::populations::Populations;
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

/// What a cluster is, if alone it grows with a period of at most `longest`.
pub fn species(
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
