//! Writes that have yet to reach the disk. One that fails is tried again with the next, so a disk that is full
//! for a while loses nothing.

use std::collections::BTreeSet;

use super::{FileError, Paths, Store};
use crate::profile::settings::Edit;
use crate::profile::{AnySlot, Change, ContentError, Profile};

pub enum Write {
    Data(Change),
    Config(Edit),
}

#[derive(Default)]
pub struct Backlog {
    writes: Vec<Write>,
    /// Why the last flush left some writes undone.
    last_failure: Option<String>,
}

impl Backlog {
    pub fn push(&mut self, write: Write) {
        self.writes.retain(|earlier| !write.supersedes(earlier));
        self.writes.push(write);
    }

    /// Why something is unsaved, if anything is.
    pub fn last_failure(&self) -> Option<&str> {
        self.last_failure.as_deref()
    }

    /// Reads these slots as they will be once all is written.
    pub fn load(&self, store: &Store, slots: Vec<AnySlot>, report: &mut dyn FnMut(FileError)) -> Profile {
        let mut profile = store.load(slots.clone(), report);
        for write in &self.writes {
            if let Write::Data(change) = write
                && slots.iter().any(|slot| slot.file == change.slot().file)
            {
                profile.apply(change);
            }
        }
        profile
    }

    /// Writes all that it can, in order, and reports what goes wrong.
    pub fn flush(&mut self, store: &Store, report: &mut dyn FnMut(FileError)) {
        let (mut failed_files, mut result_is_waiting) = (BTreeSet::new(), false);
        self.last_failure = None;
        self.writes.retain(|write| {
            let written = match write {
                _ if failed_files.contains(write.file()) => return true,
                // Until a result is on the disk, its game can at least be finished again.
                Write::Data(Change::Remove(..)) if result_is_waiting => return true,
                Write::Data(change) => store.change(change, report),
                Write::Config(edit) => store.edit_config(edit, report),
            };
            let Err(error) = written else { return false };
            let may_pass = !matches!(
                error,
                FileError::Unusable { fault: ContentError::Newer(_) | ContentError::PastLimit(_), .. }
            );
            result_is_waiting |= may_pass && matches!(write, Write::Data(Change::Amend(..)));
            // The changes to a file depend on their order. Settings do not.
            if let Write::Data(_) = write {
                failed_files.insert(write.file());
            }
            self.last_failure = Some(error.to_string());
            report(error);
            true
        });
    }
}

impl Write {
    /// Whether `earlier` need not be written if this is.
    pub fn supersedes(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Data(change), Self::Data(earlier)) => change.supersedes(earlier),
            (Self::Config(edit), Self::Config(earlier)) => edit.path == earlier.path,
            _ => false,
        }
    }

    fn file(&self) -> &'static str {
        match self {
            Self::Data(change) => change.slot().file,
            Self::Config(_) => Paths::CONFIG_FILE,
        }
    }
}
