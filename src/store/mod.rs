//! Files on disk: where they are, and how they are read and written so that nothing is lost.

pub mod club;
pub mod patterns;

mod atomic;
mod backlog;
mod paths;
mod rule_folders;
mod stored_file;

use std::fs;
use std::io::{self, Write as _};

pub use backlog::{Backlog, Write};
pub use paths::Paths;
pub use rule_folders::RuleFolders;
pub use stored_file::FileError;
use stored_file::StoredFile;

use crate::engine::{Limits, text};
use crate::profile::settings::{self, Config, Edit};
use crate::profile::{AnySlot, Change, ContentError, Contents, Profile, Slot, Stored};

/// The player's files.
#[derive(Clone)]
pub struct Store {
    pub paths: Paths,
    pub limits: Limits,
}

impl Store {
    /// Reads these slots. What cannot be read is reported and left out, and a damaged file is set aside.
    pub fn load(&self, mut slots: Vec<AnySlot>, report: &mut dyn FnMut(FileError)) -> Profile {
        let mut profile = Profile::default();
        slots.sort_by_cached_key(|slot| {
            fs::metadata(self.paths.data.join(slot.file)).and_then(|file| file.modified()).ok()
        });
        for slot in slots {
            match self.file(slot).load(self.parser(slot)) {
                Ok(Some(contents)) => profile.insert(slot, contents),
                Ok(None) => {}
                Err(error) => report(error),
            }
        }
        profile
    }

    /// Reads one slot and changes nothing, for a command that only prints.
    pub fn peek<T: Stored + Default>(&self, slot: Slot<T>) -> Result<T, FileError> {
        let contents = self.file(slot.any()).peek(self.parser(slot.any()))?;
        Ok(contents.and_then(|contents| contents.downcast_ref().cloned()).unwrap_or_default())
    }

    /// Like [`Self::peek`], for several slots.
    pub fn peek_all(&self, slots: impl IntoIterator<Item = AnySlot>, profile: &mut Profile) -> Vec<FileError> {
        let mut errors = Vec::new();
        for slot in slots {
            match self.file(slot).peek(self.parser(slot)) {
                Ok(Some(contents)) => profile.insert(slot, contents),
                Ok(None) => {}
                Err(error) => errors.push(error),
            }
        }
        errors
    }

    pub fn config(&self) -> Result<Config, FileError> {
        Ok(self.config_file().load(|bytes| Config::parse(&text::decode(bytes)))?.unwrap_or_default())
    }

    /// Changes nothing, and leaves it to [`Self::config`] to say what is wrong.
    pub fn peek_config(&self) -> Option<Config> {
        self.config_file().peek(|bytes| Config::parse(&text::decode(bytes))).ok()?
    }

    /// Finds out early whether the data folder is read-only or full.
    pub fn check_writable(&self) -> Result<(), FileError> {
        let folder = self.paths.data.clone();
        let probe = fs::create_dir_all(&folder).and_then(|()| tempfile::tempfile_in(&folder)?.write_all(b"?"));
        probe.map_err(|cause| FileError::Unwritable { folder, cause })
    }

    fn file(&self, slot: AnySlot) -> StoredFile {
        StoredFile::new(&self.paths.data, slot.file, (slot.most_bytes)(&self.limits))
    }

    fn config_file(&self) -> StoredFile {
        StoredFile::new(&self.paths.config, Paths::CONFIG_FILE, self.limits.stored_bytes)
    }

    fn parser(&self, slot: AnySlot) -> impl Fn(&[u8]) -> Result<Contents, ContentError> {
        move |bytes| (slot.parse)(&text::decode(bytes), &self.limits)
    }

    fn change(&self, change: &Change, report: &mut dyn FnMut(FileError)) -> Result<(), FileError> {
        let slot = change.slot();
        self.file(slot).rewrite(self.parser(slot), report, |before| {
            let text = change.applied_to(before).as_ref().map(slot.print).transpose().map_err(io::Error::other)?;
            Ok(text.map(String::into_bytes))
        })
    }

    fn edit_config(&self, edit: &Edit, report: &mut dyn FnMut(FileError)) -> Result<(), FileError> {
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

#[cfg(test)]
mod tests;
