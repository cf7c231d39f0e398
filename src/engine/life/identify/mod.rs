//! Finding out what a pattern is by watching it, one generation at a time.

mod examination;
mod phase;
#[cfg(test)]
mod tests;
mod trend;

use std::fmt;

pub use self::examination::{Examination, examine};
use self::phase::Phase;
pub use self::trend::Trend;
use super::apgcode::Orientations;
use super::cells::Layers;
use super::motion::Motion;
use super::{AnyPattern, AnyRule, AnyUniverse, Budget, Grid, Options, UniverseError, apgcode, census, library};
use crate::engine::text::counted;
use crate::engine::{Cancelled, Control};

/// A pattern with more live cells than this, or with a longer side, gets no apgcode.
const LARGEST_ENCODED: u32 = 10_000;

/// How many copies of the cells are held beside the universe: an earlier generation, that one moved, and the present.
const COPIES: usize = 3;

/// How long to watch a pattern before giving up.
#[derive(Clone, Copy, Debug)]
pub struct WatchLimit {
    pub generations: u64,
    /// The most live cells, summed over the generations watched.
    pub cells: u64,
}

impl WatchLimit {
    pub const USUAL: Self = Self { generations: 20_000, cells: 200_000_000 };
    /// For a machine that is shared with other players.
    pub const BRIEF: Self = Self { generations: 10_000, cells: 10_000_000 };
}

/// After `period` generations the same cells are back, moved by `dx` and `dy`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Object {
    pub period: u64,
    pub dx: i64,
    pub dy: i64,
    /// Missing if it is huge, or if it works only on its torus.
    pub apgcode: Option<String>,
    pub name: Option<&'static str>,
}

/// What becomes of a pattern. Generations are counted from the one that was given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fate {
    Repeats(Object),
    Becomes { after: u64, object: Object },
    Dies { after: u64 },
    Unknown { watched: u64, trend: Option<Trend> },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    pub fate: Fate,
    pub name: Option<&'static str>,
}

impl Identity {
    /// Labels and values that go with the sentence of its fate.
    pub fn facts(&self) -> impl Iterator<Item = (&'static str, String)> {
        let (object, outcome) = match &self.fate {
            Fate::Repeats(object) => (Some(object), None),
            Fate::Becomes { object, .. } => (Some(object), object.name),
            _ => (None, None),
        };
        let moving = object.filter(|object| object.motion().travels());
        let facts = [
            ("Name", self.name.map(str::to_owned)),
            ("Becomes", outcome.map(str::to_owned)),
            ("Moves", moving.map(|ship| format!("x {:+}, y {:+} in each period", ship.dx, ship.dy))),
            ("apgcode", object.and_then(|object| object.apgcode.clone())),
        ];
        facts.into_iter().filter_map(|(label, value)| Some((label, value?)))
    }
}

impl Object {
    pub fn motion(&self) -> Motion {
        Motion { period: self.period, dx: self.dx, dy: self.dy }
    }
}

impl fmt::Display for Object {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.motion().fmt(out)
    }
}

/// A sentence or two for the player.
impl fmt::Display for Fate {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let generations = |count: &u64| counted(count, "generation", "generations");
        match self {
            Self::Repeats(object) => write!(out, "It is {object}."),
            Self::Becomes { after, object } => write!(out, "After {} it becomes {object}.", generations(after)),
            Self::Dies { after: 0 } => write!(out, "There are no live cells."),
            Self::Dies { after } => write!(out, "It dies out after {}.", generations(after)),
            Self::Unknown { watched, trend } => {
                write!(out, "It does not repeat within {}.", generations(watched))?;
                trend.as_ref().map_or(Ok(()), |trend| write!(out, " {trend}"))
            }
        }
    }
}

