//! A row of cells as bits: cell `x` is bit `x % 64` of word `x / 64`, and the bits past the last cell are zero.

use super::Shape;

pub fn words(shape: Shape) -> usize {
    shape.width().div_ceil(64)
}

pub fn get(row: &[u64], x: usize) -> bool {
    row[x / 64] >> (x % 64) & 1 == 1
}

pub fn flip(row: &mut [u64], x: usize) {
    row[x / 64] ^= 1 << (x % 64);
}

pub fn add(row: &mut [u64], other: &[u64]) {
    row.iter_mut().zip(other).for_each(|(word, other)| *word ^= other);
}

/// How many cells are set in both rows.
pub fn overlap(row: &[u64], other: &[u64]) -> usize {
    row.iter().zip(other).map(|(word, other)| (word & other).count_ones() as usize).sum()
}

/// Flips the cell to the right of each cell of `source`.
pub fn add_right(shape: Shape, row: &mut [u64], source: &[u64]) {
    row[0] ^= source[0] << 1;
    for ((word, here), before) in row[1..].iter_mut().zip(&source[1..]).zip(source) {
        *word ^= here << 1 | before >> 63;
    }
    if get(source, shape.width() - 1) {
        if !shape.width().is_multiple_of(64) {
            flip(row, shape.width());
        }
        row[0] ^= u64::from(shape.wraps());
    }
}

/// Flips the cell to the left of each cell of `source`.
pub fn add_left(shape: Shape, row: &mut [u64], source: &[u64]) {
    for ((word, here), after) in row.iter_mut().zip(source).zip(&source[1..]) {
        *word ^= here >> 1 | after << 63;
    }
    row[source.len() - 1] ^= source[source.len() - 1] >> 1;
    if shape.wraps() && get(source, 0) {
        flip(row, shape.width() - 1);
    }
}

/// Flips what a row of presses flips in its own row.
pub fn add_presses(shape: Shape, row: &mut [u64], presses: &[u64]) {
    add(row, presses);
    add_left(shape, row, presses);
    add_right(shape, row, presses);
}

const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// Fills a row from one byte a cell, each 0 or 1.
pub fn pack(row: &mut [u64], cells: &[u8]) {
    // The multiplication gathers the low bits of eight bytes in the top byte.
    let gather = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    for (word, cells) in row.iter_mut().zip(cells.chunks(64)) {
        let (eights, rest) = cells.as_chunks();
        let last = rest.iter().rfold(0, |bits, &cell| bits << 1 | u64::from(cell));
        *word = eights.iter().rfold(last, |bits, eight| bits << 8 | gather(eight));
    }
}

/// Writes a row as the digits `0` and `1`, padded to whole words.
pub fn spell(row: &[u64], digits: &mut Vec<u8>) {
    digits.resize(row.len() * 64, 0);
    let bytes = row.iter().flat_map(|word| word.to_le_bytes());
    for (eight, byte) in digits.as_chunks_mut().0.iter_mut().zip(bytes) {
        let one_bit_each = (u64::from(byte) * LOW_BITS) & 0x8040_2010_0804_0201;
        *eight = ((one_bit_each + 0x7f * LOW_BITS) >> 7 & LOW_BITS | (u64::from(b'0') * LOW_BITS)).to_le_bytes();
    }
}
