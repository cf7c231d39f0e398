//! Random numbers that are the same on every machine and in every release.
//!
//! Daily puzzles and `--seed` depend on that. `rand` may change its seeding and range sampling between versions,
//! so both are spelled out here, on top of a named generator.

use jiff::civil::Date;
use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn seeded(seed: u64) -> Self {
        Self::keyed(seed, "")
    }

    /// The dice of one day's puzzle. Each game has its own `purpose`, so that their puzzles are unrelated.
    pub fn daily(purpose: &str, date: Date) -> Self {
        let day = i64::from(date.year()) * 10_000 + i64::from(date.month()) * 100 + i64::from(date.day());
        Self::keyed(day.cast_unsigned(), purpose)
    }

    /// One of many unrelated streams for the same number. Only the first 24 bytes of `purpose` count.
    pub fn keyed(number: u64, purpose: &str) -> Self {
        let mut key = [0; 32];
        for (slot, byte) in key.iter_mut().zip(number.to_le_bytes().into_iter().chain(purpose.bytes())) {
            *slot = byte;
        }
        Self(ChaCha8Rng::from_seed(key))
    }

    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..bound`. The bias is at most `bound` in 2^64.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_zero_seed_gives_the_published_chacha8_stream() {
        assert_eq!(Dice::seeded(0).bits().to_le_bytes(), [0x3e, 0x00, 0xef, 0x2f, 0x89, 0x5f, 0x40, 0xd6]);
    }

    #[test]
    fn days_and_purposes_have_their_own_streams() {
        let first = |purpose, day| Dice::daily(purpose, jiff::civil::date(2026, 3, day)).bits();
        assert_eq!(first("a", 1), first("a", 1));
        assert_ne!(first("a", 1), first("a", 2));
        assert_ne!(first("a", 1), first("b", 1));
    }
}
