//! One secret, and the guesses made at it.

use super::coach::{Objection, objection};
use super::{Clue, Code, CodeError, Feedback, Rules};
use crate::engine::dice::Dice;

/// One secret, and the guesses made at it so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    rules: Rules,
    secret: Code,
    clues: Vec<Clue>,
}

/// Where a game stands for the one who guesses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Another guess may be made.
    Playing,
    /// The last guess was the secret.
    Won,
    /// The guesses are used up.
    Lost,
}

impl Status {
    pub(super) fn after(rules: Rules, clues: &[Clue]) -> Self {
        match clues.last() {
            Some(last) if last.wins() => Self::Won,
            _ if clues.len() >= rules.guesses_allowed() => Self::Lost,
            _ => Self::Playing,
        }
    }
}

/// Why a guess was not played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GuessError {
    /// The game is already won or lost.
    #[error("the game is over")]
    Over,
    /// The guess is not a code under the rules of this game.
    #[error(transparent)]
    Code(#[from] CodeError),
    /// In hard mode, an earlier row rules the guess out.
    #[error("hard mode: row {row} {}", disagreement(*rules, *got, *would_get))]
    #[non_exhaustive]
    IgnoresRow {
        /// The first such row, counted from 1.
        row: usize,
        /// The reply of that row.
        got: Feedback,
        /// The reply that the row would have got if the guess were the secret.
        would_get: Feedback,
        /// The rules, which name the pegs of a reply.
        rules: Rules,
    },
}

/// Why a row rules a code out, as the end of a sentence that starts with the row.
pub(super) fn disagreement(rules: Rules, got: Feedback, would_get: Feedback) -> String {
    let (got, mut instead) = (rules.in_words(got), rules.in_words(would_get).to_vec());
    instead.retain(|half| !got.contains(half));
    format!("got {}, but this code would give it {}", got.join(" and "), instead.join(" and "))
}

impl Rules {
    /// Whether `guess` may follow these rows: it must be a code, and in hard mode one that fits them all.
    pub(crate) fn check_guess(self, clues: &[Clue], guess: Code) -> Result<(), GuessError> {
        self.admit(guess)?;
        match objection(clues, guess) {
            Some(Objection { row, got, would_get }) if self.is_hard() => {
                Err(GuessError::IgnoresRow { row: row + 1, got, would_get, rules: self })
            }
            _ => Ok(()),
        }
    }
}

impl Game {
    /// A game with this secret, which must be a code under these rules.
    pub fn new(rules: Rules, secret: Code) -> Result<Self, CodeError> {
        Ok(Self { rules, secret: rules.admit(secret)?, clues: Vec::new() })
    }

    /// A game with a random secret. A seed gives the same one on every machine and in every release.
    pub fn deal(rules: Rules, seed: u64) -> Self {
        Self::dealt_by(rules, &mut Dice::seeded(seed))
    }

    pub(super) fn dealt_by(rules: Rules, dice: &mut Dice) -> Self {
        Self { rules, secret: rules.random_code(dice), clues: Vec::new() }
    }

    /// Plays a row and returns its reply.
    pub fn guess(&mut self, guess: Code) -> Result<Feedback, GuessError> {
        if self.status() != Status::Playing {
            return Err(GuessError::Over);
        }
        self.rules.check_guess(&self.clues, guess)?;
        let feedback = self.secret.score(guess);
        self.clues.push(Clue { guess, feedback });
        Ok(feedback)
    }

    /// Whether the game goes on, or how it ended.
    pub fn status(&self) -> Status {
        Status::after(self.rules, &self.clues)
    }

    /// The rows played so far, from the first.
    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    /// The rules of this game.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The code to be found.
    pub fn secret(&self) -> Code {
        self.secret
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code(text: &str) -> Code {
        Rules::CLASSIC.code(text).unwrap()
    }

    #[test]
    fn the_tenth_guess_wins_or_loses() {
        for (last, status) in [("1123", Status::Won), ("1111", Status::Lost)] {
            let mut game = Game::new(Rules::CLASSIC, code("1123")).unwrap();
            for _ in 0..9 {
                assert_eq!(game.guess(code("1111")), Ok(Feedback { black: 2, white: 0 }));
            }
            assert_eq!(game.status(), Status::Playing);
            game.guess(code(last)).unwrap();
            assert_eq!((game.status(), game.guess(code("1123"))), (status, Err(GuessError::Over)));
        }
    }

    #[test]
    fn a_code_of_other_rules_costs_no_guess() {
        let mut game = Game::deal(Rules::BULLS_AND_COWS, 1);
        assert!(matches!(game.guess(code("1122")), Err(GuessError::Code(CodeError::Repeat { .. }))));
        assert_eq!(game.clues(), []);
        assert!(Game::new(Rules::new(5, 8).unwrap(), code("1122")).is_err());
    }

    #[test]
    fn hard_mode_names_the_first_row_that_a_guess_ignores() {
        let mut game = Game::new(Rules::CLASSIC.with_hard(true), code("3632")).unwrap();
        game.guess(code("1122")).unwrap();
        game.guess(code("1344")).unwrap();
        let mut refusal = |text| game.guess(code(text)).unwrap_err().to_string();
        assert_eq!(
            refusal("1155"),
            "hard mode: row 1 got one black and no whites, but this code would give it two blacks"
        );
        assert_eq!(
            refusal("1555"),
            "hard mode: row 2 got no blacks and one white, but this code would give it one black and no whites"
        );
        assert_eq!((game.guess(code("3632")).map(|reply| reply.black), game.clues().len()), (Ok(4), 3));

        let bulls = Rules::BULLS_AND_COWS.with_hard(true);
        let refusal = bulls.check_guess(&[bulls.clue("0123=1,2").unwrap()], bulls.code("0456").unwrap()).unwrap_err();
        assert!(refusal.to_string().ends_with("got one bull and two cows, but this code would give it no cows"));
    }

    #[test]
    fn seeds_deal_the_same_secrets_for_ever() {
        let secrets = [Rules::CLASSIC, Rules::BULLS_AND_COWS].map(|rules| Game::deal(rules, 7).secret().to_string());
        assert_eq!(secrets, ["5312", "7403"]);
    }
}
