//! Counting, measuring and drawing the cells of a tree.

use std::ops::AddAssign;

use hashbrown::{HashMap, HashSet};
use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::super::{Bitmap, Densities, Window};
use super::{EMPTY, Id, Tree, TreeLeaf};
use crate::engine::life::Bounds;
use crate::engine::life::cells::Quadtree;
use crate::engine::life::rule::CellState;

/// The dots of a square up to this level can be placed in an `i64`.
const SMALL_LEVEL: u32 = 31;

/// The live cells under each branch that has been counted, by level and id. It holds until the tree changes.
pub type NodeCounts = HashMap<(u32, Id), f32>;

impl<L: TreeLeaf> Tree<L> {
    /// The number of cells whose states have any of these bits.
    pub fn population(&self, live_states: CellState) -> BigUint {
        self.total(|leaf| leaf.population(live_states))
    }

    pub fn has_life(&self, live_states: CellState) -> bool {
        self.has_life_under(self.level, self.root, live_states)
    }

    pub(super) fn has_life_under(&self, level: u32, node: Id, live_states: CellState) -> bool {
        if live_states == CellState::MAX {
            return node != EMPTY;
        }
        let (mut pending, mut seen) = (vec![(level, node)], HashSet::new());
        while let Some((level, node)) = pending.pop() {
            if level > L::LEVEL {
                let quarters = self.quarters(level, node).map(|quarter| (level - 1, quarter));
                pending.extend(quarters.into_iter().filter(|&quarter| quarter.1 != EMPTY && seen.insert(quarter)));
            } else if self.leaf(node).digits() & live_states != 0 {
                return true;
            }
        }
        false
    }

    /// The number of places on the plane where a leaf has live cells.
    pub fn placed_leaves(&self) -> f64 {
        self.total(|_| 1).to_f64().unwrap_or(f64::INFINITY)
    }

    /// The sum of `weigh` over every place where a leaf has live cells.
    fn total(&self, weigh: impl Fn(&L) -> u32) -> BigUint {
        if self.level < u128::BITS / 2 {
            let copies = self.leaf_copies::<u128>().into_iter();
            copies.map(|(leaf, copies)| copies * u128::from(weigh(self.leaf(leaf)))).sum::<u128>().into()
        } else {
            self.leaf_copies::<BigUint>().into_iter().map(|(leaf, copies)| copies * weigh(self.leaf(leaf))).sum()
        }
    }

    /// How often each leaf occurs on the plane. Going down level by level keeps only two levels' counts in memory.
    fn leaf_copies<N: Default + From<u8> + for<'a> AddAssign<&'a N>>(&self) -> HashMap<Id, N> {
        let mut copies = HashMap::from([(self.root, N::from(1))]);
        for level in (Self::BASE_LEVEL..=self.level).rev() {
            let mut below = HashMap::<Id, N>::with_capacity(2 * copies.len());
            for (&node, count) in &copies {
                for quarter in self.quarters(level, node).into_iter().filter(|&quarter| quarter != EMPTY) {
                    *below.entry(quarter).or_default() += count;
                }
            }
            copies = below;
        }
        copies
    }

    pub fn bounds(&self) -> Option<Bounds> {
        self.bounds_under(self.root, self.level)
    }

    pub fn draw(&self, window: &Window, bitmap: &mut Bitmap) {
        self.for_each_shown(window, &mut |level, node, (x, y)| match level <= window.zoom {
            true => bitmap.set(x, y, L::shown(|| self.first_leaf(level, node))),
            false => self.leaf(node).draw((x, y), window.zoom, bitmap),
        });
    }

    pub fn weigh(&self, window: &Window, live_states: CellState, known: &mut NodeCounts, densities: &mut Densities) {
        self.for_each_shown(window, &mut |level, node, dot| match level <= window.zoom {
            true => densities.add(dot, self.count(level, node, live_states, known)),
            false => self.leaf(node).weigh(dot, window.zoom, live_states, densities),
        });
    }

    fn count(&self, level: u32, node: Id, live_states: CellState, known: &mut NodeCounts) -> f32 {
        if node == EMPTY {
            0.0
        } else if level == L::LEVEL {
            self.leaf(node).population(live_states) as f32
        } else if let Some(&count) = known.get(&(level, node)) {
            count
        } else {
            let quarters = self.quarters(level, node).into_iter();
            let count = quarters.map(|quarter| self.count(level - 1, quarter, live_states, known)).sum();
            known.insert((level, node), count);
            count
        }
    }

    /// Visits each node with cells that is a dot of the window or a leaf, with its level and its top left dot.
    fn for_each_shown(&self, window: &Window, visit: &mut impl FnMut(u32, Id, (i64, i64))) {
        let dots = |level: u32| BigInt::from(1) << level.saturating_sub(window.zoom);
        let (left, top) = (-&window.left - dots(self.level - 1), -&window.top - dots(self.level - 1));
        let mut large = vec![(self.level, self.root, left, top)];
        while let Some((level, node, left, top)) = large.pop() {
            let half = dots(level - 1);
            let reach = |start: &BigInt, length: usize| *start < length.into() && -start < half;
            for (at, quarter) in self.quarters(level, node).into_iter().enumerate() {
                let (x, y) = (&left + &half * (at % 2), &top + &half * (at / 2));
                if quarter == EMPTY || !reach(&x, window.width) || !reach(&y, window.height) {
                    continue;
                }
                match x.to_i64().zip(y.to_i64()) {
                    Some(place) if level.saturating_sub(window.zoom) <= SMALL_LEVEL => {
                        self.for_each_shown_under(level - 1, quarter, place, window, visit);
                    }
                    _ => large.push((level - 1, quarter, x, y)),
                }
            }
        }
    }

    fn for_each_shown_under(
        &self,
        level: u32,
        node: Id,
        (x, y): (i64, i64),
        window: &Window,
        visit: &mut impl FnMut(u32, Id, (i64, i64)),
    ) {
        if level <= window.zoom.max(L::LEVEL) {
            return visit(level, node, (x, y));
        }
        let half = 1 << (level - 1 - window.zoom);
        let reach = |start: i64, length: usize| start < length as i64 && -start < half;
        for (at, quarter) in (0..).zip(self.quarters(level, node)) {
            let (x, y) = (x + at % 2 * half, y + at / 2 * half);
            if quarter != EMPTY && reach(x, window.width) && reach(y, window.height) {
                self.for_each_shown_under(level - 1, quarter, (x, y), window, visit);
            }
        }
    }

    /// Of those under a node that are not empty.
    fn first_leaf(&self, level: u32, node: Id) -> &L {
        let first = |node, level| self.quarters(level, node).into_iter().find(|&id| id != EMPTY).unwrap_or(EMPTY);
        self.leaf((Self::BASE_LEVEL..=level).rev().fold(node, first))
    }
}

impl<L: TreeLeaf> Quadtree for Tree<L> {
    const LEAF_LEVEL: u32 = L::LEVEL;

    fn quarters_at(&self, level: u32, branch: Id) -> [Id; 4] {
        self.quarters(level, branch)
    }

    fn shadows(&self, leaf: Id) -> [u32; 2] {
        self.leaf(leaf).shadows()
    }
}
