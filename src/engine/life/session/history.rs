//! The past of a universe, for stepping back and for undo, within a budget of memory.

use std::collections::HashSet;
use std::sync::Arc;

use crate::engine::life::cells::{Cells, Layers};
use crate::engine::life::rule::Family;
use crate::engine::life::{AnyPattern, AnyRule, BigUint};

const MOST_UNDOS: usize = 1000;
const MOST_EDITS: usize = 64;
const MOST_CHECKPOINTS: usize = 48;

/// A copy of one generation. It is cheap to clone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    pub cells: Layers,
    pub rule: AnyRule,
    pub generation: BigUint,
}

impl Snapshot {
    /// The first generation from which these cells behave as they do now: 0, or 1 where the rule tells odd from even.
    pub fn phase(&self) -> BigUint {
        (self.generation.bit(0) && self.rule.alternates()).into()
    }

    /// With the name and comments of `about`.
    pub fn into_pattern(self, about: &AnyPattern) -> AnyPattern {
        AnyPattern { cells: self.cells, rule: self.rule, generation: self.generation, ..about.clone() }
    }
}

/// Which drawing the cells belong to. A new start after a death begins another.
#[derive(Clone, Default)]
pub struct Drawing {
    pub number: usize,
    /// The name and comments.
    pub about: Arc<AnyPattern>,
    pub is_edited: bool,
}

/// What cannot be computed again: the start, and each later generation that was edited.
#[derive(Clone, Default)]
pub struct Timeline {
    pub start: Snapshot,
    edits: Vec<Snapshot>,
    /// Edits before this generation are forgotten, so the steps that led to it cannot be retraced.
    retraceable_from: BigUint,
    /// The generation at which an edit removed the last cell.
    erased_at: Option<BigUint>,
}

impl Timeline {
    pub fn starting(start: Snapshot) -> Self {
        Self { start, ..Self::default() }
    }

    /// One on which only the start and `present` are known.
    pub fn with_gap(start: Snapshot, present: Snapshot) -> Self {
        Self { start, retraceable_from: present.generation.clone(), edits: vec![present], erased_at: None }
    }

    pub fn is_unbroken(&self) -> bool {
        self.edits.is_empty()
    }

    fn snapshots(&self) -> impl DoubleEndedIterator<Item = &Snapshot> {
        std::iter::once(&self.start).chain(&self.edits)
    }

    fn forget_oldest_edit(&mut self) {
        self.edits.remove(0);
        self.retraceable_from = self.edits.first().map(|edit| edit.generation.clone()).unwrap_or_default();
    }
}

struct UndoStep {
    drawing: Drawing,
    timeline: Timeline,
    present: Snapshot,
}

pub struct History {
    pub drawing: Drawing,
    pub timeline: Timeline,
    /// Generations on the way, oldest first, which only shorten the way back.
    checkpoints: Vec<Snapshot>,
    undos: Vec<UndoStep>,
    redos: Vec<UndoStep>,
    /// Everything since the last edit is one run, and is undone as one.
    is_running: bool,
    budget: usize,
}

impl History {
    pub fn new(timeline: Timeline, budget: usize) -> Self {
        Self {
            drawing: Drawing::default(),
            timeline,
            checkpoints: Vec::new(),
            undos: Vec::new(),
            redos: Vec::new(),
            is_running: false,
            budget,
        }
    }

    /// What followed `after` is forgotten, and it becomes the start unless it is later than that.
    pub fn record_edit(&mut self, before: Snapshot, after: Snapshot) {
        let is_erasing = !before.cells.is_empty() && after.cells.is_empty();
        let is_new_start = before.cells.is_empty() && !after.cells.is_empty();
        let has_died =
            before.cells.is_empty() && !self.timeline.start.cells.is_empty() && self.timeline.erased_at.is_none();
        self.remember(before);
        if has_died && !after.cells.is_empty() {
            self.drawing = Drawing { number: self.drawing.number + 1, ..Drawing::default() };
        } else if is_erasing {
            self.timeline.erased_at = Some(after.generation.clone());
        }
        self.is_running = false;
        self.checkpoints.retain(|checkpoint| checkpoint.generation < after.generation);
        self.timeline.edits.retain(|edit| edit.generation < after.generation);
        if is_new_start || after.generation <= self.timeline.start.generation {
            self.timeline = Timeline::starting(after);
        } else {
            self.timeline.edits.push(after);
        }
        self.trim();
    }

    /// The last edit is undone together with the one before it, if that can still be undone.
    pub fn join_last_edits(&mut self) {
        self.undos.truncate(self.undos.len().saturating_sub(1).max(1));
    }

    pub fn is_running(&self) -> bool {
        self.is_running
    }

    /// To be called before the generation changes, unless a run is under way.
    pub fn begin_run(&mut self, present: Snapshot) {
        self.remember(present);
        self.is_running = true;
        self.trim();
    }

    fn remember(&mut self, present: Snapshot) {
        self.undos.push(UndoStep { drawing: self.drawing.clone(), timeline: self.timeline.clone(), present });
        self.redos.clear();
    }

