//! Guesses that must be equally good, so that only the first of them needs rating.

use super::position::{Bag, Position};
use crate::engine::mastermind::code::MAX_PEGS;
use crate::engine::mastermind::{Code, Peg, PegSet, Rules};

/// The ways to rearrange slots and rename pegs that leave every guess so far as it is.
#[derive(Clone)]
pub struct Symmetry {
    /// Pegs that no guess has used. They can be renamed freely among themselves.
    unused: PegSet,
    /// Every such rearrangement but the one that moves no slot.
    permutations: Vec<Permutation>,
}

#[derive(Clone, Copy)]
struct Permutation {
    /// Where each slot takes its peg from.
    sources: [u8; MAX_PEGS],
    /// What each peg becomes. An unused one stays itself.
    names: [Peg; Peg::TABLE],
}

impl Permutation {
    fn apply(&self, code: Code) -> impl Iterator<Item = Peg> {
        self.sources[..code.len()].iter().map(move |&source| self.names[code.peg(source.into()).index()])
    }

    /// Renames the unused pegs of `guess` so that it maps to itself, if that can be done.
    fn keeping(mut self, guess: Code, unused: PegSet) -> Option<Self> {
        for (&source, peg) in self.sources.iter().zip(guess.pegs()) {
            let moved = guess.peg(source.into());
            if unused.contains(moved) {
                self.names[moved.index()] = peg;
            }
        }
        self.apply(guess).eq(guess.pegs()).then_some(self)
    }
}

impl Symmetry {
    pub fn new(rules: Rules) -> Self {
        let mut orders = vec![std::array::from_fn::<u8, MAX_PEGS, _>(|slot| slot as u8)];
        for slot in 1..rules.pegs() {
            let known = orders.len();
            for (index, other) in (0..known).flat_map(|index| (0..slot).map(move |other| (index, other))) {
                let mut order = orders[index];
                order.swap(slot, other);
                orders.push(order);
            }
        }
        let names = std::array::from_fn(|index| Peg(index as u8));
        Self {
            unused: rules.palette(),
            permutations: orders[1..].iter().map(|&sources| Permutation { sources, names }).collect(),
        }
    }

    pub fn after(&self, guess: Code) -> Self {
        Self {
            unused: self.unused.without(guess.pegs().collect()),
            permutations: self
                .permutations
                .iter()
                .filter_map(|permutation| permutation.keeping(guess, self.unused))
                .collect(),
        }
    }
}

/// Keeps only the first of each family of guesses that must be equally good in a position.
pub struct SymmetryFilter<'a> {
    permutations: &'a [Permutation],
    unused: PegSet,
    /// Pegs that are in no code that fits.
    absent: PegSet,
    repeats: bool,
}

impl<'a> SymmetryFilter<'a> {
    pub fn new(Position { rules, candidates, symmetry }: &'a Position) -> Self {
        let absent = rules.palette().without(candidates.iter().flat_map(|code| code.pegs()).collect());
        Self {
            permutations: &symmetry.permutations,
            unused: symmetry.unused.without(absent),
            absent,
            repeats: rules.repeats(),
        }
    }

    /// False if no code in the bag is the first of its family.
    pub fn keeps_any(&self, bag: &Bag) -> bool {
        let takes_the_first = |of: PegSet| {
            let skipped = of.without(bag.pegs).pop_first();
            skipped.is_none_or(|skipped| (bag.pegs.0 & of.0) >> skipped.0 == 0)
        };
        let absent = bag.pegs.0 & self.absent.0;
        takes_the_first(self.unused)
            && takes_the_first(self.absent)
            && (!self.repeats || absent & absent.wrapping_sub(1) == 0)
    }

    pub fn keeps(&self, code: Code) -> bool {
        self.renamed(code.pegs()) == code
            && self.permutations.iter().all(|permutation| self.renamed(permutation.apply(code)) >= code)
    }

    /// The first code that differs from this row only in which unused pegs and which absent pegs it uses.
    pub fn renamed(&self, row: impl Iterator<Item = Peg>) -> Code {
        let (mut unused, mut absent) = (self.unused, self.absent);
        let mut names = [None; Peg::TABLE];
        Code::from_pegs(row.map(|peg| {
            let name = &mut names[peg.index()];
            if name.is_none() && self.unused.contains(peg) {
                *name = unused.pop_first();
            } else if name.is_none() && self.absent.contains(peg) {
                *name = if self.repeats { absent.iter().next() } else { absent.pop_first() };
            }
            name.unwrap_or(peg)
        }))
    }
}
