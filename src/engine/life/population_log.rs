//! The population of a universe over time. Another thread can read it while a run adds to it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::BigUint;
use super::count::as_float;

/// Generations share an entry if their distances from the first agree in this many leading binary digits. So there are
/// enough entries for any plot, and their number grows only with the logarithm of the time.
const DIGITS: u64 = 8;

/// Clones share one log.
#[derive(Clone, Default)]
pub struct PopulationLog(Arc<Shared>);

#[derive(Default)]
struct Shared {
    is_asked: AtomicBool,
    records: Mutex<Records>,
}

#[derive(Default)]
struct Records {
    /// Oldest first.
    entries: Vec<Entry>,
    latest: Option<Count>,
}

/// The population in one generation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count {
    pub generation: BigUint,
    pub population: BigUint,
}

/// The counts of some generations that lie close together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The last of them.
    pub generation: BigUint,
    pub least: BigUint,
    pub most: BigUint,
}

impl PopulationLog {
    fn records(&self) -> MutexGuard<'_, Records> {
        self.0.records.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The last count that was made. A run that is under way makes another after its present step.
    pub fn ask(&self) -> Option<Count> {
        self.0.is_asked.store(true, Relaxed);
        self.records().latest.clone()
    }

    pub(super) fn is_asked(&self) -> bool {
        self.0.is_asked.load(Relaxed)
    }

    pub fn read<T>(&self, read: impl FnOnce(&[Entry]) -> T) -> T {
        read(&self.records().entries)
    }

    /// A generation that the log has passed already adds no entry.
    pub(super) fn record(&self, generation: BigUint, population: BigUint) {
        self.0.is_asked.store(false, Relaxed);
        let Records { entries, latest } = &mut *self.records();
        *latest = Some(Count { generation: generation.clone(), population: population.clone() });
        let first = entries.first().map_or(generation.clone(), |first| first.generation.clone());
        let rounded = |generation: &BigUint| {
            let distance = generation - &first;
            (distance.bits(), &distance >> distance.bits().saturating_sub(DIGITS))
        };
        match entries.last_mut() {
            Some(last) if last.generation >= generation => {}
            Some(last) if rounded(&last.generation) == rounded(&generation) => {
                let (least, most) = (population.clone().min(last.least.clone()), population.max(last.most.clone()));
                *last = Entry { generation, least, most };
            }
            _ => entries.push(Entry { generation, least: population.clone(), most: population }),
        }
    }

    /// Forgets this generation and all later ones.
    pub(super) fn forget_from(&self, generation: &BigUint) {
        let entries = &mut self.records().entries;
        entries.truncate(entries.partition_point(|entry| entry.generation < *generation));
    }
}

impl Entry {
    /// The generations since `first`.
    pub fn age(&self, first: &Self) -> f64 {
        as_float(&(&self.generation - &first.generation))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Control;
    use crate::engine::life::{AnyPattern, AnyUniverse, Engine, Options};

    #[test]
    fn every_back_end_tells_how_far_it_has_come_only_when_asked() {
        for (rule, engine) in
            [("", Engine::Tiles), ("", Engine::HashLife), (":T64,64", Engine::Auto), (":P64,64", Engine::Auto)]
        {
            let pattern: AnyPattern = format!("x = 3, y = 3, rule = B3/S23{rule}\nb2o$2o$bo!").parse().unwrap();
            let start = || AnyUniverse::with_options(&pattern, Options { engine, ..Options::default() }).unwrap();
            let (mut watched, mut plain, log) = (start(), start(), PopulationLog::default());
            watched.log = Some(log.clone());
            watched.advance(50u8, &Control::new()).unwrap();
            assert_eq!(log.ask(), None);
            watched.advance(50u8, &Control::new()).unwrap();
            let Count { generation, population } = log.ask().unwrap();
            assert!((50u8.into()..100u8.into()).contains(&generation));
            plain.advance(generation, &Control::new()).unwrap();
            assert_eq!(population, plain.population());
        }
    }

    #[test]
    fn a_long_run_takes_few_entries_and_keeps_its_extremes() {
        let log = PopulationLog::default();
        for generation in 1000..21_000u32 {
            log.record(generation.into(), if generation == 17_001 { 90u8 } else { 5 }.into());
        }
        let entries = log.read(<[_]>::to_vec);
        assert!((256..1200).contains(&entries.len()), "{}", entries.len());
        assert_eq!(entries.iter().map(|entry| &entry.most).max(), Some(&90u8.into()));
        assert_eq!(entries.last().unwrap().age(&entries[0]), 19_999.0);
    }
}
