use super::{Grid, GridGame, GridSolutions, Rules, SizeError};

/// A board and its goal, under the same rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub board: Grid,
    pub goal: Grid,
}

impl Position {
    pub fn all_off(board: Grid) -> Self {
        Self { goal: Grid::dark(board.rules()), board }
    }

    pub fn start_of(game: &GridGame) -> Self {
        Self { board: game.start().clone(), goal: game.goal().clone() }
    }

    pub fn rules(&self) -> &Rules {
        self.board.rules()
    }

    /// How far each light is past its goal. Presses that put these out take the board to the goal.
    pub fn wrong(&self) -> Grid {
        self.board.clone().minus(&self.goal)
    }

    pub fn game(self) -> Result<GridGame, SizeError> {
        let (board, goal) = (self.board.shape().playable()?, self.goal.shape());
        if board != goal {
            return Err(SizeError::Mismatch { board, goal });
        }
        let answer = GridSolutions::of(&self.wrong()).map(|solutions| solutions.best());
        Ok(GridGame::with_answer(self, answer))
    }
}
