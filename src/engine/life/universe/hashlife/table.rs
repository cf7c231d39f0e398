//! The nodes of one level, each stored once.

use bytemuck::Pod;

use super::super::Halt;
use super::super::id_set::{IdSet, ones};
use super::super::kernel::prefetch;
use super::super::pages::Pages;
use super::Id;
use super::index::{Bucket, NODES_PER_BUCKET, find_or_insert, hash_of, home};
use crate::engine::Control;

/// How many look-ups ask for their memory before the first of them reads it.
const GROUP: usize = 512;

/// While this much memory is left, tables grow by whole huge pages.
const AMPLE_BYTES: usize = 64 << 20;

pub trait Node: Pod {
    /// What makes two nodes the same.
    type Key: Pod + Eq;

    fn new(key: &Self::Key) -> Self;
    fn key(&self) -> &Self::Key;
}

pub struct Table<T> {
    /// In order of arrival, so that nodes made together lie together. The first is the empty square.
    nodes: Pages<T>,
    len: usize,
    index: Pages<Bucket>,
    /// How many nodes the index knows. It catches up in [`Self::reserve`], where that can be cancelled.
    indexed: usize,
}

impl<T: Node> Table<T> {
    /// About the memory that a node takes, with its share of the index.
    pub const NODE_BYTES: usize = size_of::<T>() + 12;

    pub fn new() -> Self {
        Self { nodes: Pages::Heap(vec![T::zeroed()]), len: 1, index: Pages::default(), indexed: 0 }
    }

    #[inline(always)]
    pub fn nodes(&self) -> &[T] {
        &self.nodes[..self.len]
    }

    #[inline(always)]
    pub fn nodes_mut(&mut self) -> &mut [T] {
        &mut self.nodes[..self.len]
    }

    pub fn bytes(&self) -> usize {
        self.nodes.bytes() + self.index.bytes()
    }

    /// Appends the id of each key to `ids`, and adds the nodes that are new. Growth is paid from `bytes_left`.
    #[inline(always)]
    pub fn intern(
        &mut self,
        keys: &[T::Key],
        ids: &mut Vec<Id>,
        bytes_left: &mut usize,
        control: &Control,
    ) -> Result<(), Halt> {
        for keys in keys.chunks(GROUP) {
            let needed = self.len + keys.len();
            if needed > self.nodes.len() || needed > NODES_PER_BUCKET * self.index.len() || self.indexed < self.len {
                self.reserve(needed, bytes_left, control)?;
            }
            // Each pass asks for the memory that the next will read. The ids start out as hashes, then become guesses.
            let (start, index, nodes) = (ids.len(), &*self.index, &*self.nodes);
            ids.extend(keys.iter().map(|key| hash_and_prefetch(key, index)));
            for id in &mut ids[start..] {
                *id = index[home(index, *id)].guess(*id);
                prefetch(nodes, *id as usize);
            }
            self.correct(keys, &mut ids[start..]);
        }
        Ok(())
    }

    /// Replaces the guesses that are wrong, most of which are for new nodes.
    #[inline(always)]
    fn correct(&mut self, keys: &[T::Key], guesses: &mut [Id]) {
        let (nodes, index) = (&mut *self.nodes, &mut *self.index);
        for (keys, ids) in keys.chunks(64).zip(guesses.chunks_mut(64)) {
            let pairs = keys.iter().zip(&*ids).rev();
            let wrong = pairs.fold(0, |wrong, (key, &id)| 2 * wrong + u64::from(nodes[id as usize].key() != key));
            for at in ones(wrong).map(|at| at as usize) {
                let key = &keys[at];
                ids[at] = find_or_insert(index, hash_of(key), self.len as Id, |id| nodes[id as usize].key() == key);
                if ids[at] as usize == self.len {
                    nodes[self.len] = T::new(key);
                    self.len += 1;
                }
            }
        }
        self.indexed = self.len;
    }

    #[cold]
    fn reserve(&mut self, needed: usize, bytes_left: &mut usize, control: &Control) -> Result<(), Halt> {
        if needed > Id::MAX as usize {
            return Err(Halt::OutOfMemory);
        }
        if needed > self.nodes.len() {
            let spare = if needed * size_of::<T>() < 1 << 16 { needed } else { needed / 4 };
            let len = needed + spare;
            let len = if *bytes_left >= AMPLE_BYTES { Pages::<T>::len_for_huge_pages(len) } else { len };
            resize(&mut self.nodes, len, bytes_left)?;
        }
        if needed > NODES_PER_BUCKET * self.index.len() {
            self.drop_index(bytes_left);
            resize(&mut self.index, needed.div_ceil(NODES_PER_BUCKET).next_power_of_two(), bytes_left)?;
        }
        let (index, mut hashes) = (&mut *self.index, Vec::new());
        for nodes in self.nodes[self.indexed..self.len].chunks(GROUP) {
            control.check()?;
            hashes.extend(nodes.iter().map(|node| hash_and_prefetch(node.key(), index)));
            for hash in hashes.drain(..) {
                find_or_insert(index, hash, self.indexed as Id, |_| false);
                self.indexed += 1;
            }
        }
        Ok(())
    }

    fn drop_index(&mut self, bytes_left: &mut usize) {
        *bytes_left += self.index.bytes();
        (self.index, self.indexed) = (Pages::default(), 0);
    }

    /// Keeps only the `ids` for which `is_kept` holds, renumbered and changed by `update`. Returns their old ids.
    pub fn keep(
        &mut self,
        ids: &IdSet,
        is_kept: impl Fn(Id) -> bool,
        bytes_left: &mut usize,
        update: impl Fn(&mut T),
    ) -> IdSet {
        let (nodes, mut len, mut kept) = (&mut *self.nodes, 0, IdSet::below(self.len));
        for id in ids.iter().filter(|&id| is_kept(id)) {
            nodes[len] = nodes[id as usize];
            update(&mut nodes[len]);
            kept.insert(id);
            len += 1;
        }
        self.len = len;
        self.drop_index(bytes_left);
        // Memory that cannot be given back stays in use.
        resize(&mut self.nodes, len, bytes_left).ok();
        kept
    }
}

#[inline(always)]
fn hash_and_prefetch(key: &impl Pod, index: &[Bucket]) -> u32 {
    let hash = hash_of(key);
    prefetch(index, home(index, hash));
    hash
}

fn resize<T: Pod>(pages: &mut Pages<T>, len: usize, bytes_left: &mut usize) -> Result<(), Halt> {
    let left = bytes_left.saturating_add(pages.bytes()).checked_sub(len * size_of::<T>()).ok_or(Halt::OutOfMemory)?;
    pages.resize(len)?;
    *bytes_left = left;
    Ok(())
}
