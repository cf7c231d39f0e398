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
pub struct Backlog(Vec<Write>);

impl Backlog {
    pub fn push(&mut self, write: Write) {
        self.0.retain(|earlier| !write.supersedes(earlier));
        self.0.push(write);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Writes all that it can, in order, and reports what goes wrong.
    pub fn flush(&mut self, store: &Store, report: &mut dyn FnMut(Trouble)) {
        let mut result_is_waiting = false;
        self.0.retain(|write| {
            let written = match write {
                // A finished game stays on the disk until its result is there.
                Write::Data(Change::Remove(_)) if result_is_waiting => return true,
                Write::Data(change) => store.change(change, report),
                Write::Config(edit) => store.edit_config(edit, report),
            };
            let Err(trouble) = written else { return false };
            let worth_retrying = !matches!(trouble, Trouble::Unusable { fault: Fault::Newer(_), .. });
            result_is_waiting |= worth_retrying && matches!(write, Write::Data(Change::Amend(..)));
            report(trouble);
            worth_retrying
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
