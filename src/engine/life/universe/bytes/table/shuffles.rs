//! A small diagram, followed by 32 cells at once: AVX2 looks each byte of a vector up in a table of 16.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{Block, ByteKernel, CellState, Cpu, Diagram, neighbours, strips};
use crate::engine::life::universe::Work;

/// A shuffle gives 0 for this index and any above it.
const MOST_ENTRIES: usize = 128;

pub struct Shuffles(Vec<Level>);

/// Its entries are where a node's entries start in the next level, or in the last level states.
struct Level {
    place: (usize, usize),
    first: __m256i,
    /// Each further 16 entries, XORed with the 16 before. An index is looked up in every part up to its own.
    later: Vec<__m256i>,
}

impl Shuffles {
    pub fn new(diagram: &Diagram, cpu: Cpu) -> Option<Self> {
        let levels = diagram.levels();
        if !cpu.has_avx2() || levels.iter().any(|level| level.children.len() > MOST_ENTRIES) {
            return None;
        }
        let levels = levels.iter().enumerate().map(|(at, level)| {
            let scale = if at + 1 < levels.len() { diagram.states() as u32 } else { 1 };
            let entry = |index: usize| level.children.get(index).map_or(0, |child| (child * scale) as u8);
            let changed = |index: usize| entry(index) ^ index.checked_sub(16).map_or(0, entry);
            let part = |start: usize| cast(std::array::from_fn::<u8, 32, _>(|lane| changed(start + lane % 16)));
            let later = (16..level.children.len()).step_by(16).map(part).collect();
            Level { place: level.column_and_row(), first: part(0), later }
        });
        Some(Self(levels.collect()))
    }

    #[target_feature(enable = "avx2")]
    fn step_avx2(&self, block: &Block, out: &mut [CellState]) {
        for (around, strip) in strips(block, out) {
            let mut starts = [_mm256_setzero_si256(); 2];
            for level in &self.0 {
                let states: [__m256i; 2] = cast(*neighbours(around, level.place, block.stride));
                let mut indices = [0, 1].map(|half| _mm256_add_epi8(starts[half], states[half]));
                starts = indices.map(|index| _mm256_shuffle_epi8(level.first, index));
                for &part in &level.later {
                    indices = indices.map(|index| _mm256_sub_epi8(index, _mm256_set1_epi8(16)));
                    starts =
                        [0, 1].map(|half| _mm256_xor_si256(starts[half], _mm256_shuffle_epi8(part, indices[half])));
                }
            }
            *strip = cast(starts);
        }
    }
}

impl ByteKernel for Shuffles {
    fn cost(&self) -> Work {
        self.0.iter().map(|level| 1 + level.later.len() as Work).sum()
    }

    fn step(&self, block: &Block, out: &mut [CellState], _scratch: &mut [u32]) {
        // SAFETY: `new` has checked for AVX2.
        unsafe { self.step_avx2(block, out) }
    }
}
