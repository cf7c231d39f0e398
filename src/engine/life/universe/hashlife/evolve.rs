//! Finding futures.
//!
//! The textbook recursion takes one node at a time and waits for memory at every look-up. This one takes a batch of
//! nodes down the levels together. It visits the same nodes, but their look-ups overlap.

use super::super::{Halt, ProgressSpan, Work};
use super::{Branch, EMPTY, FutureTag, Id, LeafKernel, Quarters, Tree, TreeLeaf};
use crate::engine::Control;

/// The most nodes of one level that are worked on together.
const BATCH: usize = 1024;

/// What the look-ups for one node cost.
const BRANCH_WORK: Work = 130;
const LEAF_WORK: Work = 100;

/// The least work of the kernel that repays handing it to another thread.
const SMALLEST_TASK_WORK: Work = 12_000;

/// A step of 2^`exponent` generations.
pub struct Step<'a, K> {
    pub exponent: u32,
    pub kernel: &'a K,
    pub control: &'a Control,
    /// As in [`Run`](super::super::Run).
    pub keeps_alive: bool,
    /// Whether it may use rayon.
    pub may_share: bool,
}

impl<K: LeafKernel> Step<'_, K> {
    /// A node sees no further ahead than a quarter of its side.
    fn exponent_at(&self, level: u32) -> u32 {
        self.exponent.min(level - 2)
    }

    /// [`LeafKernel::find_middles`], on several threads if there is enough to do.
    fn find_middles(&self, stored: &[K::Leaf], squares: &[Quarters], generations: u32, middles: &mut [K::Leaf]) {
        let work = squares.len() as Work * Work::from(generations) * self.kernel.cost();
        if self.may_share && work >= 2 * SMALLEST_TASK_WORK && squares.len() >= 16 {
            // Kernels may take a few squares side by side.
            let half = (squares.len() / 2).next_multiple_of(8);
            let (early, late) = middles.split_at_mut(half);
            rayon::join(
                || self.find_middles(stored, &squares[..half], generations, early),
                || self.find_middles(stored, &squares[half..], generations, late),
            );
        } else {
            self.kernel.vectorized(
                #[inline(always)]
                || self.kernel.find_middles(stored, squares, generations, middles),
            );
        }
    }
}

/// Buffers that are reused, to avoid allocating for each batch.
pub struct Scratch<L> {
    lists: Vec<Vec<Id>>,
    keys: Vec<Quarters>,
    leaves: Vec<L>,
}

impl<L> Scratch<L> {
    pub fn new() -> Self {
        Self { lists: Vec::new(), keys: Vec::new(), leaves: Vec::new() }
    }
}

impl<L: TreeLeaf> Tree<L> {
    /// On failure the cells are as they were, and what was found out on the way is remembered.
    pub fn step(&mut self, step: &Step<impl LeafKernel<Leaf = L>>, progress: ProgressSpan) -> Result<(), Halt> {
        self.pinned.clear();
        self.trim(step.control)?;
        // Nothing outruns one cell a generation, so with this margin the future of the root holds every cell.
        let level = (self.level + 2).max(step.exponent + 3);
        while self.level < level {
            self.expand(step.control)?;
        }
        self.find_futures(level, &[self.root], step, progress)?;
        let future = self.table(level).nodes()[self.root as usize].future;
        if step.keeps_alive && !self.has_life_under(level - 1, future, step.kernel.live_states()) {
            return Err(Halt::WouldDie);
        }
        (self.root, self.level) = (future, level - 1);
        Ok(())
    }

    /// Makes sure that each of these nodes knows its future.
    fn find_futures(
        &mut self,
        level: u32,
        ids: &[Id],
        step: &Step<impl LeafKernel<Leaf = L>>,
        progress: ProgressSpan,
    ) -> Result<(), Halt> {
        let tag = FutureTag::new(step.exponent_at(level), step.kernel.is_swapped(), self.epoch());
        let mut unknown = self.empty_list();
        queue(self.table_mut(level).nodes_mut(), ids, tag, &mut unknown);
        let batches = unknown.len().div_ceil(BATCH);
        let outcome = unknown.chunks(BATCH).enumerate().try_for_each(|(at, batch)| {
            step.control.check()?;
            let mut futures = self.empty_list();
            if level == Self::BASE_LEVEL {
                self.run_kernel(batch, &mut futures, step)?;
            } else {
                self.recurse(level, batch, &mut futures, step, progress.part(at, batches))?;
            }
            let nodes = self.table_mut(level).nodes_mut();
            for (&id, &future) in batch.iter().zip(&futures) {
                (nodes[id as usize].future, nodes[id as usize].tag) = (future, tag);
            }
            self.scratch.lists.push(futures);
            Ok(())
        });
        if outcome.is_err() {
            self.pin(level, ids);
        }
        self.scratch.lists.push(unknown);
        outcome
    }

