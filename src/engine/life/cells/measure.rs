//! Population and bounds, in time that follows the number of nodes.

use hashbrown::HashMap;
use num_bigint::{BigInt, BigUint};

use super::{Cells, EMPTY, LEAF_LEVEL};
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
        const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
        if self.is_empty() {
            return None;
        }
        let half = BigInt::from(1) << (self.level - 1);
        let left = self.margin([0, 2], [1, 3], |n| FIRST_COLUMN << n) - &half;
        let top = self.margin([0, 1], [2, 3], |n| 0xff << (8 * n)) - &half;
        let right = &half - 1 - self.margin([1, 3], [0, 2], |n| FIRST_COLUMN << (7 - n));
        let bottom = &half - 1 - self.margin([2, 3], [0, 1], |n| 0xff << (8 * (7 - n)));
        Some(Bounds::spanning((&left, &top), (&right, &bottom)))
    }

    /// The number of empty lines along one side of the root. `line(n)` masks a leaf's nth line from that side.
    fn margin(&self, near: [usize; 2], far: [usize; 2], line: fn(u32) -> u64) -> BigInt {
        let mut margin = BigUint::ZERO;
        let mut outermost = vec![self.root()];
        for level in (LEAF_LEVEL..self.level).rev() {
            let live = |side: [usize; 2]| -> Vec<_> {
                let quarters = outermost.iter().flat_map(|&node| side.map(|at| self.children(node)[at]));
                quarters.filter(|&quarter| quarter != EMPTY).collect()
            };
            let nearer = live(near);
            margin.set_bit(level.into(), nearer.is_empty());
            outermost = if nearer.is_empty() { live(far) } else { nearer };
            outermost.sort_unstable();
            outermost.dedup();
        }
        let bits = outermost.iter().fold(0, |bits, &leaf| bits | self.leaf(leaf));
        (margin + (0..8).take_while(|&n| bits & line(n) == 0).count()).into()
    }
}
