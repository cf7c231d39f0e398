//! The plane as seen from afar, at every zoom, so that drawing it does not have to look at every tile.

use hashbrown::HashMap;

use super::super::{Bitmap, Window};

/// From this zoom outwards, everything lies in the four dots around the origin.
const FARTHEST: u32 = 62;

/// Blocks of 8 by 8 dots, by zoom and place. Blocks without a lit dot are left out.
#[derive(Default)]
pub struct Outline(HashMap<(u32, i64, i64), u64>);

impl Outline {
    /// The closest zoom that it covers.
    pub const ZOOM: u32 = 4;

    pub fn bytes(&self) -> usize {
        self.0.allocation_size()
    }

    /// Changes a dot at the closest zoom, and the dots that cover it at every other.
    pub fn set(&mut self, mut x: i64, mut y: i64, lit: bool) {
        for zoom in Self::ZOOM..=FARTHEST {
            let key = (zoom, x >> 3, y >> 3);
            let block = self.0.entry(key).or_default();
            let dot = 1 << (8 * (y & 7) + (x & 7));
            let siblings = *block & !dot & 0x0303 << (8 * (y & 6) + (x & 6));
            *block = if lit { *block | dot } else { *block & !dot };
            if *block == 0 {
                self.0.remove(&key);
            }
            if siblings != 0 {
                break;
            }
            (x, y) = (x >> 1, y >> 1);
        }
    }

    pub fn draw(&self, window: &Window, (left, top): (i64, i64), bitmap: &mut Bitmap) {
        for y in top >> 3..=(top + window.height as i64) >> 3 {
            for x in left >> 3..=(left + window.width as i64) >> 3 {
                if let Some(block) = self.0.get(&(window.zoom.min(FARTHEST), x, y)) {
                    bitmap.paint((left, top), 0, (8 * x, 8 * y), [&block.to_le_bytes().map(u64::from)]);
                }
            }
        }
    }
}
