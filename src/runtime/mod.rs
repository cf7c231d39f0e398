//! The event loop: it sleeps until something happens, tells the screens, does what they ask, and paints what changed.

mod clipboard;
mod club;
mod detect;
mod disk_writer;
mod files;
mod input;
#[cfg(unix)]
mod job_control;
mod jobs;
pub mod lines;
mod pace;
mod paint;
mod terminal;

use std::collections::{BTreeSet, VecDeque};
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::Context as _;
use ratatui::layout::Size;

pub use club::survive_file_size_limits;
pub use detect::{display, prints_unicode};
pub use input::KeySource;

use crate::profile;
use crate::profile::club::Membership;
use crate::store::RuleFolders;
use crate::store::club::Login;
use crate::store::{Store, Write};
use crate::ui::keys::Keymap;
use crate::ui::{App, Clock, Context, Effect, Environment, Event};
use club::ClubThread;
use disk_writer::{DiskWriter, Request};
use input::{Chunk, Decoder, Input};
use jobs::Jobs;
use pace::{Feedback, Pacer};
use terminal::{NARROW_COLUMN, Terminal};

/// A player can copy any number of challenges, and the latest are printed on exit.
const MOST_EXIT_TEXTS: usize = 50;
/// A flood of input is cut into pieces this long, so that the screen keeps up with it.
const LONGEST_BATCH: Duration = Duration::from_millis(30);

/// A frame waits this long for a job that has just begun. Most end sooner, and would outdate the frame at once.
const QUICK_JOB: Duration = Duration::from_millis(5);

/// Once this many messages wait, the threads that send them wait too, so that a flood of input stays in the terminal.
const MOST_MESSAGES: usize = 256;

/// How long the signals that wake a suspended process, or end it, may take to come in.
#[cfg(unix)]
const SIGNAL_DELAY: Duration = Duration::from_millis(100);

/// What the other threads tell the loop.
#[cfg_attr(not(unix), allow(dead_code))]
enum Message {
    Bytes(Chunk),
    Event(Event),
    JobEnded,
    Resized,
    Suspend,
    /// Back from a suspension.
    Continued,
    /// A signal to end, or a hang-up.
    Ended,
}

/// Plays until the player quits. `launch` opens the first screens; if it fails, the terminal is never touched.
pub fn play(
    store: Store,
    environment: Environment,
    rule_folders: RuleFolders,
    mut login: Option<Login>,
    keys: KeySource,
    launch: impl FnOnce(&mut Context) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    if !environment.limits.keeps_freed_memory {
        return_freed_memory();
    }
    let (mut cx, told) = load(&store, environment);
    cx.files = Arc::new(files::Disk { limits: environment.limits, rule_folders });
    cx.club = login.as_mut().map(|login| Membership::new(login.first_view(cx.clock.today)).into());
    launch(&mut cx)?;
    let (sender, messages) = mpsc::sync_channel(MOST_MESSAGES);
    input::watch_signals(&sender).context("cannot watch for signals")?;
    let (link, feedback) = (detect::link(), if cfg!(unix) { Feedback::Answers } else { Feedback::None });
    let terminal = Terminal::open(environment.display, link).context("cannot set up the terminal")?;
    input::watch_keys(keys, &sender).context("cannot read the terminal")?;
    let (events, is_leaving) = (sender.clone(), Arc::new(AtomicBool::new(false)));
    let has_left = is_leaving.clone();
    let tell = move |event| !has_left.load(Relaxed) && events.send(Message::Event(event)).is_ok();
    let reports = sender.clone();
    let club = login.map(|login| {
        ClubThread::start(login, move |report| _ = reports.send(Message::Event(Event::Club(report.into()))))
    });
    let runtime = Runtime {
        app: App::new(cx),
        terminal,
        decoder: Decoder::new(environment.limits.paste_bytes, link.is_remote),
        pacer: Pacer::new(feedback, link.is_remote, Instant::now()),
        disk: DiskWriter::start(store, told, tell),
        club,
        is_leaving,
        jobs: Jobs::new(sender),
        messages,
        postponed: VecDeque::new(),
        largest_size: environment.limits.terminal_size.into(),
        is_stale: true,
        held_until: None,
        has_seen_mouse: false,
        is_over: false,
        exit_texts: Vec::new(),
    };
    runtime.run();
    Ok(())
}

/// glibc otherwise learns to keep blocks of up to 32 MiB, in a separate pool for each of several threads.
fn return_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it only sets a number in the allocator, and no other thread has been started yet.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 20);
    }
}

