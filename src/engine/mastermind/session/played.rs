//! A round that is over: to be reviewed, or played again from any row.

use super::{Rounds, Session};
use crate::engine::Control;
use crate::engine::mastermind::duel::Player;
use crate::engine::mastermind::review::{Codemaker, Review};
use crate::engine::mastermind::solver::EXACT_CODES;
use crate::engine::mastermind::{Clue, Mode, Setup, SolverError, Status};

#[derive(Clone)]
pub struct PlayedRound {
    setup: Setup,
    codemaker: Codemaker,
    pub clues: Vec<Clue>,
    /// Who guessed, in a duel.
    pub guesser: Option<String>,
}

impl PlayedRound {
    pub fn review(&self, control: &Control) -> Result<Review, SolverError> {
        Review::of(self.setup.rules, &self.clues, self.codemaker, control)
    }

    /// The game as it stood before this row, for the player to go on with. It takes a known secret.
    pub fn before_row(&self, row: usize) -> Option<Session> {
        let rules = self.setup.rules;
        let (setup, secret) = match self.codemaker {
            Codemaker::Unknown => return None,
            Codemaker::Secret(secret) if self.setup.daily.is_none() => (Setup::to_crack(rules), Some(secret)),
            _ => (self.setup, None),
        };
        let codes = secret.into_iter().chain(self.clues[..row].iter().map(|clue| clue.guess));
        Session::replay(setup, &Vec::from_iter(codes.map(|code| code.to_string()))).ok()
    }
}

impl Session {
    /// The rounds that are over and had guesses. A puzzle has none, nor has a lesson.
    pub fn played_rounds(&self) -> Vec<PlayedRound> {
        let round = |codemaker, clues: &[Clue], guesser| PlayedRound {
            setup: self.setup,
            codemaker,
            clues: clues.to_vec(),
            guesser,
        };
        match &self.rounds {
            Rounds::Duel(duel) => {
                let games =
                    [Player::Two, Player::One].into_iter().filter_map(|player| Some((player, duel.round_of(player)?)));
                let over = games.filter(|(_, game)| game.status() != Status::Playing);
                over.map(|(player, game)| {
                    round(Codemaker::Secret(game.secret()), game.clues(), Some(self.names.of(player).into()))
                })
                .collect()
            }
            _ if self.round_outcome().is_none() || self.clues().is_empty() => Vec::new(),
            Rounds::Puzzle(_) | Rounds::Lesson(_) => Vec::new(),
            Rounds::Devious(game) => vec![round(Codemaker::Devious, game.clues(), None)],
            _ => vec![round(self.secret().map_or(Codemaker::Unknown, Codemaker::Secret), self.clues(), None)],
        }
    }

    /// The round that says how skilful the player is: one that they guessed themselves, without help, and that can be
    /// reviewed exactly.
    pub fn rated_round(&self) -> Option<PlayedRound> {
        let is_own = matches!(self.setup.mode, Mode::Classic | Mode::Daily | Mode::Bulls | Mode::Devious);
        self.played_rounds()
            .pop()
            .filter(|_| is_own && self.helped.is_empty() && self.setup.rules.code_count() <= EXACT_CODES)
    }
}
