//! A tip, and the letters by which its sentences name places.

use super::Place;
use crate::engine::tip::{Rung, Sentences};

/// Without those that look like a digit, a cell or the mark of a cell that dies.
const LETTERS: &str = "ABCDEFGHJKLMNPQRSTUVWYZ";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tip {
    pub sentences: Sentences,
    /// Each place that is named, with the first rung to name it. They take the letters in this order.
    named: Vec<(Place, Rung)>,
    /// The place that the last rung says to toggle.
    pub answer: Option<Place>,
}

impl Tip {
    /// The letter for this place, which shows on the board from this rung on.
    pub fn name(&mut self, place: Place, rung: Rung) -> char {
        if self.named.iter().all(|&(named, _)| named != place) {
            self.named.push((place, rung));
        }
        self.letter_at(place, Rung::What).unwrap_or('?')
    }

    pub fn letter_at(&self, place: Place, rung: Rung) -> Option<char> {
        LETTERS.chars().nth(self.named.iter().position(|&(named, from)| named == place && from <= rung)?)
    }

    /// The first place that it names.
    pub fn subject(&self) -> Option<Place> {
        self.named.first().map(|&(place, _)| place)
    }
}