/// Reads the stored files. Also returns the notices about them, which the first screen shows.
fn load(store: &Store, environment: Environment) -> (Context, BTreeSet<String>) {
    let mut errors = Vec::new();
    let config = store.config().map_err(|error| errors.push(error)).unwrap_or_default();
    let (keymap, problems) = Keymap::of_config(&config);
    let mut profile = store.load(profile::slots(), &mut |error| errors.push(error));
    profile.settings = config.settings;
    let mut cx = Context::new(profile, keymap, environment, clock());
    let notices =
        Vec::from_iter(errors.iter().map(ToString::to_string).chain(problems.iter().map(ToString::to_string)));
    for notice in &notices {
        cx.warn(notice);
    }
    (cx, notices.into_iter().collect())
}

pub fn clock() -> Clock {
    let (now, local) = (Instant::now(), jiff::ZonedDateTime::now());
    let left = local.end_of_day().map(|end| local.duration_until(&end).unsigned_abs()).unwrap_or_default();
    Clock { now, today: local.date(), midnight: now + left }
}

struct Runtime {
    app: App,
    terminal: Terminal,
    decoder: Decoder,
    pacer: Pacer,
    disk: DiskWriter,
    club: Option<ClubThread>,
    /// Once it is set no notice will be painted, so the disk's thread keeps its own for standard error.
    is_leaving: Arc<AtomicBool>,
    jobs: Jobs,
    messages: Receiver<Message>,
    /// Messages that came while the loop waited for something else.
    postponed: VecDeque<Message>,
    largest_size: Size,
    /// The screens may have changed since they were last painted.
    is_stale: bool,
    /// Set by the first job to begin since the last frame, and cut short by any that ends.
    held_until: Option<Instant>,
    has_seen_mouse: bool,
    is_over: bool,
    exit_texts: Vec<String>,
}

impl Runtime {
    fn run(mut self) {
        self.start_afresh();
        // A terminal that cannot be written to has hung up.
        while !self.is_over && self.paint().is_ok() {
            self.wait_and_handle();
        }
        self.is_leaving.store(true, Relaxed);
        self.update(Event::Leave);
        if self.terminal.is_there() {
            self.collect_answers();
        }
        self.terminal.close(&self.exit_texts);
        // Whatever is still untold belongs on standard error, and no thread may wait to tell it.
        drop(self.messages);
        self.disk.finish();
        drop(self.club);
    }

    fn wait_and_handle(&mut self) {
        let now = Instant::now();
        let next_paint = self.has_more_to_paint().then(|| self.paints_later(now).unwrap_or(now));
        let deadline = [self.app.deadline(), self.decoder.deadline(), next_paint].into_iter().flatten().min();
        let mut next = self.postponed.pop_front().or_else(|| self.receive(deadline));
        let batch_end = Instant::now() + LONGEST_BATCH;
        while let Some(message) = next {
            self.handle(message);
            if self.is_over || Instant::now() > batch_end {
                return;
            }
            next = self.postponed.pop_front().or_else(|| self.messages.try_recv().ok());
        }
        let now = Instant::now();
        for input in self.decoder.expire(now) {
            self.take(input);
        }
        if self.app.deadline().is_some_and(|deadline| deadline <= now) {
            self.update(Event::Wake);
        }
    }

    fn receive(&self, deadline: Option<Instant>) -> Option<Message> {
        match deadline {
            Some(deadline) => self.messages.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok(),
            None => self.messages.recv().ok(),
        }
    }

    fn handle(&mut self, message: Message) {
        match message {
            Message::Bytes(chunk) => {
                for input in self.decoder.feed(&chunk, Instant::now()) {
                    self.take(input);
                }
            }
            Message::Event(event) => self.update(event),
            Message::JobEnded => {
                self.jobs.note_end();
                self.held_until = Some(Instant::now());
                self.update(Event::Wake);
            }
            Message::Resized => self.start_afresh(),
            Message::Suspend => self.suspend(),
            Message::Continued => self.resume(),
            Message::Ended => self.is_over = true,
        }
    }

    fn take(&mut self, input: Input) {
        match input {
            Input::StatusReport => {
                self.pacer.answered(Instant::now());
                self.decoder.set_round_trip(self.pacer.round_trip().unwrap_or_default());
            }
            Input::CursorColumn(column) if column > NARROW_COLUMN && !self.is_over => {
                self.update(Event::WideGlyphs);
                self.start_afresh();
            }
            Input::CursorColumn(_) => {}
            Input::Event(_) if self.is_over => {}
            Input::Event(event) => {
                self.has_seen_mouse |= matches!(event, Event::Mouse(_));
                self.pacer.expect_response();
                self.update(event);
            }
        }
    }

