//! A game under any rules. The public [`Game`](super::Game) is a view of it.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::{Cell, Grid, GridSolution, GridSolutions, Position, Rules, SizeError, Witness};
use crate::engine::history::History;

/// A board in play, with its par and its history.
#[derive(Clone, Debug)]
pub struct GridGame {
    start: Grid,
    goal: Grid,
    board: Grid,
    /// The shortest solution from the start that is known.
    answer: Result<GridSolution, Witness>,
    /// Another solution from the start: the presses up to the last hint, and those that it planned from there.
    hinted: Option<Grid>,
    history: History<Cell>,
}

/// How a won game compares with the shortest solution that is most like it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WinReview {
    pub shortest: Grid,
    /// How often each key was pressed, modulo the states.
    pub counted: Grid,
    /// The keys that were pressed all the way round: twice, where there are two states.
    pub repeated: Grid,
    /// How many presses only undid each other.
    pub cancelled: usize,
}

impl GridGame {
    /// A game of putting out every light.
    pub fn new(start: Grid) -> Result<Self, SizeError> {
        Position::all_off(start).game()
    }

    /// `answer` is what the solver has said of this position, which is playable.
    pub fn with_answer(Position { board, goal }: Position, answer: Result<GridSolution, Witness>) -> Self {
        Self { start: board.clone(), board, goal, answer, hinted: None, history: History::default() }
    }

    pub fn rules(&self) -> &Rules {
        self.board.rules()
    }

    pub fn board(&self) -> &Grid {
        &self.board
    }

    pub fn start(&self) -> &Grid {
        &self.start
    }

    pub fn goal(&self) -> &Grid {
        &self.goal
    }

    /// The solution from the start that sets the par.
    pub fn answer(&self) -> Option<&GridSolution> {
        self.answer.as_ref().ok()
    }

    /// The fewest presses that are known to win from the start, unless none do.
    pub fn par(&self) -> Option<usize> {
        self.answer().map(|answer| answer.presses.total())
    }

    /// False where there are too many solutions to be sure that none is below par.
    pub fn is_par_proven(&self) -> bool {
        self.answer().is_none_or(|answer| answer.minimal)
    }

    /// `par 7`, or `par 40 or less` where it is not proven.
    pub fn par_in_words(&self) -> Option<String> {
        self.par().map(|par| format!("par {par}{}", if self.is_par_proven() { "" } else { " or less" }))
    }

    /// The presses so far, without those that were undone.
    pub fn moves(&self) -> &[Cell] {
        self.history.made()
    }

    pub fn is_won(&self) -> bool {
        self.board == self.goal
    }

    /// Returns false, and does nothing, if the game is won or the board has no such key.
    pub fn press(&mut self, cell: Cell) -> bool {
        !self.is_won() && self.press_on(cell)
    }

    /// Presses even if the board shows the goal, for a lesson that asks for more.
    pub fn press_on(&mut self, cell: Cell) -> bool {
        if !self.rules().has_key(cell) {
            return false;
        }
        self.history.push(cell);
        self.board.press(cell);
        true
    }

    /// Takes back the last press, and returns it.
    pub fn undo(&mut self) -> Option<Cell> {
        let cell = self.history.undo()?;
        self.board.press_times(cell, self.rules().states().last());
        Some(cell)
    }

    /// Makes the press that was last taken back, and returns it.
    pub fn redo(&mut self) -> Option<Cell> {
        let cell = self.history.redo()?;
        self.board.press(cell);
        Some(cell)
    }

    pub fn restart(&mut self) {
        self.board = self.start.clone();
        self.history.rewind();
    }

    /// The ways to win from the present position.
    pub fn solutions(&self) -> Option<GridSolutions> {
        let pressed = self.pressed();
        let known = self.hinted.iter().chain([&self.answer()?.presses]).map(|whole| whole.clone().minus(&pressed));
        Some(GridSolutions::of(&self.wrong()).ok()?.knowing(&known.min_by_key(Grid::total)?))
    }

    /// The ways to win from the start.
    pub fn solutions_from_start(&self) -> Option<GridSolutions> {
        Some(GridSolutions::of(&Position::start_of(self).wrong()).ok()?.knowing(&self.answer()?.presses))
    }

    /// Keeps in mind a solution from the present position. A search that proves nothing might not find it again, and
    /// hints could then lead round in circles.
    pub(super) fn remember(&mut self, solution: &Grid) {
        self.hinted = Some(self.pressed().plus(solution));
    }

    /// How far each light is past its goal.
    pub fn wrong(&self) -> Grid {
        self.board.clone().minus(&self.goal)
    }

    /// The weights that prove that this game cannot be won. No press changes that.
    pub fn witness(&self) -> Option<&Grid> {
        self.answer.as_ref().err().map(|proof| &proof.weights)
    }

    /// How often each key has been pressed, modulo the states.
    pub fn pressed(&self) -> Grid {
        Grid::of(self.rules(), self.moves().iter().copied())
    }

    /// `None` until the game is won.
    pub fn review(&self) -> Option<WinReview> {
        const COMPARED: usize = 32;
        let answer = self.answer().filter(|_| self.is_won())?;
        let counted = self.pressed();
        let rivals = [answer.presses.clone()].into_iter().chain(GridSolutions::like(&counted).few_shortest(COMPARED));
        let rivals = rivals.chain([counted.clone()]);
        let shortest = rivals.max_by_key(|rival| (Reverse(rival.total()), rival.overlap(&counted)))?;
        let mut presses = HashMap::new();
        for &cell in self.moves() {
            *presses.entry(cell).or_insert(0) += 1;
        }
        let round = usize::from(self.rules().states().count());
        let repeated = Grid::of(self.rules(), presses.into_iter().filter(|&(_, times)| times >= round).map(|it| it.0));
        Some(WinReview { shortest, repeated, cancelled: self.moves().len() - counted.total(), counted })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::lights::{Board, Edges, Shape, States};

    const CENTRE: Cell = Cell { x: 1, y: 1 };

    #[test]
    fn the_review_tells_repeats_from_a_longer_way() {
        let grid = |text: &str| Grid::from(text.parse::<Board>().unwrap());
        let (played, shortest) = (grid("10101/10101/00000/10101/00000"), grid("00000/00000/00000/00000/10101"));
        let mut game = GridGame::new(played.effect()).unwrap();
        assert_eq!(game.review(), None);
        [CENTRE, CENTRE].into_iter().chain(played.lit()).for_each(|cell| assert!(game.press(cell)));
        let repeated = Grid::of(played.rules(), [CENTRE]);
        assert_eq!(game.review(), Some(WinReview { shortest, counted: played, repeated, cancelled: 2 }));
    }

    #[test]
    fn undo_goes_a_state_back_and_a_hole_is_neither_pressed_nor_lit() {
        let rules = Rules::classic(Shape::new(3, 3, Edges::Flat).unwrap()).with_states(States::Three);
        let rules = rules.with_holes("010/000/000".parse().unwrap()).unwrap();
        let mut game = GridGame::new(Grid::parse("000/111/010", &rules).unwrap()).unwrap();
        assert!(!game.press(Cell { x: 1, y: 0 }) && game.press(CENTRE));
        assert_eq!(game.board().to_string(), "000/222/020");
        game.undo();
        assert_eq!(game.board(), game.start());
        assert!(game.press(CENTRE) && game.press(CENTRE) && game.is_won());
    }
}
