//! Files that the player names.

use std::fs;
use std::path::{Path, PathBuf};

use crate::engine::life::formats::{ReadOptions, Reading};
use crate::engine::life::{Budget, Pattern};
use crate::engine::{Control, Limits};
use crate::store::patterns::{self, PatternFileError};
use crate::ui::files::{Files, FolderEntry, Found};

const MOST_ENTRIES: usize = 20_000;

pub struct Disk {
    pub limits: Limits,
}

fn worded(error: impl Into<PatternFileError>) -> String {
    error.into().to_string()
}

impl Disk {
    /// Every path goes through here, so a hosted game cannot name a file even if a screen lets it try.
    fn resolve(&self, typed: &str) -> Result<PathBuf, String> {
        match (Path::new(typed).strip_prefix("~"), typed) {
            _ if !self.limits.allows_files => Err("a hosted game has no files".into()),
            (Ok(rest), _) => Ok(dirs::home_dir().ok_or("the home folder is not known")?.join(rest)),
            (_, "") => Ok(".".into()),
            _ => Ok(typed.into()),
        }
    }
}

impl Files for Disk {
    fn list(&self, folder: &str, control: &Control) -> Result<Vec<FolderEntry>, String> {
        let found = fs::read_dir(self.resolve(folder)?).map_err(worded)?.flatten().take(MOST_ENTRIES);
        let described = found.take_while(|_| !control.is_cancelled()).filter_map(|entry| {
            let (name, about) = (entry.file_name().into_string().ok()?, fs::metadata(entry.path()).ok()?);
            Some(FolderEntry { name: if about.is_dir() { name + "/" } else { name }, bytes: about.len() })
        });
        let mut entries: Vec<_> = described.collect();
        entries.sort_by_cached_key(|entry| (!entry.name.ends_with('/'), entry.name.to_lowercase()));
        entries.insert(0, FolderEntry { name: "../".into(), bytes: 0 });
        Ok(entries)
    }

    fn read(&self, path: &str, budget: Budget) -> Result<Found<Reading>, String> {
        let path = self.resolve(path)?;
        match fs::metadata(&path).map_err(worded)? {
            found if found.is_dir() => Ok(Found::Folder),
            // A pipe could block for ever, and a terminal would take the player's keys.
            found if !found.is_file() => Err("it is not an ordinary file".into()),
            _ => {
                let reading = patterns::read(&path, ReadOptions { rule: None, budget }).map_err(worded)?;
                Ok(Found::Done(patterns::named_after(reading, &path)))
            }
        }
    }

    fn write(&self, path: &str, pattern: &Pattern, overwrite: bool) -> Result<Found<Vec<String>>, String> {
        let path = self.resolve(path)?;
        match fs::metadata(&path) {
            Ok(found) if found.is_dir() => Ok(Found::Folder),
            Ok(found) if !found.is_file() => Err("it is not an ordinary file".into()),
            Ok(_) if !overwrite => patterns::check_writable(&path).map(|_| Found::Taken).map_err(worded),
            _ => patterns::write(&path, pattern, Default::default()).map(Found::Done).map_err(worded),
        }
    }
}
