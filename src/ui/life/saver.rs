//! Saving the universe soon after each change, without making a key wait.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::worker::Draft;
use crate::engine::life::WriteError;
use crate::profile::life::{SavedUniverse, UNIVERSES};
use crate::ui::Context;
use crate::ui::pending::Pending;

/// A held key must not keep the disk busy, so each save is followed by a rest, which is longer for a large one.
const SHORTEST_REST: Duration = Duration::from_millis(100);
const BYTES_PER_MILLISECOND_OF_REST: usize = 10_000;

type Printed = Result<SavedUniverse, WriteError>;

#[derive(Default)]
pub struct Saver {
    is_changed: bool,
    is_in_use: bool,
    rests_until: Option<Instant>,
    /// Oldest first, which is the order in which they are stored.
    printing: VecDeque<(Arc<Draft>, Pending<Printed>)>,
}

impl Saver {
    pub fn note_change(&mut self) {
        (self.is_changed, self.is_in_use) = (true, true);
    }

    /// Whether there has ever been something to save.
    pub fn is_in_use(&self) -> bool {
        self.is_in_use
    }

    pub fn deadline(&self, now: Instant) -> Option<Instant> {
        (self.is_changed && self.printing.is_empty()).then(|| self.rests_until.unwrap_or(now))
    }

    /// Says whether to ask the worker for a draft now.
    pub fn take_turn(&mut self, now: Instant) -> bool {
        let is_due = self.deadline(now).is_some_and(|due| due <= now);
        if is_due {
            (self.is_changed, self.rests_until) = (false, Some(now + SHORTEST_REST));
        }
        is_due
    }

    pub fn print(&mut self, draft: Arc<Draft>, cx: &mut Context) {
        self.printing.push_back((draft.clone(), cx.spawn(move |_| draft.finish())));
    }

    pub fn refresh(&mut self, cx: &mut Context) {
        while let Some(printed) = self.printing.front_mut().and_then(|(_, printed)| printed.take()) {
            self.printing.pop_front();
            let rest = printed.as_ref().map_or(0, SavedUniverse::bytes) / BYTES_PER_MILLISECOND_OF_REST;
            self.rests_until = self.rests_until.max(Some(cx.clock.now + Duration::from_millis(rest as u64)));
            store(printed, cx);
        }
    }

    /// Stores the last draft of each universe, on this thread.
    pub fn finish(&mut self, later: impl Iterator<Item = Arc<Draft>>, cx: &mut Context) {
        let drafts: Vec<_> = self.printing.drain(..).map(|(draft, _)| draft).chain(later).collect();
        let latest = drafts.chunk_by(|a, b| a.id() == b.id()).filter_map(<[_]>::last);
        latest.for_each(|draft| store(draft.finish(), cx));
    }
}

fn store(printed: Printed, cx: &mut Context) {
    let saved = match printed {
        Ok(saved) => saved,
        Err(error) => return cx.warn(format!("Not saved: {error}.")),
    };
    let stored = cx.profile.get(UNIVERSES).map_or(&[][..], |stored| &stored.list);
    if stored.first() != Some(&saved) {
        let known = stored.iter().find(|known| known.id == saved.id).map(|known| known.present.clone());
        cx.profile.change(UNIVERSES.amend(move |universes| universes.merge(saved.clone(), known.as_ref())));
    }
}
