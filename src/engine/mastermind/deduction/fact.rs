//! What a step establishes, in a form that can be stored.

use std::fmt;

use super::sets::Tally;
use crate::engine::mastermind::{Code, PegSet, Rules};

/// Something true of the code. It prints as `2:356` (slot 2, counted from 1, holds a 3, a 5 or a 6) or as `12=0-1`
/// (the 1s and 2s number none or one), which [`Fact::parse`] reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    Slot { slot: usize, among: PegSet },
    Count { colours: PegSet, least: usize, most: usize },
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a fact under these rules: write SLOT:COLOURS or COLOURS=LEAST-MOST, such as 2:12 or 12=0-1")]
pub struct FactError(String);

impl Fact {
    pub fn parse(rules: Rules, text: &str) -> Result<Self, FactError> {
        Self::read(rules, text).ok_or_else(|| FactError(text.to_owned()))
    }

    fn read(rules: Rules, text: &str) -> Option<Self> {
        let number = |digits: &str| digits.parse().ok().filter(|&number: &usize| number <= rules.pegs());
        let pegs = |digits: &str| {
            let pegs = digits.chars().map(|digit| rules.peg(digit.to_digit(10)? as u8));
            pegs.collect::<Option<PegSet>>().filter(|_| !digits.is_empty())
        };
        if let Some((slot, among)) = text.split_once(':') {
            return Some(Self::Slot { slot: number(slot)?.checked_sub(1)?, among: pegs(among)? });
        }
        let (colours, range) = text.split_once('=')?;
        let (least, most) = range.split_once('-')?;
        let (least, most) = (number(least)?, number(most)?);
        (least <= most).then_some(Self::Count { colours: pegs(colours)?, least, most })
    }

    pub fn is_true_of(self, code: Code) -> bool {
        match self {
            Self::Slot { slot, among } => slot < code.len() && among.contains(code.peg(slot)),
            Self::Count { colours, least, most } => {
                (least..=most).contains(&Tally(code.copies()).of(colours).total().into())
            }
        }
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Slot { slot, among } => write!(f, "{}:{}", slot + 1, among.digits()),
            Self::Count { colours, least, most } => write!(f, "{}={least}-{most}", colours.digits()),
        }
    }
}

impl PegSet {
    /// Its pegs as they are typed, in order: `356`.
    pub(crate) fn digits(self) -> String {
        self.iter().map(|peg| peg.to_string()).collect()
    }
}
