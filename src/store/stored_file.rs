//! One stored file, of any format. It is never overwritten if it is damaged, newer than we are, too large or unreadable.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use super::atomic;
use crate::profile::ContentError;

/// A copy of the program that is suspended while it holds the lock must not hang the others.
const LOCK_PATIENCE: Duration = Duration::from_secs(3);

pub struct StoredFile {
    folder: PathBuf,
    name: String,
    most_bytes: usize,
}

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("{name} {fault}. It is left as it is.")]
    Unusable { name: String, fault: ContentError },
    #[error("{name} {fault}. It is set aside as {kept_as}.")]
    SetAside { name: String, fault: ContentError, kept_as: String },
    #[error("{name} cannot be read: {}.", plainly(cause))]
    Unreadable { name: String, cause: io::Error },
    #[error("Cannot save in {}: {}.", folder.display(), plainly(cause))]
    Unwritable { folder: PathBuf, cause: io::Error },
}

pub(super) fn plainly(error: &io::Error) -> String {
    error.to_string().split(" (os error").take(1).collect()
}

impl StoredFile {
    pub(super) fn new(folder: &Path, name: &str, most_bytes: usize) -> Self {
        Self { folder: folder.to_owned(), name: name.to_owned(), most_bytes }
    }

    /// Reads the file, if there is one, and changes nothing.
    pub fn peek<T>(&self, parse: impl Fn(&[u8]) -> Result<T, ContentError>) -> Result<Option<T>, FileError> {
        let name = self.name.clone();
        if fs::metadata(self.path()).is_ok_and(|file| file.len() > self.most_bytes as u64) {
            return Err(self.too_large());
        }
        match fs::read(self.path()) {
            Ok(bytes) => parse(&bytes).map(Some).map_err(|fault| FileError::Unusable { name, fault }),
            Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
            Err(cause) => Err(FileError::Unreadable { name, cause }),
        }
    }

    /// Reads the file, if there is one, and sets it aside if it is damaged.
    pub fn load<T>(&self, parse: impl Fn(&[u8]) -> Result<T, ContentError>) -> Result<Option<T>, FileError> {
        let found = self.peek(&parse);
        if !matches!(found, Err(FileError::Unusable { fault: ContentError::Damaged(_), .. })) {
            return found;
        }
        // Another copy may have replaced the file since, so it is read again under the lock.
        self.lock().map_or(found, |_lock| self.load_locked(parse))
    }

    /// Replaces the file with what `after` makes of its contents, or removes it for `None`, while other copies of
    /// the program wait. A damaged file is first set aside, which is told to `report`.
    pub fn rewrite<T>(
        &self,
        parse: impl Fn(&[u8]) -> Result<T, ContentError>,
        report: &mut dyn FnMut(FileError),
        after: impl FnOnce(Option<T>) -> io::Result<Option<Vec<u8>>>,
    ) -> Result<(), FileError> {
        let unwritable = |cause| FileError::Unwritable { folder: self.folder.clone(), cause };
        let _lock = self.lock().map_err(unwritable)?;
        let before = match self.load_locked(parse) {
            Err(set_aside @ FileError::SetAside { .. }) => {
                report(set_aside);
                None
            }
            found => found?,
        };
        let existed = before.is_some();
        let written = match after(before).map_err(unwritable)? {
            Some(bytes) if bytes.len() > self.most_bytes => return Err(self.too_large()),
            Some(bytes) => atomic::write(&self.path(), &bytes),
            None if existed => fs::remove_file(self.path()),
            None => Ok(()),
        };
        written.map_err(unwritable)
    }

    fn too_large(&self) -> FileError {
        let limit = match self.most_bytes >> 20 {
            0 => format!("{} KiB", self.most_bytes >> 10),
            mebibytes => format!("{mebibytes} MiB"),
        };
        FileError::Unusable { name: self.name.clone(), fault: ContentError::PastLimit(limit) }
    }

    fn path(&self) -> PathBuf {
        self.folder.join(&self.name)
    }

    fn load_locked<T>(&self, parse: impl Fn(&[u8]) -> Result<T, ContentError>) -> Result<Option<T>, FileError> {
        self.peek(parse).map_err(|error| match error {
            FileError::Unusable { name, fault: fault @ ContentError::Damaged(_) } => match self.set_aside() {
                Ok(kept_as) => FileError::SetAside { name, fault, kept_as },
                Err(_) => FileError::Unusable { name, fault },
            },
            other => other,
        })
    }

    fn set_aside(&self) -> io::Result<String> {
        let mut kept_as = format!("{}.damaged", self.name);
        for number in 2.. {
            if !self.folder.join(&kept_as).exists() {
                break;
            }
            kept_as = format!("{}.damaged-{number}", self.name);
        }
        fs::rename(self.path(), self.folder.join(&kept_as)).map(|()| kept_as)
    }

    /// Makes the file's folder if need be. The lock lasts until the result is dropped.
    fn lock(&self) -> io::Result<File> {
        fs::create_dir_all(self.path().parent().unwrap_or(&self.folder))?;
        let lock = File::options().create(true).append(true).open(self.folder.join(".lock"))?;
        let start = Instant::now();
        loop {
            match lock.try_lock() {
                // Where the file system has no locks, atomic writes are the best that we can do.
                Ok(()) | Err(TryLockError::Error(_)) => return Ok(lock),
                Err(TryLockError::WouldBlock) if start.elapsed() < LOCK_PATIENCE => {
                    thread::sleep(Duration::from_millis(2))
                }
                Err(TryLockError::WouldBlock) => return Err(io::Error::other("another pegboard holds the lock")),
            }
        }
    }
}
