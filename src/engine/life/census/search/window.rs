//! A window on the strips: six bands of one, with a rim of 4 cells all round. It fills the kernel's small square.

use super::strips::{BAND, BANDS, CORE, RIM, STRIPS, Strips, WIDTH, area_of};
use crate::engine::life::census::Area;
use crate::engine::life::universe::Words;

pub const BANDS_IN_WINDOW: usize = 6;

/// The columns that the strips to the left and to the right can see.
const WEST: u32 = ((1 << RIM) - 1) << RIM;
const EAST: u32 = WEST << (WIDTH - RIM);

#[derive(Clone, Copy)]
pub struct Window {
    pub strip: usize,
    /// The band above its own, which is its rim.
    pub above: usize,
}

/// A window's new cells, as the kernel holds them, and where they differ from the old.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Update {
    rows: [[u32; 8]; BAND],
    pub window: Window,
    /// Those with a change, as in a row of a strip.
    pub columns: u32,
    /// A bit for each band with a change, from the one above. The others are for the columns that a neighbour sees.
    pub bands: u32,
    pub west_bands: u32,
    pub east_bands: u32,
}

impl Window {
    #[inline(always)]
    fn rows<V: Words>(self, cells: &Strips, strip: usize, row: usize) -> V {
        V::of(*cells.0[strip % STRIPS][row][self.above.min(BANDS)..].first_chunk().expect("a strip has spare words"))
    }

    #[inline(always)]
    pub fn load<V: Words>(self, cells: &Strips) -> [V; BAND] {
        let mut rows = [V::zeroed(); BAND];
        for (at, row) in rows.iter_mut().enumerate() {
            let (west, east): (V, V) = (self.rows(cells, self.strip - 1, at), self.rows(cells, self.strip + 1, at));
            *row = west.shifted_right::<{ WIDTH as i32 }>()
                | self.rows(cells, self.strip, at)
                | east.shifted_left::<{ WIDTH as i32 }>();
        }
        rows
    }

    /// What to write back in place of `old`. Rims are left out.
    #[inline(always)]
    pub fn update<V: Words>(self, old: [V; BAND], [a, b, c, d]: [V; BAND]) -> Update {
        let own = V::of([0, CORE, CORE, CORE, CORE, CORE, CORE, 0]);
        let changed = ((a ^ old[0]) | (b ^ old[1]) | (c ^ old[2]) | (d ^ old[3])) & own;
        Update {
            rows: [(a & own).words(), (b & own).words(), (c & own).words(), (d & own).words()],
            window: self,
            columns: changed.columns(),
            bands: changed.occupied(),
            west_bands: (changed & V::of([WEST; 8])).occupied(),
            east_bands: (changed & V::of([EAST; 8])).occupied(),
        }
    }
}

impl Update {
    /// Around the changes.
    #[inline(always)]
    pub fn area(&self) -> Area {
        let (first, last) = (self.bands.trailing_zeros() as usize, (self.bands | 1).ilog2() as usize);
        area_of(self.window.strip, self.columns, [self.window.above + first, self.window.above + last])
    }

    #[inline(always)]
    pub fn write(&self, cells: &mut Strips) {
        let Window { strip, above } = self.window;
        for (stored, rows) in cells.0[strip % STRIPS].iter_mut().zip(&self.rows) {
            stored[above.min(BANDS) + 1..][..BANDS_IN_WINDOW].copy_from_slice(&rows[1..=BANDS_IN_WINDOW]);
        }
    }
}
