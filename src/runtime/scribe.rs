//! The thread that writes to the disk, so that no key waits for it.

use std::collections::BTreeSet;
use std::io::{self, Write as _};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use super::Message;
use crate::engine::text;
use crate::store::{Backlog, Store, Trouble, Write};
use crate::ui::Event;

pub struct Scribe {
    writes: Sender<Write>,
    thread: JoinHandle<Option<String>>,
}

impl Scribe {
    pub fn start(store: Store, events: Sender<Message>) -> Self {
        let (writes, queue) = mpsc::channel();
        let tell = move |event| drop(events.send(Message::Event(event)));
        Self { writes, thread: thread::spawn(move || serve(&store, &queue, tell)) }
    }

    pub fn write(&self, write: Write) {
        let _ = self.writes.send(write);
    }

    /// Waits until all is written, and says on standard error if some of it could not be.
    pub fn finish(self) {
        drop(self.writes);
        if let Ok(Some(cause)) = self.thread.join() {
            let _ = writeln!(io::stderr(), "pegboard: some of this play was not saved. {}", text::printable(&cause));
        }
    }
}

/// Returns why something is left unwritten, if anything is.
fn serve(store: &Store, queue: &Receiver<Write>, tell: impl Fn(Event)) -> Option<String> {
    let mut told = BTreeSet::new();
    let mut report = |trouble: Trouble| {
        if told.insert(trouble.to_string()) {
            tell(Event::Trouble(trouble.to_string()));
        }
    };
    let mut is_saved = store.check_writable().map_err(&mut report).is_ok();
    tell(Event::Saved(is_saved));
    let mut backlog = Backlog::default();
    while let Ok(first) = queue.recv() {
        [first].into_iter().chain(queue.try_iter()).for_each(|write| backlog.push(write));
        backlog.flush(store, &mut report);
        if std::mem::replace(&mut is_saved, backlog.is_empty()) != is_saved {
            tell(Event::Saved(is_saved));
        }
    }
    let mut cause = None;
    backlog.flush(store, &mut |trouble| cause = Some(trouble.to_string()));
    cause.filter(|_| !backlog.is_empty())
}
