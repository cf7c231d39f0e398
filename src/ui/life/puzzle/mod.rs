//! The screens of Life's puzzles.

mod actions;
mod board;
mod dealing;
mod entrance;
mod help;
mod layout;
mod lesson;
mod look;
mod panel_text;
mod play;
mod screen;
mod setup;
#[cfg(test)]
mod tests;

pub use actions::PuzzleAction;
pub use entrance::Entrance;
pub use setup::draw_example;

use crate::engine::grade::Grade;
use crate::engine::life::puzzle::{Mode, Order, Puzzle, Session, still};
use crate::engine::playable::{Daily, Playable};
use crate::engine::text::counted;
use crate::profile::Profile;
use crate::profile::life::puzzle::GRADED;
use crate::profile::lifecycle::TrackedGame;
use crate::ui::Context;
use crate::ui::current_game::OnScreen;
use lesson::LessonScreen;
use play::PuzzleScreen;
use setup::SetupScreen;

const TITLE: &str = "Life";

pub fn open_setup(cx: &mut Context) {
    cx.open(SetupScreen::new(cx));
}

/// That day's puzzle: as it ended, as it was left, or else dealt.
pub fn open_daily(daily: Daily, cx: &mut Context) {
    let saved = cx.profile.slot_of_day(daily.date).and_then(|slot| cx.profile.game_in_progress::<Session>(slot));
    match cx.profile.ended_daily::<Session>(daily).or(saved.cloned()) {
        Some(known) => Session::open_screen(tracked(Mode::Daily(daily), known.puzzle().clone(), cx), cx),
        None => dealing::open(Order::Daily(daily), cx),
    }
}

/// The unfinished puzzle of this grade, or else a new one.
pub fn open_grade(grade: Grade, cx: &mut Context) {
    match unfinished_of(grade, &cx.profile).and_then(|_| TrackedGame::resume(GRADED, &cx.profile)) {
        Some(game) => Session::open_screen(game, cx),
        None => deal_grade(grade, cx),
    }
}

/// The puzzle of the next seed.
pub fn deal_grade(grade: Grade, cx: &mut Context) {
    dealing::open(Order::Grade { grade, seed: cx.seed() }, cx);
}

/// That of the unfinished puzzle, or else the one last chosen.
pub fn usual_grade(profile: &Profile) -> Grade {
    profile.game_in_progress(GRADED).map_or(profile.settings.life.grade, |saved| saved.mode().grade())
}

fn unfinished_of(grade: Grade, profile: &Profile) -> Option<&Session> {
    profile.game_in_progress(GRADED).filter(|saved| saved.mode() == Mode::Grade(grade))
}

/// The mode's saved game if that is the same puzzle, or else this one.
fn tracked(mode: Mode, puzzle: Puzzle, cx: &mut Context) -> TrackedGame<Session> {
    let dealt = Session::new(mode, puzzle.clone());
    TrackedGame::open(dealt, |saved| *saved.puzzle() == puzzle, cx.new_game_id(), &cx.profile)
}

impl OnScreen for Session {
    fn summary(&self) -> String {
        if let Some(lesson) = self.lesson() {
            return crate::ui::lesson::summary(lesson);
        }
        format!("{}, {}, {} added", still::TITLE, self.mode(), counted(self.move_count(), "cell", "cells"))
    }

    fn open_screen(game: TrackedGame<Self>, cx: &mut Context) {
        match game.session().lesson() {
            Some(lesson) => cx.open(LessonScreen::new(game, lesson, cx)),
            None => cx.open(PuzzleScreen::new(game, cx)),
        }
    }

    fn open_menu(cx: &mut Context) {
        open_setup(cx);
    }
}
