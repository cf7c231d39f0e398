//! Every phase of something that repeats.

use super::course::{Area, Course, Place};
use super::sandbox::Sandbox;
use crate::engine::Control;
use crate::engine::life::UniverseError;
use crate::engine::life::motion::Motion;

/// The most cells, over all phases, that are kept.
const LARGEST: u64 = 1 << 22;

#[derive(Debug)]
pub struct Cycle {
    /// Each is sorted, and none is empty.
    pub phases: Vec<Vec<Place>>,
    /// From the first phase to the one after the last.
    pub shift: Place,
    pub course: Course,
}

pub fn moved(cells: &[Place], (dx, dy): Place) -> impl Iterator<Item = Place> + Clone {
    cells.iter().map(move |&(x, y)| (x + dx, y + dy))
}

/// How far sorted cells have moved, if they are otherwise the same.
fn shift_between(from: &[Place], to: &[Place]) -> Option<Place> {
    let shift = (to.first()?.0 - from.first()?.0, to[0].1 - from[0].1);
    (from.len() == to.len() && moved(from, shift).eq(to.iter().copied())).then_some(shift)
}

impl Cycle {
    /// From the phases of one or more periods. A period has to be a multiple of `stride`.
    pub fn new(mut phases: Vec<Vec<Place>>, mut shift: Place, stride: usize) -> Self {
        let mut shorter = (stride..phases.len()).step_by(stride).filter(|&period| phases.len().is_multiple_of(period));
        if let Some((period, part)) = shorter.find_map(|at| Some((at, shift_between(&phases[0], &phases[at])?))) {
            phases.truncate(period);
            shift = part;
        }
        let velocity = [shift.0, shift.1].map(|cells| cells as f64 / phases.len() as f64);
        let course = Course::through(phases.iter().map(|phase| Area::around(phase.iter().copied())), velocity);
        Self { phases, shift, course }
    }

    /// Runs sorted cells alone, to see whether they come back within `longest` generations.
    pub fn find(
        cells: &[Place],
        (stride, longest): (u64, u64),
        sandbox: &mut Sandbox,
        control: &Control,
    ) -> Result<Option<Self>, UniverseError> {
        sandbox.load(cells, control)?;
        let mut held = 0;
        for period in (stride..=longest).step_by(stride as usize) {
            sandbox.advance(stride, control)?;
            let population = sandbox.population();
            held += population * stride;
            if population == 0 || held > LARGEST {
                break;
            }
            if population == cells.len() as u64
                && let Some(shift) = shift_between(cells, &sandbox.places(control)?)
            {
                let mut phases = vec![cells.to_vec()];
                for _ in 1..period {
                    sandbox.advance(1, control)?;
                    phases.push(moved(&sandbox.places(control)?, (-shift.0, -shift.1)).collect());
                }
                return Ok(Some(Self::new(phases, shift, stride as usize)));
            }
        }
        Ok(None)
    }

    pub fn period(&self) -> u64 {
        self.phases.len() as u64
    }

    pub fn motion(&self) -> Motion {
        Motion { period: self.period(), dx: self.shift.0, dy: self.shift.1 }
    }

    /// Sorted. The generation may lie before the first phase.
    pub fn cells_after(&self, generations: i64, (x, y): Place) -> impl Iterator<Item = Place> + Clone + '_ {
        let period = self.phases.len() as i64;
        let (periods, phase) = (generations.div_euclid(period), generations.rem_euclid(period));
        moved(&self.phases[phase as usize], (x + periods * self.shift.0, y + periods * self.shift.1))
    }
}
