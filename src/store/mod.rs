//! Files on disk: where they are, and how they are read and written so that nothing is lost.

pub mod patterns;

mod atomic;
mod backlog;
mod paths;
mod versioned;

use std::fs;
use std::io::{self, Write as _};

pub use backlog::{Backlog, Write};
pub use paths::Paths;
pub use versioned::Trouble;
use versioned::Versioned;

use crate::engine::text;
use crate::profile::settings::{self, Config, Edit};
use crate::profile::{self, AnySlot, Change, Contents, Fault, Profile, Slot, Stored};

/// The player's files.
#[derive(Clone)]
pub struct Store {
    pub paths: Paths,
}

impl Store {
    /// Reads the statistics and the saved games. What cannot be read is reported and left out.
    pub fn games(&self, report: &mut dyn FnMut(Trouble)) -> Profile {
        let mut profile = Profile::default();
        let mut slots = profile::slots();
        slots.sort_by_cached_key(|slot| {
            fs::metadata(self.paths.data.join(slot.file)).and_then(|file| file.modified()).ok()
        });
        for slot in slots {
            match self.file(slot).load(parser(slot)) {
                Ok(contents) => contents.into_iter().for_each(|contents| profile.insert(slot, contents)),
                Err(trouble) => report(trouble),
            }
        }
        profile
    }

    /// Reads one slot, and sets its file aside if it is damaged.
    pub fn load<T: Stored + Default>(&self, slot: Slot<T>) -> Result<T, Trouble> {
        self.file(slot.any()).load(parser(slot.any())).map(value_of)
    }

    /// Reads one slot and changes nothing, for a command that only prints.
    pub fn peek<T: Stored + Default>(&self, slot: Slot<T>) -> Result<T, Trouble> {
        self.file(slot.any()).peek(parser(slot.any())).map(value_of)
    }

    pub fn config(&self) -> Result<Config, Trouble> {
        Ok(self.config_file().load(|bytes| Config::parse(&text::decode(bytes)))?.unwrap_or_default())
    }

    /// Finds out early whether the data folder is read-only or full.
    pub fn check_writable(&self) -> Result<(), Trouble> {
        let folder = self.paths.data.clone();
        let probe = fs::create_dir_all(&folder).and_then(|()| tempfile::tempfile_in(&folder)?.write_all(b"?"));
        probe.map_err(|cause| Trouble::Unwritable { folder, cause })
    }

    fn file(&self, slot: AnySlot) -> Versioned {
        Versioned::new(&self.paths.data, slot.file)
    }

    fn config_file(&self) -> Versioned {
        Versioned::new(&self.paths.config, Paths::CONFIG_FILE)
    }

    fn change(&self, change: &Change, report: &mut dyn FnMut(Trouble)) -> Result<(), Trouble> {
        let slot = change.slot();
        self.file(slot).rewrite(parser(slot), report, |before| {
            let after = match change {
                Change::Remove(_, game) => match &before {
                    Some(other) if (slot.game)(other) != Some(*game) => other,
                    _ => return Ok(None),
                },
                Change::Replace(_, contents) => contents,
                Change::Amend(_, amended) => &amended(before.as_ref()),
            };
            (slot.print)(after).map(|text| Some(text.into_bytes())).map_err(io::Error::other)
        })
    }

    fn edit_config(&self, edit: &Edit, report: &mut dyn FnMut(Trouble)) -> Result<(), Trouble> {
        self.config_file().rewrite(
            |bytes| settings::edited(&text::decode(bytes), edit),
            report,
            |edited| {
                let text = edited.map_or_else(|| settings::edited("", edit), Ok).map_err(io::Error::other)?;
                Ok(Some(text.into_bytes()))
            },
        )
    }
}

fn value_of<T: Stored + Default>(contents: Option<Contents>) -> T {
    contents.and_then(|contents| contents.downcast_ref().cloned()).unwrap_or_default()
}

fn parser(slot: AnySlot) -> impl Fn(&[u8]) -> Result<Contents, Fault> {
    move |bytes| (slot.parse)(&text::decode(bytes))
}

#[cfg(test)]
mod tests;
