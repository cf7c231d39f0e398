//! HashLife: a quadtree in which equal squares are one node, and each node remembers its future.
//!
//! A node of level `n` is a square of side 2^n. Ids count within a level. The root is centred on the origin.

mod collect;
mod convert;
mod evolve;
mod index;
mod survey;
mod table;

use bytemuck::{Pod, Zeroable};
use num_bigint::BigInt;

use super::Halt;
use crate::engine::Control;
use table::{Node, Table};

pub use evolve::Step;

type Id = u32;

/// North-west, north-east, south-west, south-east.
type Quarters = [Id; 4];

/// A square of any level without a live cell.
const EMPTY: Id = 0;

const LEAF_LEVEL: u32 = 5;

/// The level of the lowest branches, which are the squares of the kernel.
const BASE_LEVEL: u32 = LEAF_LEVEL + 1;

/// 32 rows of 32 cells.
#[derive(Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Leaf(pub [u32; 32]);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Branch {
    quarters: Quarters,
    /// The middle of this square, one level down, after 2^(`leap` - 1) generations.
    future: Id,
    /// 0 while no future is known.
    leap: u32,
}

impl Node for Leaf {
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
        Self { quarters: *key, future: EMPTY, leap: 0 }
    }

    #[inline(always)]
    fn key(&self) -> &Quarters {
        &self.quarters
    }
}

pub struct Tree {
    leaves: Table<Leaf>,
    /// From [`BASE_LEVEL`] up.
    branches: Vec<Table<Branch>>,
    root: Id,
    level: u32,
    /// The bytes that the tables may still take.
    room: usize,
    /// The nodes, with their levels, that a step was working on when memory ran out.
    pinned: Vec<(u32, Id)>,
    scratch: evolve::Scratch,
}

impl Tree {
    /// An empty plane, whose tables may grow by `room` bytes.
    pub fn new(room: usize) -> Self {
        Self {
            leaves: Table::new(),
            branches: vec![Table::new()],
            root: EMPTY,
            level: BASE_LEVEL,
            room,
            pinned: Vec::new(),
            scratch: evolve::Scratch::default(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.leaves.bytes() + self.branches.iter().map(Table::bytes).sum::<usize>()
    }

    pub fn set_limit(&mut self, bytes: usize) {
        self.room = bytes.saturating_sub(self.bytes());
    }

    pub fn is_empty(&self) -> bool {
        self.root == EMPTY
    }

    /// The number of different leaves, in use or not.
    pub fn stored_leaves(&self) -> usize {
        self.leaves.nodes().len()
    }

    pub fn set_cell(&mut self, x: &BigInt, y: &BigInt, alive: bool) -> Result<(), Halt> {
        while u64::from(self.level) <= x.bits().max(y.bits()) {
            self.expand(&Control::new())?;
        }
        let half = BigInt::from(1) << (self.level - 1);
        let (x, y): (BigInt, BigInt) = (x + &half, y + &half);
        let mut path = Vec::new();
        let mut node = self.root;
        for level in (BASE_LEVEL..=self.level).rev() {
            let at = 2 * usize::from(y.bit((level - 1).into())) + usize::from(x.bit((level - 1).into()));
            path.push((level, self.quarters(level, node), at));
            node = self.quarters(level, node)[at];
        }
        let [column, row] = [x, y].map(|place| place.iter_u32_digits().next().unwrap_or(0) % 32);
        let mut leaf = *self.leaf(node);
        leaf.0[row as usize] = leaf.0[row as usize] & !(1 << column) | u32::from(alive) << column;
        node = self.add_leaf(&leaf)?;
        for (level, mut quarters, at) in path.into_iter().rev() {
            quarters[at] = node;
            node = self.join(level, quarters)?;
        }
        self.root = node;
        Ok(())
    }

    #[inline(always)]
    fn table(&self, level: u32) -> &Table<Branch> {
        &self.branches[(level - BASE_LEVEL) as usize]
    }

    #[inline(always)]
    fn table_mut(&mut self, level: u32) -> &mut Table<Branch> {
        &mut self.branches[(level - BASE_LEVEL) as usize]
    }

    fn quarters(&self, level: u32, branch: Id) -> Quarters {
        self.table(level).nodes()[branch as usize].quarters
    }

    fn leaf(&self, leaf: Id) -> &Leaf {
        &self.leaves.nodes()[leaf as usize]
    }

    /// Appends to `ids` the branch of that level for each set of quarters.
    fn join_all(&mut self, level: u32, keys: &[Quarters], ids: &mut Vec<Id>, control: &Control) -> Result<(), Halt> {
        let at = (level - BASE_LEVEL) as usize;
        if at >= self.branches.len() {
            self.branches.resize_with(at + 1, Table::new);
        }
        self.branches[at].intern(keys, ids, &mut self.room, control)
    }

    fn join(&mut self, level: u32, quarters: Quarters) -> Result<Id, Halt> {
        let mut ids = Vec::new();
        self.join_all(level, &[quarters], &mut ids, &Control::new())?;
        Ok(ids[0])
    }

    fn add_leaf(&mut self, leaf: &Leaf) -> Result<Id, Halt> {
        let mut ids = Vec::new();
        self.leaves.intern(&[*leaf], &mut ids, &mut self.room, &Control::new())?;
        Ok(ids[0])
    }

    /// Doubles the side of the root.
    fn expand(&mut self, control: &Control) -> Result<(), Halt> {
        let [nw, ne, sw, se] = self.quarters(self.level, self.root);
        let padded = [[0, 0, 0, nw], [0, 0, ne, 0], [0, sw, 0, 0], [se, 0, 0, 0]];
        let mut ids = Vec::new();
        self.join_all(self.level, &padded, &mut ids, control)?;
        self.join_all(self.level + 1, &[[ids[0], ids[1], ids[2], ids[3]]], &mut ids, control)?;
        (self.root, self.level) = (ids[4], self.level + 1);
        Ok(())
    }

    /// Halves the side of the root for as long as that loses no cell.
    fn trim(&mut self, control: &Control) -> Result<(), Halt> {
        while self.level > BASE_LEVEL {
            let mut grid = self.quarters(self.level, self.root).map(|quarter| self.quarters(self.level - 1, quarter));
            let middle = [0, 1, 2, 3].map(|at| std::mem::take(&mut grid[at][3 - at]));
            if grid != [[EMPTY; 4]; 4] {
                break;
            }
            let mut ids = Vec::new();
            self.join_all(self.level - 1, &[middle], &mut ids, control)?;
            (self.root, self.level) = (ids[0], self.level - 1);
        }
        Ok(())
    }
}
