//! The pieces of a cycle that hang together in space and time, and the dead cells that lie between them.

use super::Place;
use super::cycle::{Cycle, moved};
use super::neighbours::Neighbours;
use crate::engine::{Cancelled, Control};

pub struct Islands {
    pub count: usize,
    /// For each cell of each phase.
    pub of_cell: Vec<Vec<usize>>,
    pub gaps: Vec<Gap>,
}

/// A cell that stays dead beside several islands. Some of them, without the others, might bring it to life.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gap {
    /// 0 or 1.
    pub parity: usize,
    /// Each island in order, with what it adds to the cell's total.
    pub weights: Vec<(usize, u32)>,
}

/// Disjoint sets of numbers.
pub struct Sets(Vec<usize>);

impl Sets {
    pub fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    /// The least member of its set.
    pub fn leader(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.leader(a), self.leader(b));
        self.0[a.max(b)] = a.min(b);
    }
}

impl Islands {
    pub fn of(cycle: &Cycle, neighbours: &Neighbours, control: &Control) -> Result<Self, Cancelled> {
        let Cycle { phases, shift, .. } = cycle;
        let mut starts = vec![0];
        phases.iter().for_each(|phase| starts.push(starts[starts.len() - 1] + phase.len()));
        let (mut sets, mut gaps) = (Sets::new(starts[phases.len()]), Vec::new());
        let after_last: Vec<_> = moved(&phases[0], *shift).collect();
        for (generation, phase) in phases.iter().enumerate() {
            control.check()?;
            let (next, next_start) = match phases.get(generation + 1) {
                Some(next) => (next, starts[generation + 1]),
                None => (&after_last, 0),
            };
            for seen in sightings(phase, starts[generation], neighbours).chunk_by(|a, b| a.0 == b.0) {
                let place = seen[0].0;
                let successor = next.binary_search(&place).ok().map(|at| next_start + at);
                if successor.is_some() || phase.binary_search(&place).is_ok() {
                    seen.iter().map(|&(_, cell, _)| cell).chain(successor).for_each(|cell| sets.join(seen[0].1, cell));
                } else if seen.iter().any(|&(_, cell, _)| sets.leader(cell) != sets.leader(seen[0].1)) {
                    let weights = seen.iter().map(|&(_, cell, weight)| (cell, weight)).collect();
                    gaps.push(Gap { parity: generation % 2, weights });
                }
            }
        }
        let (mut count, mut islands) = (0, Vec::new());
        for cell in 0..starts[phases.len()] {
            let leader = sets.leader(cell);
            islands.push(if leader == cell { count } else { islands[leader] });
            count += usize::from(leader == cell);
        }
        gaps.iter_mut().for_each(|gap| gap.regroup(&islands));
        gaps.sort_unstable();
        gaps.dedup();
        Ok(Self { count, of_cell: starts.windows(2).map(|ends| islands[ends[0]..ends[1]].to_vec()).collect(), gaps })
    }
}

/// Each place that sees a live cell, with that cell's number and weight. Equal places come together.
fn sightings(cells: &[Place], first: usize, neighbours: &Neighbours) -> Vec<(Place, usize, u32)> {
    let from = |&(offset, weight)| moved(cells, offset).zip(first..).map(move |(place, cell)| (place, cell, weight));
    let mut sightings: Vec<_> = neighbours.weights().iter().flat_map(from).collect();
    sightings.sort_unstable_by_key(|&((x, y), ..)| i128::from(x) << 64 | i128::from(y.cast_unsigned()));
    sightings
}

impl Gap {
    /// Turns the weights of cells into those of their islands.
    fn regroup(&mut self, islands: &[usize]) {
        self.weights.iter_mut().for_each(|(cell, _)| *cell = islands[*cell]);
        self.weights.sort_unstable();
        let sum = |same: &[(usize, u32)]| (same[0].0, same.iter().map(|&(_, weight)| weight).sum());
        self.weights = self.weights.chunk_by(|a, b| a.0 == b.0).map(sum).collect();
    }
}
