//! What is left of a pattern without the spaceships that have flown away from it.

use super::{Refusal, Session};
use crate::engine::Control;
use crate::engine::life::census::{Census, CensusError, CensusLimit, Object, glance, has_census};
use crate::engine::life::{AnyPattern, AnyRule, Bounds, Grid};

/// Of a pattern that is too large for a census, only what lies this near to its start is looked at.
const NEAR: u32 = 4096;
/// What lies this near to the edge of that area may have been cut in two.
const CUT: u32 = 32;

pub struct Remainder {
    pub area: Bounds,
    /// `None` if the pattern is too large for them to be counted.
    pub escaped: Option<usize>,
}

impl Session {
    /// `None` if nothing has escaped, or nothing stays behind.
    pub fn remainder(&mut self, control: &Control) -> Result<Option<Remainder>, Refusal> {
        let whole = self.pattern(None, control)?;
        let Some(start) = self.history.timeline.start.cells.bounds().filter(|_| whole.rule.grid == Grid::Plane) else {
            return Ok(None);
        };
        let side = self.resources.side;
        let look = |pattern: &AnyPattern| glance(pattern, CensusLimit::BRIEF, side, control);
        match look(&whole) {
            Err(CensusError::TooManyCells(_) | CensusError::TooWide) => {
                let census = look(&self.pattern(Some(&start.widened(&NEAR.into())), control)?)?;
                let area = staying(&census, Some(start.widened(&(NEAR - CUT).into()))).map(|(area, _)| area);
                let is_smaller = |area: &Bounds| Some(area) != whole.bounds().as_ref();
                Ok(area.filter(is_smaller).map(|area| Remainder { area, escaped: None }))
            }
            census => {
                let staying = staying(&census?, None).filter(|&(_, escaped)| escaped > 0);
                Ok(staying.map(|(area, escaped)| Remainder { area, escaped: Some(escaped) }))
            }
        }
    }
}

impl Remainder {
    /// Whether spaceships can escape under a rule, and be told from the rest.
    pub fn is_possible(rule: &AnyRule) -> bool {
        rule.grid == Grid::Plane && has_census(rule)
    }
}

/// The area of all but the ships that are clear of the rest and flying away from it, and the number of those.
fn staying(census: &Census, within: Option<Bounds>) -> Option<(Bounds, usize)> {
    let is_whole = |area: &Bounds| within.as_ref().is_none_or(|within| within.encloses(area));
    let (ships, resting): (Vec<&Object>, _) = census.objects.iter().partition(|object| object.species.travels());
    let parts = resting.iter().map(|object| &object.cells).chain(&census.patches);
    let core = parts.map(|cells| census.bounds(cells)).filter(is_whole).reduce(|all, part| all.joined(&part))?;
    let (mut area, mut escaped) = (core.clone(), 0);
    for (ship, motion) in ships.iter().filter_map(|ship| Some((census.bounds(&ship.cells), ship.motion?))) {
        let is_leaving = (motion.dx < 0 && ship.right() < core.x)
            || (motion.dx > 0 && ship.x > core.right())
            || (motion.dy < 0 && ship.bottom() < core.y)
            || (motion.dy > 0 && ship.y > core.bottom());
        if is_leaving {
            escaped += 1;
        } else {
            area = area.joined(&ship);
        }
    }
    Some((area, escaped))
}
