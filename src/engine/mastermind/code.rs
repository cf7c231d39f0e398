//! Pegs, and the rows that they make.

use std::fmt::{self, Write};

use super::Rules;
use crate::engine::text;

pub(super) const MAX_PEGS: usize = 6;

/// What stands in one slot: a colour from 1 to 9, the digit 0 of Bulls & Cows, or the blank, which sorts last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Peg(pub(super) u8);

impl Peg {
    pub const BLANK: Self = Self(10);
    /// The length of a table with an entry for whatever fits in a peg's four bits.
    pub(super) const TABLE: usize = 16;

    /// The digit that the peg is written and typed as.
    pub fn digit(self) -> u8 {
        self.0 % 10
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

impl fmt::Display for Peg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(char::from(b'0' + self.digit()))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PegSet(pub(super) u16);

impl PegSet {
    pub fn contains(self, peg: Peg) -> bool {
        self.0 >> peg.0 & 1 == 1
    }

    pub fn toggle(&mut self, peg: Peg) {
        self.0 ^= 1 << peg.0;
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn iter(mut self) -> impl Iterator<Item = Peg> + Clone {
        std::iter::from_fn(move || self.pop_first())
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub(super) fn pop_first(&mut self) -> Option<Peg> {
        let first = (self.0 != 0).then(|| Peg(self.0.trailing_zeros() as u8))?;
        self.toggle(first);
        Some(first)
    }
}

impl FromIterator<Peg> for PegSet {
    fn from_iter<I: IntoIterator<Item = Peg>>(pegs: I) -> Self {
        Self(pegs.into_iter().fold(0, |set, peg| set | 1 << peg.0))
    }
}

/// A full row of pegs: a secret or a guess. [`Rules::code`] reads one, and it prints as digits.
///
/// Codes sort as they are written, except that the blank comes last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Code(
    /// Four bits a peg from the top down, then the length, so that the integers sort as the codes do.
    u32,
);

impl Code {
    pub(super) const EMPTY: Self = Self(0);

    /// The digits that the code is written with, from the left. A blank is 0.
    pub fn digits(self) -> impl Iterator<Item = u8> {
        self.pegs().map(Peg::digit)
    }

    pub(crate) fn pegs(self) -> impl Iterator<Item = Peg> + Clone {
        (0..self.len()).map(move |slot| self.peg(slot))
    }

    pub(crate) fn len(self) -> usize {
        (self.0 & 0xf) as usize
    }

    #[inline]
    pub(super) fn peg(self, slot: usize) -> Peg {
        Peg((self.0 >> Self::shift(slot) & 0xf) as u8)
    }

    /// The code with one more peg at its end. There must be room for it.
    pub(super) fn and(self, peg: Peg) -> Self {
        Self(self.0 + (u32::from(peg.0) << Self::shift(self.len())) + 1)
    }

    pub(super) fn from_pegs(pegs: impl IntoIterator<Item = Peg>) -> Self {
        pegs.into_iter().fold(Self::EMPTY, Self::and)
    }

    /// How many copies it has of each peg.
    pub(super) fn copies(self) -> [u8; Peg::TABLE] {
        let mut copies = [0; Peg::TABLE];
        self.pegs().for_each(|peg| copies[peg.index()] += 1);
        copies
    }

    #[inline]
    fn shift(slot: usize) -> usize {
        4 * (MAX_PEGS - slot)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.pegs().map(|peg| peg.to_string()).collect::<String>())
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Code({self})")
    }
}

/// Why a row is not a code under some rules. Slots count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its fields")]
pub enum CodeError {
    /// It is too short or too long.
    #[error("a code has {pegs} pegs, and this one has {found}")]
    Length { pegs: usize, found: usize },
    /// Something in it is not in play.
    #[error("{found:?} in slot {slot} is not in play: use {}", rules.range())]
    NotInPlay { found: char, slot: usize, rules: Rules },
    /// It repeats a peg, and the rules allow no repeats.
    #[error("{found} is in slots {first} and {second}, but these rules allow no repeats")]
    Repeat { found: char, first: usize, second: usize },
}

impl Rules {
    /// Reads a code such as `1122`. A blank is `0` or `_`. Spaces and commas between pegs are ignored, and Persian
    /// and Arabic digits count as digits.
    pub fn code(self, text: &str) -> Result<Code, CodeError> {
        let written = text.chars().filter(|&character| !character.is_whitespace() && character != ',');
        let pegs = written.zip(1..).map(|(found, slot)| {
            self.peg_written(text::ascii_digit(found)).ok_or(CodeError::NotInPlay { found, slot, rules: self })
        });
        self.code_of(&pegs.collect::<Result<Vec<_>, _>>()?)
    }

    pub(crate) fn code_of(self, pegs: &[Peg]) -> Result<Code, CodeError> {
        if pegs.len() != self.pegs() {
            return Err(CodeError::Length { pegs: self.pegs(), found: pegs.len() });
        }
        for (index, &peg) in pegs.iter().enumerate() {
            let (found, slot) = (char::from(b'0' + peg.digit()), index + 1);
            if !self.palette().contains(peg) {
                return Err(CodeError::NotInPlay { found, slot, rules: self });
            }
            if let Some(first) = pegs[..index].iter().position(|&earlier| earlier == peg && !self.repeats()) {
                return Err(CodeError::Repeat { found, first: first + 1, second: slot });
            }
        }
        Ok(Code::from_pegs(pegs.iter().copied()))
    }

    /// Checks a code that may have been made under other rules.
    pub(super) fn admit(self, code: Code) -> Result<Code, CodeError> {
        self.code_of(&code.pegs().collect::<Vec<_>>())
    }

    fn peg_written(self, character: char) -> Option<Peg> {
        match character {
            '_' => self.blanks().then_some(Peg::BLANK),
            _ => self.peg(character.to_digit(10)? as u8),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_are_read_as_people_type_them() {
        let rules = Rules::CLASSIC.with_blanks();
        for text in ["1206", "12_6", " 1 2 0 6\r\n", "1,2,0,6", "۱۲۰۶", "١٢٠٦"] {
            assert_eq!(rules.code(text).unwrap().to_string(), "1206", "{text}");
        }
    }

    #[test]
    fn a_blank_sorts_last_and_a_zero_first() {
        let (blanks, bulls) = (Rules::CLASSIC.with_blanks(), Rules::BULLS_AND_COWS);
        assert!(blanks.code("0123").unwrap() > blanks.code("6666").unwrap());
        assert!(bulls.code("0987").unwrap() < bulls.code("1023").unwrap());
    }

    #[test]
    fn refusals_name_the_cause_and_the_place() {
        let refusal = |rules: Rules, text| rules.code(text).unwrap_err().to_string();
        assert_eq!(refusal(Rules::CLASSIC, "112"), "a code has 4 pegs, and this one has 3");
        assert_eq!(refusal(Rules::CLASSIC, "111111111"), "a code has 4 pegs, and this one has 9");
        assert_eq!(refusal(Rules::CLASSIC, "1127"), "'7' in slot 4 is not in play: use 1 to 6");
        assert_eq!(refusal(Rules::CLASSIC, "0122"), "'0' in slot 1 is not in play: use 1 to 6");
        assert_eq!(refusal(Rules::BULLS_AND_COWS, "1_23"), "'_' in slot 2 is not in play: use 0 to 9");
        assert_eq!(refusal(Rules::BULLS_AND_COWS, "1231"), "1 is in slots 1 and 4, but these rules allow no repeats");
    }
}
