//! Separating one generation into the objects that repeat, and the rest.

use std::sync::Arc;

use super::classifier::{Classifier, Part, Placed};
use super::cycle::Cycle;
use super::sandbox::Sandbox;
use super::separation::Separation;
use super::{CensusError, CensusLimit, Place, Species, neighbours, trace};
use crate::engine::Control;
use crate::engine::life::{AnyRule, Engine, Grid, Options, UniverseError};

/// The most live cells, summed over its generations, that a trace takes in, unless it is very short.
pub const TRACED_CELLS: u64 = 20_000_000;
pub const SHORT_SPANS: [u64; 2] = [16, 4];
pub const USUAL_SPAN: u64 = 256;

pub struct Surveyor {
    pub classifier: Classifier,
    pub grid: Grid,
    /// Both are on the rule's grid. The first is for long runs, and the second for single steps.
    pub whole: Sandbox,
    pub tracing: Sandbox,
    /// [`CensusLimit::population`], lowered by how many others see a cell.
    pub most_cells: u64,
}

/// A span, or a shorter one if there are many cells.
pub fn affordable(span: u64, cells: &[Place]) -> u64 {
    span.min((TRACED_CELLS / (cells.len() as u64 + 1)).max(SHORT_SPANS[0]))
}

impl Surveyor {
    pub fn new(rule: &AnyRule, limit: CensusLimit, options: Options, control: &Control) -> Result<Self, CensusError> {
        let rule = neighbours::two_state(rule)?;
        let share = Options { max_memory: options.max_memory / 3, ..options };
        let for_short_steps = Options { engine: Engine::Tiles, ..share };
        let classifier = Classifier::new(rule.on_plane(), for_short_steps, control)?;
        Ok(Self {
            most_cells: limit.population * 9 / classifier.neighbours.weights().len().max(9) as u64,
            classifier,
            grid: rule.grid,
            whole: Sandbox::new(rule.clone(), share, control)?,
            tracing: Sandbox::new(rule, for_short_steps, control)?,
        })
    }

    pub fn is_life(&self) -> bool {
        self.classifier.rule == AnyRule::LIFE
    }

    /// Cells that are further apart have no neighbour in common.
    pub fn distance(&self) -> i64 {
        2 * self.classifier.rule.range() as i64
    }

    /// Finds what repeats within an [`affordable`] span. It gives up if more than `most_patches` clusters do not, or if
    /// the cells explode meanwhile.
    pub fn separate(
        &mut self,
        cells: &[Place],
        span: u64,
        most_patches: usize,
        control: &Control,
    ) -> Result<Option<Separation>, UniverseError> {
        let (span, explosion) = (affordable(span, cells), self.most_cells.min(8 * cells.len() as u64 + 10_000));
        let Some(traced) = trace::Trace::of(cells, span, 2 * explosion, &mut self.tracing, control)? else {
            return Ok(None);
        };
        let mut separation = Separation { span: Some(span), ..Separation::default() };
        for cluster in traced.clusters(cells, self.grid, self.distance(), control)? {
            if let Some(objects) = self.classifier.objects(&cluster, span, control)? {
                separation.repeating.extend(objects);
            } else if let Some(object) = self.object_of_the_grid(&cluster, span, control)? {
                separation.repeating.push(object);
            } else if separation.patches.len() < most_patches {
                separation.patches.push(cluster);
            } else {
                return Ok(None);
            }
        }
        Ok(Some(separation))
    }

    /// The same, with every patch listed. Cells that explode are one patch.
    pub fn separate_all(&mut self, cells: &[Place], span: u64, control: &Control) -> Result<Separation, UniverseError> {
        let separation = self.separate(cells, span, usize::MAX, control)?;
        Ok(separation.unwrap_or_else(|| Separation { patches: vec![cells.to_vec()], ..Separation::default() }))
    }

    /// What repeats for now, though something may soon disturb it.
    pub fn survey_briefly(&mut self, mut cells: Vec<Place>, control: &Control) -> Result<Separation, UniverseError> {
        let mut all = Separation::default();
        for span in SHORT_SPANS {
            let Separation { repeating, patches, .. } = self.separate_all(&cells, span, control)?;
            cells = self.landed(&patches.concat());
            all.repeating.extend(repeating);
            all.patches = patches;
        }
        Ok(all)
    }

    /// The cells of the grid that these stand for, sorted.
    pub fn landed(&self, cells: &[Place]) -> Vec<Place> {
        let mut cells: Vec<_> = cells.iter().filter_map(|&(x, y)| self.grid.land(x, y)).collect();
        cells.sort_unstable();
        cells
    }

    /// A cluster that repeats in place only because it leans on an edge, or reaches round the grid.
    fn object_of_the_grid(
        &mut self,
        cluster: &[Place],
        span: u64,
        control: &Control,
    ) -> Result<Option<Placed>, UniverseError> {
        if self.grid == Grid::Plane {
            return Ok(None);
        }
        let cycle = Cycle::find(&self.landed(cluster), (self.classifier.stride(), span), &mut self.tracing, control)?;
        Ok(cycle.filter(|cycle| !cycle.motion().travels()).map(|cycle| {
            let part = Part { species: Arc::new(Species::without_code(&cycle)), cycle: Arc::new(cycle) };
            Placed { part, offset: (0, 0), age: 0 }
        }))
    }
}
