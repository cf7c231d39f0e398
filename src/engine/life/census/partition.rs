//! Splitting a cycle into its smallest parts that would each behave the same alone.

use std::collections::BTreeMap;

use super::cycle::Cycle;
use super::islands::{Gap, Islands, Sets};
use super::neighbours::Neighbours;
use crate::engine::{Cancelled, Control};

/// More islands than this, that all lean on each other, count as one object.
const MOST_ISLANDS: usize = 2048;

/// So do those for which a search of this many steps finds no split.
const MOST_STEPS: u32 = 200_000;

/// A period has to be a multiple of `stride`.
pub fn split(
    cycle: &Cycle,
    stride: usize,
    neighbours: &Neighbours,
    control: &Control,
) -> Result<Vec<Cycle>, Cancelled> {
    let Islands { count, of_cell, gaps } = Islands::of(cycle, neighbours, control)?;
    let (mut part_of, mut parts) = (vec![0; count], 0);
    let mut pending = Knot { islands: (0..count).collect(), gaps }.loosened(neighbours);
    while let Some(knot) = pending.pop() {
        control.check()?;
        match knot.cut(neighbours) {
            Some(pieces) => pending.extend(pieces.into_iter().flat_map(|piece| piece.loosened(neighbours))),
            None => {
                knot.islands.iter().for_each(|&island| part_of[island] = parts);
                parts += 1;
            }
        }
    }
    let mut parts = vec![vec![Vec::new(); cycle.phases.len()]; parts];
    for (generation, (cells, islands)) in cycle.phases.iter().zip(&of_cell).enumerate() {
        cells.iter().zip(islands).for_each(|(&cell, &island)| parts[part_of[island]][generation].push(cell));
    }
    Ok(parts.into_iter().map(|phases| Cycle::new(phases, cycle.shift, stride)).collect())
}

/// Islands that behave the same without any others. Its gaps number them by their place in the list.
#[derive(Default)]
struct Knot {
    islands: Vec<usize>,
    gaps: Vec<Gap>,
}

impl Knot {
    /// Its pieces that share no gap which could come alive.
    fn loosened(mut self, neighbours: &Neighbours) -> Vec<Self> {
        self.gaps.retain(|gap| could_come_alive(gap, neighbours));
        let mut sets = Sets::new(self.islands.len());
        for gap in &self.gaps {
            gap.weights.iter().for_each(|&(island, _)| sets.join(gap.weights[0].0, island));
        }
        self.divided(&Vec::from_iter((0..self.islands.len()).map(|island| sets.leader(island))))
    }

    /// The fewest pieces, but at least two, that each behave the same alone.
    fn cut(&self, neighbours: &Neighbours) -> Option<Vec<Self>> {
        let count = self.islands.len();
        if !(2..=MOST_ISLANDS).contains(&count) {
            return None;
        }
        let mut closed_by = vec![Vec::new(); count];
        self.gaps.iter().for_each(|gap| closed_by[gap.weights[gap.weights.len() - 1].0].push(gap));
        // Peeling islands off one by one is the surer way, but in a large array it takes too long.
        let spreads = if count > 32 { &[true, false][..] } else { &[false] };
        spreads.iter().find_map(|&spreads| {
            let mut search =
                Search { closed_by: &closed_by, neighbours, spreads, labels: Vec::new(), steps_left: MOST_STEPS };
            (2..=count).any(|pieces| search.extend(0, pieces)).then(|| self.divided(&search.labels))
        })
    }

    /// A piece for each label.
    fn divided(&self, labels: &[usize]) -> Vec<Self> {
        let (mut pieces, mut renumbered) = (BTreeMap::<usize, Self>::new(), Vec::new());
        for (&island, &label) in self.islands.iter().zip(labels) {
            let islands = &mut pieces.entry(label).or_default().islands;
            renumbered.push(islands.len());
            islands.push(island);
        }
        for gap in &self.gaps {
            let mut shares = BTreeMap::<usize, Vec<_>>::new();
            for &(island, weight) in &gap.weights {
                shares.entry(labels[island]).or_default().push((renumbered[island], weight));
            }
            for (label, weights) in shares {
                pieces.entry(label).or_default().gaps.push(Gap { parity: gap.parity, weights });
            }
        }
        pieces.into_values().collect()
    }
}

fn could_come_alive(Gap { parity, weights }: &Gap, neighbours: &Neighbours) -> bool {
    let total = |chosen: u32| weights.iter().zip(0..).map(|(&(_, weight), at)| weight * (chosen >> at & 1)).sum();
    weights.len() > 12 || (1..(1 << weights.len()) - 1).any(|chosen| neighbours.is_born(total(chosen), *parity))
}

/// Labels the islands in order, and backs up when a gap would come alive.
struct Search<'a> {
    /// For each island, the gaps of which it is the last.
    closed_by: &'a [Vec<&'a Gap>],
    neighbours: &'a Neighbours,
    /// Whether it tries the newest label first.
    spreads: bool,
    labels: Vec<usize>,
    steps_left: u32,
}

impl Search<'_> {
    fn extend(&mut self, used: usize, most: usize) -> bool {
        let Some(gaps) = self.closed_by.get(self.labels.len()) else { return used > 1 };
        let choices = most.min(used + 1);
        for choice in 0..choices {
            let label = if self.spreads { choices - 1 - choice } else { choice };
            let Some(steps_left) = self.steps_left.checked_sub(1) else { return false };
            self.steps_left = steps_left;
            self.labels.push(label);
            if gaps.iter().all(|gap| self.stays_dead(gap)) && self.extend(used.max(label + 1), most) {
                return true;
            }
            self.labels.pop();
        }
        false
    }

    fn stays_dead(&self, Gap { parity, weights }: &Gap) -> bool {
        weights.iter().all(|&(island, _)| {
            let alike = weights.iter().filter(|&&(other, _)| self.labels[other] == self.labels[island]);
            !self.neighbours.is_born(alike.map(|&(_, weight)| weight).sum(), *parity)
        })
    }
}
