//! The start of a game, apart from who plays it: what one player can send to another.

use super::{DeviousGame, PuzzleGame, Rounds, Session};
use crate::engine::challenge::Terms;
use crate::engine::grade::Grade;
use crate::engine::mastermind::{Clue, Code, Game, Mode, Rules, Setup, Status};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Deal {
    Secret(Rules, Code),
    /// The devious codemaker replies alike to everyone, so the rules are all there is.
    Devious(Rules),
    Puzzle(Rules, Grade, Vec<Clue>),
}

impl Deal {
    /// `None` unless just one code fits the rows, none of them is that code, and they leave a row for it.
    pub fn puzzle(rules: Rules, grade: Grade, clues: Vec<Clue>) -> Option<Self> {
        let is_open = clues.len() < rules.guesses_allowed() && !clues.iter().any(|clue| clue.wins());
        let is_puzzle = is_open && !rules.is_hard() && rules.has_one_fit(&clues);
        is_puzzle.then_some(Self::Puzzle(rules, grade, clues))
    }

    pub fn setup(&self) -> Setup {
        match *self {
            Self::Secret(rules, _) => Setup::to_crack(rules),
            Self::Devious(rules) => Setup::of(Mode::Devious, rules),
            Self::Puzzle(rules, grade, _) => Setup { grade, ..Setup::of(Mode::Puzzle, rules) },
        }
    }
}

impl Session {
    pub fn of_challenge(deal: Deal, terms: Terms) -> Self {
        let unplayed = Self::deal(deal.setup(), 0).with_terms(Some(terms));
        let rounds = match deal {
            Deal::Secret(rules, secret) => Game::new(rules, secret).ok().map(Rounds::Single),
            Deal::Devious(rules) => Some(Rounds::Devious(DeviousGame::new(rules))),
            Deal::Puzzle(rules, _, clues) => PuzzleGame::new(rules, clues).map(Rounds::Puzzle),
        };
        Self { rounds: rounds.expect("a deal is sound under its own rules"), ..unplayed }
    }

    pub fn with_terms(self, terms: Option<Terms>) -> Self {
        Self { terms, ..self }
    }

    /// Of a duel it is the code of the better round, whose outcome the duel has.
    pub(super) fn start(&self) -> Option<Deal> {
        let Setup { rules, grade, daily, .. } = self.setup;
        match &self.rounds {
            _ if daily.is_some() => None,
            Rounds::AwaitingSecret | Rounds::AwaitingPuzzle | Rounds::Lesson(_) => None,
            Rounds::Devious(_) => Some(Deal::Devious(rules)),
            Rounds::Puzzle(puzzle) => Some(Deal::Puzzle(rules, grade, puzzle.clues().to_vec())),
            Rounds::Single(_) | Rounds::Typed(_) => self.secret().map(|secret| Deal::Secret(rules, secret)),
            Rounds::Duel(duel) => {
                let better = duel.rounds().iter().min_by_key(|game| (game.status() != Status::Won, game.clues().len()));
                better.map(|game| Deal::Secret(rules, game.secret()))
            }
        }
    }
}
