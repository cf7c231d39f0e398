//! The kernel for Larger than Life, by running sums.

mod edges;
mod square;

use std::ops::RangeInclusive;

use bytemuck::cast_slice_mut;
use num_traits::{PrimInt, WrappingAdd, WrappingSub};

use self::edges::Edges;
use super::{Block, ByteKernel};
use crate::engine::life::rule::{CellState, LargerRule, Shape, faded};
use crate::engine::life::universe::kernel::Cpu;

const STRIP: usize = Block::STRIP;

pub struct Larger {
    rule: LargerRule,
    /// The cells of the neighbourhood.
    size: u32,
    method: Method,
    cpu: Cpu,
}

/// Each gives a visitor the column and row of every strip of a block, and the counts of its cells.
enum Method {
    ShortSquare,
    Square,
    Edges(Edges),
}

/// An unsigned type that holds the size of the neighbourhood. The narrower it is, the more fit in a vector.
trait Count: PrimInt + WrappingAdd + WrappingSub + From<u8> {}

impl<T: PrimInt + WrappingAdd + WrappingSub + From<u8>> Count for T {}

impl Larger {
    pub fn new(rule: LargerRule, cpu: Cpu) -> Self {
        let method = match rule.shape {
            Shape::Square if rule.range <= square::SHORT_RANGE => Method::ShortSquare,
            Shape::Square => Method::Square,
            Shape::Diamond | Shape::Circle => Method::Edges(Edges::new(&rule)),
        };
        Self { size: rule.size(), rule, method, cpu }
    }

    /// The visitor that turns counts into the next states.
    #[inline(always)]
    fn writer<T: Count>(&self, block: &Block, out: &mut [CellState]) -> impl FnMut(usize, usize, &[T; STRIP]) {
        let (range, thresholds) = (self.rule.range, Thresholds::new(&self.rule));
        #[inline(always)]
        move |x, y, counts| thresholds.apply(counts, block.strip(x + range, y + range), &mut out[y * block.width + x..])
    }

    #[inline(always)]
    fn step_inlined(&self, block: &Block, out: &mut [CellState], scratch: &mut [u32]) {
        let range = self.rule.range;
        match (&self.method, self.size) {
            (Method::ShortSquare, _) => {
                square::each_short_strip(block, range, cast_slice_mut(scratch), self.writer(block, out))
            }
            (Method::Square, ..0x1_0000) => {
                square::each_strip::<u16>(block, range, cast_slice_mut(scratch), self.writer(block, out))
            }
            (Method::Square, _) => square::each_strip::<u32>(block, range, scratch, self.writer(block, out)),
            (Method::Edges(edges), ..0x100) => {
                edges.each_strip::<u8>(block, cast_slice_mut(scratch), self.writer(block, out))
            }
            (Method::Edges(edges), ..0x1_0000) => {
                edges.each_strip::<u16>(block, cast_slice_mut(scratch), self.writer(block, out))
            }
            (Method::Edges(edges), _) => {
                edges.each_strip::<u32>(block, cast_slice_mut(scratch), self.writer(block, out))
            }
        }
    }
}

/// The counts at which cells live, with the middle counted: the least, and how many more will do.
struct Thresholds<T> {
    birth: [T; 2],
    survival: [T; 2],
    last_state: CellState,
}

impl<T: Count> Thresholds<T> {
    #[inline(always)]
    fn new(rule: &LargerRule) -> Self {
        let narrow = |count: u32| num_traits::cast(count).expect("no count is above the size");
        let thresholds =
            |counts: &RangeInclusive<u32>, more| [counts.start() + more, counts.end() - counts.start()].map(narrow);
        Self {
            birth: thresholds(&rule.birth, 0),
            survival: thresholds(&rule.survival, u32::from(!rule.counts_middle)),
            last_state: rule.last_state,
        }
    }

    #[inline(always)]
    fn apply(&self, counts: &[T; STRIP], states: &[CellState; STRIP], out: &mut [CellState]) {
        let mut next = [0; STRIP];
        for x in 0..STRIP {
            let is_born = counts[x].wrapping_sub(&self.birth[0]) <= self.birth[1];
            let survives = counts[x].wrapping_sub(&self.survival[0]) <= self.survival[1];
            next[x] = CellState::from(if states[x] == 0 { is_born } else { survives });
        }
        if self.last_state > 1 {
            for x in 0..STRIP {
                next[x] = faded(states[x], next[x] != 0, self.last_state);
            }
        }
        out[..STRIP].copy_from_slice(&next);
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
        let stride = Block::stride_for(side, self.rule.range);
        match &self.method {
            Method::ShortSquare => square::SHORT_SCRATCH_BYTES,
            Method::Square => (2 * stride + 1) * size_of::<u32>(),
            Method::Edges(edges) => edges.tables() * stride * stride,
        }
    }

    fn step(&self, block: &Block, out: &mut [CellState], scratch: &mut [u32]) {
        self.cpu.vectorized(
            #[inline(always)]
            || self.step_inlined(block, out, scratch),
        );
    }
}
