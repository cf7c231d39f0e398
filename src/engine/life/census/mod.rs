//! What a pattern is made of. `docs/life-census.md` gives the method, which follows Catagolue's conventions.

mod classifier;
mod course;
mod cycle;
mod groups;
mod growth;
mod islands;
mod names;
mod neighbours;
mod partition;
mod populations;
mod prospect;
mod sandbox;
pub mod search;
mod separation;
mod settling;
mod species;
mod start;
mod survey;
mod surveyor;
#[cfg(test)]
mod tests;
mod trace;
mod words;

use std::collections::HashMap;
use std::sync::Arc;

use num_traits::ToPrimitive;

pub use self::course::{Area, Place};
pub use self::groups::Group;
pub use self::growth::Growth;
pub use self::names::{common_objects, name_of};
use self::separation::Separation;
pub use self::species::{Behaviour, Species};
use self::start::Start;
use self::surveyor::Surveyor;
use super::motion::Motion;
use super::{AnyPattern, AnyRule, Bounds, BudgetError, Grid, Options, Point, UniverseError};
use crate::engine::text::grouped;
use crate::engine::{Cancelled, Control, Limits};

/// How far to follow a pattern before giving up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CensusLimit {
    pub generations: u64,
    /// The most live cells that are taken at all.
    pub population: u64,
    /// A pattern has exploded once it has this many cells, and eight times as many as it began with.
    pub explosion: u64,
    /// The longest period that is looked for.
    pub period: u64,
}

impl CensusLimit {
    pub const USUAL: Self =
        Self { generations: 1 << 17, population: 4_000_000, explosion: 50_000, period: growth::LONGEST_PERIOD };
    /// For a machine that is shared with other players.
    pub const BRIEF: Self = Self { generations: 1 << 15, population: 30_000, explosion: 10_000, period: 512 };

