//! All that can be told of one generation: its objects, its guns and puffers, and what is still changing.

use super::separation::Separation;
use super::surveyor::{Surveyor, TRACED_CELLS, USUAL_SPAN};
use super::{Behaviour, Growth, Place, growth};
use crate::engine::Control;
use crate::engine::life::UniverseError;

pub fn survey(surveyor: &mut Surveyor, cells: &[Place], control: &Control) -> Result<Separation, UniverseError> {
    let mut separation = surveyor.separate_all(cells, USUAL_SPAN, control)?;
    if let Some(span) = separation.span {
        growth::find_among_patches(surveyor, &mut separation, span, TRACED_CELLS / growth::LONGEST_PERIOD, control)?;
    }
    let rest = std::mem::take(&mut separation.patches).concat();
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
