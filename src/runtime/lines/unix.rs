//! Signals, the going of the reader, and the terminal's echo.

use std::sync::Arc;
use std::time::Duration;
use std::{io, mem, process, thread};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGXFSZ};
use signal_hook::iterator::Signals;

use super::Shared;
use crate::engine::Limits;

/// The loop can be stuck writing to a pipe that nobody reads. Every move is on the disk before it is answered.
const TIME_TO_END: Duration = Duration::from_secs(10);

pub fn watch(shared: &Arc<Shared>, limits: &Limits) -> io::Result<()> {
    let ignored = (!limits.allows_suspend).then_some(SIGTSTP);
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ].into_iter().chain(ignored))?;
    let (for_signals, for_output) = (shared.clone(), shared.clone());
    thread::spawn(move || {
        for signal in &mut signals {
            match signal {
                // A file size limit fails the write, as a full disk does, and not the process.
                SIGTSTP | SIGXFSZ => {}
                SIGINT if for_signals.stop_work() => {}
                _ => end(&for_signals),
            }
        }
    });
    // Long work prints nothing, so it would never find out that its reader has gone.
    thread::spawn(move || {
        if wait_for_output_to_close() {
            end(&for_output);
        }
    });
    Ok(())
}

fn end(shared: &Shared) -> ! {
    shared.end();
    thread::sleep(TIME_TO_END);
    process::exit(2)
}

/// False if this kind of output cannot be watched.
fn wait_for_output_to_close() -> bool {
    let mut output = libc::pollfd { fd: libc::STDOUT_FILENO, events: 0, revents: 0 };
    // SAFETY: it is given one `pollfd`, which lives through the call.
    while unsafe { libc::poll(&raw mut output, 1, -1) } < 0
        && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted
    {}
    output.revents & (libc::POLLERR | libc::POLLHUP) != 0
}

/// While it lives, the terminal does not show what is typed.
pub struct HiddenTyping(libc::termios);

impl HiddenTyping {
    /// `None` if input is not from a terminal.
    pub fn begin() -> Option<Self> {
        // SAFETY: `termios` is plain numbers, and each call is given one that lives through it.
        unsafe {
            let mut usual: libc::termios = mem::zeroed();
            if libc::tcgetattr(libc::STDIN_FILENO, &raw mut usual) != 0 {
                return None;
            }
            let mut hidden = libc::termios { c_lflag: usual.c_lflag & !libc::ECHO, ..usual };
            // After Ctrl-Z, the shell would turn the echo on again.
            hidden.c_cc[libc::VSUSP] = libc::_POSIX_VDISABLE;
            libc::tcsetattr(libc::STDIN_FILENO, libc::TCSANOW, &raw const hidden);
            Some(Self(usual))
        }
    }
}

impl Drop for HiddenTyping {
    fn drop(&mut self) {
        // SAFETY: the settings came from `tcgetattr`, and live through the call.
        unsafe { libc::tcsetattr(libc::STDIN_FILENO, libc::TCSANOW, &raw const self.0) };
    }
}
