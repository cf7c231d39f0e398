//! Pictures of part of a universe.

use std::ops::Range;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::engine::life::rule::CellState;

/// A rectangle of dots, each of which covers 2^`zoom` by 2^`zoom` cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window {
    /// In dots: the cell in column `x` lies in dot `x >> zoom`.
    pub left: BigInt,
    /// In dots, as `left` is.
    pub top: BigInt,
    pub zoom: u32,
    pub width: usize,
    pub height: usize,
}

/// What each dot of a window shows: the state of its cell, or of one of its cells that is not empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bitmap {
    width: usize,
    height: usize,
    dots: Vec<CellState>,
}

impl Bitmap {
    pub(super) fn blank(window: &Window) -> Self {
        Self { width: window.width, height: window.height, dots: vec![0; window.width * window.height] }
    }

    /// Dots outside the window are dark.
    pub fn get(&self, x: usize, y: usize) -> bool {
        self.state(x, y) != 0
    }

    pub fn state(&self, x: usize, y: usize) -> CellState {
        if x < self.width && y < self.height { self.dots[y * self.width + x] } else { 0 }
    }

    /// The dots that are lit in either of two pictures of one size.
    pub(super) fn union(mut self, other: Self) -> Self {
        self.dots.iter_mut().zip(other.dots).for_each(|(dot, other)| *dot |= other);
        self
    }

    /// Whether a square of dots reaches into the picture.
    pub(super) fn meets(&self, x: i64, y: i64, side: i64) -> bool {
        x < self.width as i64 && y < self.height as i64 && x + side > 0 && y + side > 0
    }

    pub(super) fn light(&mut self, x: i64, y: i64) {
        self.set(x, y, 1);
    }

    pub(super) fn set(&mut self, x: i64, y: i64, state: CellState) {
        if self.meets(x, y, 1) {
            self.dots[y as usize * self.width + x as usize] = state;
        }
    }

    /// Draws rows of cells whose first is at `(x, y)`, in a picture whose top left dot is `corner`.
    pub(super) fn paint(&mut self, corner: (i64, i64), zoom: u32, (x, mut y): (i64, i64), mut rows: &[u64]) {
        let zoom = zoom.min(62);
        let to_next_dot = |cell: i64| (1 << zoom) - (cell & ((1 << zoom) - 1));
        while !rows.is_empty() {
            let (band, rest) = rows.split_at(to_next_dot(y).min(rows.len() as i64) as usize);
            let mut bits = band.iter().fold(0, |bits, row| bits | row);
            while bits != 0 {
                let column = i64::from(bits.trailing_zeros());
                self.light(((x + column) >> zoom) - corner.0, (y >> zoom) - corner.1);
                bits &= u64::MAX.unbounded_shl((column + to_next_dot(x + column)).min(64) as u32);
            }
            (y, rows) = (y + band.len() as i64, rest);
        }
    }
}

/// Tiles and tori keep their cells nearer to the origin than this.
const FAR: i64 = 1 << 61;

impl Window {
    /// The top left dot, unless it is too far out for tiles or a torus to show.
    pub(super) fn near_corner(&self) -> Option<(i64, i64)> {
        let near = |dot: &BigInt| dot.to_i64().filter(|dot| (-FAR..FAR).contains(dot));
        near(&self.left).zip(near(&self.top))
    }

    /// The columns and rows of cells that it shows from that corner, cut off at [`FAR`].
    pub(super) fn near_cells(&self, (left, top): (i64, i64)) -> [Range<i64>; 2] {
        let cell = |dot: i64| (i128::from(dot) << self.zoom.min(62)).clamp((-FAR).into(), FAR.into()) as i64;
        [cell(left)..cell(left + self.width as i64), cell(top)..cell(top + self.height as i64)]
    }
}
