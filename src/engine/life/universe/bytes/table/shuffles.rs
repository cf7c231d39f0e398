//! A small diagram, followed by 32 cells at once: a byte shuffle looks each byte of a vector up in a table of 16.

use bytemuck::cast;

use super::{Block, ByteKernel, CellState, Cpu, Diagram, neighbours, strips};
use crate::engine::life::universe::Work;
use crate::engine::life::universe::kernel::{ByteLanes, ByteTask};

/// A shuffle gives 0 for this index and any above it.
const MOST_ENTRIES: usize = 128;

pub struct Shuffles {
    levels: Vec<Level>,
    cpu: Cpu,
}

/// Its entries are where a node's entries start in the next level, or in the last level states.
struct Level {
    place: (usize, usize),
    first: [u8; 16],
    /// Each further 16 entries, XORed with the 16 before. An index is looked up in every part up to its own.
    later: Vec<[u8; 16]>,
}

impl Shuffles {
    pub fn new(diagram: &Diagram, cpu: Cpu) -> Option<Self> {
        let levels = diagram.levels();
        if !cpu.has_shuffles() || levels.iter().any(|level| level.children.len() > MOST_ENTRIES) {
            return None;
        }
        let levels = levels.iter().enumerate().map(|(at, level)| {
            let scale = if at + 1 < levels.len() { diagram.states() as u32 } else { 1 };
            let entry = |index: usize| level.children.get(index).map_or(0, |child| (child * scale) as u8);
            let changed = |index: usize| entry(index) ^ index.checked_sub(16).map_or(0, entry);
            let part = |start: usize| std::array::from_fn(|lane| changed(start + lane));
            let later = (16..level.children.len()).step_by(16).map(part).collect();
            Level { place: level.column_and_row(), first: part(0), later }
        });
        Some(Self { levels: levels.collect(), cpu })
    }
}

impl ByteKernel for Shuffles {
    fn cost(&self) -> Work {
        self.levels.iter().map(|level| 1 + level.later.len() as Work).sum()
    }

    fn step(&self, block: &Block, out: &mut [CellState], _scratch: &mut [u32]) {
        self.cpu.run_on_bytes(Step { levels: &self.levels, block, out });
    }
}

struct Step<'a> {
    levels: &'a [Level],
    block: &'a Block<'a>,
    out: &'a mut [CellState],
}

impl ByteTask for Step<'_> {
    #[inline(always)]
    fn run<B: ByteLanes>(self) {
        for (around, strip) in strips(self.block, self.out) {
            let mut starts = [B::zeroed(); 2];
            for level in self.levels {
                let mut indices: [B; 2] = cast(*neighbours(around, level.place, self.block.stride));
                for (index, start) in indices.iter_mut().zip(&mut starts) {
                    *index = index.wrapping_add(*start);
                    *start = B::table(level.first).look_up(*index);
                }
                for &part in &level.later {
                    for (index, start) in indices.iter_mut().zip(&mut starts) {
                        *index = index.wrapping_add(B::splat_byte(16u8.wrapping_neg()));
                        *start = *start ^ B::table(part).look_up(*index);
                    }
                }
            }
            *strip = cast(starts);
        }
    }
}
