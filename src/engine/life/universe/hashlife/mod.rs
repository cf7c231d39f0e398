//! HashLife: a quadtree in which equal squares are one node, and each node remembers its future.
//!
//! A node of level `n` is a square of side 2^n. Ids count within a level. The root is centred on the origin.

mod collect;
mod convert;
mod evolve;
mod index;
mod leaves;
mod measure;
mod table;

use bytemuck::{Pod, Zeroable};

use super::{Halt, Work};
use crate::engine::Control;
use table::{Node, Table};

pub use evolve::Step;
pub use leaves::{LeafKernel, TreeLeaf};
pub use measure::NodeCounts;

type Id = u32;

/// North-west, north-east, south-west, south-east.
pub type Quarters = [Id; 4];

/// A square of any level without a live cell.
const EMPTY: Id = 0;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Branch {
    quarters: Quarters,
    /// The middle of this square, one level down, as far ahead as the tag says.
    future: Id,
    tag: FutureTag,
}

/// How far ahead a future lies, and the epoch in which it was last of use.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
struct FutureTag(u32);

impl FutureTag {
    /// No future is known.
    const NONE: Self = Self(0);
    /// The node is in a batch whose futures are being found.
    const QUEUED: Self = Self(u32::MAX);

    /// For a future 2^`exponent` generations ahead. See [`LeafKernel::is_swapped`].
    fn new(exponent: u32, is_swapped: bool, epoch: u16) -> Self {
        Self(u32::from(epoch) << 16 | u32::from(is_swapped) << 15 | (exponent + 1))
    }

    fn has_same_reach(self, other: Self) -> bool {
        self.0 as u16 == other.0 as u16
    }

    fn is_younger_than(self, epochs: u16, now: u16) -> bool {
        (self != Self::NONE) & (now.wrapping_sub((self.0 >> 16) as u16) < epochs)
    }
}

impl<L: TreeLeaf> Node for L {
    type Key = Self;

    #[inline(always)]
    fn new(key: &Self) -> Self {
        *key
    }

    #[inline(always)]
    fn key(&self) -> &Self {
        self
    }
}

impl Node for Branch {
    type Key = Quarters;

    #[inline(always)]
    fn new(key: &Quarters) -> Self {
        Self { quarters: *key, future: EMPTY, tag: FutureTag::NONE }
    }

    #[inline(always)]
    fn key(&self) -> &Quarters {
        &self.quarters
    }
}

pub struct Tree<L> {
    leaves: Table<L>,
    /// From [`Self::BASE_LEVEL`] up.
    branches: Vec<Table<Branch>>,
    root: Id,
    level: u32,
    limit: usize,
    /// The bytes that the tables may still take.
    bytes_left: usize,
    /// The total cost of all steps so far.
    work: Work,
    /// The nodes, with their levels, that a step was working on when memory ran out.
    pinned: Vec<(u32, Id)>,
    scratch: evolve::Scratch<L>,
}

impl<L: TreeLeaf> Tree<L> {
    /// The level of the lowest branches, which are the squares of the kernel.
    const BASE_LEVEL: u32 = L::LEVEL + 1;

    /// An empty plane, that may take `limit` bytes.
    pub fn new(limit: usize) -> Self {
        Self {
            leaves: Table::new(),
            branches: vec![Table::new()],
            root: EMPTY,
            level: Self::BASE_LEVEL,
            limit,
            bytes_left: limit,
            work: 0,
            pinned: Vec::new(),
            scratch: evolve::Scratch::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.leaves.bytes() + self.branches.iter().map(Table::bytes).sum::<usize>()
    }

    pub fn set_limit(&mut self, bytes: usize) {
        (self.limit, self.bytes_left) = (bytes, bytes.saturating_sub(self.bytes()));
    }

    pub fn work(&self) -> Work {
        self.work
    }

    /// A coarse measure of time, by work done. Some twenty epochs pass while steps fill the memory.
    fn epoch(&self) -> u16 {
        (self.work >> (self.limit / 8).max(1).ilog2()) as u16
    }

    pub fn is_empty(&self) -> bool {
        self.root == EMPTY
    }

    /// The number of different leaves, in use or not.
    pub fn stored_leaves(&self) -> usize {
        self.leaves.nodes().len()
    }

    #[inline(always)]
    fn table(&self, level: u32) -> &Table<Branch> {
        &self.branches[(level - Self::BASE_LEVEL) as usize]
    }

    #[inline(always)]
    fn table_mut(&mut self, level: u32) -> &mut Table<Branch> {
        &mut self.branches[(level - Self::BASE_LEVEL) as usize]
    }

    fn quarters(&self, level: u32, branch: Id) -> Quarters {
        self.table(level).nodes()[branch as usize].quarters
    }

    fn leaf(&self, leaf: Id) -> &L {
        &self.leaves.nodes()[leaf as usize]
    }

    /// Appends to `ids` the branch of that level for each set of quarters.
    fn join_all(&mut self, level: u32, keys: &[Quarters], ids: &mut Vec<Id>, control: &Control) -> Result<(), Halt> {
        let at = (level - Self::BASE_LEVEL) as usize;
        if at >= self.branches.len() {
            self.branches.resize_with(at + 1, Table::new);
        }
        self.branches[at].intern(keys, ids, &mut self.bytes_left, control)
    }

    fn join(&mut self, level: u32, quarters: Quarters, control: &Control) -> Result<Id, Halt> {
        let mut ids = Vec::new();
        self.join_all(level, &[quarters], &mut ids, control)?;
        Ok(ids[0])
    }

    fn add_leaf(&mut self, leaf: &L, control: &Control) -> Result<Id, Halt> {
        let mut ids = Vec::new();
        self.leaves.intern(&[*leaf], &mut ids, &mut self.bytes_left, control)?;
        Ok(ids[0])
    }

    /// Doubles the side of the root, with empty space all round.
    fn expand(&mut self, control: &Control) -> Result<(), Halt> {
        let [nw, ne, sw, se] = self.quarters(self.level, self.root);
        let padded = [[0, 0, 0, nw], [0, 0, ne, 0], [0, sw, 0, 0], [se, 0, 0, 0]];
        let mut ids = Vec::new();
        self.join_all(self.level, &padded, &mut ids, control)?;
        self.root = self.join(self.level + 1, [ids[0], ids[1], ids[2], ids[3]], control)?;
        self.level += 1;
        Ok(())
    }

    /// The level and the quarters of the smallest root that would hold every cell.
    fn smallest_root(&self) -> (u32, Quarters) {
        let (mut level, mut quarters) = (self.level, self.quarters(self.level, self.root));
        while level > Self::BASE_LEVEL {
            let mut grid = quarters.map(|quarter| self.quarters(level - 1, quarter));
            let middle = [0, 1, 2, 3].map(|at| std::mem::take(&mut grid[at][3 - at]));
            if grid != [[EMPTY; 4]; 4] {
                break;
            }
            (level, quarters) = (level - 1, middle);
        }
        (level, quarters)
    }

    /// Shrinks the root to the smallest that holds every cell.
    fn trim(&mut self, control: &Control) -> Result<(), Halt> {
        let (level, quarters) = self.smallest_root();
        (self.root, self.level) = (self.join(level, quarters, control)?, level);
        Ok(())
    }
}