    /// Takes nodes out of the queue, and marks them so that a collection spares the futures found so far.
    fn pin(&mut self, level: u32, ids: &[Id]) {
        for &id in ids {
            let node = &mut self.table_mut(level).nodes_mut()[id as usize];
            if node.tag == FutureTag::QUEUED {
                (node.future, node.tag) = (EMPTY, FutureTag::NONE);
            }
            self.pinned.push((level, id));
        }
    }

    fn run_kernel(
        &mut self,
        batch: &[Id],
        futures: &mut Vec<Id>,
        step: &Step<impl LeafKernel<Leaf = L>>,
    ) -> Result<(), Halt> {
        let generations = 1 << step.exponent_at(Self::BASE_LEVEL);
        self.work += batch.len() as Work * (LEAF_WORK + Work::from(generations) * step.kernel.cost());
        self.scratch.keys.clear();
        let nodes = self.branches[0].nodes();
        self.scratch.keys.extend(batch.iter().map(|&id| nodes[id as usize].quarters));
        self.add_middles(generations, futures, step)
    }

    /// Appends to `ids` the middle of each square of four leaves in `scratch.keys`, `generations` later.
    fn add_middles(
        &mut self,
        generations: u32,
        ids: &mut Vec<Id>,
        step: &Step<impl LeafKernel<Leaf = L>>,
    ) -> Result<(), Halt> {
        let Self { leaves, scratch: Scratch { keys, leaves: middles, .. }, bytes_left, .. } = self;
        if middles.len() < keys.len() {
            middles.resize(keys.len(), L::zeroed());
        }
        let middles = &mut middles[..keys.len()];
        step.find_middles(leaves.nodes(), keys, generations, middles);
        step.kernel.vectorized(
            #[inline(always)]
            || leaves.intern(middles, ids, bytes_left, step.control),
        )
    }

    /// Covers each node with nine overlapping squares of half its side. Their middles are advanced by half of a long
    /// step, or not at all in a short one. The middles make four squares, whose futures are the quarters of the node's.
    fn recurse(
        &mut self,
        level: u32,
        batch: &[Id],
        futures: &mut Vec<Id>,
        step: &Step<impl LeafKernel<Leaf = L>>,
        progress: ProgressSpan,
    ) -> Result<(), Halt> {
        self.work += batch.len() as Work * BRANCH_WORK;
        progress.report_start(step.control);
        let (mut nine, mut four) = (self.empty_list(), self.empty_list());
        let later = if step.exponent >= level - 2 {
            self.overlapping(level, batch, &mut nine, step.control)?;
            self.find_futures(level - 1, &nine, step, progress.part(0, 2))?;
            self.futures_of(level - 1, &nine, futures);
            progress.part(1, 2)
        } else {
            self.overlapping_middles(level, batch, futures, step)?;
            progress
        };
        let (edges, corners) = futures.split_at(5 * batch.len());
        self.scratch.keys.clear();
        for (&[n, w, c, e, s], &[nw, ne, sw, se]) in edges.as_chunks().0.iter().zip(corners.as_chunks().0) {
            self.scratch.keys.extend([[nw, n, w, c], [n, ne, c, e], [w, c, sw, s], [c, e, s, se]]);
        }
        let outcome = (|| {
            self.join_keys(level - 1, &mut four, step.control)?;
            self.find_futures(level - 1, &four, step, later)?;
            self.futures_of(level - 1, &four, futures);
            self.scratch.keys.clear();
            self.scratch.keys.extend_from_slice(futures.as_chunks().0);
            futures.clear();
            self.join_keys(level - 1, futures, step.control)
        })();
        if outcome.is_err() {
            self.pin(level - 1, &nine);
            self.pin(level - 1, &four);
        }
        self.scratch.lists.extend([nine, four]);
        outcome
    }

