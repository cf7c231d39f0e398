//! Running patterns. `docs/life-engine.md` describes how the parts fit together.

mod backend;
#[cfg(test)]
mod bit_tests;
mod bytes;
mod chooser;
mod densities;
mod extent;
mod hashlife;
mod id_set;
mod kernel;
mod leaf;
#[cfg(test)]
mod naive;
mod neighbourhoods;
mod pages;
mod plane;
mod plane_tiles;
mod pool;
mod run;
#[cfg(test)]
mod tests;
mod tiles;
mod torus;
mod window;

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::OnceLock;

use num_bigint::BigUint;

pub(crate) use self::densities::Densities;
pub(crate) use self::neighbourhoods::Neighbourhoods;
use super::cells::Layers;
use super::population_log::PopulationLog;
use super::rule::Family;
use super::{AnyPattern, AnyRule, Bounds, Budget, BudgetError, Grid};
use crate::engine::{Cancelled, Control};
use backend::Backend;
use bytes::{ByteLeafKernel, ByteTiles};
pub(crate) use id_set::ones;
use kernel::Kernel;
pub(crate) use kernel::{Cpu, Vectors, WordKernel, WordTask, Words};
use plane::Plane;
use pool::LazyPool;
use run::{ProgressSpan, Run};
use tiles::Tiles;
use torus::TorusGrid;
pub(crate) use window::{Bitmap, Window};

/// How the unbounded plane is run. Every choice gives the same cells. A torus ignores it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Moves between the other two as the pattern and the step change.
    #[default]
    Auto,
    /// Computes every generation where something is happening. Best for chaos and for short steps.
    /// Cells further than 2^59 from the origin are left to HashLife.
    Tiles,
    /// Remembers the future of every square that it meets. Best for regular patterns and long jumps.
    HashLife,
}

/// What a [`Universe`](super::Universe) may use.
///
/// ```
/// use pegboard::engine::life::{Engine, Options};
///
/// let mut options = Options::default();
/// options.engine = Engine::HashLife;
/// options.max_memory = 64 << 20;
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// [`Engine::Auto`] by default.
    pub engine: Engine,
    /// The most threads to use. By default, and at most, there is one for each core.
    pub threads: Option<NonZeroUsize>,
    /// The most bytes to keep cells and futures in: 1 GiB by default.
    pub max_memory: usize,
    /// The widest to use, if the processor has them.
    pub(crate) vectors: Vectors,
}

impl Default for Options {
    fn default() -> Self {
        Self { engine: Engine::Auto, threads: None, max_memory: 1 << 30, vectors: Vectors::Avx512 }
    }
}

impl Options {
    /// The same, lowered to what the limits allow.
    pub(crate) fn within(self, limits: &crate::engine::Limits) -> Self {
        Self {
            threads: limits.threads.or(self.threads),
            max_memory: self.max_memory.min(limits.life.memory),
            vectors: self.vectors.min(limits.life.vectors),
            ..self
        }
    }
}

/// Why a [`Universe`](super::Universe) could not be made, or stopped early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum UniverseError {
    /// [`Control::cancel`] was called.
    #[error("cancelled")]
    Cancelled,
    /// The cells do not fit, even without the futures that HashLife remembers.
    #[error("the pattern does not fit in {} MiB of memory", .limit.div_ceil(1 << 20))]
    OutOfMemory {
        /// [`Options::max_memory`].
        limit: usize,
    },
    /// Only under rules that [`Rule`](super::Rule) cannot hold.
    #[doc(hidden)]
    #[error("under this rule, cells must lie within 2^59 of the origin")]
    TooFar,
}

impl From<Cancelled> for UniverseError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

/// Why a back end stopped before the end of its work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Halt {
    Cancelled,
    OutOfMemory,
    /// Some cell is beyond the reach of tiles.
    TooFar,
    /// The next step would leave no live cell, and the run [keeps its pattern alive](Run::keeps_alive).
    WouldDie,
}

