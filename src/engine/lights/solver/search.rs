//! The shortest of the 2^k sums of one solution and k quiet patterns.
//!
//! A cell's *signature* says which of the patterns hold it. Count +1 at the signature of each unpressed cell and -1
//! at that of each pressed one: the Walsh-Hadamard transform of those counts then holds, for every choice of
//! patterns at once, the unpressed cells minus the pressed ones. It is taken in blocks that fit the cache.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::{array, mem};

use num_traits::{AsPrimitive, PrimInt, WrappingAdd, WrappingMul, WrappingSub};
use rayon::prelude::*;

use super::chase::{self, Rows};
use crate::engine::lights::{Board, row};
use crate::engine::{Cancelled, Control};

/// A choice of quiet patterns, with one bit for each.
pub type PatternSet = u32;

const LANE_BITS: u32 = 4;
const LANES: usize = 1 << LANE_BITS;
const MOST_ROW_BITS: u32 = 18;
/// A task tries about 2^22 choices between looks at the `Control`. Smaller searches stay on the caller's thread.
const TASK_BITS: u32 = 22;
/// Up to this many patterns, a table of all signatures is small enough to count in.
const MOST_TABLE_BITS: usize = 22;

/// The `limit` choices of `quiet` leads that, added to `base`, press the fewest keys; the best first.
pub fn shortest(base: &Board, quiet: &[Rows], limit: usize, control: &Control) -> Result<Vec<PatternSet>, Cancelled> {
    if quiet.is_empty() {
        return Ok(vec![0; limit.min(1)]);
    }
    let search = Search::new(signature_counts(base, quiet), quiet.len() as u32, limit);
    let fits_i16 = i16::try_from(base.shape().area()).is_ok();
    let blocks = 1 << search.block_bits;
    let per_task = blocks.min(1 << (TASK_BITS - LANE_BITS - search.row_bits));
    let (tasks, done) = (blocks / per_task, AtomicU32::new(0));
    let task = |index: u32| {
        control.check()?;
        let blocks = index * per_task..(index + 1) * per_task;
        let best = if fits_i16 { search.best_of::<i16>(blocks) } else { search.best_of::<i32>(blocks) };
        control.report((done.fetch_add(1, Relaxed) + 1) as f32 / tasks as f32);
        Ok(best)
    };
    let best = match tasks {
        1 => task(0)?,
        _ => (0..tasks).into_par_iter().map(task).try_reduce(|| TopScores::new(limit), |a, b| Ok(a.merged(b)))?,
    };
    Ok(best.kept.into_sorted_vec().into_iter().map(|(_, choice)| choice).collect())
}

/// The count at each signature, where it is not zero.
fn signature_counts(base: &Board, quiet: &[Rows]) -> Vec<(PatternSet, i32)> {
    let counted = |&(_, count): &(PatternSet, i32)| count != 0;
    if quiet.len() <= MOST_TABLE_BITS && 1 << quiet.len() <= 8 * base.shape().area() {
        let mut counts = vec![0; 1 << quiet.len()];
        for_each_signature(base, quiet, |signature, sign| counts[signature as usize] += sign);
        (0..).zip(counts).filter(counted).collect()
    } else {
        let mut counts = HashMap::new();
        for_each_signature(base, quiet, |signature, sign| *counts.entry(signature).or_default() += sign);
        counts.into_iter().filter(counted).collect()
    }
}

/// Chases all the patterns together, one in each bit of a cell, so that none is ever held whole.
fn for_each_signature(base: &Board, quiet: &[Rows], mut visit: impl FnMut(PatternSet, i32)) {
    let shape = base.shape();
    let width = shape.width();
    // Each row has a spare cell at either end, for what lies beyond the edge.
    let (mut above, mut here) = (vec![0; width + 2], vec![0; width + 2]);
    for y in 0..shape.height() {
        if y < chase::depth(shape) {
            for (x, signature) in above[1..=width].iter_mut().enumerate() {
                let holds = |lead: &Rows| row::get(&lead[y * row::words(shape)..], x);
                *signature = quiet.iter().rfold(0, |bits, lead| bits << 1 | PatternSet::from(holds(lead)));
            }
        } else {
            for (((signature, left), centre), right) in above[1..].iter_mut().zip(&here).zip(&here[1..]).zip(&here[2..])
            {
                *signature ^= left ^ centre ^ right;
            }
        }
        mem::swap(&mut above, &mut here);
        if shape.wraps() {
            (here[0], here[width + 1]) = (here[width], here[1]);
        }
        for (signatures, pressed) in here[1..=width].chunks(64).zip(base.row(y)) {
            for (bit, &signature) in signatures.iter().enumerate() {
                visit(signature, 1 - 2 * (pressed >> bit & 1) as i32);
            }
        }
    }
}

/// From its low bits up, a choice is a lane of a vector, a row of the table, and a block.
struct Search {
    counts: Vec<(PatternSet, i32)>,
    patterns: u32,
    row_bits: u32,
    block_bits: u32,
    limit: usize,
}

/// An integer wide enough for the number of cells. The narrower it is, the more lanes fit in a register.
trait Lane: PrimInt + WrappingAdd + WrappingSub + WrappingMul + Into<i32> + 'static {}
impl Lane for i16 {}
impl Lane for i32 {}

