//! The solution that is marked on the board.

use super::{Cell, Grid, GridGame};

/// How many of the shortest solutions can be stepped through.
const OFFERED: usize = 16;

#[derive(Clone, Debug)]
pub struct Guide {
    pub presses: Grid,
    /// Its place among the solutions, the shortest first.
    pub rank: usize,
    pub count: usize,
}

fn offered(game: &GridGame) -> Vec<Grid> {
    game.solutions().map(|solutions| solutions.few_shortest(OFFERED)).unwrap_or_default()
}

impl Guide {
    /// Ranks go round at the end.
    pub fn new(game: &GridGame, rank: usize) -> Option<Self> {
        let mut offered = offered(game);
        let (count, rank) = (offered.len(), rank.checked_rem(offered.len())?);
        Some(Self { presses: offered.swap_remove(rank), rank, count })
    }

    /// Keeps to `preferred` if nothing is shorter, so that the marks do not jump between equals.
    pub fn shortest(game: &GridGame, preferred: Option<&Grid>) -> Option<Self> {
        let offered = offered(game);
        let first = offered.first()?;
        let presses = preferred.filter(|presses| presses.total() <= first.total()).unwrap_or(first);
        Some(Self::placed(presses.clone(), &offered))
    }

    /// After a key has been pressed so many times. A marked press uses up its mark. After any other, the way may be
    /// shorter than taking it back.
    pub fn after(mut self, pressed: Cell, times: u8, game: &GridGame) -> Option<Self> {
        let was_marked = self.presses.get(pressed) >= times;
        self.presses.add(pressed, game.rules().states().negative(times));
        if was_marked {
            Some(Self::placed(self.presses, &offered(game)))
        } else {
            Self::shortest(game, Some(&self.presses))
        }
    }

    fn placed(presses: Grid, offered: &[Grid]) -> Self {
        let shorter = || offered.iter().filter(|other| other.total() <= presses.total()).count();
        let rank = offered.iter().position(|other| *other == presses).unwrap_or_else(shorter);
        Self { presses, rank: rank.min(offered.len().saturating_sub(1)), count: offered.len() }
    }
}
