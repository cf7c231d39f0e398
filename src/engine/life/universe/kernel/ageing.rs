//! Generations, on one square for each binary digit of the state.

use bytemuck::Zeroable;

use super::Square;
use super::bands::{Formula, SPOILT, from_bands, generations_on_all_rows, to_bands};
use super::lanes::{Bits, Lanes, Task};
use crate::engine::life::rule::CellState;

pub struct EvolveLayers<'a, F> {
    /// For births and survivals.
    pub formula: &'a F,
    pub last_state: CellState,
    /// The lowest digit first. There are at least two.
    pub squares: &'a mut [Square],
    pub generations: u32,
}

impl<F: Formula> Task for EvolveLayers<'_, F> {
    #[inline(always)]
    fn run<V: Lanes<LANES>, const LANES: usize, const ROWS: usize, const INNER_ROWS: usize>(self) {
        let Self { formula, last_state, squares, generations } = self;
        let at_first = generations_on_all_rows::<F, ROWS, INNER_ROWS>(generations);
        evolve::<V, LANES, ROWS>(formula, last_state, squares, 0, at_first);
        if generations > at_first {
            evolve::<V, LANES, INNER_ROWS>(formula, last_state, squares, SPOILT, generations - at_first);
        }
    }
}

/// Steps as many rows as the vectors hold, from `top` down.
#[inline(always)]
fn evolve<V: Lanes<LANES>, const LANES: usize, const ROWS: usize>(
    formula: &impl Formula,
    last_state: CellState,
    squares: &mut [Square],
    top: usize,
    generations: u32,
) {
    for square in squares.iter_mut() {
        *bands(square, top) = to_bands::<V, LANES, ROWS>(&square.0[top..][..ROWS * LANES]);
    }
    // The commonest rules have few states, which take few gates.
    if let [low, high] = squares {
        evolve_few_states::<V, LANES, ROWS>(formula, last_state, [bands(low, top), bands(high, top)], generations);
    } else {
        let (mut live, mut scratch) = (*bands::<V, ROWS>(&mut squares[0], top), Zeroable::zeroed());
        for square in &mut squares[1..] {
            let layer = bands::<V, ROWS>(square, top);
            for y in 0..ROWS {
                live[y] = layer[y].not_and(live[y]);
            }
        }
        for _ in 0..generations {
            formula.step(&mut live, &mut scratch);
            match squares {
                [_, _, _] => age(&mut squares[..3], top, &mut live, last_state),
                _ => age(squares, top, &mut live, last_state),
            }
        }
    }
    for square in squares {
        from_bands::<V, LANES, ROWS>(*bands(square, top), &mut square.0[top..][..ROWS * LANES]);
    }
}

/// The memory of the rows from `top` down, as vectors.
#[inline(always)]
fn bands<V: Bits, const ROWS: usize>(square: &mut Square, top: usize) -> &mut [V; ROWS] {
    bytemuck::cast_slice_mut(&mut square.0[top..]).first_chunk_mut().expect("the rows lie within the square")
}

/// `live` comes in as the formula left it, and goes out as the cells in state 1.
#[inline(always)]
fn age<V: Bits, const ROWS: usize>(squares: &mut [Square], top: usize, live: &mut [V; ROWS], last_state: CellState) {
    // No state is above the last, so one that has all of its ones is the last.
    let mut unneeded = [V::zeroed(); CellState::BITS as usize];
    for (digit, mask) in unneeded.iter_mut().enumerate() {
        *mask = V::splat(u64::from(last_state >> digit & 1).wrapping_sub(1));
    }
    for (y, live) in live.iter_mut().enumerate() {
        let lowest = bands::<V, ROWS>(&mut squares[0], top)[y];
        let (mut is_dying, mut is_last) = (V::zeroed(), lowest | unneeded[0]);
        for digit in 1..squares.len() {
            let bits = bands::<V, ROWS>(&mut squares[digit], top)[y];
            (is_dying, is_last) = (is_dying | bits, is_last & (bits | unneeded[digit]));
        }
        *live = is_dying.not_and(*live);
        // One is added to a cell that is dying, or is born, or fails to survive.
        let mut carry = is_dying | (lowest ^ *live);
        for square in squares.iter_mut() {
            let bits = &mut bands::<V, ROWS>(square, top)[y];
            (*bits, carry) = (is_last.not_and(*bits ^ carry), *bits & carry);
        }
    }
}

/// For three or four states. Each dying state has a layer, and cells that have just died replace the oldest.
#[inline(always)]
fn evolve_few_states<V: Lanes<LANES>, const LANES: usize, const ROWS: usize>(
    formula: &impl Formula,
    last_state: CellState,
    [low, high]: [&mut [V; ROWS]; 2],
    generations: u32,
) {
    let (mut live, mut dying, mut scratch) = (*low, [*high; 2], Zeroable::zeroed());
    for y in 0..ROWS {
        (live[y], dying[0][y], dying[1][y]) = (high[y].not_and(low[y]), low[y].not_and(high[y]), low[y] & high[y]);
    }
    let mut youngest = 0;
    for _ in 0..generations {
        youngest ^= usize::from(last_state == 3);
        formula.step_amending(
            &mut live,
            &mut scratch,
            #[inline(always)]
            |y, old, new| {
                let live = (dying[0][y] | dying[1][y]).not_and(new);
                dying[youngest][y] = live.not_and(old);
                live
            },
        );
    }
    for y in 0..ROWS {
        (low[y], high[y]) = (live[y] | dying[1 - youngest][y], dying[0][y] | dying[1][y]);
    }
}
