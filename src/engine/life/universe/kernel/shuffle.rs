//! Any two-state rule: a byte for each cell, and AVX2's byte shuffle to look up 32 cells at once.
//!
//! That is several times dearer than adding bits, so it looks up only the half rows that see a change.

use std::arch::x86_64::*;

use bytemuck::{cast, pod_read_unaligned};

use super::Square;
use crate::engine::life::rule::{Block, Transitions};

/// The cell and its right neighbour pick a table, and the row above and the left neighbour pick a byte of that.
/// The row below picks a bit.
pub struct ShuffleTables([[u8; 16]; 4]);

/// Rows of 64 bytes, each all ones or all zeros, with a row before and after to read a neighbour from.
#[repr(align(64))]
struct Bytes([u8; 66 * 64]);

/// A bit for each row, in the left and in the right half of a square.
type HalfRows = [u64; 2];

/// The columns that each half sees: its own, and one of the other's.
const SEEN: [u64; 2] = [u64::MAX >> 31, u64::MAX << 31];

/// Byte `n` of every eight has bit `n`.
const BITS: [u64; 4] = [u64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128]); 4];

impl ShuffleTables {
    /// Of one generation of a square that is partly at rest, in the units of [`Work`](super::super::Work).
    pub const COST: u64 = 90;

    /// The same where nothing rests.
    pub const CROWDED_COST: u64 = 250;

    /// Whether so many cells live that few half rows are likely to rest.
    #[inline(always)]
    pub fn is_crowded(square: &Square) -> bool {
        square.0.iter().map(|row| row.count_ones()).sum::<u32>() > 300
    }

    pub fn new(transitions: &Transitions) -> Self {
        let byte = |known: Block| (0..8).map(|below| u8::from(transitions.lives(known | below << 6)) << below).sum();
        Self(std::array::from_fn(|table| std::array::from_fn(|at| byte((16 * table + at) as Block))))
    }

    #[target_feature(enable = "avx2,bmi1")]
    pub fn evolve(&self, square: &mut Square, generations: u32) {
        // At first, every live cell counts as a change from an empty square.
        let mut changed = [0; 2];
        for (at, rows) in square.0.as_chunks::<4>().0.iter().enumerate() {
            for (changed, seen) in changed.iter_mut().zip(SEEN) {
                let is_empty =
                    _mm256_cmpeq_epi64(_mm256_and_si256(cast(*rows), cast([seen; 4])), _mm256_setzero_si256());
                *changed |= (_mm256_movemask_pd(cast(is_empty)) as u64 ^ 0b1111) << (4 * at);
            }
        }
        let halves: &mut [u32; 128] = bytemuck::cast_mut(square);
        let (mut now, mut next) = (&mut Bytes([0; _]), &mut Bytes([0; _]));
        let spread = cast([0u64, 0x0101_0101_0101_0101, 0x0202_0202_0202_0202, 0x0303_0303_0303_0303]);
        for (bytes, half) in now.0[64..].as_chunks_mut::<32>().0.iter_mut().zip(&*halves) {
            let copies = _mm256_shuffle_epi8(_mm256_set1_epi32(half.cast_signed()), spread);
            *bytes = cast(_mm256_cmpeq_epi8(_mm256_and_si256(copies, cast(BITS)), cast(BITS)));
        }
        for spoilt in 1..=generations.min(31) {
            changed = self.step(now, next, changed, u64::MAX << spoilt & u64::MAX >> spoilt);
            std::mem::swap(&mut now, &mut next);
        }
        for (bytes, half) in now.0[64..].as_chunks::<32>().0.iter().zip(halves) {
            *half = _mm256_movemask_epi8(cast(*bytes)).cast_unsigned();
        }
    }

    /// `next` comes in as the generation before `now`, so what did not change is right already.
    /// `sound` has a bit for each row, and likewise each column, that will not be spoilt.
    #[target_feature(enable = "avx2,bmi1")]
    #[inline]
    fn step(&self, now: &Bytes, next: &mut Bytes, changed: HalfRows, sound: u64) -> HalfRows {
        let table = |at: usize| _mm256_broadcastsi128_si256(cast(self.0[at]));
        let (tables, mut changes) = ([table(0), table(1), table(2), table(3)], [0; 2]);
        let masked = |cells, bit| _mm256_and_si256(cells, _mm256_set1_epi8(bit));
        for (left, changed) in [0, 32].into_iter().zip(changed) {
            // A row's three cells, and the number of which they are the binary digits.
            let read = |y: usize| {
                let at = |x: usize| pod_read_unaligned::<__m256i>(&now.0[64 * (y % 64) + left + 63 + x..][..32]);
                let (west, cell, east) = (at(0), at(1), at(2));
                (west, cell, east, _mm256_or_si256(_mm256_or_si256(masked(west, 1), masked(cell, 2)), masked(east, 4)))
            };
            let seen = SEEN.map(|seen| ((seen & sound) >> left) as u32);
            let mut awake = (changed << 1 | changed | changed >> 1) & sound;
            while awake != 0 {
                let top = awake.trailing_zeros() as usize;
                let end = top + (awake >> top).trailing_ones() as usize;
                awake &= u64::MAX << end;
                let (mut above, mut middle) = (read(top - 1).3, read(top));
                for y in top..end {
                    let ((west, cell, east, own), below) = (middle, read(y + 1));
                    let index = _mm256_or_si256(above, masked(west, 8));
                    let look_up = |at: usize| _mm256_shuffle_epi8(tables[at], index);
                    let by_cell = |at: usize| _mm256_blendv_epi8(look_up(at), look_up(at + 1), cell);
                    let (outcomes, bit) =
                        (_mm256_blendv_epi8(by_cell(0), by_cell(2), east), _mm256_shuffle_epi8(cast(BITS), below.3));
                    let lives = _mm256_cmpeq_epi8(_mm256_and_si256(outcomes, bit), bit);
                    next.0[64 * (y % 64) + left + 64..][..32].copy_from_slice(bytemuck::bytes_of(&lives));
                    let flipped = _mm256_movemask_epi8(_mm256_xor_si256(lives, cell)).cast_unsigned();
                    for (changes, seen) in changes.iter_mut().zip(seen) {
                        *changes |= u64::from(flipped & seen != 0) << y;
                    }
                    (above, middle) = (own, below);
                }
            }
        }
        changes
    }
}
