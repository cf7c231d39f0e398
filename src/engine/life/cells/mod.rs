//! A set of cells of any size, as a quadtree in which equal squares are stored once.
//!
//! A node of level `n` is a square of side 2^n. The root is centred on the origin: the top left cell of its
//! south-east quarter is (0, 0).

mod builder;
mod edit;
mod layers;
mod layers_edit;
mod measure;
mod plotter;
mod scatter;
mod spans;
mod stack;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use num_bigint::BigInt;

pub use builder::Builder;
pub use layers::{FoldedNode, Layers};
pub use measure::{Quadtree, shadows};
pub use plotter::Plotter;
pub use scatter::Scatter;
pub use stack::Stack;

/// Names a node within one [`Cells`] or [`Builder`]. Children have smaller ids than their parents.
pub type NodeId = u32;

/// A square of any level without a live cell.
pub const EMPTY: NodeId = 0;

/// Leaves are 8 by 8 cells. Bit `8 * y + x` of a leaf is the cell in column `x` and row `y`.
pub const LEAF_LEVEL: u32 = 3;

/// Immutable and cheap to clone. Equal sets have equal trees, so comparing and hashing are exact.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cells {
    /// Only those that the root reaches, in the order in which a walk finishes them. The root is last.
    nodes: Arc<Vec<Node>>,
    level: u32,
}

/// Four children, or the two halves of a leaf followed by a mark.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Node([u32; 4]);

impl Node {
    const LEAF_MARK: u32 = u32::MAX;

    fn leaf(bits: u64) -> Self {
        Self([bits as u32, (bits >> 32) as u32, Self::LEAF_MARK, Self::LEAF_MARK])
    }

    fn is_leaf(self) -> bool {
        self.0[3] == Self::LEAF_MARK
    }

    fn bits(self) -> u64 {
        u64::from(self.0[0]) | u64::from(self.0[1]) << 32
    }
}

impl Default for Cells {
    fn default() -> Self {
        Self { nodes: Arc::new(vec![Node::default()]), level: LEAF_LEVEL + 1 }
    }
}

impl Cells {
    pub fn root(&self) -> NodeId {
        (self.nodes.len() - 1) as NodeId
    }

    /// The level of the root: the smallest that holds every cell, but above that of a leaf.
    pub fn level(&self) -> u32 {
        self.level
    }

    /// The quarters of a node above the leaves: north-west, north-east, south-west, south-east.
    pub fn children(&self, branch: NodeId) -> [NodeId; 4] {
        self.nodes[branch as usize].0
    }

    pub fn leaf(&self, leaf: NodeId) -> u64 {
        self.nodes[leaf as usize].bits()
    }

    /// Every id is below this.
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    pub fn is_empty(&self) -> bool {
        self.root() == EMPTY
    }

    /// The memory that it holds, in bytes.
    pub fn memory(&self) -> usize {
        size_of_val(self.nodes.as_slice())
    }

    /// The same for clones, which share their memory.
    pub fn address(&self) -> usize {
        Arc::as_ptr(&self.nodes).addr()
    }

    /// Calls `visit(x, y, bits)` for every leaf with a live cell, placed as in [`Self::from_blocks`].
    /// The level must be at most 64, and the time follows the area covered, not the number of nodes.
    pub fn for_each_block(&self, mut visit: impl FnMut(i64, i64, u64)) {
        let corner = -1 << (self.level - LEAF_LEVEL - 1);
        let mut pending = vec![(self.root(), self.level, corner, corner)];
        while let Some((node, level, x, y)) = pending.pop() {
            match level {
                _ if node == EMPTY => {}
                LEAF_LEVEL => visit(x, y, self.leaf(node)),
                _ => {
                    let half = 1 << (level - LEAF_LEVEL - 1);
                    let quarters = self.children(node).into_iter().zip([(0, 0), (half, 0), (0, half), (half, half)]);
                    pending.extend(quarters.rev().map(|(child, (dx, dy))| (child, level - 1, x + dx, y + dy)));
                }
            }
        }
    }

    /// Every live cell, quarter by quarter. They are found as they are asked for, so there may be any number.
    pub fn each(&self) -> impl Iterator<Item = (BigInt, BigInt)> {
        let corner = BigInt::from(-1) << (self.level - 1);
        let mut pending = vec![(self.root(), self.level, corner.clone(), corner)];
        let leaves = std::iter::from_fn(move || {
            loop {
                let (node, level, x, y) = pending.pop()?;
                if level == LEAF_LEVEL {
                    return Some((self.leaf(node), x, y));
                }
                let half = BigInt::from(1) << (level - 1);
                let quarters = self.children(node).into_iter().enumerate().rev().filter(|&(_, child)| child != EMPTY);
                pending.extend(
                    quarters.map(|(at, child)| (child, level - 1, &x + &half * (at % 2), &y + &half * (at / 2))),
                );
            }
        });
        leaves.flat_map(|(bits, x, y)| {
            (0..64).filter(move |bit| bits >> bit & 1 == 1).map(move |bit| (&x + bit % 8, &y + bit / 8))
        })
    }

    /// The live cells in reading order, under the same terms as [`Self::for_each_block`].
    pub fn points(&self) -> Vec<(i64, i64)> {
        let mut points = Vec::new();
        self.for_each_block(|x, y, bits| {
            points.extend((0..64).filter(|bit| bits >> bit & 1 == 1).map(|bit| (8 * x + bit % 8, 8 * y + bit / 8)));
        });
        points.sort_unstable_by_key(|&(x, y)| (y, x));
        points
    }
}
