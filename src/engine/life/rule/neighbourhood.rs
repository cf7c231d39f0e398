//! Which of the nearest eight cells count, and the letters for the ways to arrange them.

use super::Transitions;
use super::transitions::{BLOCKS, Block, CENTRE};

/// The live neighbours of a cell, one bit each, clockwise from the north.
pub type Ring = u8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Neighbourhood {
    VonNeumann,
    /// A honeycomb, slanted to fit the square grid: the north-east and the south-west do not count.
    Hexagonal,
    Moore,
}

/// Hensel's letters, each with one of its arrangements, clockwise from the north.
/// The letter for more than four neighbours is that of the dead ones.
#[rustfmt::skip]
const MOORE_LETTERS: &[(char, &str)] = &[
    ('c', ".o......"), ('e', "o......."),

    ('a', "oo......"), ('c', ".o.o...."), ('e', "o.o....."), ('i', "o...o..."), ('k', "o..o...."), ('n', ".o...o.."),

    ('a', "ooo....."), ('c', ".o.o.o.."), ('e', "o.o.o..."), ('i', "oo.....o"), ('j', "oo....o."), ('k', "o.o..o.."),
    ('n', "oo.o...."), ('q', "oo...o.."), ('r', "oo..o..."), ('y', "o..o.o.."),

    ('a', "oooo...."), ('c', ".o.o.o.o"), ('e', "o.o.o.o."), ('i', "oo.oo..."), ('j', "oo..o.o."), ('k', "oo.o..o."),
    ('n', "oo.o...o"), ('q', "ooo..o.."), ('r', "ooo.o..."), ('t', "o..ooo.."), ('w', "oo...oo."), ('y', "oo.o.o.."),
    ('z', "oo..oo.."),
];

/// Meta, ortho and para, as on a benzene ring.
const HEXAGONAL_LETTERS: &[(char, &str)] =
    &[('m', "o.o..."), ('o', "oo...."), ('p', "o..o.."), ('m', "oo.o.."), ('o', "ooo..."), ('p', "o.o.o.")];

impl Neighbourhood {
    /// Each lies within the next.
    pub const ALL: [Self; 3] = [Self::VonNeumann, Self::Hexagonal, Self::Moore];

    /// The smallest that holds every cell which matters to the rule.
    pub fn of(transitions: &Transitions) -> Self {
        let suffices =
            |it: &Self| (0..BLOCKS).all(|block| transitions.lives(block) == transitions.lives(block & it.mask()));
        Self::ALL.into_iter().find(suffices).unwrap_or(Self::Moore)
    }

    /// The bits of a block, clockwise from the north.
    fn places(self) -> &'static [u8] {
        match self {
            Self::VonNeumann => &[1, 5, 7, 3],
            Self::Hexagonal => &[1, 5, 8, 7, 3, 0],
            Self::Moore => &[1, 2, 5, 8, 7, 6, 3, 0],
        }
    }

    pub fn size(self) -> u32 {
        self.places().len() as u32
    }

    /// The neighbours and the centre.
    pub fn mask(self) -> Block {
        self.places().iter().fold(CENTRE, |mask, place| mask | 1 << place)
    }

    pub fn suffix(self) -> &'static str {
        match self {
            Self::VonNeumann => "V",
            Self::Hexagonal => "H",
            Self::Moore => "",
        }
    }

    pub fn ring(self, block: Block) -> Ring {
        self.places().iter().rev().fold(0, |ring, place| ring << 1 | (block >> place & 1) as Ring)
    }

    /// With a dead centre.
    pub fn block(self, ring: Ring) -> Block {
        self.places().iter().enumerate().map(|(at, place)| Block::from(ring >> at & 1) << place).sum()
    }

    pub fn full_ring(self) -> Ring {
        Ring::MAX >> (8 - self.size())
    }

    /// The ring in each of its turns and reflections.
    pub fn alike(self, ring: Ring) -> impl Iterator<Item = Ring> {
        let size = self.size();
        let turned =
            move |ring: Ring, by: u32| ((u32::from(ring) << size | u32::from(ring)) >> by) as Ring & self.full_ring();
        let reflected = turned(ring.reverse_bits() >> (8 - size), size - 1);
        (0..size)
            .step_by(if self == Self::Moore { 2 } else { 1 })
            .flat_map(move |by| [turned(ring, by), turned(reflected, by)])
    }

    /// The letters that may follow a count, in alphabetical order, each with one of its arrangements.
    pub fn letters(self, count: u32) -> impl Iterator<Item = (char, Ring)> {
        let letters = match self {
            Self::VonNeumann => &[],
            Self::Hexagonal => HEXAGONAL_LETTERS,
            Self::Moore => MOORE_LETTERS,
        };
        let inversion = if 2 * count > self.size() { self.full_ring() } else { 0 };
        let ring = |picture: &str| picture.bytes().rev().fold(0, |ring, cell| ring << 1 | Ring::from(cell == b'o'));
        let rings = letters.iter().map(move |&(letter, picture)| (letter, ring(picture) ^ inversion));
        rings.filter(move |(_, ring)| ring.count_ones() == count)
    }
}
