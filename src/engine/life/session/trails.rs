//! Where cells have been.

use hashbrown::{HashMap, HashSet};
use num_traits::ToPrimitive;

use super::Snapshot;
use crate::engine::life::Point;
use crate::engine::life::universe::{Bitmap, Window};

/// A pattern with more cells than this leaves no trails: copying it for each frame would be too slow.
pub const LARGEST_WITH_TRAILS: u32 = 500_000;
/// They take 3 MiB.
const MOST_BLOCKS: usize = 110_000;
/// Past this level, places no longer fit in 64 bits with room to spare.
const DEEPEST_LEVEL: u32 = 60;

#[derive(Default)]
pub struct Trails {
    /// Squares of 8 by 8 cells, by their places.
    blocks: HashMap<(i64, i64), u64>,
    /// Where the player looks. When there are too many trails, those far from here are thinned out.
    pub focus: Point,
    /// The nodes and blocks of the generation that was last added, as a measure of what the next will cost.
    cost: usize,
}

impl Trails {
    pub(super) fn cost(&self) -> usize {
        self.cost
    }

    pub(super) fn add(&mut self, Snapshot { cells, rule, .. }: &Snapshot) {
        self.cost = cells.layers().iter().map(|layer| layer.node_count()).sum();
        let live = cells.layers().iter().take(if rule.has_marks() { 1 } else { usize::MAX });
        for layer in live.filter(|layer| layer.level() <= DEEPEST_LEVEL) {
            layer.for_each_block(|x, y, bits| {
                self.cost += 1;
                *self.blocks.entry((x, y)).or_default() |= bits;
                if self.blocks.len() > MOST_BLOCKS {
                    self.thin_out();
                }
            });
        }
    }

    /// Keeps one block in each square of a mesh that widens with distance, so a view that takes them in hardly changes.
    fn thin_out(&mut self) {
        let [left, top] = [&self.focus.x, &self.focus.y].map(|at| (at >> 3u8).to_i64().unwrap_or_default());
        for digits in (0..8).rev() {
            let mut taken = HashSet::new();
            self.blocks.retain(|&(x, y), _| {
                let mesh = (x.abs_diff(left) | y.abs_diff(top) | 1).ilog2().saturating_sub(digits);
                mesh == 0 || taken.insert((mesh, x >> mesh, y >> mesh))
            });
            if self.blocks.len() <= MOST_BLOCKS / 2 {
                break;
            }
        }
        // Removed entries leave marks in the table, which would otherwise make it double.
        self.blocks.shrink_to_fit();
    }

    pub fn window(&self, window: &Window) -> Bitmap {
        let mut bitmap = Bitmap::blank(window);
        if let Some(corner) = window.near_corner() {
            window.for_each_tile(8, &self.blocks, |(x, y), bits| {
                bitmap.paint(corner, window.zoom, (8 * x, 8 * y), [&bits.to_le_bytes().map(u64::from)]);
            });
        }
        bitmap
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::life::cells::Cells;

    #[test]
    fn a_very_long_lane_is_thinned_but_stays_whole_from_near_and_far() {
        let mut trails = Trails::default();
        let cells = Cells::from_points((0..MOST_BLOCKS as i64 + 10).map(|x| (8 * x, 0)));
        trails.add(&Snapshot { cells: cells.into(), ..Snapshot::default() });
        assert!(trails.blocks.len() < MOST_BLOCKS / 2);
        for zoom in [3, 8, 13] {
            let dots = trails.window(&Window { left: 0.into(), top: 0.into(), zoom, width: 100, height: 1 });
            assert!((0..100).all(|x| dots.get(x, 0)), "{zoom}");
        }
    }
}
