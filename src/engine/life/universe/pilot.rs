//! Choosing between tiles and HashLife, from counted work alone.
//!
//! What tiles cost is plain after one step, but what HashLife costs depends on repeats that only trying reveals.
//! So HashLife gets trials. It keeps the plane until it has cost an allowance more than tiles would have, and is tried
//! again, with twice the allowance, when tiles have worked several times that long. Failed trials thus take a small,
//! fixed share of a run.
//!
//! Built patterns repeat themselves only after a period or two, so the first trial is much more patient.
//! Random soups skip it.

use super::Work;

const FIRST_ALLOWANCE: f64 = 200_000.0;

/// The first trial may lose what tiles would spend on this share of the run, up to so many generations.
const PATIENT_SHARE: f64 = 0.25;
const PATIENT_GENERATIONS: f64 = 32_768.0;

/// How many allowances tiles work between trials. It is fewer when a trial is promising: because there is a long way
/// to go, or because the pattern has calmed down.
const TILES_TURN: f64 = 16.0;
const PROMISING_TURN: f64 = 4.0;

/// A long way, in allowances.
const FAR: f64 = 256.0;

/// What it costs to move one tile to or from the tree.
const MOVE_WORK: f64 = 400.0;

/// The exponent of the shortest step in which HashLife is efficient.
const SHORTEST_LEAP: u32 = 6;

/// Shorter steps than this need hardly less memory, and only crawl.
const LAST_RESORT_LEAP: u32 = 5;

/// Longer steps would take the recursion too deep for a thread's stack.
const LONGEST_LEAP: u32 = 1000;

pub struct Pilot {
    /// The latest work for each generation.
    tiles_rate: f64,
    hashlife_rate: f64,
    /// The highest that `tiles_rate` has been measured at.
    peak_rate: f64,
    allowance: f64,
    /// How much of the allowance the back end in use has used up.
    debt: f64,
    is_first_trial: bool,
    /// The exponent of HashLife's longest step for now.
    leap: u32,
}

impl Default for Pilot {
    fn default() -> Self {
        Self {
            tiles_rate: 0.0,
            hashlife_rate: f64::INFINITY,
            peak_rate: 0.0,
            allowance: FIRST_ALLOWANCE,
            debt: 0.0,
            is_first_trial: true,
            leap: SHORTEST_LEAP,
        }
    }
}

impl Pilot {
    /// The exponent of a stretch of tiles that is worth about one allowance.
    pub fn tiles_stretch(&self) -> u32 {
        if self.tiles_rate == 0.0 { 3 } else { ((self.allowance / self.tiles_rate).log2() as u32).clamp(3, 16) }
    }

    /// While HashLife is on its first trial, it need not creep up on a step that it would be allowed to finish anyway.
    pub fn sets_out(&mut self, generations: f64) {
        self.leap = self.leap.max((self.patience(generations) / 2.0).log2() as u32);
    }

    pub fn hashlife_leap(&self) -> u32 {
        self.leap
    }

    pub fn tiles_ran(&mut self, generations: f64, work: Work, generations_left: f64) {
        let work = work as f64;
        self.tiles_rate = work / generations;
        let is_far = generations_left * self.tiles_rate > FAR * self.allowance;
        self.peak_rate = self.peak_rate.max(self.tiles_rate);
        let has_calmed = self.tiles_rate < self.peak_rate / 2.0;
        let turn = if is_far || has_calmed { PROMISING_TURN } else { TILES_TURN };
        self.debt += work / turn + (work - generations * self.hashlife_rate).max(0.0);
    }

    /// Steps double for as long as memory allows. `collections` is how many this one needed.
    pub fn hashlife_ran(&mut self, exponent: u32, work: Work, collections: u32) {
        let (work, generations) = (work as f64, f64::from(exponent).exp2());
        self.hashlife_rate = work / generations;
        self.debt = (self.debt + work - generations * self.tiles_rate).max(0.0);
        if collections < 4 {
            self.leap = self.leap.max(exponent + 1).min(LONGEST_LEAP);
        }
    }

    /// Shortens HashLife's steps after one that did not fit in memory, if that can help.
    pub fn hashlife_overflowed(&mut self, exponent: u32) -> bool {
        self.leap = exponent.saturating_sub(1 + exponent / 8);
        self.is_first_trial = false;
        exponent > LAST_RESORT_LEAP
    }

    /// Takes note that the cells cover so many tiles, each costing at most `rate` a generation.
    pub fn surveyed(&mut self, tiles: f64, rate: f64) {
        self.allowance = self.allowance.max(tiles * MOVE_WORK);
        if self.is_first_trial {
            self.tiles_rate = tiles * rate;
        }
    }

    pub fn leaves_hashlife(&self, generations_left: f64) -> bool {
        self.debt > self.allowance + self.patience(generations_left) * self.tiles_rate
    }

    fn patience(&self, generations_left: f64) -> f64 {
        if self.is_first_trial { (generations_left * PATIENT_SHARE).min(PATIENT_GENERATIONS) } else { 0.0 }
    }

    /// Whether to give up tiles, of which there are so many.
    pub fn leaves_tiles(&mut self, tiles: f64, generations_left: f64) -> bool {
        let move_work = tiles * MOVE_WORK;
        self.allowance = self.allowance.max(move_work);
        let could_pay = generations_left * self.tiles_rate > 4.0 * move_work || self.hashlife_rate < self.tiles_rate;
        self.debt > self.allowance && could_pay
    }

    pub fn moved_to_hashlife(&mut self) {
        self.debt = 0.0;
        self.leap = self.tiles_stretch().saturating_sub(2).max(SHORTEST_LEAP);
    }

    /// Also called when the move failed, so that it is not tried again at once.
    pub fn moved_to_tiles(&mut self) {
        (self.debt, self.is_first_trial) = (0.0, false);
        self.allowance *= 2.0;
    }
}
