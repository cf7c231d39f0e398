//! Counting the objects of a field that is asleep.

use std::sync::Arc;

use hashbrown::HashMap;

use super::field::{Field, STEP};
use super::haul::{FIRST_SOUPS, Find, Haul};
use super::pieces::Pieces;
use super::strips::{BAND, Cluster, Strips, bits, cells_of};
use super::window::{Change, Window};
use crate::engine::Control;
use crate::engine::life::UniverseError;
use crate::engine::life::census::classifier::Classifier;
use crate::engine::life::census::{Place, Species};
use crate::engine::life::universe::WordKernel;

/// Past this many shapes or species, all are forgotten between batches, so that a long search does not grow.
const MOST_REMEMBERED: usize = 1 << 15;

pub struct Ash {
    traced: Strips,
    /// Those of the trace.
    windows: Vec<Change>,
    /// The species of each cluster, by its shape.
    known: HashMap<Vec<u64>, Box<[usize]>>,
    shape: Vec<u64>,
    pieces: Pieces,
    numbers: HashMap<String, usize>,
    /// By the number of the species, for this batch.
    finds: Vec<Find>,
    /// The numbers of those that this batch has found, and of each object of this soup.
    in_batch: Vec<usize>,
    in_soup: Vec<usize>,
}

impl Ash {
    pub fn new() -> Self {
        let (known, numbers) = (HashMap::new(), HashMap::new());
        let (windows, shape, pieces, finds, in_batch, in_soup) = Default::default();
        Self { traced: Strips::new(), windows, known, shape, pieces, numbers, finds, in_batch, in_soup }
    }

    pub fn start_soup(&mut self) {
        self.in_soup.clear();
    }

    fn number(&mut self, species: &Arc<Species>) -> usize {
        *self.numbers.entry_ref(&species.apgcode).or_insert_with(|| {
            self.finds.push(Find { species: species.clone(), count: 0, soups: Vec::new() });
            self.finds.len() - 1
        })
    }

    pub fn note(&mut self, species: &Arc<Species>) {
        let number = self.number(species);
        // What grows has a picture of its own in each soup, and the first soup's is the one to keep.
        if self.finds[number].count == 0 {
            self.finds[number].species = species.clone();
        }
        self.in_soup.push(number);
    }

    /// Notes the objects of the field. If a cluster is too large it notes none, and returns all the cells.
    pub fn sweep(
        &mut self,
        field: &Field,
        kernel: &mut WordKernel,
        classifier: &mut Classifier,
        control: &Control,
    ) -> Result<Vec<Place>, UniverseError> {
        if field.reach().is_empty() {
            return Ok(Vec::new());
        }
        field.trace(&mut self.traced, &mut self.windows, kernel);
        let noted = self.in_soup.len();
        let is_swept = self.sweep_traced(field, classifier, control);
        if is_swept == Ok(true) {
            return Ok(Vec::new());
        }
        self.in_soup.truncate(noted);
        self.traced.clear(field.reach().widened(STEP));
        is_swept.map(|_| field.live_cells().collect())
    }

    /// Stops at a cluster that is too large.
    fn sweep_traced(
        &mut self,
        field: &Field,
        classifier: &mut Classifier,
        control: &Control,
    ) -> Result<bool, UniverseError> {
        for at in 0..self.windows.len() {
            let Change { window: Window { strip, above }, bands, .. } = self.windows[at];
            for top in bits(bands.into()).map(|band| (above + band) * BAND) {
                while let Some(y) = self.traced.first_row(strip, top) {
                    let first = 1 << self.traced.row(strip, y).trailing_zeros();
                    let Some(cluster) = self.traced.cluster(strip, y, first, usize::MAX) else { return Ok(false) };
                    self.traced.remove(&cluster);
                    field.cells.shape_within(&cluster, &mut self.shape);
                    match self.known.get(&self.shape) {
                        Some(numbers) => numbers.iter().for_each(|&number| self.in_soup.push(number)),
                        None => self.learn(&cluster, classifier, control)?,
                    }
                }
            }
        }
        Ok(true)
    }

    #[cold]
    fn learn(&mut self, traced: &Cluster, classifier: &mut Classifier, control: &Control) -> Result<(), UniverseError> {
        let mut trace = Vec::new();
        traced.shape(&mut trace);
        let species = match self.pieces.species(trace, &self.shape, classifier, control)? {
            Some(species) => species,
            None => {
                let objects = classifier.objects(&cells_of(&self.shape), STEP as u64, control)?;
                let objects = objects.expect("a cluster that nothing touches repeats with its field");
                objects.into_iter().map(|placed| placed.part.species).collect()
            }
        };
        let numbers: Box<[_]> = species.iter().map(|species| self.number(species)).collect();
        self.in_soup.extend(&numbers);
        self.known.insert(self.shape.clone(), numbers);
        Ok(())
    }

    /// Counts what was noted since the soup was started.
    pub fn end_soup(&mut self, soup: u64) {
        for &number in &self.in_soup {
            let find = &mut self.finds[number];
            if find.count == 0 {
                self.in_batch.push(number);
            }
            find.count += 1;
            if find.soups.len() < FIRST_SOUPS && find.soups.last() != Some(&soup) {
                find.soups.push(soup);
            }
        }
    }

    pub fn end_batch(&mut self, haul: &mut Haul) {
        for number in self.in_batch.drain(..) {
            let Find { species, count, soups } = &mut self.finds[number];
            haul.add_find(Find {
                species: species.clone(),
                count: std::mem::take(count),
                soups: std::mem::take(soups),
            });
        }
        if self.known.len().max(self.finds.len()) > MOST_REMEMBERED {
            self.known.clear();
            self.numbers.clear();
            self.finds.clear();
        }
    }
}
