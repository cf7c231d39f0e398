//! Squares of 32 by 32 cells: the leaves of HashLife, and the form in which cells leave every back end.

use std::cmp::Ordering;

use bytemuck::{Pod, Zeroable};

use crate::engine::life::cells::{Builder, Cells, EMPTY, NodeId};
use crate::engine::life::{Budget, BudgetError};

/// A leaf is a square of side 2^`LEAF_LEVEL`.
pub const LEAF_LEVEL: u32 = 5;

/// A leaf's top left cell is at 32 times its place.
pub type LeafPlace = (i64, i64);

/// Rows from the top. Bit `x` of a row is the cell in column `x`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Leaf(pub [u32; 32]);

impl Leaf {
    /// Adds one of the 8 by 8 blocks of [`Cells`], of which a leaf has four across and four down.
    pub fn add_block(&mut self, x: usize, y: usize, bits: u64) {
        for (row, byte) in self.0[8 * y..].iter_mut().zip(bits.to_le_bytes()) {
            *row |= u32::from(byte) << (8 * x);
        }
    }

    pub fn export(&self, builder: &mut Builder) -> NodeId {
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

/// The order in which a walk of a quadtree meets its leaves.
pub fn walk_order(a: &LeafPlace, b: &LeafPlace) -> Ordering {
    let rows_part_first = (a.1 ^ b.1).leading_zeros() <= (a.0 ^ b.0).leading_zeros();
    if rows_part_first { a.1.cmp(&b.1) } else { a.0.cmp(&b.0) }
}

/// The cells of the leaves at these places, each of which is listed once and has a live cell.
pub fn to_cells(
    mut places: Vec<LeafPlace>,
    leaf_at: impl Fn(LeafPlace) -> Leaf,
    budget: Budget,
) -> Result<Cells, BudgetError> {
    places.sort_unstable_by(walk_order);
    let farthest = places.iter().map(|&(x, y)| x.max(!x).max(y).max(!y)).max().unwrap_or(0);
    let depth = 1 + i64::BITS - farthest.leading_zeros();
    let budget = budget.holding(size_of_val(places.as_slice()))?;
    let mut export = Export { builder: Builder::default(), leaf_at, budget, half: 1 << (depth - 1) };
    let root = export.square(&places, depth)?;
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
