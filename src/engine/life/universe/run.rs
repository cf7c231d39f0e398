//! One call of `advance`: what it works with, how far it still has to go, and its progress.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::crew::Crew;
use super::kernel::Kernel;
use crate::engine::Control;

pub struct Run<'a> {
    pub kernel: &'a Kernel,
    pub crew: &'a Crew,
    pub control: &'a Control,
    /// In generations.
    pub left: BigUint,
    /// Whether a step after which nothing would live is refused, with [`WouldDie`](super::Halt::WouldDie).
    pub keeps_alive: bool,
    total: f64,
}

impl<'a> Run<'a> {
    pub fn new(generations: BigUint, kernel: &'a Kernel, crew: &'a Crew, control: &'a Control) -> Self {
        control.report(0.0);
        Self { kernel, crew, control, total: as_float(&generations), left: generations, keeps_alive: false }
    }

    pub fn report(&self) {
        self.span(&BigUint::ZERO).report_start(self.control);
    }

    pub fn left_as_float(&self) -> f64 {
        as_float(&self.left)
    }

    /// The exponent of the next step, at most `longest`. Taking the low bits first lets steps only grow.
    pub fn next_exponent(&self, longest: u32) -> u32 {
        self.left.trailing_zeros().map_or(0, |zeros| zeros.min(longest.into()) as u32)
    }

    /// The part of the run that the next `generations` are.
    pub fn span(&self, generations: &BigUint) -> Span {
        let start = 1.0 - self.left_as_float() / self.total;
        Span { start: start as f32, width: (as_float(generations) / self.total) as f32 }
    }
}

fn as_float(number: &BigUint) -> f64 {
    number.to_f64().map_or(f64::MAX, |float| float.min(f64::MAX))
}

/// A part of the progress bar.
#[derive(Clone, Copy)]
pub struct Span {
    start: f32,
    width: f32,
}

impl Span {
    /// Part number `at`, of `parts` equal ones.
    pub fn part(self, at: usize, parts: usize) -> Self {
        // Nobody can see so small a part, and halving on would reach the slow denormal numbers.
        let width = if self.width > 1e-6 { self.width / parts as f32 } else { 0.0 };
        Self { start: self.start + width * at as f32, width }
    }

    /// A step that starts again after a collection does not take the bar back.
    pub fn report_start(self, control: &Control) {
        control.report(self.start.max(control.progress()));
    }
}
