//! What a place can see, and what it can ask for.

use std::time::Duration;

use jiff::civil::Date;

use super::club::ClubLink;
use super::place::{AnyPlace, Place};
use super::voice;
use crate::engine::club::{Report, Request};
use crate::engine::life::formats::{Reading, TableFinder};
use crate::engine::life::{AnyPattern, Budget};
use crate::engine::mastermind::Rules;
use crate::engine::{Control, Limits};
use crate::profile::club::Membership;
use crate::profile::opening::{Opener, Seeds};
use crate::profile::settings::{Edit, Settings};
use crate::profile::{self, AnySlot, Change, Profile};

/// The world outside a dialogue. Errors are worded for the player.
pub trait Host {
    fn today(&self) -> Date;

    fn time_to_midnight(&self) -> Duration;

    /// The time since the host began.
    fn uptime(&self) -> Duration;

    fn rest(&self, time: Duration);

    /// Returns what has gone wrong with the stored files, unless that has been told before.
    fn store(&mut self, changes: Vec<Change>, settings: Vec<Edit>) -> Vec<String>;

    fn load(&mut self, slots: Vec<AnySlot>) -> Profile;

    /// Each request is answered, in order, by a report.
    fn tell_club(&mut self, request: Request);

    /// With `waits`, there has to be one that is owed.
    fn next_club_report(&mut self, waits: bool) -> Option<Report>;

    fn print(&mut self, lines: &[String]);

    /// The handle by which the player can stop whatever is done for the present line.
    fn begin_work(&mut self) -> Control;

    /// The player's turn again. What is typed next is not to show if it is secret.
    fn end_work(&mut self, is_secret: bool);

    /// Finds the rule tables that patterns and rules name. A hosted game has none.
    fn tables(&self) -> Option<&dyn TableFinder>;

    fn read_pattern(&self, path: &str, budget: Budget) -> Result<Reading, String>;

    /// Returns warnings of what the format loses, or `None` if a file is in the way.
    fn write_pattern(
        &self,
        path: &str,
        pattern: &AnyPattern,
        overwrite: bool,
        budget: Budget,
    ) -> Result<Option<Vec<String>>, String>;
}

pub(super) enum Navigation {
    Open(Box<dyn AnyPlace>),
    Close,
}

pub struct Context {
    pub(super) profile: Profile,
    pub(super) club: Option<ClubLink>,
    pub(super) seeds: Seeds,
    pub(super) limits: Limits,
    pub(super) today: Date,
    pub(super) host: Box<dyn Host>,
    /// The rules by which a number in a sentence may be a Mastermind code.
    pub(super) code_rules: Option<Rules>,
    answer: Vec<String>,
    /// How many lines of the answer the host has.
    printed: usize,
    last_answer: Vec<String>,
    edits: Vec<Edit>,
    work: Option<Control>,
    navigation: Vec<Navigation>,
    rest_of_line: Option<String>,
}

impl Context {
    pub fn new(profile: Profile, club: Option<Membership>, seeds: Seeds, limits: Limits, host: Box<dyn Host>) -> Self {
        let (answer, last_answer, edits, navigation) = Default::default();
        let (today, code_rules, work, rest_of_line) = (host.today(), None, None, None);
        Self {
            profile,
            club: club.map(ClubLink::from),
            seeds,
            limits,
            today,
            host,
            code_rules,
            answer,
            printed: 0,
            last_answer,
            edits,
            work,
            navigation,
            rest_of_line,
        }
    }

    pub fn opener(&mut self) -> Opener<'_> {
        Opener { profile: &self.profile, seeds: &mut self.seeds, limits: &self.limits, today: self.today }
    }

    /// Adds a line to the answer, reworded for a voice.
    pub fn say(&mut self, text: impl AsRef<str>) {
        self.say_exactly(voice::spoken(text.as_ref(), self.code_rules));
    }

    pub(super) fn say_all(&mut self, lines: impl IntoIterator<Item = impl AsRef<str>>) {
        lines.into_iter().for_each(|line| self.say(line));
    }

    /// For what the player may want to copy or to type.
    pub fn say_exactly(&mut self, text: impl AsRef<str>) {
        let line = voice::without_symbols(text.as_ref());
        // An empty line would end the answer.
        if !line.is_empty() {
            self.answer.push(line);
        }
    }

    pub(super) fn repeat_answer(&mut self) {
        self.answer.clone_from(&self.last_answer);
    }

    pub(super) fn open(&mut self, place: impl Place) {
        self.navigation.push(Navigation::Open(Box::new(place)));
    }

    /// Leaves the place on top. Follow it with [`Self::open`] to replace the place.
    pub(super) fn close(&mut self) {
        self.navigation.push(Navigation::Close);
    }

    pub(super) fn is_navigating(&self) -> bool {
        !self.navigation.is_empty()
    }

    pub(super) fn take_navigation(&mut self) -> Vec<Navigation> {
        std::mem::take(&mut self.navigation)
    }

    /// Has the place that is being opened hear this next.
    pub(super) fn pass_on(&mut self, rest_of_line: &str) {
        self.rest_of_line = (!rest_of_line.is_empty()).then(|| rest_of_line.into());
    }

    pub(super) fn take_rest_of_line(&mut self) -> Option<String> {
        self.rest_of_line.take()
    }

    pub(super) fn configure(&mut self, change: impl FnOnce(&mut Settings)) {
        self.edits.extend(self.profile.settings.change(change));
    }

    /// Reads these slots from the disk, with every change made so far.
    pub(super) fn load(&mut self, slots: Vec<AnySlot>) -> Profile {
        self.store();
        self.host.load(slots)
    }

    /// Takes in what other copies of the program have played.
    pub(super) fn reload(&mut self) {
        let fresh = self.load(profile::slots());
        self.profile.adopt_reloaded(fresh);
    }

    pub(super) fn notice_new_day(&mut self) -> bool {
        let today = self.host.today();
        std::mem::replace(&mut self.today, today) != today
    }

    /// To be called before anything slow, which has to obey the handle. Nothing said or played waits for that work.
    pub(super) fn begin_work(&mut self) -> Control {
        self.store();
        self.print();
        self.work.get_or_insert_with(|| self.host.begin_work()).clone()
    }

    pub fn was_stopped(&self) -> bool {
        self.work.as_ref().is_some_and(Control::is_cancelled)
    }

    /// A move is on the disk before it is answered. An empty line tells a program that the answer is whole.
    pub(super) fn end_answer(&mut self, is_secret: bool) {
        self.store();
        self.work = None;
        self.host.end_work(is_secret);
        if !self.answer.is_empty() {
            self.last_answer.clone_from(&self.answer);
            self.answer.push(String::new());
            self.print();
            (self.answer, self.printed) = (Vec::new(), 0);
        }
    }

    pub(super) fn store(&mut self) {
        for warning in self.host.store(self.profile.take_unsent(), std::mem::take(&mut self.edits)) {
            self.say_exactly(warning);
        }
    }

    fn print(&mut self) {
        self.host.print(&self.answer[self.printed..]);
        self.printed = self.answer.len();
    }
}
