//! What a player keeps, as plain data: settings, statistics and saved games.

pub mod life;
pub mod lights;
pub mod mastermind;
pub mod settings;
pub mod statistics;

mod slot;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use slot::{AnySlot, Change, Contents, Fault, Slot, Stored, check_version};

use settings::Settings;
use statistics::{GameId, STATISTICS, Statistics};

/// Every stored file that is read at start-up.
pub fn slots() -> Vec<AnySlot> {
    [&[STATISTICS.any()][..], &mastermind::slots(), lights::SLOTS].concat()
}

/// This process's copy of what is stored. Each method that alters it returns the same [`Change`] for the disk.
#[derive(Default)]
pub struct Profile {
    pub settings: Settings,
    kept: BTreeMap<&'static str, Kept>,
    writes: u64,
}

struct Kept {
    contents: Contents,
    /// The count of writes when this one was made.
    order: u64,
}

impl Profile {
    pub fn get<T: Stored>(&self, slot: Slot<T>) -> Option<&T> {
        self.kept.get(slot.any().file)?.contents.downcast_ref()
    }

    /// Higher for the slot that was written later.
    pub fn recency(&self, slot: AnySlot) -> Option<u64> {
        self.kept.get(slot.file).map(|kept| kept.order)
    }

    pub fn statistics(&self) -> &Statistics {
        self.get(STATISTICS).unwrap_or(Statistics::EMPTY)
    }

    /// Takes in what was read from the disk, oldest first.
    pub fn insert(&mut self, slot: AnySlot, contents: Contents) {
        self.writes += 1;
        self.kept.insert(slot.file, Kept { contents, order: self.writes });
    }

    pub fn save<T: Stored>(&mut self, slot: Slot<T>, value: T) -> Change {
        let contents: Contents = Arc::new(value);
        self.insert(slot.any(), contents.clone());
        Change::Replace(slot.any(), contents)
    }

    pub fn forget(&mut self, slot: AnySlot, game: GameId) -> Change {
        self.writes += 1;
        self.kept.remove(slot.file);
        Change::Remove(slot, game)
    }

    /// Grows with every change.
    pub fn revision(&self) -> u64 {
        self.writes
    }

    /// Takes the games and statistics of a later reading of the disk, which has what other copies have played.
    pub fn catch_up(&mut self, fresh: Self) {
        self.kept = fresh.kept;
        self.writes += fresh.writes;
    }

    pub fn amend<T: Stored + Default>(&mut self, slot: Slot<T>, edit: impl Fn(&mut T) + Send + 'static) -> Change {
        let amended = move |before: Option<&Contents>| -> Contents {
            let mut value: T = before.and_then(|contents| contents.downcast_ref()).cloned().unwrap_or_default();
            edit(&mut value);
            Arc::new(value)
        };
        let slot = slot.any();
        self.insert(slot, amended(self.kept.get(slot.file).map(|kept| &kept.contents)));
        Change::Amend(slot, Box::new(amended))
    }
}
