//! The pattern that a census begins with, and its run to the end.

use super::separation::Separation;
use super::surveyor::Surveyor;
use super::{Census, CensusError, CensusLimit, Outcome, Place, sandbox, settling, survey};
use crate::engine::Control;
use crate::engine::life::{AnyPattern, AnyUniverse, BigInt, Budget, Grid, Options, Point, UniverseError};

/// A pattern as the census takes it: near the origin, and at an even generation if that matters.
pub struct Start {
    pub surveyor: Surveyor,
    pub cells: Vec<Place>,
    pub origin: Point,
    pub after: u64,
}

impl Start {
    pub fn of(
        pattern: &AnyPattern,
        limit: CensusLimit,
        options: Options,
        control: &Control,
    ) -> Result<Self, CensusError> {
        let budget = Budget::new(options.max_memory, control);
        let pattern = pattern.clone().without_marks(budget)?;
        let surveyor = Surveyor::new(&pattern.rule, limit, options, control)?;
        let most = surveyor.most_cells;
        if pattern.population() > most.into() {
            return Err(CensusError::TooManyCells(most));
        }
        let bounds = pattern.bounds();
        let is_near = |at: &BigInt| at.bits() < 40;
        let origin = match &bounds {
            Some(bounds) if bounds.width.bits().max(bounds.height.bits()) > 40 => return Err(CensusError::TooWide),
            Some(bounds) if !is_near(&bounds.x) || !is_near(&bounds.y) => match pattern.rule.grid {
                Grid::Plane => Point::middle_of(bounds),
                _ => return Err(CensusError::TooWide),
            },
            _ => Point::default(),
        };
        let mut cells = pattern.cells.shifted(&-&origin.x, &-&origin.y, budget)?;
        let after = u64::from(pattern.rule.alternates() && pattern.generation.bit(0));
        if after == 1 {
            let mut universe = AnyUniverse::build(&AnyPattern { cells, ..pattern }, options, control)?;
            universe.advance(after, &control.quiet())?;
            cells = universe.try_cells(control)?;
        }
        Ok(Self { surveyor, cells: sandbox::places(cells.odd()), origin, after })
    }

    /// `if_unsettled` says what the last generation is then made of.
    pub fn run(
        self,
        limit: CensusLimit,
        if_unsettled: fn(&mut Surveyor, &[Place], &Control) -> Result<Separation, UniverseError>,
        control: &Control,
    ) -> Result<Census, CensusError> {
        let Self { mut surveyor, cells, origin, after } = self;
        let mut end = settling::settle(&mut surveyor, &cells, limit, control)?;
        match end.outcome {
            Outcome::Settled => settling::go_back_to_first_settled(&mut surveyor, &cells, &mut end, control)?,
            Outcome::Grows => survey::list_fired_ships(&mut surveyor, &mut end.separation, control)?,
            Outcome::Explodes => {}
            Outcome::Unsettled => {
                let cells = surveyor.whole.places(control)?;
                end.separation = if_unsettled(&mut surveyor, &cells, control)?;
            }
        }
        Ok(Census::new(end.outcome, after + end.after, end.separation, origin, &surveyor))
    }
}