impl Search {
    fn new(counts: Vec<(PatternSet, i32)>, patterns: u32, limit: usize) -> Self {
        // With about as many rows as counts, filling the table costs no more than one pass of the transform.
        let upper_bits = patterns.saturating_sub(LANE_BITS);
        let row_bits = counts.len().next_power_of_two().ilog2().clamp(6, MOST_ROW_BITS).min(upper_bits);
        Self { counts, patterns, row_bits, block_bits: upper_bits - row_bits, limit }
    }

    fn best_of<T: Lane>(&self, blocks: Range<u32>) -> TopScores
    where
        i32: AsPrimitive<T>,
    {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            #[target_feature(enable = "avx2")]
            fn with_avx2<T: Lane>(search: &Search, blocks: Range<u32>) -> TopScores
            where
                i32: AsPrimitive<T>,
            {
                search.scan::<T>(blocks)
            }
            // SAFETY: the processor has AVX2, as was just checked.
            return unsafe { with_avx2::<T>(self, blocks) };
        }
        self.scan::<T>(blocks)
    }

    #[inline(always)]
    fn scan<T: Lane>(&self, blocks: Range<u32>) -> TopScores
    where
        i32: AsPrimitive<T>,
    {
        let lane_signs: [[T; LANES]; LANES] = array::from_fn(|a| array::from_fn(|b| sign((a & b) as u32).as_()));
        let mut table = vec![[T::zero(); LANES]; 1 << self.row_bits];
        let mut best = TopScores::new(self.limit);
        for block in blocks {
            let first = block << (LANE_BITS + self.row_bits);
            table.fill([T::zero(); LANES]);
            for &(signature, count) in &self.counts {
                let count: T = (count * sign(signature & first)).as_();
                let sums = &mut table[(signature >> LANE_BITS) as usize & ((1 << self.row_bits) - 1)];
                *sums = lanewise(*sums, lane_signs[signature as usize % LANES], |sum, lane_sign| {
                    sum.wrapping_add(&lane_sign.wrapping_mul(&count))
                });
            }
            transform(&mut table);
            let scores = table.as_flattened();
            if scores.iter().fold(T::min_value(), |top, &score| top.max(score)).into() > best.threshold {
                // With under four patterns, the spare lanes only repeat the others.
                for (offset, &score) in scores.iter().enumerate().take(1 << self.patterns.min(TASK_BITS)) {
                    if score.into() > best.threshold {
                        best.keep(score.into(), first + offset as PatternSet);
                    }
                }
            }
        }
        best
    }
}

#[inline(always)]
fn sign(bits: u32) -> i32 {
    1 - 2 * (bits.count_ones() & 1).cast_signed()
}

#[inline(always)]
fn lanewise<T: Lane>(mut left: [T; LANES], right: [T; LANES], combine: impl Fn(T, T) -> T) -> [T; LANES] {
    for lane in 0..LANES {
        left[lane] = combine(left[lane], right[lane]);
    }
    left
}

#[inline(always)]
fn butterfly<T: Lane>(a: [T; LANES], b: [T; LANES]) -> ([T; LANES], [T; LANES]) {
    (lanewise(a, b, |a, b| a.wrapping_add(&b)), lanewise(a, b, |a, b| a.wrapping_sub(&b)))
}

/// The Walsh-Hadamard transform down the rows, two levels to a pass.
#[inline(always)]
fn transform<T: Lane>(table: &mut [[T; LANES]]) {
    let mut span = 1;
    while 4 * span <= table.len() {
        for group in table.chunks_exact_mut(4 * span) {
            let (low, high) = group.split_at_mut(2 * span);
            let ((a, b), (c, d)) = (low.split_at_mut(span), high.split_at_mut(span));
            for (((a, b), c), d) in a.iter_mut().zip(b).zip(c).zip(d) {
                let ((low_sum, low_difference), (high_sum, high_difference)) = (butterfly(*a, *b), butterfly(*c, *d));
                (*a, *c) = butterfly(low_sum, high_sum);
                (*b, *d) = butterfly(low_difference, high_difference);
            }
        }
        span *= 4;
    }
    if span < table.len() {
        let (low, high) = table.split_at_mut(span);
        for (a, b) in low.iter_mut().zip(high) {
            (*a, *b) = butterfly(*a, *b);
        }
    }
}

/// The highest scores so far. Among equals the lower choice wins, so the number of threads does not matter.
struct TopScores {
    /// The worst is on top of the heap, so that it is the first to be dropped.
    kept: BinaryHeap<(Reverse<i32>, PatternSet)>,
    limit: usize,
    /// The score that a later choice has to beat.
    threshold: i32,
}

impl TopScores {
    fn new(limit: usize) -> Self {
        Self { kept: BinaryHeap::new(), limit, threshold: i32::MIN }
    }

    fn keep(&mut self, score: i32, choice: PatternSet) {
        self.kept.push((Reverse(score), choice));
        if self.kept.len() > self.limit {
            self.kept.pop();
            self.threshold = self.kept.peek().map_or(i32::MAX, |&(Reverse(worst), _)| worst);
        }
    }

    fn merged(mut self, other: Self) -> Self {
        for (Reverse(score), choice) in other.kept {
            self.keep(score, choice);
        }
        self
    }
}