impl From<Cancelled> for Halt {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl Halt {
    fn into_error(self, limit: usize) -> UniverseError {
        match self {
            Self::Cancelled => UniverseError::Cancelled,
            Self::OutOfMemory => UniverseError::OutOfMemory { limit },
            Self::TooFar => UniverseError::TooFar,
            Self::WouldDie => unreachable!("a run that keeps its pattern alive handles this"),
        }
    }
}

/// Effort, counted rather than timed. One unit is roughly a nanosecond.
type Work = u64;

/// A pattern that can be run, on the back end that its rule picks.
pub struct AnyUniverse {
    backend: Box<dyn Backend>,
    /// The rule, generation, name and comments, without any cells.
    metadata: AnyPattern,
    population: OnceLock<BigUint>,
    /// Where a long run shows how far it has come.
    pub(crate) log: Option<PopulationLog>,
    pool: LazyPool,
    limit: usize,
}

fn backend_for(
    pattern: &AnyPattern,
    engine: Engine,
    cpu: Cpu,
    limit: usize,
    control: &Control,
) -> Result<Box<dyn Backend>, Halt> {
    let rule = &pattern.rule;
    let on_bits = match rule.last_state() {
        ..2 => on_bits::<1>,
        2..4 => on_bits::<2>,
        4..16 => on_bits::<4>,
        16.. => on_bits::<8>,
    };
    Ok(match (on_bits(pattern, engine, cpu, limit, control)?, rule.grid) {
        (Some(backend), _) => backend,
        (None, Grid::Plane) if suits_hashlife(&rule.family) => {
            let kernel = ByteLeafKernel { kernel: bytes::kernel_for(&rule.family, cpu), cpu };
            Box::new(Plane::<ByteTiles>::new(&pattern.cells, kernel, engine, limit, control)?)
        }
        _ => {
            let mut tiles = ByteTiles::new(bytes::kernel_for(&rule.family, cpu), rule.grid, cpu, limit);
            tiles.load(&pattern.cells, control)?;
            Box::new(tiles)
        }
    })
}

/// `None` if the rule or the grid cannot run on layers of bits.
fn on_bits<const LAYERS: usize>(
    AnyPattern { rule, cells, .. }: &AnyPattern,
    engine: Engine,
    cpu: Cpu,
    limit: usize,
    control: &Control,
) -> Result<Option<Box<dyn Backend>>, Halt> {
    Ok(match (Kernel::<LAYERS>::new(&rule.family, cpu), rule.grid) {
        (Some(kernel), Grid::Plane) => {
            Some(Box::new(Plane::<Tiles<LAYERS>>::new(cells, kernel, engine, limit, control)?))
        }
        (Some(kernel), Grid::Torus(torus)) => Some(Box::new(TorusGrid::new(torus, cells, kernel, limit, control)?)),
        _ => None,
    })
}

/// Whether HashLife can run it on leaves of bytes.
fn suits_hashlife(family: &Family) -> bool {
    matches!(family, Family::Marked { .. } | Family::Table(_))
}

impl AnyUniverse {
    #[cfg(test)]
    pub fn new(pattern: &AnyPattern) -> Result<Self, UniverseError> {
        Self::with_options(pattern, Options::default())
    }

    /// Starts from a pattern. This fails only if it does not fit in memory.
    pub fn with_options(pattern: &AnyPattern, options: Options) -> Result<Self, UniverseError> {
        Self::build(pattern, options, &Control::new())
    }

    /// [`Self::with_options`] for a job, which may be cancelled.
    pub(crate) fn build(pattern: &AnyPattern, options: Options, control: &Control) -> Result<Self, UniverseError> {
        Self::build_for(Cpu::best_up_to(options.vectors), pattern, options, control)
    }

    fn build_for(cpu: Cpu, pattern: &AnyPattern, options: Options, control: &Control) -> Result<Self, UniverseError> {
        let limit = options.max_memory.min(isize::MAX as usize);
        let backend = backend_for(pattern, options.engine, cpu, limit, control);
        Ok(Self {
            backend: backend.map_err(|halt| halt.into_error(limit))?,
            metadata: AnyPattern { cells: Layers::default(), ..pattern.clone() },
            population: OnceLock::new(),
            log: None,
            pool: LazyPool::new(options.threads),
            limit,
        })
    }

    /// Advances by this many generations.
    ///
    /// If that is cancelled or runs out of memory, the universe is left whole at some generation on the way,
    /// which [`Self::generation`] tells.
    pub fn advance(&mut self, generations: impl Into<BigUint>, control: &Control) -> Result<(), UniverseError> {
        self.run(generations.into(), false, control).map_err(|halt| halt.into_error(self.limit))?;
        control.report(1.0);
        Ok(())
    }

