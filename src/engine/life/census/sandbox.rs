//! A universe for trying cells out.

use num_traits::ToPrimitive;

use super::Place;
use crate::engine::Control;
use crate::engine::life::cells::{Cells, Layers};
use crate::engine::life::universe::ones;
use crate::engine::life::{AnyPattern, AnyRule, AnyUniverse, Options, UniverseError};

/// It is loaded again for each use, which is far quicker than making a universe.
pub struct Sandbox(AnyUniverse);

/// The cells of a block of 8 by 8.
pub fn block_cells((x, y): Place, cells: u64) -> impl Iterator<Item = Place> {
    ones(cells).map(move |bit| (8 * x + i64::from(bit % 8), 8 * y + i64::from(bit / 8)))
}

/// The live cells, sorted.
pub fn places(cells: &Cells) -> Vec<Place> {
    let mut places = Vec::new();
    cells.for_each_block(|x, y, cells| places.extend(block_cells((x, y), cells)));
    places.sort_unstable();
    places
}

impl Sandbox {
    pub fn new(rule: AnyRule, options: Options, control: &Control) -> Result<Self, UniverseError> {
        AnyUniverse::build(&AnyPattern::new(Layers::default(), rule), options, control).map(Self)
    }

    /// Starts again, at generation 0.
    pub fn load(&mut self, cells: &[Place], control: &Control) -> Result<(), UniverseError> {
        self.0.replace(&Cells::from_points(cells.iter().copied()).into(), 0u8.into(), &control.quiet())
    }

    pub fn advance(&mut self, generations: u64, control: &Control) -> Result<(), UniverseError> {
        control.check()?;
        self.0.advance(generations, &control.quiet())
    }

    pub fn population(&self) -> u64 {
        self.0.population().to_u64().unwrap_or(u64::MAX)
    }

    pub fn cells(&self, control: &Control) -> Result<Cells, UniverseError> {
        Ok(self.0.try_cells(control)?.odd().clone())
    }

    pub fn places(&self, control: &Control) -> Result<Vec<Place>, UniverseError> {
        Ok(places(&self.cells(control)?))
    }
}
