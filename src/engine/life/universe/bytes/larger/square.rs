//! Counts in a square neighbourhood. Running sums go down the columns, and are then added up across.

use super::{Block, Count, STRIP};

/// Up to this range, which is the usual case, every count fits a byte.
pub const SHORT_RANGE: usize = 7;

/// Enough columns to hold both sides of a short rim.
const TAIL: usize = 16;

/// Room for the sums of a strip and a short rim, in whole vectors.
pub const SHORT_ROW_BYTES: usize = 96;

/// Costs the same at any range: a count is the difference between two running totals along the row.
#[inline(always)]
pub fn each_strip<T: Count>(
    block: &Block,
    range: usize,
    scratch: &mut [T],
    mut visit: impl FnMut(usize, usize, &[T; STRIP]),
) {
    let (rim, one_if_alive) = (2 * range, |state: &u8| <T as From<u8>>::from(u8::from(*state == 1)));
    let (columns, totals) = scratch.split_at_mut(block.width + rim);
    columns.fill(T::zero());
    totals[0] = T::zero();
    for lowest in 0..block.height + rim {
        for (sum, state) in columns.iter_mut().zip(&block.cells[lowest * block.stride..]) {
            *sum = sum.wrapping_add(&one_if_alive(state));
        }
        let Some(y) = lowest.checked_sub(rim) else { continue };
        let mut running = T::zero();
        for (total, sum) in totals[1..].iter_mut().zip(&*columns) {
            running = running.wrapping_add(sum);
            *total = running;
        }
        for left in (0..block.width).step_by(STRIP) {
            let (before, through) = (&totals[left..][..STRIP], &totals[left + rim + 1..][..STRIP]);
            let mut counts = [T::zero(); STRIP];
            for x in 0..STRIP {
                counts[x] = through[x].wrapping_sub(&before[x]);
            }
            visit(left, y, &counts);
        }
        for (sum, state) in columns.iter_mut().zip(&block.cells[y * block.stride..]) {
            *sum = sum.wrapping_sub(&one_if_alive(state));
        }
    }
}

/// For a short range, adding whole strips is quicker than a running total, which goes cell by cell.
#[inline(always)]
pub fn each_short_strip(
    block: &Block,
    range: usize,
    scratch: &mut [u8],
    mut visit: impl FnMut(usize, usize, &[u8; STRIP]),
) {
    let (rim, aligned) = (2 * range, scratch.as_ptr().addr().wrapping_neg() % STRIP);
    let rows = &mut scratch[aligned..].as_chunks_mut().0[..block.height];
    for left in (0..block.width).step_by(STRIP) {
        sum_columns::<TAIL>(block, left, STRIP + rim - TAIL, rim, rows);
        sum_columns::<STRIP>(block, left, 0, rim, rows);
        // With a fixed width, the loop across is unrolled.
        match range {
            1 => sum_across::<3>(rows, left, &mut visit),
            2 => sum_across::<5>(rows, left, &mut visit),
            3 => sum_across::<7>(rows, left, &mut visit),
            4 => sum_across::<9>(rows, left, &mut visit),
            5 => sum_across::<11>(rows, left, &mut visit),
            6 => sum_across::<13>(rows, left, &mut visit),
            _ => sum_across::<15>(rows, left, &mut visit),
        }
    }
}

#[inline(always)]
fn sum_columns<const WIDTH: usize>(
    block: &Block,
    left: usize,
    from: usize,
    rim: usize,
    rows: &mut [[u8; SHORT_ROW_BYTES]],
) {
    let (mut sums, columns) = ([0u8; WIDTH], left + from..left + from + WIDTH);
    let (top, rest) = block.cells.split_at(rim * block.stride);
    for row in top.chunks_exact(block.stride) {
        let entering = &row[columns.clone()];
        for x in 0..WIDTH {
            sums[x] = sums[x].wrapping_add(u8::from(entering[x] == 1));
        }
    }
    for ((entering, leaving), out) in
        rest.chunks_exact(block.stride).zip(block.cells.chunks_exact(block.stride)).zip(rows)
    {
        let (entering, leaving) = (&entering[columns.clone()], &leaving[columns.clone()]);
        for x in 0..WIDTH {
            sums[x] = sums[x].wrapping_add(u8::from(entering[x] == 1));
        }
        out[from..from + WIDTH].copy_from_slice(&sums);
        for x in 0..WIDTH {
            sums[x] = sums[x].wrapping_sub(u8::from(leaving[x] == 1));
        }
    }
}

#[inline(always)]
fn sum_across<const SIDE: usize>(
    rows: &[[u8; SHORT_ROW_BYTES]],
    left: usize,
    visit: &mut impl FnMut(usize, usize, &[u8; STRIP]),
) {
    for (y, row) in rows.iter().enumerate() {
        let mut counts = [0u8; STRIP];
        for offset in 0..SIDE {
            for x in 0..STRIP {
                counts[x] = counts[x].wrapping_add(row[x + offset]);
            }
        }
        visit(left, y, &counts);
    }
}
