//! One call of `advance`: what it works with, how far it still has to go, and its progress.

use num_bigint::BigUint;

use super::pool::LazyPool;
use crate::engine::Control;
use crate::engine::life::count::as_float;
use crate::engine::life::population_log::PopulationLog;

pub struct Run<'a> {
    pub pool: &'a LazyPool,
    pub control: &'a Control,
    /// The generations still to go.
    pub left: BigUint,
    /// Whether a step after which nothing would live is refused, with [`WouldDie`](super::Halt::WouldDie).
    pub keeps_alive: bool,
    /// Whether the run ends at an odd generation.
    pub ends_odd: bool,
    /// Where to show how far it has come, and the generation at which it ends.
    pub log: Option<(&'a PopulationLog, BigUint)>,
    total: f64,
}

impl<'a> Run<'a> {
    pub fn new(generations: BigUint, pool: &'a LazyPool, control: &'a Control) -> Self {
        control.report(0.0);
        let total = as_float(&generations);
        Self { pool, control, total, left: generations, keeps_alive: false, ends_odd: false, log: None }
    }

    /// Whether the present generation is odd, which matters to a rule with birth on no neighbours.
    pub fn is_odd(&self) -> bool {
        self.ends_odd != self.left.bit(0)
    }

    pub fn report(&self) {
        self.span(&BigUint::ZERO).report_start(self.control);
    }

    /// To be called between steps. The cells are counted only when somebody has asked how far the run has come.
    pub fn show(&self, population: impl FnOnce() -> BigUint) {
        if let Some((log, end)) = self.log.as_ref().filter(|(log, _)| log.is_asked()) {
            log.record(end - &self.left, population());
        }
    }

    pub fn left_as_float(&self) -> f64 {
        as_float(&self.left)
    }

    /// The exponent of the next step, at most `longest`. Taking the low bits first lets steps only grow.
    pub fn next_exponent(&self, longest: u32) -> u32 {
        self.left.trailing_zeros().map_or(0, |zeros| zeros.min(longest.into()) as u32)
    }

    /// The part of the progress bar that the next `generations` fill.
    pub fn span(&self, generations: &BigUint) -> ProgressSpan {
        let start = 1.0 - self.left_as_float() / self.total;
        ProgressSpan { start: start as f32, width: (as_float(generations) / self.total) as f32 }
    }
}

/// A part of the progress bar.
#[derive(Clone, Copy)]
pub struct ProgressSpan {
    start: f32,
    width: f32,
}

impl ProgressSpan {
    /// Part number `at`, of `parts` equal ones.
    pub fn part(self, at: usize, parts: usize) -> Self {
        // Nobody can see so small a part, and halving on would reach the slow denormal numbers.
        let width = if self.width > 1e-6 { self.width / parts as f32 } else { 0.0 };
        Self { start: self.start + width * at as f32, width }
    }

    /// Never moves the bar backwards, which a step that restarts after a garbage collection otherwise would.
    pub fn report_start(self, control: &Control) {
        control.report(self.start.max(control.progress()));
    }
}
