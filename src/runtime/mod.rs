//! The event loop: it sleeps until something happens, tells the screens, does what they ask, and paints what changed.

mod detect;
mod files;
mod input;
#[cfg(unix)]
mod job_control;
mod pace;
mod paint;
mod scribe;
mod terminal;

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context as _;

pub use detect::display;
pub use input::KeySource;

use crate::store::{Store, Write};
use crate::ui::keys::Keymap;
use crate::ui::{App, Clock, Context, Effect, Environment, Event};
use input::{Decoder, Input};
use pace::Pacer;
use scribe::{Errand, Scribe};
use terminal::Terminal;

/// A flood of input is cut into pieces this long, so that the screen keeps up with it.
const LONGEST_BATCH: Duration = Duration::from_millis(30);

/// How long a signal to end takes to come in, after the one that woke a suspended process for it.
#[cfg(unix)]
const SIGNAL_DELAY: Duration = Duration::from_millis(100);

/// What the other threads tell the loop.
#[cfg_attr(not(unix), allow(dead_code))]
enum Message {
    Bytes(Vec<u8>),
    Event(Event),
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
    keys: KeySource,
    launch: impl FnOnce(&mut Context) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let mut cx = load(&store, environment);
    launch(&mut cx)?;
    let (sender, messages) = mpsc::channel();
    input::watch_signals(&sender).context("cannot watch for signals")?;
    let terminal = Terminal::open(environment.display).context("cannot set up the terminal")?;
    input::watch_keys(keys, &sender).context("cannot read the terminal")?;
    let runtime = Runtime {
        app: App::new(cx),
        terminal,
        decoder: Decoder::default(),
        pacer: Pacer::new(Instant::now()),
        scribe: Scribe::start(store, sender.clone()),
        sender,
        messages,
        is_stale: true,
        is_over: false,
        parting_words: Vec::new(),
    };
    runtime.run();
    Ok(())
}

fn load(store: &Store, environment: Environment) -> Context {
    let mut troubles = Vec::new();
    let config = store.config().map_err(|trouble| troubles.push(trouble)).unwrap_or_default();
    let (keymap, problems) = Keymap::of_config(&config);
    let mut profile = store.games(&mut |trouble| troubles.push(trouble));
    profile.settings = config.settings;
    let mut cx = Context::new(profile, keymap, environment, clock());
    cx.files = Arc::new(files::Disk { store: store.clone(), restricted: environment.restricted });
    troubles.iter().for_each(|trouble| cx.warn(trouble.to_string()));
    problems.iter().for_each(|problem| cx.warn(problem.to_string()));
    cx
}

pub fn clock() -> Clock {
    Clock { now: Instant::now(), today: jiff::ZonedDateTime::now().date() }
}

struct Runtime {
    app: App,
    terminal: Terminal,
    decoder: Decoder,
    pacer: Pacer,
    scribe: Scribe,
    sender: Sender<Message>,
    messages: Receiver<Message>,
    /// The screens may have changed since they were last painted.
    is_stale: bool,
    is_over: bool,
    parting_words: Vec<String>,
}

impl Runtime {
    fn run(mut self) {
        self.start_afresh();
        // A terminal that cannot be written to has hung up.
        while !self.is_over && self.paint().is_ok() {
            self.wait_and_handle();
        }
        self.update(Event::Leave);
        if self.terminal.is_there() {
            self.collect_answers();
        }
        self.terminal.close(&self.parting_words);
        self.scribe.finish();
    }

    fn wait_and_handle(&mut self) {
        let now = Instant::now();
        let next_paint = self.has_more_to_paint().then(|| self.pacer.closed_until(now).unwrap_or(now));
        let mut next =
            self.receive([self.app.deadline(), self.decoder.deadline(), next_paint].into_iter().flatten().min());
        let batch_end = Instant::now() + LONGEST_BATCH;
        while let Some(message) = next {
            self.handle(message);
            if self.is_over || Instant::now() > batch_end {
                return;
            }
            next = self.messages.try_recv().ok();
        }
        let now = Instant::now();
        self.decoder.expire(now).into_iter().for_each(|input| self.take(input));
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
            Message::Bytes(bytes) => {
                self.decoder.feed(&bytes, Instant::now()).into_iter().for_each(|input| self.take(input))
            }
            Message::Event(event) => self.update(event),
            Message::Resized => self.start_afresh(),
            Message::Suspend => self.suspend(),
            Message::Continued => self.resume(),
            Message::Ended => self.is_over = true,
        }
    }

    fn take(&mut self, input: Input) {
        match input {
            Input::StatusReport => self.pacer.answered(Instant::now()),
            Input::Event(_) if self.is_over => {}
            Input::Event(event) => {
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
                let sender = self.sender.clone();
                thread::spawn(move || {
                    job();
                    let _ = sender.send(Message::Event(Event::Wake));
                });
            }
            Effect::Store(change) => self.scribe.send(Errand::Write(Write::Data(change))),
            Effect::Reload(reply) => self.scribe.send(Errand::Reload(reply)),
            Effect::Configure(edit) => self.scribe.send(Errand::Write(Write::Config(edit))),
            Effect::Copy(text) => self.is_over |= self.terminal.copy(&text).is_err(),
            Effect::PrintOnExit(text) => self.parting_words.push(text),
            Effect::Suspend => self.suspend(),
            Effect::Repaint => self.start_afresh(),
            Effect::Quit => self.is_over = true,
        }
    }

    /// Measures the terminal, and trusts nothing that is on it.
    fn start_afresh(&mut self) {
        self.terminal.easel = Default::default();
        self.pacer.expect_response();
        self.update(Event::Resize(Terminal::size()));
    }

    /// A frame that is under way is finished first, so that animation stays whole. Only a key cuts in.
    fn paint(&mut self) -> io::Result<()> {
        let now = Instant::now();
        if !self.has_more_to_paint() || self.pacer.closed_until(now).is_some() {
            return Ok(());
        }
        if self.is_stale && (self.terminal.easel.is_finished() || self.pacer.is_responding(now)) {
            self.is_stale = false;
            self.terminal.easel.aim_at(self.app.draw());
        }
        self.terminal.paint(&mut self.pacer)
    }

    fn has_more_to_paint(&self) -> bool {
        self.is_stale || !self.terminal.easel.is_finished()
    }

    fn suspend(&mut self) {
        self.collect_answers();
        self.terminal.give_back();
        #[cfg(unix)]
        job_control::stop();
        self.resume();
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
            job_control::stop();
        }
        self.is_over |= self.terminal.take_again().is_err();
        self.start_afresh();
    }

    /// Waits a little for the answers to our status queries, which the shell would otherwise get as typing.
    fn collect_answers(&mut self) {
        self.listen_until(Pacer::answers_due);
    }

    /// Heeds only answers and the end. Keys are dropped, and the other messages wait.
    fn listen_until(&mut self, due: impl Fn(&Pacer) -> Option<Instant>) {
        let mut others = Vec::new();
        while let Some(message) = due(&self.pacer).and_then(|due| self.receive(Some(due))) {
            match message {
                Message::Bytes(bytes) => {
                    let inputs = self.decoder.feed(&bytes, Instant::now());
                    let answers = inputs.iter().filter(|input| **input == Input::StatusReport);
                    answers.for_each(|_| self.pacer.answered(Instant::now()));
                }
                Message::Ended => {
                    self.is_over = true;
                    break;
                }
                other => others.push(other),
            }
        }
        others.into_iter().for_each(|message| drop(self.sender.send(message)));
    }
}
