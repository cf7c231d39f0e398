//! Moving cells into a tree and out of it.

use hashbrown::HashMap;

use super::super::Halt;
use super::super::leaf::{LeafPlace, walk_order};
use super::{BASE_LEVEL, EMPTY, Id, LEAF_LEVEL, Leaf, Quarters, Tree};
use crate::engine::Control;
use crate::engine::life::cells::{self, Builder, Cells, NodeId};
use crate::engine::life::{Budget, BudgetError};

/// The highest root whose cells all have coordinates that tiles can hold.
const NEAR_LEVEL: u32 = 60;

impl Tree {
    /// Replaces the cells, and keeps what is known of futures.
    pub fn load(&mut self, cells: &Cells, control: &Control) -> Result<(), Halt> {
        if cells.level() < BASE_LEVEL {
            let mut leaves = [Leaf::default(); 4];
            cells.for_each_block(|x, y, bits| {
                let quarter = 2 * usize::from(y >= 0) + usize::from(x >= 0);
                leaves[quarter].add_block((x & 3) as usize, (y & 3) as usize, bits);
            });
            let leaf_at = |(x, y): LeafPlace| leaves[(2 * (y + 1) + x + 1) as usize];
            return self.load_leaves(vec![(-1, -1), (0, -1), (-1, 0), (0, 0)], leaf_at, control);
        }
        let root = self.import(cells, cells.level(), cells.root(), &mut vec![EMPTY; cells.node_count()], control)?;
        (self.root, self.level) = (root, cells.level());
        Ok(())
    }

    fn import(
        &mut self,
        cells: &Cells,
        level: u32,
        node: NodeId,
        known: &mut [Id],
        control: &Control,
    ) -> Result<Id, Halt> {
        if node == cells::EMPTY || known[node as usize] != EMPTY {
            return Ok(known[node as usize]);
        }
        control.check()?;
        let mut quarters = cells.children(node);
        let id = if level == LEAF_LEVEL {
            let mut leaf = Leaf::default();
            for (x, y) in (0..16).map(|at| (at % 4, at / 4)) {
                leaf.add_block(x, y, cells.leaf(cells.children(quarters[y / 2 * 2 + x / 2])[y % 2 * 2 + x % 2]));
            }
            self.add_leaf(&leaf, control)?
        } else {
            for quarter in &mut quarters {
                *quarter = self.import(cells, level - 1, *quarter, known, control)?;
            }
            self.join(level, quarters, control)?
        };
        known[node as usize] = id;
        Ok(id)
    }

    /// Replaces the cells by the leaves at these places, each of which is listed once.
    pub fn load_leaves(
        &mut self,
        mut places: Vec<LeafPlace>,
        leaf_at: impl Fn(LeafPlace) -> Leaf,
        control: &Control,
    ) -> Result<(), Halt> {
        places.sort_unstable_by(walk_order);
        let mut ids = Vec::with_capacity(places.len());
        for &place in &places {
            control.check()?;
            self.leaves.intern(&[leaf_at(place)], &mut ids, &mut self.bytes_left, control)?;
        }
        for level in BASE_LEVEL.. {
            control.check()?;
            let is_root = places.iter().all(|(x, y)| (-1..1).contains(x) && (-1..1).contains(y));
            let shift = i64::from(is_root);
            let (mut parents, mut keys) = (Vec::new(), Vec::<Quarters>::new());
            for ((x, y), id) in places.into_iter().zip(ids.drain(..)) {
                let (x, y) = (x + shift, y + shift);
                if parents.last() != Some(&(x >> 1, y >> 1)) {
                    parents.push((x >> 1, y >> 1));
                    keys.push([EMPTY; 4]);
                }
                keys[parents.len() - 1][(2 * (y & 1) + (x & 1)) as usize] = id;
            }
            places = parents;
            self.join_all(level, &keys, &mut ids, control)?;
            if is_root {
                (self.root, self.level) = (ids.pop().unwrap_or(EMPTY), level);
                break;
            }
        }
        Ok(())
    }

    /// Whether every cell is near enough to the origin for tiles and for [`Self::for_each_leaf`].
    pub fn is_near(&self) -> bool {
        self.smallest_root().0 <= NEAR_LEVEL
    }

    /// Visits the leaves that hold a live cell.
    pub fn for_each_leaf(&self, mut visit: impl FnMut(LeafPlace, &Leaf) -> Result<(), Halt>) -> Result<(), Halt> {
        let placed = |level: u32, quarters: Quarters, (x, y): LeafPlace| {
            let half = 1 << (level - BASE_LEVEL);
            [3, 2, 1, 0].map(|at| (level - 1, quarters[at as usize], (x + at % 2 * half, y + at / 2 * half)))
        };
        let (level, quarters) = self.smallest_root();
        let corner = -1 << (level - BASE_LEVEL);
        let mut pending = placed(level, quarters, (corner, corner)).to_vec();
        while let Some((level, node, place)) = pending.pop() {
            if node != EMPTY && level == LEAF_LEVEL {
                visit(place, self.leaf(node))?;
            } else if node != EMPTY {
                pending.extend(placed(level, self.quarters(level, node), place));
            }
        }
        Ok(())
    }

    pub fn cells(&self, budget: Budget) -> Result<Cells, BudgetError> {
        let ((level, quarters), mut builder) = (self.smallest_root(), Builder::default());
        let root = self.export(level, quarters, &mut builder, &mut HashMap::new(), budget)?;
        Ok(builder.finish(root, level))
    }

    /// Copies the branch of that level which has these quarters.
    fn export(
        &self,
        level: u32,
        mut quarters: Quarters,
        builder: &mut Builder,
        known: &mut HashMap<(u32, Id), NodeId>,
        budget: Budget,
    ) -> Result<NodeId, BudgetError> {
        budget.check(builder.memory() + 3 * known.allocation_size())?;
        for quarter in quarters.iter_mut().filter(|quarter| **quarter != EMPTY) {
            let key = (level - 1, *quarter);
            *quarter = match known.get(&key) {
                Some(&id) => id,
                None if level == BASE_LEVEL => self.leaf(*quarter).export(builder),
                None => self.export(level - 1, self.quarters(level - 1, *quarter), builder, known, budget)?,
            };
            known.insert(key, *quarter);
        }
        Ok(builder.branch(quarters))
    }
}
