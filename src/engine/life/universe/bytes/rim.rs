//! Gathering a tile and its rim into one block, across the joined edges of a grid too.

use std::ops::Range;

use super::{ByteTiles, Layout, Place, Tile};
use crate::engine::life::rule::CellState;

/// A rectangle of a block that is copied from one tile, perhaps mirrored or turned.
#[derive(Clone, Copy, Debug)]
pub struct Patch {
    pub source: Place,
    /// The index of its first cell in the source.
    from: isize,
    /// What a step to the right, and a step down, add to that index.
    steps: [isize; 2],
    /// The index of its top left cell in the block.
    to: usize,
    size: [usize; 2],
}

impl Patch {
    /// Takes in a patch that carries on from its right (0) or its foot (1).
    fn join(&mut self, axis: usize, next: &Self, stride: usize) -> bool {
        let (length, other) = (self.size[axis], 1 - axis);
        let step = if length == 1 { next.from - self.from } else { self.steps[axis] };
        let carries_on = (next.source, next.size[other], next.steps[other])
            == (self.source, self.size[other], self.steps[other])
            && next.to == self.to + length * [1, stride][axis]
            && next.from == self.from + length as isize * step;
        if carries_on {
            (self.size[axis], self.steps[axis]) = (length + 1, step);
        }
        carries_on
    }

    #[inline(always)]
    fn copy(&self, source: Option<&[CellState]>, block: &mut [CellState], stride: usize) {
        static BLANK: [CellState; 1024] = [0; 1024];
        let (source, from, steps) = source.map_or((&BLANK[..], 0, [1, 0]), |source| (source, self.from, self.steps));
        let patch = Self { from, steps, ..*self };
        match self.size[0] {
            1 => patch.copy_rows::<1>(source, block, stride),
            _ if steps[0] != 1 => patch.copy_rows::<1>(source, block, stride),
            2..4 => patch.copy_rows::<2>(source, block, stride),
            4..8 => patch.copy_rows::<4>(source, block, stride),
            8..16 => patch.copy_rows::<8>(source, block, stride),
            16..64 => patch.copy_rows::<16>(source, block, stride),
            _ => patch.copy_rows::<64>(source, block, stride),
        }
    }

    /// In columns of a fixed width, the last of which may overlap, because calls of `memcpy` would take most of the time.
    #[inline(always)]
    fn copy_rows<const WIDTH: usize>(&self, source: &[CellState], block: &mut [CellState], stride: usize) {
        for x in (0..self.size[0]).step_by(WIDTH).map(|x| x.min(self.size[0] - WIDTH)) {
            let (mut from, mut to) = (self.from + x as isize * self.steps[0], self.to + x);
            for _ in 0..self.size[1] {
                block[to..to + WIDTH].copy_from_slice(&source[from as usize..from as usize + WIDTH]);
                (from, to) = (from + self.steps[1], to + stride);
            }
        }
    }
}

/// The patches for the cells that a tile sees past the grid's edges.
pub fn patches(layout: Layout, place: Place) -> Vec<Patch> {
    let ((left, top), range, stride) = (layout.corner(place), layout.range, layout.stride());
    let [columns, rows] = layout.on_grid(place).map(|part| part.start..part.end + 2 * range);
    let in_block = |cell: i64, corner: i64| (cell - corner + range as i64).clamp(0, stride as i64) as usize;
    let part = |side: Option<Range<i64>>, corner| {
        side.map_or(0..stride, |s| in_block(s.start, corner)..in_block(s.end, corner))
    };
    let [grid_columns, grid_rows] = layout.grid.sides();
    let (grid_columns, grid_rows) = (part(grid_columns, left), part(grid_rows, top));

    let (mut patches, mut row) = (Vec::<Patch>::new(), Vec::<Patch>::new());
    for y in rows {
        let skipped = if grid_rows.contains(&y) { grid_columns.clone() } else { columns.end..columns.end };
        for x in (columns.start..skipped.start).chain(skipped.end..columns.end) {
            let landed = layout.grid.land(left + x as i64 - range as i64, top + y as i64 - range as i64);
            let Some((source, from)) = landed.map(|cell| layout.locate(cell)) else { continue };
            let cell = Patch { source, from: from as isize, steps: [1, 0], to: y * stride + x, size: [1, 1] };
            if !row.last_mut().is_some_and(|last| last.join(0, &cell, stride)) {
                row.push(cell);
            }
        }
        let length = row.len();
        for run in row.drain(..) {
            if !patches.iter_mut().rev().take(2 * length).any(|patch| patch.join(1, &run, stride)) {
                patches.push(run);
            }
        }
    }
    patches.shrink_to_fit();
    patches
}

impl ByteTiles {
    /// Fills a block with the present cells in and around a tile.
    #[inline(always)]
    pub(super) fn gather(&self, tile: &Tile, block: &mut [CellState]) {
        let (Layout { side, range, .. }, stride) = (self.layout, self.layout.stride());
        // For each neighbour along an axis: its offset, and the start in it, start in the block and length of its part.
        let parts = [(-1, side - range, 0, range), (0, 0, range, side), (1, 0, range + side, range)];
        for (dy, from_y, to_y, height) in parts {
            for (dx, from_x, to_x, width) in parts {
                let patch = Patch {
                    source: (tile.place.0 + dx, tile.place.1 + dy),
                    from: (from_y * side + from_x) as isize,
                    steps: [1, side as isize],
                    to: to_y * stride + to_x,
                    size: [width, height],
                };
                patch.copy(self.square(patch.source), block, stride);
            }
        }
        for patch in &tile.patches {
            patch.copy(self.square(patch.source), block, stride);
        }
    }
}
