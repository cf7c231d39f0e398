//! What the state machines of all games that can be won have in common.

use std::error::Error;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::Limits;
use super::challenge::{Challenge, Deal, Terms};
use super::course::Lesson;

/// One game from its deal to its end. A front end sends it commands, and shows its events and refusals.
pub trait Playable: Clone {
    type Command<'a>;
    type Event;
    /// Why a command changed nothing.
    type Refusal: Error;

    /// The start of one of this game's lessons. [`Self::outcome`] is a win once its goal is met.
    fn begin(lesson: &'static Lesson) -> Self;

    fn apply(&mut self, command: Self::Command<'_>, limits: &Limits) -> Result<Vec<Self::Event>, Self::Refusal>;

    fn daily(&self) -> Option<Daily>;

    fn lesson(&self) -> Option<&'static Lesson>;

    /// Those of the challenge that this game came from, if it did.
    fn terms(&self) -> Option<Terms>;

    /// For a challenge that has come again, with another friend's score.
    fn set_terms(&mut self, terms: Terms);

    /// Its start, for a friend to play. A daily game has none, nor has a lesson.
    fn shared_deal(&self) -> Option<Deal>;

    /// The one that this game came from, if any.
    fn challenge(&self) -> Option<Challenge> {
        Some(Challenge { terms: self.terms()?, deal: self.shared_deal()? })
    }

    /// Whether the player has done anything that dealing the game afresh would wipe out.
    fn is_started(&self) -> bool;

    fn is_helped(&self) -> bool;

    /// `None` while the game goes on.
    fn outcome(&self) -> Option<Outcome>;

    /// Where it stands: "Classic, 3 guesses played".
    fn summary(&self) -> String;

    /// The result of a finished game, to show to others. It gives nothing of the answer away.
    fn share(&self, is_practice: bool, characters: Characters) -> String;

    /// The moves so far, a word each, after any words that [`Self::ended`] needs to set the game up.
    fn moves(&self) -> Vec<String>;

    /// A daily game as it ended. Where `moves` do not lead to `outcome`, as when they were never kept, it has none.
    fn ended(daily: Daily, moves: &[&str], is_helped: bool, outcome: Outcome) -> Self;

    /// The game as the player finds it on coming back, without what was only on show.
    fn resumed(self) -> Self;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Daily {
    pub date: Date,
    /// Begun on another day than its own, so that it leaves the streak alone.
    pub late: bool,
}

impl Daily {
    pub fn begun(date: Date, today: Date) -> Self {
        Self { date, late: date != today }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// In so many guesses or presses.
    Won(usize),
    /// Out of moves, or given up.
    Lost,
}

impl Outcome {
    pub fn won_in(self) -> Option<usize> {
        match self {
            Self::Won(moves) => Some(moves),
            Self::Lost => None,
        }
    }
}

/// What a shared result may be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Characters {
    Unicode,
    Ascii,
}
