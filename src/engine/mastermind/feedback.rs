//! The reply to a guess.

use super::{Code, Rules};
use crate::engine::text::{amount, counted};

/// The reply to a guess. Each peg of the secret is matched at most once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Feedback {
    /// Pegs of the right colour in the right place, also called bulls.
    pub black: u8,
    /// Pegs of the right colour in the wrong place, also called cows.
    pub white: u8,
}

impl Code {
    /// The reply that `guess` gets if this code is the secret.
    ///
    /// ```
    /// use pegboard::engine::mastermind::{Feedback, Rules};
    ///
    /// let (secret, guess) = (Rules::CLASSIC.code("1123")?, Rules::CLASSIC.code("3111")?);
    /// assert_eq!(secret.score(guess), Feedback { black: 1, white: 2 });
    /// # Ok::<(), pegboard::engine::mastermind::CodeError>(())
    /// ```
    pub fn score(self, guess: Self) -> Feedback {
        let black = self.pegs().zip(guess.pegs()).filter(|(ours, theirs)| ours == theirs).count() as u8;
        let mut unmatched = self.copies();
        let mut matched = 0;
        for peg in guess.pegs() {
            let found = u8::from(unmatched[peg.index()] > 0);
            unmatched[peg.index()] -= found;
            matched += found;
        }
        Feedback { black, white: matched - black }
    }
}

impl Rules {
    /// What a black peg and a white one are called.
    pub(crate) fn reply_names(self) -> [&'static str; 2] {
        if self.is_bulls() { ["bull", "cow"] } else { ["black", "white"] }
    }

    /// The reply in the words of the game: `1 black 0 white`, or `1 bull 2 cows`.
    pub(crate) fn spell(self, Feedback { black, white }: Feedback) -> String {
        if self.is_bulls() {
            format!("{} {}", counted(black, "bull", "bulls"), counted(white, "cow", "cows"))
        } else {
            format!("{black} black {white} white")
        }
    }

    /// The two halves of a reply as a sentence says them: `one black` and `no whites`.
    pub(crate) fn in_words(self, Feedback { black, white }: Feedback) -> [String; 2] {
        let [black_name, white_name] = self.reply_names();
        [amount(black, black_name), amount(white, white_name)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::dice::Dice;

    #[test]
    fn each_peg_of_the_secret_is_matched_once() {
        let code = |text| Rules::CLASSIC.code(text).unwrap();
        for (guess, black, white) in [("1111", 2, 0), ("3333", 1, 0), ("2311", 0, 4), ("1212", 1, 2), ("4556", 0, 0)] {
            assert_eq!(code("1123").score(code(guess)), Feedback { black, white }, "{guess}");
        }
    }

    #[test]
    fn scoring_is_symmetric_and_only_the_secret_wins() {
        let (rules, mut dice) = (Rules::chosen(6, 3, true, true).unwrap(), Dice::seeded(2));
        for _ in 0..20_000 {
            let (a, b) = (rules.random_code(&mut dice), rules.random_code(&mut dice));
            assert_eq!(a.score(b), b.score(a));
            assert_eq!(a.score(b).black == 6, a == b);
            assert!(rules.clue_of(b, a.score(b)).is_ok());
        }
    }

    #[test]
    fn replies_are_spelled_in_the_words_of_the_game() {
        let reply = Feedback { black: 1, white: 2 };
        assert_eq!(Rules::CLASSIC.spell(reply), "1 black 2 white");
        assert_eq!(Rules::BULLS_AND_COWS.spell(reply), "1 bull 2 cows");
    }
}
