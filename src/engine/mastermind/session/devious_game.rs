//! A game against a codemaker who has no secret, and replies so as to keep the most codes.

use crate::engine::mastermind::{Clue, Code, GuessError, Rules, Status, devious};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeviousGame {
    rules: Rules,
    clues: Vec<Clue>,
    /// Once the game is over, a code that fits every reply.
    example: Option<Code>,
}

impl DeviousGame {
    pub fn new(rules: Rules) -> Self {
        Self { rules, clues: Vec::new(), example: None }
    }

    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    pub fn example(&self) -> Option<Code> {
        self.example
    }

    pub fn status(&self) -> Status {
        Status::after(self.rules, &self.clues)
    }

    pub fn guess(&mut self, guess: Code) -> Result<(), GuessError> {
        if self.status() != Status::Playing {
            return Err(GuessError::Over);
        }
        self.rules.check_guess(&self.clues, guess)?;
        self.clues.push(Clue { guess, feedback: devious::reply(self.rules, &self.clues, guess) });
        if self.status() != Status::Playing {
            self.example = self.rules.fitting(&self.clues).first().copied();
        }
        Ok(())
    }
}
