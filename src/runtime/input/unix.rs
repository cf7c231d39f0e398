use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::os::fd::AsFd;
use std::sync::mpsc::{SyncSender, TrySendError};
use std::time::{Duration, Instant};
use std::{process, thread};

use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ};
use signal_hook::iterator::Signals;

use super::{Chunk, KeySource};
use crate::runtime::{Message, job_control};

/// The loop can be stuck writing to a terminal that reads nothing. Every move is on the disk long before this.
const TIME_TO_END: Duration = Duration::from_secs(10);
const RETRY: Duration = Duration::from_millis(10);

pub(in crate::runtime) fn watch_keys(source: KeySource, messages: &SyncSender<Message>) -> io::Result<()> {
    let mut terminal = match source {
        KeySource::StandardInput => File::from(io::stdin().as_fd().try_clone_to_owned()?),
        KeySource::ControllingTerminal => File::open("/dev/tty")?,
    };
    let messages = messages.clone();
    thread::spawn(move || {
        job_control::fail_background_reads();
        let mut bytes = [0; 4096];
        loop {
            let start = Instant::now();
            match terminal.read(&mut bytes) {
                Ok(count @ 1..) => drop(
                    messages.send(Message::Bytes(Chunk { bytes: bytes[..count].to_vec(), pause: start.elapsed() })),
                ),
                // Not a hang-up: another job has the terminal, or has left it non-blocking.
                Err(_) if terminal.is_terminal() => thread::sleep(RETRY),
                Ok(0) | Err(_) => end(&messages),
            }
        }
    });
    Ok(())
}

pub(in crate::runtime) fn watch_signals(messages: &SyncSender<Message>) -> io::Result<()> {
    let mut signals = Signals::new([SIGWINCH, SIGTSTP, SIGCONT, SIGXFSZ, SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    let messages = messages.clone();
    thread::spawn(move || {
        for signal in &mut signals {
            match signal {
                SIGWINCH => send_soon(&messages, Message::Resized),
                SIGTSTP => send_soon(&messages, Message::Suspend),
                SIGCONT => send_soon(&messages, Message::Continued),
                // Caught so that a file size limit fails the write, as a full disk does, and not the process.
                SIGXFSZ => {}
                _ => end(&messages),
            }
        }
    });
    Ok(())
}

/// Never waits for a full channel, so that a signal to end is always heard.
fn send_soon(messages: &SyncSender<Message>, message: Message) {
    if let Err(TrySendError::Full(message)) = messages.try_send(message) {
        let messages = messages.clone();
        thread::spawn(move || messages.send(message));
    }
}

fn end(messages: &SyncSender<Message>) -> ! {
    send_soon(messages, Message::Ended);
    thread::sleep(TIME_TO_END);
    let _ = crossterm::terminal::disable_raw_mode();
    process::exit(2)
}
