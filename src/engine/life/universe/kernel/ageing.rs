//! Generations, on one square for each binary digit of the state.

use bytemuck::Zeroable;

use super::Square;
use super::bands::{Formula, Scratch, from_bands, to_bands};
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
        for square in squares.iter_mut() {
            *bytemuck::cast_mut(square) = to_bands::<V, LANES, ROWS>(&square.0);
        }
        let layers: &mut [[V; ROWS]] = bytemuck::cast_slice_mut(squares);
        let (mut live, mut scratch) = (layers[0], Scratch::zeroed());
        for layer in &layers[1..] {
            for y in 0..ROWS {
                live[y] = layer[y].not_and(live[y]);
            }
        }
        for _ in 0..generations {
            formula.step(&mut live, &mut scratch);
            // The commonest rules have few states, which take few gates.
            match layers {
                [low, high] if last_state == 2 => age_in_three_states(low, high, &mut live),
                [low, high] => age_in_four_states(low, high, &mut live),
                [_, _, _] => age(&mut layers[..3], &mut live, last_state),
                _ => age(layers, &mut live, last_state),
            }
        }
        for square in squares {
            from_bands::<V, LANES, ROWS>(*bytemuck::cast_ref(square), &mut square.0);
        }
    }
}

/// `live` comes in as the formula left it, and goes out as the cells in state 1.
#[inline(always)]
fn age<V: Bits, const ROWS: usize>(layers: &mut [[V; ROWS]], live: &mut [V; ROWS], last_state: CellState) {
    // No state is above the last, so one that has all of its ones is the last.
    let mut unneeded = [V::zeroed(); CellState::BITS as usize];
    for (digit, mask) in unneeded.iter_mut().enumerate() {
        *mask = V::splat(u64::from(last_state >> digit & 1).wrapping_sub(1));
    }
    for y in 0..ROWS {
        let (mut is_dying, mut is_last) = (V::zeroed(), layers[0][y] | unneeded[0]);
        for digit in 1..layers.len() {
            (is_dying, is_last) = (is_dying | layers[digit][y], is_last & (layers[digit][y] | unneeded[digit]));
        }
        live[y] = is_dying.not_and(live[y]);
        // One is added to a cell that is dying, or is born, or fails to survive.
        let mut carry = is_dying | (layers[0][y] ^ live[y]);
        for layer in layers.iter_mut() {
            (layer[y], carry) = (is_last.not_and(layer[y] ^ carry), layer[y] & carry);
        }
    }
}

/// As [`age`].
#[inline(always)]
fn age_in_three_states<V: Bits, const ROWS: usize>(low: &mut [V; ROWS], high: &mut [V; ROWS], live: &mut [V; ROWS]) {
    for y in 0..ROWS {
        live[y] = high[y].not_and(live[y]);
        (low[y], high[y]) = (live[y], live[y].not_and(low[y]));
    }
}

/// As [`age`].
#[inline(always)]
fn age_in_four_states<V: Bits, const ROWS: usize>(low: &mut [V; ROWS], high: &mut [V; ROWS], live: &mut [V; ROWS]) {
    for y in 0..ROWS {
        live[y] = high[y].not_and(live[y]);
        (low[y], high[y]) = (live[y] | low[y].not_and(high[y]), live[y].not_and(low[y] ^ high[y]));
    }
}
