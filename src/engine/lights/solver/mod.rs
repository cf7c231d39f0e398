//! A board is a linear system over GF(2). [`chase`] shrinks it to one row, [`system`] solves that row, and
//! [`search`] finds the shortest of the solutions.
//!
//! A *quiet pattern* is a set of presses that changes no light. Any two solutions of a board differ by one.
//!
//! All that is for the classic rules. [`modular`] solves the variants, and [`grid`] chooses between the two.

pub(super) mod chase;
mod grid;
pub(super) mod modular;
mod polynomial;
mod search;
mod system;
#[cfg(test)]
mod tests;

use super::{Board, Shape, row};
use crate::engine::{Cancelled, Control};
use chase::Rows;
pub use grid::{Effort, GridSolution, GridSolutions, Ranking, Witness};
use search::PatternSet;
use system::System;

/// The highest nullity of any playable shape, which 30×30 has. Searching that far takes about a millisecond.
const QUICK_NULLITY: usize = 20;
/// On a board with more cells, a witness is too large to read, so no time is spent on finding the smallest.
const READABLE_AREA: usize = 10_000;

impl Shape {
    /// With nullity k, one board in 2^k can be solved, and then in 2^k ways.
    pub fn nullity(self) -> usize {
        System::new(self).nullity()
    }
}

/// Every set of presses that puts out the lights of a board.
#[derive(Clone, Debug)]
pub struct Solutions {
    any: Board,
    nullity: usize,
    /// The leads of the quiet patterns that a search may add to `any`: all of them, where that is affordable.
    quiet: Vec<Rows>,
}

/// One set of presses.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The keys to press, in any order.
    pub presses: Board,
    /// Whether it is proven that no solution is shorter.
    pub minimal: bool,
}

/// The proof that a board has no solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this board has no solution")]
#[non_exhaustive]
pub struct Unsolvable {
    /// Every press flips an even number of these cells, yet an odd number of them are lit.
    pub witness: Board,
}

impl Solutions {
    /// Solves a board, in time linear in its cells.
    pub fn of(lights: &Board) -> Result<Self, Unsolvable> {
        let system = System::new(lights.shape());
        let remainder = chase::remainder(lights, &chase::blank(lights.shape()));
        match system.lead_for(&remainder) {
            Some(lead) => Ok(Self::around(chase::presses(lights, &lead), &system)),
            None => Err(Unsolvable { witness: witness(lights.shape(), &system, &remainder) }),
        }
    }

    /// The sets of presses that do the same as this one.
    pub(crate) fn like(presses: Board) -> Self {
        let system = System::new(presses.shape());
        Self::around(presses, &system)
    }

    fn around(any: Board, system: &System) -> Self {
        let nullity = system.nullity();
        let searched = if nullity <= PatternSet::BITS as usize { nullity } else { QUICK_NULLITY };
        Self { any, nullity, quiet: system.quiet_leads().take(searched).collect() }
    }

    /// There are 2 to the power of this many solutions.
    pub fn nullity(&self) -> usize {
        self.nullity
    }

    /// Some solution, without a search.
    pub fn any(&self) -> Solution {
        Solution { presses: self.any.clone(), minimal: self.nullity == 0 || self.any.is_dark() }
    }

    /// The solution with the fewest presses. Above nullity 32, it is the shortest of about a million.
    pub fn shortest(&self, control: &Control) -> Result<Solution, Cancelled> {
        Ok(self.first_of(&self.ranked(1, control)?))
    }

    pub(crate) fn first_of(&self, ranked: &[PatternSet]) -> Solution {
        let presses = self.chosen(ranked.first().copied().unwrap_or_default());
        Solution { minimal: self.quiet.len() == self.nullity || presses.is_dark(), presses }
    }

    /// Keeps every later search to a few milliseconds on one thread, at the price of proof above nullity 20.
    pub(crate) fn limit_search(&mut self) {
        self.quiet.truncate(QUICK_NULLITY);
    }

    /// The `limit` shortest solutions, shortest first, as arguments for [`Self::chosen`]. As boards they might be too
    /// large to hold together.
    pub(crate) fn ranked(&self, limit: usize, control: &Control) -> Result<Vec<PatternSet>, Cancelled> {
        search::shortest(&self.any, &self.quiet, limit, control)
    }

    pub(crate) fn chosen(&self, choice: PatternSet) -> Board {
        let shape = self.any.shape();
        if choice == 0 {
            return self.any.clone();
        }
        let mut lead = chase::blank(shape);
        for (_, quiet) in self.quiet.iter().enumerate().filter(|(bit, _)| choice >> bit & 1 == 1) {
            row::add(&mut lead, quiet);
        }
        chase::presses(&Board::dark(shape), &lead).plus(&self.any)
    }

    /// The `limit` shortest solutions of a board that is small enough to need no `Control`.
    pub(crate) fn few_shortest(&self, limit: usize) -> Vec<Board> {
        self.ranked(limit, &Control::new()).into_iter().flatten().map(|choice| self.chosen(choice)).collect()
    }

    /// The shortest solution of a board that is small enough to need no `Control`.
    pub(crate) fn best(&self) -> Board {
        self.few_shortest(1).pop().unwrap_or_else(|| self.any.clone())
    }

    /// How many cells some solutions press and others do not.
    pub(super) fn optional_cells(&self) -> usize {
        let patterns: Vec<_> = (0..self.quiet.len()).map(|bit| self.chosen(1 << bit).plus(&self.any)).collect();
        self.any.shape().cells().filter(|&cell| patterns.iter().any(|pattern| pattern.is_lit(cell))).count()
    }
}

/// A quiet pattern that holds an odd number of lights; on a small board, the smallest.
///
/// The matrix of presses is symmetric, so every press flips an even number of a quiet pattern's cells. Chasing
/// therefore keeps the parity, and the pattern need only be compared with the remainder: upside down, its lead lies
/// on just those rows.
fn witness(shape: Shape, system: &System, remainder: &[u64]) -> Board {
    let is_odd = |lead: &Rows| row::overlap(lead, remainder) % 2 == 1;
    let odd = system.quiet_leads().find(is_odd).unwrap_or_else(|| chase::blank(shape));
    let mut pattern = chase::presses(&Board::dark(shape), &odd);
    if shape.area() <= READABLE_AREA {
        let made_even = |mut lead: Rows| {
            if is_odd(&lead) {
                row::add(&mut lead, &odd);
            }
            lead
        };
        let others = system.quiet_leads().filter(|lead| *lead != odd).map(made_even);
        let quiet: Vec<_> = others.take(QUICK_NULLITY).collect();
        pattern = Solutions { any: pattern, nullity: quiet.len(), quiet }.best();
    }
    let mut witness = Board::dark(shape);
    for y in 0..shape.height() {
        witness.row_mut(chase::mirrored(shape, y)).copy_from_slice(pattern.row(y));
    }
    witness
}
