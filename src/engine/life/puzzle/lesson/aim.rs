//! What an exercise asks for, and whether a try meets it.

use serde::Deserialize;

use super::{Exercise, Picture};
use crate::engine::Control;
use crate::engine::life::cells::Cells;
use crate::engine::life::identify::{Fate, Object, Trend, WatchLimit, identify};
use crate::engine::life::puzzle::{Grid, Place};
use crate::engine::life::why::{self, CountedCell};
use crate::engine::life::{AnyPattern, Options, Rule};

/// A population must be steady for 500 generations to count as settled, so a watch goes well past what it looks for.
pub const USUAL_WATCH: u64 = 800;

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Aim {
    Predict,
    Still,
    Vanish,
    Grow,
    /// With this period, from the start.
    Repeat(u64),
    /// Into an oscillator of this period.
    Settle(u64),
    /// The signs of its course, across and down.
    Fly(i64, i64),
    /// An object of the library, by its name.
    Become(String),
    /// For at least so many generations.
    Last(u64),
    Parent {
        generations: usize,
        of: Picture,
    },
}

impl Aim {
    /// How many generations it takes to be sure.
    pub(super) fn watch(&self) -> u64 {
        match self {
            Self::Repeat(period) => *period,
            Self::Last(generations) => generations + USUAL_WATCH,
            _ => USUAL_WATCH,
        }
    }

    pub(super) fn is_met_by(&self, fate: &Fate) -> bool {
        let end = end(fate);
        let oscillates = |period| end.is_some_and(|end| (end.period, end.dx, end.dy) == (period, 0, 0));
        match self {
            Self::Still => matches!(fate, Fate::Repeats(_)) && oscillates(1),
            Self::Vanish => matches!(fate, Fate::Dies { .. }),
            Self::Grow => matches!(fate, Fate::Unknown { trend: Some(Trend { gain: 1.., .. }), .. }),
            Self::Repeat(period) => matches!(fate, Fate::Repeats(_)) && oscillates(*period),
            Self::Settle(period) => oscillates(*period),
            Self::Fly(across, down) => end.is_some_and(|end| course(end) == (*across, *down)),
            Self::Become(name) => end.is_some_and(|end| end.name == Some(name)),
            Self::Last(generations) => settled_at(fate).is_none_or(|settled| settled >= *generations),
            // These ask for certain cells, which a fate does not tell.
            Self::Predict | Self::Parent { .. } => false,
        }
    }
}

/// A place at which a try differs from what is asked.
#[derive(Clone, Copy)]
pub(super) struct Fault {
    pub place: Place,
    pub should_live: bool,
}

impl Exercise {
    pub fn is_met_by(&self, chosen: &Grid) -> bool {
        match self.faults(chosen) {
            Some(faults) => faults.is_empty(),
            None => self.aim.is_met_by(&fate(&self.cells(chosen), self.aim.watch())),
        }
    }

    /// Where the aim is certain cells: those that are missing, and then those that are too many.
    pub(super) fn faults(&self, chosen: &Grid) -> Option<Vec<Fault>> {
        let (wanted, found) = match &self.aim {
            Aim::Predict => (after(&self.given(), 1), after(&self.cells(chosen), 0)),
            Aim::Parent { generations, of } => (of.places("O").collect(), after(&self.cells(chosen), *generations)),
            _ => return None,
        };
        let lacking = |all: &[Place], some: &[Place], should_live| {
            Vec::from_iter(all.iter().filter(|place| !some.contains(place)).map(|&place| Fault { place, should_live }))
        };
        Some([lacking(&wanted, &found, true), lacking(&found, &wanted, false)].concat())
    }
}

impl Grid {
    /// Its cells on the open plane, with the frame's top left at the origin.
    pub fn to_pattern(&self) -> AnyPattern {
        AnyPattern::new(Cells::from_points(self.live().map(|Place { x, y }| (x.into(), y.into()))), Rule::LIFE)
    }
}

pub(super) fn fate(cells: &Grid, generations: u64) -> Fate {
    let limit = WatchLimit { generations, ..WatchLimit::BRIEF };
    let identity = identify(&cells.to_pattern(), limit, Options::default(), &Control::new());
    identity.map_or(Fate::Unknown { watched: 0, trend: None }, |identity| identity.fate)
}

/// The generation from which nothing new happens, if that was seen.
pub(super) fn settled_at(fate: &Fate) -> Option<u64> {
    match *fate {
        Fate::Repeats(_) => Some(0),
        Fate::Becomes { after, .. } | Fate::Dies { after } => Some(after),
        Fate::Unknown { trend, .. } => trend.filter(|trend| trend.gain == 0).map(|trend| trend.from),
    }
}

/// The object that it ends as.
pub(super) fn end(fate: &Fate) -> Option<&Object> {
    match fate {
        Fate::Repeats(object) | Fate::Becomes { object, .. } => Some(object),
        Fate::Dies { .. } | Fate::Unknown { .. } => None,
    }
}

pub(super) fn course(object: &Object) -> (i64, i64) {
    (object.dx.signum(), object.dy.signum())
}

/// The live cells a few generations later, inside the frame or not, in reading order.
fn after(start: &Grid, generations: usize) -> Vec<Place> {
    (0..generations).fold(start.live().collect(), |cells: Vec<Place>, _| {
        let mut next: Vec<_> = cells.iter().flat_map(|cell| cell.around()).collect();
        next.sort_unstable_by_key(|place| (place.y, place.x));
        next.dedup();
        next.retain(|place| {
            let cell = CountedCell::of((place.x, place.y), |(x, y)| cells.contains(&Place { x, y }));
            matches!(cell.fate(Rule::LIFE), why::Fate::Survives | why::Fate::IsBorn)
        });
        next
    })
}
