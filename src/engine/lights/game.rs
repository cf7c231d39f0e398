use std::collections::HashMap;

use super::{Board, Cell, SizeError, Solutions, Unsolvable};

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
pub struct Game {
    start: Board,
    goal: Board,
    board: Board,
    /// A shortest solution from the start.
    answer: Result<Board, Unsolvable>,
    /// The presses made, followed by those that were undone.
    history: Vec<Cell>,
    made: usize,
}

/// How a won game compares with the shortest solution that is most like it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct WinReview {
    pub shortest: Board,
    /// The keys that were pressed an odd number of times.
    pub counted: Board,
    /// The keys that were pressed more than once.
    pub repeated: Board,
    /// How many presses only undid each other.
    pub cancelled: usize,
}

impl Game {
    /// A game of putting out every light. Sides run from 2 to 30, or from 3 to 12 where the edges wrap.
    pub fn new(start: Board) -> Result<Self, SizeError> {
        let goal = Board::dark(start.shape());
        Self::with_goal(start, goal)
    }

    /// A game of turning one board into another.
    pub fn with_goal(start: Board, goal: Board) -> Result<Self, SizeError> {
        start.shape().playable()?;
        let answer = Solutions::of(&start.difference(&goal)?).map(|solutions| solutions.best());
        Ok(Self { board: start.clone(), start, goal, answer, history: Vec::new(), made: 0 })
    }

    /// The lights as they are now.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The lights before the first press.
    pub fn start(&self) -> &Board {
        &self.start
    }

    /// The lights that win.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// The fewest presses that win from the start, unless none do.
    pub fn par(&self) -> Option<usize> {
        self.answer.as_ref().ok().map(Board::count)
    }

    /// The presses so far, without those that were undone.
    pub fn moves(&self) -> &[Cell] {
        &self.history[..self.made]
    }

    /// Whether the board shows the goal.
    pub fn is_won(&self) -> bool {
        self.board == self.goal
    }

    /// Presses a key. Returns false, and does nothing, if the game is won or the board has no such key.
    pub fn press(&mut self, cell: Cell) -> bool {
        if self.is_won() || !self.board.shape().contains(cell) {
            return false;
        }
        self.history.truncate(self.made);
        self.history.push(cell);
        self.redo().is_some()
    }

    /// Takes back the last press, and returns it.
    pub fn undo(&mut self) -> Option<Cell> {
        let cell = *self.moves().last()?;
        self.board.press(cell);
        self.made -= 1;
        Some(cell)
    }

    /// Makes the press that was last taken back, and returns it.
    pub fn redo(&mut self) -> Option<Cell> {
        let cell = *self.history.get(self.made)?;
        self.board.press(cell);
        self.made += 1;
        Some(cell)
    }

    /// Takes back every press.
    pub fn restart(&mut self) {
        self.board = self.start.clone();
        self.made = 0;
    }

    /// The ways to win from the present position.
    pub fn solutions(&self) -> Result<Solutions, Unsolvable> {
        Solutions::of(&self.wrong())
    }

    /// The cells that differ from the goal.
    pub(crate) fn wrong(&self) -> Board {
        self.board.clone().plus(&self.goal)
    }

    /// The proof that this game cannot be won. No press changes that.
    pub(crate) fn witness(&self) -> Option<&Board> {
        self.answer.as_ref().err().map(|proof| &proof.witness)
    }

    /// The keys that have been pressed an odd number of times.
    pub(crate) fn pressed(&self) -> Board {
        Board::of(self.board.shape(), self.moves().iter().copied())
    }

    /// `None` until the game is won.
    pub(crate) fn review(&self) -> Option<WinReview> {
        const COMPARED: usize = 32;
        let par = self.par().filter(|_| self.is_won())?;
        let (shape, counted) = (self.board.shape(), self.pressed());
        let rivals = Solutions::like(counted.clone()).few_shortest(COMPARED);
        let shortest = rivals.into_iter().filter(|rival| rival.count() == par).max_by_key(|it| it.overlap(&counted))?;
        let mut presses = HashMap::new();
        for &cell in self.moves() {
            *presses.entry((cell.x, cell.y)).or_insert(0) += 1;
        }
        let repeated = Board::of(shape, shape.cells().filter(|cell| presses.get(&(cell.x, cell.y)) > Some(&1)));
        Some(WinReview { shortest, repeated, cancelled: self.made - counted.count(), counted })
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

    #[test]
    fn the_review_tells_repeats_from_a_longer_way() {
        let (played, shortest) = (board("10101/10101/00000/10101/00000"), board("00000/00000/00000/00000/10101"));
        let mut game = Game::new(played.effect()).unwrap();
        assert_eq!(game.review(), None);
        [CENTRE, CENTRE].into_iter().chain(played.lit()).for_each(|cell| assert!(game.press(cell)));
        let repeated = Board::of(played.shape(), [CENTRE]);
        assert_eq!(game.review(), Some(WinReview { shortest, counted: played, repeated, cancelled: 2 }));
    }
}
