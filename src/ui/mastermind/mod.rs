//! Mastermind's screens: the set-up, the game in any mode, and the review.

mod actions;
mod board;
mod board_rows;
mod clicks;
mod coach;
mod computer;
mod duel_text;
mod explain;
mod footer;
mod for_friend;
mod help_pages;
mod keys;
mod layout;
mod lesson_board;
mod lesson_text;
mod lesson_view;
mod match_board;
mod naming;
mod notes_grid;
mod palette;
mod panel_text;
mod pegs;
mod phrases;
mod picture;
mod record_text;
mod reply_in_hand;
mod review;
mod row_in_hand;
mod scale;
mod screen;
mod secret;
mod setup;
#[cfg(test)]
mod tests;
mod tips;
mod view;

pub(super) use keys::BoardAction;
pub(super) use match_board::MastermindBoard;
pub(super) use picture::picture;
pub(super) use review::ReviewAction;

use self::screen::GameScreen;
use self::setup::SetupScreen;
use super::Context;
use super::current_game::OnScreen;
use crate::engine::mastermind::{Rules, Session, Setup, SetupError};
use crate::engine::playable::Daily;
use crate::profile::lifecycle::TrackedGame;
use crate::profile::opening::{Chosen, MastermindChoice};

/// Opens the set-up screen at the last choice, or at these rules.
pub fn choose(rules: Option<Rules>, cx: &mut Context) {
    let last = cx.profile.settings.mastermind;
    cx.open(SetupScreen::new(rules.map_or(last, |rules| last.with_rules(rules))));
}

/// Opens the choice of rules for a secret to send.
pub(super) fn set_for_friend(cx: &mut Context) {
    cx.open(SetupScreen::for_friend(cx.profile.settings.mastermind));
}

pub(super) fn open_daily(daily: Daily, cx: &mut Context) {
    start(Setup::daily(daily), cx);
}

pub(super) fn launch(choice: MastermindChoice, cx: &mut Context) -> Result<(), SetupError> {
    match cx.opener().choose_mastermind(choice)? {
        Chosen::Game(setup) => start(setup, cx),
        Chosen::Unplayable(settings) => cx.open(SetupScreen::new(settings)),
    }
    Ok(())
}

fn start(setup: Setup, cx: &mut Context) {
    Session::open_screen(cx.opener().mastermind(setup), cx);
}

impl OnScreen for Session {
    fn open_screen(game: TrackedGame<Self>, cx: &mut Context) {
        let screen = GameScreen::new(game, cx);
        cx.open(screen);
    }
}
