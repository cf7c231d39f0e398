//! The kernel for rule tables, which follows their diagram in one of two ways.

mod shuffles;
mod stages;

use std::sync::Arc;

use self::shuffles::Shuffles;
use self::stages::Stages;
use super::strips::Strip;
use super::{Block, ByteKernel};
use crate::engine::life::rule::{CellState, Diagram};
use crate::engine::life::universe::kernel::Cpu;

pub fn kernel(diagram: &Diagram, cpu: Cpu) -> Arc<dyn ByteKernel> {
    let stages = Stages::new(diagram, cpu);
    if let Some(shuffles) = Shuffles::new(diagram, cpu).filter(|it| it.cost() < stages.cost()) {
        return Arc::new(shuffles);
    }
    Arc::new(stages)
}

/// Each strip of `out`, with the cells of the block from the top left neighbour of its first cell on.
#[inline(always)]
fn strips<'a>(block: &Block<'a>, out: &'a mut [CellState]) -> impl Iterator<Item = (&'a [CellState], &'a mut Strip)> {
    let &Block { cells, width, stride, .. } = block;
    let (mut x, mut row) = (0, 0);
    out[..width * block.height].as_chunks_mut().0.iter_mut().map(move |strip| {
        let around = &cells[row + x..];
        (x, row) = if x + Block::STRIP < width { (x + Block::STRIP, row) } else { (0, row + stride) };
        (around, strip)
    })
}

/// The neighbours of a strip at one of the 3 by 3 places.
#[inline(always)]
fn neighbours(around: &[CellState], (x, y): (usize, usize), stride: usize) -> &Strip {
    around[y * stride + x..].first_chunk().expect("the strip lies within the block")
}
