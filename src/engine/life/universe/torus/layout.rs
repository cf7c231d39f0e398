//! Where the cells of a torus are kept: in columns of [`SIDE`] cells across and of its whole height, from the left.
//! The last column may be narrower. Columns are cut into squares, of which the last may be lower.
//! A column holds all its rows of one binary digit of the state, and then those of the next.

use super::super::kernel::Square;
use super::super::leaf::{Leaf, LeafPlace};
use super::super::tiles::{RIM, SIDE};
use crate::engine::life::cells::Layers;
use crate::engine::{Cancelled, Control};

#[derive(Clone, Copy)]
pub struct Layout<const LAYERS: usize> {
    pub width: usize,
    pub height: usize,
}

impl<const LAYERS: usize> Layout<LAYERS> {
    /// The coordinates of the top left cell.
    pub fn corner(self) -> (i64, i64) {
        (-(self.width as i64 / 2), -(self.height as i64 / 2))
    }

    pub fn columns(self) -> usize {
        self.width.div_ceil(SIDE)
    }

    /// The number of squares in a column.
    pub fn bands(self) -> usize {
        self.height.div_ceil(SIDE)
    }

    pub fn column_width(self, column: usize) -> usize {
        (self.width - column * SIDE).min(SIDE)
    }

    /// The words of a column, in all its layers.
    pub fn column_words(self) -> usize {
        LAYERS * self.height
    }

    #[inline(always)]
    pub fn rows(self, cells: &[u64], column: usize, layer: usize) -> &[u64] {
        &cells[(column * LAYERS + layer) * self.height..][..self.height]
    }

    /// Adds `cells` to `rows`.
    pub fn plot_all(self, rows: &mut [u64], cells: &Layers, control: &Control) -> Result<(), Cancelled> {
        for (layer, cells) in (0..LAYERS).zip(cells.layers()) {
            cells.for_each_block(|x, y, bits| {
                if !control.is_cancelled() {
                    (8 * y..).zip(bits.to_le_bytes()).for_each(|(y, row)| self.plot(rows, layer, (8 * x, y), row));
                }
            });
        }
        control.check()
    }

    /// The cells of a leaf that overlaps the torus.
    pub fn leaf(self, cells: &[u64], (x, y): LeafPlace, layer: usize) -> Leaf {
        let (left, top) = (32 * x - self.corner().0, 32 * y - self.corner().1);
        let (above, first_row) = ((-top).max(0) as usize, top.max(0) as usize);
        let mut leaf = Leaf::default();
        for column in left.max(0) as usize / SIDE..self.columns().min((left + 31) as usize / SIDE + 1) {
            let offset = (column * SIDE) as i64 - left;
            let rows = &self.rows(cells, column, layer)[first_row..];
            for (row, bits) in leaf.0[above..].iter_mut().zip(rows) {
                *row |= (bits << offset.max(0) >> (-offset).max(0)) as u32;
            }
        }
        leaf
    }

    /// Adds the cells of `bits` from `(x, y)` on, as far as they are on the torus.
    fn plot(self, cells: &mut [u64], layer: usize, (x, y): (i64, i64), bits: u8) {
        let (x, y) = (x - self.corner().0, y - self.corner().1);
        if !(0..self.height as i64).contains(&y) || x <= -8 {
            return;
        }
        let (x, bits) = (x.max(0) as usize, u64::from(bits) >> (-x).max(0));
        let placed = bits << (x % SIDE);
        for (column, part) in (x / SIDE..self.columns()).zip([placed, placed >> SIDE]) {
            cells[(column * LAYERS + layer) * self.height + y as usize] |=
                part & ((1 << self.column_width(column)) - 1);
        }
    }

    /// Fills an empty square of the kernel with the cells around one square of a column.
    /// It goes round the torus as often as it takes.
    #[inline(always)]
    pub fn gather(self, cells: &[u64], column: usize, band: usize, layer: usize, square: &mut Square) {
        let (mut x, top, mut filled) = (rim_start(column, self.width), rim_start(band, self.height), 0);
        while filled < 64 {
            let (column, skipped) = (self.rows(cells, x / SIDE, layer), x % SIDE);
            let (mut rows, mut from) = (&mut square.0[..], &column[top..]);
            while !rows.is_empty() {
                rows.iter_mut().zip(from).for_each(|(row, bits)| *row |= bits >> skipped << filled);
                let done = from.len().min(rows.len());
                (rows, from) = (&mut rows[done..], column);
            }
            let taken = self.column_width(x / SIDE) - skipped;
            (x, filled) = (if x + taken == self.width { 0 } else { x + taken }, filled + taken);
        }
    }
}

/// Where the rim before square number `at` begins, along a side of that length.
#[inline(always)]
fn rim_start(at: usize, length: usize) -> usize {
    (at * SIDE).checked_sub(RIM).unwrap_or_else(|| (length - RIM % length) % length)
}

/// The squares along a side of that length that lie within a rim of square number `at`, some of them twice.
/// There are more than three where a rim reaches across a narrow last square.
#[inline(always)]
pub fn squares_near(at: usize, length: usize) -> [usize; 5] {
    let (start, end) = (at * SIDE, length.min((at + 1) * SIDE));
    if at > 0 && end + RIM <= length {
        return [at - 1, at, at, at, at + 1];
    }
    [rim_start(at, length), start + length - 1, start, end, end + RIM - 1].map(|cell| cell % length / SIDE)
}
