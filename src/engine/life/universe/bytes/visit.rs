//! Taking one tile one generation on.

use super::strips::{STRIP, StripColumn, keep_changes, mask};
use super::{Area, Block, ByteKernel, ByteSquare, ByteTiles, Id, Layout, include};
use crate::engine::life::rule::CellState;

/// The working space of one thread.
pub struct Scratch {
    block: Vec<CellState>,
    out: Vec<CellState>,
    kernel: Vec<u32>,
}

impl Scratch {
    pub(super) fn new(layout: Layout, kernel: &dyn ByteKernel) -> Self {
        let kernel = vec![0; kernel.scratch_bytes(layout.side).div_ceil(size_of::<u32>())];
        // The spare row lets a block start at any column and still be of whole rows.
        Self { block: vec![0; layout.stride() * (layout.stride() + 1)], out: vec![0; layout.area()], kernel }
    }

    pub(super) fn bytes(layout: Layout, kernel: &dyn ByteKernel) -> usize {
        layout.stride().pow(2) + layout.area() + kernel.scratch_bytes(layout.side)
    }
}

/// What a visit writes to, taken out of its tile so that threads can read all the tiles meanwhile.
pub struct Visit {
    pub id: Id,
    pub cells: ByteSquare,
    pub changed: Option<Area>,
}

impl ByteTiles {
    pub(super) fn visit(&self, visit: &mut Visit, is_odd: bool, scratch: &mut Scratch) {
        self.cpu.vectorized(
            #[inline(always)]
            || self.visit_inlined(visit, is_odd, scratch),
        );
    }

    #[inline(always)]
    fn visit_inlined(&self, visit: &mut Visit, is_odd: bool, Scratch { block, out, kernel }: &mut Scratch) {
        let (tile, Layout { side, range, .. }, stride) = (self.tile(visit.id), self.layout, self.layout.stride());
        let Some([columns, rows]) = tile.stale.clone() else { return };
        let (left, right) = (columns.start / STRIP * STRIP, columns.end.next_multiple_of(STRIP));
        let (top, width, height) = (rows.start, right - left, rows.len());
        // Whole strips are the quickest to copy, and what lies beside them is fetched only if a stale cell sees it.
        self.gather(
            tile,
            &[columns.start.min(left + range)..columns.end.max(right.saturating_sub(range)), rows],
            block,
        );

        let (cells, out) = (
            &block[top * stride + self.layout.padding() + left..][..(height + 2 * range) * stride],
            &mut out[..width * height],
        );
        self.kernel.step(&Block { width, height, is_odd, stride, wanted: Block::GROUP, cells }, out, kernel);

        for at in 0..width / STRIP {
            let left = left + at * STRIP;
            let new = StripColumn { strips: &out.as_chunks().0[at..], step: width / STRIP };
            let kept =
                StripColumn { strips: &mut visit.cells[top * side + left..].as_chunks_mut().0[..], step: side / STRIP };
            let is_stale = mask(columns.start.saturating_sub(left)..columns.end - left);
            if let Some([columns, rows]) = keep_changes(new, kept, height, &is_stale) {
                include(
                    &mut visit.changed,
                    [left + columns.start..left + columns.end, top + rows.start..top + rows.end],
                );
            }
        }
    }
}
