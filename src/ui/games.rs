//! The ways into a game for the screens that serve all three.

use super::{Context, lesson, life, lights, mastermind};
use crate::engine::course::Lesson;
use crate::engine::playable::Daily;
use crate::engine::{self, GameName};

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
