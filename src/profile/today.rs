//! What the profile says of each day's puzzles.

use jiff::civil::Date;

use super::lifecycle::Saveable;
use super::{AnySlot, Profile};
use crate::engine::today::{Standing, Status};
use crate::engine::{GameName, life, lights, mastermind};

/// The saved games that [`Profile::standings`] looks at. It also needs the statistics.
pub fn daily_slots() -> Vec<AnySlot> {
    fn of<S: Saveable>() -> Vec<AnySlot> {
        S::DAILY_SLOTS.iter().map(|slot| slot.any()).collect()
    }
    [of::<mastermind::Session>(), of::<life::puzzle::Session>(), of::<lights::Session>()].concat()
}

impl Profile {
    pub fn standings(&self, date: Date, today: Date) -> [Standing; 3] {
        GameName::ALL.map(|game| self.standing(game, date, today))
    }

    pub fn standing(&self, game: GameName, date: Date, today: Date) -> Standing {
        let streak = self.statistics().daily_streak(game, today).current;
        Standing { game, date, status: self.daily_status(game, date), streak }
    }

    pub fn daily_status(&self, game: GameName, date: Date) -> Status {
        let is_in_progress = || match game {
            GameName::Mastermind => self.has_begun::<mastermind::Session>(date),
            GameName::Life => self.has_begun::<life::puzzle::Session>(date),
            GameName::Lights => self.has_begun::<lights::Session>(date),
        };
        match self.statistics().day(game, date) {
            Some(day) => {
                day.first.map_or(Status::Lost, |moves| Status::Won { moves: moves as usize, is_helped: day.helped })
            }
            None if is_in_progress() => Status::Playing,
            None => Status::Open,
        }
    }

    fn has_begun<S: Saveable>(&self, date: Date) -> bool {
        self.slot_of_day::<S>(date).and_then(|slot| self.game_in_progress(slot)).is_some_and(S::is_started)
    }
}
