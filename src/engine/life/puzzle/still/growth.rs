//! A random still life that fills its frame.

use super::tally::Tally;
use crate::engine::dice::Dice;
use crate::engine::life::puzzle::{Grid, Place};

/// How many cells may be tried in making one new cell part of the still life.
const TRIES_PER_CELL: usize = 40;
/// Blocks are the easiest to make, and would fill every frame if more than one in so many were let through.
const BLOCK_ODDS: usize = 12;
const LEAST_PERCENT_ALIVE: usize = 37;

/// `None` if it has come out sparse or lopsided.
pub fn grow((width, height): (i32, i32), dice: &mut Dice) -> Option<Grid> {
    let mut tally = Tally::of(&Grid::empty(width, height));
    let mut places: Vec<_> = tally.cells().places().collect();
    dice.shuffle(&mut places);
    for &place in places.iter().chain(&places) {
        if !tally.cells().has(place) && tally.crowding(place).is_none() {
            add_and_settle(&mut tally, place, &mut { TRIES_PER_CELL }, dice);
        }
    }
    Some(tally.cells().clone()).filter(fills_frame)
}

/// Adds this cell, and then remedies until nothing changes. If that fails, the cells are left as they were.
fn add_and_settle(tally: &mut Tally, place: Place, tries_left: &mut usize, dice: &mut Dice) -> bool {
    let Some(fewer) = tries_left.checked_sub(1) else { return false };
    *tries_left = fewer;
    if completes_block(tally.cells(), place) && dice.below(BLOCK_ODDS) > 0 {
        return false;
    }
    tally.toggle(place);
    let Some(tightest) = tally.tightest_trouble() else {
        return true;
    };
    let mut remedies: Vec<_> = tally.roomy_remedies(tightest).collect();
    dice.shuffle(&mut remedies);
    let is_settled = remedies.into_iter().any(|remedy| add_and_settle(tally, remedy, tries_left, dice));
    if !is_settled {
        tally.toggle(place);
    }
    is_settled
}

fn completes_block(cells: &Grid, place: Place) -> bool {
    let corners = [(-1, -1), (1, -1), (-1, 1), (1, 1)];
    corners.into_iter().any(|(x, y)| [(x, 0), (0, y), (x, y)].into_iter().all(|step| cells.has(place.moved(step))))
}

/// Whether it is dense, touches all four sides, and leaves no three by three places of the frame empty.
fn fills_frame(cells: &Grid) -> bool {
    let touches = |step| cells.live().any(|cell| !cells.contains(cell.moved(step)));
    let is_bare = |middle: Place| {
        middle.around().into_iter().chain([middle]).all(|place| cells.contains(place) && !cells.has(place))
    };
    100 * cells.count() >= LEAST_PERCENT_ALIVE * cells.places().count()
        && [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().all(touches)
        && !cells.places().any(is_bare)
}
