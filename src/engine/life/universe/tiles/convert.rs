//! Moving cells between tiles and trees, in patches of 16 by 16: a tile is three across, and a leaf two.

use hashbrown::HashSet;

use super::super::Halt;
use super::super::column::blocks_of;
use super::super::hashlife::{Leaf, Tree};
use super::{Place, SIDE, Tiles};
use crate::engine::Control;
use crate::engine::life::cells::Cells;

const PATCH: usize = 16;

/// Where one of a leaf's four patches lies.
struct Patch {
    tile: Place,
    in_tile: (usize, usize),
    in_leaf: (usize, usize),
}

fn patches((x, y): (i64, i64)) -> [Patch; 4] {
    [(0, 0), (PATCH, 0), (0, PATCH), (PATCH, PATCH)].map(|in_leaf| {
        let (x, y, side) = (32 * x + in_leaf.0 as i64, 32 * y + in_leaf.1 as i64, SIDE as i64);
        let in_tile = (x.rem_euclid(side) as usize, y.rem_euclid(side) as usize);
        Patch { tile: (x.div_euclid(side), y.div_euclid(side)), in_tile, in_leaf }
    })
}

impl Tiles {
    /// The tree must be [near](Tree::is_near).
    pub fn from_tree(tree: &Tree, limit: usize, control: &Control) -> Result<Self, Halt> {
        let mut tiles = Self::new(limit);
        tree.for_each_leaf(|place, leaf| {
            control.check()?;
            for Patch { tile, in_tile, in_leaf } in patches(place) {
                let rows: [u16; PATCH] = std::array::from_fn(|y| (leaf.0[in_leaf.1 + y] >> in_leaf.0) as u16);
                if rows != [0; PATCH] {
                    let id = tiles.find_or_add(tile)?;
                    tiles.census.touch(id);
                    for (row, bits) in tiles.now[id as usize].0[in_tile.1..].iter_mut().zip(rows) {
                        *row |= u64::from(bits) << in_tile.0;
                    }
                }
            }
            Ok(())
        })?;
        Ok(tiles)
    }

    pub fn store_in(&mut self, tree: &mut Tree, control: &Control) -> Result<(), Halt> {
        self.take_census();
        let mut seen = HashSet::with_capacity(2 * self.len());
        let corners = [(0, 0), (1, 0), (0, 1), (1, 1)];
        let places = self.inhabited().flat_map(|((x, y), _)| corners.map(|(dx, dy)| ((x >> 5) + dx, (y >> 5) + dy)));
        let leaves = places.filter(|&place| seen.insert(place)).map(|place| (place, self.leaf(place)));
        tree.load_leaves(leaves.filter(|(_, leaf)| *leaf != Leaf::default()), control)
    }

    fn leaf(&self, place: (i64, i64)) -> Leaf {
        let mut leaf = Leaf::default();
        for Patch { tile, in_tile, in_leaf } in patches(place) {
            let rows = &self.now[self.find(tile) as usize].0[in_tile.1..][..PATCH];
            for (row, bits) in leaf.0[in_leaf.1..].iter_mut().zip(rows) {
                *row |= u32::from((bits >> in_tile.0) as u16) << in_leaf.0;
            }
        }
        leaf
    }

    pub fn cells(&self) -> Cells {
        Cells::from_blocks(self.inhabited().flat_map(|(corner, tile)| blocks_of(corner, &tile.0)))
    }
}
