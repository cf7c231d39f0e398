//! Any two-state rule, as the nearest rule that goes by counts, and a list of the arrangements in which it differs.
//!
//! Once the count is known, an arrangement is told by its live neighbours alone, or by its dead ones: four at most.

use super::Square;
use super::bands::Formula;
use super::lanes::{Bits, Lanes};
use super::transition::{RulePolynomial, Total, step_life_noting, total};
use crate::engine::life::Rule;
use crate::engine::life::rule::{Block, CENTRE, Neighbourhood, Transitions};

pub struct Corrected {
    neighbourhood: Neighbourhood,
    nearest: RulePolynomial,
    is_near_life: bool,
    groups: Vec<Exceptions>,
}

/// The arrangements of one count, around a live or a dead cell, in which the nearest rule is wrong.
struct Exceptions {
    /// What the cell and the three low digits of the total are, in every bit.
    wanted: [u64; 4],
    lists_the_dead: bool,
    cells_in_each: usize,
    /// The bits of a [`Block`], one arrangement after another.
    cells: Vec<u8>,
}

impl Corrected {
    pub fn new(transitions: &Transitions) -> Self {
        let neighbourhood = Neighbourhood::of(transitions);
        let (size, mut counts, mut groups) = (neighbourhood.size(), [0; 2], Vec::new());
        for (is_alive, count) in
            [false, true].into_iter().flat_map(|is_alive| (0..=size).map(move |count| (is_alive, count)))
        {
            let rings = (0..=neighbourhood.full_ring()).filter(|ring| ring.count_ones() == count);
            let blocks = rings.map(|ring| neighbourhood.block(ring) | if is_alive { CENTRE } else { 0 });
            let (living, dying): (Vec<_>, Vec<_>) = blocks.partition(|&block| transitions.lives(block));
            let mostly_lives = living.len() > dying.len();
            counts[usize::from(is_alive)] |= u16::from(mostly_lives) << count;
            groups.extend(Exceptions::of(if mostly_lives { &dying } else { &living }, neighbourhood));
        }
        let is_near_life =
            neighbourhood == Neighbourhood::Moore && counts == [Rule::LIFE.birth(), Rule::LIFE.survival()];
        Self { neighbourhood, is_near_life, nearest: RulePolynomial::new(counts[0], counts[1]), groups }
    }

    /// As a multiple of the cost of B3/S23.
    pub fn cost(&self) -> u64 {
        let nearest = if self.is_near_life { 3 } else { 4 };
        nearest + self.groups.iter().map(|group| 8 + group.cells.len() as u64).sum::<u64>() / 8
    }
}

impl Formula for Corrected {
    type Scratch = [Square; 7];

    const TAKES_INNER_ROWS: bool = false;

    #[inline(always)]
    fn step<V: Lanes<LANES>, const LANES: usize, const ROWS: usize>(
        &self,
        rows: &mut [V; ROWS],
        scratch: &mut Self::Scratch,
    ) {
        // Each row as seen from three columns, so that the blocks of row `y` are the nine vectors from `3 * y` on.
        let (totals, around) = scratch.split_at_mut(3);
        let around: &mut [V] = bytemuck::cast_slice_mut(around);
        let totals: &mut [[V; 3]; ROWS] = &mut bytemuck::cast_slice_mut(totals)[0];
        let columns = around.as_chunks_mut().0;
        columns[0] = rows[ROWS - 1].to_next_lane().across();
        for (y, &row) in rows.iter().enumerate() {
            columns[y + 1] = row.across();
        }
        columns[ROWS + 1] = rows[0].to_previous_lane().across();
        let (nearest, mut note) =
            (self.nearest, |y: usize, _, [one, two, four, _]: Total<V>| totals[y] = [one, two, four]);
        if self.is_near_life {
            step_life_noting(rows, note);
        } else if self.neighbourhood == Neighbourhood::Moore {
            nearest.step_noting(rows, note);
        } else {
            let corners = V::splat(if self.neighbourhood == Neighbourhood::Hexagonal { u64::MAX } else { 0 });
            for (y, row) in rows.iter_mut().enumerate() {
                let block = &around[3 * y..][..9];
                let (before, after) =
                    (V::add(block[0] & corners, block[1], block[3]), V::add(block[8] & corners, block[7], block[5]));
                let [one, two, four, _] = total(before, after, [*row, V::zeroed()]);
                let total = [one, two, four, V::zeroed()];
                note(y, *row, total);
                *row = nearest.next(*row, total);
            }
        }
        for group in &self.groups {
            match (group.cells_in_each, group.lists_the_dead) {
                (1, false) => group.apply::<V, ROWS, 1, false>(rows, totals, around),
                (2, false) => group.apply::<V, ROWS, 2, false>(rows, totals, around),
                (3, false) => group.apply::<V, ROWS, 3, false>(rows, totals, around),
                (_, false) => group.apply::<V, ROWS, 4, false>(rows, totals, around),
                (1, true) => group.apply::<V, ROWS, 1, true>(rows, totals, around),
                (2, true) => group.apply::<V, ROWS, 2, true>(rows, totals, around),
                (_, true) => group.apply::<V, ROWS, 3, true>(rows, totals, around),
            }
        }
    }
}

