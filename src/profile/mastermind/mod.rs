//! Mastermind's settings and saved games.

mod file;
mod session;
mod settings;

pub use session::{Play, Session, Setup, SetupError};
pub use settings::{FIELDS, Mode, Replies, Settings};

use super::{AnySlot, Profile, Slot};

const CLASSIC: Slot<Session> = Slot::new("saves/mastermind-classic.toml");
const DAILY: Slot<Session> = Slot::new("saves/mastermind-daily.toml");
/// Apart from today's, so that playing a past day never abandons the game that the streak depends on.
const PAST_DAILY: Slot<Session> = Slot::new("saves/mastermind-past-daily.toml");
const BULLS: Slot<Session> = Slot::new("saves/mastermind-bulls.toml");
const COMPUTER: Slot<Session> = Slot::new("saves/mastermind-computer.toml");
const TWO_PLAYER: Slot<Session> = Slot::new("saves/mastermind-two-player.toml");

const SAVES: [Slot<Session>; 6] = [CLASSIC, DAILY, PAST_DAILY, BULLS, COMPUTER, TWO_PLAYER];

pub fn slots() -> [AnySlot; SAVES.len()] {
    SAVES.map(Slot::any)
}

impl Mode {
    pub fn slot(self) -> Slot<Session> {
        match self {
            Self::Classic => CLASSIC,
            Self::Daily => DAILY,
            Self::Bulls => BULLS,
            Self::Computer => COMPUTER,
            Self::TwoPlayer => TWO_PLAYER,
        }
    }
}

impl Setup {
    pub fn slot(&self) -> Slot<Session> {
        if self.daily.is_some_and(|daily| daily.late) { PAST_DAILY } else { self.mode.slot() }
    }
}

/// The game in this slot, unless its result is in already: a crash can come between counting and forgetting.
pub fn unfinished(profile: &Profile, slot: Slot<Session>) -> Option<&Session> {
    profile.get(slot).filter(|session| !session.is_over() && !profile.statistics().has_counted(session.id))
}

pub fn all_unfinished(profile: &Profile) -> impl Iterator<Item = &Session> {
    SAVES.into_iter().filter_map(|slot| unfinished(profile, slot))
}
