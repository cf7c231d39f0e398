//! Taking one tile one generation on.

use std::ops::Range;

use super::{Area, Block, ByteKernel, ByteSquare, ByteTiles, Id, Layout, include};
use crate::engine::life::rule::CellState;

const STRIP: usize = Block::STRIP;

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

        let (cells, out) = (&block[top * stride + left..][..(height + 2 * range) * stride], &mut out[..width * height]);
        self.kernel.step(&Block { width, height, is_odd, stride, cells }, out, kernel);

        for start in (0..width).step_by(STRIP) {
            let [first, end] = [columns.start, columns.end].map(|x| x.saturating_sub(left + start).min(STRIP) as u8);
            let mut is_stale = [0; STRIP];
            for (x, mask) in (0..).zip(&mut is_stale) {
                *mask = if (first..end).contains(&x) { CellState::MAX } else { 0 };
            }
            let mut changes = Changes::default();
            let rows = out.chunks_exact(width).zip(visit.cells[top * side..].chunks_exact_mut(side));
            for ((new, kept), y) in rows.zip(top..) {
                let (mut new, kept) = (*strip(&new[start..]), &mut kept[left + start..][..STRIP]);
                for x in 0..STRIP {
                    new[x] = kept[x] ^ (new[x] ^ kept[x]) & is_stale[x];
                }
                changes.note(y, &new, strip(kept));
                kept.copy_from_slice(&new);
            }
            changes.add_to(&mut visit.changed, left + start);
        }
    }
}

#[inline(always)]
fn strip(cells: &[CellState]) -> &[CellState; STRIP] {
    cells.first_chunk().expect("rows are of whole strips")
}

/// Where a strip of rows differs from another.
struct Changes {
    /// Not 0 for each column with a change.
    columns: [u8; STRIP],
    rows: Range<usize>,
}

impl Default for Changes {
    fn default() -> Self {
        Self { columns: [0; STRIP], rows: Range { start: usize::MAX, end: 0 } }
    }
}

impl Changes {
    #[inline(always)]
    fn note(&mut self, y: usize, new: &[CellState; STRIP], old: &[CellState; STRIP]) {
        let mut is_changed = false;
        for x in 0..STRIP {
            self.columns[x] |= new[x] ^ old[x];
            is_changed |= new[x] != old[x];
        }
        if is_changed {
            self.rows = self.rows.start.min(y)..y + 1;
        }
    }

    #[inline(always)]
    fn add_to(self, area: &mut Option<Area>, left: usize) {
        let words = self.columns.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes));
        let mut words = words.enumerate().filter(|&(_, word)| word != 0);
        if let Some(first @ (at, word)) = words.next() {
            let (last_at, last_word) = words.next_back().unwrap_or(first);
            let columns = 8 * at + word.trailing_zeros() as usize / 8..8 * last_at + last_word.ilog2() as usize / 8 + 1;
            include(area, [left + columns.start..left + columns.end, self.rows]);
        }
    }
}

/// The smallest area of a tile outside which it is empty.
pub fn occupied(cells: &[CellState], side: usize) -> Option<Area> {
    let mut area = None;
    for left in (0..side).step_by(STRIP) {
        let mut changes = Changes::default();
        (0..side).for_each(|y| changes.note(y, strip(&cells[y * side + left..]), &[0; STRIP]));
        changes.add_to(&mut area, left);
    }
    area
}
