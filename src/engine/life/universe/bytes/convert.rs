//! Moving cells into tiles of bytes and out of them.

use std::ops::Range;

use super::strips::occupied;
use super::{ByteTiles, Halt, is_blank};
use crate::engine::Control;
use crate::engine::life::cells::{Cells, EMPTY, LEAF_LEVEL, Layers, NodeId, Scatter};
use crate::engine::life::rule::CellState;
use crate::engine::life::{Budget, BudgetError};

/// A tree of this level reaches 2^59 cells from the origin. No run is long enough to take them twice as far.
const HIGHEST_LEVEL: u32 = 60;

/// The lowest bit of each byte.
const LOW_BITS: u64 = u64::MAX / 0xff;

/// Bit `n` becomes the lowest bit of byte `n`.
pub fn spread(bits: u8) -> u64 {
    let diagonal = (u64::from(bits) * LOW_BITS) & 0x8040_2010_0804_0201;
    ((diagonal + 0x7f * LOW_BITS) >> 7) & LOW_BITS
}

/// The lowest bit of byte `n` becomes bit `n`.
pub fn squeeze(bytes: u64) -> u8 {
    ((bytes & LOW_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

impl ByteTiles {
    /// Adds rows of cells to a grid that has not yet run. `side` is a power of two up to 64, and divides the corner.
    #[inline(always)]
    pub fn put_square(&mut self, corner: (i64, i64), side: usize, cells: &[CellState]) -> Result<(), Halt> {
        if corner.0.unsigned_abs().max(corner.1.unsigned_abs()) > 1 << (HIGHEST_LEVEL - 1) {
            return Err(Halt::TooFar);
        }
        if !is_blank(cells) {
            let ((place, [x, y]), now, stride) = (self.layout.locate(corner), self.now, self.layout.side);
            let id = self.find_or_add(place)?;
            let square = &mut self.tile_mut(id).cells[now][y * stride + x..];
            for (y, more) in cells.chunks_exact(side).enumerate() {
                square[y * stride..][..side].iter_mut().zip(more).for_each(|(cell, more)| *cell |= more);
            }
        }
        Ok(())
    }

    pub(super) fn put_layers(&mut self, cells: &Layers, control: &Control) -> Result<(), Halt> {
        for (layer, digit) in cells.layers().iter().zip(0..) {
            if layer.level() > HIGHEST_LEVEL {
                return Err(Halt::TooFar);
            }
            let corner = -1 << (layer.level() - 1);
            self.put_node((layer, digit), layer.root(), layer.level(), (corner, corner), control)?;
        }
        Ok(())
    }

    fn put_node(
        &mut self,
        (layer, digit): (&Cells, u32),
        node: NodeId,
        level: u32,
        (x, y): (i64, i64),
        control: &Control,
    ) -> Result<(), Halt> {
        if node == EMPTY {
            return Ok(());
        }
        if level == LEAF_LEVEL {
            let rows = layer.leaf(node).to_le_bytes().map(|bits| (spread(bits) << digit).to_le_bytes());
            return self.put_square((x, y), 8, rows.as_flattened());
        }
        if control.is_cancelled() {
            return Err(Halt::Cancelled);
        }
        let half = 1 << (level - 1);
        for (child, (dx, dy)) in layer.children(node).into_iter().zip([(0, 0), (half, 0), (0, half), (half, half)]) {
            self.put_node((layer, digit), child, level - 1, (x + dx, y + dy), control)?;
        }
        Ok(())
    }

    /// Makes the cells that were put ready to be run and asked about.
    pub fn finish_loading(&mut self, control: &Control) -> Result<(), Halt> {
        if self.kernel.fills_space() {
            self.cover_grid(control)?;
        }
        let (ids, now, side) = (self.ids.values().copied().collect::<Vec<_>>(), self.now, self.layout.side);
        let fills_space = self.kernel.fills_space();
        for tile in self.tiles.iter_mut().flatten() {
            tile.changed = if fills_space { Some(tile.on_grid.clone()) } else { occupied(&tile.cells[now], side) };
        }
        self.wake_around(&ids, control)?;
        self.summaries[self.now].touch_all(&self.awake);
        self.update_summaries();
        if self.memory() > self.limit { Err(Halt::OutOfMemory) } else { Ok(()) }
    }

    fn cover_grid(&mut self, control: &Control) -> Result<(), Halt> {
        let [Some(columns), Some(rows)] = self.layout.grid.sides() else { return Err(Halt::OutOfMemory) };
        let side = self.layout.side as i64;
        let tiles = |cells: Range<i64>| cells.start.div_euclid(side)..(cells.end - 1).div_euclid(side) + 1;
        let (columns, rows) = (tiles(columns), tiles(rows));
        let missing = (columns.end - columns.start) * (rows.end - rows.start) - self.ids.len() as i64;
        self.make_room(usize::try_from(missing).unwrap_or(usize::MAX).saturating_mul(self.bytes_of(&[])))?;
        for place in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
            if control.is_cancelled() {
                return Err(Halt::Cancelled);
            }
            self.find_or_add(place)?;
        }
        Ok(())
    }

    pub(super) fn to_layers(&self, mut budget: Budget) -> Result<Layers, BudgetError> {
        let digits = self.squares().fold(0, |all, (_, _, cells)| cells.iter().fold(all, |all, cell| all | cell));
        let mut layers = Vec::new();
        for digit in 0..CellState::BITS - digits.leading_zeros() {
            let mut scatter = Scatter::new(budget);
            for ((left, top), side, cells) in self.squares() {
                let (words, across) = (cells.as_chunks::<8>().0, side / 8);
                for (x, y) in (0..across).flat_map(|y| (0..across).map(move |x| (x, y))) {
                    let row = |row| squeeze(u64::from_le_bytes(words[(8 * y + row) * across + x]) >> digit);
                    match u64::from_le_bytes(std::array::from_fn(row)) {
                        0 => {}
                        bits => scatter.add_block(left / 8 + x as i64, top / 8 + y as i64, bits)?,
                    }
                }
            }
            let layer = scatter.finish()?;
            budget = budget.holding(layer.memory())?;
            layers.push(layer);
        }
        Ok(Layers::new(layers))
    }
}