    pub fn can_step_back_from(&self, generation: &BigUint) -> bool {
        *generation > self.timeline.start.generation && *generation != self.timeline.retraceable_from
    }

    /// The latest snapshot from which `generation` can be computed.
    pub fn latest_up_to(&self, generation: &BigUint) -> &Snapshot {
        let known = self.checkpoints.iter().filter(|checkpoint| checkpoint.generation < *generation);
        let known = known.chain(self.timeline.snapshots().filter(|edit| edit.generation <= *generation));
        known.max_by_key(|snapshot| &snapshot.generation).unwrap_or(&self.timeline.start)
    }

    pub fn forget_after(&mut self, generation: &BigUint) {
        self.timeline.edits.retain(|edit| edit.generation <= *generation);
        self.checkpoints.retain(|checkpoint| checkpoint.generation < *generation);
        self.timeline.erased_at.take_if(|erased_at| *erased_at > *generation);
        if self.timeline.retraceable_from > *generation {
            self.timeline.retraceable_from = BigUint::ZERO;
        }
    }

    fn latest(&self) -> &Snapshot {
        let edit = self.timeline.edits.last().unwrap_or(&self.timeline.start);
        self.checkpoints.last().filter(|checkpoint| checkpoint.generation > edit.generation).unwrap_or(edit)
    }

    pub fn checkpoint(&mut self, present: Snapshot) {
        if present.generation > self.latest().generation {
            self.checkpoints.push(present);
            self.trim();
        }
    }

    /// What an undo, or a redo if `forward`, would bring back.
    pub fn peek(&mut self, forward: bool, present: Option<&Snapshot>) -> Option<Snapshot> {
        let steps = if forward { &mut self.redos } else { &mut self.undos };
        // A run that ended where it began has changed nothing.
        while steps.pop_if(|step| Some(&step.present) == present).is_some() {
            self.is_running = false;
        }
        steps.last().map(|step| step.present.clone())
    }

    /// Records that what [`Self::peek`] gave has taken the place of `present`.
    pub fn exchange(&mut self, forward: bool, present: Option<Snapshot>) {
        let (from, to) = if forward { (&mut self.redos, &mut self.undos) } else { (&mut self.undos, &mut self.redos) };
        if let Some(step) = from.pop() {
            let timeline = std::mem::replace(&mut self.timeline, step.timeline);
            to.extend(present.map(|present| UndoStep { drawing: self.drawing.clone(), timeline, present }));
            // A drawing that was once edited stays the player's own.
            if step.drawing.number != self.drawing.number {
                self.drawing = step.drawing;
            }
        }
        self.checkpoints.clear();
        self.is_running = false;
    }

    fn memory(&self) -> usize {
        let steps =
            self.undos.iter().chain(&self.redos).flat_map(|step| step.timeline.snapshots().chain([&step.present]));
        let snapshots = steps.chain(self.timeline.snapshots()).chain(&self.checkpoints);
        let (mut shared, mut bytes) = (HashSet::new(), 0);
        for Snapshot { cells, rule, generation } in snapshots {
            bytes += size_of::<Snapshot>() + generation.bits() as usize / 8;
            let unshared = cells.layers().iter().filter(|layer| shared.insert(layer.address()));
            bytes += unshared.map(Cells::memory).sum::<usize>();
            if let Family::Table(table) = &rule.family
                && shared.insert(Arc::as_ptr(table).addr())
            {
                bytes += table.memory();
            }
        }
        bytes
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
        let retraceable_from = &self.timeline.retraceable_from;
        self.checkpoints.retain(|checkpoint| checkpoint.generation >= *retraceable_from);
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

    fn snapshot(generation: u32) -> Snapshot {
        let cells = Cells::from_points((0..100).map(|x| (x * 9, i64::from(generation) + x * x)));
        Snapshot { cells: cells.into(), rule: AnyRule::LIFE, generation: generation.into() }
    }

    #[test]
    fn memory_stays_within_the_budget_and_the_start_is_kept() {
        let budget = 20 * snapshot(0).cells.memory();
        let mut history = History::new(Timeline::starting(snapshot(0)), budget);
        for generation in 1..300 {
            match generation % 3 {
                0 => history.record_edit(snapshot(generation), snapshot(generation)),
                _ => history.checkpoint(snapshot(generation)),
            }
            assert!(history.memory() <= budget);
        }
        assert!(!history.can_step_back_from(&history.timeline.edits[0].generation.clone()));
        assert_eq!(*history.latest_up_to(&0u8.into()), snapshot(0));
    }

    #[test]
    fn checkpoints_stay_dense_near_the_present() {
        let mut history = History::new(Timeline::starting(snapshot(0)), usize::MAX);
        for generation in 1..=1000 {
            history.checkpoint(snapshot(generation));
        }
        assert_eq!(history.checkpoints.len(), MOST_CHECKPOINTS);
        assert!(history.latest_up_to(&990u32.into()).generation >= 987u32.into());
        assert!(history.latest_up_to(&500u32.into()).generation >= 350u32.into());
    }
}
