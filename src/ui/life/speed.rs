use std::time::{Duration, Instant};

use crate::engine::life::BigUint;
use crate::engine::text::grouped;

/// Generations a second, one a frame. Past the last, frames keep that rate and each takes twice as many.
const RATES: [u32; 6] = [1, 2, 5, 10, 15, FRAME_RATE];
const FRAME_RATE: u32 = 30;
/// A few seconds of such frames stay below 10^100 generations.
const LARGEST_EXPONENT: usize = 320;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed(usize);

impl Speed {
    /// The slowest that reaches this many generations a second.
    pub fn of(rate: u32) -> Self {
        let doublings = rate.div_ceil(FRAME_RATE).next_power_of_two().ilog2() as usize;
        Self(RATES.iter().position(|&step| step >= rate).unwrap_or(RATES.len() - 1 + doublings))
    }

    pub fn changed(self, steps: isize) -> Option<Self> {
        self.0.checked_add_signed(steps).filter(|&level| level < RATES.len() + LARGEST_EXPONENT).map(Self)
    }

    fn exponent(self) -> usize {
        self.0.saturating_sub(RATES.len() - 1)
    }

    fn frame_rate(self) -> u32 {
        RATES[self.0 - self.exponent()]
    }

    pub fn interval(self) -> Duration {
        Duration::from_secs(1) / self.frame_rate()
    }

    /// When the frame after one that was `due` is. A late frame does not make the next ones hurry.
    pub fn frame_after(self, due: Instant, now: Instant) -> Instant {
        (due + self.interval()).max(now)
    }

    pub fn generations_a_frame(self) -> BigUint {
        BigUint::from(1u8) << self.exponent()
    }

    pub fn label(self) -> String {
        match self.exponent() {
            exponent @ 0..8 => format!("{} gen/s", grouped(self.frame_rate() << exponent)),
            exponent => format!("2^{exponent} a frame"),
        }
    }
}
