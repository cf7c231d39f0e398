//! Walking down every layer at once.

use super::{Cells, EMPTY, Layers, NodeId};
use crate::engine::life::rule::CellState;

const MOST_LAYERS: usize = CellState::BITS as usize;

/// One square of the plane, in each of the layers.
#[derive(Clone, Copy)]
pub struct Stack<'a> {
    layers: &'a [Cells],
    nodes: [NodeId; MOST_LAYERS],
    level: u32,
    /// The quarter that is nearest to the origin. The whole of a layer that is smaller than this square lies there.
    inner: usize,
}

impl Layers {
    /// The level of the largest layer.
    pub fn level(&self) -> u32 {
        self.layers().iter().map(Cells::level).max().unwrap_or_default()
    }

    /// The four squares of that level which meet at the origin. Together they must hold every cell.
    pub fn quarters(&self, level: u32) -> [Stack<'_>; 4] {
        [0, 1, 2, 3].map(|at| {
            let quarter = |layer: &Cells| layer.children(layer.root())[at];
            let nodes = std::array::from_fn(|digit| self.layers().get(digit).map_or(EMPTY, quarter));
            Stack { layers: self.layers(), nodes, level, inner: 3 - at }
        })
    }
}

impl Stack<'_> {
    pub fn level(&self) -> u32 {
        self.level
    }

    pub fn is_empty(&self) -> bool {
        self.nodes == [EMPTY; MOST_LAYERS]
    }

    /// Two stacks with the same key have the same cells. The few that hold the whole of a small layer have none.
    pub fn key(&self) -> Option<[NodeId; MOST_LAYERS]> {
        let is_exact = |(layer, node): (&Cells, NodeId)| node == EMPTY || layer.level() > self.level;
        self.layers.iter().zip(self.nodes).all(is_exact).then_some(self.nodes)
    }

    /// North-west, north-east, south-west or south-east, of a square above the leaves.
    pub fn quarter(&self, at: usize) -> Self {
        let mut quarter = Self { level: self.level - 1, ..*self };
        for (layer, node) in self.layers.iter().zip(&mut quarter.nodes) {
            if layer.level() > self.level {
                *node = layer.children(*node)[at];
            } else if at != self.inner {
                *node = EMPTY;
            }
        }
        quarter
    }

    /// The bits of each layer, at the level of the leaves.
    pub fn blocks(&self) -> impl Iterator<Item = u64> {
        self.layers.iter().zip(self.nodes).map(|(layer, node)| layer.leaf(node))
    }
}
