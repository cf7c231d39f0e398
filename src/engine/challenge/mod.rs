//! A game to send to a friend as a few characters: its rules, its deal and the score to beat.
//!
//! A challenge plays the same in every later release. So nothing here may change how one is written: a new kind of
//! deal takes a free number in `deal`, and anything else takes a new version. `docs/challenges.md` has the format.

mod deal;
mod message;
mod number;
mod score;
mod symbols;
#[cfg(test)]
pub mod tests;

use std::fmt;

use crc::{CRC_64_XZ, Crc};
use serde::{Deserialize, Serialize};

pub use deal::{BoardError, Deal};
pub use score::ToBeat;

use self::number::{Reader, Writer};
use super::Limits;
use super::mastermind::SetupError;

pub const TITLE: &str = "Challenge";
/// The mode under which the statistics count challenges, apart from all other games.
pub const RECORD: &str = "challenge";
/// What stands before a challenge in a shared result.
pub const COMMAND: &str = "pegboard play";
/// For prompts and help. It is a classic game of Mastermind.
pub const EXAMPLE: &str = "1KBZ-CF8K-JFKS";

/// It is written as its code: groups of four characters.
#[derive(Clone, Debug)]
pub struct Challenge {
    pub deal: Deal,
    pub terms: Terms,
}

/// What a game keeps of the challenge that it came from, besides the deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    pub serial: Serial,
    pub to_beat: ToBeat,
}

/// Tells apart two challenges that happen to have one deal, as two of Mastermind's 1,296 codes soon will. A challenge
/// keeps its serial as it is passed on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "i64")]
pub struct Serial(u16);

impl From<i64> for Serial {
    fn from(random: i64) -> Self {
        Self(random.rem_euclid(1024) as u16)
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ChallengeError {
    #[error("there is no challenge in that text. One looks like {EXAMPLE}")]
    Absent,
    #[error("that challenge is mistyped: a character is wrong, missing or out of order")]
    Mistyped,
    #[error("that challenge breaks off: type or paste the rest")]
    Unfinished,
    #[error("that challenge is from a newer release of pegboard: update to play it")]
    Newer,
    #[error("that is too long for a message with a challenge: the limit is {} KiB", .0 >> 10)]
    TooLong(usize),
    #[error("that challenge cannot be played here: {0}")]
    Limit(#[from] SetupError),
}

impl Challenge {
    /// A secret or a board that nobody has played yet.
    pub fn set(deal: Deal, serial: Serial) -> Self {
        Self { deal, terms: Terms { serial, to_beat: ToBeat::Nothing } }
    }

    /// The last challenge in a message, whatever stands around it.
    pub fn find(message: &str, limits: &Limits) -> Result<Self, ChallengeError> {
        if message.len() > limits.challenge_bytes {
            return Err(ChallengeError::TooLong(limits.challenge_bytes));
        }
        let challenge = message::find(message)?;
        challenge.deal.check(limits)?;
        Ok(challenge)
    }

    /// The same for text that was given as a challenge, and so is mistyped if it holds none but has a digit.
    pub fn read(text: &str, limits: &Limits) -> Result<Self, ChallengeError> {
        Self::find(text, limits).map_err(|error| match error {
            ChallengeError::Absent if text.contains(char::is_numeric) => ChallengeError::Mistyped,
            other => other,
        })
    }

    /// Whether a message is surely meant to hold one: it has [`COMMAND`], and what follows is not prose.
    pub fn is_announced_in(message: &str, limits: &Limits) -> bool {
        message.len() <= limits.challenge_bytes && message::announces_one(message)
    }

    /// The last line of a shared result.
    pub fn command(&self) -> String {
        format!("{COMMAND} {self}")
    }

    /// The message that goes with a secret or a board that was set for a friend.
    pub fn invitation(&self) -> String {
        format!("{}\n{}", self.deal.invitation(), self.command())
    }

    /// The same for every score with which it is passed on.
    pub fn identity(&self) -> i64 {
        static HASH: Crc<u64> = Crc::<u64>::new(&CRC_64_XZ);
        (HASH.checksum(&self.symbols(ToBeat::Nothing)) >> 1).cast_signed()
    }

    fn symbols(&self, to_beat: ToBeat) -> Vec<u8> {
        let mut number = Writer::default();
        self.deal.write(&mut number);
        symbols::seal(self.terms.serial, number.finish(to_beat.number()))
    }

    /// `sealed` has a sound checksum.
    fn unseal(sealed: &[u8]) -> Result<Self, ChallengeError> {
        let (serial, digits) = symbols::open(sealed)?;
        let mut number = Reader::of(&digits);
        let deal = Deal::read(&mut number)?;
        let to_beat = number.rest().map(ToBeat::of_number).ok_or(ChallengeError::Mistyped)?;
        let challenge = Self { deal, terms: Terms { serial, to_beat } };
        (challenge.symbols(to_beat) == sealed).then_some(challenge).ok_or(ChallengeError::Mistyped)
    }
}

impl fmt::Display for Challenge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&symbols::written(&self.symbols(self.terms.to_beat)))
    }
}
