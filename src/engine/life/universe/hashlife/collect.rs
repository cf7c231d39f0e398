//! Garbage collection: mark from the top level down, then close the gaps in each table from the leaves up.

use super::super::Halt;
use super::super::id_set::IdSet;
use super::table::Table;
use super::{Branch, EMPTY, FutureTag, Tree, TreeLeaf};
use crate::engine::Control;

/// The nodes to keep, for each level from the leaves up.
type Marks = Vec<IdSet>;

impl<L: TreeLeaf> Tree<L> {
    /// Frees about half of the memory. It keeps the cells with their futures and the nodes of an interrupted step, and
    /// fails if those do not fit. What room is left goes to the futures that were used most recently.
    pub fn collect(&mut self, control: &Control) -> Result<(), Halt> {
        for epochs in [12, 8, 5, 3, 1, 0] {
            let marks = self.mark(Some(epochs), control)?;
            let branches: usize = marks[1..].iter().map(IdSet::len).sum();
            let bytes = marks[0].len() * Table::<L>::NODE_BYTES + branches * Table::<Branch>::NODE_BYTES;
            if bytes <= self.limit / 2 {
                self.sweep(&marks, &self.mark(None, control)?, control);
                return Ok(());
            }
        }
        Err(Halt::OutOfMemory)
    }

    /// Drops everything but the cells.
    pub fn keep_only_cells(&mut self, control: &Control) -> Result<(), Halt> {
        let marks = self.mark(None, control)?;
        self.sweep(&marks, &marks, control);
        Ok(())
    }

    /// Without `epochs`, marks only the cells. With it, also their futures and any used in that many recent epochs.
    fn mark(&self, epochs: Option<u16>, control: &Control) -> Result<Marks, Halt> {
        let sizes = [self.leaves.nodes().len()].into_iter().chain(self.branches.iter().map(|it| it.nodes().len()));
        let mut marks: Marks = sizes.map(IdSet::below).collect();
        marks.iter_mut().for_each(|level| level.insert(EMPTY));
        let pinned = if epochs.is_some() { &self.pinned[..] } else { &[] };
        for &(level, id) in pinned.iter().chain(&[(self.level, self.root)]) {
            marks[(level - L::LEVEL) as usize].insert(id);
        }
        let now = self.epoch();
        for (at, table) in self.branches.iter().enumerate().rev() {
            let (lower, upper) = marks.split_at_mut(at + 1);
            if let Some(epochs @ 1..) = epochs {
                for (id, node) in (0..).zip(table.nodes()) {
                    control.check()?;
                    upper[0].insert_if(id, node.tag.is_younger_than(epochs, now));
                }
            }
            for id in upper[0].iter() {
                control.check()?;
                let node = &table.nodes()[id as usize];
                node.quarters.iter().for_each(|&quarter| lower[at].insert(quarter));
                lower[at].insert_if(node.future, epochs.is_some());
            }
        }
        Ok(marks)
    }

    /// A sweep cannot stop half way. Once cancelled, it hurries by keeping only the nodes that are `needed`.
    fn sweep(&mut self, wanted: &Marks, needed: &Marks, control: &Control) {
        self.pinned.clear();
        let is_kept = |at: usize| move |id| needed[at].contains(id) || !control.is_cancelled();
        let mut kept = self.leaves.keep(&wanted[0], is_kept(0), &mut self.bytes_left, |_| {});
        for (at, table) in (1..).zip(&mut self.branches) {
            let below = kept;
            let new_id = below.ranks();
            kept = table.keep(&wanted[at], is_kept(at), &mut self.bytes_left, |node| {
                node.quarters = node.quarters.map(&new_id);
                let has_future = below.contains(node.future);
                (node.future, node.tag) =
                    if has_future { (new_id(node.future), node.tag) } else { (EMPTY, FutureTag::NONE) };
            });
            if at as u32 == self.level - L::LEVEL {
                self.root = kept.ranks()(self.root);
            }
        }
    }
}
