//! A torus, with every cell in memory.

mod layout;
mod step;

use std::ops::Range;

use super::extent::Extent;
use super::kernel::Kernel;
use super::leaf::{self, Leaf};
use super::pages::Pages;
use super::tiles::SIDE;
use super::{Backend, Bitmap, Densities, Halt, Run, Window};
use crate::engine::Control;
use crate::engine::life::cells::Layers;
use crate::engine::life::{BigUint, Bounds, Budget, BudgetError, Torus};
use layout::Layout;

/// Squares sleep as [tiles](super::tiles::Tiles) do, and are then the same in `now` and `next`.
pub struct TorusGrid<const LAYERS: usize> {
    layout: Layout<LAYERS>,
    kernel: Kernel<LAYERS>,
    now: Pages<u64>,
    next: Pages<u64>,
    /// A bit for each square with a change in it, or just above or below it, column by column. A step reads the first
    /// list and writes the second.
    changed: [Vec<u64>; 2],
    /// The length of step for which `changed` holds.
    stride: Option<u32>,
    /// Looking for cycles takes a third copy of the cells.
    has_room_for_a_copy: bool,
}

impl<const LAYERS: usize> TorusGrid<LAYERS> {
    pub fn new(
        torus: Torus,
        cells: &Layers,
        kernel: Kernel<LAYERS>,
        limit: usize,
        control: &Control,
    ) -> Result<Self, Halt> {
        let layout = Layout { width: torus.width as usize, height: torus.height as usize };
        let flag_words = layout.bands().div_ceil(64);
        let bytes =
            layout.columns().saturating_mul(layout.column_words() + flag_words).saturating_mul(size_of::<u64>());
        if bytes > limit / 2 {
            return Err(Halt::OutOfMemory);
        }
        let mut grid = Self {
            layout,
            kernel,
            now: Pages::zeroed(layout.columns() * layout.column_words())?,
            next: Pages::zeroed(layout.columns() * layout.column_words())?,
            changed: [(); 2].map(|()| vec![0; layout.columns() * flag_words]),
            stride: None,
            has_room_for_a_copy: bytes <= limit / 3,
        };
        layout.plot_all(&mut grid.now, cells, control)?;
        Ok(grid)
    }

    /// Each column, with the place of its top left cell.
    fn columns(&self) -> impl Iterator<Item = ((i64, i64), [&[u64]; LAYERS])> {
        let (left, top) = self.layout.corner();
        let layers = |column| std::array::from_fn(|layer| self.layout.rows(&self.now, column, layer));
        (left..).step_by(SIDE).map(move |x| (x, top)).zip((0..self.layout.columns()).map(layers))
    }

    /// The same, cut down to those that meet these columns of cells, and to these rows.
    fn columns_within(&self, [across, down]: [Range<i64>; 2]) -> impl Iterator<Item = ((i64, i64), [&[u64]; LAYERS])> {
        let met = self.columns().filter(move |&((x, _), _)| x < across.end && x + SIDE as i64 > across.start);
        met.map(move |((x, top), layers)| {
            let [first, end] = [down.start, down.end].map(|y| (y - top).clamp(0, self.layout.height as i64));
            ((x, top + first), layers.map(|rows| &rows[first as usize..end as usize]))
        })
    }
}

impl<const LAYERS: usize> Backend for TorusGrid<LAYERS> {
    /// The cells are laid out beside the present ones, which a cancelled load keeps.
    fn load(&mut self, cells: &Layers, control: &Control) -> Result<(), Halt> {
        self.stride = None;
        self.next.fill(0);
        self.layout.plot_all(&mut self.next, cells, control)?;
        std::mem::swap(&mut self.now, &mut self.next);
        Ok(())
    }

    fn advance(&mut self, run: &mut Run) -> Result<(), Halt> {
        self.run(run)
    }

    fn name(&self) -> &'static str {
        "torus"
    }

    #[cfg(test)]
    fn bytes(&self) -> usize {
        self.now.bytes() + self.next.bytes()
    }

    fn is_empty(&self) -> bool {
        self.now.iter().all(|&row| row == 0)
    }

    fn population(&self) -> BigUint {
        let count = |layers: [&[u64]; LAYERS]| {
            let occupied = (0..self.layout.height).map(|y| layers.iter().fold(0, |row, rows| row | rows[y]));
            occupied.map(|row| u64::from(row.count_ones())).sum::<u64>()
        };
        self.columns().map(|(_, layers)| count(layers)).sum::<u64>().into()
    }

    fn bounds(&self) -> Option<Bounds> {
        let mut extent = Extent::default();
        self.columns().for_each(|(corner, layers)| layers.iter().for_each(|rows| extent.include(corner, rows)));
        extent.bounds()
    }

    fn cells(&self, budget: Budget) -> Result<Layers, BudgetError> {
        let ((left, top), mut places) = (self.layout.corner(), Vec::new());
        let leaves = |start: i64, length: usize| start >> 5..=(start + length as i64 - 1) >> 5;
        let leaf_at = |place, layer| self.layout.leaf(&self.now, place, layer);
        for x in leaves(left, self.layout.width) {
            for y in leaves(top, self.layout.height) {
                budget.check(size_of_val(places.as_slice()))?;
                if (0..LAYERS).any(|layer| leaf_at((x, y), layer) != Leaf::default()) {
                    places.push((x, y));
                }
            }
        }
        leaf::to_layers::<LAYERS>(places, leaf_at, budget)
    }

    fn draw(&self, window: &Window, bitmap: &mut Bitmap) {
        let Some(corner) = window.near_corner() else { return };
        for (start, layers) in self.columns_within(window.near_cells(corner)) {
            bitmap.paint(corner, window.zoom, start, layers);
        }
    }

    fn weigh(&self, window: &Window, densities: &mut Densities) {
        let Some(corner) = window.near_corner() else { return };
        let mut occupied = Vec::new();
        for (start, layers) in self.columns_within(window.near_cells(corner)) {
            occupied.clear();
            occupied.extend((0..layers[0].len()).map(|y| layers.iter().fold(0, |row, rows| row | rows[y])));
            densities.add_rows(corner, window.zoom, start, &occupied);
        }
    }
}
