//! The cells that a table reads, and the ways in which a transition may be turned.

use super::Flaw;

/// One of 3 by 3 cells, numbered in reading order.
pub type Place = usize;

pub const NW: Place = 0;
pub const N: Place = 1;
pub const NE: Place = 2;
pub const W: Place = 3;
pub const CENTRE: Place = 4;
pub const E: Place = 5;
pub const SW: Place = 6;
pub const S: Place = 7;
pub const SE: Place = 8;

pub struct TableNeighbourhood {
    pub name: &'static str,
    /// In the order of a transition's entries, which goes round the centre.
    pub ring: &'static [Place],
    pub symmetries: &'static [(&'static str, Symmetry)],
}

#[derive(Clone, Copy)]
pub enum Symmetry {
    /// This many equal turns round the ring.
    Turns(usize),
    /// Those turns, and their mirror images.
    Mirrored(usize),
    /// The neighbours in any order.
    Permute,
}

use Symmetry::{Mirrored, Permute, Turns};

pub const VON_NEUMANN: TableNeighbourhood = TableNeighbourhood {
    name: "vonNeumann",
    ring: &[N, E, S, W],
    symmetries: &[
        ("none", Turns(1)),
        ("rotate4", Turns(4)),
        ("rotate4reflect", Mirrored(4)),
        ("reflect_horizontal", Mirrored(1)),
        ("permute", Permute),
    ],
};

pub const MOORE: TableNeighbourhood = TableNeighbourhood {
    name: "Moore",
    ring: &[N, NE, E, SE, S, SW, W, NW],
    symmetries: &[
        ("none", Turns(1)),
        ("rotate4", Turns(4)),
        ("rotate8", Turns(8)),
        ("rotate4reflect", Mirrored(4)),
        ("rotate8reflect", Mirrored(8)),
        ("reflect_horizontal", Mirrored(1)),
        ("permute", Permute),
    ],
};

const HEXAGONAL: TableNeighbourhood = TableNeighbourhood {
    name: "hexagonal",
    ring: &[N, E, SE, S, W, NW],
    symmetries: &[
        ("none", Turns(1)),
        ("rotate2", Turns(2)),
        ("rotate3", Turns(3)),
        ("rotate6", Turns(6)),
        ("rotate6reflect", Mirrored(6)),
        ("permute", Permute),
    ],
};

const ONE_DIMENSIONAL: TableNeighbourhood = TableNeighbourhood {
    name: "oneDimensional",
    ring: &[W, E],
    symmetries: &[("none", Turns(1)), ("reflect", Turns(2)), ("permute", Permute)],
};

pub const NEIGHBOURHOODS: [&TableNeighbourhood; 4] = [&MOORE, &VON_NEUMANN, &HEXAGONAL, &ONE_DIMENSIONAL];

impl TableNeighbourhood {
    pub fn named(name: &str) -> Result<&'static Self, Flaw> {
        let found = NEIGHBOURHOODS.into_iter().find(|neighbourhood| neighbourhood.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| Flaw::expected(name, one_of(NEIGHBOURHOODS.iter().map(|known| known.name))))
    }

    pub fn symmetry(&self, name: &str) -> Result<Symmetry, Flaw> {
        let found = self.symmetries.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        let wanted = || one_of(self.symmetries.iter().map(|(known, _)| *known));
        found.map(|&(_, symmetry)| symmetry).ok_or_else(|| Flaw::expected(name, wanted()))
    }

    /// The order in which a diagram reads the cells.
    pub fn places(&self) -> Vec<Place> {
        self.ring.iter().copied().chain([CENTRE]).collect()
    }
}

fn one_of<'a>(names: impl Iterator<Item = &'a str>) -> String {
    format!("one of {}", names.collect::<Vec<_>>().join(", "))
}
