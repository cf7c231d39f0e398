//! Population and bounds, in time that follows the number of nodes.

use hashbrown::HashMap;
use num_bigint::{BigInt, BigUint};

use super::{Cells, EMPTY, LEAF_LEVEL, NodeId};
use crate::engine::life::Bounds;

impl Cells {
    pub fn population(&self) -> BigUint {
        self.total(u64::count_ones)
    }

    /// The sum of `weigh` over all the 8 by 8 blocks that hold a live cell.
    pub fn total(&self, weigh: impl Fn(u64) -> u32) -> BigUint {
        let mut small = Vec::<u64>::with_capacity(self.nodes.len());
        // The counts that are `u64::MAX` in `small`.
        let mut large = HashMap::<u32, BigUint>::new();
        let exact = |id: u32, small: &[u64], large: &HashMap<u32, BigUint>| {
            large.get(&id).cloned().unwrap_or_else(|| small[id as usize].into())
        };
        small.push(0);
        for (id, node) in (1..).zip(&self.nodes[1..]) {
            let count = if node.is_leaf() {
                weigh(node.bits()).into()
            } else {
                node.0.iter().fold(0, |sum: u64, &child| sum.saturating_add(small[child as usize]))
            };
            if count == u64::MAX {
                large.insert(id, node.0.iter().map(|&child| exact(child, &small, &large)).sum());
            }
            small.push(count);
        }
        exact(self.root(), &small, &large)
    }

    pub fn bounds(&self) -> Option<Bounds> {
        self.bounds_under(self.root(), self.level)
    }
}

impl Quadtree for Cells {
    const LEAF_LEVEL: u32 = LEAF_LEVEL;

    fn quarters_at(&self, _level: u32, branch: NodeId) -> [NodeId; 4] {
        self.children(branch)
    }

    fn shadows(&self, leaf: NodeId) -> [u32; 2] {
        shadows(self.leaf(leaf).to_le_bytes().map(u32::from))
    }
}

/// A bit for each column of these rows that has a live cell, and a bit for each such row.
pub fn shadows(rows: impl IntoIterator<Item = u32>) -> [u32; 2] {
    (0..).zip(rows).fold([0, 0], |[columns, rows], (y, row)| [columns | row, rows | u32::from(row != 0) << y])
}

/// What it takes to measure a tree. HashLife's has larger leaves than [`Cells`].
pub trait Quadtree {
    const LEAF_LEVEL: u32;

    fn quarters_at(&self, level: u32, branch: NodeId) -> [NodeId; 4];

    /// The [`shadows`] of a leaf.
    fn shadows(&self, leaf: NodeId) -> [u32; 2];

    fn bounds_under(&self, root: NodeId, level: u32) -> Option<Bounds> {
        if root == EMPTY {
            return None;
        }
        let (half, last) = (BigInt::from(1) << (level - 1), (1 << Self::LEAF_LEVEL) - 1);
        let margin = |near, far, in_leaf: &dyn Fn([u32; 2]) -> u32| self.margin((root, level), near, far, in_leaf);
        let left = margin([0, 2], [1, 3], &|[columns, _]| columns.trailing_zeros()) - &half;
        let top = margin([0, 1], [2, 3], &|[_, rows]| rows.trailing_zeros()) - &half;
        let right = &half - 1 - margin([1, 3], [0, 2], &|[columns, _]| last - columns.ilog2());
        let bottom = &half - 1 - margin([2, 3], [0, 1], &|[_, rows]| last - rows.ilog2());
        Some(Bounds::spanning((&left, &top), (&right, &bottom)))
    }

    /// The number of empty lines along one side of the root. `in_leaf` tells the same from a leaf's shadows.
    fn margin(
        &self,
        (root, top): (NodeId, u32),
        near: [usize; 2],
        far: [usize; 2],
        in_leaf: &dyn Fn([u32; 2]) -> u32,
    ) -> BigInt {
        let mut margin = BigUint::ZERO;
        let mut outermost = vec![root];
        for level in (Self::LEAF_LEVEL..top).rev() {
            let live = |side: [usize; 2]| -> Vec<_> {
                let quarters = outermost.iter().flat_map(|&node| side.map(|at| self.quarters_at(level + 1, node)[at]));
                quarters.filter(|&quarter| quarter != EMPTY).collect()
            };
            let nearer = live(near);
            margin.set_bit(level.into(), nearer.is_empty());
            outermost = if nearer.is_empty() { live(far) } else { nearer };
            outermost.sort_unstable();
            outermost.dedup();
        }
        (margin + outermost.iter().map(|&leaf| in_leaf(self.shadows(leaf))).min().unwrap_or(0)).into()
    }
}
