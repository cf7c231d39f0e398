//! The game that a challenge names. It is the deal itself and no seed, so that it outlives any change to a dealer.

mod life;
mod lights;
mod mastermind;

use super::ChallengeError;
use super::number::{Reader, Writer};
use crate::engine::Limits;
use crate::engine::grade::Grade;
use crate::engine::life::puzzle::{Puzzle, still};
use crate::engine::lights::{GridGame, Position};
use crate::engine::mastermind::{self as codes, SetupError};

/// The first digit names the kind of deal. Those that are free are for later releases.
const KINDS: usize = 16;
const SECRET: usize = 0;
const DEVIOUS: usize = 1;
const CODE_PUZZLE: usize = 2;
const LIGHTS: usize = 3;
const STILL_LIFE: usize = 4;

const GRADES: [Grade; 3] = [Grade::One, Grade::Two, Grade::Three];

/// A game at its start, which can be won.
#[derive(Clone, Debug)]
pub enum Deal {
    Mastermind(codes::Deal),
    Lights(Box<GridGame>),
    Life(Grade, Puzzle),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    #[error("there is nothing to solve yet: draw first")]
    Solved,
    #[error("this board has no solution, so it would be no challenge")]
    NoSolution,
}

impl Deal {
    /// The start of this game of Lights Out.
    pub fn board(game: &GridGame) -> Result<Self, BoardError> {
        let answer = game.answer().ok_or(BoardError::NoSolution)?;
        let start = GridGame::with_answer(Position::start_of(game), Ok(answer.clone()));
        if start.is_won() { Err(BoardError::Solved) } else { Ok(Self::Lights(start.into())) }
    }

    /// `None` for a frame that is larger than a challenge holds, as no dealt one is.
    pub fn still_life(grade: Grade, puzzle: &Puzzle) -> Option<Self> {
        life::fits(&puzzle.given).then(|| Self::Life(grade, puzzle.clone()))
    }

    pub(super) fn write(&self, number: &mut Writer) {
        match self {
            Self::Mastermind(codes::Deal::Secret(rules, secret)) => {
                number.put(SECRET, KINDS);
                mastermind::write_secret(*rules, *secret, number);
            }
            Self::Mastermind(codes::Deal::Devious(rules)) => {
                number.put(DEVIOUS, KINDS);
                mastermind::write_rules(*rules, number);
            }
            Self::Mastermind(codes::Deal::Puzzle(rules, grade, clues)) => {
                number.put(CODE_PUZZLE, KINDS);
                mastermind::write_puzzle(*rules, *grade, clues, number);
            }
            Self::Lights(game) => {
                number.put(LIGHTS, KINDS);
                lights::write(game, number);
            }
            Self::Life(grade, puzzle) => {
                number.put(STILL_LIFE, KINDS);
                life::write(*grade, &puzzle.given, number);
            }
        }
    }

    pub(super) fn read(number: &mut Reader) -> Result<Self, ChallengeError> {
        let deal = match number.take(KINDS) {
            SECRET => mastermind::read_secret(number).map(Self::Mastermind),
            DEVIOUS => mastermind::read_rules(number).map(codes::Deal::Devious).map(Self::Mastermind),
            CODE_PUZZLE => mastermind::read_puzzle(number).map(Self::Mastermind),
            LIGHTS => lights::read(number).and_then(|game| Self::board(&game).ok()),
            STILL_LIFE => life::read(number).map(|(grade, puzzle)| Self::Life(grade, puzzle)),
            _ => return Err(ChallengeError::Newer),
        };
        deal.ok_or(ChallengeError::Mistyped)
    }

    /// Every board and frame that a challenge can hold is within every limit.
    pub(super) fn check(&self, limits: &Limits) -> Result<(), SetupError> {
        if let Self::Mastermind(deal) = self { deal.setup().checked(limits).map(drop) } else { Ok(()) }
    }

    /// The score that nobody can beat, where it is known.
    pub(super) fn fewest_moves(&self) -> Option<usize> {
        match self {
            Self::Mastermind(_) => Some(1),
            Self::Lights(game) => game.par().filter(|_| game.is_par_proven()),
            Self::Life(_, puzzle) => Some(puzzle.par()),
        }
    }

    /// What a score counts: one, and many.
    pub(super) fn move_names(&self) -> [&'static str; 2] {
        match self {
            Self::Mastermind(codes::Deal::Puzzle(..)) => ["try", "tries"],
            Self::Mastermind(_) => ["guess", "guesses"],
            Self::Lights(_) => ["press", "presses"],
            Self::Life(..) => ["cell", "cells"],
        }
    }

    pub(super) fn invitation(&self) -> String {
        match self {
            Self::Mastermind(deal) => format!("Can you crack my Mastermind code? ({})", deal.setup().rules),
            Self::Lights(game) => format!("Can you solve my Lights Out board? ({})", game.rules()),
            Self::Life(..) => format!("Can you solve my Life puzzle? {}", still::TASK),
        }
    }
}
