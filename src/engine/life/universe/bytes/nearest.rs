//! The kernel for every family that is built on a two-state rule of the nearest eight neighbours.

use std::array::from_fn;

use super::strips::Strip;
use super::{Block, ByteKernel};
use crate::engine::life::rule::{CellState, Marks, Transitions, WALL, faded};
use crate::engine::life::universe::kernel::Cpu;

/// The three rows around a strip, each as three bits for a cell: its left neighbour, itself and its right neighbour.
type Rows = [Strip; 3];

pub struct Nearest {
    /// For even and for odd generations.
    tests: [Test; 2],
    states: States,
    cpu: Cpu,
}

#[derive(Clone, Copy)]
enum States {
    /// State 1 is alive, and a cell that dies goes through the states up to this one.
    Fading(CellState),
    /// With the places from which a wall kills, as three bits for each row.
    Marked([u8; 3]),
}

/// How to tell which cells live.
enum Test {
    /// The totals that live, where a neighbour counts 1 and the cell itself 16. These need no table, and so use vectors.
    Totals(Vec<u8>),
    Table(Box<[u8; 512]>),
}

impl Test {
    fn new(transitions: Transitions) -> Self {
        match transitions.counts() {
            Some((birth, survival)) => {
                let totals = u32::from(birth) | u32::from(survival) << 16;
                Self::Totals((0..32).filter(|total| totals >> total & 1 == 1).collect())
            }
            None => Self::Table(Box::new(from_fn(|block| transitions.lives(block as u16).into()))),
        }
    }

    /// 1 for each cell that lives, and 0 for the others.
    #[inline(always)]
    fn apply(&self, [above, middle, below]: &Rows) -> Strip {
        let mut lives = [0; Block::STRIP];
        match self {
            Self::Totals(living) => {
                let count = |three: u8| three - (three >> 1) - (three >> 2);
                let mut totals = [0; Block::STRIP];
                for x in 0..Block::STRIP {
                    let centre = if middle[x] & 2 == 0 { 0 } else { 15 };
                    totals[x] = count(above[x]) + count(middle[x]) + count(below[x]) + centre;
                }
                for &total in living {
                    for x in 0..Block::STRIP {
                        lives[x] |= u8::from(totals[x] == total);
                    }
                }
            }
            Self::Table(table) => {
                let mut blocks = [0; Block::STRIP];
                for x in 0..Block::STRIP {
                    blocks[x] = u16::from(above[x]) | u16::from(middle[x]) << 3 | u16::from(below[x]) << 6;
                }
                if blocks.iter().fold(u16::from(table[0]), |all, block| all | block) != 0 {
                    for x in 0..Block::STRIP {
                        lives[x] = table[usize::from(blocks[x] % 512)];
                    }
                }
            }
        }
        lives
    }
}

impl Nearest {
    pub fn fading(transitions: Transitions, last_state: CellState, cpu: Cpu) -> Self {
        Self { tests: transitions.by_parity().map(Test::new), states: States::Fading(last_state), cpu }
    }

    pub fn marked(transitions: Transitions, cpu: Cpu) -> Self {
        let walls = [0, 3, 6].map(|row| (Marks::wall_places(&transitions) >> row & 7) as u8);
        Self { tests: transitions.by_parity().map(Test::new), states: States::Marked(walls), cpu }
    }

    #[inline(always)]
    fn step_with(
        &self,
        block: &Block,
        out: &mut [CellState],
        wall_places: [u8; 3],
        is_alive: impl Fn(CellState) -> bool + Copy,
        next: impl Fn(CellState, bool, bool) -> CellState,
    ) {
        let (test, is_wall) = (&self.tests[usize::from(block.is_odd)], |state| state == WALL);
        for left in (0..block.width).step_by(Block::STRIP) {
            let (mut alive, mut walls): (Rows, Rows) = ([[0; Block::STRIP]; 3], [[0; Block::STRIP]; 3]);
            for y in 0..block.height + 2 {
                alive = [alive[1], alive[2], three_bits(block, left, y, is_alive)];
                walls = [walls[1], walls[2], three_bits(block, left, y, is_wall)];
                let Some(top) = y.checked_sub(2) else { continue };
                let (lives, mut states) = (test.apply(&alive), *block.strip(left + 1, top + 1));
                for x in 0..Block::STRIP {
                    let near =
                        walls[0][x] & wall_places[0] | walls[1][x] & wall_places[1] | walls[2][x] & wall_places[2];
                    states[x] = next(states[x], lives[x] != 0, near != 0);
                }
                out[top * block.width + left..][..Block::STRIP].copy_from_slice(&states);
            }
        }
    }
}

#[inline(always)]
fn three_bits(block: &Block, x: usize, y: usize, test: impl Fn(CellState) -> bool) -> Strip {
    let (left, middle, right) = (block.strip(x, y), block.strip(x + 1, y), block.strip(x + 2, y));
    let mut bits = [0; Block::STRIP];
    for x in 0..Block::STRIP {
        bits[x] = u8::from(test(left[x])) | u8::from(test(middle[x])) << 1 | u8::from(test(right[x])) << 2;
    }
    bits
}

impl ByteKernel for Nearest {
    fn live_states(&self) -> CellState {
        match self.states {
            States::Fading(_) => CellState::MAX,
            States::Marked(_) => 1,
        }
    }

    fn step(&self, block: &Block, out: &mut [CellState], _scratch: &mut [u32]) {
        self.cpu.vectorized(
            #[inline(always)]
            || match self.states {
                States::Fading(last) => {
                    self.step_with(block, out, [0; 3], |state| state == 1, |state, lives, _| faded(state, lives, last));
                }
                States::Marked(places) => self.step_with(block, out, places, |state| state & 1 == 1, Marks::next),
            },
        );
    }
}
