//! The two small collections that arguments count with.

use std::array;
use std::ops::{BitAnd, BitOr, Index, IndexMut};

use crate::engine::mastermind::{Peg, PegSet};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct SlotSet(u8);

impl SlotSet {
    pub fn first(slots: usize) -> Self {
        Self((1 << slots) - 1)
    }

    pub fn only(slot: usize) -> Self {
        Self(1 << slot)
    }

    pub fn len(self) -> u8 {
        self.0.count_ones() as u8
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        PegSet(self.0.into()).iter().map(Peg::index)
    }

    pub fn filter(self, keep: impl Fn(usize) -> bool) -> Self {
        self.iter().filter(|&slot| keep(slot)).collect()
    }

    /// Every subset but the empty one and the whole.
    pub fn parts(self) -> impl Iterator<Item = Self> {
        (1..self.0).filter(move |part| part & !self.0 == 0).map(Self)
    }
}

impl FromIterator<usize> for SlotSet {
    fn from_iter<I: IntoIterator<Item = usize>>(slots: I) -> Self {
        Self(slots.into_iter().fold(0, |set, slot| set | 1 << slot))
    }
}

impl BitAnd for SlotSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for SlotSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// A number of pegs of each colour.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Tally(pub [u8; Peg::TABLE]);

impl Tally {
    pub fn total(self) -> u8 {
        self.0.iter().sum()
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    pub fn min(self, other: Self) -> Self {
        self.combine(other, u8::min)
    }

    pub fn max(self, other: Self) -> Self {
        self.combine(other, u8::max)
    }

    /// The pegs that are left when those of `other` are taken away.
    pub fn beyond(self, other: Self) -> Self {
        self.combine(other, u8::saturating_sub)
    }

    pub fn colours(self) -> PegSet {
        PegSet(self.0.iter().zip(0..).fold(0, |set, (&copies, peg)| set | u16::from(copies > 0) << peg))
    }

    /// The pegs of these colours alone.
    pub fn of(self, colours: PegSet) -> Self {
        Self(array::from_fn(|peg| if colours.contains(Peg(peg as u8)) { self.0[peg] } else { 0 }))
    }

    /// Each colour that it has, with its number of pegs.
    pub fn iter(self) -> impl Iterator<Item = (Peg, u8)> + Clone {
        self.colours().iter().map(move |peg| (peg, self[peg]))
    }

    fn combine(self, other: Self, operation: impl Fn(u8, u8) -> u8) -> Self {
        Self(array::from_fn(|peg| operation(self.0[peg], other.0[peg])))
    }
}

impl FromIterator<(Peg, u8)> for Tally {
    fn from_iter<I: IntoIterator<Item = (Peg, u8)>>(counts: I) -> Self {
        let mut tally = Self::default();
        for (peg, copies) in counts {
            tally[peg] += copies;
        }
        tally
    }
}

impl Index<Peg> for Tally {
    type Output = u8;

    fn index(&self, peg: Peg) -> &u8 {
        &self.0[peg.index()]
    }
}

impl IndexMut<Peg> for Tally {
    fn index_mut(&mut self, peg: Peg) -> &mut u8 {
        &mut self.0[peg.index()]
    }
}

impl PegSet {
    pub(super) fn only(peg: Peg) -> Self {
        Self(1 << peg.0)
    }

    pub(super) fn shared_with(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub(super) fn joined_with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(super) fn is_within(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    /// Its peg, if it has exactly one.
    pub(super) fn sole(self) -> Option<Peg> {
        self.0.is_power_of_two().then(|| Peg(self.0.trailing_zeros() as u8))
    }
}
