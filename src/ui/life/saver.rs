//! Saving the universe soon after each change, without making a key wait.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::lock;
use super::worker::WorkerEvent;
use crate::engine::Control;
use crate::engine::life::session::{Refusal, Resources};
use crate::engine::text::printable;
use crate::profile::life::not_saved;
use crate::profile::life::{Encoder, Lineage, Revision, SaveError, SavedUniverse, UNIVERSES, Unencoded};
use crate::ui::pending::Pending;
use crate::ui::{Context, Effect};

/// A held key must not keep the disk busy, so each save is followed by a rest, which is longer for a large one.
const SHORTEST_REST: Duration = Duration::from_millis(100);
const BYTES_PER_MILLISECOND_OF_REST: usize = 10_000;
/// Keys wait while more saves than this do. Each universe that is left adds one.
const LONGEST_QUEUE: usize = 2;

pub struct Saver {
    is_changed: bool,
    is_in_use: bool,
    rests_until: Option<Instant>,
    /// Oldest first. The first is being encoded.
    queue: VecDeque<Arc<Unencoded>>,
    encoded: Pending<Result<Revision, SaveError>>,
    encoder: Arc<Mutex<Encoder>>,
    /// Saves that were too large to open. The next write marks them so, lest it drop them.
    unopened: Vec<Revision>,
    resources: Resources,
}

impl Saver {
    pub fn new(resources: Resources) -> Self {
        let (queue, encoded, encoder, unopened) = Default::default();
        Self { is_changed: false, is_in_use: false, rests_until: None, queue, encoded, encoder, unopened, resources }
    }

    pub fn note_change(&mut self) {
        (self.is_changed, self.is_in_use) = (true, true);
    }

    /// Whether there has ever been something to save.
    pub fn is_in_use(&self) -> bool {
        self.is_in_use
    }

    pub fn deadline(&self, now: Instant) -> Option<Instant> {
        (self.is_changed && self.queue.is_empty()).then(|| self.rests_until.unwrap_or(now))
    }

    /// Says whether to ask the worker for a save now.
    pub fn take_due_save(&mut self, now: Instant) -> bool {
        let is_due = self.deadline(now).is_some_and(|due| due <= now);
        if is_due {
            (self.is_changed, self.rests_until) = (false, Some(now + SHORTEST_REST));
        }
        is_due
    }

    pub fn is_full(&self) -> bool {
        self.queue.len() > LONGEST_QUEUE
    }

    pub fn push(&mut self, save: Result<Box<Unencoded>, Refusal>, cx: &mut Context) {
        match save {
            Ok(save) => self.queue.push_back(save.into()),
            Err(refusal) => cx.warn(not_saved(refusal)),
        }
    }

    pub fn mark_too_large(&mut self, saved: SavedUniverse) {
        self.unopened.retain(|known| known.saved.id != saved.id);
        self.unopened.extend(saved.marked_too_large());
    }

    pub fn refresh(&mut self, on_screen: Option<Lineage>, cx: &mut Context) {
        if let Some(encoded) = self.encoded.take() {
            self.queue.pop_front();
            match encoded {
                Ok(revision) => self.store(revision, on_screen, cx),
                Err(error) => cx.warn(not_saved(error)),
            }
        }
        if let Some(save) = self.queue.front().filter(|_| !self.encoded.is_waiting()) {
            let (save, encoder, resources, limits) = (save.clone(), self.encoder.clone(), self.resources, *cx.limits());
            self.encoded = cx.spawn(move |control| lock(&encoder).encode(&save, resources.budget(control), &limits));
        }
        if let Some(notice) = cx.profile.universe_writes.dropped_notice() {
            cx.warn(&notice);
            // The next key wipes the notice, perhaps before it is read.
            cx.request(Effect::PrintOnExit(printable(&notice)));
        }
    }

    fn store(&mut self, revision: Revision, on_screen: Option<Lineage>, cx: &mut Context) {
        let rest = Duration::from_millis((revision.saved.bytes() / BYTES_PER_MILLISECOND_OF_REST) as u64);
        self.rests_until = self.rests_until.max(Some(cx.clock.now + rest));
        let mut known = cx.profile.get(UNIVERSES).cloned().unwrap_or_default();
        let writes = &cx.profile.universe_writes;
        let is_last = on_screen.is_some_and(|shown| shown.id != revision.saved.id);
        if let Some(change) = writes.change_for(vec![revision], is_last, &mut self.unopened, &mut known, *cx.limits()) {
            cx.profile.insert(UNIVERSES.any(), Arc::new(known));
            cx.request(Effect::Store(change));
        }
    }

    /// Has the disk's thread do the worker's last work, and store the last save of each universe.
    pub fn finish(&mut self, last_work: impl FnOnce() -> Vec<WorkerEvent> + Send + 'static, cx: &mut Context) {
        let Self { queue, encoder, mut unopened, resources, .. } = std::mem::replace(self, Self::new(self.resources));
        let (mut known, limits) = (cx.profile.get(UNIVERSES).cloned().unwrap_or_default(), *cx.limits());
        let (writes, failure) = (cx.profile.universe_writes.clone(), Arc::new(Mutex::new(None)));
        let (written, failed) = (writes.clone(), failure.clone());
        cx.finish(move || {
            let (mut saves, mut revisions) = (Vec::from(queue), Vec::new());
            for event in last_work() {
                match event {
                    WorkerEvent::ToSave(Ok(save)) => saves.push(save.into()),
                    WorkerEvent::ToSave(Err(refusal)) => *lock(&failure) = Some(not_saved(refusal)),
                    _ => {}
                }
            }
            for save in saves.chunk_by(|a, b| a.lineage.id == b.lineage.id).filter_map(<[_]>::last) {
                match lock(&encoder).encode(save, resources.budget(&Control::new()), &limits) {
                    Ok(revision) => revisions.push(revision),
                    Err(error) => *lock(&failure) = Some(not_saved(error)),
                }
            }
            Ok(writes.change_for(revisions, true, &mut unopened, &mut known, limits))
        });
        // What had to make room is known only once that change has been written.
        cx.finish(move || {
            let notices = Vec::from_iter(lock(&failed).take().into_iter().chain(written.dropped_notice()));
            if notices.is_empty() { Ok(None) } else { Err(notices.join(" ")) }
        });
    }
}
