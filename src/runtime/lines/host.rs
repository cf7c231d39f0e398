//! The disk, the clock and standard output, as a dialogue uses them.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal, Write as _};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use jiff::civil::Date;

use super::{Message, Shared};
use crate::engine::club::{Report, Request};
use crate::engine::life::formats::{Reading, TableFinder};
use crate::engine::life::{AnyPattern, Budget};
use crate::engine::{Control, text};
use crate::plain::Host;
use crate::profile::settings::Edit;
use crate::profile::{self, AnySlot, Change, Profile};
use crate::runtime::clock;
use crate::runtime::club::ClubThread;
use crate::runtime::files::Disk;
use crate::store::club::Login;
use crate::store::{Backlog, Store, Write};
use crate::ui::files::{Encoded, Files, PathOutcome};

/// To a listener, a longer silence could mean that the line never arrived.
const LONGEST_SILENCE: Duration = Duration::from_secs(2);

const IS_A_FOLDER: &str = "it is a folder";

pub struct Console {
    store: Store,
    backlog: Backlog,
    warnings: Warnings,
    disk: Disk,
    club: Option<(ClubThread, Receiver<Report>)>,
    start: Instant,
    shared: Arc<Shared>,
    /// Dropping it tells the thread that would break the silence that there is no need.
    working: Option<Sender<()>>,
    #[cfg(unix)]
    hidden_typing: Option<super::unix::HiddenTyping>,
}

/// Each is told once.
#[derive(Default)]
struct Warnings {
    known: BTreeSet<String>,
    untold: Vec<String>,
}

impl Warnings {
    fn add(&mut self, warning: impl ToString) {
        if self.known.insert(warning.to_string()) {
            self.untold.push(warning.to_string());
        }
    }
}

impl Console {
    /// Also reads the stored files.
    pub fn open(store: Store, disk: Disk, login: Option<Login>, shared: Arc<Shared>) -> (Self, Profile) {
        let mut warnings = Warnings::default();
        let config = store.config().map_err(|error| warnings.add(error)).unwrap_or_default();
        config.problems.iter().for_each(|problem| warnings.add(problem));
        let mut profile = store.load(profile::slots(), &mut |error| warnings.add(error));
        profile.settings = config.settings;
        store.check_writable().unwrap_or_else(|error| warnings.add(error));
        let club = login.map(|login| {
            let ((sender, reports), messages) = (mpsc::channel(), shared.messages.clone());
            let tell = move |report: Report| {
                // If the channel is full, the loop is about to wake, and each answer takes in all reports.
                if sender.send(report).is_ok() {
                    let _ = messages.try_send(Message::Wake);
                }
            };
            (ClubThread::start(login, tell), reports)
        });
        let console = Self {
            store,
            backlog: Backlog::default(),
            warnings,
            disk,
            club,
            start: Instant::now(),
            shared,
            working: None,
            #[cfg(unix)]
            hidden_typing: None,
        };
        (console, profile)
    }
}

impl Host for Console {
    fn today(&self) -> Date {
        clock().today
    }

    fn time_to_midnight(&self) -> Duration {
        let clock = clock();
        clock.midnight - clock.now
    }

    fn uptime(&self) -> Duration {
        self.start.elapsed()
    }

    fn rest(&self, time: Duration) {
        thread::sleep(time);
    }

    fn store(&mut self, changes: Vec<Change>, settings: Vec<Edit>) -> Vec<String> {
        if !changes.is_empty() || !settings.is_empty() {
            let writes = changes.into_iter().map(Write::Data).chain(settings.into_iter().map(Write::Config));
            writes.for_each(|write| self.backlog.push(write));
            self.backlog.flush(&self.store, &mut |error| self.warnings.add(error));
        }
        std::mem::take(&mut self.warnings.untold)
    }

    fn load(&mut self, slots: Vec<AnySlot>) -> Profile {
        self.backlog.load(&self.store, slots, &mut |error| self.warnings.add(error))
    }

    fn tell_club(&mut self, request: Request) {
        self.club.iter().for_each(|(thread, _)| thread.ask(request.clone()));
    }

    fn next_club_report(&mut self, waits: bool) -> Option<Report> {
        let (_, reports) = self.club.as_ref()?;
        if waits { reports.recv().ok() } else { reports.try_recv().ok() }
    }

    fn print(&mut self, lines: &[String]) {
        let (text, mut out) = (String::from_iter(lines.iter().flat_map(|line| [line, "\n"])), io::stdout().lock());
        if out.write_all(text.as_bytes()).and_then(|()| out.flush()).is_err() {
            self.shared.end();
        }
    }

    fn begin_work(&mut self) -> Control {
        let control = self.shared.work().insert(Control::new()).clone();
        if self.shared.is_over.load(Relaxed) {
            control.cancel();
        }
        // A program gets the same answers however long they take.
        if io::stdin().is_terminal() {
            let (working, done) = mpsc::channel();
            self.working = Some(working);
            thread::spawn(move || {
                if done.recv_timeout(LONGEST_SILENCE) == Err(RecvTimeoutError::Timeout) {
                    let _ = writeln!(io::stdout(), "Working. Control C stops it.");
                }
            });
        }
        control
    }

    #[cfg_attr(not(unix), expect(unused_variables, reason = "only on Unix is typing hidden"))]
    fn end_work(&mut self, is_secret: bool) {
        (*self.shared.work(), self.working) = (None, None);
        #[cfg(unix)]
        if is_secret != self.hidden_typing.is_some() {
            self.hidden_typing = is_secret.then(super::unix::HiddenTyping::begin).flatten();
        }
    }

    fn tables(&self) -> Option<&dyn TableFinder> {
        self.disk.tables()
    }

    fn read_pattern(&self, path: &str, budget: Budget) -> Result<Reading, String> {
        if let PathOutcome::Done(reading) = self.disk.read(path, budget)? {
            Ok(reading)
        } else {
            Err(IS_A_FOLDER.into())
        }
    }

    fn write_pattern(
        &self,
        path: &str,
        pattern: &AnyPattern,
        overwrite: bool,
        budget: Budget,
    ) -> Result<Option<Vec<String>>, String> {
        let Encoded { bytes, warnings, .. } = match self.disk.encode(path, pattern, overwrite, budget)? {
            PathOutcome::Done(encoded) => encoded,
            PathOutcome::Folder => return Err(IS_A_FOLDER.into()),
            PathOutcome::Taken => return Ok(None),
        };
        Ok(matches!(self.disk.write(path, &bytes, overwrite)?, PathOutcome::Done(())).then_some(warnings))
    }
}

impl Drop for Console {
    /// A write that has failed gets one more try.
    fn drop(&mut self) {
        self.backlog.flush(&self.store, &mut |_| {});
        if let Some(cause) = self.backlog.last_failure() {
            let _ = writeln!(io::stderr(), "pegboard: some of this play was not saved. {}", text::printable(cause));
        }
    }
}
