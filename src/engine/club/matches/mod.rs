//! A match between two members, from the invitation to the result.

mod contest;
#[cfg(test)]
mod tests;
mod view;
mod words;

use std::cmp::Ordering;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

pub use self::contest::{Contest, Deal, MOST_PRESSES, Terms};
pub use self::view::{Alert, BoardRace, CodeRace, Due, Ending, HeadToHead, MatchView, Race, State, Who};
use crate::engine::lights::Cell;
use crate::engine::mastermind::{Code, GuessError};
use crate::engine::playable::Outcome;

/// After so many days without a move, a member who is kept waiting may call the match off.
pub const DAYS_OF_PATIENCE: i32 = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct MatchId(pub i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    Inviter,
    Invitee,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Inviter, Self::Invitee];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// What the members have said of the match. Whether it is played out shows in its [`Contest`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    /// The inviter may already play.
    Invited,
    Accepted,
    Withdrawn,
    Declined,
    /// Called off for want of moves.
    Lapsed,
    Resigned(Side),
}

/// Each says all that it means, so that one sent from a stale screen is refused and not misread.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Accept,
    /// Withdraws or declines an invitation, or ends a match that has stalled. Nobody wins.
    CallOff,
    Resign,
    Secret(Code),
    Guess(Code),
    Press(Cell),
    /// The member has been shown how it ended.
    SeeEnd,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the match is over")]
    Over,
    #[error("the invitation has not been accepted")]
    NotAccepted,
    #[error("the match has begun, so it can only be resigned")]
    Begun,
    #[error("that is not a move of this game")]
    OtherGame,
    #[error("your secret is locked already")]
    SecretLocked,
    #[error("guessing begins once both secrets are locked")]
    NoSecret,
    #[error("you have finished")]
    Finished,
    #[error("there is no key there")]
    NoSuchKey,
    #[error(transparent)]
    Guess(#[from] GuessError),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    pub contest: Contest,
    pub stage: Stage,
    pub moved_on: Date,
    /// By [`Side`].
    pub has_seen_end: [bool; 2],
}

impl Match {
    pub fn new(deal: Deal, today: Date) -> Self {
        Self { contest: Contest::new(deal), stage: Stage::Invited, moved_on: today, has_seen_end: [false; 2] }
    }

    /// A refused move changes nothing.
    pub fn apply(&mut self, side: Side, play: Move, today: Date) -> Result<(), Refusal> {
        let is_invited = self.stage == Stage::Invited;
        match play {
            Move::SeeEnd => {}
            _ if self.is_over() => return Err(Refusal::Over),
            Move::Accept if side == Side::Invitee => self.stage = Stage::Accepted,
            Move::Accept => {}
            Move::CallOff if is_invited => {
                self.stage = if side == Side::Inviter { Stage::Withdrawn } else { Stage::Declined };
            }
            Move::CallOff if self.has_stalled_for(side, today) => self.stage = Stage::Lapsed,
            Move::CallOff => return Err(Refusal::Begun),
            _ if is_invited && (side == Side::Invitee || play == Move::Resign) => return Err(Refusal::NotAccepted),
            Move::Resign => self.stage = Stage::Resigned(side),
            Move::Secret(code) => self.contest.lock_secret(side, code)?,
            Move::Guess(code) => self.contest.guess(side, code)?,
            Move::Press(key) => self.contest.press(side, key)?,
        }
        if !matches!(play, Move::SeeEnd) && (play, side) != (Move::Accept, Side::Inviter) {
            self.moved_on = today;
        }
        self.has_seen_end[side as usize] = self.is_over();
        Ok(())
    }

    pub fn is_over(&self) -> bool {
        !matches!(self.stage, Stage::Invited | Stage::Accepted) || self.verdict().is_some()
    }

    /// `None` unless it was played out or resigned.
    pub fn verdict(&self) -> Option<Verdict> {
        if let Stage::Resigned(side) = self.stage {
            return Some(Verdict::Winner(side.other()));
        }
        let moves = |side| self.contest.outcome(side).map(|outcome: Outcome| outcome.won_in().unwrap_or(usize::MAX));
        Some(match moves(Side::Inviter)?.cmp(&moves(Side::Invitee)?) {
            Ordering::Less => Verdict::Winner(Side::Inviter),
            Ordering::Equal => Verdict::Draw,
            Ordering::Greater => Verdict::Winner(Side::Invitee),
        })
    }

    fn has_stalled_for(&self, side: Side, today: Date) -> bool {
        self.stage == Stage::Accepted
            && self.contest.due(side) == Due::Waiting
            && (today - self.moved_on).get_days() >= DAYS_OF_PATIENCE
    }
}

/// Fewer moves win, and failing is worse than any success.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Winner(Side),
    Draw,
}
