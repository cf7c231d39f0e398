//! What a Lights Out player keeps: defaults, unfinished games, the editor's drawing and the levels climbed.

mod defaults;
mod session;

use serde::{Deserialize, Serialize};

pub use defaults::{Challenge, Defaults, FIELDS, Menu, Size};
pub use session::{Mode, Position, Session};

use super::{AnySlot, Profile, Slot, Stored};
use crate::engine::lights::ladder::LEVELS;

const LEVEL: Slot<Session> = Slot::new("saves/lights-level.toml");
const DAILY: Slot<Session> = Slot::new("saves/lights-daily.toml");
const FREE: Slot<Session> = Slot::new("saves/lights-free.toml");
const CUSTOM: Slot<Session> = Slot::new("saves/lights-custom.toml");
pub const DRAWING: Slot<Position> = Slot::new("saves/lights-drawing.toml");
pub const LADDER: Slot<Ladder> = Slot::new("saves/lights-ladder.toml");

pub const SLOTS: &[AnySlot] = &[LEVEL.any(), DAILY.any(), FREE.any(), CUSTOM.any(), DRAWING.any(), LADDER.any()];

/// The game that waits in this mode's slot. One whose result is counted was only left behind by a crash.
pub fn saved(profile: &Profile, mode: Mode) -> Option<&Session> {
    waiting_in(profile, mode.slot())
}

pub fn all_saved(profile: &Profile) -> impl Iterator<Item = &Session> {
    [LEVEL, DAILY, FREE, CUSTOM].into_iter().filter_map(|slot| waiting_in(profile, slot))
}

fn waiting_in(profile: &Profile, slot: Slot<Session>) -> Option<&Session> {
    profile.get(slot).filter(|session| !profile.statistics().has_counted(session.id))
}

/// The levels that have been solved.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Ladder {
    solved: Vec<Rung>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rung {
    level: usize,
    /// The fewest presses without help.
    pub best: Option<usize>,
}

impl Stored for Ladder {}

impl Ladder {
    pub fn of(profile: &Profile) -> &Self {
        const UNCLIMBED: &Ladder = &Ladder { solved: Vec::new() };
        profile.get(LADDER).unwrap_or(UNCLIMBED)
    }

    pub fn rung(&self, level: usize) -> Option<Rung> {
        self.solved.iter().copied().find(|rung| rung.level == level)
    }

    /// Whether the level was solved at par, without help.
    pub fn has_star(&self, level: usize) -> bool {
        self.rung(level).is_some_and(|rung| rung.best == Some(level))
    }

    /// The highest level that may be played.
    pub fn reached(&self) -> usize {
        (1..LEVELS).find(|&level| self.rung(level).is_none()).unwrap_or(LEVELS)
    }

    pub fn climb(&mut self, level: usize, unhelped_presses: Option<usize>) {
        let best = self.rung(level).and_then(|rung| rung.best).into_iter().chain(unhelped_presses).min();
        self.solved.retain(|rung| rung.level != level);
        self.solved.push(Rung { level, best });
        self.solved.sort_by_key(|rung| rung.level);
    }
}
