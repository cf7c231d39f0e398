//! Counts in a square neighbourhood. Running sums go down the columns, and cells or sums are added up across.

use super::{Block, Count, STRIP};

/// Up to this range, which is the usual case, every count fits a byte, and that of one row half a byte.
pub const SHORT_RANGE: usize = 7;

/// Enough columns to hold both sides of a short rim.
const TAIL: usize = 16;

/// Room for a strip and a short rim, in whole vectors.
const PAIR_BYTES: usize = 96;

/// The most rows of a block with a short rim, in pairs.
const MOST_PAIRS: usize = STRIP / 2 + SHORT_RANGE;

pub const SHORT_SCRATCH_BYTES: usize = MOST_PAIRS * (PAIR_BYTES + 2 * STRIP) + STRIP;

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
/// Two rows are added up across at once, in the two halves of each byte.
#[inline(always)]
pub fn each_short_strip(
    block: &Block,
    range: usize,
    scratch: &mut [u8],
    mut visit: impl FnMut(usize, usize, &[u8; STRIP]),
) {
    let (rim, aligned) = (2 * range, scratch.as_ptr().addr().wrapping_neg() % STRIP);
    let (sums, pairs) = scratch[aligned..].split_at_mut(MOST_PAIRS * 2 * STRIP);
    let (sums, pairs) = (sums.as_chunks_mut().0, &mut pairs.as_chunks_mut().0[..(block.height + rim).div_ceil(2)]);
    for left in (0..block.width).step_by(STRIP) {
        pair_rows(block, left, rim, pairs);
        // With a fixed width, the loop across is unrolled.
        match range {
            1 => sum_across::<1>(pairs, sums),
            2 => sum_across::<2>(pairs, sums),
            3 => sum_across::<3>(pairs, sums),
            4 => sum_across::<4>(pairs, sums),
            5 => sum_across::<5>(pairs, sums),
            6 => sum_across::<6>(pairs, sums),
            _ => sum_across::<7>(pairs, sums),
        }
        let mut counts = [0u8; STRIP];
        for entering in &sums[..rim] {
            for x in 0..STRIP {
                counts[x] = counts[x].wrapping_add(entering[x]);
            }
        }
        for (y, (entering, leaving)) in sums[rim..][..block.height].iter().zip(&*sums).enumerate() {
            for x in 0..STRIP {
                counts[x] = counts[x].wrapping_add(entering[x]);
            }
            visit(left, y, &counts);
            for x in 0..STRIP {
                counts[x] = counts[x].wrapping_sub(leaving[x]);
            }
        }
    }
}

#[inline(always)]
fn pair_rows(block: &Block, left: usize, rim: usize, pairs: &mut [[u8; PAIR_BYTES]]) {
    let (last, tail) = (block.height + rim - 1, STRIP + rim - TAIL);
    for (at, pair) in pairs.iter_mut().enumerate() {
        let upper = &block.cells[2 * at * block.stride + left..][..STRIP + rim];
        let lower = &block.cells[(2 * at + 1).min(last) * block.stride + left..][..STRIP + rim];
        pair[tail..][..TAIL].copy_from_slice(&paired::<TAIL>(&upper[tail..], &lower[tail..]));
        pair[..STRIP].copy_from_slice(&paired::<STRIP>(upper, lower));
    }
}

#[inline(always)]
fn paired<const WIDTH: usize>(upper: &[u8], lower: &[u8]) -> [u8; WIDTH] {
    let (upper, lower, mut pair) = (&upper[..WIDTH], &lower[..WIDTH], [0; WIDTH]);
    for x in 0..WIDTH {
        pair[x] = u8::from(upper[x] == 1) | if lower[x] == 1 { 0x10 } else { 0 };
    }
    pair
}

/// Two neighbouring columns go together as one `u16`, and share all but the ends of their sums. That halves the loads,
/// which are slow for not being aligned.
#[inline(always)]
fn sum_across<const RANGE: usize>(pairs: &[[u8; PAIR_BYTES]], sums: &mut [[u8; STRIP]]) {
    for (pair, [upper, lower]) in pairs.iter().zip(sums.as_chunks_mut().0) {
        let (columns, mut shared) = (pair.as_chunks::<2>().0, [0u16; STRIP / 2]);
        for offset in 0..RANGE {
            for x in 0..STRIP / 2 {
                shared[x] = shared[x].wrapping_add(u16::from_le_bytes(columns[x + offset]));
            }
        }
        let mut both = [[0; 2]; STRIP / 2];
        for x in 0..STRIP / 2 {
            let (first, last) = (u16::from_le_bytes(columns[x]), u16::from_le_bytes(columns[x + RANGE]));
            let ends = last.wrapping_add(last.wrapping_sub(first) << 8);
            both[x] = shared[x].wrapping_add(shared[x].swap_bytes()).wrapping_add(ends).to_le_bytes();
        }
        for (x, both) in both.as_flattened().iter().enumerate() {
            (upper[x], lower[x]) = (both & 0xf, both >> 4);
        }
    }
}