    /// The five squares that straddle the quarters of each node, and after all those the quarters themselves.
    fn overlapping(&mut self, level: u32, batch: &[Id], ids: &mut Vec<Id>, control: &Control) -> Result<(), Halt> {
        self.straddling_keys(level, batch);
        self.join_keys(level - 1, ids, control)?;
        let nodes = self.table(level).nodes();
        batch.iter().for_each(|&id| ids.extend(nodes[id as usize].quarters));
        Ok(())
    }

    /// The middles of the squares of [`Self::overlapping`], in the same order.
    fn overlapping_middles(
        &mut self,
        level: u32,
        batch: &[Id],
        ids: &mut Vec<Id>,
        step: &Step<impl LeafKernel<Leaf = L>>,
    ) -> Result<(), Halt> {
        self.straddling_keys(level, batch);
        let at = (level - Self::BASE_LEVEL) as usize;
        let (nodes, below, keys) = (self.branches[at].nodes(), self.branches[at - 1].nodes(), &mut self.scratch.keys);
        for &id in batch {
            keys.extend(nodes[id as usize].quarters.iter().map(|&quarter| below[quarter as usize].quarters));
        }
        if level - 1 == Self::BASE_LEVEL {
            self.work += keys.len() as Work * LEAF_WORK / 2;
            return self.add_middles(0, ids, step);
        }
        let lowest = self.branches[at - 2].nodes();
        for key in keys {
            (0..4).for_each(|corner| key[corner] = lowest[key[corner] as usize].quarters[3 - corner]);
        }
        self.join_keys(level - 2, ids, step.control)
    }

    /// Leaves in `scratch.keys` the north, west, centre, east and south square of each node.
    fn straddling_keys(&mut self, level: u32, batch: &[Id]) {
        let at = (level - Self::BASE_LEVEL) as usize;
        let (nodes, below, keys) = (self.branches[at].nodes(), self.branches[at - 1].nodes(), &mut self.scratch.keys);
        keys.clear();
        for &id in batch {
            let [nw, ne, sw, se] = nodes[id as usize].quarters.map(|quarter| below[quarter as usize].quarters);
            keys.extend([
                [nw[1], ne[0], nw[3], ne[2]],
                [nw[2], nw[3], sw[0], sw[1]],
                [nw[3], ne[2], sw[1], se[0]],
                [ne[2], ne[3], se[0], se[1]],
                [sw[1], se[0], sw[3], se[2]],
            ]);
        }
    }

    fn join_keys(&mut self, level: u32, ids: &mut Vec<Id>, control: &Control) -> Result<(), Halt> {
        self.branches[(level - Self::BASE_LEVEL) as usize].intern(
            &self.scratch.keys,
            ids,
            &mut self.bytes_left,
            control,
        )
    }

    fn futures_of(&self, level: u32, ids: &[Id], futures: &mut Vec<Id>) {
        let nodes = self.table(level).nodes();
        futures.clear();
        futures.extend(ids.iter().map(|&id| nodes[id as usize].future));
    }

    fn empty_list(&mut self) -> Vec<Id> {
        let mut list = self.scratch.lists.pop().unwrap_or_default();
        list.clear();
        list
    }
}

/// Lists, once each, the nodes that do not know the future that `tag` asks for, and renews the tags of the rest.
/// It takes no branches, because the processor could not predict which nodes know theirs.
fn queue(nodes: &mut [Branch], ids: &[Id], tag: FutureTag, unknown: &mut Vec<Id>) {
    unknown.extend_from_slice(ids);
    let mut count = 0;
    for &id in ids {
        unknown[count] = id;
        count += usize::from(nodes[id as usize].tag != tag);
    }
    for at in 0..std::mem::take(&mut count) {
        let old = &mut nodes[unknown[at] as usize].tag;
        let is_known = old.has_same_reach(tag);
        unknown[count] = unknown[at];
        count += usize::from(!is_known & (*old != FutureTag::QUEUED));
        *old = std::hint::select_unpredictable(is_known, tag, FutureTag::QUEUED);
    }
    unknown.truncate(count);
}
