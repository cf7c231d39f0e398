//! Files on disk: where they are, and how they are read and written so that nothing is lost.

pub mod atomic;

mod backlog;
mod paths;
mod versioned;

use std::fs;
use std::io::{self, Write as _};

pub use backlog::{Backlog, Write};
pub use paths::Paths;
pub use versioned::{Trouble, Versioned};

use crate::engine::text;
use crate::profile::settings::{self, Config, Edit, Problem};
use crate::profile::statistics::{STATISTICS, Statistics};
use crate::profile::{self, AnySlot, Change, Contents, Fault, Profile, Slot, Stored};

/// The player's files.
#[derive(Clone)]
pub struct Store {
    pub paths: Paths,
}

/// What was found at start-up.
pub struct Loaded {
    pub profile: Profile,
    pub troubles: Vec<Trouble>,
    pub config_problems: Vec<Problem>,
}

impl Store {
    /// A file in the data folder.
    pub fn file(&self, name: &str) -> Versioned {
        Versioned::new(&self.paths.data, name)
    }

    /// Reads everything. What cannot be read is reported, and its default stands in.
    pub fn load(&self) -> Loaded {
        let mut troubles = Vec::new();
        let config = self.config().map_err(|trouble| troubles.push(trouble)).unwrap_or_default();
        let mut profile = Profile::default();
        (profile.settings, profile.key_choices) = (config.settings, config.key_choices);
        let mut slots = profile::slots();
        slots.sort_by_cached_key(|slot| {
            fs::metadata(self.paths.data.join(slot.file)).and_then(|file| file.modified()).ok()
        });
        for slot in slots {
            match self.file(slot.file).load(parser(slot)) {
                Ok(Some(contents)) => profile.insert(slot, contents),
                Ok(None) => {}
                Err(trouble) => troubles.push(trouble),
            }
        }
        Loaded { profile, troubles, config_problems: config.problems }
    }

    /// A damaged config stays where it is, because it is most likely a slip that its author wants to mend.
    pub fn config(&self) -> Result<Config, Trouble> {
        Ok(self.config_file().peek(|bytes| Config::parse(&text::decode(bytes)))?.unwrap_or_default())
    }

    pub fn statistics(&self) -> Result<Statistics, Trouble> {
        let contents = self.file(STATISTICS.any().file).peek(parser(STATISTICS.any()))?;
        Ok(contents.and_then(|contents| contents.downcast_ref().cloned()).unwrap_or_default())
    }

    /// Reads a slot that start-up leaves alone.
    pub fn read_late<T: Stored + Default>(&self, slot: Slot<T>) -> Result<T, Trouble> {
        let contents = self.file(slot.any().file).load(parser(slot.any()))?;
        Ok(contents.and_then(|contents| contents.downcast_ref().cloned()).unwrap_or_default())
    }

    /// Finds out early whether the data folder is read-only or full.
    pub fn check_writable(&self) -> Result<(), Trouble> {
        let folder = self.paths.data.clone();
        let probe = fs::create_dir_all(&folder).and_then(|()| tempfile::tempfile_in(&folder)?.write_all(b"?"));
        probe.map_err(|cause| Trouble::Unwritable { folder, cause })
    }

    fn config_file(&self) -> Versioned {
        Versioned::new(&self.paths.config, Paths::CONFIG_FILE)
    }

    fn change(&self, change: &Change, report: &mut dyn FnMut(Trouble)) -> Result<(), Trouble> {
        let slot = change.slot();
        self.file(slot.file).rewrite(parser(slot), report, |before| {
            let after = match change {
                Change::Remove(_) => return Ok(None),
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

fn parser(slot: AnySlot) -> impl Fn(&[u8]) -> Result<Contents, Fault> {
    move |bytes| (slot.parse)(&text::decode(bytes))
}

pub mod patterns;
#[cfg(test)]
mod tests;
