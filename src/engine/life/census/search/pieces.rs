//! A quick way to split a cluster that has not been seen before. Nearly all are a few common objects side by side.

use std::sync::Arc;

use hashbrown::HashMap;

use super::field::STEP;
use super::strips::cells_of;
use crate::engine::Control;
use crate::engine::life::UniverseError;
use crate::engine::life::census::Species;
use crate::engine::life::census::classifier::Classifier;
use crate::engine::life::census::islands::Islands;

/// Past this many, all are forgotten.
const MOST_KNOWN: usize = 1 << 12;

/// Traced cells that touch each other, and those of them that are alive now, as rows from their corner.
#[derive(PartialEq, Eq, Hash)]
struct Piece {
    trace: Vec<u64>,
    live: Vec<u64>,
}

/// The species of each piece that is an object by itself.
#[derive(Default)]
pub struct Pieces(HashMap<Piece, Option<Arc<Species>>>);

impl Pieces {
    /// The objects of a cluster, if each of its pieces is one. However the census split it, it would end with those.
    pub fn species(
        &mut self,
        mut trace: Vec<u64>,
        live: &[u64],
        classifier: &mut Classifier,
        control: &Control,
    ) -> Result<Option<Vec<Arc<Species>>>, UniverseError> {
        if self.0.len() > MOST_KNOWN {
            self.0.clear();
        }
        let mut all = Vec::new();
        while let Some(piece) = Piece::take(&mut trace, live) {
            let species = match self.0.get(&piece) {
                Some(known) => known.clone(),
                None => {
                    let species = piece.species(classifier, control)?;
                    self.0.insert(piece, species.clone());
                    species
                }
            };
            let Some(species) = species else { return Ok(None) };
            all.push(species);
        }
        Ok(Some(all))
    }
}

impl Piece {
    /// Takes the first out of a trace.
    fn take(trace: &mut [u64], live: &[u64]) -> Option<Self> {
        let top = trace.iter().position(|&row| row != 0)?;
        let (trace, mut rows, mut has_grown) = (&mut trace[top..], Vec::with_capacity(8), true);
        rows.push(1u64 << trace[0].trailing_zeros());
        while std::mem::take(&mut has_grown) {
            for (y, &traced) in trace.iter().enumerate() {
                let near = rows.iter().take(y + 2).skip(y.saturating_sub(1)).fold(0, |near, row| near | row);
                let found = traced & (near | near << 1 | near >> 1);
                match rows.get_mut(y) {
                    Some(row) => has_grown |= std::mem::replace(row, found) != found,
                    None if found == 0 => break,
                    None => {
                        rows.push(found);
                        has_grown = true;
                    }
                }
            }
        }
        trace.iter_mut().zip(&rows).for_each(|(traced, row)| *traced &= !row);
        let left = rows.iter().fold(0, |columns, row| columns | row).trailing_zeros();
        let live = rows.iter().zip(&live[top..]).map(|(row, live)| (row & live) >> left).collect();
        rows.iter_mut().for_each(|row| *row >>= left);
        Some(Self { trace: rows, live })
    }

    /// Its species, if it is one island that keeps within the trace when it is alone.
    ///
    /// No traced cell of it sees another piece, so it then does alone just what it does among them.
    fn species(&self, classifier: &mut Classifier, control: &Control) -> Result<Option<Arc<Species>>, UniverseError> {
        let (cells, traced) = (cells_of(&self.live), cells_of(&self.trace));
        let objects = if cells.is_empty() { None } else { classifier.objects(&cells, STEP as u64, control)? };
        let Some([object]) = objects.as_deref() else { return Ok(None) };
        let keeps_within = (0..=STEP).flat_map(|age| object.cells_after(age)).all(|cell| traced.contains(&cell));
        let is_one = keeps_within && Islands::of(&object.part.cycle, &classifier.neighbours, control)?.count == 1;
        Ok(is_one.then(|| object.part.species.clone()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::life::{AnyRule, Options};

    fn names_in_still_life(rows: &[u64]) -> Option<Vec<&'static str>> {
        let control = Control::new();
        let mut classifier = Classifier::new(AnyRule::LIFE, Options::default(), &control).unwrap();
        let species = Pieces::default().species(rows.to_vec(), rows, &mut classifier, &control).unwrap()?;
        Some(species.iter().map(|species| species.name.unwrap()).collect())
    }

    #[test]
    fn objects_side_by_side_are_split_but_not_pieces_that_lean_on_each_other() {
        assert_eq!(names_in_still_life(&[0b11011, 0b11011]), Some(vec!["block", "block"]));
        let (aircraft_carrier, block_on_table) = ([0b0011, 0b1001, 0b1100], [0b0011, 0b0011, 0, 0b1111, 0b1001]);
        assert_eq!(names_in_still_life(&aircraft_carrier), None);
        assert_eq!(names_in_still_life(&block_on_table), None);
    }
}
