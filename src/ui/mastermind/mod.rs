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
mod help_pages;
mod keys;
mod layout;
mod lesson_board;
mod lesson_text;
mod lesson_view;
mod naming;
mod notes_grid;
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
mod setup;
#[cfg(test)]
mod tests;
mod tips;
mod view;

use jiff::civil::Date;

pub(super) use keys::BoardAction;
pub(super) use picture::picture;
pub(super) use review::ReviewAction;

use self::screen::GameScreen;
use self::setup::SetupScreen;
use super::Context;
use super::current_game::OnScreen;
use crate::engine::grade::Grade;
use crate::engine::mastermind::{Mode, Rules, Session, Setup, SetupError};
use crate::engine::playable::{Daily, Playable};
use crate::engine::text::counted;
use crate::profile::lifecycle::TrackedGame;
use crate::profile::mastermind::{DUEL_SCORE, Settings, mode_slot};

/// Opens the set-up screen at the last choice, or at these rules.
pub fn choose(rules: Option<Rules>, cx: &mut Context) {
    let last = cx.profile.settings.mastermind;
    cx.open(SetupScreen::new(rules.map_or(last, |rules| last.with_rules(rules))));
}

/// Goes straight into a game. With no rules and no date, that is the mode's unfinished one if there is one.
pub fn play(mode: Mode, rules: Option<Rules>, date: Option<Date>, cx: &mut Context) -> Result<(), SetupError> {
    launch(Settings { mode, ..cx.profile.settings.mastermind }, rules, date, rules.is_none(), cx)
}

/// Goes straight into a puzzle of this grade.
pub fn play_puzzle(grade: Grade, rules: Option<Rules>, cx: &mut Context) -> Result<(), SetupError> {
    launch(Settings { mode: Mode::Puzzle, grade, ..cx.profile.settings.mastermind }, rules, None, false, cx)
}

pub(super) fn open_daily(daily: Daily, cx: &mut Context) {
    start(Setup::daily(daily), cx);
}

/// With `takes_any_saved`, the mode's unfinished game is resumed whatever its set-up.
fn launch(
    settings: Settings,
    rules: Option<Rules>,
    date: Option<Date>,
    takes_any_saved: bool,
    cx: &mut Context,
) -> Result<(), SetupError> {
    let today = cx.clock.today;
    let saved = cx.profile.game_in_progress(mode_slot(settings.mode)).filter(|_| takes_any_saved);
    let setup = saved.map_or_else(|| settings.setup(rules, today, cx.limits()), |saved| Ok(saved.setup()));
    match (setup, date) {
        (_, Some(date)) if date > today => return Err(SetupError::Future(date)),
        (Ok(setup), Some(date)) if setup.daily.is_none_or(|daily| daily.date != date) => {
            start(Setup::daily(Daily::begun(date, today)), cx);
        }
        (Ok(setup), _) => start(setup, cx),
        (Err(error), _) if rules.is_some() => return Err(error),
        // The fault is in the settings, which the set-up screen can mend.
        (Err(_), _) => cx.open(SetupScreen::new(settings)),
    }
    Ok(())
}

fn start(setup: Setup, cx: &mut Context) {
    Session::open_screen(open_game(setup, cx), cx);
}

/// The saved game of this set-up, or else a new one. With `--seed`, only that seed's game is resumed.
fn open_game(setup: Setup, cx: &mut Context) -> TrackedGame<Session> {
    let dealt = deal(setup, cx);
    let is_seeded = cx.environment.seed.is_some() && matches!(setup.mode, Mode::Classic | Mode::Bulls | Mode::Puzzle);
    let is_wanted = |saved: &Session| saved.setup() == setup && (!is_seeded || saved.has_deal_of(&dealt));
    TrackedGame::open(dealt.clone(), is_wanted, cx.new_game_id(), &cx.profile)
}

fn deal(setup: Setup, cx: &mut Context) -> Session {
    let names = cx.profile.get(DUEL_SCORE).map(|score| score.names.clone()).unwrap_or_default();
    Session::deal(setup, cx.seed()).with_names(names)
}

impl OnScreen for Session {
    fn summary(&self) -> String {
        if let Some(lesson) = self.lesson() {
            return super::lesson::summary(lesson);
        }
        if self.setup().mode == Mode::Puzzle {
            return format!("Puzzle, grade {}", self.setup().grade.number());
        }
        let earlier_rounds = self.games().iter().rev().skip(1).map(|round| round.clues().len());
        let guesses = self.clues().len() + earlier_rounds.sum::<usize>();
        format!("{}, {} played", self.setup().mode.title(), counted(guesses, "guess", "guesses"))
    }

    fn open_screen(game: TrackedGame<Self>, cx: &mut Context) {
        let screen = GameScreen::new(game, cx);
        cx.open(screen);
    }
}
