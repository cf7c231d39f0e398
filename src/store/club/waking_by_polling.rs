//! Only Linux is known to tell when a named pipe is closed. Elsewhere a login looks at the club once a second.

use std::io;
use std::path::Path;
use std::thread;
use std::time::Duration;

use super::Credential;
use super::database::Audience;

pub struct Listener;

impl Listener {
    pub fn start(_club: &Path, _credential: &Credential, wake: impl Fn() -> bool + Send + 'static) -> io::Result<Self> {
        thread::spawn(move || {
            while wake() {
                thread::sleep(Duration::from_secs(1));
            }
        });
        Ok(Self)
    }

    pub fn is_reachable(&self) -> bool {
        true
    }

    pub fn hear_of_tables(&self, _is_wanted: bool) {}
}

pub fn call(_club: &Path, _audience: &Audience) -> Vec<std::fs::File> {
    Vec::new()
}
