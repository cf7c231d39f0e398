//! What some soups have given.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::engine::life::census::Species;

/// How many soups are noted for each species.
pub const FIRST_SOUPS: usize = 3;

/// How many of the soups that did not settle are noted.
const UNSETTLED_SOUPS: usize = 1000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Find {
    pub species: Arc<Species>,
    pub count: u64,
    /// The numbers of the first few soups that gave it.
    pub soups: Vec<u64>,
}

/// Of soups whose numbers follow each other.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Haul {
    pub soups: u64,
    /// How many neither settled nor grew steadily. Nothing in them is counted.
    pub unsettled: u64,
    /// The numbers of the first of those.
    pub unsettled_soups: Vec<u64>,
    finds: BTreeMap<String, Find>,
}

impl Haul {
    /// From the commonest to the rarest.
    pub fn finds(&self) -> Vec<&Find> {
        let mut finds: Vec<_> = self.finds.values().collect();
        finds.sort_by(|a, b| b.count.cmp(&a.count).then_with(|| a.species.by_commonness(&b.species)));
        finds
    }

    pub fn objects(&self) -> u64 {
        self.finds.values().map(|find| find.count).sum()
    }

    /// Adds what the soups that come next have given.
    pub fn add(&mut self, later: Self) {
        self.soups += later.soups;
        self.unsettled += later.unsettled;
        self.unsettled_soups.extend(later.unsettled_soups);
        self.unsettled_soups.truncate(UNSETTLED_SOUPS);
        later.finds.into_values().for_each(|find| self.add_find(find));
    }

    pub(super) fn add_find(&mut self, later: Find) {
        let Some(find) = self.finds.get_mut(&later.species.apgcode) else {
            self.finds.insert(later.species.apgcode.clone(), later);
            return;
        };
        find.count += later.count;
        find.soups.extend(later.soups.into_iter().take(FIRST_SOUPS.saturating_sub(find.soups.len())));
    }
}
