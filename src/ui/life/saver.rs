//! Saving the universe soon after each change, without making a key wait.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::lock;
use super::worker::WorkerEvent;
use crate::engine::Control;
use crate::engine::life::WriteError;
use crate::engine::life::session::Resources;
use crate::profile::Change;
use crate::profile::life::{Encoder, SavedUniverse, UNIVERSES, Unencoded, Universes};
use crate::ui::Context;
use crate::ui::pending::Pending;

/// A held key must not keep the disk busy, so each save is followed by a rest, which is longer for a large one.
const SHORTEST_REST: Duration = Duration::from_millis(100);
const BYTES_PER_MILLISECOND_OF_REST: usize = 10_000;

pub struct Saver {
    is_changed: bool,
    is_in_use: bool,
    rests_until: Option<Instant>,
    /// Oldest first. The first is being encoded.
    queue: VecDeque<Arc<Unencoded>>,
    encoded: Pending<Result<SavedUniverse, WriteError>>,
    encoder: Arc<Mutex<Encoder>>,
    resources: Resources,
}

impl Saver {
    pub fn new(resources: Resources) -> Self {
        let (queue, encoded, encoder) = Default::default();
        Self { is_changed: false, is_in_use: false, rests_until: None, queue, encoded, encoder, resources }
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
    pub fn take_turn(&mut self, now: Instant) -> bool {
        let is_due = self.deadline(now).is_some_and(|due| due <= now);
        if is_due {
            (self.is_changed, self.rests_until) = (false, Some(now + SHORTEST_REST));
        }
        is_due
    }

    pub fn push(&mut self, save: Box<Unencoded>) {
        self.queue.push_back(save.into());
    }

    pub fn refresh(&mut self, cx: &mut Context) {
        if let Some(encoded) = self.encoded.take() {
            self.queue.pop_front();
            let rest = encoded.as_ref().map_or(0, SavedUniverse::bytes) / BYTES_PER_MILLISECOND_OF_REST;
            self.rests_until = self.rests_until.max(Some(cx.clock.now + Duration::from_millis(rest as u64)));
            match encoded.map(|saved| storing(vec![saved], cx.profile.get(UNIVERSES))) {
                Ok(Some(change)) => cx.profile.change(change),
                Ok(None) => {}
                Err(error) => cx.warn(format!("Not saved: {error}.")),
            }
        }
        if let Some(save) = self.queue.front().filter(|_| !self.encoded.is_waiting()) {
            let (save, encoder, resources) = (save.clone(), self.encoder.clone(), self.resources);
            self.encoded = cx.spawn(move |control| lock(&encoder).encode(&save, resources.budget(control)));
        }
    }

    /// Has the disk's thread do the worker's last work, and store the last save of each universe.
    pub fn finish(&mut self, last_work: impl FnOnce() -> Vec<WorkerEvent> + Send + 'static, cx: &mut Context) {
        let (mut saves, encoder, resources) =
            (Vec::from_iter(self.queue.drain(..)), self.encoder.clone(), self.resources);
        let stored = cx.profile.get(UNIVERSES).cloned();
        cx.finish(move || {
            for event in last_work() {
                if let WorkerEvent::ToSave(save) = event {
                    saves.push(save.into());
                }
            }
            let latest = saves.chunk_by(|a, b| a.id == b.id).filter_map(<[_]>::last);
            let encoded = latest.map(|save| lock(&encoder).encode(save, resources.budget(&Control::new())));
            let saves = encoded.collect::<Result<_, _>>().map_err(|error| format!("Not saved: {error}."))?;
            Ok(storing(saves, stored.as_ref()))
        });
    }
}

fn storing(saves: Vec<SavedUniverse>, stored: Option<&Universes>) -> Option<Change> {
    let stored = stored.map_or(&[][..], |stored| &stored.list);
    let known = |id| stored.iter().find(|known| known.id == id).map(|known| known.present.clone());
    let saves = saves.into_iter().filter(|saved| stored.first() != Some(saved));
    let saves: Vec<_> = saves.map(|saved| (known(saved.id), saved)).collect();
    (!saves.is_empty()).then(|| {
        UNIVERSES.amend(move |universes| {
            for (known, saved) in &saves {
                universes.merge(saved.clone(), known.as_ref());
            }
        })
    })
}
