//! The row in the player's hand.

use super::pegs::Socket;
use crate::engine::mastermind::{Code, CodeError, Peg, Rules};
use crate::ui::keys::Direction;
use crate::ui::widgets::cycled;

pub struct RowInHand {
    rules: Rules,
    pub slots: Vec<Option<Peg>>,
    pub cursor: usize,
}

#[derive(Debug, thiserror::Error)]
pub enum RowError {
    #[error("{digit} is not in play: use {}", rules.range())]
    NotInPlay { digit: u8, rules: Rules },
    #[error("slot {0} is still empty, and only a full row can be played")]
    Empty(usize),
    #[error("first place the colour to fill the row with")]
    NothingToSpread,
    #[error("these rules allow no repeats")]
    NoRepeats,
    #[error(transparent)]
    Code(#[from] CodeError),
}

pub fn peg(rules: Rules, digit: u8) -> Result<Peg, RowError> {
    rules.peg(digit).ok_or(RowError::NotInPlay { digit, rules })
}

impl RowInHand {
    pub fn new(rules: Rules) -> Self {
        Self { rules, slots: vec![None; rules.pegs()], cursor: 0 }
    }

    pub fn place(&mut self, digit: u8) -> Result<(), RowError> {
        self.slots[self.cursor] = Some(peg(self.rules, digit)?);
        self.cursor = (self.cursor + 1).min(self.slots.len() - 1);
        Ok(())
    }

    pub fn fill(&mut self, code: Code) {
        (self.slots, self.cursor) = (code.pegs().map(Some).collect(), 0);
    }

    /// Puts the last peg up to the cursor into every empty slot.
    pub fn spread(&mut self) -> Result<(), RowError> {
        if !self.rules.repeats() {
            return Err(RowError::NoRepeats);
        }
        let (before, after) = self.slots.split_at(self.cursor + 1);
        let last = before.iter().rev().chain(after).find_map(|&peg| peg).ok_or(RowError::NothingToSpread)?;
        for slot in &mut self.slots {
            slot.get_or_insert(last);
        }
        self.cursor = self.slots.len() - 1;
        Ok(())
    }

    /// Empties the slot, or the one before it if it is empty already. Before the first comes the last that is filled.
    pub fn clear(&mut self) {
        if self.slots[self.cursor].is_none() {
            self.cursor = self.cursor.checked_sub(1).or(self.slots.iter().rposition(Option::is_some)).unwrap_or(0);
        }
        self.slots[self.cursor] = None;
        // Whatever order it was emptied in, an empty row is typed from its start.
        if self.slots.iter().all(Option::is_none) {
            self.cursor = 0;
        }
    }

    /// Left and right choose a slot. Up and down go through its colours.
    pub fn steer(&mut self, direction: Direction) {
        let (across, down) = direction.step();
        self.cursor = cycled(self.cursor, across, self.slots.len());
        if down != 0 {
            let choices: Vec<_> = [None].into_iter().chain(self.rules.palette().iter().map(Some)).collect();
            let now = choices.iter().position(|&choice| choice == self.slots[self.cursor]).unwrap_or(0);
            self.slots[self.cursor] = choices[cycled(now, -down, choices.len())];
        }
    }

    /// A click chooses a slot, and each further one gives it the next colour.
    pub fn click(&mut self, slot: usize) {
        if std::mem::replace(&mut self.cursor, slot) == slot {
            self.steer(Direction::Up);
        }
    }

    pub fn sockets(&self) -> Vec<Socket> {
        self.slots.iter().map(|slot| slot.map_or(Socket::Open, Socket::Peg)).collect()
    }

    pub fn code(&self) -> Result<Code, RowError> {
        let pegs = self.slots.iter().zip(1..).map(|(peg, slot)| peg.ok_or(RowError::Empty(slot)));
        Ok(self.rules.code_of(&pegs.collect::<Result<Vec<_>, _>>()?)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_that_was_filled_in_and_emptied_is_typed_from_its_start() {
        let mut row = RowInHand::new(Rules::CLASSIC);
        row.fill(Rules::CLASSIC.code("1234").unwrap());
        for _ in 0..4 {
            row.clear();
        }
        assert_eq!((row.slots, row.cursor), (vec![None; 4], 0));
    }
}
