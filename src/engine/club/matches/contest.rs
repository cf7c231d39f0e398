//! The game inside a match: what was dealt, and what each side has played.

use std::error::Error;

use super::{Due, Refusal, Side};
use crate::engine::lights::{self, Cell, DealError, Grid, Position};
use crate::engine::mastermind::{Code, Game, GuessError, Rules, Status};
use crate::engine::playable::Outcome;
use crate::engine::{Control, GameName};

/// A board that is not solved in so many presses is lost, which bounds what a match stores.
pub const MOST_PRESSES: usize = 2000;

/// What an invitation asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Terms {
    Mastermind(Rules),
    Lights { goal: Grid, par: usize },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Deal {
    Mastermind(Rules),
    Lights { start: Position, par: usize },
}

/// Each array is by [`Side`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "a match is in memory only for the length of one move")]
pub enum Contest {
    /// A side's round is the one in which it guesses, and begins when the other locks a secret.
    Mastermind { rules: Rules, rounds: [Option<Game>; 2] },
    /// Every press counts: with undo, both would always reach par.
    Lights { start: Position, par: usize, boards: [Grid; 2], presses: [Vec<Cell>; 2] },
}

impl Terms {
    pub fn game(&self) -> GameName {
        match self {
            Self::Mastermind(_) => GameName::Mastermind,
            Self::Lights { .. } => GameName::Lights,
        }
    }

    /// A par near the largest takes a search.
    pub fn deal(self, seed: u64, control: &Control) -> Result<Deal, DealError> {
        Ok(match self {
            Self::Mastermind(rules) => Deal::Mastermind(rules),
            Self::Lights { goal, par } => {
                Deal::Lights { start: Position::start_of(&lights::deal_game(goal, par, seed, control)?), par }
            }
        })
    }
}

impl Contest {
    pub fn new(deal: Deal) -> Self {
        match deal {
            Deal::Mastermind(rules) => Self::Mastermind { rules, rounds: [None, None] },
            Deal::Lights { start, par } => {
                let boards = Side::BOTH.map(|_| start.board.clone());
                Self::Lights { start, par, boards, presses: Default::default() }
            }
        }
    }

    /// Plays each side's [`Self::moves`] again, so that no impossible match can load.
    pub fn replay(deal: Deal, moves: [&str; 2]) -> Result<Self, Box<dyn Error>> {
        let (mut contest, mut words) = (Self::new(deal.clone()), moves.map(str::split_whitespace));
        for side in Side::BOTH {
            if let Deal::Mastermind(rules) = deal
                && let Some(secret) = words[side as usize].next()
            {
                contest.lock_secret(side, rules.code(secret)?)?;
            }
        }
        for (side, words) in Side::BOTH.into_iter().zip(words) {
            for word in words {
                match &deal {
                    Deal::Mastermind(rules) => contest.guess(side, rules.code(word)?)?,
                    Deal::Lights { start, .. } => {
                        let (place, width) = (word.parse::<usize>()?, start.board.shape().width());
                        contest.press(side, Cell { x: place % width, y: place / width })?;
                    }
                }
            }
        }
        Ok(contest)
    }

    pub fn deal(&self) -> Deal {
        match self {
            Self::Mastermind { rules, .. } => Deal::Mastermind(*rules),
            Self::Lights { start, par, .. } => Deal::Lights { start: start.clone(), par: *par },
        }
    }

    /// A side's secret and then its guesses, or its keys by their place in reading order, parted by spaces.
    pub fn moves(&self, side: Side) -> String {
        let words: Vec<String> = match self {
            Self::Mastermind { rounds, .. } => {
                let secret = rounds[side.other() as usize].iter().map(Game::secret);
                let guesses = rounds[side as usize].iter().flat_map(Game::clues).map(|clue| clue.guess);
                secret.chain(guesses).map(|code| code.to_string()).collect()
            }
            Self::Lights { start, presses, .. } => {
                let width = start.board.shape().width();
                presses[side as usize].iter().map(|key| (key.y * width + key.x).to_string()).collect()
            }
        };
        words.join(" ")
    }

    /// `None` until that side has finished.
    pub fn outcome(&self, side: Side) -> Option<Outcome> {
        match self {
            Self::Mastermind { rounds, .. } => {
                let round = rounds[side as usize].as_ref()?;
                match round.status() {
                    Status::Playing => None,
                    Status::Won => Some(Outcome::Won(round.clues().len())),
                    Status::Lost => Some(Outcome::Lost),
                }
            }
            Self::Lights { start, boards, presses, .. } => match presses[side as usize].len() {
                count if boards[side as usize] == start.goal => Some(Outcome::Won(count)),
                count => (count >= MOST_PRESSES).then_some(Outcome::Lost),
            },
        }
    }

    pub fn due(&self, side: Side) -> Due {
        match self {
            _ if self.outcome(side).is_some() => Due::Waiting,
            Self::Mastermind { rounds, .. } if rounds[side.other() as usize].is_none() => Due::Secret,
            Self::Mastermind { rounds, .. } if rounds[side as usize].is_none() => Due::Waiting,
            Self::Mastermind { .. } => Due::Guess,
            Self::Lights { .. } => Due::Press,
        }
    }

    pub(super) fn lock_secret(&mut self, side: Side, code: Code) -> Result<(), Refusal> {
        let Self::Mastermind { rules, rounds } = self else { return Err(Refusal::OtherGame) };
        let round @ None = &mut rounds[side.other() as usize] else { return Err(Refusal::SecretLocked) };
        *round = Some(Game::new(*rules, code).map_err(GuessError::from)?);
        Ok(())
    }

    pub(super) fn guess(&mut self, side: Side, code: Code) -> Result<(), Refusal> {
        let Self::Mastermind { rounds, .. } = self else { return Err(Refusal::OtherGame) };
        let are_locked = rounds.iter().all(Option::is_some);
        match rounds[side as usize].as_mut().filter(|_| are_locked).ok_or(Refusal::NoSecret)?.guess(code) {
            Err(GuessError::Over) => Err(Refusal::Finished),
            played => Ok(played.map(drop)?),
        }
    }

    pub(super) fn press(&mut self, side: Side, key: Cell) -> Result<(), Refusal> {
        let has_finished = self.outcome(side).is_some();
        let Self::Lights { start, boards, presses, .. } = self else { return Err(Refusal::OtherGame) };
        if has_finished {
            return Err(Refusal::Finished);
        }
        if !start.rules().has_key(key) {
            return Err(Refusal::NoSuchKey);
        }
        boards[side as usize].press(key);
        presses[side as usize].push(key);
        Ok(())
    }
}