    fn update(&mut self, event: Event) {
        self.is_stale = true;
        for effect in self.app.update(event, clock()) {
            self.perform(effect);
        }
    }

    fn perform(&mut self, effect: Effect) {
        match effect {
            Effect::Run(job) => {
                self.held_until.get_or_insert_with(|| Instant::now() + QUICK_JOB);
                self.jobs.start(job);
            }
            Effect::Store(change) => self.disk.send(Request::Write(Write::Data(change))),
            Effect::Configure(edit) => self.disk.send(Request::Write(Write::Config(edit))),
            Effect::DiskWork(work) => self.disk.send(Request::Work(work)),
            Effect::Load(slots, reply) => self.disk.send(Request::Load(slots, reply)),
            Effect::AskClub(request) => self.club.iter().for_each(|club| club.ask(request.clone())),
            Effect::Copy(text) => match self.terminal.copy(&text) {
                Ok(true) => self.start_afresh(),
                sent => self.is_over |= sent.is_err(),
            },
            Effect::PrintOnExit(text) if self.exit_texts.contains(&text) => {}
            Effect::PrintOnExit(text) => {
                self.exit_texts.push(text);
                self.exit_texts.drain(..self.exit_texts.len().saturating_sub(MOST_EXIT_TEXTS));
            }
            Effect::Suspend => self.suspend(),
            Effect::Repaint => self.start_afresh(),
            Effect::Quit => self.is_over = true,
        }
    }

    /// Measures the terminal, and trusts nothing that is on it.
    fn start_afresh(&mut self) {
        self.terminal.forget();
        self.pacer.expect_response();
        self.update(Event::Resize(Terminal::size(self.largest_size)));
    }

    /// A frame that is under way is finished first, so that animation stays whole. Only a key cuts in.
    fn paint(&mut self) -> io::Result<()> {
        let now = Instant::now();
        if !self.has_more_to_paint() || self.paints_later(now).is_some() {
            return Ok(());
        }
        if self.is_stale && (self.terminal.diff.is_finished() || self.pacer.is_responding(now)) {
            (self.is_stale, self.held_until) = (false, None);
            self.terminal.set_target(self.app.draw());
        }
        self.terminal.paint(&mut self.pacer)
    }

    /// When to try again, if nothing is to be painted now.
    fn paints_later(&self, now: Instant) -> Option<Instant> {
        self.pacer.closed_until(now).max(self.held_until.filter(|&end| end > now))
    }

    fn has_more_to_paint(&self) -> bool {
        self.is_stale || !self.terminal.diff.is_finished()
    }

    fn suspend(&mut self) {
        self.collect_answers();
        self.terminal.give_back();
        #[cfg(unix)]
        self.stop();
        self.resume();
    }

    /// Stops the process until it is continued. The message that says so is taken here, or it would repaint again.
    #[cfg(unix)]
    fn stop(&mut self) {
        job_control::stop();
        let due = Instant::now() + SIGNAL_DELAY;
        while let Some(message) = self.receive(Some(due)) {
            match message {
                Message::Continued => return,
                Message::Ended => return self.is_over = true,
                other => self.postponed.push_back(other),
            }
        }
    }

    /// Takes the terminal back. In the background there is nothing to do but to end, if told to, or to stop again.
    fn resume(&mut self) {
        #[cfg(unix)]
        while job_control::is_in_background() {
            let due = Instant::now() + SIGNAL_DELAY;
            self.listen_until(|_| Some(due));
            if self.is_over {
                return;
            }
            self.stop();
        }
        self.is_over |= self.terminal.take_again().is_err();
        self.start_afresh();
    }

    /// Waits a little for the answers to our queries and the end of a click, which the shell would get as typing.
    fn collect_answers(&mut self) {
        if std::mem::take(&mut self.has_seen_mouse) {
            let _ = self.terminal.stop_mouse(&mut self.pacer);
        }
        self.listen_until(Pacer::answers_due);
    }

    /// Heeds only answers and the end. Keys are dropped, and the other messages wait.
    fn listen_until(&mut self, due: impl Fn(&Pacer) -> Option<Instant>) {
        while let Some(message) = due(&self.pacer).and_then(|due| self.receive(Some(due))) {
            match message {
                Message::Bytes(chunk) => {
                    let inputs = self.decoder.feed(&chunk, Instant::now());
                    let answers = inputs.iter().filter(|input| **input == Input::StatusReport);
                    answers.for_each(|_| self.pacer.answered(Instant::now()));
                }
                Message::Ended => {
                    self.is_over = true;
                    break;
                }
                other => self.postponed.push_back(other),
            }
        }
    }
}
