//! Finding where the cells of a tile differ or are occupied, a strip at a time.

use std::ops::Range;

use super::{Area, Block, include};
use crate::engine::life::rule::CellState;
use crate::engine::life::universe::kernel::equal_bytes;

pub const STRIP: usize = Block::STRIP;

pub type Strip = [CellState; STRIP];

/// A column of strips.
pub struct StripColumn<T> {
    pub strips: T,
    /// From one row to the next.
    pub step: usize,
}

/// All ones in these columns of a strip.
#[inline(always)]
pub fn mask(columns: Range<usize>) -> Strip {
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
pub fn keep_changes(
    new: StripColumn<&[Strip]>,
    kept: StripColumn<&mut [Strip]>,
    height: usize,
    is_stale: &Strip,
) -> Option<Area> {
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
