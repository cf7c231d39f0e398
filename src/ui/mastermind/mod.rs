//! Mastermind's screens: the set-up, the table at which every mode is played, and the review.

mod board;
mod breaker;
mod coach;
mod draft;
mod explain;
mod keys;
mod layout;
mod lessons;
mod panel;
mod pegs;
mod picture;
mod review;
mod scale;
mod setup;
mod share;
mod story;
mod table;
#[cfg(test)]
mod tests;
mod view;

use std::error::Error;

use jiff::civil::Date;

pub(super) use keys::Act;
pub(super) use picture::picture;

use self::setup::SetupScreen;
use self::table::Table;
use super::Context;
use super::home::Unfinished;
use crate::engine::mastermind::{Game, Rules};
use crate::engine::text::counted;
use crate::engine::text::sentence;
use crate::profile::Profile;
use crate::profile::mastermind::{self, Mode, Session, Settings, Setup, SetupError};
use crate::profile::statistics::{Daily, Puzzle};

/// Why a key did nothing. It is worded like an error, and shown as a [`sentence`].
type Refusal = Box<dyn Error>;

/// Opens the set-up screen at the last choice, or at these rules.
pub fn choose(rules: Option<Rules>, cx: &mut Context) {
    let last = cx.profile.settings.mastermind;
    cx.open(SetupScreen::new(rules.map_or(last, |rules| last.with_rules(rules))));
}

/// Goes straight into a game. With no rules and no date, that is the mode's unfinished one if there is one.
pub fn play(mode: Mode, rules: Option<Rules>, date: Option<Date>, cx: &mut Context) -> Result<(), SetupError> {
    let (settings, today) = (Settings { mode, ..cx.profile.settings.mastermind }, cx.clock.today);
    let saved = mastermind::unfinished(&cx.profile, mode.slot()).filter(|_| rules.is_none());
    let setup = saved.map_or_else(|| Setup::new(&settings, rules, today, cx.limits()), |saved| Ok(saved.setup));
    match (setup, date) {
        (_, Some(date)) if date > today => return Err(SetupError::Future(date)),
        (Ok(setup), Some(date)) if setup.daily.is_none_or(|daily| daily.date != date) => {
            start(Setup { daily: Some(Daily { date, late: date != today }), ..setup }, cx);
        }
        (Ok(setup), _) => start(setup, cx),
        (Err(error), _) if rules.is_some() => return Err(error),
        // The fault is in the settings, which the set-up screen can mend.
        (Err(_), _) => cx.open(SetupScreen::new(settings)),
    }
    Ok(())
}

/// The saved games, for the home screen.
pub(super) fn unfinished(profile: &Profile) -> Vec<Unfinished> {
    let entry = |session: &Session| {
        let earlier_rounds = session.rounds().iter().rev().skip(1).map(|round| round.clues().len());
        let guesses = session.clues().len() + earlier_rounds.sum::<usize>();
        let (setup, session) = (session.setup, session.clone());
        Unfinished {
            game: Puzzle::Mastermind,
            slot: setup.slot().any(),
            summary: format!("{}, {} played", setup.mode.title(), counted(guesses, "guess", "guesses")),
            resume: Box::new(|cx| {
                let table = Table::new(session, cx);
                cx.open(table);
            }),
        }
    };
    mastermind::all_unfinished(profile).map(entry).collect()
}

/// Opens the game that is saved for this mode, or a new one. If the saved one is not what was asked for, the
/// player chooses between them.
fn start(setup: Setup, cx: &mut Context) {
    let fresh = deal(setup, cx);
    let saved = mastermind::unfinished(&cx.profile, setup.slot()).cloned();
    let secret = |session: &Session| session.rounds().first().map(Game::secret);
    let is_seeded = cx.environment.seed.is_some() && matches!(setup.mode, Mode::Classic | Mode::Bulls);
    let is_wanted = |saved: &Session| saved.setup == setup && (!is_seeded || secret(saved) == secret(&fresh));
    let table = match saved {
        Some(saved) if !is_wanted(&saved) => Table::new(saved, cx).challenged_by(fresh),
        _ => Table::new(saved.unwrap_or(fresh), cx),
    };
    cx.open(table);
}

fn deal(setup: Setup, cx: &mut Context) -> Session {
    Session::deal(setup, cx.new_game_id(), cx.seed())
}
