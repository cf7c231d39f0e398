//! Which codes there are, and how many guesses the breaker gets.

use std::fmt;
use std::ops::RangeInclusive;

use super::code::MAX_PEGS;
use super::{Code, Peg, PegSet};
use crate::engine::dice::Dice;

/// A rule set under which at least one code exists.
///
/// ```
/// use pegboard::engine::mastermind::Rules;
///
/// assert_eq!(Rules::new(5, 8)?.code_count(), 32_768);
/// assert_eq!(Rules::CLASSIC.without_repeats()?.code_count(), 360);
/// # Ok::<(), pegboard::engine::mastermind::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pegs: u8,
    colours: u8,
    repeats: bool,
    zero: Zero,
    hard: bool,
}

/// What the digit 0 stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Zero {
    Nothing,
    Blank,
    Digit,
}

/// Why a rule set cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// Too few or too many pegs.
    #[error("a code has 2 to 6 pegs, not {0}")]
    Pegs(usize),
    /// Too few or too many colours.
    #[error("a game has 2 to 9 colours, not {0}")]
    Colours(usize),
    /// A row cannot be filled without a repeat.
    #[error("{pegs} pegs without repeats need {pegs} colours, and there are only {colours}")]
    TooFewColours {
        /// The length of a code.
        pegs: usize,
        /// The colours in play, counting the blank as one.
        colours: usize,
    },
}

impl Rules {
    /// Four pegs of six colours, with repeats.
    pub const CLASSIC: Self = Self { pegs: 4, colours: 6, repeats: true, zero: Zero::Nothing, hard: false };
    /// Four different digits from 0 to 9.
    pub const BULLS_AND_COWS: Self = Self { pegs: 4, colours: 9, repeats: false, zero: Zero::Digit, hard: false };

    pub(crate) const PEGS: RangeInclusive<usize> = 2..=MAX_PEGS;
    pub(crate) const COLOURS: RangeInclusive<usize> = 2..=9;

    /// Rules with 2 to 6 pegs and 2 to 9 colours, with repeats and without blanks.
    pub fn new(pegs: usize, colours: usize) -> Result<Self, RulesError> {
        if !Self::PEGS.contains(&pegs) {
            return Err(RulesError::Pegs(pegs));
        }
        if !Self::COLOURS.contains(&colours) {
            return Err(RulesError::Colours(colours));
        }
        Ok(Self { pegs: pegs as u8, colours: colours as u8, ..Self::CLASSIC })
    }

    /// Adds the blank, which plays as one more colour. In Bulls & Cows it takes the place of the digit 0.
    #[must_use]
    pub fn with_blanks(self) -> Self {
        Self { zero: Zero::Blank, ..self }
    }

    /// Forbids a colour to appear twice, in the secret and in guesses.
    pub fn without_repeats(self) -> Result<Self, RulesError> {
        let (pegs, colours) = (self.pegs(), self.palette().len());
        if pegs > colours {
            Err(RulesError::TooFewColours { pegs, colours })
        } else {
            Ok(Self { repeats: false, ..self })
        }
    }

    /// In hard mode every guess must fit all earlier replies.
    #[must_use]
    pub(crate) fn with_hard(self, hard: bool) -> Self {
        Self { hard, ..self }
    }

    /// The rules as a form or a command line gives them.
    pub(crate) fn chosen(pegs: usize, colours: usize, repeats: bool, blanks: bool) -> Result<Self, RulesError> {
        let plain = Self::new(pegs, colours)?;
        let rules = if blanks { plain.with_blanks() } else { plain };
        if repeats { Ok(rules) } else { rules.without_repeats() }
    }

    /// The length of a code.
    pub fn pegs(self) -> usize {
        self.pegs.into()
    }

    /// The number of colours, without the blank. Bulls & Cows has ten.
    pub fn colours(self) -> usize {
        usize::from(self.colours) + usize::from(self.is_bulls())
    }

    /// Whether a colour may appear twice in a code.
    pub fn repeats(self) -> bool {
        self.repeats
    }

    /// Whether a slot may hold a blank.
    pub fn blanks(self) -> bool {
        self.zero == Zero::Blank
    }

    /// How many codes there are.
    pub fn code_count(self) -> usize {
        let choices = self.palette().len();
        (0..self.pegs()).map(|slot| if self.repeats { choices } else { choices - slot }).product()
    }

