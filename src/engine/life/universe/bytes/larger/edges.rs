//! Counts in a neighbourhood of any shape, by its edges.
//!
//! A cell's count is that of the cell above, plus the lower edge of its neighbourhood, less the upper edge of the other's.
//! Diagonal stretches are summed beforehand for the whole block, so a diamond costs nearly the same at any range.
//! A circle's edge is read cell by cell, but for a whole strip at once.

use super::{Block, Count, STRIP};
use crate::engine::life::rule::{LargerRule, Shape};

/// No partial sum is of more cells than this, so that each takes a byte.
const LONGEST_SUM: usize = u8::MAX as usize;

/// For tables 1 and 2, what a step down a stretch adds to x. Table 0 has the live cells themselves.
const SLOPES: [isize; 2] = [1, -1];

pub struct Edges {
    range: usize,
    /// The cells in each stretch. If that is 1, table 0 is the only one.
    length: usize,
    /// The terms that enter the count and those that leave it, in groups whose sum fits a byte.
    terms: [Vec<Vec<Term>>; 2],
}

/// One entry of a table, which is the sum of the stretch that ends there.
#[derive(Clone, Copy)]
struct Term {
    table: usize,
    /// From the left of the neighbourhood.
    column: usize,
    /// Above the lowest row of the neighbourhood.
    rise: usize,
}

impl Edges {
    pub fn new(rule: &LargerRule) -> Self {
        let range = rule.range;
        let length = if rule.shape == Shape::Diamond { range / range.div_ceil(LONGEST_SUM) } else { 1 };
        let reaches = || (0..=2 * range).map(|column| rule.reach(column.abs_diff(range)));
        let lower: Vec<_> = reaches().map(|reach| range - reach).collect();
        let upper: Vec<_> = reaches().map(|reach| range + reach + 1).collect();
        Self { range, length, terms: [lower, upper].map(|rises| terms(&rises, length)) }
    }

    /// How many blocks' worth of scratch it takes. Making a table takes a spare one.
    pub fn tables(&self) -> usize {
        if self.length == 1 { 1 } else { SLOPES.len() + 2 }
    }

    #[inline(always)]
    fn fill_tables(&self, block: &Block, tables: &mut [u8]) {
        let (alive, rest) = tables.split_at_mut(block.cells.len());
        alive.iter_mut().zip(block.cells).for_each(|(alive, &state)| *alive = u8::from(state == 1));
        let mut rest = rest.chunks_exact_mut(alive.len());
        let Some(spare) = rest.next_back() else { return };
        for (slope, table) in SLOPES.into_iter().zip(rest) {
            sum_stretches(alive, block.stride.wrapping_add_signed(slope), self.length, table, spare);
        }
    }

    #[inline(always)]
    pub fn each_strip<T: Count>(
        &self,
        block: &Block,
        scratch: &mut [u8],
        mut visit: impl FnMut(usize, usize, &[T; STRIP]),
    ) {
        let tables = &mut scratch[..self.tables() * block.cells.len()];
        self.fill_tables(block, tables);
        for left in (0..block.width).step_by(STRIP) {
            let mut counts = [T::zero(); STRIP];
            // The neighbourhood slides in from above the block, where nothing counts.
            for lowest in 0..block.height + 2 * self.range {
                for group in &self.terms[0] {
                    let sums = sum_terms(group, block, tables, left, lowest);
                    for x in 0..STRIP {
                        counts[x] = counts[x].wrapping_add(&sums[x].into());
                    }
                }
                for group in &self.terms[1] {
                    let sums = sum_terms(group, block, tables, left, lowest);
                    for x in 0..STRIP {
                        counts[x] = counts[x].wrapping_sub(&sums[x].into());
                    }
                }
                if let Some(y) = lowest.checked_sub(2 * self.range) {
                    visit(left, y, &counts);
                }
            }
        }
    }
}

/// Covers an edge, which has one cell in each column, with stretches where it is diagonal and single cells elsewhere.
fn terms(rises: &[usize], length: usize) -> Vec<Vec<Term>> {
    let (mut groups, mut room, mut column) = (Vec::<Vec<Term>>::new(), 0, 0);
    while column < rises.len() {
        let is_diagonal = |&slope: &isize| {
            let stretch = rises.get(column..column + length).filter(|_| length > 1);
            stretch.is_some_and(|rises| rises.windows(2).all(|pair| pair[0] as isize - pair[1] as isize == slope))
        };
        let (table, cells, end) = match SLOPES.iter().position(is_diagonal) {
            Some(at) => (at + 1, length, if SLOPES[at] > 0 { column + length - 1 } else { column }),
            None => (0, 1, column),
        };
        let term = Term { table, column: end, rise: rises[end] };
        match groups.last_mut() {
            Some(group) if cells <= room => group.push(term),
            _ => {
                groups.push(vec![term]);
                room = LONGEST_SUM;
            }
        }
        (room, column) = (room - cells, column + cells);
    }
    groups
}

#[inline(always)]
fn sum_terms(terms: &[Term], block: &Block, tables: &[u8], left: usize, lowest: usize) -> [u8; STRIP] {
    let mut sums = [0u8; STRIP];
    for term in terms {
        let Some(row) = lowest.checked_sub(term.rise) else { continue };
        let entries = &tables[term.table * block.cells.len() + row * block.stride + left + term.column..][..STRIP];
        for x in 0..STRIP {
            sums[x] = sums[x].wrapping_add(entries[x]);
        }
    }
    sums
}

/// For each cell, the sum of `length` cells that lie `step` apart and end with it. Each pass doubles the length so far.
#[inline(always)]
fn sum_stretches<'a>(cells: &[u8], step: usize, length: usize, sums: &'a mut [u8], spare: &'a mut [u8]) {
    let passes = length.ilog2();
    let (mut from, mut to) = if passes % 2 == 1 { (spare, sums) } else { (sums, spare) };
    for pass in (0..passes).rev() {
        let halves = if pass + 1 == passes { cells } else { &*from };
        let (gap, is_odd) = ((length >> (pass + 1)) * step, length >> pass & 1 == 1);
        let [one_gap, two_gaps] = [gap, if is_odd { 2 * gap } else { cells.len() }].map(|at| at.min(cells.len()));
        to[..one_gap].copy_from_slice(&halves[..one_gap]);
        for ((sum, near), far) in to[one_gap..two_gaps].iter_mut().zip(&halves[one_gap..]).zip(halves) {
            *sum = u8::wrapping_add(*near, *far);
        }
        let halves = halves[two_gaps..].iter().zip(&halves[two_gaps - one_gap..]);
        for ((sum, (near, far)), last) in to[two_gaps..].iter_mut().zip(halves).zip(cells) {
            *sum = u8::wrapping_add(*near, *far).wrapping_add(*last);
        }
        (from, to) = (to, from);
    }
}
