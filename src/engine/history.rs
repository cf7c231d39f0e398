//! Undo and redo, for a game that is a list of moves.

#[derive(Clone, Debug, Default)]
pub struct History<Move> {
    /// The moves made, followed by those that were undone.
    moves: Vec<Move>,
    made: usize,
}

impl<Move: Copy> History<Move> {
    /// In order, without those that were undone.
    pub fn made(&self) -> &[Move] {
        &self.moves[..self.made]
    }

    /// What was undone can then no longer be redone.
    pub fn push(&mut self, new: Move) {
        self.moves.truncate(self.made);
        self.moves.push(new);
        self.made += 1;
    }

    /// Returns the move that is taken back.
    pub fn undo(&mut self) -> Option<Move> {
        self.made = self.made.checked_sub(1)?;
        Some(self.moves[self.made])
    }

    /// Returns the move that is made again.
    pub fn redo(&mut self) -> Option<Move> {
        let again = *self.moves.get(self.made)?;
        self.made += 1;
        Some(again)
    }

    /// Undoes every move.
    pub fn rewind(&mut self) {
        self.made = 0;
    }
}
