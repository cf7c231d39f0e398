//! Mastermind's settings and saved games.

mod duel_score;
mod record;
mod settings;

use std::error::Error;

pub use duel_score::DUEL_SCORE;
pub use settings::{FIELDS, Settings};

use self::record::GameRecord;
use super::lifecycle::{Category, Save, Saveable};
use super::statistics::{GameId, STATISTICS};
use super::{Change, Migration, Slot};
use crate::engine::mastermind::duel::Stage;
use crate::engine::mastermind::session::Rounds;
use crate::engine::mastermind::{Mode, Session, Setup};
use crate::engine::playable::Playable;
use crate::engine::text::grouped;
use crate::engine::{GameName, Limits};

type GameSlot = Slot<Save<Session>>;

const CLASSIC: GameSlot = Slot::new("saves/mastermind-classic.toml");
const DAILY: GameSlot = Slot::new("saves/mastermind-daily.toml");
/// Apart from today's, so that playing a past day never abandons the game that the streak depends on.
const PAST_DAILY: GameSlot = Slot::new("saves/mastermind-past-daily.toml");
const BULLS: GameSlot = Slot::new("saves/mastermind-bulls.toml");
const PUZZLE: GameSlot = Slot::new("saves/mastermind-puzzle.toml");
const DEVIOUS: GameSlot = Slot::new("saves/mastermind-devious.toml");
const COMPUTER: GameSlot = Slot::new("saves/mastermind-computer.toml");
const TWO_PLAYER: GameSlot = Slot::new("saves/mastermind-two-player.toml");
const CHALLENGE: GameSlot = Slot::new("saves/mastermind-challenge.toml");
const LESSON: GameSlot = Slot::new("saves/mastermind-lesson.toml");

pub fn mode_slot(mode: Mode) -> GameSlot {
    match mode {
        Mode::Classic => CLASSIC,
        Mode::Daily => DAILY,
        Mode::Bulls => BULLS,
        Mode::Puzzle => PUZZLE,
        Mode::Devious => DEVIOUS,
        Mode::Computer => COMPUTER,
        Mode::TwoPlayer => TWO_PLAYER,
        Mode::Lesson => LESSON,
    }
}

/// Adds the skill of a counted game to its record.
pub fn rating(id: GameId, (mode, rules): (&'static str, String), skill: u8) -> Change {
    STATISTICS.amend(move |statistics| statistics.rate(id, (GameName::Mastermind, mode, &rules), skill))
}

impl Saveable for Session {
    const GAME: GameName = GameName::Mastermind;
    const SLOTS: &[GameSlot] =
        &[CLASSIC, DAILY, PAST_DAILY, BULLS, PUZZLE, DEVIOUS, COMPUTER, TWO_PLAYER, CHALLENGE, LESSON, Self::PRACTICE];
    const DAILY_SLOTS: &[GameSlot] = &[DAILY, PAST_DAILY];
    const PRACTICE: GameSlot = Slot::new("saves/mastermind-practice.toml");
    const MIGRATIONS: &[Migration] = &[record::crossed_colours_become_notes];

    type Record = GameRecord;

    fn to_record(&self, id: GameId) -> GameRecord {
        GameRecord::of(self, id)
    }

    fn from_record(record: GameRecord) -> Result<Save<Self>, Box<dyn Error>> {
        record.replay()
    }

    fn exceeded_limit(&self, limits: &Limits) -> Option<String> {
        let most = limits.mastermind.game_codes;
        (self.setup().rules.code_count() > most).then(|| format!("{} codes", grouped(most)))
    }

    fn slot(&self) -> GameSlot {
        let Setup { mode, daily, .. } = self.setup();
        match daily {
            Some(daily) if daily.late => PAST_DAILY,
            _ if self.terms().is_some() => CHALLENGE,
            _ => mode_slot(mode),
        }
    }

    fn category(&self) -> Option<Category> {
        let (mode, rules) = self.record_name();
        self.lesson().is_none().then_some(Category { mode, rules, par: 0 })
    }

    fn reward(&self, id: GameId) -> Option<Change> {
        let Rounds::Duel(duel) = self.rounds() else { return None };
        let (Stage::Over { winner: Some(winner) }, names) = (duel.stage(), self.names().clone()) else { return None };
        Some(DUEL_SCORE.amend(move |score| score.add_win(id, &names, winner)))
    }

    fn is_saved_unstarted(&self) -> bool {
        matches!(self.rounds(), Rounds::Puzzle(_)) || self.terms().is_some()
    }
}
