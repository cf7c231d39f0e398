//! The ways into a game for the command line and for the screens that serve all three.

use super::{Context, challenge, current_game, learn, lesson, life, lights, mastermind};
use crate::engine::course::Lesson;
use crate::engine::mastermind::SetupError;
use crate::engine::playable::Daily;
use crate::engine::{self, GameName};
use crate::profile::opening::Launch;

pub fn open_lesson(lesson: &'static Lesson, cx: &mut Context) {
    match lesson.place().game {
        GameName::Mastermind => lesson::open::<engine::mastermind::Session>(lesson, cx),
        GameName::Life => lesson::open::<engine::life::puzzle::Session>(lesson, cx),
        GameName::Lights => lesson::open::<engine::lights::Session>(lesson, cx),
    }
}

pub fn open_daily(game: GameName, daily: Daily, cx: &mut Context) {
    match game {
        GameName::Mastermind => mastermind::open_daily(daily, cx),
        GameName::Life => life::puzzle::open_daily(daily, cx),
        GameName::Lights => lights::open_daily(daily, cx),
    }
}

pub fn resume_latest(game: GameName, cx: &mut Context) {
    match game {
        GameName::Mastermind => current_game::resume_latest::<engine::mastermind::Session>(cx),
        GameName::Life => current_game::resume_latest::<engine::life::puzzle::Session>(cx),
        GameName::Lights => current_game::resume_latest::<engine::lights::Session>(cx),
    };
}

/// Opens the screens that the command line asks for, over the home screen.
pub fn launch(launch: Launch, cx: &mut Context) -> Result<(), SetupError> {
    if matches!(launch, Launch::LifeDaily(_) | Launch::LifeGrade(_) | Launch::NewLifePuzzle(_)) {
        life::puzzle::open_setup(cx);
    }
    match launch {
        Launch::Home => {}
        Launch::Challenge(challenge) => challenge::open(challenge, cx),
        Launch::Match(choice) => super::club::open_match(*choice, cx),
        Launch::Course(game) => learn::open(game, cx),
        Launch::Lesson(lesson) => learn::open_lesson(lesson, cx),
        Launch::MastermindSetup(rules) => mastermind::choose(rules, cx),
        Launch::Mastermind(choice) => mastermind::launch(choice, cx)?,
        Launch::LatestLights => lights::open_latest(cx),
        Launch::Lights(mode, game) => lights::open_game(mode, *game, cx),
        Launch::LifeDaily(daily) => life::puzzle::open_daily(daily, cx),
        Launch::LifeGrade(grade) => life::puzzle::open_grade(grade, cx),
        Launch::NewLifePuzzle(grade) => life::puzzle::deal_grade(grade, cx),
        Launch::Screensaver(rule) => life::screensaver::open(rule, cx),
        Launch::SoupSearch(rule) => life::open_search(rule, cx),
        Launch::LifePlane(reading, rule) => life::open(reading.map(|reading| *reading), rule, cx),
    }
    Ok(())
}
