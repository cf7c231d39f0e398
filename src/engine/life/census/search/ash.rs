//! Counting the objects of a field that is asleep.

use std::sync::Arc;

use hashbrown::HashMap;

use super::field::{Field, STEP};
use super::haul::{FIRST_SOUPS, Find, Haul};
use super::strips::{Strips, cells_of, strips_of};
use crate::engine::Control;
use crate::engine::life::UniverseError;
use crate::engine::life::census::classifier::Classifier;
use crate::engine::life::census::{Place, Species};

/// Past this many shapes or species, all are forgotten between batches, so that a long search does not grow.
const MOST_REMEMBERED: usize = 1 << 15;

pub struct Ash {
    traced: Strips,
    /// The species of each cluster, by its shape.
    known: HashMap<Vec<u64>, Box<[usize]>>,
    shape: Vec<u64>,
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
        let (shape, finds, in_batch, in_soup) = Default::default();
        Self { traced: Strips::new(), known, shape, numbers, finds, in_batch, in_soup }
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

    /// Notes the objects, and takes them off the field. Returns the cells of those in clusters that are too large.
    #[inline(always)]
    pub fn sweep(
        &mut self,
        field: &mut Field,
        classifier: &mut Classifier,
        control: &Control,
    ) -> Result<Vec<Place>, UniverseError> {
        if field.reach().is_empty() {
            return Ok(Vec::new());
        }
        field.trace(&mut self.traced);
        let (area, mut outcome) = (field.reach().widened(STEP), Ok(true));
        'strips: for strip in strips_of(area) {
            let mut y = area.top as usize;
            while let Some(down) = self.traced.0[strip][y..=area.bottom as usize].iter().position(|&row| row != 0) {
                y += down;
                let first = 1 << self.traced.0[strip][y].trailing_zeros();
                let Some(mut cluster) = self.traced.cluster(strip, y, first) else {
                    outcome = Ok(false);
                    break 'strips;
                };
                self.traced.take(&mut cluster);
                field.cells.take(&mut cluster);
                cluster.shape(&mut self.shape);
                match self.known.get(&self.shape) {
                    Some(numbers) => numbers.iter().for_each(|&number| self.in_soup.push(number)),
                    None => outcome = self.learn(classifier, control).map(|()| true),
                }
                if outcome.is_err() {
                    break 'strips;
                }
            }
        }
        if outcome == Ok(true) {
            return Ok(Vec::new());
        }
        self.traced.clear(area);
        outcome.map(|_| field.cells.cells(area).collect())
    }

    #[cold]
    fn learn(&mut self, classifier: &mut Classifier, control: &Control) -> Result<(), UniverseError> {
        let objects = classifier.objects(&cells_of(&self.shape), STEP as u64, control)?;
        let objects = objects.expect("a cluster that nothing touches repeats with its field");
        let numbers: Box<[_]> = objects.iter().map(|placed| self.number(&placed.part.species)).collect();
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
