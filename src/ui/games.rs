//! The ways into a game for the screens that serve all three.

use super::{Context, life, lights, mastermind};
use crate::engine::GameName;
use crate::engine::course::Lesson;
use crate::engine::playable::Daily;

pub fn open_lesson(lesson: &'static Lesson, cx: &mut Context) {
    // Each arm becomes `super::lesson::open::<ItsSession>(lesson, cx)`.
    match lesson.place().game {
        GameName::Mastermind => super::lesson::open::<crate::engine::mastermind::Session>(lesson, cx),

        GameName::Life => super::lesson::open::<crate::engine::life::puzzle::Session>(lesson, cx),

        GameName::Lights => super::lesson::open::<crate::engine::lights::Session>(lesson, cx),
    }
}

pub fn open_daily(game: GameName, daily: Daily, cx: &mut Context) {
    match game {
        GameName::Mastermind => mastermind::open_daily(daily, cx),
        GameName::Life => life::puzzle::open_daily(daily, cx),
        GameName::Lights => lights::open_daily(daily, cx),
    }
}
