use super::{Board, Cell, GridGame, Position, SizeError, Solutions, Unsolvable};

/// A board in play, with its par and its history.
///
/// ```
/// use pegboard::engine::lights::{Cell, Game};
///
/// let mut game = Game::new("010/111/010".parse()?)?;
/// assert_eq!(game.par(), Some(1));
/// game.press(Cell { x: 0, y: 0 });
/// game.undo();
/// game.press(Cell { x: 1, y: 1 });
/// assert!(game.is_won());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game(GridGame);

impl From<Game> for GridGame {
    fn from(game: Game) -> Self {
        game.0
    }
}

impl Game {
    /// A game of putting out every light. Sides run from 2 to 30, or from 3 to 12 where the edges wrap.
    pub fn new(start: Board) -> Result<Self, SizeError> {
        GridGame::new(start.into()).map(Self)
    }

    /// A game of turning one board into another.
    pub fn with_goal(start: Board, goal: Board) -> Result<Self, SizeError> {
        Position { board: start.into(), goal: goal.into() }.game().map(Self)
    }

    /// The lights as they are now.
    pub fn board(&self) -> &Board {
        self.0.board().odd_cells()
    }

    /// The lights before the first press.
    pub fn start(&self) -> &Board {
        self.0.start().odd_cells()
    }

    /// The lights that win.
    pub fn goal(&self) -> &Board {
        self.0.goal().odd_cells()
    }

    /// The fewest presses that win from the start, unless none do.
    pub fn par(&self) -> Option<usize> {
        self.0.par()
    }

    /// The presses so far, without those that were undone.
    pub fn moves(&self) -> &[Cell] {
        self.0.moves()
    }

    /// Whether the board shows the goal.
    pub fn is_won(&self) -> bool {
        self.0.is_won()
    }

    /// Presses a key. Returns false, and does nothing, if the game is won or the board has no such key.
    pub fn press(&mut self, cell: Cell) -> bool {
        self.0.press(cell)
    }

    /// Takes back the last press, and returns it.
    pub fn undo(&mut self) -> Option<Cell> {
        self.0.undo()
    }

    /// Makes the press that was last taken back, and returns it.
    pub fn redo(&mut self) -> Option<Cell> {
        self.0.redo()
    }

    /// Takes back every press.
    pub fn restart(&mut self) {
        self.0.restart();
    }

    /// The ways to win from the present position.
    pub fn solutions(&self) -> Result<Solutions, Unsolvable> {
        Solutions::of(self.0.wrong().odd_cells())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn board(text: &str) -> Board {
        text.parse().unwrap()
    }

    const CORNER: Cell = Cell { x: 0, y: 0 };
    const CENTRE: Cell = Cell { x: 1, y: 1 };

    #[test]
    fn undo_redo_and_restart_walk_the_history() {
        let mut game = Game::new(board("100/000/000")).unwrap();
        assert_eq!((game.undo(), game.redo()), (None, None));
        assert!(game.press(CORNER) && game.press(CENTRE));
        assert_eq!(game.board(), &board("000/011/010"));
        game.restart();
        assert_eq!(game.board(), game.start());
        assert_eq!(game.redo(), Some(CORNER));
        assert!(game.press(CORNER));
        assert_eq!((game.redo(), game.moves()), (None, &[CORNER, CORNER][..]));
    }

    #[test]
    fn presses_off_the_board_or_after_the_win_are_refused() {
        let mut game = Game::new(board("010/111/010")).unwrap();
        assert!(!game.press(Cell { x: 3, y: 0 }));
        assert!(game.press(CENTRE) && game.is_won());
        assert!(!game.press(CORNER));
    }

    #[test]
    fn par_is_measured_to_the_goal() {
        assert_eq!(Game::with_goal(board("010/110/000"), board("111/111/111")).unwrap().par(), Some(4));
        assert_eq!(Game::new(board("10000/00000/00000/00000/00000")).unwrap().par(), None);
        let mismatch = Game::with_goal(board("00/00"), board("000/000")).unwrap_err();
        assert_eq!(mismatch.to_string(), "the board is 2x2 but its goal is 3x2");
    }
}
