//! Choosing between tiles and HashLife, from counted work alone.
//!
//! What tiles cost is plain after one step, but what HashLife costs depends on repeats that only trying reveals.
//! So HashLife gets trials. It keeps the plane until it has cost an allowance more than tiles would have, and is tried
//! again, with twice the allowance, when tiles have worked several times that long. Failed trials thus take a small,
//! fixed share of a run.

use super::Work;

/// How many allowances tiles work between trials.
const TILES_TURN: f64 = 8.0;

const FIRST_ALLOWANCE: f64 = 200_000.0;

/// What it costs to move one tile to or from the tree.
const MOVE_WORK: f64 = 400.0;

/// The exponent of the shortest step in which HashLife is efficient.
const SHORTEST_LEAP: u32 = 4;

pub struct Pilot {
    /// The latest work for each generation.
    tiles_rate: f64,
    hashlife_rate: f64,
    allowance: f64,
    /// How much of the allowance the back end in use has used up.
    debt: f64,
    /// The exponent of HashLife's longest step for now.
    leap: u32,
}

impl Default for Pilot {
    fn default() -> Self {
        Self {
            tiles_rate: 0.0,
            hashlife_rate: f64::INFINITY,
            allowance: FIRST_ALLOWANCE,
            debt: 0.0,
            leap: SHORTEST_LEAP,
        }
    }
}

impl Pilot {
    /// The exponent of a stretch of tiles that is worth about one allowance.
    pub fn tiles_stretch(&self) -> u32 {
        if self.tiles_rate == 0.0 { 3 } else { ((self.allowance / self.tiles_rate).log2() as u32).clamp(3, 16) }
    }

    pub fn hashlife_leap(&self) -> u32 {
        self.leap
    }

    pub fn guess_tiles_rate(&mut self, work_per_generation: f64) {
        self.tiles_rate = work_per_generation;
    }

    pub fn tiles_ran(&mut self, generations: f64, work: Work) {
        let work = work as f64;
        self.tiles_rate = work / generations;
        self.debt += work / TILES_TURN + (work - generations * self.hashlife_rate).max(0.0);
    }

    /// Steps double for as long as memory allows. `collections` is how many this one needed.
    pub fn hashlife_ran(&mut self, exponent: u32, work: Work, collections: u32) {
        let (work, generations) = (work as f64, f64::from(exponent.min(512)).exp2());
        self.hashlife_rate = work / generations;
        self.debt = (self.debt + work - generations * self.tiles_rate).max(0.0);
        if collections < 2 {
            self.leap = self.leap.max(exponent + 1);
        }
    }

    /// Shortens HashLife's steps after one that did not fit in memory, if they can be shorter.
    pub fn hashlife_overflowed(&mut self, exponent: u32) -> bool {
        self.leap = exponent.saturating_sub(1 + exponent / 8);
        exponent > 0
    }

    pub fn is_in_debt(&self) -> bool {
        self.debt > self.allowance
    }

    /// Whether to give up tiles, of which there are so many, with so many generations to go.
    pub fn leaves_tiles(&mut self, tiles: f64, generations_left: f64) -> bool {
        self.is_due(tiles) && generations_left * self.tiles_rate > 4.0 * tiles * MOVE_WORK
    }

    /// Whether the debt outweighs moving so many tiles. If not, the allowance grows to what would.
    pub fn is_due(&mut self, tiles: f64) -> bool {
        self.allowance = self.allowance.max(tiles * MOVE_WORK);
        self.is_in_debt()
    }

    pub fn moved_to_hashlife(&mut self) {
        self.debt = 0.0;
        self.leap = self.tiles_stretch().saturating_sub(2).max(SHORTEST_LEAP);
    }

    /// Also called when the move failed, so that it is not tried again at once.
    pub fn moved_to_tiles(&mut self) {
        self.debt = 0.0;
        self.allowance *= 2.0;
    }
}
