//! Edits that keep, or change, the states of cells.

use super::{Cells, Layers, Stack};
use crate::engine::life::rule::CellState;
use crate::engine::life::{Budget, BudgetError};

type Edited = Result<Layers, BudgetError>;

/// The binary digits of a state, up to its highest 1.
fn digits(state: CellState) -> std::ops::Range<u32> {
    0..CellState::BITS - state.leading_zeros()
}

impl Layers {
    /// These cells, all in one state.
    pub fn uniform(cells: &Cells, state: CellState) -> Self {
        let layer = |digit| if state >> digit & 1 == 1u8 { cells.clone() } else { Cells::default() };
        Self::new(digits(state).map(layer).collect())
    }

    /// No place may be given twice.
    pub fn from_states(cells: impl Iterator<Item = ((i64, i64), CellState)> + Clone) -> Self {
        let with_digit = |digit| cells.clone().filter(move |(_, state)| state >> digit & 1 == 1u8).map(|(at, _)| at);
        Self::new(digits(CellState::MAX).map(|digit| Cells::from_points(with_digit(digit))).collect())
    }

    /// No cell is in a later state than this.
    pub fn state_limit(&self) -> CellState {
        CellState::MAX >> (CellState::BITS as usize - self.layers().len())
    }

    pub fn without(&self, cells: &Cells, budget: Budget) -> Edited {
        self.edited(|layer| layer.without(cells, budget))
    }

    /// Where both have a cell, that of `above` stays.
    pub fn overlaid(&self, above: &Self, budget: Budget) -> Edited {
        let depth = self.layers().len().max(above.layers().len());
        let below = if depth == 1 { self.clone() } else { self.without(&above.occupied(budget)?, budget)? };
        let layer = |digit: usize| match (below.layers().get(digit), above.layers().get(digit)) {
            (Some(below), Some(above)) => below.joined(above, budget),
            (below, above) => Ok(below.or(above).cloned().unwrap_or_default()),
        };
        (0..depth).map(layer).collect::<Result<_, _>>().map(Self::new)
    }

    /// Each cell that is not empty, put in the state that `new` gives for its own.
    pub fn restated(&self, new: impl Fn(CellState) -> CellState, budget: Budget) -> Edited {
        let table = Vec::from_iter((0..=self.state_limit()).map(|state| if state == 0 { 0 } else { new(state) }));
        if table.iter().copied().eq(0..=self.state_limit()) {
            return Ok(self.clone());
        }
        let bits_of = |stack: Stack, digit: u32| {
            let mut states = [0; 64];
            for (layer, bits) in stack.blocks().enumerate() {
                states.iter_mut().zip(0..).for_each(|(state, at)| *state |= (bits >> at & 1) << layer);
            }
            states.iter().rev().fold(0, |bits, &state| bits << 1 | u64::from(table[state as usize] >> digit & 1))
        };
        let highest = table.iter().copied().max().unwrap_or(0);
        let layers = digits(highest).map(|digit| self.chosen(&|stack| bits_of(stack, digit), budget));
        layers.collect::<Result<_, _>>().map(Self::new)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(states: &[CellState]) -> Layers {
        Layers::from_states(states.iter().zip(0..).map(|(&state, x)| ((7 * x, -x), state)))
    }

    #[test]
    fn a_cell_laid_over_another_replaces_its_state() {
        let laid = row(&[1, 2, 200, 5, 0]).overlaid(&row(&[2, 1, 3, 0, 9]), Budget::default());
        assert_eq!(laid, Ok(row(&[2, 1, 3, 5, 9])));
    }

    #[test]
    fn restating_leaves_empty_space_alone() {
        assert_eq!(row(&[1, 0, 2, 255]).restated(|state| !state, Budget::default()), Ok(row(&[254, 0, 253, 0])));
    }
}
