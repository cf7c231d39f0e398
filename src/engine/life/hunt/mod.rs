//! A player's own soup search, which goes on from where it stopped, and the collection that it fills.
//!
//! A front end asks a [`Hunt`] for a [`Batch`], runs it wherever it likes, and hands back the haul.

mod collection;
mod specimen;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

pub use self::collection::{Collection, Record};
pub use self::specimen::Specimen;
use super::census::search::{Haul, Plan, Search, SearchError, Symmetry};
use super::{AnyRule, Options};
use crate::engine::dice::Dice;
use crate::engine::{Control, Limits};

/// Batches grow from this size, so that the first finds can be seen arriving.
const FIRST_BATCH: u64 = 4;
/// How long a batch should take.
const BATCH_TIME: Duration = Duration::from_millis(250);
/// A batch that was quicker than this is followed by a wait.
const SHORTEST_ROUND: Duration = Duration::from_millis(150);

pub struct Hunt {
    plan: Plan,
    record: Record,
    /// It learns as it goes, so it is kept between batches.
    search: Arc<Mutex<Option<Search>>>,
    options: Options,
    batch_size: u64,
    rest_factor: u32,
    /// In soups a second.
    rate: Option<f64>,
}

/// Some soups to search. Dropping it, or its haul, loses nothing: they are handed out again.
pub struct Batch {
    plan: Plan,
    numbers: Range<u64>,
    search: Arc<Mutex<Option<Search>>>,
    options: Options,
}

/// What a batch has given.
pub struct Batched {
    first: u64,
    haul: Haul,
}

impl Batch {
    /// The first batch refuses a rule under which soups do not settle.
    pub fn run(self, control: &Control) -> Result<Batched, SearchError> {
        let mut kept = self.search.lock().unwrap_or_else(PoisonError::into_inner);
        let search = match &mut *kept {
            Some(search) => search,
            none => none.insert(Search::new(self.plan, self.options, control)?),
        };
        Ok(Batched { first: self.numbers.start, haul: search.run(self.numbers, control) })
    }
}

impl Hunt {
    /// Any grid or marks that the rule has are left out. `seed` names the soups of a player who has searched none.
    pub fn resume(
        collection: &Collection,
        (rule, symmetry): (&AnyRule, Symmetry),
        seed: u64,
        options: Options,
        limits: &Limits,
    ) -> Self {
        let rule = rule.on_plane().without_marks();
        let record = collection.record(&rule, symmetry).cloned().unwrap_or_else(|| {
            Record::new(&rule, symmetry, collection.prefix().map_or_else(|| new_prefix(seed), str::to_owned))
        });
        Self {
            plan: Plan { rule, symmetry, prefix: record.prefix.clone() },
            record,
            search: Arc::default(),
            options,
            batch_size: FIRST_BATCH,
            rest_factor: limits.life.rest_factor,
            rate: None,
        }
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    /// Soups a second, of late.
    pub fn rate(&self) -> Option<u64> {
        self.rate.map(|rate| rate.round() as u64)
    }

    pub fn batch(&self) -> Batch {
        let numbers = self.record.soups..self.record.soups.saturating_add(self.batch_size);
        Batch { plan: self.plan.clone(), numbers, search: self.search.clone(), options: self.options }
    }

    /// Counts a batch that took so long, unless its soups are counted already. Returns how long to wait before the next.
    pub fn add(&mut self, Batched { first, haul }: Batched, took: Duration) -> Duration {
        let round = (took * (1 + self.rest_factor)).max(SHORTEST_ROUND);
        if first == self.record.soups {
            self.record.add(&haul, &self.plan.rule);
            let rate = haul.soups as f64 / round.as_secs_f64();
            self.rate = Some(self.rate.map_or(rate, |earlier| 0.7 * earlier + 0.3 * rate));
        }
        if !took.is_zero() {
            let change = (BATCH_TIME / (1 + self.rest_factor)).div_duration_f64(took).clamp(0.5, 1.5);
            self.batch_size = (self.batch_size as f64 * change).ceil() as u64;
        }
        round - took
    }
}

/// Six letters, so that each player has soups of their own.
fn new_prefix(seed: u64) -> String {
    let mut dice = Dice::keyed(seed, "soup prefix");
    let letters = [&b"bdfgkmnprstvz"[..], b"aeiou"].into_iter().cycle().take(6);
    letters.map(|among| char::from(among[dice.below(among.len())])).collect()
}
