//! A clue, measured against what is known.

use std::fmt;

use super::knowledge::{Claim, Knowledge};
use super::sets::{SlotSet, Tally};
use crate::engine::mastermind::{Clue, Code, Peg, PegSet};

/// It prints as a sentence names it: `row 1`.
#[derive(Clone, Copy)]
pub struct Row {
    pub index: usize,
    pub guess: Code,
    pub copies: Tally,
    pub black: u8,
    pub white: u8,
}

impl Row {
    /// A row that repeats an earlier one is left out.
    pub fn all(clues: &[Clue]) -> Vec<Self> {
        let firsts = clues.iter().enumerate().filter(|&(index, clue)| !clues[..index].contains(clue));
        let row = |(index, &Clue { guess, feedback }): (usize, &Clue)| Self {
            index,
            guess,
            copies: Tally(guess.copies()),
            black: feedback.black,
            white: feedback.white,
        };
        firsts.map(row).collect()
    }

    /// Blacks and whites together: how many pegs the row and the code have in common.
    pub fn score(&self) -> u8 {
        self.black + self.white
    }

    pub fn allows(&self, code: Code) -> bool {
        let reply = code.score(self.guess);
        (reply.black, reply.white) == (self.black, self.white)
    }

    /// Its pegs that are known to be in the code.
    pub fn sure(&self, known: &Knowledge) -> Tally {
        self.copies.min(known.least)
    }

    /// Its pegs that can still be in the code.
    pub fn possible(&self, known: &Knowledge) -> Tally {
        self.copies.min(known.most)
    }

    /// The slots in which it is known to be right.
    pub fn sure_blacks(&self, known: &Knowledge) -> SlotSet {
        self.possible_blacks(known).without(known.open)
    }

    /// The slots in which it can still be right.
    pub fn possible_blacks(&self, known: &Knowledge) -> SlotSet {
        known.slots().filter(|slot| known.grid()[slot].contains(self.guess.peg(slot)))
    }

    /// Its pegs that are known to be in the code, and cannot be black.
    pub fn sure_whites(&self, known: &Knowledge) -> Tally {
        self.sure(known).beyond(self.pegs_in(self.possible_blacks(known)))
    }

    pub fn pegs_in(&self, slots: SlotSet) -> Tally {
        slots.iter().map(|slot| (self.guess.peg(slot), 1)).collect()
    }

    pub fn slots_of(&self, peg: Peg) -> SlotSet {
        self.slots_with(PegSet::only(peg))
    }

    /// The slots in which it has one of these colours.
    pub fn slots_with(&self, colours: PegSet) -> SlotSet {
        SlotSet::first(self.guess.len()).filter(|slot| colours.contains(self.guess.peg(slot)))
    }

    pub fn differences(&self, other: &Self) -> SlotSet {
        SlotSet::first(self.guess.len()).filter(|slot| self.guess.peg(slot) != other.guess.peg(slot))
    }

    pub fn right_in(&self, slots: SlotSet) -> impl Iterator<Item = Claim> {
        slots.iter().map(|slot| Claim::placing(slot, self.guess.peg(slot)))
    }

    pub fn wrong_in(&self, slots: SlotSet) -> impl Iterator<Item = Claim> {
        slots.iter().map(|slot| Claim::Lacks(slot, self.guess.peg(slot)))
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}", self.index + 1)
    }
}
