//! The ways to the puzzles that Life's open list offers.

use super::{open_daily, open_setup};
use crate::engine::GameName;
use crate::engine::course::Lesson;
use crate::engine::life::puzzle::{Session, still};
use crate::engine::playable::Daily;
use crate::engine::today::Standing;
use crate::ui::{Context, games, lesson};

#[derive(Clone, Copy, PartialEq)]
pub enum Entrance {
    Grades,
    Daily(Standing),
    FirstLesson(&'static Lesson),
}

impl Entrance {
    pub fn all(cx: &Context) -> Vec<Self> {
        let first_lesson = lesson::first_lesson_offer::<Session>(cx).map(Self::FirstLesson);
        let today = cx.profile.standing(GameName::Life, cx.clock.today, cx.clock.today);
        [Self::Grades, Self::Daily(today)].into_iter().chain(first_lesson).collect()
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Grades => still::TITLE,
            Self::Daily(_) => "The daily puzzle",
            Self::FirstLesson(_) => "The first lesson",
        }
    }

    /// A short fact, and a sentence.
    pub fn description(self) -> [String; 2] {
        match self {
            Self::Grades => ["Puzzles in three grades".into(), still::TASK.into()],
            Self::Daily(standing) => [standing.state(), standing.challenge()],
            Self::FirstLesson(first) => ["New here?".into(), lesson::offer_row(first).about],
        }
    }

    pub fn open(self, cx: &mut Context) {
        match self {
            Self::Grades => open_setup(cx),
            Self::Daily(standing) => open_daily(Daily::begun(standing.date, cx.clock.today), cx),
            Self::FirstLesson(first) => games::open_lesson(first, cx),
        }
    }
}
