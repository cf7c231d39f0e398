//! The grid as seen from afar, at every zoom, so that drawing it does not have to look at every tile.

use hashbrown::HashMap;

use crate::engine::life::rule::CellState;
use crate::engine::life::universe::window::shown;
use crate::engine::life::universe::{Bitmap, Window};

/// From this zoom outwards, everything lies in the four dots around the origin.
const FARTHEST: u32 = 62;

/// Blocks of 4 by 4 dots, by zoom and place. Empty blocks are left out.
#[derive(Default)]
pub struct Outline(HashMap<(u32, i64, i64), [[CellState; 4]; 4]>);

impl Outline {
    /// The closest zoom that it covers.
    pub const ZOOM: u32 = 4;

    pub fn bytes(&self) -> usize {
        self.0.allocation_size()
    }

    /// Changes a dot at the closest zoom, and the dots that cover it at every other.
    pub fn set(&mut self, mut x: i64, mut y: i64, mut state: CellState) {
        for zoom in Self::ZOOM..=FARTHEST {
            let (key, column, row) = ((zoom, x >> 2, y >> 2), (x & 3) as usize, (y & 3) as usize);
            let mut block = self.0.get(&key).copied().unwrap_or_default();
            if std::mem::replace(&mut block[row][column], state) == state {
                break;
            }
            if block == [[0; 4]; 4] {
                self.0.remove(&key)
            } else {
                self.0.insert(key, block)
            };
            let siblings = block[row & 2..][..2].iter().flat_map(|dots| &dots[column & 2..][..2]);
            (x, y, state) = (x >> 1, y >> 1, siblings.copied().fold(0, shown));
        }
    }

    pub fn draw(&self, window: &Window, (left, top): (i64, i64), bitmap: &mut Bitmap) {
        for y in top >> 2..=(top + window.height as i64) >> 2 {
            for x in left >> 2..=(left + window.width as i64) >> 2 {
                let block = self.0.get(&(window.zoom.min(FARTHEST), x, y));
                for (&state, at) in block.iter().flat_map(|block| block.as_flattened()).zip(0..) {
                    bitmap.set(4 * x + at % 4 - left, 4 * y + at / 4 - top, state);
                }
            }
        }
    }
}
