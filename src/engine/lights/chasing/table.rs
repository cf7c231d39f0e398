//! The bottom-row table of a classic board, found as a player would find it: by chasing one press at a time.

use std::collections::VecDeque;

use crate::engine::lights::solver::chase;
use crate::engine::lights::{Board, Cell, Shape};

/// With more independent remedies than this, their combinations are too many to list.
const MOST_TO_COMBINE: usize = 3;

/// If a chase leaves these lights, press these keys and chase again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remedy {
    /// In the bottom row, and on a torus in the top row too.
    pub left: Board,
    /// In the top row, and on a torus in the second row too.
    pub press: Board,
}

/// The remedies for a playable shape.
#[derive(Clone, Debug)]
pub struct ChaseTable {
    pub remedies: Vec<Remedy>,
    /// Whether every solvable case is listed. If not, use each remedy whose first light is among those left.
    pub complete: bool,
}

impl Remedy {
    fn of_key(shape: Shape, key: Cell) -> Self {
        let press = Board::of(shape, [key]);
        let lead: Vec<_> = (0..chase::depth(shape)).flat_map(|y| press.row(y)).copied().collect();
        Self { left: chase::presses(&Board::dark(shape), &lead).effect(), press }
    }

    fn plus(self, other: &Self) -> Self {
        Self { left: self.left.plus(&other.left), press: self.press.plus(&other.press) }
    }

    fn has_first_light_in(&self, lights: &Board) -> bool {
        self.left.lit().next().is_some_and(|first| lights.is_lit(first))
    }

    /// Without the first light of `other`.
    fn cleared(self, other: &Self) -> Self {
        if other.has_first_light_in(&self.left) { self.plus(other) } else { self }
    }
}

impl ChaseTable {
    pub fn new(shape: Shape) -> Self {
        let keys = shape.cells().take(chase::depth(shape) * shape.width());
        let singles: Vec<_> = keys.map(|key| Remedy::of_key(shape, key)).collect();
        let basis = basis(&singles);
        let complete = basis.len() <= MOST_TO_COMBINE;
        let mut remedies = if complete { shortest_combinations(&singles) } else { basis };
        remedies.sort_by_cached_key(|remedy| remedy.left.lit().map(|Cell { x, y }| (y, x)).collect::<Vec<_>>());
        Self { remedies, complete }
    }

    /// Whether `remedy` is to be used when a chase has left these lights.
    pub fn applies(&self, remedy: &Remedy, left: &Board) -> bool {
        if self.complete { remedy.left == *left } else { remedy.has_first_light_in(left) }
    }

    pub fn keys_for(&self, left: &Board) -> Board {
        let used = self.remedies.iter().filter(|remedy| self.applies(remedy, left));
        used.fold(Board::dark(left.shape()), |keys, remedy| keys.plus(&remedy.press))
    }
}

/// Remedies of which all others are sums, each with a first light that no other has.
fn basis(singles: &[Remedy]) -> Vec<Remedy> {
    let mut basis: Vec<Remedy> = Vec::new();
    for single in singles {
        let remedy = basis.iter().fold(single.clone(), Remedy::cleared);
        if !remedy.left.is_dark() {
            basis = basis.into_iter().map(|earlier| earlier.cleared(&remedy)).collect();
            basis.push(remedy);
        }
    }
    basis
}

/// For everything that can be left, a remedy of the fewest keys.
fn shortest_combinations(singles: &[Remedy]) -> Vec<Remedy> {
    let (mut found, mut candidates) = (Vec::<Remedy>::new(), VecDeque::from(singles.to_vec()));
    while let Some(remedy) = candidates.pop_front() {
        if !remedy.left.is_dark() && found.iter().all(|known| known.left != remedy.left) {
            candidates.extend(singles.iter().map(|single| remedy.clone().plus(single)));
            found.push(remedy);
        }
    }
    found
}
