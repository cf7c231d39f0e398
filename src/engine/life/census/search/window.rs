//! A window on the strips: six bands of one, with a rim of 4 cells all round. It fills the kernel's small square.

use super::strips::{BAND, BANDS, CORE, RIM, STRIPS, Strips, WIDTH, area_of};
use crate::engine::life::census::Area;
use crate::engine::life::universe::Words;

pub const BANDS_IN_WINDOW: usize = 6;

/// A window without its rim.
const OWN: [u32; 8] = [0, CORE, CORE, CORE, CORE, CORE, CORE, 0];

/// The columns that the strips to the left and to the right can see.
const WEST: u32 = ((1 << RIM) - 1) << RIM;
const EAST: u32 = WEST << (WIDTH - RIM);

#[derive(Clone, Copy)]
pub struct Window {
    pub strip: usize,
    /// The band above its own, which is its rim.
    pub above: usize,
}

/// Where a window's new cells differ from the old.
#[derive(Clone, Copy)]
pub struct Change {
    pub window: Window,
    /// As in a row of a strip.
    pub columns: u32,
    /// A bit for each band, from the one above. The others are for the columns that a neighbour sees.
    pub bands: u32,
    pub west_bands: u32,
    pub east_bands: u32,
}

impl Window {
    /// In a corner that no cell reaches.
    pub const EMPTY: Self = Self { strip: 1, above: 0 };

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

    /// Rims are left out.
    #[inline(always)]
    pub fn store<V: Words>(self, rows: [V; BAND], cells: &mut Strips) {
        let rims = V::of([u32::MAX, 0, 0, 0, 0, 0, 0, u32::MAX]);
        for (stored, row) in cells.0[self.strip % STRIPS].iter_mut().zip(rows) {
            let stored = stored[self.above.min(BANDS)..].first_chunk_mut().expect("a strip has spare words");
            *stored = (V::of(*stored) & rims | row & V::of(OWN)).words();
        }
    }

    #[inline(always)]
    pub fn compare<V: Words>(self, old: [V; BAND], [a, b, c, d]: [V; BAND]) -> Change {
        let changed = ((a ^ old[0]) | (b ^ old[1]) | (c ^ old[2]) | (d ^ old[3])) & V::of(OWN);
        Change {
            window: self,
            columns: changed.columns(),
            bands: changed.occupied(),
            west_bands: (changed & V::of([WEST; 8])).occupied(),
            east_bands: (changed & V::of([EAST; 8])).occupied(),
        }
    }
}

impl Change {
    pub const NONE: Self = Self { window: Window::EMPTY, columns: 0, bands: 0, west_bands: 0, east_bands: 0 };

    /// Around the changes.
    #[inline(always)]
    pub fn area(&self) -> Area {
        let (first, last) = (self.bands.trailing_zeros() as usize, (self.bands | 1).ilog2() as usize);
        area_of(self.window.strip, self.columns, [self.window.above + first, self.window.above + last])
    }
}
