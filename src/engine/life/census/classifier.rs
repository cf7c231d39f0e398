//! Telling what a cluster is by running it alone, once for each shape.

use std::sync::Arc;

use hashbrown::HashMap;

use super::cycle::{Cycle, moved};
use super::neighbours::Neighbours;
use super::sandbox::Sandbox;
use super::species::Species;
use super::{Place, partition};
use crate::engine::Control;
use crate::engine::life::apgcode::Orientations;
use crate::engine::life::{AnyRule, Options, UniverseError};

/// Once the shapes that it knows have this many cells, it forgets them, so that a long search does not grow.
const REMEMBERED_CELLS: usize = 1 << 15;

pub struct Classifier {
    /// On the plane.
    pub rule: AnyRule,
    pub sandbox: Sandbox,
    pub neighbours: Neighbours,
    orientations: Orientations,
    /// Clusters and single objects, by their cells [at the origin](at_origin).
    known: HashMap<Vec<Place>, Arc<Known>>,
    species: HashMap<Vec<Place>, Arc<Species>>,
    known_cells: usize,
}

struct Known {
    /// Of the whole cluster.
    period: u64,
    parts: Vec<Part>,
}

/// An object of a cluster.
#[derive(Clone)]
pub struct Part {
    pub species: Arc<Species>,
    pub cycle: Arc<Cycle>,
}

#[derive(Clone)]
pub struct Placed {
    pub part: Part,
    /// Where the origin of the part's cycle lies, and the generation of that cycle which it has reached.
    pub offset: Place,
    pub age: i64,
}

/// Moved so that the first is at the origin.
fn at_origin(cells: &[Place]) -> Vec<Place> {
    moved(cells, (-cells[0].0, -cells[0].1)).collect()
}

impl Placed {
    pub fn cells_after(&self, generations: i64) -> impl Iterator<Item = Place> + Clone + '_ {
        self.part.cycle.cells_after(self.age + generations, self.offset)
    }
}

impl Classifier {
    pub fn new(rule: AnyRule, options: Options, control: &Control) -> Result<Self, UniverseError> {
        Ok(Self {
            sandbox: Sandbox::new(rule.clone(), options, control)?,
            neighbours: Neighbours::of(&rule),
            orientations: Orientations::of(&rule),
            known: HashMap::new(),
            species: HashMap::new(),
            known_cells: 0,
            rule,
        })
    }

    /// What every period is a multiple of.
    pub fn stride(&self) -> u64 {
        1 + u64::from(self.rule.alternates())
    }

    /// The objects that sorted cells are, if they repeat within `longest` generations.
    pub fn objects(
        &mut self,
        cells: &[Place],
        longest: u64,
        control: &Control,
    ) -> Result<Option<Vec<Placed>>, UniverseError> {
        let (offset, shape) = (cells[0], at_origin(cells));
        let known = match self.known.get(&shape) {
            Some(known) => known.clone(),
            None => {
                let Some(cycle) = Cycle::find(&shape, (self.stride(), longest), &mut self.sandbox, control)? else {
                    return Ok(None);
                };
                self.learn(&cycle, control)?
            }
        };
        let placed = known.parts.iter().map(|part| Placed { part: part.clone(), offset, age: 0 });
        Ok((known.period <= longest).then(|| placed.collect()))
    }

    fn learn(&mut self, cycle: &Cycle, control: &Control) -> Result<Arc<Known>, UniverseError> {
        let parts = partition::split(cycle, self.stride() as usize, &self.neighbours, control)?.into_iter();
        let part = |cycle: Cycle| {
            let species = self.species.entry(at_origin(&cycle.phases[0]));
            let species = species.or_insert_with(|| Species::repeating(&cycle, &self.rule, &self.orientations).into());
            Part { species: species.clone(), cycle: Arc::new(cycle) }
        };
        let known = Arc::new(Known { period: cycle.period(), parts: parts.map(part).collect() });
        if self.known_cells > REMEMBERED_CELLS {
            self.known.clear();
            self.species.clear();
            self.known_cells = 0;
        }
        self.known_cells += cycle.phases.iter().map(Vec::len).sum::<usize>();
        self.known.insert(cycle.phases[0].clone(), known.clone());
        Ok(known)
    }
}
