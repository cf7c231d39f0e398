//! A kind of object, whatever its place, phase and direction.

use std::cmp::Ordering;

use super::course::{Area, Place};
use super::cycle::{Cycle, moved};
use super::growth::Growth;
use super::names;
use crate::engine::life::apgcode::{self, Orientations};
use crate::engine::life::motion::Motion;
use crate::engine::life::{AnyRule, Budget};

#[derive(Clone, Debug)]
pub struct Species {
    pub apgcode: String,
    pub name: Option<&'static str>,
    pub behaviour: Behaviour,
    /// One phase, from the corner of its rectangle.
    pub cells: Vec<Place>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Behaviour {
    /// Neither `dx` nor `dy` is negative, and `dx` is the larger.
    Repeats(Motion),
    Grows(Growth),
}

impl PartialEq for Species {
    fn eq(&self, other: &Self) -> bool {
        self.apgcode == other.apgcode
    }
}

impl Eq for Species {}

fn at_corner(cells: &[Place]) -> Vec<Place> {
    let Area { left, top, .. } = Area::around(cells.iter().copied());
    moved(cells, (-left, -top)).collect()
}

impl Species {
    pub(super) fn repeating(cycle: &Cycle, rule: &AnyRule, orientations: &Orientations) -> Self {
        let (plain, population) = (Self::without_code(cycle), cycle.phases[0].len() as u64);
        if apgcode::is_oversized(population, cycle.period()) {
            return plain;
        }
        let phases = cycle.phases.iter().step_by(1 + usize::from(rule.alternates()));
        let shape = apgcode::best(phases.map(|phase| orientations.shape(phase)));
        let apgcode = format!("{}_{shape}", apgcode::prefix(cycle.motion(), population));
        let cells = apgcode::decode(&apgcode, Budget::UNLIMITED).and_then(Result::ok).map(|cells| cells.points());
        Self { name: names::name_of(&apgcode, rule), apgcode, cells: cells.unwrap_or(plain.cells), ..plain }
    }

    /// It goes by its population or its period, as Catagolue's oversized objects do.
    pub(super) fn without_code(cycle: &Cycle) -> Self {
        let Motion { period, dx, dy } = cycle.motion();
        let motion = Motion { period, dx: dx.abs().max(dy.abs()), dy: dx.abs().min(dy.abs()) };
        let apgcode = format!("ov_{}", &apgcode::prefix(motion, cycle.phases[0].len() as u64)[1..]);
        Self { apgcode, name: None, behaviour: Behaviour::Repeats(motion), cells: at_corner(&cycle.phases[0]) }
    }

    pub(super) fn growing(apgcode: String, growth: Growth, cells: &[Place], rule: &AnyRule) -> Self {
        Self {
            name: names::name_of(&apgcode, rule),
            apgcode,
            behaviour: Behaviour::Grows(growth),
            cells: at_corner(cells),
        }
    }

    /// `still life`, `oscillator`, `spaceship`, `gun`, `puffer`, `rake` or `growing pattern`.
    pub fn kind(&self) -> &'static str {
        match &self.behaviour {
            Behaviour::Repeats(motion) => motion.kind(),
            Behaviour::Grows(growth) => growth.kind(),
        }
    }

    pub fn period(&self) -> u64 {
        match self.behaviour {
            Behaviour::Repeats(Motion { period, .. }) | Behaviour::Grows(Growth { period, .. }) => period,
        }
    }

    pub fn travels(&self) -> bool {
        matches!(self.behaviour, Behaviour::Repeats(motion) if motion.travels())
    }

    /// The commoner in soups first, as far as that is known, and then the one with the shorter code.
    pub fn by_commonness(&self, other: &Self) -> Ordering {
        let rank = |species: &Self| species.name.and_then(|_| names::rank(&species.apgcode)).unwrap_or(usize::MAX);
        (rank(self), self.apgcode.len(), &self.apgcode).cmp(&(rank(other), other.apgcode.len(), &other.apgcode))
    }
}
