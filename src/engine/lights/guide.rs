//! The solution that is marked on the board.

use super::{Board, Cell, Game};

/// How many of the shortest solutions can be stepped through.
const OFFERED: usize = 16;

#[derive(Clone, Debug)]
pub struct Guide {
    pub presses: Board,
    /// Its place among the solutions, the shortest first.
    pub rank: usize,
    pub count: usize,
}

fn offered(game: &Game) -> Vec<Board> {
    game.solutions().map(|solutions| solutions.few_shortest(OFFERED)).unwrap_or_default()
}

impl Guide {
    /// Ranks go round at the end.
    pub fn new(game: &Game, rank: usize) -> Option<Self> {
        let mut offered = offered(game);
        let (count, rank) = (offered.len(), rank.checked_rem(offered.len())?);
        Some(Self { presses: offered.swap_remove(rank), rank, count })
    }

    /// Keeps to `preferred` if nothing is shorter, so that the marks do not jump between equals.
    pub fn shortest(game: &Game, preferred: Option<&Board>) -> Option<Self> {
        let shortest = Self::new(game, 0)?;
        match preferred.filter(|presses| presses.count() == shortest.presses.count()) {
            Some(presses) => Some(Self::placed(presses.clone(), game)),
            None => Some(shortest),
        }
    }

    /// A marked press uses up its mark. After any other, the way may be shorter than taking it back.
    pub fn after(mut self, pressed: Cell, game: &Game) -> Option<Self> {
        let was_marked = self.presses.is_lit(pressed);
        self.presses.toggle(pressed);
        if was_marked { Some(Self::placed(self.presses, game)) } else { Self::shortest(game, Some(&self.presses)) }
    }

    fn placed(presses: Board, game: &Game) -> Self {
        let offered = offered(game);
        let rank = offered.iter().position(|other| *other == presses).unwrap_or(offered.len().saturating_sub(1));
        Self { presses, rank, count: offered.len() }
    }
}
