//! Played rows, and the codes that fit them.

use std::fmt;
use std::ops::ControlFlow;

use super::{Code, CodeError, Feedback, Peg, Rules};
use crate::engine::text;

/// A guess and its reply. It prints as `1122=1,0`, which [`Rules::clue`] reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Clue {
    /// The row that was played.
    pub guess: Code,
    /// The reply that it got.
    pub feedback: Feedback,
}

impl Clue {
    pub(crate) fn wins(self) -> bool {
        usize::from(self.feedback.black) == self.guess.len()
    }

    pub(crate) fn allows(self, secret: Code) -> bool {
        secret.score(self.guess) == self.feedback
    }
}

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={},{}", self.guess, self.feedback.black, self.feedback.white)
    }
}

/// Why a clue could not come from any game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ClueError {
    /// It is not written as a clue.
    #[error("write a clue as GUESS=BLACK,WHITE, such as 1122=1,0")]
    Form,
    /// Its guess is not a code.
    #[error(transparent)]
    Guess(#[from] CodeError),
    /// Its reply has more pegs than a row, which has this many.
    #[error("a reply has at most {0} pegs")]
    TooManyPegs(usize),
    /// Its reply has one white peg and all others black.
    #[error("with every other peg in its place, the last one has no wrong place to be in")]
    LoneWhite,
}

impl Rules {
    /// Reads a clue such as `1122=1,0`: the guess, then the black and white pegs of its reply.
    pub fn clue(self, text: &str) -> Result<Clue, ClueError> {
        let text = text::ascii_digits(text);
        let (guess, reply) = text.split_once('=').ok_or(ClueError::Form)?;
        let (black, white) = reply.split_once([',', '،', '，']).ok_or(ClueError::Form)?;
        let count = |text: &str| text.trim().parse().map_err(|_| ClueError::Form);
        self.clue_of(self.code(guess)?, Feedback { black: count(black)?, white: count(white)? })
    }

    pub(super) fn clue_of(self, guess: Code, feedback: Feedback) -> Result<Clue, ClueError> {
        self.check_reply(feedback)?;
        Ok(Clue { guess: self.admit(guess)?, feedback })
    }

    pub(crate) fn check_reply(self, reply: Feedback) -> Result<(), ClueError> {
        match (usize::from(reply.black), usize::from(reply.white)) {
            (black, white) if black + white > self.pegs() => Err(ClueError::TooManyPegs(self.pegs())),
            (black, 1) if black + 1 == self.pegs() => Err(ClueError::LoneWhite),
            _ => Ok(()),
        }
    }

    /// The codes that fit every clue, in order.
    pub(crate) fn fitting(self, clues: &[Clue]) -> Vec<Code> {
        let mut codes = Vec::new();
        let _ = self.visit_fitting(clues, |code| {
            codes.push(code);
            ControlFlow::Continue(())
        });
        codes
    }

    pub(super) fn any_fits(self, clues: &[Clue]) -> bool {
        self.visit_fitting(clues, |_| ControlFlow::Break(())).is_break()
    }

