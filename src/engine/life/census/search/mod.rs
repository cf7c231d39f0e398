//! The census of many small soups, on several threads.

mod ash;
mod awake;
mod field;
mod haul;
mod pieces;
mod seed;
mod ships;
mod strips;
#[cfg(test)]
pub mod tests;
mod window;
mod worker;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;

pub use self::haul::Haul;
pub use self::seed::{SeededSoup, Symmetry, UnknownSymmetry};
use self::worker::{LIMIT, Worker};
use super::{CensusError, Outcome};
use crate::engine::Control;
use crate::engine::life::{AnyRule, Grid, Options};
use crate::engine::text::grouped;

/// The soups that a thread takes at a time.
const BATCH: u64 = 64;

/// The most for each thread. It is not a share of the whole, so the number of threads cannot decide what fits.
const THREAD_MEMORY: usize = 96 << 20;

/// A rule is refused once this many of its trial soups have not settled.
const TRIAL_FAILURES: usize = 3;
const TRIAL_SOUPS: usize = 16;

/// Which soups to search: their seeds are the prefix followed by 0, 1, 2 and so on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    pub rule: AnyRule,
    pub symmetry: Symmetry,
    pub prefix: String,
}

impl Plan {
    pub fn soup(&self, number: u64) -> SeededSoup {
        SeededSoup { seed: format!("{}{number}", self.prefix), symmetry: self.symmetry }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SearchError {
    #[error("soups are searched on the open plane, and {0} has a bounded grid")]
    Bounded(String),
    #[error(
        "soups explode under {rule}: {TRIAL_FAILURES} of {tried} trial soups grew too large to follow, or did not settle"
    )]
    Explodes { rule: String, tried: usize },
    #[error(
        "soups do not settle under {rule}: {TRIAL_FAILURES} of {tried} trial soups were still changing after {} generations",
        grouped(LIMIT.generations)
    )]
    NeverSettles { rule: String, tried: usize },
    #[error(transparent)]
    Census(#[from] CensusError),
}

pub struct Search {
    plan: Plan,
    workers: Vec<Worker>,
}

impl Search {
    /// Refuses a rule under which soups do not settle. The trial soups are the same for every prefix and symmetry.
    pub fn new(plan: Plan, options: Options, control: &Control) -> Result<Self, SearchError> {
        if plan.rule.grid != Grid::Plane {
            return Err(SearchError::Bounded(plan.rule.to_string()));
        }
        let cores = thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        let threads = options.threads.map_or(cores, |threads| threads.min(cores)).get();
        let each =
            Options { threads: Some(NonZeroUsize::MIN), max_memory: options.max_memory.min(THREAD_MEMORY), ..options };
        let workers = (0..threads).map(|_| Worker::new(&plan.rule.without_marks(), each, control));
        let mut workers: Vec<_> = workers.collect::<Result<_, _>>()?;
        let (rule, mut failures) = (plan.rule.to_string(), Vec::new());
        for tried in 1..=TRIAL_SOUPS {
            let outcome = workers[0].census(&Symmetry::NONE.soup(&format!("trial{tried}")), control);
            let outcome = outcome.map_err(CensusError::from)?;
            failures.extend(matches!(outcome, Outcome::Explodes | Outcome::Unsettled).then_some(outcome));
            match failures[..] {
                [Outcome::Unsettled, Outcome::Unsettled, Outcome::Unsettled] => {
                    return Err(SearchError::NeverSettles { rule, tried });
                }
                _ if failures.len() == TRIAL_FAILURES => return Err(SearchError::Explodes { rule, tried }),
                _ => {}
            }
        }
        Ok(Self { plan, workers })
    }

    /// Searches the soups with these numbers. If it is cancelled, the haul is that of the first [`Haul::soups`] of them.
    pub fn run(&mut self, numbers: Range<u64>, control: &Control) -> Haul {
        let (plan, soups) = (&self.plan, numbers.end.saturating_sub(numbers.start));
        let (taken, gathered) = (AtomicU64::new(0), Mutex::new(Gathered::default()));
        let work = |worker: &mut Worker| {
            while !control.is_cancelled() {
                let start = taken.fetch_add(BATCH, Relaxed);
                if start >= soups {
                    break;
                }
                let batch = numbers.start + start..numbers.start + soups.min(start + BATCH);
                let haul = worker.search(plan, batch, control);
                let mut gathered = gathered.lock().expect("no thread panics while it gathers");
                gathered.add(start, haul);
                control.report(gathered.haul.soups as f32 / soups as f32);
            }
        };
        if let Some((first, others)) = self.workers.split_first_mut() {
            thread::scope(|scope| {
                // If the system refuses a thread, the others take its share.
                others.iter_mut().for_each(|worker| drop(thread::Builder::new().spawn_scoped(scope, || work(worker))));
                work(first);
            });
        }
        gathered.into_inner().expect("no thread panics while it gathers").haul
    }
}

/// Batches are added in order, so the answer does not depend on the threads.
#[derive(Default)]
struct Gathered {
    haul: Haul,
    /// By how many soups come before them.
    waiting: BTreeMap<u64, Haul>,
}

impl Gathered {
    fn add(&mut self, start: u64, batch: Haul) {
        self.waiting.insert(start, batch);
        while let Some(next) = self.waiting.remove(&self.haul.soups) {
            self.haul.add(next);
        }
    }
}
