//! Dialogues with a host that keeps everything in memory.

mod any_line;
mod challenges;
mod club;
mod courses;
mod transcripts;

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use jiff::civil::{Date, date};

use super::{Context, Dialogue, Event, Host};
use crate::engine::club::{Report, Request};
use crate::engine::life::formats::{Reading, TableFinder};
use crate::engine::life::{AnyPattern, Budget};
use crate::engine::{Control, Limits};
use crate::profile::club::Membership;
use crate::profile::opening::{Launch, Seeds};
use crate::profile::settings::Edit;
use crate::profile::{AnySlot, Change, Profile};
use crate::store::club::Login;

#[derive(Default)]
struct World {
    changes: RefCell<Vec<Change>>,
    printed: RefCell<Vec<String>>,
    days_passed: Cell<i8>,
    is_secret: Cell<bool>,
    stops_work: Cell<bool>,
    login: RefCell<Option<Login>>,
    reports: RefCell<VecDeque<Report>>,
}

impl Host for Rc<World> {
    fn today(&self) -> Date {
        date(2026, 3, 2 + self.days_passed.get())
    }

    fn time_to_midnight(&self) -> Duration {
        Duration::from_mins(545)
    }

    fn uptime(&self) -> Duration {
        Duration::ZERO
    }

    fn rest(&self, _time: Duration) {}

    fn store(&mut self, changes: Vec<Change>, _settings: Vec<Edit>) -> Vec<String> {
        for change in changes {
            self.changes
                .borrow_mut()
                .retain(|earlier| !change.supersedes(earlier) || matches!(change, Change::Merge(..)));
            self.changes.borrow_mut().push(change);
        }
        Vec::new()
    }

    fn load(&mut self, slots: Vec<AnySlot>) -> Profile {
        let (mut profile, changes) = (Profile::default(), self.changes.borrow());
        let is_wanted = |change: &&Change| slots.iter().any(|slot| slot.file == change.slot().file);
        changes.iter().filter(is_wanted).for_each(|change| profile.apply(change));
        profile
    }

    fn tell_club(&mut self, request: Request) {
        self.reports
            .borrow_mut()
            .extend(self.login.borrow_mut().as_mut().map(|it| it.serve(vec![request], self.today())));
    }

    fn next_club_report(&mut self, _waits: bool) -> Option<Report> {
        self.reports.borrow_mut().pop_front()
    }

    fn print(&mut self, lines: &[String]) {
        self.printed.borrow_mut().extend_from_slice(lines);
    }

    fn begin_work(&mut self) -> Control {
        let control = Control::new();
        if self.stops_work.get() {
            control.cancel();
        }
        control
    }

    fn end_work(&mut self, is_secret: bool) {
        self.is_secret.set(is_secret);
    }

    fn tables(&self) -> Option<&dyn TableFinder> {
        None
    }

    fn read_pattern(&self, _path: &str, _budget: Budget) -> Result<Reading, String> {
        Err("there are no files here".into())
    }

    fn write_pattern(&self, _: &str, _: &AnyPattern, _: bool, _: Budget) -> Result<Option<Vec<String>>, String> {
        Err("there are no files here".into())
    }
}

struct Listener {
    dialogue: Dialogue,
    world: Rc<World>,
    /// Everything so far, with each typed line after `> `.
    transcript: String,
}

impl Listener {
    fn new(launch: Launch) -> Self {
        Self::in_world(Rc::default(), launch, Limits::LOCAL, 7)
    }

    fn in_world(mut world: Rc<World>, launch: Launch, limits: Limits, seed: u64) -> Self {
        let profile = world.load(crate::profile::slots());
        let club =
            world.login.borrow_mut().as_mut().map(|it| Membership::new(it.serve(Vec::new(), world.today()).view));
        let cx = Context::new(profile, club, Seeds::new(Some(seed), seed), limits, Box::new(world.clone()));
        let mut listener = Self { dialogue: Dialogue::begin(launch, cx).unwrap(), world, transcript: String::new() };
        listener.take_answer();
        listener
    }

    /// Every line gets one answer, which ends with the only empty line and has no symbol in it.
    #[track_caller]
    fn types(&mut self, line: &str) -> String {
        self.transcript += &format!("> {line}\n");
        self.dialogue.answer(Event::Line(line));
        let answer = self.take_answer();
        assert!(answer.len() > 2 && answer.find("\n\n") == Some(answer.len() - 2), "{}", self.transcript);
        assert!(
            answer.chars().all(|it| it == '\n' || !(it.is_control() || ('\u{2190}'..='\u{28ff}').contains(&it))),
            "{answer}"
        );
        answer
    }

    /// Lines parted by semicolons. Returns the last answer.
    #[track_caller]
    fn types_all(&mut self, lines: &str) -> String {
        lines.split(';').map(|line| self.types(line.trim())).reduce(|_, later| later).unwrap_or_default()
    }

    #[track_caller]
    fn hears(&mut self, lines: &str, wanted: &str) {
        assert!(self.types_all(lines).contains(wanted), "no {wanted:?} at the end of:\n{}", self.transcript);
    }

    fn wakes(&mut self) -> String {
        let report = self.world.login.borrow_mut().as_mut().map(|login| login.serve(Vec::new(), self.world.today()));
        self.world.reports.borrow_mut().extend(report);
        self.dialogue.answer(Event::Wake);
        self.take_answer()
    }

    fn take_answer(&mut self) -> String {
        let answer = String::from_iter(self.world.printed.take().into_iter().map(|line| line + "\n"));
        self.transcript += &answer;
        answer
    }

    /// Follows the hints of a grid game to its end.
    fn follows_hints(&mut self) -> String {
        for _ in 0..60 {
            let hint = self.types("hint");
            let place = hint.find("row ").and_then(|start| hint[start..].split('.').next());
            let answer = self.types(place.unwrap_or("run"));
            if answer.contains("Solved in") || answer.contains("Done") {
                return answer;
            }
        }
        panic!("the hints lead nowhere:\n{}", self.transcript)
    }
}
