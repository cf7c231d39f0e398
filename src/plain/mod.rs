//! Play by typed lines and spoken-style sentences, for a screen reader, a braille display or a program.
//!
//! A [`Dialogue`] is a stack of places, as the screens are a stack of screens. It does no I/O of its own: [`Event`]s
//! come in, and all else goes through a [`Host`].

mod challenge;
mod club;
mod context;
mod game;
mod home;
mod learn;
mod life;
mod lights;
mod mastermind;
mod menu;
mod phrases;
mod place;
mod question;
mod settings;
mod statistics;
#[cfg(test)]
mod tests;
mod today;
mod typed;
mod voice;

pub use self::context::{Context, Host};

use self::context::Navigation;
use self::place::{AnyPlace, Done};
use crate::engine::challenge::{Challenge, ChallengeError};
use crate::engine::mastermind::SetupError;
use crate::engine::text::{ascii_digits, listed, sentence};
use crate::profile::opening::Launch;

/// The commands of every place.
const GENERAL: [(&str, &str); 6] = [
    ("board", "everything that is here. An empty line says only what is due"),
    ("repeat", "the last answer again"),
    ("help", "these commands, or with a command's name, that one alone"),
    ("back", "leave this place. A game is kept"),
    ("menu", "go to the first menu"),
    ("quit", "leave pegboard. Everything is saved"),
];

/// Something to answer.
pub enum Event<'a> {
    Line(&'a str),
    /// A line past [`crate::engine::Limits::paste_bytes`], which was not kept.
    LongLine,
    /// The date, or something stored, may have changed. A place speaks only if it has news.
    Wake,
}

pub struct Dialogue {
    cx: Context,
    /// The first menu is at the bottom. Once that has gone too, the dialogue is over.
    places: Vec<Box<dyn AnyPlace>>,
    lookout: challenge::Lookout,
}

impl Dialogue {
    /// Opens what the command line asks for, and introduces it.
    pub fn begin(launch: Launch, cx: Context) -> Result<Self, SetupError> {
        let mut dialogue = Self { cx, places: vec![Box::new(home::Home)], lookout: Default::default() };
        let done = dialogue.launch(launch)?;
        dialogue.report(done);
        dialogue.navigate();
        dialogue.at_top(|place, cx| place.introduce(cx));
        dialogue.tend_club();
        dialogue.cx.say("Type help for the commands.");
        dialogue.cx.end_answer(dialogue.is_secret());
        Ok(dialogue)
    }

    pub fn is_over(&self) -> bool {
        self.places.is_empty()
    }

    pub fn answer(&mut self, event: Event) {
        // The machine may have slept through midnight since the last line.
        let was_new_day = self.cx.notice_new_day();
        self.cx.take_club_reports(false);
        match event {
            Event::Line(line) => match self.lookout.hear(line.trim(), &self.cx.limits) {
                Some(found) => self.accept(found),
                None => self.hear(line.trim()),
            },
            Event::LongLine => {
                let limit = self.cx.limits.paste_bytes >> 20;
                self.cx.say(format!("That line is too long: the limit is {limit} MiB."));
            }
            Event::Wake => {
                self.cx.reload();
                self.at_top(|place, cx| place.wake(cx));
            }
        }
        if self.cx.notice_new_day() || was_new_day {
            self.cx.say("It is a new day, with new daily puzzles.");
        }
        self.arrive();
        self.tend_club();
        self.cx.end_answer(self.is_secret());
    }

    /// A place can find, as it is reached, that it has to close.
    fn arrive(&mut self) {
        while let Some(arrival) = self.navigate() {
            match arrival {
                Arrival::New => self.at_top(|place, cx| place.introduce(cx)),
                Arrival::Return => self.at_top(|place, cx| place.remind(cx)),
            }
        }
    }

    /// Any answer may have brought news from the club, or a result for it.
    fn tend_club(&mut self) {
        self.cx.post_results_to_club();
        if self.cx.club().is_some() && !self.is_over() {
            self.at_top(|place, cx| place.wake(cx));
            self.arrive();
            self.cx.announce_matches(None);
        }
    }

    fn launch(&mut self, launch: Launch) -> Result<Done, SetupError> {
        let cx = &mut self.cx;
        Ok(match launch {
            Launch::Home => {
                club::ask_for_name(cx);
                Ok(())
            }
            Launch::Match(choice) => club::open_match(&choice, cx),
            Launch::Challenge(challenge) => challenge::open(challenge, cx),
            Launch::Course(game) => learn::open(game, cx),
            Launch::Lesson(lesson) => {
                learn::open(Some(lesson.place().game), cx).and_then(|()| game::open_lesson(lesson, cx))
            }
            Launch::MastermindSetup(rules) => mastermind::open_menu(rules, cx),
            Launch::Mastermind(choice) => mastermind::open_chosen(cx.opener().choose_mastermind(choice)?, cx),
            Launch::LatestLights => lights::open_latest(cx),
            Launch::Lights(mode, game) => lights::open_menu(cx).and_then(|()| lights::open_game(mode, *game, cx)),
            Launch::LifeDaily(daily) => life::open_daily(daily, cx),
            Launch::LifeGrade(grade) => life::open_grade(grade, cx),
            Launch::NewLifePuzzle(grade) => life::deal_grade(grade, cx),
            Launch::Screensaver(_) => {
                Err("the screensaver is only a picture. In Life, soup and census come nearest to it".into())
            }
            Launch::SoupSearch(rule) => life::open_search(&rule, cx),
            Launch::LifePlane(reading, rule) => life::open_plane(reading.map(|reading| *reading), rule, cx),
        })
    }

