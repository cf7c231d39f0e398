//! Saves on their way to the disk.

use std::collections::VecDeque;
use std::fmt::Display;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::{Revision, SavedUniverse, UNIVERSES, Universes};
use crate::engine::Limits;
use crate::engine::text::listed;
use crate::profile::Change;
use crate::profile::statistics::GameId;

const MOST_REMEMBERED_DROPS: usize = 32;

/// Turns saves into changes of the file, each of which includes the earlier ones that are not yet written. So while
/// the disk is stuck only the last change is held, and that is no larger than the file. Clones share their state.
#[derive(Clone, Default)]
pub struct UniverseWrites(Arc<Mutex<Shared>>);

#[derive(Default)]
struct Shared {
    /// The saves of the last change. The change owns them, so they are gone once it is written.
    unwritten: Weak<Vec<Revision>>,
    /// A change that fails to be written is made again, and finds the same drops again. The latest first.
    drops: VecDeque<Dropped>,
}

struct Dropped {
    id: GameId,
    untold: Option<String>,
}

impl UniverseWrites {
    pub fn change(&self, latest: Vec<Revision>, limits: Limits) -> Change {
        let mut revisions = self.lock().unwritten.upgrade().as_deref().cloned().unwrap_or_default();
        for revision in latest {
            revisions.retain(|earlier| earlier.saved.id != revision.saved.id);
            revisions.push(revision);
        }
        let mut kept = Universes::default();
        self.keep_all(&revisions, &mut kept, &limits);
        revisions.retain(|revision| kept.list.iter().any(|saved| saved.id == revision.saved.id));
        let (revisions, writes) = (Arc::new(revisions), self.clone());
        self.lock().unwritten = Arc::downgrade(&revisions);
        UNIVERSES.merge(move |universes| writes.keep_all(&revisions, universes, &limits))
    }

    /// Names the drawings that have had to make room since the last call. A change finds them as it is written.
    pub fn take_dropped(&self) -> Vec<String> {
        self.lock().drops.iter_mut().rev().filter_map(|dropped| dropped.untold.take()).collect()
    }

    /// Takes the saves into `known`, this copy's view of the file, and gives the change for the file itself if any is new.
    /// `are_last` says that the player has left these universes.
    pub fn change_for(
        &self,
        revisions: Vec<Revision>,
        are_last: bool,
        unopened: &mut Vec<Revision>,
        known: &mut Universes,
        limits: Limits,
    ) -> Option<Change> {
        // Another copy may have resumed a drawing that this one stored, and replaced it, which `known` would not show.
        let is_own_drawing =
            |saved: &SavedUniverse| saved.edited && known.list.iter().any(|stored| stored.id == saved.id);
        if revisions.iter().all(|revision| known.has_first(revision) && !(are_last && is_own_drawing(&revision.saved)))
        {
            return None;
        }
        let revisions = Vec::from_iter(unopened.drain(..).chain(revisions));
        for revision in &revisions {
            known.keep(revision, &limits);
        }
        Some(self.change(revisions, limits))
    }

    pub fn dropped_notice(&self) -> Option<String> {
        let dropped = self.take_dropped();
        (!dropped.is_empty()).then(|| format!("Recent is full, and has dropped {}.", listed(dropped, "and")))
    }

    fn keep_all(&self, revisions: &[Revision], universes: &mut Universes, limits: &Limits) {
        for SavedUniverse { id, title, summary, .. } in revisions.iter().flat_map(|next| universes.keep(next, limits)) {
            let drops = &mut self.lock().drops;
            if drops.iter().all(|known| known.id != id) {
                drops.push_front(Dropped { id, untold: Some(format!("{title:.40} ({summary:.60})")) });
                drops.truncate(MOST_REMEMBERED_DROPS);
            }
        }
    }

    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub fn not_saved(cause: impl Display) -> String {
    format!("This universe is not saved: {cause}. The last save stays as it is.")
}
