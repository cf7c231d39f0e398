//! The thread that writes to the disk, so that no key waits for it.

use std::collections::BTreeSet;
use std::io::{self, Write as _};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use super::Message;
use crate::engine::text;
use crate::profile::Profile;
use crate::store::{Backlog, Store, Trouble, Write};
use crate::ui::{Event, Reply};

pub enum Errand {
    Write(Write),
    /// Read again, after the writes before it.
    Reload(Reply<Profile>),
}

pub struct Scribe {
    errands: Sender<Errand>,
    thread: JoinHandle<Backlog>,
}

impl Scribe {
    pub fn start(store: Store, events: Sender<Message>) -> Self {
        let (errands, queue) = mpsc::channel();
        let tell = move |event| drop(events.send(Message::Event(event)));
        Self { errands, thread: thread::spawn(move || serve(&store, &queue, tell)) }
    }

    pub fn send(&self, errand: Errand) {
        let _ = self.errands.send(errand);
    }

    /// Waits until all is written, and says on standard error if some of it could not be.
    pub fn finish(self) {
        drop(self.errands);
        if let Some(cause) = self.thread.join().ok().as_ref().and_then(Backlog::shortfall) {
            let _ = writeln!(io::stderr(), "pegboard: some of this play was not saved. {}", text::printable(cause));
        }
    }
}

fn serve(store: &Store, queue: &Receiver<Errand>, tell: impl Fn(Event)) -> Backlog {
    let mut told = BTreeSet::new();
    let mut report = |trouble: Trouble| {
        if told.insert(trouble.to_string()) {
            tell(Event::Trouble(trouble.to_string()));
        }
    };
    tell(Event::Saved(store.check_writable().map_err(&mut report).is_ok()));
    let mut backlog = Backlog::default();
    while let Ok(first) = queue.recv() {
        let (mut reload, mut has_writes) = (None, false);
        for errand in [first].into_iter().chain(queue.try_iter()) {
            match errand {
                Errand::Write(write) => {
                    backlog.push(write);
                    has_writes = true;
                }
                Errand::Reload(reply) => reload = Some(reply),
            }
        }
        if has_writes {
            backlog.flush(store, &mut report);
            tell(Event::Saved(backlog.shortfall().is_none()));
        }
        // While anything is unsaved, the disk knows less than the screens do.
        if let Some(reply) = reload.filter(|_| backlog.shortfall().is_none()) {
            let is_news = |trouble: &Trouble| matches!(trouble, Trouble::SetAside { .. });
            reply.send(store.games(&mut |trouble| Some(trouble).filter(is_news).into_iter().for_each(&mut report)));
            tell(Event::Wake);
        }
    }
    backlog.flush(store, &mut |_| {});
    backlog
}
