//! Which bands of which strips the next step of a field runs.

use super::strips::{BANDS, STRIPS, bits};
use super::window::{BANDS_IN_WINDOW, Window};

/// The bands that one word stands for. Its 8 further bits reach into the next, so that any window's fit in one word.
pub const BANDS_IN_WORD: usize = 56;

pub struct Awake([Tier; BANDS.div_ceil(BANDS_IN_WORD) + 1]);

/// A word of bands for each strip.
struct Tier {
    bands: [u64; STRIPS],
    /// Those that have any.
    strips: u64,
}

impl Awake {
    pub fn new() -> Self {
        Self(std::array::from_fn(|_| Tier { bands: [0; STRIPS], strips: 0 }))
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|tier| tier.strips == 0)
    }

    /// For each of three strips from `left`, `bands` has up to 8 bits from the `first` band.
    #[inline(always)]
    pub fn add(&mut self, left: usize, first: usize, [west, middle, east]: [u32; 3]) {
        let (tier, shift) = (&mut self.0[first / BANDS_IN_WORD], first % BANDS_IN_WORD);
        tier.bands[left % STRIPS] |= u64::from(west) << shift;
        tier.bands[(left + 1) % STRIPS] |= u64::from(middle) << shift;
        tier.bands[(left + 2) % STRIPS] |= u64::from(east) << shift;
        tier.strips |=
            (u64::from(west != 0) + 2 * u64::from(middle != 0) + 4 * u64::from(east != 0)) << (left % STRIPS);
    }

    /// Covers the bands with windows that do not overlap, and forgets them.
    #[inline(always)]
    pub fn drain(&mut self, windows: &mut Vec<Window>) {
        const OWN: u64 = (1 << BANDS_IN_WORD) - 1;
        windows.clear();
        for at in 0..self.0.len() - 1 {
            for strip in bits(std::mem::take(&mut self.0[at].strips)) {
                let (mut bands, mut covered) = (std::mem::take(&mut self.0[at].bands[strip % STRIPS]), 0);
                while bands & OWN != 0 {
                    let first = bands.trailing_zeros() as usize;
                    covered = ((1 << BANDS_IN_WINDOW) - 1) << first;
                    bands &= !covered;
                    windows.push(Window { strip, above: BANDS_IN_WORD * at + first - 1 });
                }
                if (bands | covered) > OWN {
                    let next = &mut self.0[at + 1];
                    next.bands[strip] = next.bands[strip] & !(covered >> BANDS_IN_WORD) | bands >> BANDS_IN_WORD;
                    next.strips |= 1 << strip;
                }
            }
        }
    }
}