/// The universe and the copies of its cells together keep within `options.max_memory`.
pub fn identify(
    pattern: &AnyPattern,
    watch_limit: WatchLimit,
    options: Options,
    control: &Control,
) -> Result<Identity, UniverseError> {
    // A trail of marks would keep a spaceship from ever repeating.
    let unmarked = pattern.clone().without_marks(Budget::new(usize::MAX, control)).map_err(|_| Cancelled)?;
    let (pattern, start) = (&unmarked, u64::from(pattern.generation.bit(0)));
    let identifier = Identifier { rule: pattern.rule.clone(), start, options, control };
    let fate = identifier.fate(&pattern.cells, watch_limit)?;
    let name = match &fate {
        Fate::Repeats(object) => object.name,
        _ => encoded_phase(&pattern.cells, &Orientations::square())
            .and_then(|code| library::name_of(&pattern.rule, &[code])),
    };
    Ok(Identity { fate, name })
}

/// The apgcode of one phase, without a prefix, unless the pattern is too large for one to be of use.
fn encoded_phase(cells: &Layers, orientations: &Orientations) -> Option<String> {
    let bounds = cells.bounds().filter(|_| cells.layers().len() == 1)?;
    let is_small =
        bounds.width.max(bounds.height) <= LARGEST_ENCODED.into() && cells.population() <= LARGEST_ENCODED.into();
    is_small
        .then(|| cells.odd().at_origin(Default::default()).ok())
        .flatten()
        .map(|cells| orientations.shape(&cells.points()))
}

struct Identifier<'a> {
    rule: AnyRule,
    /// The parity of the first generation, on which a rule with B0 depends.
    start: u64,
    options: Options,
    control: &'a Control,
}

