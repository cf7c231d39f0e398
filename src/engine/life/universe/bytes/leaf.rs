//! HashLife's leaves for rules of many states, and running them on any kernel of range 1.

use std::array::from_fn;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};

use super::convert::{spread, squeeze};
use super::{Block, ByteKernel};
use crate::engine::life::cells::{Builder, LEAF_LEVEL, NodeId, Stack, shadows};
use crate::engine::life::rule::CellState;
use crate::engine::life::universe::hashlife::{LeafKernel, Quarters, TreeLeaf};
use crate::engine::life::universe::kernel::{Cpu, prefetch};
use crate::engine::life::universe::window::shown;
use crate::engine::life::universe::{Bitmap, Densities, Work};

pub const SIDE: usize = 1 << LEAF_LEVEL;

/// How many squares of four leaves lie side by side in a strip.
const ABREAST: usize = Block::STRIP / Block::GROUP;
const _: () = assert!(Block::GROUP == 2 * SIDE);

/// Rows from the top. It fills one cache line.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct ByteLeaf(pub [[CellState; SIDE]; SIDE]);

impl ByteLeaf {
    /// Of these rows, whose top left cell is at `start`.
    #[inline(always)]
    pub fn cut_from(cells: &[CellState], start: usize, stride: usize) -> Self {
        Self(from_fn(|y| *cells[start + y * stride..].first_chunk().expect("the leaf lies within the rows")))
    }

    fn cells(&self) -> impl Iterator<Item = CellState> {
        self.0.as_flattened().iter().copied()
    }
}

impl TreeLeaf for ByteLeaf {
    const LEVEL: u32 = LEAF_LEVEL;

    fn import(square: Stack) -> Self {
        let mut rows = [0; SIDE];
        for (digit, block) in square.blocks().enumerate() {
            rows.iter_mut().zip(block.to_le_bytes()).for_each(|(row, bits)| *row |= spread(bits) << digit);
        }
        Self(rows.map(u64::to_le_bytes))
    }

    fn export(&self, digit: u32, builder: &mut Builder) -> NodeId {
        builder.leaf(u64::from_le_bytes(self.0.map(|row| squeeze(u64::from_le_bytes(row) >> digit))))
    }

    fn digits(&self) -> CellState {
        self.cells().fold(0, |all, cell| all | cell)
    }

    fn population(&self, live_states: CellState) -> u32 {
        self.cells().map(|cell| u8::from(cell & live_states != 0)).sum::<u8>().into()
    }

    fn shadows(&self) -> [u32; 2] {
        shadows(self.0.map(|row| squeeze(u64::from_le_bytes(row.map(|cell| u8::from(cell != 0)))).into()))
    }

    fn shown<'a>(find: impl FnOnce() -> &'a Self) -> CellState {
        find().cells().fold(0, shown)
    }

    fn draw(&self, (left, top): (i64, i64), zoom: u32, bitmap: &mut Bitmap) {
        for (y, rows) in (top..).zip(self.0.chunks(1 << zoom)) {
            let merged = rows.iter().fold([0; SIDE], |all, row| from_fn(|x| shown(all[x], row[x])));
            for (x, states) in (left..).zip(merged.chunks(1 << zoom)) {
                bitmap.set(x, y, states.iter().copied().fold(0, shown));
            }
        }
    }

    fn weigh(&self, corner: (i64, i64), zoom: u32, live_states: CellState, densities: &mut Densities) {
        densities.add_bytes(corner, zoom, SIDE, self.0.as_flattened(), live_states);
    }
}

/// The kernel must have range 1, leave empty space empty, and treat all generations alike.
pub struct ByteLeafKernel {
    pub kernel: Arc<dyn ByteKernel>,
    pub cpu: Cpu,
}

/// A strip for each row of a square, and one more for the last to run on into.
#[repr(align(64))]
struct Rows([[CellState; Block::STRIP]; 2 * SIDE + 1]);

impl LeafKernel for ByteLeafKernel {
    type Leaf = ByteLeaf;

    fn cost(&self) -> Work {
        3 * self.kernel.cost()
    }

    fn live_states(&self) -> CellState {
        self.kernel.live_states()
    }

    #[inline(always)]
    fn vectorized<T>(&self, work: impl FnOnce() -> T) -> T {
        self.cpu.vectorized(work)
    }

    /// Each generation moves the cells one up and one to the left, and spoils two more columns of each square.
    #[inline(always)]
    fn find_middles(&self, stored: &[ByteLeaf], squares: &[Quarters], generations: u32, middles: &mut [ByteLeaf]) {
        let mut buffers = [(); 2].map(|()| Rows([[0; Block::STRIP]; _]));
        let [mut now, mut next] = buffers.each_mut().map(|rows| rows.0.as_flattened_mut());
        // Rows that are further than this from the middle cannot reach it in time.
        let (reach, stride) = (generations as usize, Block::STRIP);
        for (at, (abreast, middles)) in squares.chunks(ABREAST).zip(middles.chunks_mut(ABREAST)).enumerate() {
            let soon = squares.iter().skip((at + 1) * ABREAST).take(ABREAST);
            soon.flatten().for_each(|&id| prefetch(stored, id as usize));
            for (left, quarters) in (0..).step_by(Block::GROUP).zip(abreast) {
                for (corner, &id) in [0, SIDE, SIDE * stride, SIDE * stride + SIDE].iter().zip(quarters) {
                    for (y, row) in stored[id as usize].0.iter().enumerate() {
                        now[left + corner + y * stride..][..SIDE].copy_from_slice(row);
                    }
                }
            }
            let margin = SIDE / 2 - reach;
            for left_to_go in (0..reach).rev() {
                let (cells, height) = (&now[margin * stride..], SIDE + 2 * left_to_go);
                let block =
                    Block { width: Block::STRIP, height, is_odd: false, stride, wanted: margin + height, cells };
                self.kernel.step(&block, &mut next[margin * stride..][..height * stride], &mut []);
                (now, next) = (next, now);
            }
            for (left, middle) in (margin..).step_by(Block::GROUP).zip(middles) {
                *middle = ByteLeaf::cut_from(now, margin * stride + left, stride);
            }
        }
    }
}
