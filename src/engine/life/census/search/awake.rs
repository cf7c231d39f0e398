//! Which bands of which strips the next step of a field runs.

use bytemuck::Zeroable;

use super::strips::{BANDS, STRIPS};
use super::window::{BANDS_IN_WINDOW, Window};

/// The bands that one word stands for. Its 8 further bits reach into the next, so that any window's fit in one word.
pub const BANDS_IN_WORD: usize = 56;
const TIERS: usize = BANDS.div_ceil(BANDS_IN_WORD);

#[derive(Zeroable)]
pub struct Awake(pub [Tier; TIERS]);

/// A word of bands for each strip.
#[derive(Zeroable)]
pub struct Tier {
    bands: [u64; STRIPS],
    /// Those that have any.
    strips: u64,
}

impl Awake {
    pub const MOST_WINDOWS: usize = TIERS * STRIPS * 64usize.div_ceil(BANDS_IN_WINDOW);

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|tier| tier.strips == 0)
    }

    pub fn clear(&mut self) {
        for (at, tier) in self.0.iter_mut().enumerate() {
            while tier.take_window(at).is_some() {}
        }
    }

    /// For each of three strips from `left`, `bands` has up to 8 bits from the `first` band.
    #[inline(always)]
    pub fn add(&mut self, left: usize, first: usize, [west, middle, east]: [u32; 3]) {
        // A short number divides sooner.
        let (first, divisor) = (first as u16, BANDS_IN_WORD as u16);
        let (tier, shift) = (&mut self.0[usize::from(first / divisor)], first % divisor);
        tier.bands[left % STRIPS] |= u64::from(west) << shift;
        tier.bands[(left + 1) % STRIPS] |= u64::from(middle) << shift;
        tier.bands[(left + 2) % STRIPS] |= u64::from(east) << shift;
        tier.strips |=
            (u64::from(west != 0) + 2 * u64::from(middle != 0) + 4 * u64::from(east != 0)) << (left % STRIPS);
    }
}

impl Tier {
    /// Covers the first bands of the tier with this number, and forgets them. The windows of two tiers may overlap.
    #[inline(always)]
    pub fn take_window(&mut self, number: usize) -> Option<Window> {
        let strip = self.strips.trailing_zeros() as usize;
        let bands = self.bands.get_mut(strip)?;
        let first = bands.trailing_zeros() % 64;
        *bands &= !(((1 << BANDS_IN_WINDOW) - 1) << first);
        self.strips &= self.strips - u64::from(*bands == 0);
        Some(Window { strip, above: BANDS_IN_WORD * number + first as usize - 1 })
    }
}
