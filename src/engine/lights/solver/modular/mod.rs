//! The solver for any rules. [`echelon`] solves the whole system modulo the number of states, and [`search`] finds
//! the shortest of its solutions.

mod echelon;
mod search;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use crate::engine::lights::{Cell, Grid, Rules};
use crate::engine::{Cancelled, Control};
use echelon::Echelon;
use search::Search;

/// A digit for each key, in the order of [`QuietPatterns::keys`].
type Digits = Vec<u8>;

/// The presses that change no light under some rules.
#[derive(Debug)]
struct QuietPatterns {
    rules: Rules,
    keys: Vec<Cell>,
    /// Each has a key that is 0 in all the others.
    basis: Vec<Digits>,
}

impl QuietPatterns {
    fn grid(&self, digits: &[u8]) -> Grid {
        Grid::of_digits(&self.rules, self.keys.iter().copied().zip(digits.iter().copied()))
    }
}

#[derive(Clone, Debug)]
pub struct Solutions {
    quiet: Arc<QuietPatterns>,
    any: Digits,
}

/// The result of a search.
pub struct Found {
    /// The shortest first. Never empty.
    pub solutions: Vec<Grid>,
    /// Whether every other solution is known to be at least as long.
    pub is_proven: bool,
    pub work: u64,
}

impl Solutions {
    /// Without a solution, returns weights for the lights under which no press changes their sum, and it is not 0.
    pub fn of(lights: &Grid) -> Result<Self, Grid> {
        let (rules, keys) = (lights.rules().clone(), keys_in_band_order(lights.rules()));
        let echelon = Echelon::new(lights, &keys);
        let quiet = QuietPatterns { basis: echelon.quiet_patterns(), rules, keys };
        if let Some(any) = echelon.solution() {
            return Ok(Self { quiet: Arc::new(quiet), any });
        }
        // The matrix of presses is symmetric, so the weights that no press disturbs are the quiet patterns.
        let patterns = quiet.basis.iter().map(|pattern| quiet.grid(pattern));
        let states = usize::from(quiet.rules.states().count());
        let proofs = patterns.filter(|weights| !lights.weighted_total(weights).is_multiple_of(states));
        Err(proofs.min_by_key(Grid::count).expect("a system without a solution is at odds with a quiet pattern"))
    }

    /// The solutions of a dark board.
    pub fn quiet(rules: &Rules) -> Self {
        Self::of(&Grid::dark(rules)).expect("a dark board is solved")
    }

    /// The solutions that do the same as these presses, under the same rules.
    pub fn like(&self, presses: &Grid) -> Self {
        Self { quiet: self.quiet.clone(), any: self.quiet.keys.iter().map(|&key| presses.get(key)).collect() }
    }

    pub fn nullity(&self) -> usize {
        self.quiet.basis.len()
    }

    pub fn any(&self) -> Grid {
        self.quiet.grid(&self.any)
    }

    /// The keys that some solutions press more often than others.
    pub fn optional_keys(&self) -> Vec<Cell> {
        let is_optional = |index: usize| self.quiet.basis.iter().any(|pattern| pattern[index] > 0);
        self.quiet.keys.iter().enumerate().filter(|&(index, _)| is_optional(index)).map(|(_, &key)| key).collect()
    }

    /// The `limit` shortest solutions that about so much work finds. The first is no longer than [`Self::any`].
    pub fn shortest(&self, limit: usize, most_work: u64, control: &Control) -> Result<Found, Cancelled> {
        let mut search = Search::new(self.quiet.rules.states(), most_work, control);
        let found = search.shortest(&self.any, &self.quiet.basis, limit.max(1))?;
        let solutions = found.iter().map(|digits| self.quiet.grid(digits)).collect();
        Ok(Found { solutions, is_proven: search.is_proven(), work: search.work() })
    }
}

/// An order in which keys that reach each other are close, so that elimination fills only a band of the matrix.
/// On a torus the rows are taken from the top and the bottom in turn.
fn keys_in_band_order(rules: &Rules) -> Vec<Cell> {
    let mut keys: Vec<_> = rules.keys().collect();
    if rules.shape().wraps() {
        keys.sort_by_key(|key| (2 * key.y).min(2 * (rules.shape().height() - key.y) - 1));
    }
    keys
}
