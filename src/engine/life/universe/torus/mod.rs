//! A torus, with every cell in memory.

mod shape;
mod step;

use super::column::{Extent, blocks_of};
use super::pages::Pages;
use super::tiles::SIDE;
use super::{Bitmap, Halt, Window};
use crate::engine::life::cells::Cells;
use crate::engine::life::{Bounds, Torus};
use shape::Shape;

/// Squares sleep as [tiles](super::tiles::Tiles) do, and are then the same in `now` and `next`.
pub struct Dense {
    shape: Shape,
    now: Pages<u64>,
    next: Pages<u64>,
    /// For this step and the next, column by column, a bit for each square that has a change in or above or below it.
    stirred: [Vec<u64>; 2],
    /// The length of step for which `stirred` holds.
    stride: Option<u32>,
    has_room_for_a_copy: bool,
}

impl Dense {
    pub fn new(torus: Torus, cells: &Cells, limit: usize) -> Result<Self, Halt> {
        let shape = Shape { width: torus.width as usize, height: torus.height as usize };
        let flag_words = shape.bands().div_ceil(64);
        let bytes = shape.columns().saturating_mul(shape.height + flag_words).saturating_mul(size_of::<u64>());
        if bytes > limit / 2 {
            return Err(Halt::Full);
        }
        let mut dense = Self {
            shape,
            now: Pages::zeroed(shape.columns() * shape.height)?,
            next: Pages::zeroed(shape.columns() * shape.height)?,
            stirred: [(); 2].map(|()| vec![0; shape.columns() * flag_words]),
            stride: None,
            has_room_for_a_copy: bytes <= limit / 3,
        };
        dense.add(cells);
        Ok(dense)
    }

    /// The cells must lie on the torus.
    pub fn load(&mut self, cells: &Cells) {
        self.now.fill(0);
        self.add(cells);
    }

    fn add(&mut self, cells: &Cells) {
        let now = &mut *self.now;
        cells.for_each_block(|x, y, bits| {
            (8 * y..).zip(bits.to_le_bytes()).for_each(|(y, row)| self.shape.plot(now, (8 * x, y), row));
        });
        self.stride = None;
    }

    /// Each column, with the place of its top left cell.
    fn columns(&self) -> impl Iterator<Item = ((i64, i64), &[u64])> {
        let (left, top) = self.shape.corner();
        (left..).step_by(SIDE).map(move |x| (x, top)).zip(self.now.chunks(self.shape.height))
    }

    pub fn population(&self) -> u64 {
        self.now.iter().map(|row| u64::from(row.count_ones())).sum()
    }

    pub fn bounds(&self) -> Option<Bounds> {
        let mut extent = Extent::default();
        self.columns().for_each(|(corner, rows)| extent.include(corner, rows));
        extent.bounds()
    }

    pub fn cells(&self) -> Cells {
        Cells::from_blocks(self.columns().flat_map(|(corner, rows)| blocks_of(corner, rows)))
    }

    pub fn draw(&self, window: &Window, bitmap: &mut Bitmap) {
        let Some(corner) = window.near_corner() else { return };
        let [across, down] = window.near_cells(corner);
        for ((x, top), rows) in self.columns().filter(|&((x, _), _)| x < across.end && x + SIDE as i64 > across.start) {
            let [first, end] = [down.start, down.end].map(|y| (y - top).clamp(0, rows.len() as i64));
            bitmap.paint(corner, window.zoom, (x, top + first), &rows[first as usize..end as usize]);
        }
    }
}
