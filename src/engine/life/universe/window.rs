//! Pictures of part of a universe.

use std::array::from_fn;
use std::ops::Range;

use hashbrown::HashMap;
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
    pub(crate) fn blank(window: &Window) -> Self {
        Self { width: window.width, height: window.height, dots: vec![0; window.width * window.height] }
    }

    /// Dots outside the window are dark.
    pub fn get(&self, x: usize, y: usize) -> bool {
        self.state(x, y) != 0
    }

    pub fn state(&self, x: usize, y: usize) -> CellState {
        if x < self.width && y < self.height { self.dots[y * self.width + x] } else { 0 }
    }

    /// The states of two dots across and four down, in reading order.
    #[inline(always)]
    pub(crate) fn two_by_four(&self, x: usize, y: usize) -> [CellState; 8] {
        let mut states = [0; 8];
        if x < self.width.saturating_sub(1) && y < self.height.saturating_sub(3) {
            for (pair, y) in states.as_chunks_mut::<2>().0.iter_mut().zip(y..) {
                pair.copy_from_slice(&self.dots[y * self.width + x..][..2]);
            }
        } else {
            states = from_fn(|at| self.state(x.wrapping_add(at % 2), y.wrapping_add(at / 2)));
        }
        states
    }

    /// Whether any dot is lit in so many columns and rows from the top left.
    pub(crate) fn has_any_within(&self, columns: usize, rows: usize) -> bool {
        let is_lit = |row: &[CellState]| row.iter().take(columns).fold(0, |all, state| all | state) != 0;
        self.dots.chunks(self.width.max(1)).take(rows).any(is_lit)
    }

    /// That of every dot.
    pub fn states(&self) -> &[CellState] {
        &self.dots
    }

    pub(super) fn set(&mut self, x: i64, y: i64, state: CellState) {
        if (0..self.width as i64).contains(&x) && (0..self.height as i64).contains(&y) {
            self.dots[y as usize * self.width + x as usize] = state;
        }
    }

    /// The dots have to lie within the window.
    pub(super) fn set_row(&mut self, x: i64, y: i64, states: &[CellState]) {
        self.dots[y as usize * self.width + x as usize..][..states.len()].copy_from_slice(states);
    }

    /// Draws rows of cells whose first is at `(x, y)`, in a picture whose top left dot is `corner`.
    /// There is a layer of rows for each binary digit of the state. A dot shows the lowest state that it covers.
    pub(crate) fn paint<const LAYERS: usize>(
        &mut self,
        corner: (i64, i64),
        zoom: u32,
        (x, top): (i64, i64),
        layers: [&[u64]; LAYERS],
    ) {
        let (zoom, mut start) = (zoom.min(62), 0);
        let to_next_dot = |cell: i64| (1 << zoom) - (cell & ((1 << zoom) - 1));
        while start < layers[0].len() {
            let y = top + start as i64;
            let band = start..start + to_next_dot(y).min((layers[0].len() - start) as i64) as usize;
            start = band.end;
            let Some(dots) = self.row_mut((y >> zoom) - corner.1) else { continue };
            let digits = band.fold([0; LAYERS], |lowest, row| lower_states(lowest, from_fn(|at| layers[at][row])));
            let mut bits = occupied(digits);
            while bits != 0 {
                let column = i64::from(bits.trailing_zeros());
                let later = u64::MAX.unbounded_shl((column + to_next_dot(x + column)).min(64) as u32);
                if let Some(dot) = usize::try_from(((x + column) >> zoom) - corner.0).ok().and_then(|x| dots.get_mut(x))
                {
                    *dot = if LAYERS == 1 { 1 } else { shown(*dot, lowest_state(digits, bits & !later)) };
                }
                bits = if zoom == 0 { bits & (bits - 1) } else { bits & later };
            }
        }
    }

    fn row_mut(&mut self, y: i64) -> Option<&mut [CellState]> {
        (0..self.height as i64).contains(&y).then(|| &mut self.dots[y as usize * self.width..][..self.width])
    }
}

/// What a dot with both states shows: the lower that is not 0, which under most rules is the livelier.
#[inline(always)]
pub fn shown(a: CellState, b: CellState) -> CellState {
    a.wrapping_sub(1).min(b.wrapping_sub(1)).wrapping_add(1)
}

fn occupied<const LAYERS: usize>(digits: [u64; LAYERS]) -> u64 {
    digits.iter().fold(0, |cells, ones| cells | ones)
}

/// What is [`shown`] of each column of two rows.
#[inline(always)]
fn lower_states<const LAYERS: usize>(a: [u64; LAYERS], b: [u64; LAYERS]) -> [u64; LAYERS] {
    let is_less = a.iter().zip(&b).fold(0, |is_less, (a, b)| !a & b | !(a ^ b) & is_less);
    let takes_a = occupied(a) & (is_less | !occupied(b));
    from_fn(|at| a[at] & takes_a | b[at] & !takes_a)
}

/// Among some cells of a row, of which there is at least one.
fn lowest_state<const LAYERS: usize>(digits: [u64; LAYERS], mut cells: u64) -> CellState {
    digits.iter().rev().fold(0, |state, ones| {
        let is_set = cells & !ones == 0;
        cells &= !ones | u64::from(is_set).wrapping_neg();
        state << 1 | CellState::from(is_set)
    })
}

/// Tiles and tori keep their cells nearer to the origin than this.
const FAR: i64 = 1 << 61;

impl Window {
    /// The top left dot, unless it is too far out for tiles or a torus to show.
    pub(crate) fn near_corner(&self) -> Option<(i64, i64)> {
        let near = |dot: &BigInt| dot.to_i64().filter(|dot| (-FAR..FAR).contains(dot));
        near(&self.left).zip(near(&self.top))
    }

    /// The columns and rows of cells that it shows from that corner, cut off at [`FAR`].
    pub(super) fn near_cells(&self, (left, top): (i64, i64)) -> [Range<i64>; 2] {
        let cell = |dot: i64| (i128::from(dot) << self.zoom.min(62)).clamp((-FAR).into(), FAR.into()) as i64;
        [cell(left)..cell(left + self.width as i64), cell(top)..cell(top + self.height as i64)]
    }

    /// Visits the tiles of this side that it meets. It goes through its own places or through the tiles, whichever
    /// are fewer.
    pub(crate) fn for_each_tile<T>(
        &self,
        side: i64,
        tiles: &HashMap<(i64, i64), T>,
        mut visit: impl FnMut((i64, i64), &T),
    ) {
        let Some(corner) = self.near_corner() else { return };
        let places = |cells: Range<i64>| cells.start.div_euclid(side)..(cells.end - 1).div_euclid(side) + 1;
        let [columns, rows] = self.near_cells(corner).map(places);
        if (columns.end - columns.start).saturating_mul(rows.end - rows.start) < tiles.len() as i64 {
            for place in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
                tiles.get(&place).inspect(|tile| visit(place, tile));
            }
        } else {
            let met = tiles.iter().filter(|((x, y), _)| columns.contains(x) && rows.contains(y));
            met.for_each(|(&place, tile)| visit(place, tile));
        }
    }
}
