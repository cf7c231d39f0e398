//! Counting, measuring and drawing the cells of a tree.

use std::iter::Sum;

use hashbrown::HashMap;
use num_bigint::{BigInt, BigUint};
use num_traits::{ToPrimitive, Zero};

use super::super::{Bitmap, Window};
use super::{EMPTY, Id, LEAF_LEVEL, Leaf, Tree};
use crate::engine::life::Bounds;
use crate::engine::life::cells::{Quadtree, shadows};

/// The cells of a square up to this level can be counted in a `u64`, and its dots placed in an `i64`.
const SMALL_LEVEL: u32 = 31;

type Counts<N> = HashMap<(u32, Id), N>;

impl Tree {
    pub fn population(&self) -> BigUint {
        self.total(|leaf| leaf.0.iter().map(|row| u64::from(row.count_ones())).sum())
    }

    /// The number of places on the plane where a leaf has live cells.
    pub fn placed_leaves(&self) -> f64 {
        self.total(|_| 1).to_f64().unwrap_or(f64::INFINITY)
    }

    fn total(&self, weigh: impl Fn(&Leaf) -> u64) -> BigUint {
        let (mut small, mut large) = (Counts::new(), Counts::new());
        let mut weigh_small = |level, node| {
            BigUint::from(self.sum((level, node), LEAF_LEVEL, &mut |_, leaf| weigh(self.leaf(leaf)), &mut small))
        };
        self.sum((self.level, self.root), SMALL_LEVEL, &mut weigh_small, &mut large)
    }

    /// Adds up the weights of the squares under a node that are of level `floor` or less.
    fn sum<N: Clone + Sum + Zero>(
        &self,
        (level, node): (u32, Id),
        floor: u32,
        weigh: &mut impl FnMut(u32, Id) -> N,
        known: &mut Counts<N>,
    ) -> N {
        if node == EMPTY {
            return N::zero();
        }
        if let Some(count) = known.get(&(level, node)) {
            return count.clone();
        }
        let count = if level <= floor {
            weigh(level, node)
        } else {
            self.quarters(level, node).iter().map(|&quarter| self.sum((level - 1, quarter), floor, weigh, known)).sum()
        };
        known.insert((level, node), count.clone());
        count
    }

    pub fn bounds(&self) -> Option<Bounds> {
        self.bounds_under(self.root, self.level)
    }

    pub fn draw(&self, window: &Window, bitmap: &mut Bitmap) {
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
                        self.draw_small(level - 1, quarter, place, window.zoom, bitmap);
                    }
                    _ => large.push((level - 1, quarter, x, y)),
                }
            }
        }
    }

    /// Draws a node with live cells, whose top left dot is at `(x, y)` in the bitmap.
    fn draw_small(&self, level: u32, node: Id, (x, y): (i64, i64), zoom: u32, bitmap: &mut Bitmap) {
        if level <= zoom {
            return bitmap.light(x, y);
        }
        if level == LEAF_LEVEL {
            return bitmap.paint((-x, -y), zoom, (0, 0), &self.leaf(node).0.map(u64::from));
        }
        let half = 1 << (level - 1 - zoom);
        for (at, quarter) in (0..).zip(self.quarters(level, node)) {
            let (x, y) = (x + at % 2 * half, y + at / 2 * half);
            if quarter != EMPTY && bitmap.meets(x, y, half) {
                self.draw_small(level - 1, quarter, (x, y), zoom, bitmap);
            }
        }
    }
}

impl Quadtree for Tree {
    const LEAF_LEVEL: u32 = LEAF_LEVEL;

    fn quarters_at(&self, level: u32, branch: Id) -> [Id; 4] {
        self.quarters(level, branch)
    }

    fn shadows(&self, leaf: Id) -> [u32; 2] {
        shadows(self.leaf(leaf).0)
    }
}
