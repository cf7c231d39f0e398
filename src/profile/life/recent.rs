//! The last universe, and the few before it that the player drew in.

use serde::{Deserialize, Serialize};

use super::{Revision, SavedUniverse};
use crate::engine::Limits;
use crate::profile::{Migration, Stored};

const MOST_DRAWINGS: usize = 9;
/// For all but the latest drawing and the one before it.
const MOST_OLDER_BYTES: usize = 32 << 20;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Universes {
    /// The latest first.
    #[serde(rename = "universe")]
    pub list: Vec<SavedUniverse>,
}

impl Stored for Universes {
    /// Version 2 only adds rules, but the first release would drop their marks and tables.
    const MIGRATIONS: &[Migration] = &[|_| {}];

    fn most_bytes(limits: &Limits) -> usize {
        limits.life.save_file_bytes
    }
}

impl Universes {
    /// Whether keeping this would change nothing, or only the id of a universe that was resumed and left alone.
    pub fn has_first(&self, Revision { saved, lineage }: &Revision) -> bool {
        let first = self.list.first().filter(|first| lineage.includes(first));
        first.is_some_and(|first| *first == SavedUniverse { id: first.id, ..saved.clone() })
    }

    /// Makes this the first, in place of its earlier saves and of the one that it was resumed from. If another copy of
    /// the program has changed that one since, it stays. Returns the drawings that had to make room.
    pub fn keep(&mut self, Revision { saved, lineage }: &Revision, limits: &Limits) -> Vec<SavedUniverse> {
        let is_as_resumed = lineage.origin.is_some_and(|origin| origin.checksum == saved.present.checksum());
        self.list.retain_mut(|older| {
            // This copy could not save such a universe again, so it must not lose it.
            if older.bytes() > limits.life.saved_universe_bytes && older.id != saved.id {
                older.too_large = true;
                return true;
            }
            let is_twin = is_as_resumed && older.present == saved.present && older.start == saved.start;
            older.is_lasting() && !is_twin && !lineage.includes(older)
        });
        self.list.insert(0, saved.clone());
        // No drawing makes room for a universe that was only looked at.
        if !saved.is_lasting() {
            if self.list.iter().map(SavedUniverse::bytes).sum::<usize>() > limits.life.save_file_bytes {
                self.list.remove(0);
            }
            return Vec::new();
        }
        let mut dropped = self.drop_largest(2, 2, MOST_OLDER_BYTES);
        dropped.extend(self.drop_largest(0, 1, limits.life.save_file_bytes));
        while self.list.len() > MOST_DRAWINGS
            && let Some(oldest) = self.droppable(1).last()
        {
            dropped.push(self.list.remove(oldest));
        }
        dropped
    }

    fn droppable(&self, from: usize) -> impl Iterator<Item = usize> {
        (from..self.list.len()).filter(|&at| !self.list[at].too_large)
    }

    /// Drops from place `spared` on until those from place `counted` on fit in `most_bytes`, unless they never would.
    fn drop_largest(&mut self, counted: usize, spared: usize, most_bytes: usize) -> Vec<SavedUniverse> {
        let total = |list: &[SavedUniverse]| list.iter().skip(counted).map(SavedUniverse::bytes).sum::<usize>();
        let most_freed: usize = self.droppable(spared).map(|at| self.list[at].bytes()).sum();
        let (can_fit, mut dropped) = (total(&self.list) - most_freed <= most_bytes, Vec::new());
        while can_fit
            && total(&self.list) > most_bytes
            && let Some(largest) = self.droppable(spared).max_by_key(|&at| self.list[at].bytes())
        {
            dropped.push(self.list.remove(largest));
        }
        dropped
    }
}
