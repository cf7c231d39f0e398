//! Finding a cell that every still life around the given ones must have, as a player would.
//!
//! A step takes one trouble, and objects to all of its remedies but as many as it needs. The dealer keeps the puzzles
//! that such steps solve, so a change to what they find changes the dailies.

use super::tally::{Crowding, Tally, Trouble};
use crate::engine::life::puzzle::Place;

/// A new cell can fill up its neighbours, so that theirs have no room, and those are the remedies of theirs.
const REACH: u32 = 3;

/// How far ahead a player has to look.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Foresight {
    /// Only at where there is room.
    Counting,
    /// At what a cell would lead to, through at most so many cells that it forces.
    Supposing(usize),
}

impl Foresight {
    /// From the least to this one.
    fn ladder(self) -> impl Iterator<Item = Self> {
        [Self::Counting].into_iter().chain((0..).map(Self::Supposing)).take_while(move |&rung| rung <= self)
    }
}

/// Why no still life has a cell in some place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Objection {
    Crowds(Crowding),
    /// It would force these cells, one after another, and then this trouble would have no room for its remedy.
    DeadEnd {
        forced: Vec<Place>,
        trouble: Trouble,
    },
}

impl Objection {
    fn foresight(&self) -> Foresight {
        match self {
            Self::Crowds(_) => Foresight::Counting,
            Self::DeadEnd { forced, .. } => Foresight::Supposing(forced.len()),
        }
    }

    /// How many cells a player has to imagine.
    pub fn effort(&self) -> usize {
        match self {
            Self::Crowds(_) => 0,
            Self::DeadEnd { forced, .. } => 1 + forced.len(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub trouble: Trouble,
    /// All of its remedies that are not forced.
    pub ruled_out: Vec<(Place, Objection)>,
    /// One cell, or two.
    pub forced: Vec<Place>,
}

impl Step {
    pub fn foresight(&self) -> Foresight {
        self.ruled_out.iter().map(|(_, objection)| objection.foresight()).max().unwrap_or(Foresight::Counting)
    }

    pub fn effort(&self) -> usize {
        self.ruled_out.iter().map(|(_, objection)| objection.effort()).sum()
    }
}

/// Of the steps that take at most `most_effort`, one with the least foresight, and then with the least effort.
pub fn easiest_step(tally: &mut Tally, most: Foresight, most_effort: usize) -> Option<Step> {
    let troubles = tally.troubles();
    most.ladder().find_map(|foresight| {
        let steps = troubles.iter().filter_map(|&trouble| step(tally, trouble, foresight, most_effort));
        steps.min_by_key(|step| (step.effort(), step.ruled_out.len()))
    })
}

fn step(tally: &mut Tally, trouble: Trouble, foresight: Foresight, most_effort: usize) -> Option<Step> {
    let need = tally.need(trouble);
    let most_supposed = if foresight == Foresight::Counting { 0 } else { most_effort };
    if tally.slack(trouble)? > most_supposed {
        return None;
    }
    let remedies = Vec::from_iter(tally.remedies(trouble));
    let mut step = Step { trouble, ruled_out: Vec::new(), forced: Vec::new() };
    for place in remedies {
        match objection(tally, place, foresight) {
            Some(objection) => step.ruled_out.push((place, objection)),
            None if step.forced.len() == need => return None,
            None => step.forced.push(place),
        }
    }
    (step.forced.len() == need && step.effort() <= most_effort).then_some(step)
}

/// The simplest objection to a cell in this empty place.
pub fn objection(tally: &mut Tally, place: Place, most: Foresight) -> Option<Objection> {
    most.ladder().find_map(|foresight| match foresight {
        Foresight::Counting => tally.crowding(place).map(Objection::Crowds),
        Foresight::Supposing(most_forced) => {
            let (forced, trouble) = dead_end(tally, place, most_forced)?;
            Some(Objection::DeadEnd { forced, trouble })
        }
    })
}

/// The cells that one in this place would force, and the trouble that could then not be ended.
fn dead_end(tally: &mut Tally, place: Place, most_forced: usize) -> Option<(Vec<Place>, Trouble)> {
    tally.supposing(place, |tally| {
        let mut near = tally.troubles();
        near.retain(|trouble| trouble.place().distance(place) <= REACH);
        near.sort_by_key(|trouble| trouble.place().distance(place));
        let mut forced = Vec::new();
        for trouble in near {
            match tally.slack(trouble) {
                None => return Some((Vec::new(), trouble)),
                Some(0) if most_forced > 0 => forced.extend(tally.roomy_remedies(trouble)),
                _ => {}
            }
        }
        forced.into_iter().find_map(|next| {
            let (later, trouble) = dead_end(tally, next, most_forced - 1)?;
            Some(([vec![next], later].concat(), trouble))
        })
    })
}
