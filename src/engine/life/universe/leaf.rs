//! Squares of 32 by 32 cells: the leaves of HashLife for cells in bits, and the form in which they leave tiles.

use std::cmp::Ordering;

use bytemuck::{Pod, Zeroable};

use super::hashlife::{LeafKernel, Quarters, TreeLeaf};
use super::kernel::{Kernel, Square, prefetch};
use super::{Bitmap, Densities, Work};
use crate::engine::life::cells::{Builder, Cells, EMPTY, Layers, NodeId, Stack, shadows};
use crate::engine::life::rule::CellState;
use crate::engine::life::{Budget, BudgetError};

/// A leaf is a square of side 2^`LEAF_LEVEL`.
pub const LEAF_LEVEL: u32 = 5;

/// A leaf's top left cell is at its side times its place.
pub type LeafPlace = (i64, i64);

/// Rows from the top. Bit `x` of a row is the cell in column `x`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Leaf(pub [u32; 32]);

/// One leaf for each binary digit of the state, the lowest first.
pub type Leaves<const LAYERS: usize> = [Leaf; LAYERS];

impl Leaf {
    /// Adds one of the 8 by 8 blocks of [`Cells`], of which a leaf has four across and four down.
    fn add_block(&mut self, x: usize, y: usize, bits: u64) {
        for (row, byte) in self.0[8 * y..].iter_mut().zip(bits.to_le_bytes()) {
            *row |= u32::from(byte) << (8 * x);
        }
    }

    fn export(&self, builder: &mut Builder) -> NodeId {
        let block =
            |x: usize, y: usize| u64::from_le_bytes(std::array::from_fn(|row| (self.0[8 * y + row] >> (8 * x)) as u8));
        let corners = [(0, 0), (1, 0), (0, 1), (1, 1)];
        let quarters = corners.map(|(x, y)| {
            let blocks = corners.map(|(dx, dy)| builder.leaf(block(2 * x + dx, 2 * y + dy)));
            builder.branch(blocks)
        });
        builder.branch(quarters)
    }
}

/// The cells in any state but 0.
fn occupied<const LAYERS: usize>(leaves: &Leaves<LAYERS>) -> [u32; 32] {
    std::array::from_fn(|y| leaves.iter().fold(0, |row, leaf| row | leaf.0[y]))
}

impl<const LAYERS: usize> TreeLeaf for Leaves<LAYERS> {
    const LEVEL: u32 = LEAF_LEVEL;

    fn import(square: Stack) -> Self {
        let mut leaves = Self::zeroed();
        for (at, quarter) in (0..4).map(|at| (at, square.quarter(at))) {
            for within in 0..4 {
                for (leaf, bits) in leaves.iter_mut().zip(quarter.quarter(within).blocks()) {
                    leaf.add_block(at % 2 * 2 + within % 2, at / 2 * 2 + within / 2, bits);
                }
            }
        }
        leaves
    }

    fn export(&self, digit: u32, builder: &mut Builder) -> NodeId {
        self[digit as usize].export(builder)
    }

    fn digits(&self) -> CellState {
        self.iter().rev().fold(0, |digits, leaf| digits << 1 | CellState::from(*leaf != Leaf::default()))
    }

    fn population(&self, _live_states: CellState) -> u32 {
        occupied(self).iter().map(|row| row.count_ones()).sum()
    }

    fn shadows(&self) -> [u32; 2] {
        shadows(occupied(self))
    }

    fn shown<'a>(_find: impl FnOnce() -> &'a Self) -> CellState {
        1
    }

    fn draw(&self, (x, y): (i64, i64), zoom: u32, bitmap: &mut Bitmap) {
        let layers = self.map(|leaf| leaf.0.map(u64::from));
        bitmap.paint((-x, -y), zoom, (0, 0), layers.each_ref().map(|rows| &rows[..]));
    }

    fn weigh(&self, (x, y): (i64, i64), zoom: u32, _live_states: CellState, densities: &mut Densities) {
        densities.add_rows((-x, -y), zoom, (0, 0), &occupied(self).map(u64::from));
    }
}

impl<const LAYERS: usize> LeafKernel for Kernel<LAYERS> {
    type Leaf = Leaves<LAYERS>;

    fn cost(&self) -> Work {
        self.cost()
    }

    fn start_at(&mut self, is_odd: bool) {
        self.start_at(is_odd);
    }

    fn is_swapped(&self) -> bool {
        self.is_swapped()
    }

    #[inline(always)]
    fn vectorized<T>(&self, work: impl FnOnce() -> T) -> T {
        self.vectorized(work)
    }

