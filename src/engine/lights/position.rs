use super::{Board, Game, SizeError};

/// A board and its goal, of one playable shape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub board: Board,
    pub goal: Board,
}

impl Position {
    pub fn all_off(board: Board) -> Self {
        Self { goal: Board::dark(board.shape()), board }
    }

    /// The board that is as far from `goal` as these lights are from all off.
    pub fn away_from(goal: Board, lights: &Board) -> Result<Self, SizeError> {
        Ok(Self { board: lights.difference(&goal)?, goal })
    }

    pub fn start_of(game: &Game) -> Self {
        Self { board: game.start().clone(), goal: game.goal().clone() }
    }

    pub fn game(self) -> Result<Game, SizeError> {
        Game::with_goal(self.board, self.goal)
    }
}
