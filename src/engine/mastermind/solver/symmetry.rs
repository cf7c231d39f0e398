//! Guesses that must be equally good, so that only the first of them needs rating.

use super::position::{Bag, Position};
use crate::engine::mastermind::code::MAX_PEGS;
use crate::engine::mastermind::{Code, Peg, PegSet, Rules};

/// The ways to rearrange slots and rename pegs that leave every guess so far as it is.
#[derive(Clone)]
pub struct Symmetry {
    /// Pegs that no guess has used. They can be renamed freely among themselves.
    fresh: PegSet,
    /// Every such way that moves a slot.
    shuffles: Vec<Shuffle>,
}

#[derive(Clone, Copy)]
struct Shuffle {
    /// Where each slot takes its peg from.
    sources: [u8; MAX_PEGS],
    /// What each peg becomes. A fresh one stays itself.
    names: [Peg; Peg::TABLE],
}

impl Shuffle {
    fn apply(&self, code: Code) -> impl Iterator<Item = Peg> {
        self.sources[..code.len()].iter().map(move |&source| self.names[code.peg(source.into()).index()])
    }

    /// Names the fresh pegs of `guess` so that it maps to itself, if that can be done.
    fn keeping(mut self, guess: Code, fresh: PegSet) -> Option<Self> {
        for (&source, peg) in self.sources.iter().zip(guess.pegs()) {
            let moved = guess.peg(source.into());
            if fresh.contains(moved) {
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
            fresh: rules.palette(),
            shuffles: orders[1..].iter().map(|&sources| Shuffle { sources, names }).collect(),
        }
    }

    pub fn after(&self, guess: Code) -> Self {
        Self {
            fresh: self.fresh.without(guess.pegs().collect()),
            shuffles: self.shuffles.iter().filter_map(|shuffle| shuffle.keeping(guess, self.fresh)).collect(),
        }
    }
}

/// Tells the first of each family of equal guesses in one position.
pub struct Sieve<'a> {
    shuffles: &'a [Shuffle],
    fresh: PegSet,
    /// Pegs that are in no code that fits.
    dead: PegSet,
    repeats: bool,
}

impl<'a> Sieve<'a> {
    pub fn new(Position { rules, candidates, symmetry }: &'a Position) -> Self {
        let dead = rules.palette().without(candidates.iter().flat_map(|code| code.pegs()).collect());
        Self { shuffles: &symmetry.shuffles, fresh: symmetry.fresh.without(dead), dead, repeats: rules.repeats() }
    }

    /// False if no code in the bag is the first of its family.
    pub fn keeps_any(&self, bag: &Bag) -> bool {
        let takes_the_first = |of: PegSet| {
            let skipped = of.without(bag.pegs).pop_first();
            skipped.is_none_or(|skipped| (bag.pegs.0 & of.0) >> skipped.0 == 0)
        };
        let dead = bag.pegs.0 & self.dead.0;
        takes_the_first(self.fresh) && takes_the_first(self.dead) && (!self.repeats || dead & dead.wrapping_sub(1) == 0)
    }

    pub fn keeps(&self, code: Code) -> bool {
        self.renamed(code.pegs()) == code
            && self.shuffles.iter().all(|shuffle| self.renamed(shuffle.apply(code)) >= code)
    }

    /// The first code that differs from this row only in which fresh pegs and which dead pegs it uses.
    pub fn renamed(&self, row: impl Iterator<Item = Peg>) -> Code {
        let (mut fresh, mut dead) = (self.fresh, self.dead);
        let mut names = [None; Peg::TABLE];
        Code::from_pegs(row.map(|peg| {
            let name = &mut names[peg.index()];
            if name.is_none() && self.fresh.contains(peg) {
                *name = fresh.pop_first();
            } else if name.is_none() && self.dead.contains(peg) {
                *name = if self.repeats { dead.iter().next() } else { dead.pop_first() };
            }
            name.unwrap_or(peg)
        }))
    }
}
