//! Mastermind's screens: the set-up, the game in any mode, and the review.

mod board;
mod coach;
mod computer;
mod explain;
mod keys;
mod layout;
mod lessons;
mod panel_text;
mod pegs;
mod phrases;
mod picture;
mod review;
mod row_in_hand;
mod scale;
mod screen;
mod setup;
#[cfg(test)]
mod tests;
mod view;

use jiff::civil::Date;

pub(super) use keys::BoardAction;
pub(super) use picture::picture;

use self::screen::GameScreen;
use self::setup::SetupScreen;
use super::Context;
use super::current_game::OnScreen;
use crate::engine::mastermind::{Game, Mode, Rules, Session, Setup, SetupError};
use crate::engine::playable::Daily;
use crate::engine::text::counted;
use crate::profile::lifecycle::TrackedGame;
use crate::profile::mastermind::{Settings, mode_slot};

/// Opens the set-up screen at the last choice, or at these rules.
pub fn choose(rules: Option<Rules>, cx: &mut Context) {
    let last = cx.profile.settings.mastermind;
    cx.open(SetupScreen::new(rules.map_or(last, |rules| last.with_rules(rules))));
}

/// Goes straight into a game. With no rules and no date, that is the mode's unfinished one if there is one.
pub fn play(mode: Mode, rules: Option<Rules>, date: Option<Date>, cx: &mut Context) -> Result<(), SetupError> {
    let (settings, today) = (Settings { mode, ..cx.profile.settings.mastermind }, cx.clock.today);
    let saved = cx.profile.game_in_progress(mode_slot(mode)).filter(|_| rules.is_none());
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

/// The saved game of this set-up, or else a new one. With `--seed`, only a game with that seed's secret is resumed.
fn open_game(setup: Setup, cx: &mut Context) -> TrackedGame<Session> {
    let dealt = Session::deal(setup, cx.seed());
    let secret = |session: &Session| session.games().first().map(Game::secret);
    let is_seeded = cx.environment.seed.is_some() && matches!(setup.mode, Mode::Classic | Mode::Bulls);
    let wanted_secret = secret(&dealt).filter(|_| is_seeded);
    let is_wanted = |saved: &Session| saved.setup() == setup && (!is_seeded || secret(saved) == wanted_secret);
    TrackedGame::open(dealt, is_wanted, cx.new_game_id(), &cx.profile)
}

impl OnScreen for Session {
    fn summary(&self) -> String {
        let earlier_rounds = self.games().iter().rev().skip(1).map(|round| round.clues().len());
        let guesses = self.clues().len() + earlier_rounds.sum::<usize>();
        format!("{}, {} played", self.setup().mode.title(), counted(guesses, "guess", "guesses"))
    }

    fn open_screen(game: TrackedGame<Self>, cx: &mut Context) {
        let screen = GameScreen::new(game, cx);
        cx.open(screen);
    }
}
