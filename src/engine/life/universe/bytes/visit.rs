//! Taking one tile one generation on.

use std::ops::Range;

use super::{Area, Block, ByteKernel, ByteSquare, ByteTiles, Id, Layout, include};
use crate::engine::life::rule::CellState;
use crate::engine::life::universe::kernel::equal_bytes;

const STRIP: usize = Block::STRIP;

type Strip = [CellState; STRIP];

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
            let new = Strips { strips: &out.as_chunks().0[at..], step: width / STRIP };
            let kept =
                Strips { strips: &mut visit.cells[top * side + left..].as_chunks_mut().0[..], step: side / STRIP };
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

/// A column of strips.
struct Strips<T> {
    strips: T,
    /// From one row to the next.
    step: usize,
}

/// All ones in these columns of a strip.
#[inline(always)]
fn mask(columns: Range<usize>) -> Strip {
    static EDGE: [Strip; 2] = [[0; STRIP], [CellState::MAX; STRIP]];
    let from = |x: usize| strip(&EDGE.as_flattened()[STRIP - x.min(STRIP)..]);
    let (mut mask, beyond) = (*from(columns.start), from(columns.end));
    for x in 0..STRIP {
        mask[x] &= !beyond[x];
    }
    mask
}

/// Copies the stale cells, and tells where that makes a difference.
#[inline(always)]
fn keep_changes(new: Strips<&[Strip]>, kept: Strips<&mut [Strip]>, height: usize, is_stale: &Strip) -> Option<Area> {
    let rows = rows_between(
        height,
        #[inline(always)]
        |y| !is_blank_strip(&differences(&new.strips[y * new.step], &kept.strips[y * kept.step], is_stale)),
    )?;
    let mut columns = [0; STRIP];
    for y in rows.clone() {
        let kept = &mut kept.strips[y * kept.step];
        let differences = differences(&new.strips[y * new.step], kept, is_stale);
        for x in 0..STRIP {
            kept[x] ^= differences[x];
            columns[x] |= differences[x];
        }
    }
    Some([columns_in_use(&columns), rows])
}

#[inline(always)]
fn differences(a: &Strip, b: &Strip, mask: &Strip) -> Strip {
    let mut differences = [0; STRIP];
    for x in 0..STRIP {
        differences[x] = (a[x] ^ b[x]) & mask[x];
    }
    differences
}

#[inline(always)]
fn strip(cells: &[CellState]) -> &Strip {
    cells.first_chunk().expect("rows are of whole strips")
}

#[inline(always)]
fn is_blank_strip(cells: &Strip) -> bool {
    let mut any = 0;
    for &word in cells.as_chunks().0 {
        any |= u64::from_ne_bytes(word);
    }
    any == 0
}

/// From the first row of which something holds to the last.
#[inline(always)]
fn rows_between(height: usize, holds: impl Fn(usize) -> bool) -> Option<Range<usize>> {
    let mut rows = 0..height;
    while rows.start < rows.end && !holds(rows.start) {
        rows.start += 1;
    }
    while rows.start < rows.end && !holds(rows.end - 1) {
        rows.end -= 1;
    }
    (!rows.is_empty()).then_some(rows)
}

/// From the first column that is not 0 to the last, in a strip that is not blank.
#[inline(always)]
fn columns_in_use(cells: &Strip) -> Range<usize> {
    let mut empty = 0;
    for (at, &group) in cells.as_chunks().0.iter().enumerate() {
        empty |= u64::from(equal_bytes(group, 0)) << (16 * at);
    }
    empty.trailing_ones() as usize..STRIP - empty.leading_ones() as usize
}

/// The smallest area of a tile outside which it is empty.
pub fn occupied(cells: &[CellState], side: usize) -> Option<Area> {
    let mut area = None;
    for left in (0..side).step_by(STRIP) {
        let row = |y: usize| strip(&cells[y * side + left..]);
        let Some(rows) = rows_between(side, |y| !is_blank_strip(row(y))) else { continue };
        let columns = rows.clone().map(row).fold([0; STRIP], |all, row| std::array::from_fn(|x| all[x] | row[x]));
        let columns = columns_in_use(&columns);
        include(&mut area, [left + columns.start..left + columns.end, rows]);
    }
    area
}
