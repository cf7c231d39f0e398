//! Catagolue's soups: a seed's SHA-256 as a square of 16 by 16 cells, and its symmetric copies.

use std::fmt;
use std::str::FromStr;

use sha2::{Digest, Sha256};

use crate::engine::life::cells::Cells;
use crate::engine::life::census::Place;
use crate::engine::life::{AnyPattern, AnyRule};
use crate::engine::text::{listed, printable};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    name: &'static str,
    copies: Copies,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Copies {
    None,
    Diagonal,
    Mirror,
    HalfTurn,
    QuarterTurns,
    TwoMirrors,
    TwoDiagonals,
    Eightfold,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no symmetry \"{0}\"; there are {all}", all = listed(Symmetry::ALL, "and"))]
pub struct UnknownSymmetry(String);

impl Symmetry {
    pub const NONE: Self = Self { name: "C1", copies: Copies::None };

    pub const ALL: [Self; 16] = [
        Self::NONE,
        Self { name: "C2_1", copies: Copies::HalfTurn },
        Self { name: "C2_2", copies: Copies::HalfTurn },
        Self { name: "C2_4", copies: Copies::HalfTurn },
        Self { name: "C4_1", copies: Copies::QuarterTurns },
        Self { name: "C4_4", copies: Copies::QuarterTurns },
        Self { name: "D2_+1", copies: Copies::Mirror },
        Self { name: "D2_+2", copies: Copies::Mirror },
        Self { name: "D2_x", copies: Copies::Diagonal },
        Self { name: "D4_+1", copies: Copies::TwoMirrors },
        Self { name: "D4_+2", copies: Copies::TwoMirrors },
        Self { name: "D4_+4", copies: Copies::TwoMirrors },
        Self { name: "D4_x1", copies: Copies::TwoDiagonals },
        Self { name: "D4_x4", copies: Copies::TwoDiagonals },
        Self { name: "D8_1", copies: Copies::Eightfold },
        Self { name: "D8_4", copies: Copies::Eightfold },
    ];

    /// In a few words.
    pub fn about(self) -> &'static str {
        match self.copies {
            Copies::None => "no symmetry",
            Copies::Diagonal => "a diagonal mirror",
            Copies::Mirror => "a mirror",
            Copies::HalfTurn => "a half turn",
            Copies::QuarterTurns => "quarter turns",
            Copies::TwoMirrors => "two mirrors",
            Copies::TwoDiagonals => "two diagonal mirrors",
            Copies::Eightfold => "four mirrors",
        }
    }

    /// Some cells may come twice.
    pub(super) fn soup(self, seed: &str) -> Vec<Place> {
        // The name ends with the number of cells that share the centre.
        let (a, b) = match self.name.as_bytes().last() {
            Some(b'2') => (-1, 0),
            Some(b'4') => (-1, -1),
            _ => (0, 0),
        };
        let mut square = Vec::with_capacity(256);
        for (&row, y) in Sha256::digest(seed).as_chunks().0.iter().zip(0..) {
            let mut row = u16::from_be_bytes(row);
            while row != 0 {
                square.push((15 - i64::from(row.trailing_zeros()), y));
                row &= row - 1;
            }
        }
        let (transpose, mirror, half_turn) = (|(x, y)| (y, x), |(x, y)| (a - x, y), |(x, y)| (a - x, b - y));
        let half = |keeps: fn(&Place) -> bool| doubled(square.iter().copied().filter(keeps).collect(), transpose);
        let (upper, lower) = (|| half(|(x, y)| x >= y), || half(|(x, y)| x <= y));
        match self.copies {
            Copies::None => square,
            Copies::Diagonal => upper(),
            Copies::Mirror => doubled(square, |(x, y)| (x, a - y)),
            // Catagolue changed this one, and told its older seeds by their prefix.
            Copies::HalfTurn if a != b && !seed.starts_with("l_") => {
                doubled(square.into_iter().map(transpose).collect(), half_turn)
            }
            Copies::HalfTurn => doubled(square, half_turn),
            Copies::QuarterTurns => doubled(doubled(square, |(x, y)| (a - y, x)), half_turn),
            Copies::TwoMirrors => doubled(doubled(square, mirror), half_turn),
            Copies::TwoDiagonals => {
                doubled(upper().into_iter().chain(lower().into_iter().map(mirror)).collect(), half_turn)
            }
            Copies::Eightfold => doubled(doubled(upper(), mirror), half_turn),
        }
    }
}

fn doubled(cells: Vec<Place>, image: impl Fn(Place) -> Place) -> Vec<Place> {
    cells.into_iter().flat_map(|cell| [cell, image(cell)]).collect()
}

impl Default for Symmetry {
    fn default() -> Self {
        Self::NONE
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name)
    }
}

impl FromStr for Symmetry {
    type Err = UnknownSymmetry;

    fn from_str(name: &str) -> Result<Self, UnknownSymmetry> {
        let found = Self::ALL.into_iter().find(|symmetry| symmetry.name.eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| UnknownSymmetry(printable(&name.chars().take(40).collect::<String>())))
    }
}

/// One soup, written `soup:SEED` or `soup:SEED:SYMMETRY`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeededSoup {
    pub seed: String,
    pub symmetry: Symmetry,
}

impl SeededSoup {
    /// `None` if the text is not meant as one. A seed that holds a colon needs its symmetry after it.
    pub fn parse(text: &str) -> Option<Result<Self, UnknownSymmetry>> {
        let (start, rest) = text.trim().split_at_checked("soup:".len())?;
        if !start.eq_ignore_ascii_case("soup:") || rest.is_empty() || rest.contains(['\n', '\r']) {
            return None;
        }
        let (seed, symmetry) = rest.rsplit_once(':').unwrap_or((rest, Symmetry::NONE.name));
        Some(symmetry.parse().map(|symmetry| Self { seed: seed.to_owned(), symmetry }))
    }

    /// The rule's grid has to hold it.
    pub fn pattern(&self, rule: AnyRule) -> AnyPattern {
        let name = printable(&self.to_string().chars().take(200).collect::<String>());
        AnyPattern { name: Some(name), ..AnyPattern::new(Cells::from_points(self.symmetry.soup(&self.seed)), rule) }
    }
}

impl fmt::Display for SeededSoup {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "soup:{}", self.seed)?;
        if self.symmetry != Symmetry::NONE || self.seed.contains(':') {
            write!(out, ":{}", self.symmetry)
        } else {
            Ok(())
        }
    }
}
