//! Any diagram, with a look-up for each cell in each of a few large tables.
//!
//! A stage stands for as many levels of the diagram as fit in one table. Four neighbours and up to nine states take
//! one stage.

use super::{Block, ByteKernel, CellState, Cpu, Diagram, neighbours, strips};
use crate::engine::life::rule::Level;
use crate::engine::life::universe::Work;

/// The most entries in a table of several levels. The states of its cells then make one `u16`.
const FULL: usize = 1 << 16;

pub struct Stages {
    /// Their entries are where a node's entries start in the next table.
    early: Vec<Stage<u32>>,
    /// Its entries are states.
    last: Stage<CellState>,
    states: u16,
    cpu: Cpu,
}

struct Stage<T> {
    /// The column and row of each cell that it reads, in the order of their digits.
    places: Vec<(usize, usize)>,
    entries: Vec<T>,
}

impl<T> Stage<T> {
    fn new(levels: &[Level], states: usize, entry: impl Fn(u32) -> T) -> Self {
        let mut reached = levels[0].children.clone();
        for level in &levels[1..] {
            reached =
                reached.iter().flat_map(|&node| &level.children[node as usize * states..][..states]).copied().collect();
        }
        Self {
            places: levels.iter().map(Level::column_and_row).collect(),
            entries: reached.into_iter().map(entry).collect(),
        }
    }

    /// For each cell of a strip, the states that the stage reads as the digits of a number.
    #[inline(always)]
    fn numbers(&self, around: &[CellState], stride: usize, states: u16) -> [u16; Block::STRIP] {
        let mut numbers = [0u16; Block::STRIP];
        for &place in &self.places {
            let digits = neighbours(around, place, stride);
            for x in 0..Block::STRIP {
                numbers[x] = numbers[x].wrapping_mul(states).wrapping_add(digits[x].into());
            }
        }
        numbers
    }
}

impl Stages {
    pub fn new(diagram: &Diagram, cpu: Cpu) -> Self {
        let (states, mut rest, mut groups) = (diagram.states(), diagram.levels(), Vec::new());
        while let Some(first) = rest.first() {
            let more =
                (1..rest.len() as u32).take_while(|&more| first.children.len() * states.pow(more) <= FULL).count();
            groups.extend(rest.split_off(..=more));
        }
        let early = groups
            .windows(2)
            .map(|pair| Stage::new(pair[0], states, |node| node * states.pow(pair[1].len() as u32) as u32));
        let mut last = Stage::new(groups[groups.len() - 1], states, |state| state as CellState);
        last.entries.resize(last.entries.len().max(FULL), 0);
        Self { early: early.collect(), last, states: states as u16, cpu: cpu.without_gathers() }
    }

    #[inline(always)]
    fn step_in_one_stage(&self, block: &Block, out: &mut [CellState]) {
        let entries: &[CellState; FULL] = self.last.entries.first_chunk().expect("the table is padded");
        for (around, strip) in strips(block, out) {
            let numbers = self.last.numbers(around, block.stride, self.states);
            each_wanted(block, |x| strip[x] = entries[usize::from(numbers[x])]);
        }
    }

    /// A state that the rule lacks gives a wrong result, but no panic.
    #[inline(always)]
    fn step_in_stages(&self, block: &Block, out: &mut [CellState]) {
        #[inline(always)]
        fn entry<T: Copy + Default>(entries: &[T], start: u32, number: u16) -> T {
            entries.get(start as usize + usize::from(number)).copied().unwrap_or_default()
        }
        for (around, strip) in strips(block, out) {
            let mut starts = [0; Block::STRIP];
            for stage in &self.early {
                let numbers = stage.numbers(around, block.stride, self.states);
                each_wanted(block, |x| starts[x] = entry(&stage.entries, starts[x], numbers[x]));
            }
            let numbers = self.last.numbers(around, block.stride, self.states);
            each_wanted(block, |x| strip[x] = entry(&self.last.entries, starts[x], numbers[x]));
        }
    }
}

/// The columns of a strip that have to be looked up.
#[inline(always)]
fn each_wanted(block: &Block, mut visit: impl FnMut(usize)) {
    for x in 0..block.wanted.min(Block::GROUP) {
        for group in 0..Block::STRIP / Block::GROUP {
            visit(group * Block::GROUP + x);
        }
    }
}

impl ByteKernel for Stages {
    fn cost(&self) -> Work {
        30 + 50 * self.early.len() as Work
    }

    fn step(&self, block: &Block, out: &mut [CellState], _scratch: &mut [u32]) {
        self.cpu.vectorized(
            #[inline(always)]
            || if self.early.is_empty() { self.step_in_one_stage(block, out) } else { self.step_in_stages(block, out) },
        );
    }
}
