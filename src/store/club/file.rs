//! The database as a file: making it so that every member can use it, and noticing what is done to it from outside.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use super::error::{ClubError, Trouble};

pub const FILE: &str = "club.sqlite";
const SIGNATURE: &[u8] = b"SQLite format 3\0";

/// It has to outlive the connection: closing any handle on a file drops the process's locks on it.
pub struct ClubFile {
    pub path: PathBuf,
    handle: File,
    /// Only a club that is just starting has an empty file.
    pub may_be_empty: bool,
}

impl ClubFile {
    /// Makes an empty one if there is none.
    pub fn open(folder: &Path) -> Result<Self, ClubError> {
        let path = std::path::absolute(folder.join(FILE))?;
        fs::create_dir_all(folder)?;
        match File::create_new(&path) {
            Ok(_) => share_like(folder, &path, false),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            Err(error) => return Err(error.into()),
        }
        if !fs::metadata(&path)?.is_file() {
            return Err(Trouble::Damaged("it is not a file".into()).into());
        }
        Ok(Self { handle: File::open(&path)?, path, may_be_empty: true })
    }

    pub fn exists(folder: &Path) -> bool {
        folder.join(FILE).try_exists().unwrap_or(true)
    }

    pub fn bytes(&self) -> io::Result<u64> {
        Ok(self.handle.metadata()?.len())
    }

    /// SQLite would not notice while its log has the pages that it needs, and would later write over the file.
    pub fn check(&self) -> Result<(), ClubError> {
        let (mut handle, mut start) = (&self.handle, Vec::new());
        handle.rewind()?;
        handle.take(SIGNATURE.len() as u64).read_to_end(&mut start)?;
        if !self.is_in_place() {
            Err(Trouble::Replaced.into())
        } else if start == SIGNATURE || (start.is_empty() && self.may_be_empty) {
            Ok(())
        } else {
            Err(Trouble::Damaged("it is not a database".into()).into())
        }
    }

    #[cfg(unix)]
    fn is_in_place(&self) -> bool {
        use std::os::unix::fs::MetadataExt;
        let identity = |about: io::Result<fs::Metadata>| about.ok().map(|about| (about.dev(), about.ino()));
        identity(fs::metadata(&self.path)) == identity(self.handle.metadata())
    }

    #[cfg(not(unix))]
    fn is_in_place(&self) -> bool {
        self.path.exists()
    }
}

/// Whoever may write to the club's folder may use what we make in it, whatever our umask, and even if we are root.
#[cfg_attr(not(unix), expect(unused_variables, reason = "other systems pass permissions down by themselves"))]
pub fn share_like(folder: &Path, made: &Path, is_folder: bool) {
    #[cfg(unix)]
    if let Ok(about) = fs::metadata(folder) {
        use std::os::unix::fs::{MetadataExt, PermissionsExt, lchown};
        let _ = lchown(made, Some(about.uid()), Some(about.gid())).or_else(|_| lchown(made, None, Some(about.gid())));
        let mode = about.mode();
        let writers = 0o700 | if mode & 0o020 != 0 { 0o070 } else { 0 } | if mode & 0o002 != 0 { 0o007 } else { 0 };
        let shared = if is_folder { writers | mode & 0o2000 } else { writers & 0o666 };
        let _ = fs::set_permissions(made, fs::Permissions::from_mode(shared));
    }
}