    /// Like [`Self::advance`], but stops at the first generation that has no live cell, which may be the present one.
    pub(crate) fn advance_while_alive(
        &mut self,
        generations: impl Into<BigUint>,
        control: &Control,
    ) -> Result<(), UniverseError> {
        let generations = if self.is_empty() { BigUint::ZERO } else { generations.into() };
        let target = self.generation() + &generations;
        let outcome = match self.run(generations, true, control) {
            Err(Halt::WouldDie) => self.run_to_death(target, &control.quiet()),
            outcome => outcome,
        };
        outcome.map_err(|halt| halt.into_error(self.limit))?;
        control.report(1.0);
        Ok(())
    }

    /// Bisects between the present, which has a live cell, and generation `dead`, which has none.
    fn run_to_death(&mut self, mut dead: BigUint, control: &Control) -> Result<(), Halt> {
        while self.generation() + 1u8 < dead {
            let middle = (self.generation() + &dead) / 2u8;
            match self.run(&middle - self.generation(), true, control) {
                Err(Halt::WouldDie) => dead = middle,
                outcome => outcome?,
            }
        }
        self.run(1u8.into(), false, control)
    }

    fn run(&mut self, generations: BigUint, keeps_alive: bool, control: &Control) -> Result<(), Halt> {
        let mut run = Run::new(generations.clone(), &self.pool, control);
        run.keeps_alive = keeps_alive;
        run.ends_odd = self.generation().bit(0) != generations.bit(0);
        run.log = self.log.as_ref().map(|log| (log, self.generation() + &generations));
        let outcome = self.backend.advance(&mut run);
        self.metadata.generation += generations - run.left;
        self.population.take();
        outcome
    }

    /// Whether there is no live cell. It is quicker than counting them.
    pub(crate) fn is_empty(&self) -> bool {
        self.backend.is_empty()
    }

    /// The number of the present generation, counted on from that of the pattern.
    pub fn generation(&self) -> &BigUint {
        &self.metadata.generation
    }

    /// The rule that it runs under.
    pub fn rule(&self) -> &AnyRule {
        &self.metadata.rule
    }

    /// The number of live cells.
    pub fn population(&self) -> BigUint {
        self.population.get_or_init(|| self.backend.population()).clone()
    }

    /// The smallest rectangle around the live cells, if there are any.
    pub fn bounds(&self) -> Option<Bounds> {
        self.backend.bounds()
    }

    /// The present generation, with the name and comments of the pattern that it started from.
    pub fn to_pattern(&self) -> AnyPattern {
        AnyPattern { cells: self.cells(), ..self.metadata.clone() }
    }

    /// [`Self::to_pattern`] within a budget.
    pub(crate) fn pattern_within(&self, budget: Budget) -> Result<AnyPattern, BudgetError> {
        Ok(AnyPattern { cells: self.cells_within(budget)?, ..self.metadata.clone() })
    }

    /// A copy of the cells. A job uses [`Self::try_cells`].
    pub(crate) fn cells(&self) -> Layers {
        self.try_cells(&Control::new()).expect("nobody else has the control")
    }

    /// A copy of the cells, which takes time by their number and so may be cancelled.
    pub(crate) fn try_cells(&self, control: &Control) -> Result<Layers, Cancelled> {
        self.cells_within(Budget::new(usize::MAX, control)).map_err(|_| Cancelled)
    }

    /// A copy of the cells, whose making can take several times the memory of the universe.
    pub(crate) fn cells_within(&self, budget: Budget) -> Result<Layers, BudgetError> {
        self.backend.cells(budget)
    }

    /// Starts again from other cells, which on a torus must lie within it. HashLife keeps its futures.
    ///
    /// If that is cancelled or runs out of memory, the cells and the generation stay as they were.
    pub(crate) fn replace(
        &mut self,
        cells: &Layers,
        generation: BigUint,
        control: &Control,
    ) -> Result<(), UniverseError> {
        let outcome = self.backend.load(cells, control);
        outcome.map_err(|halt| halt.into_error(self.limit))?;
        self.metadata.generation = generation;
        self.population.take();
        Ok(())
    }

    pub(crate) fn window(&self, window: &Window) -> Bitmap {
        let mut bitmap = Bitmap::blank(window);
        self.backend.draw(window, &mut bitmap);
        bitmap
    }

    /// Marks on dead cells are not counted, as they are not in the population.
    pub(crate) fn densities(&self, window: &Window) -> Densities {
        let mut densities = Densities::blank(window);
        self.backend.weigh(window, &mut densities);
        densities
    }
}

impl fmt::Debug for AnyUniverse {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = out.debug_struct("Universe");
        fields.field("rule", &self.rule()).field("generation", self.generation()).field("engine", &self.backend.name());
        fields.finish_non_exhaustive()
    }
}