impl Identifier<'_> {
    /// Populations are recorded for this many generations. A longer watch reports no trend.
    const LONGEST_RECORD: u64 = 1 << 20;

    /// Of the cells that there are `after` so many generations.
    fn universe(&self, cells: &Layers, after: u64) -> Result<AnyUniverse, UniverseError> {
        let limit = self.options.max_memory;
        let options = Options { max_memory: limit.saturating_sub(COPIES * cells.memory()), ..self.options };
        let generation = (self.start + after).into();
        AnyUniverse::build(
            &AnyPattern { generation, ..AnyPattern::new(cells.clone(), self.rule.clone()) },
            options,
            self.control,
        )
        .map_err(|error| self.restated(error))
    }

    /// Names the limit that was asked for, and not the universe's share of it.
    fn restated(&self, error: UniverseError) -> UniverseError {
        match error {
            UniverseError::OutOfMemory { .. } => UniverseError::OutOfMemory { limit: self.options.max_memory },
            other => other,
        }
    }

    fn phase(&self, universe: &AnyUniverse) -> Result<Phase, Cancelled> {
        Ok(Phase::new(universe.try_cells(self.control)?, universe))
    }

    fn shift(&self, from: &Phase, to: &AnyUniverse, elapsed: u64) -> Result<Option<(i64, i64)>, UniverseError> {
        if elapsed % 2 == 1 && self.rule.alternates() {
            return Ok(None);
        }
        from.shift_to(to, elapsed, self.options.max_memory, self.control)
    }

    fn advance(&self, universe: &mut AnyUniverse, generations: u64) -> Result<(), UniverseError> {
        self.control.check()?;
        // The universe would report the progress of each single step.
        universe.advance(generations, &self.control.quiet()).map_err(|error| self.restated(error))
    }

    /// Compares each generation with the first, and with the last whose number is a power of two.
    fn fate(&self, cells: &Layers, watch_limit: WatchLimit) -> Result<Fate, UniverseError> {
        let mut universe = self.universe(cells, 0)?;
        let first = Phase::new(cells.clone(), &universe);
        let mut checkpoint = (0, first.clone());
        let (mut populations, mut work) = (Vec::new(), 0u64);
        // A long range is slow however few cells live.
        let cost_of_range = (self.rule.range() as u64 - 1).pow(3);
        for generation in 0.. {
            let population = u64::try_from(universe.population()).unwrap_or(u64::MAX);
            if population == 0 {
                return Ok(Fate::Dies { after: generation });
            }
            if generation > 0 {
                if let Some(shift) = self.shift(&first, &universe, generation)? {
                    drop(universe);
                    return Ok(Fate::Repeats(self.object((0, cells), generation, shift)?));
                }
                let period = generation - checkpoint.0;
                if let Some(shift) = self.shift(&checkpoint.1, &universe, period)? {
                    drop(universe);
                    let object = self.object((checkpoint.0, &checkpoint.1.cells), period, shift)?;
                    return Ok(Fate::Becomes { after: self.first_repeating(cells, period, checkpoint.0)?, object });
                }
            }
            if generation.is_power_of_two() {
                checkpoint = (generation, self.phase(&universe)?);
            }
            if generation < Self::LONGEST_RECORD {
                populations.push(population);
            }
            work = work.saturating_add(population).saturating_add(cost_of_range);
            if generation == watch_limit.generations || (work > watch_limit.cells && generation >= 4) {
                let trend = if generation < Self::LONGEST_RECORD { Trend::of(&populations) } else { None };
                return Ok(Fate::Unknown { watched: generation, trend });
            }
            self.advance(&mut universe, 1)?;
            self.control.report(
                (generation as f32 / watch_limit.generations as f32).max(work as f32 / watch_limit.cells as f32),
            );
        }
        Err(UniverseError::Cancelled)
    }

    /// The first generation that comes back after `period`, given that generation `repeating` does.
    fn first_repeating(&self, cells: &Layers, period: u64, mut repeating: u64) -> Result<u64, UniverseError> {
        let mut transient = (0, cells.clone());
        while repeating - transient.0 > 1 {
            let middle = transient.0.midpoint(repeating);
            let mut universe = self.universe(&transient.1, transient.0)?;
            self.advance(&mut universe, middle - transient.0)?;
            let phase = self.phase(&universe)?;
            self.advance(&mut universe, period)?;
            match self.shift(&phase, &universe, period)? {
                Some(_) => repeating = middle,
                None => transient = (middle, phase.cells),
            }
        }
        Ok(repeating)
    }

    fn object(
        &self,
        (after, cells): (u64, &Layers),
        period: u64,
        (dx, dy): (i64, i64),
    ) -> Result<Object, UniverseError> {
        let mut object = Object { period, dx, dy, apgcode: None, name: None };
        let population = u64::try_from(cells.population()).unwrap_or(u64::MAX);
        // An apgcode has two states, and names an object of the open plane.
        let has_code = self.rule.last_state() == 1 && (self.rule.grid == Grid::Plane || self.rule.torus().is_some());
        if !has_code || apgcode::is_oversized(population, period) {
            return Ok(object);
        }
        if let Some(torus) = self.rule.torus() {
            let plane = Self { rule: self.rule.on_plane(), start: self.start + after, ..*self };
            let watch_limit = WatchLimit { generations: period, ..WatchLimit::USUAL };
            return Ok(match plane.fate(&phase::unwrapped(cells.odd(), torus).into(), watch_limit)? {
                Fate::Repeats(on_plane) if on_plane.motion() == object.motion() => on_plane,
                _ => object,
            });
        }
        let (mut universe, mut phases) = (self.universe(cells, after)?, Vec::new());
        let (orientations, is_even_only) = (Orientations::of(&self.rule), self.rule.alternates());
        for generation in (self.start + after..).take(period as usize) {
            // A code is read as an even generation.
            if !is_even_only || generation % 2 == 0 {
                let Some(code) = encoded_phase(&universe.cells(), &orientations) else { return Ok(object) };
                phases.push(code);
            }
            self.advance(&mut universe, 1)?;
        }
        let code = format!("{}_{}", apgcode::prefix(object.motion(), population), apgcode::best(phases.clone()));
        object.name = census::name_of(&code, &self.rule)
            .filter(|_| self.rule == AnyRule::LIFE)
            .or_else(|| library::name_of(&self.rule, &phases));
        object.apgcode = Some(code);
        Ok(object)
    }
}
