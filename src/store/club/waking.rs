//! How one login wakes others, with no daemon and no polling: each listens on a named pipe in the club's folder.
//!
//! A caller opens the pipe before it commits, and a listener wakes when the pipe is closed. The system closes it for a
//! caller that is killed, so no change goes unannounced. Pipes, unlike inotify, have no limit for each user.

use std::ffi::CString;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileTypeExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::thread;

use super::credential::Credential;
use super::database::Audience;
use super::file::share_like;

const FOLDER: &str = "logins";
/// A pipe is named after its member, and has a second name with this word while its login shows the tables.
const TABLES: &str = "tables";

pub struct Listener {
    pipe: PathBuf,
    name_for_tables: PathBuf,
}

impl Listener {
    /// Calls `wake` on another thread after each change, until it returns false.
    pub fn start(club: &Path, credential: &Credential, wake: impl Fn() -> bool + Send + 'static) -> io::Result<Self> {
        let (folder, login) = (club.join(FOLDER), rand::random::<u64>());
        if fs::create_dir(&folder).is_ok() {
            share_like(club, &folder, true);
        }
        let [draft, pipe, name_for_tables] =
            ["", &credential.tag(), TABLES].map(|it| folder.join(format!("{it}.{login:x}")));
        let path = CString::new(draft.as_os_str().as_bytes())?;
        // SAFETY: the path ends in a zero byte, and lives through the call.
        if unsafe { libc::mkfifo(path.as_ptr(), 0o600) } != 0 {
            return Err(io::Error::last_os_error());
        }
        share_like(club, &draft, false);
        // A pipe that nobody reads is taken for a dead login's, so it gets its name only once it is open.
        let mut reader = open(OpenOptions::new().read(true), &draft)?;
        fs::rename(draft, &pipe)?;
        let listener = Self { pipe: pipe.clone(), name_for_tables };
        thread::spawn(move || {
            // The end of a pipe shows until it is opened anew.
            while let Ok(fresh) =
                wait_for_callers(&mut reader).and_then(|()| open(OpenOptions::new().read(true), &pipe))
            {
                reader = fresh;
                if !wake() {
                    break;
                }
            }
        });
        Ok(listener)
    }

    /// False if somebody has removed the pipe.
    pub fn is_reachable(&self) -> bool {
        self.pipe.exists()
    }

    pub fn hear_of_tables(&self, is_wanted: bool) {
        let _ = if is_wanted {
            fs::hard_link(&self.pipe, &self.name_for_tables)
        } else {
            fs::remove_file(&self.name_for_tables)
        };
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.hear_of_tables(false);
        // The thread wakes, finds the pipe gone, and ends.
        let _last_call = open_to_call(&self.pipe);
        let _ = fs::remove_file(&self.pipe);
    }
}

fn open(options: &mut OpenOptions, pipe: &Path) -> io::Result<File> {
    options.custom_flags(libc::O_NONBLOCK | libc::O_NOFOLLOW).open(pipe)
}

/// Returns once somebody has opened the pipe and everybody has closed it.
fn wait_for_callers(pipe: &mut File) -> io::Result<()> {
    loop {
        let mut watched = libc::pollfd { fd: pipe.as_raw_fd(), events: libc::POLLIN, revents: 0 };
        // SAFETY: it is given one `pollfd`, which lives through the call.
        unsafe { libc::poll(&raw mut watched, 1, -1) };
        match pipe.read(&mut [0; 256]) {
            Ok(0) => return Ok(()),
            Err(error) if !matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted) => {
                return Err(error);
            }
            _ => {}
        }
    }
}

/// The byte stays in the pipe, so a call is not lost while the listener opens it anew.
fn open_to_call(pipe: &Path) -> Option<File> {
    let opened = open(OpenOptions::new().write(true), pipe);
    if opened.as_ref().is_err_and(|error| error.raw_os_error() == Some(libc::ENXIO)) {
        let _ = fs::remove_file(pipe);
    }
    let mut opened = opened.ok().filter(|file| file.metadata().is_ok_and(|about| about.file_type().is_fifo()))?;
    let _ = opened.write(b"!");
    Some(opened)
}

/// The logins wake when the answer is dropped. The pipes of dead ones are removed on the way.
pub fn call(club: &Path, audience: &Audience) -> Vec<File> {
    let is_called: Box<dyn Fn(&str) -> bool> = match audience {
        Audience::Nobody => return Vec::new(),
        Audience::Everybody => Box::new(|name| !name.is_empty() && name != TABLES),
        Audience::Tables => Box::new(|name| name == TABLES),
        Audience::Members(members) => {
            let tags = Vec::from_iter(members.iter().map(Credential::tag));
            Box::new(move |name| tags.iter().any(|tag| tag == name))
        }
    };
    let pipes = fs::read_dir(club.join(FOLDER)).into_iter().flatten().flatten();
    let called = pipes.filter(|pipe| pipe.file_name().to_string_lossy().split('.').next().is_some_and(&is_called));
    called.filter_map(|pipe| open_to_call(&pipe.path())).collect()
}
