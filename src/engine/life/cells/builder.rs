use std::hash::BuildHasher;
use std::sync::Arc;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::{Cells, EMPTY, LEAF_LEVEL, Node, NodeId};
use crate::engine::life::Budget;

/// Makes a tree from its leaves up. Equal nodes get the same id.
pub struct Builder {
    nodes: Vec<Node>,
    ids: HashTable<NodeId>,
    hasher: DefaultHashBuilder,
}

impl Default for Builder {
    fn default() -> Self {
        Self::with_capacity(0)
    }
}

impl Builder {
    /// The peak for one node: its place in a list that has just doubled, and either the growing table or the last copy.
    pub const NODE_BYTES: usize = 56;

    pub fn with_capacity(nodes: usize) -> Self {
        let mut list = Vec::with_capacity(nodes + 1);
        list.push(Node::default());
        Self { nodes: list, ids: HashTable::with_capacity(nodes), hasher: DefaultHashBuilder::default() }
    }

    /// With room for about that many nodes, as far as a small part of the budget allows.
    pub fn within(nodes: usize, budget: Budget) -> Self {
        Self::with_capacity(nodes.min(budget.bytes_left() / (4 * Self::NODE_BYTES)))
    }

    /// The most bytes that it takes from now until it is finished, if no node is added.
    pub fn memory(&self) -> usize {
        self.nodes.len().max(self.nodes.capacity() / 2) * Self::NODE_BYTES
    }

    pub fn leaf(&mut self, bits: u64) -> NodeId {
        if bits == 0 { EMPTY } else { self.intern(Node::leaf(bits)) }
    }

    /// The children are of one level: north-west, north-east, south-west, south-east.
    pub fn branch(&mut self, children: [NodeId; 4]) -> NodeId {
        if children == [EMPTY; 4] { EMPTY } else { self.intern(Node(children)) }
    }

    pub(super) fn node(&self, id: NodeId) -> Node {
        self.nodes[id as usize]
    }

    fn intern(&mut self, node: Node) -> NodeId {
        let Self { nodes, ids, hasher } = self;
        let hash = |Node([a, b, c, d]): Node| {
            hasher.hash_one(u128::from(a) | u128::from(b) << 32 | u128::from(c) << 64 | u128::from(d) << 96)
        };
        let entry = ids.entry(hash(node), |&id| nodes[id as usize] == node, |&id| hash(nodes[id as usize]));
        *entry
            .or_insert_with(|| {
                nodes.push(node);
                (nodes.len() - 1) as NodeId
            })
            .get()
    }

    /// The cells under `root`, a branch of that level centred on the origin.
    pub fn finish(mut self, mut root: NodeId, mut level: u32) -> Cells {
        while level > LEAF_LEVEL + 1
            && let Some(middle) = self.middle_if_all(root)
        {
            (root, level) = (middle, level - 1);
        }
        drop(self.ids);
        if is_in_order(&self.nodes, root, &mut 1) {
            // Spares a large tree the memory of a second copy.
            self.nodes.truncate(root as usize + 1);
            self.nodes.shrink_to_fit();
            return Cells { nodes: Arc::new(self.nodes), level };
        }
        let mut kept = Vec::with_capacity(self.nodes.len());
        kept.push(Node::default());
        keep(&self.nodes, root, &mut vec![EMPTY; self.nodes.len()], &mut kept);
        kept.shrink_to_fit();
        Cells { nodes: Arc::new(kept), level }
    }

    /// The central square of half the side, if it holds every live cell.
    fn middle_if_all(&mut self, node: NodeId) -> Option<NodeId> {
        let quarters = self.node(node).0.map(|quarter| self.node(quarter).0);
        let rim_is_empty = (0..4).all(|quarter| (0..4).all(|at| at == 3 - quarter || quarters[quarter][at] == EMPTY));
        rim_is_empty.then(|| self.branch([0, 1, 2, 3].map(|quarter| quarters[quarter][3 - quarter])))
    }
}

/// Whether a walk from `id` finishes the nodes that it has not met in the order of their ids, from `next` on.
fn is_in_order(nodes: &[Node], id: NodeId, next: &mut NodeId) -> bool {
    if id < *next {
        return true;
    }
    let node = nodes[id as usize];
    let children_are = node.is_leaf() || node.0.iter().all(|&child| is_in_order(nodes, child, next));
    *next += 1;
    children_are && id + 1 == *next
}

/// Copies what `id` reaches into `kept`, and returns its id there.
fn keep(nodes: &[Node], id: NodeId, new_ids: &mut [NodeId], kept: &mut Vec<Node>) -> NodeId {
    if id != EMPTY && new_ids[id as usize] == EMPTY {
        let mut node = nodes[id as usize];
        if !node.is_leaf() {
            for child in &mut node.0 {
                *child = keep(nodes, *child, new_ids, kept);
            }
        }
        new_ids[id as usize] = kept.len() as NodeId;
        kept.push(node);
    }
    new_ids[id as usize]
}