    pub(super) fn has_one_fit(self, clues: &[Clue]) -> bool {
        let mut fits = 0;
        let _ = self.visit_fitting(clues, |_| {
            fits += 1;
            if fits > 1 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        fits == 1
    }

    /// Among clues that contradict each other, the index of each one without which some code would fit.
    pub(super) fn suspects(self, clues: &[Clue]) -> Vec<usize> {
        (0..clues.len()).filter(|&row| self.any_fits(&[&clues[..row], &clues[row + 1..]].concat())).collect()
    }

    fn visit_fitting(self, clues: &[Clue], visit: impl FnMut(Code) -> ControlFlow<()>) -> ControlFlow<()> {
        let owed = |Clue { feedback: Feedback { black, white }, .. }: &Clue| Owed { black: *black, any: black + white };
        let mut stack = clues.iter().map(owed).collect::<Vec<_>>().repeat(self.pegs() + 1);
        let guesses = clues.iter().map(|clue| (clue.guess, clue.guess.copies())).collect();
        Walk { rules: self, guesses, used: [0; Peg::TABLE], visit }.extend(Code::EMPTY, &mut stack)
    }
}

/// Builds codes from the left, and drops a beginning as soon as one clue can no longer come true.
struct Walk<V> {
    rules: Rules,
    guesses: Vec<(Code, [u8; Peg::TABLE])>,
    used: [u8; Peg::TABLE],
    visit: V,
}

/// The reply pegs of one clue that the empty slots still have to earn.
#[derive(Clone, Copy)]
struct Owed {
    black: u8,
    any: u8,
}

impl<V: FnMut(Code) -> ControlFlow<()>> Walk<V> {
    /// `stack` starts with what each clue is owed after `start`; the rest is room for the deeper levels.
    fn extend(&mut self, start: Code, stack: &mut [Owed]) -> ControlFlow<()> {
        let (owed, deeper) = stack.split_at_mut(self.guesses.len());
        let slot = start.len();
        let slots_after = (self.rules.pegs() - slot - 1) as u8;
        for peg in self.rules.palette().iter() {
            let used = self.used[peg.index()];
            let still_fits = |((&(guess, copies), owed), next): ((&(Code, [u8; Peg::TABLE]), &Owed), &mut Owed)| {
                next.black = owed.black.wrapping_sub(u8::from(guess.peg(slot) == peg));
                next.any = owed.any.wrapping_sub(u8::from(used < copies[peg.index()]));
                next.black <= slots_after && next.any <= slots_after
            };
            let allowed = used == 0 || self.rules.repeats();
            if !allowed || !self.guesses.iter().zip(&*owed).zip(&mut *deeper).all(still_fits) {
                continue;
            }
            if slots_after == 0 {
                (self.visit)(start.and(peg))?;
            } else {
                self.used[peg.index()] += 1;
                self.extend(start.and(peg), deeper)?;
                self.used[peg.index()] -= 1;
            }
        }
        ControlFlow::Continue(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::dice::Dice;

    #[test]
    fn clues_are_read_and_written() {
        for text in ["1122=1,0", "۱۱۲۲=۱،۰", "1,1,2,2 = 1, 0"] {
            assert_eq!(Rules::CLASSIC.clue(text).unwrap().to_string(), "1122=1,0");
        }
    }

    #[test]
    fn replies_that_no_game_gives_are_refused() {
        for text in ["1122", "1122=1", "1122=a,0", "1122=-1,0", "1122=1,0,0", "1122=999,0"] {
            assert_eq!(Rules::CLASSIC.clue(text), Err(ClueError::Form), "{text}");
        }
        assert_eq!(Rules::CLASSIC.clue("1122=200,200"), Err(ClueError::TooManyPegs(4)));
        assert_eq!(Rules::CLASSIC.clue("1122=3,1"), Err(ClueError::LoneWhite));
    }

    #[test]
    fn the_pruned_walk_finds_what_scoring_every_code_finds() {
        let mut dice = Dice::seeded(3);
        for rules in [Rules::CLASSIC, Rules::BULLS_AND_COWS, Rules::chosen(6, 3, true, true).unwrap()] {
            let all = rules.fitting(&[]);
            assert!(all.len() == rules.code_count() && all.is_sorted());
            for round in 0..60 {
                let secret = rules.random_code(&mut dice);
                let guesses = (0..=round % 4).map(|_| rules.random_code(&mut dice));
                let clues: Vec<_> = guesses.map(|guess| Clue { guess, feedback: secret.score(guess) }).collect();
                let scored = all.iter().copied().filter(|&code| clues.iter().all(|clue| clue.allows(code)));
                assert_eq!(rules.fitting(&clues), scored.collect::<Vec<_>>());
            }
        }
    }

    #[test]
    fn suspects_are_the_rows_whose_removal_helps() {
        let suspects = |clues: &str| {
            Rules::CLASSIC.suspects(&clues.split(' ').map(|c| Rules::CLASSIC.clue(c).unwrap()).collect::<Vec<_>>())
        };
        assert_eq!(suspects("1122=0,0 3344=0,0 5566=0,0"), [0, 1, 2]);
        assert_eq!(suspects("1122=0,0 1111=1,0 1133=0,0"), [1]);
        assert_eq!(suspects("1111=0,1 2222=0,1"), [0_usize; 0]);
    }
}
