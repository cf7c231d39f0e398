//! Choosing between tiles and HashLife, from counted work alone.
//!
//! What tiles cost is plain after one step, but what HashLife costs depends on repeats that only trying reveals.
//! So HashLife gets trials. It keeps the plane until it has cost an allowance more than tiles would have, and is tried
//! again, with twice the allowance, when tiles have worked several times that long. Failed trials thus take a small,
//! fixed share of a run.
//!
//! Built patterns repeat themselves only after a period or two, so the first trial lasts much longer.
//! Random soups skip it.

use super::Work;

/// In units of [`Work`].
const FIRST_ALLOWANCE: f64 = 200_000.0;

/// The first trial may lose what tiles would spend on this share of the run, up to this many generations.
const FIRST_TRIAL_SHARE: f64 = 0.25;
const FIRST_TRIAL_GENERATIONS: f64 = 32_768.0;

/// How many allowances tiles work between trials. It is fewer when a trial is promising: because there is a long way
/// to go, or because the pattern has calmed down.
const ALLOWANCES_BETWEEN_TRIALS: f64 = 16.0;
const ALLOWANCES_BETWEEN_PROMISING_TRIALS: f64 = 4.0;

/// A run has a long way to go if the rest would cost tiles more than this many allowances.
const LONG_RUN_ALLOWANCES: f64 = 256.0;

/// HashLife starts cold, so its first step costs about what tiles spend on this many generations. No trial is cheaper.
const COLD_START_GENERATIONS: f64 = 256.0;

/// A run of this many generations hardly notices one trial, so it does not wait for tiles to earn the first.
const VAST_RUN_GENERATIONS: f64 = 1_000_000.0;

/// A step of HashLife that is likely to cost this much repays a move to other threads.
const SHARED_STEP_WORK: f64 = 1_000_000.0;

/// The exponent of the shortest step in which HashLife is efficient.
const EFFICIENT_EXPONENT: u32 = 6;

/// Steps with a smaller exponent need hardly less memory, and are far slower.
const SMALLEST_USEFUL_EXPONENT: u32 = 5;

/// Steps with a larger exponent would take the recursion too deep for a thread's stack.
const LARGEST_EXPONENT: u32 = 1000;

pub struct BackendChooser {
    /// The work per generation, as each back end last measured it.
    tiles_rate: f64,
    hashlife_rate: f64,
    /// The highest that `tiles_rate` has been measured at.
    peak_rate: f64,
    /// How much work a trial of HashLife may lose against tiles.
    allowance: f64,
    /// How much of the allowance the back end in use has used up.
    allowance_used: f64,
    is_first_trial: bool,
    /// The exponent of HashLife's longest step for now.
    exponent_limit: u32,
}

impl Default for BackendChooser {
    fn default() -> Self {
        Self {
            tiles_rate: 0.0,
            hashlife_rate: f64::INFINITY,
            peak_rate: 0.0,
            allowance: FIRST_ALLOWANCE,
            allowance_used: 0.0,
            is_first_trial: true,
            exponent_limit: EFFICIENT_EXPONENT,
        }
    }
}

impl BackendChooser {
    /// Tiles spend about one allowance on 2 to the power of this many generations.
    pub fn tiles_exponent(&self) -> u32 {
        if self.tiles_rate == 0.0 { 3 } else { ((self.allowance / self.tiles_rate).log2() as u32).clamp(3, 16) }
    }

    /// Lets the first trial start with steps of half its length, since it would be allowed to finish them anyway.
    pub fn start_run(&mut self, generations: f64) {
        self.exponent_limit = self.exponent_limit.max((self.first_trial_generations(generations) / 2.0).log2() as u32);
    }

    pub fn hashlife_exponent(&self) -> u32 {
        self.exponent_limit
    }

    /// Whether a step of HashLife is likely to be long enough to share among threads.
    pub fn expects_long_step(&self, exponent: u32) -> bool {
        self.has_tried_hashlife() && self.hashlife_rate * f64::from(exponent).exp2() >= SHARED_STEP_WORK
    }

