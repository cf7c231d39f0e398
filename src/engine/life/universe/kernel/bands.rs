//! A square in vectors. It is cut into `LANES` bands of `ROWS` rows, and each band has a lane.
//! The row below is then simply the next vector, except at the foot of a band.
//!
//! A closure has the caller's instruction set only if it is inlined, so each one here is marked.

use bytemuck::Zeroable;

use super::Square;
use super::lanes::{Lanes, Task};

/// A two-state rule.
pub trait Formula {
    /// Room for its own use.
    type Scratch: Zeroable;

    /// Whether it can step the inner rows of a square alone.
    const TAKES_INNER_ROWS: bool = true;

    /// One generation.
    fn step<V: Lanes<LANES>, const LANES: usize, const ROWS: usize>(
        &self,
        rows: &mut [V; ROWS],
        scratch: &mut Self::Scratch,
    );

    /// One generation, after which each row is what `amend` makes of its number, its old cells and its new ones.
    #[inline(always)]
    fn step_amending<V: Lanes<LANES>, const LANES: usize, const ROWS: usize>(
        &self,
        rows: &mut [V; ROWS],
        scratch: &mut Self::Scratch,
        mut amend: impl FnMut(usize, V, V) -> V,
    ) {
        let old = *rows;
        self.step(rows, scratch);
        for y in 0..ROWS {
            rows[y] = amend(y, old[y], rows[y]);
        }
    }
}

/// The rows above the inner ones. After this many generations they are spoilt, and no longer worth stepping.
pub const SPOILT: usize = 8;

#[inline(always)]
pub fn generations_on_all_rows<F: Formula, const ROWS: usize, const INNER_ROWS: usize>(generations: u32) -> u32 {
    if F::TAKES_INNER_ROWS && INNER_ROWS < ROWS { generations.min(SPOILT as u32) } else { generations }
}

pub struct Evolve<'a, F> {
    pub formula: &'a F,
    pub square: &'a mut Square,
    pub generations: u32,
}

impl<F: Formula> Task for Evolve<'_, F> {
    #[inline(always)]
    fn run<V: Lanes<LANES>, const LANES: usize, const ROWS: usize, const INNER_ROWS: usize>(self) {
        let Self { formula, square: Square(words), generations } = self;
        let at_first = generations_on_all_rows::<F, ROWS, INNER_ROWS>(generations);
        evolve::<V, LANES, ROWS>(formula, words, at_first);
        if generations > at_first {
            let inner = &mut words[SPOILT..][..INNER_ROWS * LANES];
            evolve::<V, LANES, INNER_ROWS>(formula, inner, generations - at_first);
        }
    }
}

#[inline(always)]
fn evolve<V: Lanes<LANES>, const LANES: usize, const ROWS: usize>(
    formula: &impl Formula,
    words: &mut [u64],
    generations: u32,
) {
    let (mut rows, mut scratch) = (to_bands::<V, LANES, ROWS>(words), Zeroable::zeroed());
    for _ in 0..generations {
        formula.step(&mut rows, &mut scratch);
    }
    from_bands(rows, words);
}

#[inline(always)]
pub fn to_bands<V: Lanes<LANES>, const LANES: usize, const ROWS: usize>(words: &[u64]) -> [V; ROWS] {
    let (stored, mut rows): (&[V], _) = (bytemuck::cast_slice(words), [V::zeroed(); ROWS]);
    for (at, block) in rows.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
        for lane in 0..LANES {
            block[lane] = stored[lane * ROWS / LANES + at];
        }
        V::transpose(block);
    }
    rows
}

#[inline(always)]
pub fn from_bands<V: Lanes<LANES>, const LANES: usize, const ROWS: usize>(mut rows: [V; ROWS], words: &mut [u64]) {
    let stored: &mut [V] = bytemuck::cast_slice_mut(words);
    for (at, block) in rows.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
        V::transpose(block);
        for lane in 0..LANES {
            stored[lane * ROWS / LANES + at] = block[lane];
        }
    }
}

/// One generation, by what `across` makes of each row. Rows go in pairs, which share part of their work: `next` is
/// given a row's number and cells, what was made of the pair, and what was made of the row's other neighbour.
#[inline(always)]
pub fn step_by_pairs<V: Lanes<LANES>, const LANES: usize, const ROWS: usize>(
    rows: &mut [V; ROWS],
    across: impl Fn(V) -> [V; 2],
    mut next: impl FnMut(usize, V, [[V; 2]; 2], [V; 2]) -> V,
) {
    let (first, last) = (across(rows[0]), across(rows[ROWS - 1]));
    let mut above = [last[0].to_next_lane(), last[1].to_next_lane()];
    let mut upper = first;
    // The last pair goes by itself, since a branch in the loop makes the compiler spill its registers.
    for y in (0..ROWS / 2 - 1).map(|pair| 2 * pair) {
        let (lower, below) = (across(rows[y + 1]), across(rows[y + 2]));
        rows[y] = next(y, rows[y], [upper, lower], above);
        rows[y + 1] = next(y + 1, rows[y + 1], [upper, lower], below);
        (above, upper) = (lower, below);
    }
    let below = [first[0].to_previous_lane(), first[1].to_previous_lane()];
    rows[ROWS - 2] = next(ROWS - 2, rows[ROWS - 2], [upper, last], above);
    rows[ROWS - 1] = next(ROWS - 1, rows[ROWS - 1], [upper, last], below);
}
