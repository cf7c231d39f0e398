//! The past of a universe, for stepping back and for undo, within a budget of memory.

use std::collections::HashMap;

use crate::engine::life::cells::Cells;
use crate::engine::life::{BigUint, Rule};

const MOST_UNDOS: usize = 1000;
const MOST_EDITS: usize = 64;
const MOST_CHECKPOINTS: usize = 48;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Moment {
    pub cells: Cells,
    pub rule: Rule,
    pub generation: BigUint,
}

/// What cannot be computed again: the start, and each later generation that was edited.
#[derive(Clone, Default)]
pub struct Timeline {
    pub start: Moment,
    edits: Vec<Moment>,
    /// Edits before this generation are forgotten, so the steps that led to it cannot be retraced.
    horizon: BigUint,
}

impl Timeline {
    pub fn starting(start: Moment) -> Self {
        Self { start, ..Self::default() }
    }

    /// One on which only the start and `present` are known.
    pub fn with_gap(start: Moment, present: Moment) -> Self {
        Self { start, horizon: present.generation.clone(), edits: vec![present] }
    }

    pub fn is_unbroken(&self) -> bool {
        self.edits.is_empty()
    }

    fn moments(&self) -> impl DoubleEndedIterator<Item = &Moment> {
        std::iter::once(&self.start).chain(&self.edits)
    }

    fn forget_oldest_edit(&mut self) {
        self.edits.remove(0);
        self.horizon = self.edits.first().map(|edit| edit.generation.clone()).unwrap_or_default();
    }
}

struct State {
    timeline: Timeline,
    present: Moment,
}

pub struct History {
    pub timeline: Timeline,
    /// Generations on the way, oldest first, which only shorten the way back.
    checkpoints: Vec<Moment>,
    undos: Vec<State>,
    redos: Vec<State>,
    /// Everything since the last edit is one run, and is undone as one.
    is_running: bool,
    budget: usize,
}

impl History {
    pub fn new(timeline: Timeline, budget: usize) -> Self {
        Self { timeline, checkpoints: Vec::new(), undos: Vec::new(), redos: Vec::new(), is_running: false, budget }
    }

    /// Both are of one generation.
    pub fn edited(&mut self, before: Moment, after: Moment) {
        self.remember(before);
        self.is_running = false;
        self.checkpoints.retain(|checkpoint| checkpoint.generation < after.generation);
        self.timeline.edits.retain(|edit| edit.generation < after.generation);
        if after.generation == self.timeline.start.generation {
            self.timeline.start = after;
        } else {
            self.timeline.edits.push(after);
        }
        self.trim();
    }

    /// To be called before the generation changes.
    pub fn running(&mut self, present: impl FnOnce() -> Moment) {
        if !std::mem::replace(&mut self.is_running, true) {
            self.remember(present());
            self.trim();
        }
    }

    fn remember(&mut self, present: Moment) {
        self.undos.push(State { timeline: self.timeline.clone(), present });
        self.redos.clear();
    }

    pub fn can_step_back_from(&self, generation: &BigUint) -> bool {
        *generation > self.timeline.start.generation && *generation != self.timeline.horizon
    }

    /// Drops what came after `generation`, and returns the latest moment from which it can be computed.
    pub fn rewind(&mut self, generation: &BigUint) -> Moment {
        self.timeline.edits.retain(|edit| edit.generation <= *generation);
        self.checkpoints.retain(|checkpoint| checkpoint.generation < *generation);
        if self.timeline.horizon > *generation {
            self.timeline.horizon = BigUint::ZERO;
        }
        self.latest().clone()
    }

    fn latest(&self) -> &Moment {
        let edit = self.timeline.edits.last().unwrap_or(&self.timeline.start);
        self.checkpoints.last().filter(|checkpoint| checkpoint.generation > edit.generation).unwrap_or(edit)
    }

    pub fn checkpoint(&mut self, present: Moment) {
        if present.generation > self.latest().generation {
            self.checkpoints.push(present);
            self.trim();
        }
    }

