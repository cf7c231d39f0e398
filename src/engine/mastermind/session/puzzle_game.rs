//! A puzzle in play: its rows, and the answers given so far.

use crate::engine::mastermind::{Clue, Code, GuessError, Rules, Status};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PuzzleGame {
    rules: Rules,
    clues: Vec<Clue>,
    secret: Code,
    answers: Vec<Code>,
}

impl PuzzleGame {
    /// `None` unless exactly one code fits, and the board has a row left for the answer.
    pub fn new(rules: Rules, clues: Vec<Clue>) -> Option<Self> {
        let [secret] = rules.fitting(&clues)[..] else { return None };
        (clues.len() < rules.guesses_allowed()).then_some(Self { rules, clues, secret, answers: Vec::new() })
    }

    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    pub fn secret(&self) -> Code {
        self.secret
    }

    pub fn answers(&self) -> &[Code] {
        &self.answers
    }

    /// A puzzle allows as many answers as a game does guesses.
    pub fn status(&self) -> Status {
        match self.answers.last() {
            Some(&last) if last == self.secret => Status::Won,
            _ if self.answers.len() >= self.rules.guesses_allowed() => Status::Lost,
            _ => Status::Playing,
        }
    }

    pub fn answer(&mut self, code: Code) -> Result<(), GuessError> {
        if self.status() != Status::Playing {
            return Err(GuessError::Over);
        }
        self.answers.push(self.rules.admit(code)?);
        Ok(())
    }
}
