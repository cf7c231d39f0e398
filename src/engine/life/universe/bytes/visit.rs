//! Taking one tile one generation on.

use std::ops::Range;

use super::{Area, Block, ByteKernel, ByteTiles, Id, Layout, Square, is_blank};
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
    pub cells: Square,
    pub changed: Option<Area>,
}

impl ByteTiles {
    pub(super) fn visit(&self, visit: &mut Visit, is_odd: bool, scratch: &mut Scratch) {
        let (tile, Layout { side, range, .. }, stride) = (self.tile(visit.id), self.layout, self.layout.stride());
        let Scratch { block, out, kernel } = scratch;
        self.gather(tile, block);
        let on_grid = self.layout.on_grid(tile.place);
        let area = if self.kernel.fills_space() { Some(on_grid) } else { self.within_sight(block, on_grid) };
        if let Some([columns, rows]) = area {
            let (left, right) = (columns.start / STRIP * STRIP, columns.end.next_multiple_of(STRIP));
            let (width, height) = (right - left, rows.len());
            let cells = &block[rows.start * stride + left..][..(height + 2 * range) * stride];
            let written = &mut out[rows.start * side..rows.end * side];
            self.kernel.step(&Block { width, height, is_odd, stride, cells }, &mut written[..width * height], kernel);
            if columns.len() < side {
                spread_rows(written, width, left, columns, side);
            }
            out[..rows.start * side].fill(0);
            out[rows.end * side..].fill(0);
        } else {
            out.fill(0);
        }
        if let Some([columns, rows]) = difference(out, &visit.cells, side) {
            let cells = rows.start * side..rows.end * side;
            visit.cells[cells.clone()].copy_from_slice(&out[cells]);
            include(&mut visit.changed, [columns, rows]);
        }
    }

    /// The part of an area outside which cells see only empty space. Columns are left out only by the strip.
    #[inline(always)]
    fn within_sight(&self, block: &[CellState], [columns, rows]: Area) -> Option<Area> {
        let (rim, stride) = (2 * self.layout.range, self.layout.stride());
        let seen = &block[rows.start * stride..(rows.end + rim) * stride];
        let chunks = seen.chunks_exact(STRIP);
        let first = chunks.clone().take_while(|cells| is_blank(cells)).count() * STRIP;
        if first >= chunks.len() * STRIP && is_blank(chunks.remainder()) {
            return None;
        }
        let end = seen.len() - seen.rchunks_exact(STRIP).take_while(|cells| is_blank(cells)).count() * STRIP;
        let occupied = first / stride..end.div_ceil(stride);
        let rows = rows.start + occupied.start.saturating_sub(rim)..rows.end.min(rows.start + occupied.end);
        if self.layout.side == STRIP {
            return Some([columns, rows]);
        }
        let mut merged = vec![0; stride];
        for row in seen[occupied.start * stride..occupied.end * stride].chunks_exact(stride) {
            merged.iter_mut().zip(row).for_each(|(all, cell)| *all |= cell);
        }
        let occupied = not_blank(&merged)?;
        let columns = columns.start.max(occupied.start.saturating_sub(rim))..columns.end.min(occupied.end);
        (!columns.is_empty()).then_some([columns, rows])
    }
}

/// Moves rows that were written `width` apart, and start at column `left`, into rows of a tile. Keeps only `columns`.
fn spread_rows(cells: &mut [CellState], width: usize, left: usize, columns: Range<usize>, side: usize) {
    for y in (0..cells.len() / side).rev() {
        if width < side {
            cells.copy_within(y * width..(y + 1) * width, y * side + left);
        }
        cells[y * side..][..columns.start].fill(0);
        cells[y * side..][columns.end..side].fill(0);
    }
}

#[inline(always)]
fn not_blank(cells: &[CellState]) -> Option<Range<usize>> {
    Some(cells.iter().position(|&cell| cell != 0)?..cells.iter().rposition(|&cell| cell != 0)? + 1)
}

fn include(all: &mut Option<Area>, more: Area) {
    let join = |a: &Range<usize>, b: &Range<usize>| a.start.min(b.start)..a.end.max(b.end);
    *all = Some(all.as_ref().map_or(more.clone(), |all| [0, 1].map(|axis| join(&all[axis], &more[axis]))));
}

/// The smallest area outside which two tiles are the same.
#[inline(always)]
pub fn difference(a: &[CellState], b: &[CellState], side: usize) -> Option<Area> {
    let (a, b, across) = (a.as_chunks::<STRIP>().0, b.as_chunks::<STRIP>().0, side / STRIP);
    let differ = |(a, b): (&[u8; STRIP], &[u8; STRIP])| (0..STRIP).fold(0, |all, x| all | (a[x] ^ b[x])) != 0;
    let rows = a.iter().zip(b).position(differ)? / across..a.iter().zip(b).rposition(differ)? / across + 1;
    let mut area = None;
    for strip in 0..across {
        let mut merged = [0; STRIP];
        for at in rows.clone().map(|y| y * across + strip) {
            for x in 0..STRIP {
                merged[x] |= a[at][x] ^ b[at][x];
            }
        }
        if let Some(columns) = not_blank(&merged) {
            include(&mut area, [strip * STRIP + columns.start..strip * STRIP + columns.end, rows.clone()]);
        }
    }
    area
}