    fn has_tried_hashlife(&self) -> bool {
        self.hashlife_rate.is_finite()
    }

    /// What a trial would be allowed if it began now.
    fn next_allowance(&self) -> f64 {
        self.allowance.max(COLD_START_GENERATIONS * self.tiles_rate)
    }

    pub fn tiles_ran(&mut self, generations: f64, work: Work, generations_left: f64) {
        let work = work as f64;
        self.tiles_rate = work / generations;
        let is_long_run = generations_left * self.tiles_rate > LONG_RUN_ALLOWANCES * self.next_allowance();
        self.peak_rate = self.peak_rate.max(self.tiles_rate);
        let has_calmed = self.tiles_rate < self.peak_rate / 2.0;
        let gap =
            if is_long_run || has_calmed { ALLOWANCES_BETWEEN_PROMISING_TRIALS } else { ALLOWANCES_BETWEEN_TRIALS };
        self.allowance_used += work / gap + (work - generations * self.hashlife_rate).max(0.0);
    }

    /// Steps double for as long as memory allows. `collections` is how many this one needed.
    pub fn hashlife_ran(&mut self, exponent: u32, work: Work, collections: u32) {
        let (work, generations) = (work as f64, f64::from(exponent).exp2());
        self.hashlife_rate = work / generations;
        self.allowance_used = (self.allowance_used + work - generations * self.tiles_rate).max(0.0);
        if collections < 4 {
            self.exponent_limit = self.exponent_limit.max(exponent + 1).min(LARGEST_EXPONENT);
        }
    }

    /// Shortens HashLife's steps after one that did not fit in memory. Returns whether that can help.
    pub fn shorten_hashlife_steps(&mut self, exponent: u32) -> bool {
        self.exponent_limit = exponent.saturating_sub(1 + exponent / 8);
        self.is_first_trial = false;
        exponent > SMALLEST_USEFUL_EXPONENT
    }

    /// Takes note that the cells would take `move_work` to put on tiles, and cost at most `rate` a generation there.
    pub fn estimate_tiles(&mut self, move_work: f64, rate: f64) {
        self.allowance = self.allowance.max(move_work);
        if self.is_first_trial {
            self.tiles_rate = rate;
        }
    }

    pub fn should_leave_hashlife(&self, generations_left: f64) -> bool {
        self.allowance_used > self.allowance + self.first_trial_generations(generations_left) * self.tiles_rate
    }

    /// The first trial may lose what tiles would spend on this many generations, on top of its allowance.
    fn first_trial_generations(&self, generations_left: f64) -> f64 {
        if self.is_first_trial { (generations_left * FIRST_TRIAL_SHARE).min(FIRST_TRIAL_GENERATIONS) } else { 0.0 }
    }

    /// `move_work` is what it would cost to move them to the tree.
    pub fn should_leave_tiles(&mut self, move_work: f64, generations_left: f64) -> bool {
        self.allowance = self.allowance.max(move_work);
        let could_pay = generations_left * self.tiles_rate > 4.0 * move_work || self.hashlife_rate < self.tiles_rate;
        let is_eager = !self.has_tried_hashlife() && generations_left > VAST_RUN_GENERATIONS;
        could_pay && self.allowance_used > if is_eager { self.allowance } else { self.next_allowance() }
    }

    pub fn moved_to_hashlife(&mut self) {
        (self.allowance_used, self.allowance) = (0.0, self.next_allowance());
        self.exponent_limit = self.tiles_exponent().saturating_sub(2).max(EFFICIENT_EXPONENT);
    }

    /// Also called when the move failed, so that it is not tried again at once.
    pub fn moved_to_tiles(&mut self) {
        (self.allowance_used, self.is_first_trial) = (0.0, false);
        self.allowance *= 2.0;
    }
}
