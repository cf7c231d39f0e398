//! Larger than Life: births and survivals by the number of live cells within a range.

use std::fmt;
use std::ops::RangeInclusive;

use super::CellState;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LargerRule {
    /// From 1 to [`Self::LONGEST_RANGE`].
    pub range: usize,
    pub shape: Shape,
    /// Whether a cell counts itself.
    pub counts_middle: bool,
    pub survival: RangeInclusive<u32>,
    pub birth: RangeInclusive<u32>,
    /// State 1 is alive, and a cell that dies goes through the later ones, as under Generations.
    pub last_state: CellState,
}

/// Of the neighbourhood.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Square,
    Diamond,
    /// The cells nearer than half a cell more than the range.
    Circle,
}

const SHAPES: [(Shape, &str); 3] = [(Shape::Square, "M"), (Shape::Diamond, "N"), (Shape::Circle, "C")];

/// Each message follows the words `the rule "..."`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LargerFlaw {
    #[error("is misspelt; write a Larger than Life rule as R5,C0,M1,S34..58,B34..45,NM, ending in NM, NN or NC")]
    Misspelt,
    #[error("needs a range from 1 to {}", LargerRule::LONGEST_RANGE)]
    Range,
    #[error("needs a number of states from 0 to 256 after the C")]
    States,
    #[error("needs counts from 0 to {most} after the {letter}, the smaller one first")]
    Counts { letter: char, most: u32 },
    #[error("has B0, birth with no neighbours, and so needs a bounded grid such as :T500,500")]
    FillsThePlane,
}

impl LargerRule {
    pub const LONGEST_RANGE: usize = 500;

    /// How far up and down the neighbourhood reaches in a column that is `offset` to the side, up to the range.
    pub fn reach(&self, offset: usize) -> usize {
        match self.shape {
            Shape::Square => self.range,
            Shape::Diamond => self.range - offset,
            Shape::Circle => (self.range * (self.range + 1) - offset * offset).isqrt(),
        }
    }

    /// The cells of the neighbourhood, with the middle.
    pub fn size(&self) -> u32 {
        (0..=2 * self.range).map(|column| 2 * self.reach(column.abs_diff(self.range)) as u32 + 1).sum()
    }

    pub fn fills_space(&self) -> bool {
        self.birth.contains(&0)
    }

    /// `None` if the text, which is in lower case and has no spaces, is not meant as such a rule.
    pub(super) fn parse(notation: &str) -> Option<Result<Self, LargerFlaw>> {
        let is_number = |text: &str| number(text).is_some();
        let parts: Vec<_> = notation.split(',').collect();
        let usual = match parts[..] {
            // Kellie Evans's: 5,34,45,34,58.
            [range, b0, b1, s0, s1] if parts.iter().all(|part| is_number(part)) => {
                format!("r{range},m1,s{s0}..{s1},b{b0}..{b1}")
            }
            // Catagolue's: r5b34t45s34t58.
            [whole] if is_number(whole.strip_prefix('r')?.split_once('b')?.0) => {
                whole.replace('b', ",m1,b").replace('s', ",s").replace('t', "..")
            }
            [first, _, ..] if is_number(first.strip_prefix('r')?) => notation.to_owned(),
            _ => return None,
        };
        Some(Self::of_fields(&usual))
    }

