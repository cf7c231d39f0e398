//! The nodes of one level, each stored once.

use bytemuck::Pod;

use super::super::Halt;
use super::super::kernel::prefetch;
use super::super::pages::Pages;
use super::{EMPTY, Id};
use crate::engine::Control;

/// How many look-ups wait for memory at the same time.
const GROUP: usize = 64;

/// Set in every slot of the index that is in use.
const TAKEN: u32 = 1 << 31;

pub trait Node: Pod {
    /// What makes two nodes the same: a whole number of pairs of `u64`s.
    type Key: Pod + Eq;

    fn new(key: &Self::Key) -> Self;
    fn key(&self) -> &Self::Key;
}

pub struct Table<T> {
    /// In order of arrival, so that nodes made together lie together. The first is the empty square.
    nodes: Pages<T>,
    len: usize,
    /// Open addressing, at most half full. A slot holds an id, and in the bits above it part of that node's hash.
    index: Pages<u32>,
    /// How many nodes the index knows. It catches up in [`Self::reserve`], where that can be cancelled.
    indexed: usize,
}

impl<T: Node> Table<T> {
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

    /// The memory that a node takes, with its share of the index.
    pub const NODE_BYTES: usize = size_of::<T>() + 12;

    /// Appends the id of each key to `ids`, and adds the nodes that are new. Growth is paid from `room`.
    #[inline(always)]
    pub fn intern(
        &mut self,
        keys: &[T::Key],
        ids: &mut Vec<Id>,
        room: &mut usize,
        control: &Control,
    ) -> Result<(), Halt> {
        let needed = self.len + keys.len();
        if needed > self.nodes.len() || 2 * needed > self.index.len() || self.indexed < self.len {
            self.reserve(needed, room, control)?;
        }
        let (nodes, index, mut len) = (&mut *self.nodes, &mut *self.index, self.len);
        let mask = index.len() - 1;
        let start = ids.len();
        ids.resize(start + keys.len(), EMPTY);
        let mut hashes = [0; GROUP];
        for (keys, ids) in keys.chunks(GROUP).zip(ids[start..].chunks_mut(GROUP)) {
            for (key, hash) in keys.iter().zip(&mut hashes) {
                *hash = hash_of(key);
                prefetch(index, *hash as usize & mask);
            }
            for &hash in &hashes[..keys.len()] {
                let id = (index[hash as usize & mask] ^ tag(hash, mask)) as usize;
                prefetch(nodes, if id <= mask { id } else { 0 });
            }
            for ((key, &hash), found) in keys.iter().zip(&hashes).zip(ids) {
                let mut at = hash as usize & mask;
                *found = loop {
                    let id = index[at] ^ tag(hash, mask);
                    if id as usize <= mask && nodes[id as usize].key() == key {
                        break id;
                    }
                    if index[at] == 0 {
                        (nodes[len], index[at]) = (T::new(key), tag(hash, mask) | len as Id);
                        len += 1;
                        break len as Id - 1;
                    }
                    at = (at + 1) & mask;
                };
            }
        }
        (self.len, self.indexed) = (len, len);
        Ok(())
    }

    #[cold]
    fn reserve(&mut self, needed: usize, room: &mut usize, control: &Control) -> Result<(), Halt> {
        if needed > self.nodes.len() {
            let spare = if needed * size_of::<T>() < 1 << 16 { needed } else { needed / 4 };
            let len = Pages::<T>::bytes_for(needed + spare) / size_of::<T>();
            resize(&mut self.nodes, len, room)?;
        }
        if 2 * needed > self.index.len() {
            let slots = (2 * needed).next_power_of_two();
            if slots > TAKEN as usize {
                return Err(Halt::Full);
            }
            self.drop_index(room);
            resize(&mut self.index, slots, room)?;
        }
        self.catch_up(control)
    }

    fn catch_up(&mut self, control: &Control) -> Result<(), Halt> {
        let index = &mut *self.index;
        let mask = index.len() - 1;
        let mut hashes = [0; GROUP];
        for nodes in self.nodes[self.indexed..self.len].chunks(GROUP) {
            control.check()?;
            for (node, hash) in nodes.iter().zip(&mut hashes) {
                *hash = hash_of(node.key());
                prefetch(index, *hash as usize & mask);
            }
            for &hash in &hashes[..nodes.len()] {
                let mut at = hash as usize & mask;
                while index[at] != 0 {
                    at = (at + 1) & mask;
                }
                index[at] = tag(hash, mask) | self.indexed as Id;
                self.indexed += 1;
            }
        }
        Ok(())
    }

    fn drop_index(&mut self, room: &mut usize) {
        *room += self.index.bytes();
        (self.index, self.indexed) = (Pages::default(), 0);
    }

    /// Keeps only the nodes with these ids, which rise, and lets `update` change each. They are numbered afresh.
    pub fn keep(&mut self, ids: impl Iterator<Item = Id>, room: &mut usize, mut update: impl FnMut(&mut T)) {
        let (nodes, mut len) = (&mut *self.nodes, 0);
        for id in ids {
            nodes[len] = nodes[id as usize];
            update(&mut nodes[len]);
            len += 1;
        }
        self.len = len;
        self.drop_index(room);
        // Memory that cannot be given back stays in use.
        resize(&mut self.nodes, len, room).ok();
    }
}

fn resize<T: Pod>(pages: &mut Pages<T>, len: usize, room: &mut usize) -> Result<(), Halt> {
    let left = room.saturating_add(pages.bytes()).checked_sub(Pages::<T>::bytes_for(len)).ok_or(Halt::Full)?;
    pages.resize(len)?;
    *room = left;
    Ok(())
}

#[inline(always)]
fn tag(hash: u64, mask: usize) -> u32 {
    (hash >> 32) as u32 & !(mask as u32) | TAKEN
}

#[inline(always)]
fn hash_of<K: Pod>(key: &K) -> u64 {
    const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
    let fold = |a: u64, b: u64| {
        let product = u128::from(a) * u128::from(b);
        product as u64 ^ (product >> 64) as u64
    };
    let mut sum = 0u64;
    for (at, pair) in (1u64..).zip(bytemuck::bytes_of(key).as_chunks::<16>().0) {
        let ([a, b], salt) = (bytemuck::cast::<_, [u64; 2]>(*pair), GOLDEN.wrapping_mul(at));
        sum = sum.wrapping_add(fold(a ^ salt, b ^ salt.rotate_left(23)));
    }
    fold(sum, GOLDEN)
}