    #[inline(always)]
    fn find_middles(&self, stored: &[Self::Leaf], squares: &[Quarters], generations: u32, middles: &mut [Self::Leaf]) {
        let fetch = |quarters: &Quarters| quarters.iter().for_each(|&id| prefetch(stored, id as usize));
        squares.iter().take(2).for_each(fetch);
        for (at, quarters) in squares.iter().enumerate() {
            if let Some(soon) = squares.get(at + 2) {
                fetch(soon);
            }
            let mut layers = assemble(stored, quarters);
            if generations > 0 {
                self.evolve(&mut layers, generations);
            }
            middles[at] = middle(&layers);
        }
    }
}

#[inline(always)]
fn assemble<const LAYERS: usize>(stored: &[Leaves<LAYERS>], quarters: &Quarters) -> [Square; LAYERS] {
    let mut squares = [Square::zeroed(); LAYERS];
    for (layer, square) in squares.iter_mut().enumerate() {
        for (half, rows) in square.0.as_chunks_mut::<32>().0.iter_mut().enumerate() {
            let (west, east) = (&stored[quarters[2 * half] as usize], &stored[quarters[2 * half + 1] as usize]);
            for (y, row) in rows.iter_mut().enumerate() {
                *row = u64::from(west[layer].0[y]) | u64::from(east[layer].0[y]) << 32;
            }
        }
    }
    squares
}

#[inline(always)]
fn middle<const LAYERS: usize>(squares: &[Square; LAYERS]) -> Leaves<LAYERS> {
    let mut leaves = Leaves::<LAYERS>::zeroed();
    for (leaf, square) in leaves.iter_mut().zip(squares) {
        for y in 0..32 {
            leaf.0[y] = (square.0[16 + y] >> 16) as u32;
        }
    }
    leaves
}

/// The order in which a walk of a quadtree meets its leaves.
pub fn walk_order(a: &LeafPlace, b: &LeafPlace) -> Ordering {
    let rows_part_first = (a.1 ^ b.1).leading_zeros() <= (a.0 ^ b.0).leading_zeros();
    if rows_part_first { a.1.cmp(&b.1) } else { a.0.cmp(&b.0) }
}

/// The cells of the leaves at these places, each of which is listed once and is not empty in every layer.
pub fn to_layers<const LAYERS: usize>(
    mut places: Vec<LeafPlace>,
    leaf_at: impl Fn(LeafPlace, usize) -> Leaf,
    budget: Budget,
) -> Result<Layers, BudgetError> {
    places.sort_unstable_by(walk_order);
    let (mut layers, mut budget) = (Vec::new(), budget.holding(size_of_val(places.as_slice()))?);
    for layer in 0..LAYERS {
        let cells = to_cells(&places, |place| leaf_at(place, layer), budget)?;
        if layer + 1 < LAYERS {
            budget = budget.holding(cells.memory())?;
        }
        layers.push(cells);
    }
    Ok(Layers::new(layers))
}

fn to_cells(places: &[LeafPlace], leaf_at: impl Fn(LeafPlace) -> Leaf, budget: Budget) -> Result<Cells, BudgetError> {
    let farthest = places.iter().map(|&(x, y)| x.max(!x).max(y).max(!y)).max().unwrap_or(0);
    let depth = 1 + i64::BITS - farthest.leading_zeros();
    let mut export = Export { builder: Builder::default(), leaf_at, budget, half: 1 << (depth - 1) };
    let root = export.square(places, depth)?;
    Ok(export.builder.finish(root, LEAF_LEVEL + depth))
}

struct Export<'a, F> {
    builder: Builder,
    leaf_at: F,
    budget: Budget<'a>,
    /// Half the side of the root, in leaves.
    half: i64,
}

impl<F: Fn(LeafPlace) -> Leaf> Export<'_, F> {
    /// The square of 2^`depth` leaves a side that holds these places.
    fn square(&mut self, places: &[LeafPlace], depth: u32) -> Result<NodeId, BudgetError> {
        self.budget.check(self.builder.memory())?;
        if depth == 0 {
            return Ok((self.leaf_at)(places[0]).export(&mut self.builder));
        }
        let half = self.half;
        let side = |at: i64| ((at + half) >> (depth - 1) & 1) as usize;
        let quarter = |(x, y): LeafPlace| 2 * side(y) + side(x);
        let mut quarters = [EMPTY; 4];
        for part in places.chunk_by(|&a, &b| quarter(a) == quarter(b)) {
            quarters[quarter(part[0])] = self.square(part, depth - 1)?;
        }
        Ok(self.builder.branch(quarters))
    }
}
