//! Any two-state rule: a byte for each cell, and a byte shuffle to look up 32 cells at once.
//!
//! That is several times dearer than adding bits, so it looks up only the half rows that see a change.

use super::super::id_set::ones;
use super::byte_lanes::{BIT_OF_BYTE, ByteLanes, ByteTask};
use super::{Cpu, Square, Vectors};
use crate::engine::life::rule::{Block, Transitions};

/// The cell and its right neighbour pick a table, and the row above and the left neighbour pick a byte of that.
/// The row below picks a bit.
pub struct ShuffleTables([[u8; 16]; 4]);

/// Rows of 64 bytes, each all ones or all zeros, with a row before and after to read a neighbour from.
#[repr(align(64))]
struct Bytes([u8; 66 * 64]);

impl Bytes {
    #[inline(always)]
    fn get<B: ByteLanes>(&self, x: isize, y: usize) -> B {
        bytemuck::pod_read_unaligned(&self.0[(64 * (y % 64 + 1)).wrapping_add_signed(x)..][..32])
    }

    #[inline(always)]
    fn set<B: ByteLanes>(&mut self, x: usize, y: usize, cells: B) {
        self.0[64 * (y % 64 + 1) + x..][..32].copy_from_slice(bytemuck::bytes_of(&cells));
    }
}

/// A bit for each row, in the left and in the right half of a square.
type HalfRows = [u64; 2];

/// The columns that each half sees: its own, and one of the other's.
const SEEN: [u64; 2] = [u64::MAX >> 31, u64::MAX << 31];

impl ShuffleTables {
    /// Of one generation of a square that is partly at rest, in the units of [`Work`](super::super::Work).
    pub fn cost(cpu: Cpu) -> u64 {
        if cpu.vectors() == Vectors::Neon { 220 } else { 110 }
    }

    /// The same where nothing rests.
    pub fn crowded_cost(cpu: Cpu) -> u64 {
        5 * Self::cost(cpu) / 2
    }

    /// Whether so many cells live that few half rows are likely to rest.
    #[inline(always)]
    pub fn is_crowded(square: &Square) -> bool {
        square.0.iter().map(|row| row.count_ones()).sum::<u32>() > 300
    }

    pub fn new(transitions: &Transitions) -> Self {
        let byte = |known: Block| (0..8).map(|below| u8::from(transitions.lives(known | below << 6)) << below).sum();
        Self(std::array::from_fn(|table| std::array::from_fn(|at| byte((16 * table + at) as Block))))
    }

    /// `next` comes in as the generation before `now`, so what did not change is right already.
    /// `sound` has a bit for each row, and likewise each column, that will not be spoilt.
    #[inline(always)]
    fn step<B: ByteLanes>(&self, now: &Bytes, next: &mut Bytes, changed: HalfRows, sound: u64) -> HalfRows {
        let [a, b, c, d] = self.0;
        let (tables, mut changes) = ([B::table(a), B::table(b), B::table(c), B::table(d)], [0; 2]);
        for (left, changed) in [0, 32].into_iter().zip(changed) {
            let seen = SEEN.map(|seen| ((seen & sound) >> left) as u32);
            let mut awake = (changed << 1 | changed | changed >> 1) & sound;
            while awake != 0 {
                let top = awake.trailing_zeros() as usize;
                let end = top + (awake >> top).trailing_ones() as usize;
                awake &= u64::MAX << end;
                let (mut above, mut middle) = (Three::<B>::at(now, left, top - 1), Three::at(now, left, top));
                for y in top..end {
                    let below = Three::at(now, left, y + 1);
                    let lives = middle.next(&tables, &above, &below);
                    next.set(left, y, lives);
                    let flipped = (lives ^ middle.cell).to_bits();
                    for (changes, seen) in changes.iter_mut().zip(seen) {
                        *changes |= u64::from(flipped & seen != 0) << y;
                    }
                    (above, middle) = (middle, below);
                }
            }
        }
        changes
    }
}

/// The cells of a half row, and their neighbours on each side.
struct Three<B> {
    west: B,
    cell: B,
    east: B,
    /// Its binary digits are the three.
    number: B,
}

impl<B: ByteLanes> Three<B> {
    #[inline(always)]
    fn at(bytes: &Bytes, left: usize, y: usize) -> Self {
        let x = left.cast_signed();
        let (west, cell, east): (B, B, B) = (bytes.get(x - 1, y), bytes.get(x, y), bytes.get(x + 1, y));
        Self { west, cell, east, number: west & B::splat_byte(1) | cell & B::splat_byte(2) | east & B::splat_byte(4) }
    }

    #[inline(always)]
    fn next(&self, [alone, with_cell, with_east, with_both]: &[B; 4], above: &Self, below: &Self) -> B {
        let index = above.number | self.west & B::splat_byte(8);
        let outcomes = self.east.select(
            self.cell.select(with_both.look_up(index), with_east.look_up(index)),
            self.cell.select(with_cell.look_up(index), alone.look_up(index)),
        );
        let bit = B::splat(BIT_OF_BYTE).look_up(below.number);
        (outcomes & bit).equals(bit)
    }
}

pub struct EvolveByShuffles<'a> {
    pub tables: &'a ShuffleTables,
    pub square: &'a mut Square,
    pub generations: u32,
}

impl ByteTask for EvolveByShuffles<'_> {
    #[inline(always)]
    fn run<B: ByteLanes>(self) {
        let Self { tables, square, generations } = self;
        // At first, every live cell counts as a change from an empty square.
        let mut changed = [0; 2];
        for row in square.0.iter().rev() {
            for (changed, seen) in changed.iter_mut().zip(SEEN) {
                *changed = 2 * *changed + u64::from(row & seen != 0);
            }
        }
        let halves: &mut [[u32; 2]; 64] = bytemuck::cast_mut(square);
        let (mut now, mut next) = (&mut Bytes([0; _]), &mut Bytes([0; _]));
        for half in 0..2 {
            for y in ones(changed[half]).map(|y| y as usize) {
                now.set(32 * half, y, B::from_bits(halves[y][half]));
            }
        }
        let mut touched = [0; 2];
        for spoilt in 1..=generations.min(31) {
            changed = tables.step::<B>(now, next, changed, u64::MAX << spoilt & u64::MAX >> spoilt);
            touched = [touched[0] | changed[0], touched[1] | changed[1]];
            std::mem::swap(&mut now, &mut next);
        }
        for half in 0..2 {
            for y in ones(touched[half]).map(|y| y as usize) {
                halves[y][half] = now.get::<B>(32 * half.cast_signed(), y).to_bits();
            }
        }
    }
}
