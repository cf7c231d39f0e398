//! Garbage collection: mark from the root down, then close the gaps in each table.

use super::super::id_set::IdSet;
use super::super::{Halt, Work};
use super::table::Table;
use super::{BASE_LEVEL, Branch, EMPTY, Id, LEAF_LEVEL, Leaf, Tree};
use crate::engine::Control;

const SURVIVOR_WORK: Work = 30;

impl Tree {
    /// Drops the nodes that the cells do not need, and returns the work done. Futures are kept, as are the nodes of
    /// an interrupted step, if they leave half of the memory free.
    pub fn collect(&mut self, control: &Control) -> Result<Work, Halt> {
        let marks = self.mark(true, control)?;
        let branches: usize = marks[1..].iter().map(IdSet::len).sum();
        let bytes = marks[0].len() * Table::<Leaf>::NODE_BYTES + branches * Table::<Branch>::NODE_BYTES;
        if bytes > self.bytes().saturating_add(self.room) / 2 {
            self.forget(control)?;
        } else {
            self.sweep(&marks, true);
        }
        Ok((marks[0].len() + branches) as Work * SURVIVOR_WORK)
    }

    /// Drops everything but the cells.
    pub fn forget(&mut self, control: &Control) -> Result<(), Halt> {
        let marks = self.mark(false, control)?;
        self.sweep(&marks, false);
        Ok(())
    }

    /// The nodes to keep, for each level from the leaves up.
    fn mark(&self, with_futures: bool, control: &Control) -> Result<Vec<IdSet>, Halt> {
        let sizes = [self.leaves.nodes().len()].into_iter().chain(self.branches.iter().map(|it| it.nodes().len()));
        let mut marks: Vec<_> = sizes.map(IdSet::below).collect();
        marks.iter_mut().for_each(|level| level.insert(EMPTY));
        let pinned = if with_futures { &self.pinned[..] } else { &[] };
        for &(level, id) in pinned.iter().chain(&[(self.level, self.root)]) {
            marks[(level - LEAF_LEVEL) as usize].insert(id);
        }
        for (at, table) in self.branches.iter().enumerate().rev() {
            let (lower, upper) = marks.split_at_mut(at + 1);
            for id in upper[0].iter() {
                control.check()?;
                let node = &table.nodes()[id as usize];
                node.quarters.iter().for_each(|&quarter| lower[at].insert(quarter));
                if with_futures && node.leap != 0 {
                    lower[at].insert(node.future);
                }
            }
        }
        Ok(marks)
    }

    fn sweep(&mut self, marks: &[IdSet], with_futures: bool) {
        self.pinned.clear();
        self.root = marks[(self.level - LEAF_LEVEL) as usize].ranks()(self.root);
        self.leaves.keep(marks[0].iter(), &mut self.room, |_| {});
        for (level, table) in (BASE_LEVEL..).zip(&mut self.branches) {
            let at = (level - LEAF_LEVEL) as usize;
            let new_id = marks[at - 1].ranks();
            table.keep(marks[at].iter(), &mut self.room, |node| {
                node.quarters = node.quarters.map(&new_id);
                let future: Option<Id> = (with_futures && node.leap != 0).then(|| new_id(node.future));
                (node.future, node.leap) = future.map_or((EMPTY, 0), |future| (future, node.leap));
            });
        }
    }
}