    /// 12 where there are more codes than in the classic game, else 10. Bulls & Cows allows 10.
    pub fn guesses_allowed(self) -> usize {
        if self.code_count() > Self::CLASSIC.code_count() && !self.is_bulls() { 12 } else { 10 }
    }

    pub(crate) fn is_bulls(self) -> bool {
        self.zero == Zero::Digit
    }

    pub(crate) fn is_hard(self) -> bool {
        self.hard
    }

    /// Every peg in play.
    pub(crate) fn palette(self) -> PegSet {
        let colours = (2 << self.colours) - 2;
        PegSet(match self.zero {
            Zero::Nothing => colours,
            Zero::Blank => colours | 1 << Peg::BLANK.0,
            Zero::Digit => colours | 1,
        })
    }

    /// The peg that `digit` stands for, if it is in play.
    pub(crate) fn peg(self, digit: u8) -> Option<Peg> {
        self.palette().iter().find(|peg| peg.digit() == digit)
    }

    /// The digits in play, in words.
    pub(crate) fn range(self) -> String {
        match self.zero {
            Zero::Nothing => format!("1 to {}", self.colours),
            Zero::Blank => format!("1 to {}, or 0 for a blank", self.colours),
            Zero::Digit => format!("0 to {}", self.colours),
        }
    }

    /// Daily codes and seeds depend on exactly how this uses the dice.
    pub(crate) fn random_code(self, dice: &mut Dice) -> Code {
        let mut pegs: Vec<_> = self.palette().iter().collect();
        Code::from_pegs((0..self.pegs).map(|_| {
            let pick = dice.below(pegs.len());
            if self.repeats { pegs[pick] } else { pegs.remove(pick) }
        }))
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hard = if self.hard { ", hard" } else { "" };
        if self.is_bulls() {
            return write!(f, "{} different digits{hard}", self.pegs);
        }
        let repeats = if self.repeats { "repeats" } else { "no repeats" };
        let blanks = if self.blanks() { ", blanks" } else { "" };
        write!(f, "{} pegs, {} colours, {repeats}{blanks}{hard}", self.pegs, self.colours)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_and_guesses_are_counted() {
        let counts = |rules: Rules| (rules.code_count(), rules.guesses_allowed());
        assert_eq!(counts(Rules::CLASSIC), (1296, 10));
        assert_eq!(counts(Rules::CLASSIC.without_repeats().unwrap()), (360, 10));
        assert_eq!(counts(Rules::CLASSIC.with_blanks()), (2401, 12));
        assert_eq!(counts(Rules::new(5, 8).unwrap()), (32_768, 12));
        assert_eq!(counts(Rules::new(6, 9).unwrap().with_blanks()), (1_000_000, 12));
        assert_eq!(counts(Rules::BULLS_AND_COWS), (5040, 10));
    }

    #[test]
    fn hard_mode_changes_neither_the_codes_nor_the_deal() {
        for rules in [Rules::CLASSIC.with_blanks(), Rules::BULLS_AND_COWS] {
            let facts = |rules: Rules| {
                (rules.is_bulls(), rules.fitting(&[]), rules.guesses_allowed(), rules.random_code(&mut Dice::seeded(7)))
            };
            assert_eq!(facts(rules.with_hard(true)), facts(rules));
            assert_eq!(rules.with_hard(true).to_string(), format!("{rules}, hard"));
        }
    }

    #[test]
    fn impossible_rules_are_refused() {
        assert_eq!(Rules::new(7, 6), Err(RulesError::Pegs(7)));
        assert_eq!(Rules::new(4, 1), Err(RulesError::Colours(1)));
        assert_eq!(Rules::chosen(5, 4, false, false), Err(RulesError::TooFewColours { pegs: 5, colours: 4 }));
        assert_eq!(Rules::chosen(5, 4, false, true).map(Rules::code_count), Ok(120));
    }

    #[test]
    fn every_code_and_only_those_can_be_dealt() {
        let mut dice = Dice::seeded(1);
        for rules in [Rules::chosen(3, 3, true, true).unwrap(), Rules::chosen(3, 5, false, false).unwrap()] {
            let dealt: std::collections::BTreeSet<_> = (0..2000).map(|_| rules.random_code(&mut dice)).collect();
            assert_eq!(Vec::from_iter(dealt), rules.fitting(&[]));
        }
    }
}
