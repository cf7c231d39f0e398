//! What a player keeps, as plain data: settings, statistics and saved games.

pub mod challenge;
pub mod club;
pub mod life;
pub mod lifecycle;
pub mod lights;
pub mod mastermind;
pub mod opening;
pub mod progress;
pub mod settings;
pub mod statistics;
pub mod today;

mod slot;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use slot::{AnySlot, Change, ContentError, Contents, Migration, Slot, Stored, check_version};

use lifecycle::Saveable;
use settings::Settings;
use statistics::{STATISTICS, Statistics};

use crate::engine;

/// Every stored file that is read at start-up.
pub fn slots() -> Vec<AnySlot> {
    let others = [
        STATISTICS.any(),
        progress::PROGRESS.any(),
        mastermind::DUEL_SCORE.any(),
        lights::DRAWING.any(),
        lights::LADDER.any(),
    ];
    others
        .into_iter()
        .chain(saves::<engine::mastermind::Session>())
        .chain(saves::<engine::life::puzzle::Session>())
        .chain(saves::<engine::lights::Session>())
        .collect()
}

fn saves<S: Saveable>() -> impl Iterator<Item = AnySlot> {
    S::SLOTS.iter().map(|slot| slot.any())
}

/// This process's copy of what is stored.
#[derive(Default)]
pub struct Profile {
    pub settings: Settings,
    pub universe_writes: life::UniverseWrites,
    kept: BTreeMap<&'static str, Kept>,
    writes: u64,
    /// The changes that the disk has not been told of.
    unsent: Vec<Change>,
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

    /// Makes a change to this copy alone.
    pub fn apply(&mut self, change: &Change) {
        let before = self.kept.remove(change.slot().file).map(|kept| kept.contents);
        match change.applied_to(before) {
            Some(after) => self.insert(change.slot(), after),
            None => self.writes += 1,
        }
    }

    /// Makes a change here at once, and on the disk soon.
    pub fn change(&mut self, change: Change) {
        self.apply(&change);
        self.unsent.retain(|earlier| !change.supersedes(earlier));
        self.unsent.push(change);
    }

    pub fn save<T: Stored>(&mut self, slot: Slot<T>, value: T) {
        self.change(Change::Replace(slot.any(), Arc::new(value)));
    }

    /// The changes since the last call, for the front end to pass to the disk.
    pub fn take_unsent(&mut self) -> Vec<Change> {
        std::mem::take(&mut self.unsent)
    }

    /// Grows with every change.
    pub fn revision(&self) -> u64 {
        self.writes
    }

    /// Takes the games and statistics of a later reading of the disk, which has what other copies have played.
    pub fn adopt_reloaded(&mut self, fresh: Self) {
        self.kept = fresh.kept;
        self.writes += fresh.writes;
    }
}
