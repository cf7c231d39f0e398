//! The loop of `--plain`: it sleeps until there is a line, a signal or a new day, and has the dialogue answer.

mod host;
mod reader;
#[cfg(unix)]
mod unix;

use std::io::{self, BufRead, BufReader, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use self::host::Console;
use super::{KeySource, clock, files};
use crate::engine::Control;
use crate::plain::{Context, Dialogue, Event};
use crate::profile::club::Membership;
use crate::profile::opening::{Launch, Opener, Seeds};
use crate::store::club::Login;
use crate::store::{RuleFolders, Store};

/// What the other threads tell the loop.
enum Message {
    Line(String),
    LongLine,
    /// Something other than the player may have news. Any thread can send it.
    Wake,
    EndOfInput,
}

/// What the loop shares with the threads that can stop it.
struct Shared {
    messages: SyncSender<Message>,
    /// Set while the dialogue does something that can be slow.
    work: Mutex<Option<Control>>,
    is_over: AtomicBool,
}

impl Shared {
    fn work(&self) -> MutexGuard<'_, Option<Control>> {
        self.work.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Says whether there was any.
    fn stop_work(&self) -> bool {
        self.work().as_ref().inspect(|control| control.cancel()).is_some()
    }

    /// The present line is still answered and saved, but no later one is taken.
    fn end(&self) {
        self.is_over.store(true, Relaxed);
        self.stop_work();
        // If the channel is full, the loop is awake already.
        let _ = self.messages.try_send(Message::Wake);
    }
}

/// Plays until the player quits or the input ends.
pub fn play(
    store: Store,
    seeds: Seeds,
    rule_folders: RuleFolders,
    mut login: Option<Login>,
    source: KeySource,
    choose: impl FnOnce(Opener) -> anyhow::Result<Launch>,
) -> anyhow::Result<()> {
    let limits = store.limits;
    if !limits.keeps_freed_memory {
        super::return_freed_memory();
    }
    let (sender, messages) = mpsc::sync_channel(1);
    let shared = Arc::new(Shared { messages: sender, work: Mutex::default(), is_over: AtomicBool::new(false) });
    let membership = login.as_mut().map(|login| Membership::new(login.first_view(clock().today)));
    let (console, profile) = Console::open(store, files::Disk { limits, rule_folders }, login, shared.clone());
    let mut cx = Context::new(profile, membership, seeds, limits, Box::new(console));
    let launch = choose(cx.opener())?;
    #[cfg(unix)]
    unix::watch(&shared, &limits)?;
    let mut dialogue = Dialogue::begin(launch, cx)?;

    let sender = shared.messages.clone();
    thread::spawn(move || {
        reader::read_lines(&mut input(source), limits.paste_bytes, |message| sender.send(message).is_ok())
    });
    while !dialogue.is_over() && !shared.is_over.load(Relaxed) {
        let now = clock();
        match messages.recv_timeout(now.midnight - now.now + Duration::from_secs(1)) {
            _ if shared.is_over.load(Relaxed) => break,
            Ok(Message::Line(line)) => dialogue.answer(Event::Line(&line)),
            Ok(Message::LongLine) => dialogue.answer(Event::LongLine),
            Ok(Message::Wake) | Err(RecvTimeoutError::Timeout) => dialogue.answer(Event::Wake),
            Ok(Message::EndOfInput) | Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    Ok(())
}

/// Once standard input has brought a pattern or a board, only someone at a terminal can have more to say.
fn input(source: KeySource) -> Box<dyn BufRead> {
    match source {
        KeySource::StandardInput => Box::new(io::stdin().lock()),
        KeySource::ControllingTerminal => match io::stdout().is_terminal().then(|| std::fs::File::open("/dev/tty")) {
            Some(Ok(terminal)) => Box::new(BufReader::new(terminal)),
            _ => Box::new(io::empty()),
        },
    }
}
