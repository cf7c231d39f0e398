//! An isotropic rule, as the nearest rule that goes by counts, and the shapes in which it differs.
//!
//! A shape is an arrangement of cells in all its turns and reflections, for which the notation has a letter. Each has
//! code of its own, which keeps the cells in registers and shares work between the arrangements.

use bytemuck::{cast_mut, cast_slice, cast_slice_mut};

use super::bands::Formula;
use super::lanes::{Bits, Lanes, Task};
use super::transition::{RulePolynomial, Total, step_life_noting};
use super::{Cpu, Square};
use crate::engine::life::Rule;
use crate::engine::life::rule::{BLOCKS, Block, CENTRE, Transitions};

pub struct Isotropic {
    /// `None` for B3/S23.
    nearest: Option<RulePolynomial>,
    corrections: Vec<Correction>,
    cpu: Cpu,
}

/// Flips each cell of the next generation that was at the centre of one shape.
type Correction = fn(Cpu, &mut [u64], &Notes);

/// What corrections need to know of the generation before, in the vectors of its bands.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub struct Notes {
    /// Its rows, with one more above and below.
    rows: [Square; 2],
    /// For each row, the three low digits of its totals.
    totals: [Square; 3],
}

/// Each shape around a dead cell and around a live one. An octal digit is a row.
macro_rules! shapes {
    ($($block:literal)*) => {
        [$(($block, correct::<$block>), ($block | CENTRE, correct::<{ $block | CENTRE }>)),*]
    };
}

/// With no neighbours or all eight there is one shape, about which the nearest rule is never wrong.
const SHAPES: [(Block, Correction); 98] = shapes![
    0o001 0o002
    0o003 0o005 0o012 0o014 0o050 0o104
    0o007 0o013 0o015 0o016 0o051 0o052 0o105 0o106 0o141 0o142
    0o017 0o053 0o055 0o107 0o116 0o143 0o145 0o146 0o151 0o152 0o154 0o252 0o505
    0o057 0o117 0o147 0o153 0o155 0o156 0o253 0o255 0o345 0o507
    0o157 0o257 0o347 0o356 0o517 0o555
    0o357 0o557
];

impl Isotropic {
    /// `None` if the rule tells a turn or a reflection from the original.
    pub fn new(transitions: &Transitions, cpu: Cpu) -> Option<Self> {
        let lives = |block| transitions.lives(block);
        if (0..BLOCKS).any(|block| arrangements(block).iter().any(|&alike| lives(alike) != lives(block))) {
            return None;
        }
        let (mut counts, mut corrections) = ([0; 2], Vec::new());
        for (counts, centre) in counts.iter_mut().zip([0, CENTRE]) {
            *counts = u16::from(lives(centre)) | u16::from(lives(NEIGHBOURS | centre)) << 8;
            for count in 1..8 {
                let shapes = SHAPES.iter().filter(|(block, _)| block & CENTRE == centre && neighbours(*block) == count);
                let (living, dying): (Vec<_>, Vec<_>) = shapes.partition(|(block, _)| lives(*block));
                let mostly_lives = living.len() > dying.len();
                *counts |= u16::from(mostly_lives) << count;
                corrections.extend(if mostly_lives { dying } else { living }.iter().map(|(_, correction)| correction));
            }
        }
        let is_near_life = counts == [Rule::LIFE.birth(), Rule::LIFE.survival()];
        Some(Self { nearest: (!is_near_life).then(|| RulePolynomial::new(counts[0], counts[1])), corrections, cpu })
    }

    /// In quarters of the cost of B3/S23.
    pub fn cost(&self) -> u64 {
        (if self.nearest.is_none() { 7 } else { 9 }) + 4 * self.corrections.len() as u64
    }
}

impl Formula for Isotropic {
    type Scratch = Notes;

    const TAKES_INNER_ROWS: bool = false;

    #[inline(always)]
    fn step<V: Lanes<LANES>, const LANES: usize, const ROWS: usize>(&self, rows: &mut [V; ROWS], notes: &mut Notes) {
        let before: &mut [V] = cast_slice_mut(&mut notes.rows);
        let totals: &mut [[V; 3]; ROWS] = cast_mut(&mut notes.totals);
        (before[0], before[ROWS + 1]) = (rows[ROWS - 1].to_next_lane(), rows[0].to_previous_lane());
        let note =
            |y: usize, row: V, [one, two, four, _]: Total<V>| (before[y + 1], totals[y]) = (row, [one, two, four]);
        match self.nearest {
            None => step_life_noting(rows, note),
            Some(nearest) => nearest.step_noting(rows, note),
        }
        for correction in &self.corrections {
            correction(self.cpu, cast_slice_mut(rows), notes);
        }
    }
}

