//! Moving cells into a tree and out of it.

use hashbrown::HashMap;

use super::super::Halt;
use super::{BASE_LEVEL, EMPTY, Id, LEAF_LEVEL, Leaf, Quarters, Tree};
use crate::engine::Control;
use crate::engine::life::cells::{self, Builder, Cells, NodeId};

/// The highest root whose cells all have coordinates that tiles can hold.
const NEAR_LEVEL: u32 = 60;

impl Tree {
    /// Replaces the cells, and keeps what is known of futures.
    pub fn load(&mut self, cells: &Cells) -> Result<(), Halt> {
        if cells.level() < BASE_LEVEL {
            let mut leaves = [Leaf::default(); 4];
            cells.for_each_block(|x, y, bits| {
                let quarter = 2 * usize::from(y >= 0) + usize::from(x >= 0);
                leaves[quarter].add_block((x & 3) as usize, (y & 3) as usize, bits);
            });
            return self.load_leaves([(-1, -1), (0, -1), (-1, 0), (0, 0)].into_iter().zip(leaves), &Control::new());
        }
        let root = self.import(cells, cells.level(), cells.root(), &mut vec![EMPTY; cells.node_count()])?;
        (self.root, self.level) = (root, cells.level());
        Ok(())
    }

    fn import(&mut self, cells: &Cells, level: u32, node: NodeId, known: &mut [Id]) -> Result<Id, Halt> {
        if node == cells::EMPTY || known[node as usize] != EMPTY {
            return Ok(known[node as usize]);
        }
        let mut quarters = cells.children(node);
        let id = if level == LEAF_LEVEL {
            let mut leaf = Leaf::default();
            for (x, y) in (0..16).map(|at| (at % 4, at / 4)) {
                leaf.add_block(x, y, cells.leaf(cells.children(quarters[y / 2 * 2 + x / 2])[y % 2 * 2 + x % 2]));
            }
            self.add_leaf(&leaf)?
        } else {
            for quarter in &mut quarters {
                *quarter = self.import(cells, level - 1, *quarter, known)?;
            }
            self.join(level, quarters)?
        };
        known[node as usize] = id;
        Ok(id)
    }

    /// Replaces the cells by leaves, each with its top left cell at 32 times its place.
    pub fn load_leaves(
        &mut self,
        leaves: impl Iterator<Item = ((i64, i64), Leaf)>,
        control: &Control,
    ) -> Result<(), Halt> {
        let (mut places, mut ids) = (Vec::new(), Vec::new());
        for (place, leaf) in leaves {
            control.check()?;
            places.push(place);
            self.leaves.intern(&[leaf], &mut ids, &mut self.room, control)?;
        }
        for level in BASE_LEVEL.. {
            let is_root = places.iter().all(|(x, y)| (-1..1).contains(x) && (-1..1).contains(y));
            let shift = i64::from(is_root);
            let mut parents = HashMap::<_, Quarters>::with_capacity(places.len() / 2);
            for ((x, y), id) in places.into_iter().zip(ids.drain(..)) {
                control.check()?;
                let (x, y) = (x + shift, y + shift);
                parents.entry((x >> 1, y >> 1)).or_default()[(2 * (y & 1) + (x & 1)) as usize] = id;
            }
            let keys: Vec<_>;
            (places, keys) = parents.into_iter().unzip();
            self.join_all(level, &keys, &mut ids, control)?;
            if is_root {
                (self.root, self.level) = (ids.pop().unwrap_or(EMPTY), level);
                break;
            }
        }
        Ok(())
    }

    /// Whether [`Self::for_each_leaf`] can place every leaf.
    pub fn is_near(&mut self) -> bool {
        // A root that cannot be trimmed only looks larger than it is.
        self.trim(&Control::new()).ok();
        self.level <= NEAR_LEVEL
    }

    /// Visits the leaves that hold a live cell, placed as in [`Self::load_leaves`].
    pub fn for_each_leaf(&self, mut visit: impl FnMut((i64, i64), &Leaf) -> Result<(), Halt>) -> Result<(), Halt> {
        let corner = -1 << (self.level - BASE_LEVEL);
        let mut pending = vec![(self.level, self.root, corner, corner)];
        while let Some((level, node, x, y)) = pending.pop() {
            if node != EMPTY && level == LEAF_LEVEL {
                visit((x, y), self.leaf(node))?;
            } else if node != EMPTY {
                let (half, quarters) = (1 << (level - BASE_LEVEL), self.quarters(level, node));
                pending.extend(
                    [3, 2, 1, 0].map(|at| (level - 1, quarters[at as usize], x + at % 2 * half, y + at / 2 * half)),
                );
            }
        }
        Ok(())
    }

    pub fn cells(&self) -> Cells {
        let mut builder = Builder::default();
        let root = self.export(self.level, self.root, &mut builder, &mut HashMap::new());
        builder.finish(root, self.level)
    }

    fn export(&self, level: u32, node: Id, builder: &mut Builder, known: &mut HashMap<(u32, Id), NodeId>) -> NodeId {
        if node == EMPTY {
            return cells::EMPTY;
        }
        if let Some(&id) = known.get(&(level, node)) {
            return id;
        }
        let quarters = if level == LEAF_LEVEL {
            let corners = [(0, 0), (1, 0), (0, 1), (1, 1)];
            corners.map(|(x, y)| {
                let blocks = corners.map(|(dx, dy)| builder.leaf(self.leaf(node).block(2 * x + dx, 2 * y + dy)));
                builder.branch(blocks)
            })
        } else {
            self.quarters(level, node).map(|quarter| self.export(level - 1, quarter, builder, known))
        };
        *known.entry((level, node)).or_insert(builder.branch(quarters))
    }
}

/// Blocks are the 8 by 8 leaves of [`Cells`].
impl Leaf {
    fn block(&self, x: usize, y: usize) -> u64 {
        u64::from_le_bytes(std::array::from_fn(|row| (self.0[8 * y + row] >> (8 * x)) as u8))
    }

    fn add_block(&mut self, x: usize, y: usize, bits: u64) {
        for (row, byte) in self.0[8 * y..].iter_mut().zip(bits.to_le_bytes()) {
            *row |= u32::from(byte) << (8 * x);
        }
    }
}
