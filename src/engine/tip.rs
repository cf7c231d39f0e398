//! What the tips of all games have in common: each press of the key goes one rung further.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rung {
    Where,
    Why,
    What,
}

/// One for each [`Rung`].
pub type Sentences = [String; 3];

impl Rung {
    pub const ALL: [Self; 3] = [Self::Where, Self::Why, Self::What];

    pub fn next(self) -> Option<Self> {
        Self::ALL.get(self as usize + 1).copied()
    }
}
