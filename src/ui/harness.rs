//! Plays the screens in tests: keys in, text out, with jobs done on the spot and a clock that moves when told.

use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Size};

use super::keys::{AnyTable, Key, Keymap};
use super::mouse::{Button, Mouse, MouseAction};
use super::theme::{Display, Glyphs, Palette};
use super::{App, Clock, Context, Effect, Environment, Event, Job};
use crate::engine::Limits;
use crate::engine::club::Request;
use crate::profile::club::Membership;
use crate::profile::settings::Edit;
use crate::profile::{self, AnySlot, Change, Profile};
use crate::store::club::Login;

pub struct Harness {
    app: App,
    pub clock: Clock,
    /// While set, jobs wait in `held_jobs`, as if they were slow.
    pub holds_jobs: bool,
    held_jobs: Vec<Job>,
    /// The text of each stored file, the one written last at the end.
    pub disk: Vec<(&'static str, String)>,
    pub config_edits: Vec<Edit>,
    pub clipboard: String,
    pub printed_on_exit: Vec<String>,
    pub has_quit: bool,
    login: Option<Login>,
}

pub fn environment(palette: Palette, glyphs: Glyphs) -> Environment {
    Environment { display: Display::new(palette, glyphs), limits: Limits::LOCAL, seed: Some(1), entropy: 1 }
}

impl Harness {
    /// A new player on a dark 80×24 terminal, on 2026-03-01. `launch` opens screens as the command line would.
    pub fn new(launch: impl FnOnce(&mut Context)) -> Self {
        Self::with(Profile::default(), environment(Palette::Dark, Glyphs::Unicode), launch)
    }

    pub fn with(profile: Profile, environment: Environment, launch: impl FnOnce(&mut Context)) -> Self {
        Self::start(Vec::new(), profile, environment, jiff::civil::date(2026, 3, 1), launch)
    }

    fn start(
        disk: Vec<(&'static str, String)>,
        profile: Profile,
        environment: Environment,
        today: jiff::civil::Date,
        launch: impl FnOnce(&mut Context),
    ) -> Self {
        let now = Instant::now();
        let clock = Clock { now, today, midnight: now + Duration::from_hours(9) };
        let mut cx = Context::new(profile, Keymap::default(), environment, clock);
        launch(&mut cx);
        let mut harness = Self {
            app: App::new(cx),
            clock,
            holds_jobs: false,
            held_jobs: Vec::new(),
            disk,
            config_edits: Vec::new(),
            clipboard: String::new(),
            printed_on_exit: Vec::new(),
            has_quit: false,
            login: None,
        };
        harness.resize(80, 24);
        harness
    }

    /// Quits, and starts again with what was stored.
    pub fn restart(mut self, launch: impl FnOnce(&mut Context)) -> Self {
        self.send(Event::Leave);
        let mut profile = self.read(&profile::slots());
        let cx = self.context();
        profile.settings = cx.profile.settings.clone();
        let environment = Environment { entropy: cx.environment.entropy + 1, seed: None, ..cx.environment };
        Self::start(self.disk, profile, environment, self.clock.today, launch)
    }

    /// Plays in a real club from now on.
    pub fn join(&mut self, login: Login) -> &mut Self {
        (self.app.cx.club, self.login) = (Some(Membership::default().into()), Some(login));
        self.hears_club()
    }

    /// As if another login had woken this one.
    pub fn hears_club(&mut self) -> &mut Self {
        self.ask_club(Vec::new())
    }

    fn ask_club(&mut self, requests: Vec<Request>) -> &mut Self {
        let report = self.login.as_mut().expect("no club").serve(requests, self.clock.today);
        self.send(Event::Club(report.into()))
    }

    pub fn context(&mut self) -> &mut Context {
        &mut self.app.cx
    }

    /// Presses each character, and each key named as in `<Enter>` or `<Shift-Up>`.
    pub fn keys(&mut self, mut keys: &str) -> &mut Self {
        while let Some(first) = keys.chars().next() {
            let named = keys.strip_prefix('<').and_then(|rest| rest.split_once('>'));
            let (key, rest) = named
                .map_or((Key::Char(first), &keys[first.len_utf8()..]), |(name, rest)| (name.parse().unwrap(), rest));
            self.send(Event::Key(key));
            self.frame();
            keys = rest;
        }
        self
    }

    pub fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.send(Event::Resize(Size::new(width, height)))
    }

    /// Moves the clock on, through every deadline on the way.
    pub fn wait(&mut self, time: Duration) -> &mut Self {
        let end = self.clock.now + time;
        while let Some(deadline) = self.app.deadline().filter(|&deadline| deadline <= end && self.clock.now < end) {
            self.clock.now = deadline.max(self.clock.now + Duration::from_millis(1));
            self.send(Event::Wake);
        }
        self.clock.now = end;
        self
    }

    pub fn is_idle(&self) -> bool {
        self.app.deadline().is_none()
    }

    pub fn finish_jobs(&mut self) -> &mut Self {
        self.holds_jobs = false;
        for job in self.held_jobs.drain(..).filter(|job| !job.control.is_cancelled()) {
            (job.work)();
        }
        self.send(Event::Wake)
    }

