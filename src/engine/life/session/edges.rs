//! What becomes of cells that are put down across the edge of a grid.

use std::collections::BTreeMap;

use super::Refusal;
use crate::engine::life::cells::{Cells, Layers};
use crate::engine::life::{BigInt, Bounds, Budget, Grid};

/// For each cell that is moved by itself.
const BYTES_TO_LAND: usize = 128;
/// Past this level, places no longer fit in 64 bits with room to spare.
const DEEPEST_LEVEL: u32 = 60;

/// What sticks out over a joined edge comes in at the other. Past an open edge it is left out.
pub fn on_grid(cells: &Layers, grid: Grid, budget: Budget) -> Result<Layers, Refusal> {
    let Some(bounds) = cells.bounds().filter(|bounds| !grid.holds(bounds)) else { return Ok(cells.clone()) };
    if grid.has_open_edges() {
        return clipped(cells, grid, budget);
    }
    let lengths = grid.sides().map(|side| side.map(|side| side.end - side.start));
    let is_longer = |(side, length): (_, Option<i64>)| length.is_some_and(|length| BigInt::from(side) > length.into());
    if [bounds.width.clone(), bounds.height.clone()].into_iter().zip(lengths).any(is_longer) {
        Err(Refusal::LargerThanGrid(grid.name()))
    } else if matches!(grid, Grid::Torus(_)) || lengths.contains(&None) {
        repeated(cells, grid, lengths.map(Option::unwrap_or_default), budget)
    } else {
        landed(cells, &bounds, grid, budget)
    }
}

fn clipped(cells: &Layers, grid: Grid, budget: Budget) -> Result<Layers, Refusal> {
    let inside = cells.bounds().and_then(|bounds| grid.clip(&bounds));
    Ok(inside.map(|area| cells.cropped(&area, budget)).transpose()?.unwrap_or_default())
}

/// On a torus or a tube, whole pieces move by the length of a side.
fn repeated(cells: &Layers, grid: Grid, lengths: [i64; 2], budget: Budget) -> Result<Layers, Refusal> {
    let [across, down] = lengths.map(|length| if length == 0 { vec![0] } else { vec![-length, 0, length] });
    let mut inside = Layers::default();
    for (dx, dy) in down.iter().flat_map(|&dy| across.iter().map(move |&dx| (dx.into(), dy.into()))) {
        inside = inside.overlaid(&clipped(&cells.shifted(&dx, &dy, budget)?, grid, budget)?, budget)?;
    }
    Ok(inside)
}

/// Where edges are twisted or shifted, the cells outside go to their places one by one.
fn landed(cells: &Layers, bounds: &Bounds, grid: Grid, budget: Budget) -> Result<Layers, Refusal> {
    let covered = grid.clip(bounds).map(|area| Cells::filled(&area, budget)).transpose()?.unwrap_or_default();
    let outside = cells.without(&covered, budget)?;
    if outside.level() > DEEPEST_LEVEL {
        return Err(Refusal::LargerThanGrid(grid.name()));
    }
    budget.check(usize::try_from(outside.population() * BYTES_TO_LAND).unwrap_or(usize::MAX))?;
    let places = outside.points().into_iter().filter_map(|((x, y), state)| Some((grid.land(x, y)?, state)));
    let landed = Layers::from_states(BTreeMap::from_iter(places).iter().map(|(&at, &state)| (at, state)));
    Ok(landed.overlaid(&clipped(cells, grid, budget)?, budget)?)
}
