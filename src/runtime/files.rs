//! Files that the player names.

use std::fs;
use std::path::{Path, PathBuf};

use crate::engine::life::formats::{ReadOptions, Reading, TableFinder, WriteOptions};
use crate::engine::life::{AnyPattern, Budget};
use crate::engine::{Control, Limits};
use crate::store::RuleFolders;
use crate::store::patterns::{self, Packing, PatternFileError};
use crate::ui::files::{Encoded, Files, FolderEntry, PathOutcome};

const MOST_ENTRIES: usize = 20_000;

pub struct Disk {
    pub limits: Limits,
    pub rule_folders: RuleFolders,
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

    /// Does `work` if a file may be written at that path.
    fn if_writable<T>(
        &self,
        path: &str,
        overwrite: bool,
        work: impl FnOnce(&Path, Packing) -> Result<T, PatternFileError>,
    ) -> Result<PathOutcome<T>, String> {
        let path = self.resolve(path)?;
        let packing = || patterns::check_writable(&path).map_err(worded);
        match fs::metadata(&path) {
            Ok(found) if found.is_dir() => Ok(PathOutcome::Folder),
            Ok(found) if !found.is_file() => Err("it is not an ordinary file".into()),
            Ok(_) if !overwrite => packing().map(|_| PathOutcome::Taken),
            _ => work(&path, packing()?).map(PathOutcome::Done).map_err(worded),
        }
    }
}

impl Files for Disk {
    fn tables(&self) -> Option<&dyn TableFinder> {
        self.limits.allows_files.then_some(&self.rule_folders)
    }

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

    fn read(&self, path: &str, budget: Budget) -> Result<PathOutcome<Reading>, String> {
        let path = self.resolve(path)?;
        match fs::metadata(&path).map_err(worded)? {
            found if found.is_dir() => Ok(PathOutcome::Folder),
            // A pipe could block for ever, and a terminal would take the player's keys.
            found if !found.is_file() => Err("it is not an ordinary file".into()),
            _ => {
                let tables = self.rule_folders.beside(&path);
                let options = ReadOptions { tables: Some(&tables), ..ReadOptions::within(budget) };
                let reading = patterns::read(&path, options).map_err(worded)?;
                Ok(PathOutcome::Done(patterns::named_after(reading, &path)))
            }
        }
    }

    fn encode(
        &self,
        path: &str,
        pattern: &AnyPattern,
        overwrite: bool,
        budget: Budget,
    ) -> Result<PathOutcome<Encoded>, String> {
        self.if_writable(path, overwrite, |_, packing| {
            let (bytes, warnings, picture) =
                patterns::encode(pattern, packing, WriteOptions { budget, ..WriteOptions::default() })?;
            Ok(Encoded { bytes, warnings, picture })
        })
    }

    fn write(&self, path: &str, bytes: &[u8], overwrite: bool) -> Result<PathOutcome<()>, String> {
        self.if_writable(path, overwrite, |path, _| patterns::write_bytes(path, bytes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn encoding_for_a_life_file_obeys_its_control() {
        let (disk, control, folder) = (
            Disk { limits: Limits::LOCAL, rule_folders: RuleFolders::default() },
            Control::new(),
            tempfile::tempdir().unwrap(),
        );
        let (path, pattern) = (folder.path().join("row.rle.gz"), "3o!".parse().unwrap());
        let encode = || disk.encode(path.to_str().unwrap(), &pattern, false, Budget::new(usize::MAX, &control));
        assert!(matches!(encode(), Ok(PathOutcome::Done(_))) && !path.exists());
        control.cancel();
        assert!(encode().is_err());
    }

    #[test]
    fn a_name_that_asks_for_a_picture_gets_one_unless_the_game_is_hosted() {
        let folder = tempfile::tempdir().unwrap();
        let (path, pattern) = (folder.path().join("row.gif"), "3o!".parse().unwrap());
        let encode = |limits| {
            let disk = Disk { limits, rule_folders: RuleFolders::default() };
            disk.encode(path.to_str().unwrap(), &pattern, false, Budget::default())
        };
        let Ok(PathOutcome::Done(Encoded { bytes, picture, .. })) = encode(Limits::LOCAL) else { panic!("no picture") };
        assert!(bytes.starts_with(b"GIF") && picture.unwrap().frames == 2);
        assert!(encode(Limits::HOSTED).is_err());
    }
}