    pub fn send(&mut self, event: Event) -> &mut Self {
        let (mut answered, mut for_club) = (false, Vec::new());
        for effect in self.app.update(event, self.clock) {
            match effect {
                Effect::Run(job) if self.holds_jobs => self.held_jobs.push(job),
                Effect::Run(job) if job.control.is_cancelled() => {}
                Effect::Run(job) => {
                    (job.work)();
                    answered = true;
                }
                Effect::Store(change) => self.write(&change),
                Effect::DiskWork(work) => {
                    match work() {
                        Ok(Some(change)) => self.write(&change),
                        Ok(None) => {}
                        Err(failure) => self.app.cx.warn(failure),
                    }
                    answered = true;
                }
                Effect::Load(slots, reply) => {
                    reply.send(self.read(&slots));
                    answered = true;
                }
                Effect::Configure(edit) => self.config_edits.push(edit),
                Effect::AskClub(request) => for_club.push(request),
                Effect::Copy(text) => self.clipboard = text,
                Effect::PrintOnExit(text) if self.printed_on_exit.contains(&text) => {}
                Effect::PrintOnExit(text) => self.printed_on_exit.push(text),
                Effect::Quit => self.has_quit = true,
                Effect::Suspend | Effect::Repaint => {}
            }
        }
        if !for_club.is_empty() {
            self.ask_club(for_club);
        }
        if answered { self.send(Event::Wake) } else { self }
    }

    pub fn frame(&mut self) -> Buffer {
        self.app.draw().cells
    }

    /// Where the terminal's own cursor rests.
    pub fn focus(&mut self) -> Option<Position> {
        self.app.draw().focus
    }

    /// The text from the focus to the end of its row.
    pub fn text_at_focus(&mut self) -> String {
        let Position { x, y } = self.focus().expect("no focus");
        self.text().lines().nth(y.into()).unwrap_or_default().chars().skip(x.into()).collect()
    }

    /// Where `wanted` first begins on the screen.
    #[track_caller]
    pub fn place_of(&mut self, wanted: &str) -> Position {
        let text = self.sees(wanted).text();
        let place = |(line, y): (&str, u16)| Some(Position::new(line[..line.find(wanted)?].chars().count() as u16, y));
        text.lines().zip(0..).find_map(place).unwrap()
    }

    pub fn mouse(&mut self, action: MouseAction, at: impl Into<Position>) -> &mut Self {
        self.send(Event::Mouse(Mouse { action, at: at.into() }))
    }

    pub fn click_at(&mut self, at: impl Into<Position>) -> &mut Self {
        let at = at.into();
        self.mouse(MouseAction::Press(Button::Main), at).mouse(MouseAction::Release, at)
    }

    /// Clicks on the first character of `wanted`.
    #[track_caller]
    pub fn click(&mut self, wanted: &str) -> &mut Self {
        let at = self.place_of(wanted);
        self.click_at(at)
    }

    /// Before the characters that the terminal lacks are swapped.
    pub fn unreduced_frame(&mut self) -> Buffer {
        self.app.draw_in_unicode()
    }

    pub fn top_table(&self) -> AnyTable {
        self.app.stack.last().unwrap().table()
    }

    pub fn text(&mut self) -> String {
        let frame = self.frame();
        let row = |row: ratatui::layout::Rect| row.positions().map(|place| frame[place].symbol()).collect::<String>();
        frame.area.rows().map(|area| row(area).trim_end().to_owned()).collect::<Vec<_>>().join("\n")
    }

    #[track_caller]
    pub fn sees(&mut self, wanted: &str) -> &mut Self {
        let text = self.text();
        assert!(text.contains(wanted), "no {wanted:?} in\n{text}");
        self
    }

    #[track_caller]
    pub fn sees_no(&mut self, unwanted: &str) -> &mut Self {
        let text = self.text();
        assert!(!text.contains(unwanted), "{unwanted:?} in\n{text}");
        self
    }

    pub fn read(&self, slots: &[AnySlot]) -> Profile {
        let mut profile = Profile::default();
        for (file, text) in &self.disk {
            if let Some(&slot) = slots.iter().find(|slot| slot.file == *file) {
                profile.insert(slot, parsed(slot, text));
            }
        }
        profile
    }

    /// Whatever a screen saves must be read at the next start, and read back the same.
    pub fn write(&mut self, change: &Change) {
        let slot = change.slot();
        let mut slots =
            profile::slots().into_iter().chain([profile::life::UNIVERSES.any(), profile::life::COLLECTION.any()]);
        assert!(slots.any(|known| known.file == slot.file), "{} is not in profile::slots", slot.file);
        let before = self.disk.extract_if(.., |(file, _)| *file == slot.file).next();
        if let Some(after) = change.applied_to(before.map(|(_, text)| parsed(slot, &text))) {
            let text = (slot.print)(&after).unwrap();
            assert_eq!((slot.print)(&parsed(slot, &text)).unwrap(), text);
            self.disk.push((slot.file, text));
        }
    }
}

fn parsed(slot: AnySlot, text: &str) -> profile::Contents {
    (slot.parse)(text, &Limits::LOCAL).unwrap_or_else(|fault| panic!("{} {fault}:\n{text}", slot.file))
}
