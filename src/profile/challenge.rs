//! How challenges come into a profile, and go out of it.
//!
//! A challenge is played under an id that follows from its code. So it is counted once, like any game, however often
//! it is opened. Sending one closes that id, because the sender knows the answer.

use super::Profile;
use super::lifecycle::{Saveable, TrackedGame};
use super::opening::Opener;
use super::statistics::{GameId, STATISTICS};
use crate::engine::challenge::{Challenge, Deal, Serial, Terms, ToBeat};
use crate::engine::life::puzzle;
use crate::engine::playable::{Characters, Playable};
use crate::engine::{lights, mastermind};

/// The game that a challenge names.
pub enum Accepted {
    Mastermind(Box<TrackedGame<mastermind::Session>>),
    Life(Box<TrackedGame<puzzle::Session>>),
    Lights(Box<TrackedGame<lights::Session>>),
}

/// A message for a friend.
pub struct Shared {
    pub text: String,
    /// The one that it ends with.
    pub challenge: Option<Challenge>,
}

pub(super) fn id_of(session: &impl Playable) -> Option<GameId> {
    session.challenge().map(|challenge| GameId(challenge.identity()))
}

impl From<GameId> for Serial {
    fn from(GameId(random): GameId) -> Self {
        random.into()
    }
}

impl Opener<'_> {
    /// The challenge as it was left, with this score to beat, or else from its start.
    pub fn challenge(self, Challenge { deal, terms }: Challenge) -> Accepted {
        match deal {
            Deal::Mastermind(deal) => Accepted::Mastermind(self.accept(mastermind::Session::of_challenge(deal, terms))),
            Deal::Life(grade, puzzle) => {
                Accepted::Life(self.accept(puzzle::Session::new(puzzle::Mode::Challenge(grade, terms), puzzle)))
            }
            Deal::Lights(game) => {
                Accepted::Lights(self.accept(lights::Session::new(lights::Mode::Challenge(terms), *game, false)))
            }
        }
    }

    fn accept<S: Saveable>(self, dealt: S) -> Box<TrackedGame<S>> {
        let mut saved =
            [dealt.slot(), S::PRACTICE].into_iter().filter_map(|slot| TrackedGame::resume(slot, self.profile));
        let resumed = saved.find(|saved| id_of(saved.session()) == id_of(&dealt));
        let resumed = resumed.zip(dealt.terms()).map(|(saved, terms)| saved.under_terms(terms));
        resumed.unwrap_or_else(|| self.fresh(dealt)).into()
    }
}

impl Profile {
    /// The message for a secret or a board that the player has set.
    pub fn set_challenge(&mut self, deal: Deal, serial: Serial) -> Shared {
        let challenge = Challenge::set(deal, serial);
        self.send(challenge.invitation(), challenge)
    }

    fn send(&mut self, text: String, challenge: Challenge) -> Shared {
        let id = GameId(challenge.identity());
        if !self.statistics().has_counted(id) {
            self.change(STATISTICS.amend(move |statistics| statistics.close(id)));
        }
        Shared { text, challenge: Some(challenge) }
    }
}

impl<S: Saveable> TrackedGame<S> {
    /// In a challenge, the score to beat, and at the end whether it was beaten. Practice beats nobody.
    pub fn challenge_remark(&self) -> Option<String> {
        let session = self.session();
        let challenge = session.challenge().filter(|_| !self.is_practice())?;
        Some(
            session
                .outcome()
                .map_or_else(|| challenge.aim(), |outcome| challenge.verdict(outcome, session.is_helped())),
        )
    }

    /// The result of a finished game. Unless that is a daily one, it ends with a challenge to play the same.
    pub fn share(&self, characters: Characters, profile: &mut Profile) -> Shared {
        let session = self.session();
        let result = session.share(self.is_practice(), characters);
        let Some(deal) = session.shared_deal() else { return Shared { text: result, challenge: None } };
        let outcome = session.outcome().filter(|_| !self.is_practice());
        let to_beat = outcome.map_or(ToBeat::Nothing, |outcome| ToBeat::of(outcome, session.is_helped()));
        let serial = session.terms().map_or(self.id().into(), |terms| terms.serial);
        let challenge = Challenge { deal, terms: Terms { serial, to_beat } };
        profile.send(format!("{result}\n{}", challenge.command()), challenge)
    }
}
