//! Building a game again from its moves and its notes.

use std::error::Error;

use super::{Helped, PuzzleGame, Rounds, Session};
use crate::engine::GameName;
use crate::engine::course::{ForeignLesson, Lesson};
use crate::engine::mastermind::duel::{Names, Player};
use crate::engine::mastermind::lesson::LessonGame;
use crate::engine::mastermind::{Mode, Notes, Setup};
use crate::engine::playable::Playable;

#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error("move {0}: {1}")]
    Move(usize, Box<dyn Error>),
    #[error("it has no secret")]
    NoSecret,
    #[error("its rows are not a puzzle with one answer")]
    NoPuzzle,
    #[error(transparent)]
    Lesson(#[from] ForeignLesson),
}

impl Session {
    /// The game whose [`Playable::moves`] these are.
    pub fn replay(setup: Setup, moves: &[impl AsRef<str>]) -> Result<Self, ReplayError> {
        let mut session = Self::deal(setup, 0);
        if matches!(setup.mode, Mode::Classic | Mode::Bulls) {
            session.rounds = Rounds::AwaitingSecret;
        }
        let mut given = 0;
        if setup.mode == Mode::Puzzle {
            let clues = Vec::from_iter(moves.iter().map_while(|text| setup.rules.clue(text.as_ref()).ok()));
            given = clues.len();
            session.rounds = Rounds::Puzzle(PuzzleGame::new(setup.rules, clues).ok_or(ReplayError::NoPuzzle)?);
        }
        for (text, number) in moves.iter().zip(1..).skip(given) {
            session.replay_move(text.as_ref()).map_err(|error| ReplayError::Move(number, error))?;
        }
        if session.rounds == Rounds::AwaitingSecret { Err(ReplayError::NoSecret) } else { Ok(session.resumed()) }
    }

    /// The same for a lesson, whose wrong tries are only counted.
    pub fn replay_lesson(lesson: &'static Lesson, moves: &[String], wrong_tries: u32) -> Result<Self, ReplayError> {
        lesson.check_game(GameName::Mastermind)?;
        let mut game = LessonGame::new(lesson);
        for (text, number) in moves.iter().zip(1..) {
            game.replay_move(text).map_err(|error| ReplayError::Move(number, error))?;
        }
        Ok(Self::of_lesson(game.with_wrong_tries(wrong_tries)).resumed())
    }

    /// Where a duel had help and `players` does not say whose, that is known only while one player has guessed.
    pub fn with_help(self, is_helped: bool, players: &[Player]) -> Self {
        let only_guesser = match &self.rounds {
            Rounds::Duel(duel) if duel.rounds().len() == 1 => Helped::Player(Player::Two),
            _ => Helped::Someone,
        };
        let helped = match players {
            [] => Vec::from_iter(is_helped.then_some(only_guesser)),
            _ => players.iter().copied().map(Helped::Player).collect(),
        };
        Self { helped, ..self }
    }

    pub fn with_notes(self, notes: Notes) -> Self {
        Self { notes, ..self }
    }

    pub fn with_names(self, names: Names) -> Self {
        Self { names, ..self }
    }

    pub fn with_puzzle_seed(self, puzzle_seed: Option<u64>) -> Self {
        Self { puzzle_seed, ..self }
    }

    fn replay_move(&mut self, text: &str) -> Result<(), Box<dyn Error>> {
        let rules = self.setup.rules;
        match &mut self.rounds {
            Rounds::Typed(replies) => {
                let clue = rules.clue(text)?;
                Ok(replies.reply(clue.guess, clue.feedback)?)
            }
            _ => Ok(self.enter(rules.code(text)?)?),
        }
    }
}
