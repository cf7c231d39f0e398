//! What a rule has to provide to run on tiles of bytes.

use std::sync::Arc;

use super::larger::Larger;
use super::nearest::Nearest;
use crate::engine::life::rule::{CellState, Family};
use crate::engine::life::universe::Work;
use crate::engine::life::universe::kernel::Cpu;

/// Takes a block of cells one generation on.
pub trait ByteKernel: Send + Sync {
    /// How far a cell sees, and so the width of a block's rim.
    fn range(&self) -> usize {
        1
    }

    /// A cell is alive if its state has any of these bits.
    fn live_states(&self) -> CellState {
        CellState::MAX
    }

    /// Whether cells are born in empty space. The grid must then have an end both ways.
    fn fills_space(&self) -> bool {
        false
    }

    /// What a strip of cells costs.
    fn cost(&self) -> Work {
        15
    }

    /// The bytes of scratch that a step of a square block of that side takes.
    fn scratch_bytes(&self, _side: usize) -> usize {
        0
    }

    /// Writes the next state of every cell within the rim to `out`, row by row. `scratch` holds anything.
    fn step(&self, block: &Block, out: &mut [CellState], scratch: &mut [u32]);
}

/// A rectangle of cells, and the rim of cells around it that they see.
pub struct Block<'a> {
    /// Without the rim. It is a multiple of [`Self::STRIP`].
    pub width: usize,
    /// Without the rim.
    pub height: usize,
    /// Whether these cells are of an odd generation.
    pub is_odd: bool,
    /// From one row to the next: at least the width. Rows may overlap in their rims.
    pub stride: usize,
    /// Of each [`Self::GROUP`] columns, only the first this many need come out right.
    pub wanted: usize,
    /// Row by row, from the top left of the rim.
    pub cells: &'a [CellState],
}

impl Block<'_> {
    /// Loops over this many cells become a few vector instructions.
    pub const STRIP: usize = 64;

    /// The width of a square of HashLife's leaves, of which several lie side by side in a strip.
    pub const GROUP: usize = 16;

    /// A rim is padded to a multiple of this width, which is copied as one word.
    pub const PIECE: usize = 8;

    /// The stride of the block for a tile of that side.
    pub fn stride_for(side: usize, range: usize) -> usize {
        side + 2 * range.next_multiple_of(Self::PIECE)
    }

    /// The cells from column `x` of row `y`, both counted from the top left of the rim.
    #[inline(always)]
    pub fn strip(&self, x: usize, y: usize) -> &[CellState; Block::STRIP] {
        self.cells[y * self.stride + x..].first_chunk().expect("the strip lies within the block")
    }
}

pub fn kernel_for(family: &Family, cpu: Cpu) -> Arc<dyn ByteKernel> {
    match *family {
        Family::TwoState(transitions) => Arc::new(Nearest::fading(transitions, 1, cpu)),
        Family::Generations { transitions, last_state } => Arc::new(Nearest::fading(transitions, last_state, cpu)),
        Family::Marked { transitions, .. } => Arc::new(Nearest::marked(transitions, cpu)),
        Family::Table(ref table) => super::table::kernel(table.diagram(), cpu),
        Family::Larger(ref rule) => Arc::new(Larger::new(rule.clone(), cpu)),
    }
}
