//! Guns, puffers and whatever else gains the same number of cells in each period.

use std::sync::Arc;

use md5::{Digest, Md5};

use super::course::{Area, Place};
use super::sandbox::Sandbox;
use super::settling::Surveyor;
use super::species::Species;
use super::tally;
use crate::engine::Control;
use crate::engine::life::UniverseError;

/// Catagolue's bound on the period of a population. The gain is checked for as many generations.
pub const LONGEST_PERIOD: u64 = 4800;

/// Something that passes this, and eight times the cells that it began with, is not followed further.
const EXPLOSION: u64 = 100_000;

/// The population can repeat several times in one period of a gun.
const MOST_ROUNDS: u64 = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Growth {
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
    let sandbox = &mut surveyor.classifier.sandbox;
    sandbox.load(cluster, control)?;
    let mut record = Record(vec![cluster.len() as i64]);
    if !record.extend(3 * longest, sandbox, control)? {
        return Ok(None);
    }
    let Some(period) = record.period(longest).filter(|&period| record.0[period] > record.0[0]) else { return Ok(None) };
    if !record.extend(LONGEST_PERIOD + 2 * period as u64, sandbox, control)? {
        return Ok(None);
    }
    let Some(period) = record.period(longest) else { return Ok(None) };
    let (apgcode, gain) = record.signature(period);
    let growth = watch(surveyor, cluster, period as u64, gain, control)?;
    Ok(Some(Species::growing(apgcode, growth, cluster, &surveyor.classifier.rule)))
}

/// The population of each generation.
struct Record(Vec<i64>);

impl Record {
    /// False if the pattern dies or explodes first.
    fn extend(&mut self, last: u64, sandbox: &mut Sandbox, control: &Control) -> Result<bool, UniverseError> {
        while self.0.len() as u64 <= last {
            sandbox.advance(1, control)?;
            let population = sandbox.population();
            if population == 0 || population > EXPLOSION.max(8 * self.0[0] as u64) {
                return Ok(false);
            }
            self.0.push(population as i64);
        }
        Ok(true)
    }

    /// Whether the gain over `lag` generations repeats after `period`.
    fn gain_repeats(&self, lag: usize, period: usize) -> bool {
        self.0.windows(lag + period + 1).all(|it| it[lag] - it[0] == it[period + lag] - it[period])
    }

    fn period(&self, longest: u64) -> Option<usize> {
        (1..=longest as usize).find(|&period| self.gain_repeats(period, period))
    }

    /// Catagolue's code, and the mean gain in a period as a fraction.
    fn signature(&self, period: usize) -> (String, (u64, u64)) {
        let lag = (1..period).find(|&lag| self.gain_repeats(period, lag)).unwrap_or(period);
        let gains = self.0.windows(lag + 1).take(period).map(|it| (it[lag] - it[0]) as i32);
        let [sum, squares, cubes] =
            [1, 2, 3].map(|power| gains.clone().fold(0i32, |sum, gain| sum.wrapping_add(gain.wrapping_pow(power))));
        let digest: String =
            Md5::digest(format!("{squares}#{cubes}")).iter().map(|byte| format!("{byte:02x}")).collect();
        (format!("yl{period}_{lag}_{sum}_{digest}"), (sum.unsigned_abs().into(), lag as u64))
    }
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
    sandbox.advance(USUAL_START.next_multiple_of(period), control)?;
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

/// By then the first things that it made have come clear of it.
const USUAL_START: u64 = 256;
