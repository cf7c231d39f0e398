//! Noticing when nothing new will happen.

use super::Session;
use crate::engine::Control;
use crate::engine::life::identify::{Fate, WatchLimit, identify};
use crate::engine::life::rule::Family;
use crate::engine::life::{AnyPattern, BigUint, Bounds};

const REMEMBERED_FRAMES: usize = 64;
const WATCH_LIMIT: WatchLimit = WatchLimit { generations: 120, cells: 1_000_000 };
/// A pattern with more live cells than this is never searched for a period.
const LARGEST_POPULATION: u32 = 2_000_000;
/// The same under a rule table. A machine keeps its population and bounds as it works, so it would be searched often.
const LARGEST_MACHINE: u32 = 5000;

/// Searches for a period only when a frame has the population and bounds of an earlier one, and ever more seldom.
#[derive(Default)]
pub struct RepeatDetector {
    pub period: Option<u64>,
    seen: Vec<(BigUint, Option<Bounds>)>,
    pub frames: u32,
    next_search: u32,
    searches: u32,
}

impl RepeatDetector {
    fn is_worth_searching(&mut self, population: BigUint, bounds: Option<Bounds>, largest: u32) -> bool {
        let is_affordable = population <= largest.into();
        let measures = (population, bounds);
        let is_likely = self.period.is_none() && self.frames >= self.next_search && self.seen.contains(&measures);
        self.seen.drain(..self.seen.len().saturating_sub(REMEMBERED_FRAMES));
        self.seen.push(measures);
        if is_likely {
            self.searches += 1;
            self.next_search = self.frames.saturating_add(1 << self.searches.min(8));
        }
        is_likely && is_affordable
    }
}

impl Session {
    /// The period of the whole pattern, if it is found just now. A spaceship has none, as it never comes back.
    pub(super) fn detect_repeat(&mut self, control: &Control) -> Option<u64> {
        let is_table = matches!(self.universe.rule().family, Family::Table(_));
        let largest = if is_table { LARGEST_MACHINE } else { LARGEST_POPULATION };
        if !self.repeats.is_worth_searching(self.universe.population(), self.universe.bounds(), largest) {
            return None;
        }
        let pattern = self.present(control).ok()?.into_pattern(&AnyPattern::default());
        let identity = identify(&pattern, WATCH_LIMIT, self.resources.side, &control.quiet()).ok()?;
        if let Fate::Repeats(object) = identity.fate
            && !object.motion().travels()
        {
            self.repeats.period = Some(object.period);
        }
        self.repeats.period
    }
}