    /// Fields may come in any order, and C, M and N may be left out.
    fn of_fields(notation: &str) -> Result<Self, LargerFlaw> {
        let fields =
            ['r', 'c', 'm', 's', 'b', 'n'].map(|letter| notation.split(',').find_map(|it| it.strip_prefix(letter)));
        let is_whole = fields.iter().flatten().count() == notation.split(',').count();
        let ([Some(range), states, middle @ (None | Some("0" | "1")), Some(survival), Some(birth), shape], true) =
            (fields, is_whole)
        else {
            return Err(LargerFlaw::Misspelt);
        };
        let shape = SHAPES.iter().find(|(_, letter)| letter.eq_ignore_ascii_case(shape.unwrap_or("m")));
        let states = number(states.unwrap_or("0")).ok_or(LargerFlaw::Misspelt)?;
        let rule = Self {
            range: number(range)
                .map(|range| range as usize)
                .filter(|range| (1..=Self::LONGEST_RANGE).contains(range))
                .ok_or(LargerFlaw::Range)?,
            shape: shape.ok_or(LargerFlaw::Misspelt)?.0,
            counts_middle: middle == Some("1"),
            survival: counts(survival).ok_or(LargerFlaw::Misspelt)?,
            birth: counts(birth).ok_or(LargerFlaw::Misspelt)?,
            last_state: (states.max(2) - 1).try_into().map_err(|_| LargerFlaw::States)?,
        };
        let most = rule.size() - u32::from(!rule.counts_middle);
        match [('S', &rule.survival), ('B', &rule.birth)]
            .iter()
            .find(|(_, counts)| counts.is_empty() || *counts.end() > most)
        {
            Some(&(letter, _)) => Err(LargerFlaw::Counts { letter, most }),
            None => Ok(rule),
        }
    }
}

/// One that is too large to hold is past every limit anyway.
fn number(text: &str) -> Option<u32> {
    (!text.is_empty() && text.bytes().all(|digit| digit.is_ascii_digit())).then(|| text.parse().unwrap_or(u32::MAX))
}

fn counts(text: &str) -> Option<RangeInclusive<u32>> {
    let (least, most) = text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
    Some(number(least)?..=number(most)?)
}

impl fmt::Display for LargerRule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let states = if self.last_state == 1 { 0 } else { u16::from(self.last_state) + 1 };
        write!(out, "R{},C{states},M{}", self.range, u8::from(self.counts_middle))?;
        for (letter, counts) in [('S', &self.survival), ('B', &self.birth)] {
            write!(out, ",{letter}{}..{}", counts.start(), counts.end())?;
        }
        SHAPES.iter().filter(|(shape, _)| *shape == self.shape).try_for_each(|(_, letter)| write!(out, ",N{letter}"))
    }
}

#[cfg(test)]
mod tests {
    use crate::engine::life::AnyRule;

    #[test]
    fn every_spelling_has_one_plain_form() {
        for (plain, spellings) in [
            (
                "R5,C0,M1,S34..58,B34..45,NM",
                &["5,34,45,34,58", "r5b34t45s34t58", "R5, C2, M1, S34..58, B34..45", "Bugs"][..],
            ),
            ("R2,C256,M0,S3..20,B4..4,NC", &["R2,C256,S3-20,B4,NC"]),
            ("R500,C0,M0,S0..1,B0..1,NN:T1000,1200", &["R500,C1,M0,S0..1,B0..1,NN:T0,1200"]),
        ] {
            for spelling in spellings.iter().chain([&plain]) {
                assert_eq!(spelling.parse::<AnyRule>().unwrap().to_string(), plain);
            }
        }
    }

    #[test]
    fn slips_and_limits_are_named() {
        for (written, cause) in [
            ("R501,C0,M1,S1..2,B1..2,NM", "range from 1 to 500"),
            ("R99999999999999999999,C0,M1,S1..2,B1..2,NM", "range from 1 to 500"),
            ("0,1,1,1,1", "range from 1 to 500"),
            ("R2,C257,M1,S1..2,B1..2,NM", "states"),
            ("R2,C0,M0,S1..21,B1..2,NC", "0 to 20 after the S"),
            ("R2,C0,M1,S1..2,B3..2,NN", "0 to 13 after the B"),
            ("R2,C0,M1,S1..2,B0..2,NM", "bounded grid"),
            ("R2,C0,M2,S1..2,B1..2,NM", "misspelt"),
            ("R2,C0,M1,S1..2,B1..2,NX", "misspelt"),
            ("R2,C0,S1-2,5,B1-2", "misspelt"),
            ("R2,", "misspelt"),
        ] {
            let message = written.parse::<AnyRule>().unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
    }
}
