//! Moving cells between tiles and trees, in patches of 16 by 16: a tile is three across, and a leaf two.

use super::super::Halt;
use super::super::hashlife::Tree;
use super::super::leaf::{self, Leaf, LeafPlace, Leaves};
use super::{SIDE, TilePlace, Tiles};
use crate::engine::Control;
use crate::engine::life::cells::Layers;
use crate::engine::life::{Budget, BudgetError};

const PATCH: usize = 16;

/// How many tiles are added between checks of the outline's memory.
const CHECKED_TOGETHER: usize = 256;

/// Where one of a leaf's four patches lies.
struct Patch {
    tile: TilePlace,
    in_tile: (usize, usize),
    in_leaf: (usize, usize),
}

fn patches((x, y): LeafPlace) -> [Patch; 4] {
    [(0, 0), (PATCH, 0), (0, PATCH), (PATCH, PATCH)].map(|in_leaf| {
        let (x, y, side) = (32 * x + in_leaf.0 as i64, 32 * y + in_leaf.1 as i64, SIDE as i64);
        let in_tile = (x.rem_euclid(side) as usize, y.rem_euclid(side) as usize);
        Patch { tile: (x.div_euclid(side), y.div_euclid(side)), in_tile, in_leaf }
    })
}

impl<const LAYERS: usize> Tiles<LAYERS> {
    /// The tree must be [near](Tree::is_near).
    pub fn from_tree(tree: &Tree<Leaves<LAYERS>>, limit: usize, control: &Control) -> Result<Self, Halt> {
        let (mut tiles, mut checked) = (Self::new(limit), 0);
        tree.for_each_leaf(|place, leaves| {
            control.check()?;
            for (&Patch { tile, in_tile, in_leaf }, layer) in
                patches(place).iter().flat_map(|patch| (0..LAYERS).map(move |layer| (patch, layer)))
            {
                let rows: [u16; PATCH] = std::array::from_fn(|y| (leaves[layer].0[in_leaf.1 + y] >> in_leaf.0) as u16);
                if rows != [0; PATCH] {
                    let id = tiles.find_or_add(tile)?;
                    tiles.summaries.touch(id);
                    for (row, bits) in tiles.now[id as usize][layer].0[in_tile.1..].iter_mut().zip(rows) {
                        *row |= u64::from(bits) << in_tile.0;
                    }
                }
            }
            if tiles.len() >= checked + CHECKED_TOGETHER {
                checked = tiles.len();
                tiles.check_outline()?;
            }
            Ok(())
        })?;
        tiles.check_outline()?;
        Ok(tiles)
    }

    /// Brings the outline up to date, and fails if it leaves too little memory for the tiles.
    fn check_outline(&mut self) -> Result<(), Halt> {
        self.update_summaries();
        if self.len() > self.most_tiles() { Err(Halt::OutOfMemory) } else { Ok(()) }
    }

    pub fn store_in(&mut self, tree: &mut Tree<Leaves<LAYERS>>, control: &Control) -> Result<(), Halt> {
        self.update_summaries();
        let leaves_at = |place| std::array::from_fn(|layer| self.leaf(place, layer));
        tree.load_leaves(self.leaf_places(|| control.check())?, leaves_at, control)
    }

    /// The places of the leaves that have a live cell, once each.
    fn leaf_places<E>(&self, check: impl Fn() -> Result<(), E>) -> Result<Vec<LeafPlace>, E> {
        let mut places = Vec::new();
        for ((left, top), _) in self.inhabited() {
            check()?;
            for place in [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| ((left >> 5) + dx, (top >> 5) + dy)) {
                // Up to four tiles share a leaf. The one with its first live patch lists it.
                let is_live = |patch: &Patch| (0..LAYERS).any(|layer| self.patch(patch, layer) != [0; PATCH]);
                let first = patches(place).into_iter().find(is_live);
                if first.is_some_and(|patch| patch.tile == (left / SIDE as i64, top / SIDE as i64)) {
                    places.push(place);
                }
            }
        }
        Ok(places)
    }

    fn patch(&self, &Patch { tile, in_tile: (x, y), .. }: &Patch, layer: usize) -> [u16; PATCH] {
        let rows = &self.now[self.find(tile) as usize][layer].0[y..][..PATCH];
        std::array::from_fn(|y| (rows[y] >> x) as u16)
    }

    fn leaf(&self, place: LeafPlace, layer: usize) -> Leaf {
        let mut leaf = Leaf::default();
        for patch in patches(place) {
            let (x, y) = patch.in_leaf;
            for (row, bits) in leaf.0[y..].iter_mut().zip(self.patch(&patch, layer)) {
                *row |= u32::from(bits) << x;
            }
        }
        leaf
    }

    pub fn cells(&self, budget: Budget) -> Result<Layers, BudgetError> {
        leaf::to_layers::<LAYERS>(self.leaf_places(|| budget.check(0))?, |place, layer| self.leaf(place, layer), budget)
    }
}