fn correct<const SHAPE: Block>(cpu: Cpu, next: &mut [u64], notes: &Notes) {
    cpu.run(Correct::<SHAPE> { next, notes });
}

struct Correct<'a, const SHAPE: Block> {
    next: &'a mut [u64],
    notes: &'a Notes,
}

impl<const SHAPE: Block> Task for Correct<'_, SHAPE> {
    #[inline(always)]
    fn run<V: Lanes<LANES>, const LANES: usize, const ROWS: usize, const INNER_ROWS: usize>(self) {
        /// Rows that go together share their shifts.
        const TOGETHER: usize = 4;
        let (next, before): (&mut [V], &[V]) = (&mut cast_slice_mut(self.next)[..ROWS], cast_slice(&self.notes.rows));
        let totals: &[[V; 3]] = cast_slice(&self.notes.totals);
        for top in (0..ROWS / TOGETHER).map(|at| at * TOGETHER) {
            let (mut above, mut middle) = (before[top].across(), before[top + 1].across());
            for y in (0..TOGETHER).map(|y| top + y) {
                let below = before[y + 2].across();
                next[y] = next[y] ^ Self::found([above, middle, below].as_flattened(), totals[y]);
                (above, middle) = (middle, below);
            }
        }
    }
}

impl<const SHAPE: Block> Correct<'_, SHAPE> {
    /// Once the total is known, an arrangement is told by its live neighbours alone, or by its dead ones.
    const LISTS_THE_LIVE: bool = neighbours(SHAPE) <= 4;
    const LISTS: [[usize; 4]; 8] = lists(NEIGHBOURS & if Self::LISTS_THE_LIVE { SHAPE } else { !SHAPE });

    /// The compiler drops the terms that are repeated.
    #[inline(always)]
    fn found<V: Bits>(block: &[V], [one, two, four]: [V; 3]) -> V {
        let total = SHAPE.count_ones();
        let has_total = is(one, total & 1 != 0) & is(two, total & 2 != 0) & is(four, total & 4 != 0);
        let fits = Self::either(block, 0) | Self::either(block, 2) | Self::either(block, 4) | Self::either(block, 6);
        has_total & is(block[4], SHAPE & CENTRE != 0) & fits
    }

    /// Whether the block has this arrangement or the next.
    #[inline(always)]
    fn either<V: Bits>(block: &[V], first: usize) -> V {
        Self::all(block, Self::LISTS[first]) | Self::all(block, Self::LISTS[first + 1])
    }

    #[inline(always)]
    fn all<V: Bits>(block: &[V], [a, b, c, d]: [usize; 4]) -> V {
        let [a, b, c, d] = [block[a], block[b], block[c], block[d]];
        if Self::LISTS_THE_LIVE { a & b & c & d } else { is(a | b | c | d, false) }
    }
}

#[inline(always)]
fn is<V: Bits>(bits: V, wanted: bool) -> V {
    if wanted { bits } else { bits ^ V::splat(u64::MAX) }
}

const NEIGHBOURS: Block = (BLOCKS - 1) & !CENTRE;

const fn neighbours(block: Block) -> u32 {
    (block & NEIGHBOURS).count_ones()
}

/// The block in each of its turns and reflections, with repeats.
const fn arrangements(block: Block) -> [Block; 8] {
    let (mut all, mut at) = ([block; 8], 1);
    while at < 8 {
        let last = all[at - 1];
        // Reflections in the middle column and in the diagonal take turns.
        all[at] = match at % 2 {
            1 => last & 0o222 | (last & 0o111) << 2 | (last & 0o444) >> 2,
            _ => last & 0o421 | (last & 0o042) << 2 | (last & 0o210) >> 2 | (last & 0o004) << 4 | (last & 0o100) >> 4,
        };
        at += 1;
    }
    all
}

/// The cells in each arrangement of one to four. The last is repeated to fill a list.
const fn lists(cells: Block) -> [[usize; 4]; 8] {
    let (mut left, mut lists, mut at) = (arrangements(cells), [[0; 4]; 8], 0);
    while at < 8 * 4 {
        let cells = &mut left[at / 4];
        lists[at / 4][at % 4] = cells.trailing_zeros() as usize;
        if !cells.is_power_of_two() {
            *cells &= *cells - 1;
        }
        at += 1;
    }
    lists
}
