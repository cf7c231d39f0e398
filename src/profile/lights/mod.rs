//! What a Lights Out player keeps: defaults, unfinished games, the editor's drawing and the levels solved.

mod defaults;
mod record;

use std::error::Error;

use serde::{Deserialize, Serialize};

pub use defaults::{Defaults, FIELDS, Menu, ParChoice, Size};
pub use record::Drawing;

use self::record::GameRecord;
use super::lifecycle::{Category, Save, Saveable};
use super::statistics::GameId;
use super::{Change, Migration, Profile, Slot, Stored};
use crate::engine::lights::ladder::LEVELS;
use crate::engine::lights::{Grid, Mode, Position, Rules, Session, Shape};
use crate::engine::playable::Playable;
use crate::engine::text::grouped;
use crate::engine::{GameName, Limits};

type GameSlot = Slot<Save<Session>>;

const LEVEL: GameSlot = Slot::new("saves/lights-level.toml");
const DAILY: GameSlot = Slot::new("saves/lights-daily.toml");
/// Apart from today's, so that playing a past day never abandons the game that the streak depends on.
const PAST_DAILY: GameSlot = Slot::new("saves/lights-past-daily.toml");
const FREE: GameSlot = Slot::new("saves/lights-free.toml");
const CUSTOM: GameSlot = Slot::new("saves/lights-custom.toml");
const CHALLENGE: GameSlot = Slot::new("saves/lights-challenge.toml");
const LESSON: GameSlot = Slot::new("saves/lights-lesson.toml");
pub const DRAWING: Slot<Drawing> = Slot::new("saves/lights-drawing.toml");
pub const LADDER: Slot<Ladder> = Slot::new("saves/lights-ladder.toml");

pub fn mode_slot(mode: Mode) -> GameSlot {
    match mode {
        Mode::Level(_) => LEVEL,
        Mode::Daily(daily) if daily.late => PAST_DAILY,
        Mode::Daily(_) => DAILY,
        Mode::Free => FREE,
        Mode::Custom => CUSTOM,
        Mode::Challenge(_) => CHALLENGE,
        Mode::Lesson(_) => LESSON,
    }
}

impl Saveable for Session {
    const GAME: GameName = GameName::Lights;
    const SLOTS: &[GameSlot] = &[LEVEL, DAILY, PAST_DAILY, FREE, CUSTOM, CHALLENGE, LESSON, Self::PRACTICE];
    const DAILY_SLOTS: &[GameSlot] = &[DAILY, PAST_DAILY];
    const PRACTICE: GameSlot = Slot::new("saves/lights-practice.toml");
    const MIGRATIONS: &[Migration] = record::MIGRATIONS;

    type Record = GameRecord;

    fn to_record(&self, id: GameId) -> GameRecord {
        GameRecord::of(self, id)
    }

    fn from_record(record: GameRecord) -> Result<Save<Self>, Box<dyn Error>> {
        Ok(record.replay()?)
    }

    fn exceeded_limit(&self, limits: &Limits) -> Option<String> {
        let most = limits.lights.saved_moves;
        (self.move_count() > most).then(|| format!("{} moves", grouped(most)))
    }

    fn slot(&self) -> GameSlot {
        mode_slot(self.mode())
    }

    fn category(&self) -> Option<Category> {
        let par = self.game().par().filter(|_| self.lesson().is_none())?;
        Some(Category { mode: self.mode().name(), rules: self.rules_name(), par })
    }

    fn reward(&self, _id: GameId) -> Option<Change> {
        let (Mode::Level(level), true) = (self.mode(), self.game().is_won()) else { return None };
        let presses = Some(self.move_count()).filter(|_| !self.is_helped());
        Some(LADDER.amend(move |ladder| ladder.add_win(level, presses)))
    }

    fn is_saved_unstarted(&self) -> bool {
        self.terms().is_some()
    }
}

impl Profile {
    /// The editor's last drawing, or else a dark board of the usual size.
    pub fn lights_drawing(&self) -> Position {
        let dark = || Grid::dark(&Rules::classic(self.settings.lights.shape().unwrap_or(Shape::CLASSIC)));
        self.get(DRAWING).map_or_else(|| Position::all_off(dark()), |drawing| drawing.0.clone())
    }
}

impl Defaults {
    /// What the set-up screen opens on. Someone who has never played, and has chosen nothing, begins with level 1.
    pub fn offered(profile: &Profile) -> Self {
        let has_played = profile.statistics().records().iter().any(|record| record.game == GameName::Lights)
            || [DAILY, PAST_DAILY, FREE, CUSTOM].into_iter().any(|slot| profile.get(slot).is_some());
        match profile.settings.lights {
            chosen if has_played || chosen != Self::default() => chosen,
            untouched => Self { mode: Menu::Levels, ..untouched },
        }
    }
}

/// The levels that have been solved.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Ladder {
    solved: Vec<SolvedLevel>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SolvedLevel {
    level: usize,
    /// The fewest presses without help.
    pub best: Option<usize>,
}

impl Stored for Ladder {}

impl Ladder {
    pub fn of(profile: &Profile) -> &Self {
        const UNPLAYED: &Ladder = &Ladder { solved: Vec::new() };
        profile.get(LADDER).unwrap_or(UNPLAYED)
    }

    pub fn solved(&self, level: usize) -> Option<SolvedLevel> {
        self.solved.iter().copied().find(|solved| solved.level == level)
    }

    /// Whether the level was solved at par, without help.
    pub fn has_star(&self, level: usize) -> bool {
        self.solved(level).is_some_and(|solved| solved.best == Some(level))
    }

    /// The highest level that may be played.
    pub fn reached(&self) -> usize {
        (1..LEVELS).find(|&level| self.solved(level).is_none()).unwrap_or(LEVELS)
    }

    fn add_win(&mut self, level: usize, unhelped_presses: Option<usize>) {
        let best = self.solved(level).and_then(|solved| solved.best).into_iter().chain(unhelped_presses).min();
        self.solved.retain(|solved| solved.level != level);
        self.solved.push(SolvedLevel { level, best });
        self.solved.sort_by_key(|solved| solved.level);
    }
}
