//! All that a player's searches have found.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::specimen::{Sighting, Specimen, UNSETTLED};
use crate::engine::life::AnyRule;
use crate::engine::life::census::search::{Haul, SeededSoup, Symmetry};
use crate::engine::life::census::{common_objects, name_of};
use crate::engine::text::counted;

/// Past this, the record with the fewest soups makes room.
pub const MOST_RECORDS: usize = 64;
/// A record with this many kinds takes no new still life or oscillator of period 2 that lacks a name.
const MOST_COMMON_KINDS: usize = 600;
/// With this many, it takes no new kind that lacks a name.
pub const MOST_KINDS: usize = 1000;
const LONGEST_APGCODE: usize = 1000;
/// They have names, but it would be unfair to send anyone looking for them in soups.
const OUT_OF_REACH: [&str; 7] =
    ["loafer", "copperhead", "Canada goose", "weekender", "Gosper glider gun", "Simkin glider gun", "space rake"];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Collection {
    #[serde(default, rename = "search")]
    records: Vec<Record>,
}

/// What the first so many soups of one rule, symmetry and prefix have left. So of two such records, the longer holds
/// all that the shorter does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    rule: String,
    symmetry: String,
    pub(super) prefix: String,
    pub soups: u64,
    /// It includes those of kinds for which there was no room.
    pub objects: u64,
    /// By apgcode: how many there were, and the number of the first soup that left one.
    finds: BTreeMap<String, (u64, u64)>,
}

impl Record {
    pub(super) fn new(rule: &AnyRule, symmetry: Symmetry, prefix: String) -> Self {
        let (rule, symmetry) = (rule.to_string(), symmetry.to_string());
        Self { rule, symmetry, prefix, soups: 0, objects: 0, finds: BTreeMap::new() }
    }

    pub(super) fn add(&mut self, haul: &Haul, rule: &AnyRule) {
        self.soups = self.soups.saturating_add(haul.soups);
        self.objects = self.objects.saturating_add(haul.objects());
        let finds = haul.finds().into_iter().map(|find| (&*find.species.apgcode, find.count, find.soups.first()));
        for (code, count, first) in finds.chain([(UNSETTLED, haul.unsettled, haul.unsettled_soups.first())]) {
            let room = if code.starts_with("xs") || code.starts_with("xp2_") { MOST_COMMON_KINDS } else { MOST_KINDS };
            let has_room = self.finds.len() < room && code.len() <= LONGEST_APGCODE;
            let is_kept = has_room || self.finds.contains_key(code) || name_of(code, rule).is_some();
            if let Some(&first) = first.filter(|_| is_kept) {
                let (total, _) = self.finds.entry(code.to_owned()).or_insert((0, first));
                *total = total.saturating_add(count);
            }
        }
    }

    fn key(&self) -> [&str; 3] {
        [&self.rule, &self.symmetry, &self.prefix]
    }

    fn sighting(&self, apgcode: &str) -> Option<Sighting> {
        let &(count, first) = self.finds.get(apgcode)?;
        let soup = SeededSoup { seed: format!("{}{first}", self.prefix), symmetry: self.symmetry.parse().ok()? };
        Some(Sighting { count, soups: self.soups, number: first, soup })
    }

    /// The rarest first, and among equals the newest. The rule is the record's own.
    pub fn specimens(&self, rule: &AnyRule) -> Vec<Specimen> {
        let mut finds = Vec::from_iter(&self.finds);
        finds.sort_by_key(|&(_, &(count, first))| (count, Reverse(first)));
        let specimen = |code: &String| Specimen {
            apgcode: code.clone(),
            name: name_of(code, rule),
            sighting: self.sighting(code),
        };
        finds.into_iter().map(|(code, _)| specimen(code)).collect()
    }

    /// `1,000 soups have left 21,804 objects of 31 kinds`.
    pub fn summary(&self) -> String {
        let kinds = self.finds.len() - usize::from(self.finds.contains_key(UNSETTLED));
        let more = if self.finds.len() >= MOST_COMMON_KINDS { "at least " } else { "" };
        format!(
            "{} left {} of {more}{}",
            counted(self.soups, "soup has", "soups have"),
            counted(self.objects, "object", "objects"),
            counted(kinds, "kind", "kinds")
        )
    }
}

impl Collection {
    pub(super) fn prefix(&self) -> Option<&str> {
        self.records.first().map(|record| &*record.prefix)
    }

    /// The longest, if copies of the program have each begun one.
    pub fn record(&self, rule: &AnyRule, symmetry: Symmetry) -> Option<&Record> {
        let (rule, symmetry) = (rule.to_string(), symmetry.to_string());
        let records = self.records.iter().filter(|record| record.rule == rule && record.symmetry == symmetry);
        records.max_by_key(|record| record.soups)
    }

    /// Takes a record in, unless it has a longer one of the same soups. So no soup is counted twice.
    pub fn keep(&mut self, record: &Record) {
        match self.records.iter_mut().find(|kept| kept.key() == record.key()) {
            Some(kept) if kept.soups < record.soups => kept.clone_from(record),
            None if record.soups > 0 => {
                let shortest = (0..self.records.len()).min_by_key(|&at| self.records[at].soups);
                if let Some(shortest) = shortest.filter(|_| self.records.len() >= MOST_RECORDS) {
                    self.records.remove(shortest);
                }
                self.records.push(record.clone());
            }
            _ => {}
        }
    }

    pub fn merge(&mut self, other: &Self) {
        other.records.iter().for_each(|record| self.keep(record));
    }

    /// The named objects of Conway's Life from the commonest, found or not. Soups of any symmetry count.
    pub fn album(&self) -> Vec<Specimen> {
        let life = AnyRule::LIFE.to_string();
        let records = Vec::from_iter(self.records.iter().filter(|record| record.rule == life));
        let specimens = common_objects().map(|(code, name)| {
            let sightings = Vec::from_iter(records.iter().filter_map(|record| record.sighting(code)));
            let count = sightings.iter().fold(0, |all: u64, sighting| all.saturating_add(sighting.count));
            let soups = records.iter().fold(0, |all: u64, record| all.saturating_add(record.soups));
            let sighting = sightings.into_iter().next().map(|first| Sighting { count, soups, ..first });
            Specimen { apgcode: code.to_owned(), name: Some(name), sighting }
        });
        specimens
            .filter(|it| it.sighting.is_some() || !it.name.is_some_and(|name| OUT_OF_REACH.contains(&name)))
            .collect()
    }
}
