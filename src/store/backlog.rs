//! Writes that have yet to reach the disk. One that fails is tried again with the next, so a disk that is full
//! for a while loses nothing.

use super::{Store, Trouble};
use crate::profile::settings::Edit;
use crate::profile::{Change, Fault};

pub enum Write {
    Data(Change),
    Config(Edit),
}

#[derive(Default)]
pub struct Backlog {
    writes: Vec<Write>,
    /// Why the last flush left some.
    obstacle: Option<String>,
}

impl Backlog {
    pub fn push(&mut self, write: Write) {
        self.writes.retain(|earlier| !write.supersedes(earlier));
        self.writes.push(write);
    }

    /// Why something is unsaved, if anything is.
    pub fn shortfall(&self) -> Option<&str> {
        self.obstacle.as_deref()
    }

    /// Writes all that it can, in order, and reports what goes wrong.
    pub fn flush(&mut self, store: &Store, report: &mut dyn FnMut(Trouble)) {
        let mut result_is_waiting = false;
        self.obstacle = None;
        self.writes.retain(|write| {
            let written = match write {
                // Until a result is on the disk, its game can at least be finished again.
                Write::Data(Change::Remove(..)) if result_is_waiting => return true,
                Write::Data(change) => store.change(change, report),
                Write::Config(edit) => store.edit_config(edit, report),
            };
            let Err(trouble) = written else { return false };
            let may_pass = !matches!(trouble, Trouble::Unusable { fault: Fault::Newer(_), .. });
            result_is_waiting |= may_pass && matches!(write, Write::Data(Change::Amend(..)));
            self.obstacle = Some(trouble.to_string());
            report(trouble);
            true
        });
    }
}

impl Write {
    fn supersedes(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Data(Change::Replace(slot, _)), Self::Data(earlier)) => slot.file == earlier.slot().file,
            (Self::Config(edit), Self::Config(earlier)) => edit.path == earlier.path,
            _ => false,
        }
    }
}