    /// What an undo, or a redo if `forward`, would bring back.
    pub fn peek(&mut self, forward: bool, present: &Moment) -> Option<Moment> {
        let states = if forward { &mut self.redos } else { &mut self.undos };
        // A run that ended where it began has changed nothing.
        while states.pop_if(|state| state.present == *present).is_some() {
            self.is_running = false;
        }
        states.last().map(|state| state.present.clone())
    }

    /// Records that what [`Self::peek`] gave has taken the place of `present`.
    pub fn exchange(&mut self, forward: bool, present: Moment) {
        let (from, to) = if forward { (&mut self.redos, &mut self.undos) } else { (&mut self.undos, &mut self.redos) };
        if let Some(state) = from.pop() {
            to.push(State { timeline: std::mem::replace(&mut self.timeline, state.timeline), present });
        }
        self.checkpoints.clear();
        self.is_running = false;
    }

    fn memory(&self) -> usize {
        let states =
            self.undos.iter().chain(&self.redos).flat_map(|state| state.timeline.moments().chain([&state.present]));
        let moments = states.chain(self.timeline.moments()).chain(&self.checkpoints);
        moments.map(|moment| (moment.cells.address(), moment.cells.memory())).collect::<HashMap<_, _>>().values().sum()
    }

    /// Forgets the least useful things first. The start, the last edit and one undo always stay.
    fn trim(&mut self) {
        self.undos.drain(..self.undos.len().saturating_sub(MOST_UNDOS));
        if self.timeline.edits.len() > MOST_EDITS {
            self.timeline.forget_oldest_edit();
        }
        if self.checkpoints.len() > MOST_CHECKPOINTS {
            self.thin_checkpoints();
        }
        while self.memory() > self.budget {
            if self.checkpoints.len() > 2 {
                self.thin_checkpoints();
            } else if self.undos.len() > 1 {
                self.undos.remove(0);
            } else if self.timeline.edits.len() > 1 {
                self.timeline.forget_oldest_edit();
            } else if self.checkpoints.pop().is_none() {
                break;
            }
        }
        let horizon = &self.timeline.horizon;
        self.checkpoints.retain(|checkpoint| checkpoint.generation >= *horizon);
    }

    /// Drops the one that leaves the smallest gap for its age, so that they lie ever further apart towards the start.
    fn thin_checkpoints(&mut self) {
        let now = &self.latest().generation;
        let gaps = self
            .checkpoints
            .windows(3)
            .map(|three| ((&three[2].generation - &three[0].generation) << 16u8) / (now - &three[1].generation));
        let thinnest = gaps.zip(1..).min().map_or(0, |(_, at)| at);
        self.checkpoints.remove(thinnest);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moment(generation: u32) -> Moment {
        let cells = Cells::from_points((0..100).map(|x| (x * 9, i64::from(generation) + x * x)));
        Moment { cells, rule: Rule::LIFE, generation: generation.into() }
    }

    #[test]
    fn memory_stays_within_the_budget_and_the_start_is_kept() {
        let budget = 20 * moment(0).cells.memory();
        let mut history = History::new(Timeline::starting(moment(0)), budget);
        for generation in 1..300 {
            match generation % 3 {
                0 => history.edited(moment(generation), moment(generation)),
                _ => history.checkpoint(moment(generation)),
            }
            assert!(history.memory() <= budget);
        }
        assert!(!history.can_step_back_from(&history.timeline.edits[0].generation.clone()));
        assert_eq!(history.rewind(&0u8.into()), moment(0));
    }

    #[test]
    fn checkpoints_stay_dense_near_the_present() {
        let mut history = History::new(Timeline::starting(moment(0)), usize::MAX);
        (1..=1000).for_each(|generation| history.checkpoint(moment(generation)));
        assert_eq!(history.checkpoints.len(), MOST_CHECKPOINTS);
        assert!(history.rewind(&990u32.into()).generation >= 987u32.into());
        assert!(history.rewind(&500u32.into()).generation >= 350u32.into());
    }
}