    /// "mastermind daily" goes through one menu to the next.
    fn hear(&mut self, line: &str) {
        self.hear_in_place(line);
        let mut has_moved = false;
        while let Some(rest) = self.cx.take_rest_of_line() {
            has_moved |= self.navigate().is_some();
            self.hear_in_place(&rest);
        }
        if has_moved && !self.cx.is_navigating() && !self.is_over() {
            self.cx.say("Type back to leave this page.");
        }
    }

    fn hear_in_place(&mut self, line: &str) {
        let Some(place) = self.places.last_mut() else { return };
        self.cx.code_rules = place.code_rules();
        // The name of a file or a player keeps its own digits.
        let has_name = ["open", "put", "write", "players", "name"].contains(&typed::split_command(line).0.as_str());
        let line = &if has_name { line.to_owned() } else { ascii_digits(line) };
        let (word, rest) = typed::split_command(line);
        let done = match (word.as_str(), rest) {
            ("", _) => return place.remind(&mut self.cx),
            ("board", "") => return place.describe(&mut self.cx),
            ("repeat", "") => return self.cx.repeat_answer(),
            ("help", topic) => return self.help(topic),
            ("back" | "menu", "") if self.places.len() == 1 => Err("this is the first menu. Type quit to leave".into()),
            ("back", "") => return self.cx.close(),
            ("menu", "") => return (1..self.places.len()).for_each(|_| self.cx.close()),
            ("quit", "") => {
                self.places.clear();
                return self.cx.say("Goodbye.");
            }
            _ => match self.places.last_mut().and_then(|place| place.hear(line, &mut self.cx)) {
                Some(done) => done,
                None if rest.is_empty() && ["tip", "hint", "undo", "new"].contains(&word.as_str()) => {
                    Err(format!("there is no {word} here. {}", self.choices()).into())
                }
                None => match Challenge::find(line, &self.cx.limits) {
                    Err(ChallengeError::Absent | ChallengeError::TooLong(_)) => return self.not_understood(line),
                    found => return self.accept(found),
                },
            },
        };
        self.report(done);
    }

    /// Opens a challenge over the first menu. Whatever game is left for it is kept.
    fn accept(&mut self, found: Result<Challenge, ChallengeError>) {
        let done = found.map_err(Into::into).and_then(|found| {
            (1..self.places.len()).for_each(|_| self.cx.close());
            challenge::open(found, &mut self.cx)
        });
        self.report(done);
    }

    fn report(&mut self, done: Done) {
        if let Err(refusal) = done {
            self.cx.say(if self.cx.was_stopped() { "Stopped.".into() } else { sentence(refusal) });
        }
    }

    fn not_understood(&mut self, line: &str) {
        let quoted = if self.is_secret() { String::new() } else { format!(": {}", voice::quoted(line)) };
        self.cx.say_exactly(format!("Not understood{quoted}."));
        self.cx.say_exactly(self.choices() + ".");
    }

    /// All that could be typed now, by name alone.
    fn choices(&self) -> String {
        let Some(place) = self.places.last() else { return String::new() };
        let (moves, commands) = (place.moves(&self.cx), place.usages());
        let names = commands.iter().chain(&GENERAL).map(|(usage, _)| place::keyword(usage));
        let commands = format!("The commands are {}", listed(names, "and"));
        moves.map_or(commands.clone(), |moves| format!("{moves} {commands}"))
    }

    fn help(&mut self, topic: &str) {
        let Some(place) = self.places.last() else { return };
        let (wanted, _) = typed::split_command(topic);
        let mut usages = [place.usages(), GENERAL.into()].concat();
        usages.retain(|(usage, _)| topic.is_empty() || place::keyword(usage) == wanted);
        if usages.is_empty() {
            return self.not_understood(topic);
        }
        if let Some(moves) = place.moves(&self.cx).filter(|_| topic.is_empty()) {
            self.cx.say_exactly(moves);
        }
        for (usage, help) in usages {
            self.cx.say_exactly(format!("{usage}: {help}."));
        }
    }

    fn is_secret(&self) -> bool {
        self.places.last().is_some_and(|place| place.is_secret())
    }

    fn at_top(&mut self, act: impl FnOnce(&mut dyn AnyPlace, &mut Context)) {
        if let Some(place) = self.places.last_mut() {
            self.cx.code_rules = place.code_rules();
            act(place.as_mut(), &mut self.cx);
        }
    }

    /// Opens and closes what was asked for, and says how the player has come to the place on top.
    fn navigate(&mut self) -> Option<Arrival> {
        let mut arrival = None;
        for navigation in self.cx.take_navigation() {
            arrival = Some(match navigation {
                Navigation::Open(place) => {
                    self.places.push(place);
                    Arrival::New
                }
                Navigation::Close => {
                    self.places.pop();
                    Arrival::Return
                }
            });
        }
        arrival
    }
}

enum Arrival {
    New,
    Return,
}
