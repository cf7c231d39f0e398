//! The kernel for Larger than Life, by running sums.
//!
//! A cell's count is that of the cell above, plus the lower edge of its neighbourhood, less the upper edge of the other's.
//! Straight stretches of an edge are summed beforehand for the whole block, so a square or a diamond costs nearly the
//! same at any range. A circle's edge is read cell by cell, but for a whole strip at once.

use num_traits::{PrimInt, WrappingAdd, WrappingSub};

use super::{Block, ByteKernel};
use crate::engine::life::rule::{CellState, LargerRule, Shape, faded};
use crate::engine::life::universe::kernel::Cpu;

const STRIP: usize = Block::STRIP;

/// No partial sum is of more cells than this, so that each takes a byte.
const LONGEST_SUM: usize = u8::MAX as usize;

pub struct Larger {
    rule: LargerRule,
    /// The cells of the neighbourhood.
    size: u32,
    /// For each table of sums, what a step down its stretches adds to x and to y. Table 0, the live cells, is not listed.
    slopes: Vec<(isize, isize)>,
    /// The cells in each stretch.
    length: usize,
    /// The terms that enter the count and those that leave it, in groups whose sum fits a byte.
    edges: [Vec<Vec<Term>>; 2],
    cpu: Cpu,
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

/// An unsigned type that holds the size of the neighbourhood. The narrower it is, the more fit in a vector.
trait Count: PrimInt + WrappingAdd + WrappingSub + From<u8> {}

impl<T: PrimInt + WrappingAdd + WrappingSub + From<u8>> Count for T {}

impl Larger {
    pub fn new(rule: LargerRule, cpu: Cpu) -> Self {
        let (slopes, straight) = match rule.shape {
            Shape::Square => (vec![(1, 0)], 2 * rule.range + 1),
            Shape::Diamond => (vec![(1, 1), (-1, 1)], rule.range),
            Shape::Circle => (vec![], 1),
        };
        let length = straight / straight.div_ceil(LONGEST_SUM);
        let reaches = || (0..=2 * rule.range).map(|column| rule.reach(column.abs_diff(rule.range)));
        let lower: Vec<_> = reaches().map(|reach| rule.range - reach).collect();
        let upper: Vec<_> = reaches().map(|reach| rule.range + reach + 1).collect();
        let slopes = if length > 1 { slopes } else { Vec::new() };
        let edges = [lower, upper].map(|rises| terms(&rises, &slopes, length));
        Self { size: rule.size(), rule, slopes, length, edges, cpu }
    }

    /// The live cells, the tables of sums, and room to work in.
    fn tables(&self) -> usize {
        if self.slopes.is_empty() { 1 } else { self.slopes.len() + 2 }
    }

    #[inline(always)]
    fn fill_tables(&self, block: &Block, tables: &mut [u8]) {
        let (alive, rest) = tables.split_at_mut(block.cells.len());
        alive.iter_mut().zip(block.cells).for_each(|(alive, &state)| *alive = u8::from(state == 1));
        let mut rest = rest.chunks_exact_mut(alive.len());
        let Some(spare) = rest.next_back() else { return };
        for (&(dx, dy), table) in self.slopes.iter().zip(rest) {
            let step = (dx + dy * block.stride as isize) as usize;
            sum_stretches(alive, step, self.length, table, spare);
        }
    }

    #[inline(always)]
    fn apply<T: Count>(&self, block: &Block, tables: &[u8], out: &mut [CellState]) {
        let LargerRule { range, ref survival, ref birth, last_state, counts_middle, .. } = self.rule;
        let narrow = |count: u32| num_traits::cast::<_, T>(count).expect("no count is above the size");
        let [birth_span, survival_span] = [birth, survival].map(|counts| narrow(counts.end() - counts.start()));
        let (birth_from, survival_from) =
            (narrow(*birth.start()), narrow(survival.start() + u32::from(!counts_middle)));
        for left in (0..block.width).step_by(STRIP) {
            let mut counts = [T::zero(); STRIP];
            // The neighbourhood slides in from above the block, where nothing counts.
            for lowest in 0..block.height + 2 * range {
                for group in &self.edges[0] {
                    let sums = sum_terms(group, block, tables, left, lowest);
                    for x in 0..STRIP {
                        counts[x] = counts[x].wrapping_add(&sums[x].into());
                    }
                }
                for group in &self.edges[1] {
                    let sums = sum_terms(group, block, tables, left, lowest);
                    for x in 0..STRIP {
                        counts[x] = counts[x].wrapping_sub(&sums[x].into());
                    }
                }
                let Some(y) = lowest.checked_sub(2 * range) else { continue };
                let mut states = *block.strip(left + range, y + range);
                for x in 0..STRIP {
                    let is_born = counts[x].wrapping_sub(&birth_from) <= birth_span;
                    let survives = counts[x].wrapping_sub(&survival_from) <= survival_span;
                    states[x] = faded(states[x], if states[x] == 0 { is_born } else { survives }, last_state);
                }
                out[y * block.width + left..][..STRIP].copy_from_slice(&states);
            }
        }
    }
}

/// Covers an edge, which has one cell in each column, with stretches where it is straight and single cells elsewhere.
fn terms(rises: &[usize], slopes: &[(isize, isize)], length: usize) -> Vec<Vec<Term>> {
    let (mut groups, mut room, mut column) = (Vec::<Vec<Term>>::new(), 0, 0);
    while column < rises.len() {
        let is_straight = |&(dx, dy): &(isize, isize)| {
            let stretch = rises.get(column..column + length);
            stretch.is_some_and(|rises| rises.windows(2).all(|pair| pair[0] as isize - pair[1] as isize == dx * dy))
        };
        let (table, cells, end) = match slopes.iter().position(is_straight) {
            Some(at) => (at + 1, length, if slopes[at].0 > 0 { column + length - 1 } else { column }),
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

impl ByteKernel for Larger {
    fn range(&self) -> usize {
        self.rule.range
    }

    fn fills_space(&self) -> bool {
        self.rule.fills_space()
    }

    fn scratch_bytes(&self, side: usize) -> usize {
        self.tables() * (side + 2 * self.rule.range).pow(2)
    }

    fn step(&self, block: &Block, out: &mut [CellState], scratch: &mut [u32]) {
        let tables = &mut bytemuck::cast_slice_mut(scratch)[..self.tables() * block.cells.len()];
        self.cpu.vectorized(
            #[inline(always)]
            || {
                self.fill_tables(block, tables);
                match self.size {
                    ..0x100 => self.apply::<u8>(block, tables, out),
                    0x100..0x1_0000 => self.apply::<u16>(block, tables, out),
                    _ => self.apply::<u32>(block, tables, out),
                }
            },
        );
    }
}
