//! Mastermind: the choice of a mode and its rules, and the way into a game.

mod computer;
mod for_friend;
mod helping;
pub mod in_match;
mod notes;
mod play;
mod review;
mod telling;

pub use self::for_friend::open as set_for_friend;

use super::menu::{self, Entry};
use super::place::{Command, Done, Place};
use super::{Context, game, learn, settings, typed};
use crate::engine::GameName;
use crate::engine::grade::Grade;
use crate::engine::mastermind::{Mode, Rules, Session, Setup};
use crate::engine::playable::Daily;
use crate::engine::text::sentence;
use crate::profile::mastermind::{FIELDS, Settings};
use crate::profile::opening::Chosen;
use crate::profile::settings::Field;

struct Modes;

pub fn open_menu(rules: Option<Rules>, cx: &mut Context) -> Done {
    if let Some(rules) = rules {
        cx.configure(|all| all.mastermind = all.mastermind.with_rules(rules));
    }
    cx.open(Modes);
    Ok(())
}

pub fn open_chosen(chosen: Chosen, cx: &mut Context) -> Done {
    match chosen {
        Chosen::Game(setup) => start(setup, cx),
        Chosen::Unplayable(_) => open_menu(None, cx),
    }
}

pub fn open_daily(daily: Daily, cx: &mut Context) -> Done {
    start(Setup::daily(daily), cx)
}

fn start(setup: Setup, cx: &mut Context) -> Done {
    game::open(cx.opener().mastermind(setup), cx)
}

/// `detail` is the day of a daily game, or the grade of a puzzle.
fn choose(mode: Mode, detail: &str, cx: &mut Context) -> Done {
    let mut settings = Settings { mode, ..cx.profile.settings.mastermind };
    match mode {
        _ if detail.is_empty() => {}
        Mode::Daily => return open_daily(typed::daily(detail, cx.today)?, cx),
        Mode::Puzzle => settings.grade = Grade::ALL[typed::index(detail, Grade::ALL.len(), "grade")?],
        _ => return Err("type the mode alone: its rules are set apart, as in pegs 5".into()),
    }
    let setup = settings.setup(None, cx.today, &cx.limits)?;
    cx.configure(|all| all.mastermind = settings);
    start(cx.profile.resumable_mastermind(setup, cx.today).unwrap_or(setup), cx)
}

/// All but the mode, which the entries choose.
fn rule_fields() -> Vec<&'static Field> {
    FIELDS.iter().filter(|field| field.place().1 != "mode").collect()
}

impl Place for Modes {
    fn remind(&mut self, cx: &mut Context) {
        cx.say(format!("Mastermind.{}", menu::names(&self.entries(cx))));
        game::offer_to_continue(Some(GameName::Mastermind), cx);
    }

    fn describe(&mut self, cx: &mut Context) {
        cx.say("Mastermind. Choose a mode.");
        game::offer_to_continue(Some(GameName::Mastermind), cx);
        menu::read_out(&self.entries(cx), cx);
        cx.say(format!("The rules: {}", settings::values(rule_fields(), cx)));
        let classic = Settings { mode: Mode::Classic, ..cx.profile.settings.mastermind };
        cx.say_all(classic.setup(None, cx.today, &cx.limits).err().map(sentence));
        game::offer_first_lesson::<Session>(cx);
    }

    fn commands(&self) -> Vec<Command<Self>> {
        vec![Command::new("continue", "go back to the unfinished game", |_, _, cx| {
            game::resume_latest(Some(GameName::Mastermind), cx)
        })]
    }

    fn entries(&self, cx: &Context) -> Vec<Entry> {
        let entry = |mode: Mode| Entry::taking(mode.title(), mode.about(), move |detail, cx| choose(mode, detail, cx));
        Mode::ALL.map(entry).into_iter().chain([learn::entry(GameName::Mastermind, cx)]).collect()
    }

    fn how_to_move(&self) -> Option<String> {
        Some("Daily may take a date, and puzzle a grade. Change a rule by its name, as in pegs 5, or hard on.".into())
    }

    fn take_move(&mut self, line: &str, cx: &mut Context) -> Option<Done> {
        settings::hear(&rule_fields(), line, cx)
    }
}
