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
use crate::engine::life::puzzle::{Order, Session};
use crate::engine::playable::{Daily, Playable};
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
    match cx.opener().known_life_daily(daily) {
        Some(game) => Session::open_screen(game, cx),
        None => dealing::open(Order::Daily(daily), cx),
    }
}

/// The unfinished puzzle of this grade, or else a new one.
pub fn open_grade(grade: Grade, cx: &mut Context) {
    match cx.opener().unfinished_life_puzzle(grade) {
        Some(game) => Session::open_screen(game, cx),
        None => deal_grade(grade, cx),
    }
}

/// The puzzle of the next seed.
pub fn deal_grade(grade: Grade, cx: &mut Context) {
    dealing::open(Order::Grade { grade, seed: cx.seed() }, cx);
}

impl OnScreen for Session {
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
