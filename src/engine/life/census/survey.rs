//! All that can be told of one generation: its objects, its guns and puffers, and what is still changing.

use super::separation::Separation;
use super::surveyor::{Surveyor, TRACED_CELLS, USUAL_SPAN};
use super::{Behaviour, Growth, Place, growth};
use crate::engine::Control;
use crate::engine::life::UniverseError;

pub fn survey(surveyor: &mut Surveyor, cells: &[Place], control: &Control) -> Result<Separation, UniverseError> {
    let mut separation = surveyor.separate_all(cells, USUAL_SPAN, control)?;
    let (mut rest, mut cells_to_try) = (Vec::new(), TRACED_CELLS / growth::LONGEST_PERIOD);
    for patch in std::mem::take(&mut separation.patches) {
        let (left, span) = (cells_to_try.checked_sub(patch.len() as u64), separation.span);
        cells_to_try = left.unwrap_or(cells_to_try);
        match left.and(span).map(|span| growth::species(surveyor, &patch, span, control)).transpose()?.flatten() {
            Some(species) => separation.growing.push((species.into(), patch)),
            None => rest.extend(patch),
        }
    }
    list_fired_ships(surveyor, &mut separation, control)?;
    if !rest.is_empty() {
        let briefly = surveyor.survey_briefly(surveyor.landed(&rest), control)?;
        separation.repeating.extend(briefly.repeating);
        (separation.patches, separation.span) = (briefly.patches, None);
    }
    Ok(separation)
}

/// Moves the spaceships that a gun or the like has fired among the other objects.
pub fn list_fired_ships(
    surveyor: &mut Surveyor,
    separation: &mut Separation,
    control: &Control,
) -> Result<(), UniverseError> {
    for (species, cells) in &mut separation.growing {
        let Behaviour::Grows(Growth { emits: Some(fired), .. }) = &species.behaviour else { continue };
        let Separation { repeating, patches, .. } = surveyor.survey_briefly(cells.clone(), control)?;
        let (ships, own): (Vec<_>, Vec<_>) = repeating.into_iter().partition(|placed| placed.part.species == *fired);
        if !patches.is_empty() {
            *cells = own.iter().flat_map(|placed| placed.cells_after(0)).chain(patches.concat()).collect();
            separation.repeating.extend(ships);
        }
    }
    Ok(())
}
