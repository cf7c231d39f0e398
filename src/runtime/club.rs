//! The thread that talks to the club, so that no key waits for its lock. It sleeps until it is asked or woken.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::clock;
use crate::engine::club::{Report, Request};
use crate::engine::{Control, text};
use crate::store::club::{Listener, Login};

/// While the club is in trouble it is tried again after the first of these, and then ever more rarely.
const RETRIES: [Duration; 2] = [Duration::from_secs(1), Duration::from_mins(1)];
/// Reading the tables of a large club takes milliseconds, and every result wakes all who watch them.
const REST_BETWEEN_TABLES: Duration = Duration::from_millis(500);
const UNHEARD: &str = "the club cannot tell this login of changes";

enum Message {
    Ask(Request),
    Changed,
    End,
}

pub struct ClubThread {
    messages: Sender<Message>,
    control: Control,
    /// It ends with the club's trouble, if that has held back a result.
    thread: Option<JoinHandle<Option<String>>>,
}

impl ClubThread {
    pub fn start(login: Login, tell: impl Fn(Report) + Send + 'static) -> Self {
        let ((messages, incoming), control) = (mpsc::channel(), login.control.clone());
        let for_listener = messages.clone();
        Self { messages, control, thread: Some(thread::spawn(move || serve(login, &incoming, &for_listener, tell))) }
    }

    pub fn ask(&self, request: Request) {
        let _ = self.messages.send(Message::Ask(request));
    }
}

impl Drop for ClubThread {
    /// Waits for what has been asked.
    fn drop(&mut self) {
        self.control.cancel();
        let _ = self.messages.send(Message::End);
        if let Some(Ok(Some(trouble))) = self.thread.take().map(JoinHandle::join) {
            let _ = writeln!(
                io::stderr(),
                "pegboard: {}. Your results go to it at a later login.",
                text::printable(&trouble)
            );
        }
    }
}

/// A limit on the size of files has to fail a write, as a full disk does, and not end the process.
pub fn survive_file_size_limits() {
    #[cfg(unix)]
    // SAFETY: it installs no handler.
    unsafe {
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
    }
}

fn serve(
    mut login: Login,
    incoming: &Receiver<Message>,
    sender: &Sender<Message>,
    tell: impl Fn(Report),
) -> Option<String> {
    let (mut listener, mut last, mut retry) = (None, Report::default(), RETRIES[0]);
    let (mut requests, mut is_ending) = (Vec::new(), false);
    loop {
        let mut report = login.serve(std::mem::take(&mut requests), clock().today);
        listener.take_if(|(listener, _): &mut (Listener, bool)| !listener.is_reachable());
        // The club has to be there before it can be listened to, and has to be read again afterwards.
        let heard_before = listener.as_ref().map(|&(_, hears_of_tables)| hears_of_tables);
        if listener.is_none() && report.view.is_some() && !is_ending {
            let sender = sender.clone();
            match Listener::start(login.folder(), login.credential(), move || sender.send(Message::Changed).is_ok()) {
                Ok(started) => listener = Some((started, false)),
                Err(error) => _ = report.trouble.get_or_insert(format!("{UNHEARD} ({error})")),
            }
        }
        if let Some((listener, hears_of_tables)) = &mut listener
            && heard_before != Some(login.watches_tables())
        {
            *hears_of_tables = login.watches_tables();
            listener.hear_of_tables(*hears_of_tables);
            let _ = sender.send(Message::Changed);
        }
        let is_news = !report.replies.is_empty() || report != last;
        last = Report { replies: Vec::new(), ..report.clone() };
        if is_news {
            tell(report);
        }
        if is_ending {
            return last.trouble.filter(|_| login.has_unposted());
        }
        let now = Instant::now();
        let rested = if login.watches_tables() { now + REST_BETWEEN_TABLES } else { now };
        let due = (last.trouble.is_some() && login.may_recover()).then_some(now + retry);
        retry = if due.is_some() { RETRIES[1].min(retry * 2) } else { RETRIES[0] };
        is_ending = wait(incoming, due, rested, &mut requests);
        if is_ending && requests.is_empty() && !login.has_unposted() {
            return None;
        }
        if is_ending && last.trouble.is_some() {
            login.patience = Duration::ZERO;
        }
    }
}

/// Waits for requests, or until `due`, or for a change, which is left until `rested`. Says whether to end.
fn wait(incoming: &Receiver<Message>, mut due: Option<Instant>, rested: Instant, requests: &mut Vec<Request>) -> bool {
    loop {
        let message = match due {
            Some(due) => incoming.recv_timeout(due.saturating_duration_since(Instant::now())),
            None => incoming.recv().map_err(RecvTimeoutError::from),
        };
        match message {
            Ok(Message::Ask(request)) => {
                requests.push(request);
                due = Some(Instant::now());
            }
            Ok(Message::Changed) => due = Some(due.map_or(rested, |due| due.min(rested))),
            Ok(Message::End) | Err(RecvTimeoutError::Disconnected) => return true,
            Err(RecvTimeoutError::Timeout) => return false,
        }
    }
}
