//! The thread that reads and writes the stored files, so that no key waits for the disk.

use std::collections::BTreeSet;
use std::io::{self, Write as _};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use crate::engine::text;
use crate::profile::{AnySlot, Profile};
use crate::store::{Backlog, FileError, Store, Write};
use crate::ui::{DiskWork, Event, Reply};

pub enum Request {
    Write(Write),
    Work(DiskWork),
    /// Answered after the requests before it.
    Load(Vec<AnySlot>, Reply<Profile>),
}

/// Shared with the thread instead of sent to it, so that a request can take the place of those that it outdates.
#[derive(Clone, Default)]
struct Queue(Arc<Mutex<Vec<Request>>>);

impl Queue {
    fn lock(&self) -> MutexGuard<'_, Vec<Request>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct DiskWriter {
    queue: Queue,
    wake: SyncSender<()>,
    /// It ends with the reason why something is unsaved, if anything is.
    thread: JoinHandle<Option<String>>,
}

impl DiskWriter {
    /// `told` has the notices that the player has seen already. `tell` says whether anybody still listens.
    pub fn start(store: Store, told: BTreeSet<String>, tell: impl Fn(Event) -> bool + Send + 'static) -> Self {
        let (queue, (wake, woken)) = (Queue::default(), mpsc::sync_channel(1));
        let requests = queue.clone();
        Self { queue, wake, thread: thread::spawn(move || serve(&store, &requests, &woken, told, tell)) }
    }

    pub fn send(&self, request: Request) {
        let mut queue = self.queue.lock();
        queue.retain(|earlier| match (&request, earlier) {
            (Request::Write(write), Request::Write(earlier)) => !write.supersedes(earlier),
            (_, Request::Load(_, reply)) => !reply.control().is_cancelled(),
            _ => true,
        });
        queue.push(request);
        let _ = self.wake.try_send(());
    }

    /// Waits until all is written, and says on standard error if some of it could not be.
    pub fn finish(self) {
        drop(self.wake);
        if let Ok(Some(failure)) = self.thread.join() {
            let _ = writeln!(io::stderr(), "pegboard: {}", text::printable(&failure));
        }
    }
}

fn serve(
    store: &Store,
    queue: &Queue,
    woken: &Receiver<()>,
    mut told: BTreeSet<String>,
    tell: impl Fn(Event) -> bool,
) -> Option<String> {
    let mut report = |error: FileError| {
        if told.insert(error.to_string()) {
            tell(Event::Warning(error.to_string()));
        }
    };
    tell(Event::Saved(store.check_writable().map_err(&mut report).is_ok()));
    let (mut backlog, mut unheard_failure) = (Backlog::default(), None);
    while woken.recv().is_ok() {
        let (mut loads, mut has_writes) = (Vec::new(), false);
        let requests = std::mem::take(&mut *queue.lock());
        for request in requests {
            let write = match request {
                Request::Write(write) => Some(write),
                Request::Work(work) => {
                    // Work can be long, and the moves before it must not wait.
                    if has_writes {
                        backlog.flush(store, &mut report);
                    }
                    let outcome = work();
                    if let Err(failure) = &outcome
                        && !tell(Event::Warning(failure.clone()))
                    {
                        unheard_failure = Some(failure.clone());
                    }
                    tell(Event::Wake);
                    outcome.ok().flatten().map(Write::Data)
                }
                Request::Load(slots, reply) => {
                    loads.push((slots, reply));
                    None
                }
            };
            if let Some(write) = write {
                backlog.push(write);
                has_writes = true;
            }
        }
        if has_writes {
            backlog.flush(store, &mut report);
            tell(Event::Saved(backlog.last_failure().is_none()));
        }
        for (slots, reply) in loads.into_iter().filter(|(_, reply)| !reply.control().is_cancelled()) {
            reply.send(backlog.load(store, slots, &mut report));
            tell(Event::Wake);
        }
    }
    backlog.flush(store, &mut |_| {});
    backlog.last_failure().map(|cause| format!("some of this play was not saved. {cause}")).or(unheard_failure)
}
