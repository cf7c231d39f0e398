//! Files that the player names. The runtime provides them, and only background jobs call it.

use crate::engine::Control;
use crate::engine::life::formats::{Reading, TableFinder};
use crate::engine::life::picture::Facts;
use crate::engine::life::{AnyPattern, Budget};

/// Paths are as the player typed them, and errors are worded for the player.
pub trait Files: Send + Sync {
    /// Finds the rule tables that pasted patterns and typed rules name. A hosted game has none.
    fn tables(&self) -> Option<&dyn TableFinder> {
        None
    }

    /// An empty `folder` is the working directory.
    fn list(&self, folder: &str, control: &Control) -> Result<Vec<FolderEntry>, String>;

    fn read(&self, path: &str, budget: Budget) -> Result<PathOutcome<Reading>, String>;

    /// Makes the bytes for a file of that name, unless something is in its way. This can take long.
    fn encode(
        &self,
        path: &str,
        pattern: &AnyPattern,
        overwrite: bool,
        budget: Budget,
    ) -> Result<PathOutcome<Encoded>, String>;

    fn write(&self, path: &str, bytes: &[u8], overwrite: bool) -> Result<PathOutcome<()>, String>;
}

pub struct Encoded {
    pub bytes: Vec<u8>,
    /// About what the format loses.
    pub warnings: Vec<String>,
    pub picture: Option<Facts>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FolderEntry {
    /// A folder's name ends with `/`.
    pub name: String,
    pub bytes: u64,
}

pub enum PathOutcome<T> {
    Done(T),
    Folder,
    /// Writing would replace a file.
    Taken,
}

/// A path without the quotes that a file manager puts around it when it is dropped on the terminal.
pub fn unquoted(path: &str) -> &str {
    let path = path.trim();
    ['\'', '"'].iter().find_map(|&quote| path.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(path)
}

/// Stands in until the runtime provides the disk.
pub struct NoFiles;

const NONE: &str = "there are no files here";

impl Files for NoFiles {
    fn list(&self, _folder: &str, _control: &Control) -> Result<Vec<FolderEntry>, String> {
        Err(NONE.into())
    }

    fn read(&self, _path: &str, _budget: Budget) -> Result<PathOutcome<Reading>, String> {
        Err(NONE.into())
    }

    fn encode(
        &self,
        _path: &str,
        _pattern: &AnyPattern,
        _overwrite: bool,
        _budget: Budget,
    ) -> Result<PathOutcome<Encoded>, String> {
        Err(NONE.into())
    }

    fn write(&self, _path: &str, _bytes: &[u8], _overwrite: bool) -> Result<PathOutcome<()>, String> {
        Err(NONE.into())
    }
}