    pub fn within(limits: &Limits) -> Self {
        if limits.allows_long_searches { Self::USUAL } else { Self::BRIEF }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CensusError {
    #[error("a census needs a rule with two states, and {0} has more")]
    ManyStates(String),
    #[error("a census needs empty space to stay empty, and under {0} it does not")]
    FillsSpace(String),
    #[error("a census takes at most {} live cells under this rule", grouped(.0))]
    TooManyCells(u64),
    #[error("a census takes cells that lie within 2^40 of each other")]
    TooWide,
    #[error(transparent)]
    Universe(#[from] UniverseError),
}

impl From<Cancelled> for CensusError {
    fn from(cancelled: Cancelled) -> Self {
        Self::Universe(cancelled.into())
    }
}

impl From<BudgetError> for CensusError {
    fn from(error: BudgetError) -> Self {
        match error {
            BudgetError::Cancelled => Cancelled.into(),
            BudgetError::OutOfMemory { limit } => UniverseError::OutOfMemory { limit }.into(),
            BudgetError::TooIntricate => Self::TooWide,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Every object repeats, and none will ever meet another.
    Settled,
    /// The same, but for a gun, a puffer or the like.
    Grows,
    /// It passed [`CensusLimit::explosion`], and nothing is counted.
    Explodes,
    Unsettled,
}

/// One object, where it stands.
#[derive(Clone, Debug)]
pub struct Object {
    pub species: Arc<Species>,
    /// From [`Census::origin`]. They may reach past the joined edges of a bounded grid.
    pub cells: Vec<Place>,
    /// Its own direction, unless it grows.
    pub motion: Option<Motion>,
}

#[derive(Clone, Debug)]
pub struct Census {
    pub outcome: Outcome,
    /// How many generations after the pattern's own it was taken: if it has settled, the fewest.
    pub after: u64,
    /// In reading order.
    pub objects: Vec<Object>,
    /// The cells of each patch that does not repeat yet.
    pub patches: Vec<Vec<Place>>,
    /// Their members are among the objects too.
    pub groups: Vec<Group>,
    pub origin: Point,
    grid: Grid,
}

/// Runs a pattern until it has settled, and says what it is made of then.
pub fn census(
    pattern: &AnyPattern,
    limit: CensusLimit,
    options: Options,
    control: &Control,
) -> Result<Census, CensusError> {
    Start::of(pattern, limit, options, control)?.run(limit, survey::survey, control)
}

/// A [`census`] only if the pattern settles or grows steadily, which spares the survey of one that does not.
pub fn census_if_lasting(
    pattern: &AnyPattern,
    limit: CensusLimit,
    options: Options,
    control: &Control,
) -> Result<Option<Census>, CensusError> {
    let census =
        Start::of(pattern, limit, options, control)?.run(limit, |_, _, _| Ok(Separation::default()), control)?;
    Ok(matches!(census.outcome, Outcome::Settled | Outcome::Grows).then_some(census))
}

/// Whether patterns under a rule can have a census.
pub fn has_census(rule: &AnyRule) -> bool {
    neighbours::refusal(&rule.without_marks()).is_none()
}

/// What there is now, with whatever is still changing as patches. It calls nothing settled that is not, but a
/// spaceship that will only just miss something leaves it unsettled.
pub fn survey(
    pattern: &AnyPattern,
    limit: CensusLimit,
    options: Options,
    control: &Control,
) -> Result<Census, CensusError> {
    let Start { mut surveyor, cells, origin, after } = Start::of(pattern, limit, options, control)?;
    let separation = survey::survey(&mut surveyor, &cells, control)?;
    let outcome = prospect::outcome(&mut surveyor, &cells, &separation, control)?;
    Ok(Census::new(outcome, after, separation, origin, &surveyor))
}

/// A quicker [`survey`], which finds only the objects of short period and never calls the pattern settled.
pub fn glance(
    pattern: &AnyPattern,
    limit: CensusLimit,
    options: Options,
    control: &Control,
) -> Result<Census, CensusError> {
    let Start { mut surveyor, cells, origin, after } = Start::of(pattern, limit, options, control)?;
    let separation = surveyor.survey_briefly(cells, control)?;
    Ok(Census::new(Outcome::Unsettled, after, separation, origin, &surveyor))
}

impl Census {
    fn new(outcome: Outcome, after: u64, separation: Separation, origin: Point, surveyor: &Surveyor) -> Self {
        let repeating = separation.repeating.iter().map(|placed| Object {
            species: placed.part.species.clone(),
            cells: placed.cells_after(0).collect(),
            motion: Some(placed.part.cycle.motion()),
        });
        let growing = separation.growing.into_iter().map(|(species, cells)| Object { species, cells, motion: None });
        let mut objects: Vec<_> = repeating.chain(growing).collect();
        objects.sort_by_cached_key(|object| object.cells.iter().map(|&(x, y)| (y, x)).min());
        let groups = if surveyor.is_life() { groups::find(&objects) } else { Vec::new() };
        Self { outcome, after, objects, patches: separation.patches, groups, origin, grid: surveyor.grid }
    }

    /// Each species with its number, from the commonest to the rarest.
    pub fn tally(&self) -> Vec<(&Arc<Species>, u64)> {
        tally(self.objects.iter().map(|object| &object.species))
    }

    /// The numbers of the objects of each species, in the order of [`Self::tally`].
    pub fn objects_by_kind(&self) -> Vec<Vec<usize>> {
        let kinds: HashMap<_, _> =
            self.tally().into_iter().zip(0..).map(|((it, _), kind)| (&it.apgcode, kind)).collect();
        let mut objects = vec![Vec::new(); kinds.len()];
        for (number, object) in self.objects.iter().enumerate() {
            let kind: usize = kinds[&object.species.apgcode];
            objects[kind].push(number);
        }
        objects
    }

    pub fn population(&self) -> u64 {
        self.objects.iter().map(|object| &object.cells).chain(&self.patches).map(|cells| cells.len() as u64).sum()
    }

    /// The first of the things that grow.
    pub fn growth(&self) -> Option<&Growth> {
        self.objects.iter().find_map(|object| match &object.species.behaviour {
            Behaviour::Grows(growth) => Some(growth),
            Behaviour::Repeats(_) => None,
        })
    }

    /// Whether all its objects are one thing that grows, and spaceships of the kind that it fires.
    pub fn is_one_growing_thing(&self) -> bool {
        let is_other = |growth: &Growth, object: &Object| growth.emits.as_ref() != Some(&object.species);
        self.growth().is_some_and(|growth| self.objects.iter().filter(|object| is_other(growth, object)).count() == 1)
    }

    /// The cell of the pattern that a place stands for.
    pub fn point(&self, (x, y): Place) -> Point {
        self.origin.moved(self.grid.land(x, y).unwrap_or((x, y)), 0)
    }

    /// The rectangle around an object or a patch.
    pub fn bounds(&self, cells: &[Place]) -> Bounds {
        let Area { left, top, right, bottom } = Area::around(cells.iter().copied());
        self.origin.moved((left, top), 0).span_to(&self.origin.moved((right, bottom), 0))
    }

    /// The number of the object nearest to a cell, if one has a live cell within two of it.
    pub fn object_at(&self, point: &Point) -> Option<usize> {
        let (x, y) = ((&point.x - &self.origin.x).to_i64()?, (&point.y - &self.origin.y).to_i64()?);
        let distance = |&(at_x, at_y): &Place| {
            let (at_x, at_y) = self.grid.land(at_x, at_y)?;
            Some(at_x.abs_diff(x).max(at_y.abs_diff(y))).filter(|&distance| distance <= 2)
        };
        let distances = self.objects.iter().map(|object| object.cells.iter().filter_map(distance).min());
        distances.enumerate().filter_map(|(at, distance)| Some((distance?, at))).min().map(|(_, at)| at)
    }
}

fn tally<'a>(species: impl IntoIterator<Item = &'a Arc<Species>>) -> Vec<(&'a Arc<Species>, u64)> {
    let mut counts = HashMap::new();
    for species in species {
        counts.entry(&species.apgcode).or_insert((species, 0)).1 += 1;
    }
    let mut tally: Vec<_> = counts.into_values().collect();
    tally.sort_by(|(a, many_a), (b, many_b)| many_b.cmp(many_a).then_with(|| a.by_commonness(b)));
    tally
}
