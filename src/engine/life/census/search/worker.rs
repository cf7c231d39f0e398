//! One thread's share of a search. A soup runs on a field, and what the field cannot finish goes to the general census.

use std::ops::Range;

use super::Plan;
use super::ash::Ash;
use super::field::{Field, MIDDLE, STEP};
use super::haul::Haul;
use super::ships::Ships;
use crate::engine::life::census::cycle::moved;
use crate::engine::life::census::settling;
use crate::engine::life::census::surveyor::Surveyor;
use crate::engine::life::census::{CensusError, CensusLimit, Outcome, Place};
use crate::engine::life::universe::{Cpu, WordKernel};
use crate::engine::life::{AnyRule, Options, UniverseError};
use crate::engine::{Cancelled, Control};

/// For one soup.
pub const LIMIT: CensusLimit =
    CensusLimit { generations: 1 << 15, explosion: 20_000, period: 1024, ..CensusLimit::USUAL };

/// For what a field hands over. The two together stay within [`LIMIT`], so which ships a thread happens to know does
/// not decide whether a soup settles.
const HANDED_OVER: CensusLimit = CensusLimit { generations: 1 << 13, period: 32, ..LIMIT };
const FIELD_GENERATIONS: i64 = 20_000;

/// A field with more changing windows than this is exploding.
const MOST_WINDOWS: usize = 400;

/// How often the field is looked at for ships, and for a period that its steps do not divide.
const LOOK: i64 = 16 * STEP;

/// A surveyor's universes remember much of what they have run, so it is replaced after this many patterns.
pub const RUNS_OF_A_SURVEYOR: u32 = 256;

pub struct Worker {
    options: Options,
    surveyor: Surveyor,
    runs: u32,
    /// Larger than Life has none.
    kernel: Option<WordKernel>,
    field: Field,
    ships: Ships,
    ash: Ash,
}

impl Worker {
    pub fn new(rule: &AnyRule, options: Options, control: &Control) -> Result<Self, CensusError> {
        let surveyor = Surveyor::new(rule, LIMIT, options, control)?;
        let kernel = WordKernel::new(&surveyor.classifier.rule.family, Cpu::best_up_to(options.vectors));
        Ok(Self { options, surveyor, runs: 0, kernel, field: Field::new(), ships: Ships::default(), ash: Ash::new() })
    }

    /// It stops early if it is cancelled.
    pub fn search(&mut self, plan: &Plan, numbers: Range<u64>, control: &Control) -> Haul {
        if self.runs >= RUNS_OF_A_SURVEYOR
            && let Ok(fresh) = Surveyor::new(&self.surveyor.classifier.rule, LIMIT, self.options, control)
        {
            (self.surveyor, self.runs) = (fresh, 0);
        }
        let mut haul = Haul::default();
        for number in numbers {
            match self.census(&plan.symmetry.soup(&plan.soup(number).seed), control) {
                Ok(Outcome::Settled | Outcome::Grows) => self.ash.end_soup(number),
                Err(UniverseError::Cancelled) => break,
                Ok(Outcome::Explodes | Outcome::Unsettled) | Err(_) => {
                    haul.unsettled += 1;
                    haul.unsettled_soups.push(number);
                }
            }
            haul.soups += 1;
        }
        self.ash.end_batch(&mut haul);
        haul
    }

    /// Notes the soup's objects in the ash.
    pub fn census(&mut self, soup: &[Place], control: &Control) -> Result<Outcome, UniverseError> {
        control.check()?;
        self.ash.start_soup();
        if let Some(rest) = self.run_on_field(soup, control)?
            && 8 * rest.len() as u64 <= LIMIT.explosion
            && (rest.is_empty() || self.run_generally(rest, HANDED_OVER, control)? == Outcome::Settled)
        {
            return Ok(Outcome::Settled);
        }
        // What a growing soup leaves depends on when it is stopped, so it is run again from its start.
        self.ash.start_soup();
        self.run_generally(soup.to_vec(), LIMIT, control)
    }

    /// Returns the cells whose objects it has not noted.
    fn run_on_field(&mut self, soup: &[Place], control: &Control) -> Result<Option<Vec<Place>>, UniverseError> {
        let Self { kernel: Some(kernel), field, ships, ash, surveyor, .. } = self else { return Ok(None) };
        field.clear();
        ships.clear();
        field.add(moved(soup, MIDDLE));
        if let Some(generation) = settle(field, kernel, ships, control)? {
            return Ok(Some(field.live_cells().chain(ships.cells(generation)).collect()));
        }
        ships.species().for_each(|species| ash.note(species));
        ash.sweep(field, kernel, &mut surveyor.classifier, control).map(Some)
    }

    fn run_generally(
        &mut self,
        mut cells: Vec<Place>,
        limit: CensusLimit,
        control: &Control,
    ) -> Result<Outcome, UniverseError> {
        cells.sort_unstable();
        cells.dedup();
        self.runs += 1;
        let end = settling::settle(&mut self.surveyor, &cells, limit, &control.quiet())?;
        for part in end.separation.repeating.iter().map(|placed| &placed.part) {
            self.ash.note(&part.species);
            if part.species.travels() {
                self.ships.learn(part, self.surveyor.classifier.stride() as usize);
            }
        }
        end.separation.growing.iter().for_each(|(species, _)| self.ash.note(species));
        Ok(end.outcome)
    }
}

/// Steps until the field is asleep with its ships safely away, or else returns the generation at which it gave up.
fn settle(
    field: &mut Field,
    kernel: &mut WordKernel,
    ships: &mut Ships,
    control: &Control,
) -> Result<Option<i64>, Cancelled> {
    let (mut checkpoint, mut generation, mut reached) = (None, 0, field.reach());
    while !field.is_asleep() {
        field.step(kernel);
        generation += STEP;
        if generation % LOOK == 0 {
            control.check()?;
            let fingerprint = Some(field.fingerprint());
            if fingerprint == checkpoint || generation > FIELD_GENERATIONS || field.changes().len() > MOST_WINDOWS {
                return Ok(Some(generation));
            }
            if (generation as u64).is_power_of_two() {
                checkpoint = fingerprint;
            }
            ships.lift(field, reached, generation);
            reached = field.reach();
        }
        if !ships.land_those_near(field, generation) || !Field::has_room_for(field.reach()) {
            return Ok(Some(generation));
        }
    }
    Ok(None)
}
