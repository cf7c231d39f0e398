//! Whether the objects of a separation will go on as they are.

use num_integer::Integer;

use super::separation::Separation;
use super::surveyor::Surveyor;
use super::{Outcome, Place};
use crate::engine::Control;
use crate::engine::life::{Grid, UniverseError};

/// A bounded grid is run at most this far to see that its objects come round unharmed.
const LONGEST_ROUND: u64 = 1 << 22;

/// Of these cells, as they were separated.
pub fn outcome(
    surveyor: &mut Surveyor,
    cells: &[Place],
    separation: &Separation,
    control: &Control,
) -> Result<Outcome, UniverseError> {
    let is_lasting = separation.patches.is_empty()
        && separation.span.is_some()
        && match surveyor.grid {
            Grid::Plane => separation.stays_apart(surveyor.distance(), control)?,
            _ => comes_round(surveyor, cells, separation, control)?,
        };
    Ok(match (is_lasting, separation.growing.is_empty()) {
        (true, true) => Outcome::Settled,
        (true, false) => Outcome::Grows,
        (false, _) => Outcome::Unsettled,
    })
}

/// Whether the objects are as they should be once every spaceship has been round the bounded grid twice.
fn comes_round(
    surveyor: &mut Surveyor,
    cells: &[Place],
    separation: &Separation,
    control: &Control,
) -> Result<bool, UniverseError> {
    let mut velocities = separation.repeating.iter().map(|placed| placed.part.cycle.course.velocity());
    // A plain torus is the same everywhere, so there only objects that move against each other can meet.
    let harmless = if matches!(surveyor.grid, Grid::Torus(_)) { velocities.next() } else { Some([0.0; 2]) };
    let sides = surveyor.grid.sides().into_iter().flatten().map(|side| side.end.abs_diff(side.start));
    let laps = 2 * sides.fold(1, |common, side| side.lcm(&common)).min(LONGEST_ROUND);
    let laps = if velocities.all(|velocity| Some(velocity) == harmless) { 1 } else { laps };
    let round = separation.common_period().and_then(|period| period.checked_mul(laps));
    let Some(round) = round.filter(|&round| round <= LONGEST_ROUND) else { return Ok(false) };
    let Some(expected) = separation.cells_after(round as i64, surveyor.grid) else { return Ok(false) };
    surveyor.tracing.load(cells, control)?;
    surveyor.tracing.advance(round, control)?;
    Ok(surveyor.tracing.places(control)? == expected)
}