impl Exceptions {
    /// The blocks have the same centre and the same count.
    fn of(blocks: &[Block], neighbourhood: Neighbourhood) -> Option<Self> {
        let (first, neighbours) = (*blocks.first()?, neighbourhood.mask() & !CENTRE);
        let (total, lists_the_dead) =
            (first.count_ones(), 2 * (first & neighbours).count_ones() > neighbourhood.size());
        let listed = |block: Block| neighbours & if lists_the_dead { !block } else { block };
        Some(Self {
            wanted: [first & CENTRE != 0, total & 1 != 0, total & 2 != 0, total & 4 != 0]
                .map(|is_set| if is_set { u64::MAX } else { 0 }),
            lists_the_dead,
            cells_in_each: listed(first).count_ones() as usize,
            cells: blocks.iter().flat_map(|&block| (0..9).filter(move |bit| listed(block) >> bit & 1 == 1)).collect(),
        })
    }

    #[inline(always)]
    fn apply<V: Bits, const ROWS: usize, const CELLS: usize, const DEAD: bool>(
        &self,
        rows: &mut [V; ROWS],
        totals: &[[V; 3]; ROWS],
        around: &[V],
    ) {
        if const { ROWS < 8 } {
            self.apply_by_chunks::<V, ROWS, CELLS, DEAD, ROWS>(rows, totals, around);
        } else {
            self.apply_by_chunks::<V, ROWS, CELLS, DEAD, 8>(rows, totals, around);
        }
    }

    /// It works on `CHUNK` vectors together.
    #[inline(always)]
    fn apply_by_chunks<V: Bits, const ROWS: usize, const CELLS: usize, const DEAD: bool, const CHUNK: usize>(
        &self,
        rows: &mut [V; ROWS],
        totals: &[[V; 3]; ROWS],
        around: &[V],
    ) {
        let [cell, one, two, four] = self.wanted;
        let (cell, one, two, four) = (V::splat(cell), V::splat(one), V::splat(two), V::splat(four));
        let chunks = rows.as_chunks_mut::<CHUNK>().0.iter_mut().zip(totals.as_chunks::<CHUNK>().0);
        for (at, (rows, totals)) in chunks.enumerate() {
            let around = &around[3 * CHUNK * at..][..3 * CHUNK + 6];
            let mut found = [V::zeroed(); CHUNK];
            for arrangement in self.cells.as_chunks::<CELLS>().0 {
                let mut fits = [V::splat(u64::MAX); CHUNK];
                for &bit in arrangement {
                    let cells = &around[usize::from(bit.min(8))..][..3 * CHUNK - 2];
                    for y in 0..CHUNK {
                        fits[y] = if DEAD { cells[3 * y].not_and(fits[y]) } else { cells[3 * y] & fits[y] };
                    }
                }
                for y in 0..CHUNK {
                    found[y] = found[y] | fits[y];
                }
            }
            for y in 0..CHUNK {
                let total_differs = (totals[y][0] ^ one) | (totals[y][1] ^ two) | (totals[y][2] ^ four);
                rows[y] = rows[y] ^ (total_differs | (around[3 * y + 4] ^ cell)).not_and(found[y]);
            }
        }
    }
}
