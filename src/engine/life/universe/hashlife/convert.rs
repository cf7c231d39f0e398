//! Moving cells into a tree and out of it.

use hashbrown::HashMap;

use super::super::Halt;
use super::super::leaf::{LeafPlace, walk_order};
use super::{EMPTY, Id, Quarters, Tree, TreeLeaf};
use crate::engine::Control;
use crate::engine::life::cells::{Builder, Layers, NodeId, Stack};
use crate::engine::life::{Budget, BudgetError};

/// The highest root whose cells all have coordinates that tiles can hold.
const NEAR_LEVEL: u32 = 60;

/// The nodes so far, by the [keys](Stack::key) of their squares.
type Imported = HashMap<[NodeId; 8], Id>;

impl<L: TreeLeaf> Tree<L> {
    /// Replaces the cells, and keeps what is known of futures.
    pub fn load(&mut self, cells: &Layers, control: &Control) -> Result<(), Halt> {
        let level = cells.level().max(Self::BASE_LEVEL);
        self.root = self.import_branch(cells.quarters(level - 1), &mut HashMap::new(), control)?;
        self.level = level;
        Ok(())
    }

    fn import_branch(&mut self, quarters: [Stack; 4], known: &mut Imported, control: &Control) -> Result<Id, Halt> {
        control.check()?;
        let mut ids = [EMPTY; 4];
        for (id, &square) in ids.iter_mut().zip(&quarters).filter(|(_, square)| !square.is_empty()) {
            let key = square.key();
            *id = match key.and_then(|key| known.get(&key)) {
                Some(&id) => id,
                None if square.level() == L::LEVEL => self.add_leaf(&L::import(square), control)?,
                None => self.import_branch([0, 1, 2, 3].map(|at| square.quarter(at)), known, control)?,
            };
            known.extend(key.map(|key| (key, *id)));
        }
        self.join(quarters[0].level() + 1, ids, control)
    }

    /// Replaces the cells by the leaves at these places, each of which is listed once.
    pub fn load_leaves(
        &mut self,
        mut places: Vec<LeafPlace>,
        leaf_at: impl Fn(LeafPlace) -> L,
        control: &Control,
    ) -> Result<(), Halt> {
        places.sort_unstable_by(walk_order);
        let mut ids = Vec::with_capacity(places.len());
        for &place in &places {
            control.check()?;
            self.leaves.intern(&[leaf_at(place)], &mut ids, &mut self.bytes_left, control)?;
        }
        for level in Self::BASE_LEVEL.. {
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
    pub fn for_each_leaf(&self, mut visit: impl FnMut(LeafPlace, &L) -> Result<(), Halt>) -> Result<(), Halt> {
        let placed = |level: u32, quarters: Quarters, (x, y): LeafPlace| {
            let half = 1 << (level - Self::BASE_LEVEL);
            [3, 2, 1, 0].map(|at| (level - 1, quarters[at as usize], (x + at % 2 * half, y + at / 2 * half)))
        };
        let (level, quarters) = self.smallest_root();
        let corner = -1 << (level - Self::BASE_LEVEL);
        let mut pending = placed(level, quarters, (corner, corner)).to_vec();
        while let Some((level, node, place)) = pending.pop() {
            if node != EMPTY && level == L::LEVEL {
                visit(place, self.leaf(node))?;
            } else if node != EMPTY {
                pending.extend(placed(level, self.quarters(level, node), place));
            }
        }
        Ok(())
    }

    pub fn cells(&self, mut budget: Budget) -> Result<Layers, BudgetError> {
        let ((level, quarters), mut layers, mut digits) = (self.smallest_root(), Vec::new(), 1);
        while digits >> layers.len() != 0 {
            let mut export = Export {
                digit: layers.len() as u32,
                digits,
                builder: Builder::default(),
                known: HashMap::new(),
                budget,
            };
            let root = self.export(level, quarters, &mut export)?;
            let layer = export.builder.finish(root, level);
            (digits, budget) = (export.digits, budget.holding(layer.memory())?);
            layers.push(layer);
        }
        Ok(Layers::new(layers))
    }

    /// Copies the branch of that level which has these quarters.
    fn export(&self, level: u32, mut quarters: Quarters, export: &mut Export) -> Result<NodeId, BudgetError> {
        export.budget.check(export.builder.memory() + 3 * export.known.allocation_size())?;
        for quarter in quarters.iter_mut().filter(|quarter| **quarter != EMPTY) {
            let key = (level - 1, *quarter);
            *quarter = match export.known.get(&key) {
                Some(&id) => id,
                None if level == Self::BASE_LEVEL => {
                    export.digits |= u32::from(self.leaf(*quarter).digits());
                    self.leaf(*quarter).export(export.digit, &mut export.builder)
                }
                None => self.export(level - 1, self.quarters(level - 1, *quarter), export)?,
            };
            export.known.insert(key, *quarter);
        }
        Ok(export.builder.branch(quarters))
    }
}

/// The copying of one binary digit of the states.
struct Export<'a> {
    digit: u32,
    /// A bit for each digit that some state has been seen to use.
    digits: u32,
    builder: Builder,
    known: HashMap<(u32, Id), NodeId>,
    budget: Budget<'a>,
}
