//! Drawing a board and its goal.

use std::mem;

use super::{Board, Cell, Edges, Grid, GridGame, Position, Reach, Rules, RulesError, Shape, SizeError, States};
use crate::engine::challenge::{BoardError, Deal};

const MOST_UNDOS: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layer {
    Board,
    Goal,
}

pub struct Editor {
    position: Position,
    /// Of `position`, which changes less often than it is drawn.
    game: Option<GridGame>,
    layer: Layer,
    undos: Vec<Position>,
    redos: Vec<Position>,
}

pub enum Command {
    /// Moves one light alone a state on.
    Toggle(Cell),
    Press(Cell),
    Clear,
    Invert,
    SwitchLayer,
    /// All off, all on, then the drawing itself from a dark board, and round again with the drawing handed back.
    CycleGoal,
    Reshape {
        width: usize,
        height: usize,
        edges: Edges,
    },
    CycleStates,
    CycleReach,
    /// Takes a key out, or puts it back.
    ToggleHole(Cell),
    /// Puts this board of the same states on the layer in hand, and gives the other its size.
    Adopt(Grid),
    Undo,
    Redo,
}

#[derive(PartialEq, Eq)]
pub enum Event {
    PositionChanged,
}

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("{}", .0.side_limits())]
    SideLimit(Edges),
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error("this is a hole")]
    Hole,
    #[error("there is nothing to undo")]
    NothingToUndo,
    #[error("there is nothing to redo")]
    NothingToRedo,
}

impl Editor {
    pub fn new(position: Position) -> Self {
        Self { game: position.clone().game().ok(), position, layer: Layer::Board, undos: Vec::new(), redos: Vec::new() }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The position as a game, which knows its par.
    pub fn game(&self) -> Option<&GridGame> {
        self.game.as_ref()
    }

    /// The position as a challenge for a friend.
    pub fn deal(&self) -> Result<Deal, BoardError> {
        Deal::board(self.game().ok_or(BoardError::NoSolution)?)
    }

    pub fn layer(&self) -> Layer {
        self.layer
    }

    pub fn rules(&self) -> &Rules {
        self.position.rules()
    }

    pub fn shape(&self) -> Shape {
        self.position.board.shape()
    }

    /// The layer in hand.
    pub fn drawing(&self) -> &Grid {
        if self.layer == Layer::Board { &self.position.board } else { &self.position.goal }
    }

    pub fn apply(&mut self, command: Command) -> Result<Vec<Event>, Refusal> {
        let (mut next, rules) = (self.position.clone(), self.rules().clone());
        let drawing = self.layer.of(&mut next);
        match command {
            Command::Toggle(cell) | Command::Press(cell) if !rules.has_key(cell) => return Err(Refusal::Hole),
            Command::Toggle(cell) => drawing.add(cell, 1),
            Command::Press(cell) => drawing.press(cell),
            Command::Clear => *drawing = Grid::dark(&rules),
            Command::Invert => {
                *drawing =
                    Grid::of_digits(&rules, rules.keys().map(|key| (key, rules.states().last() - drawing.get(key))));
            }
            Command::SwitchLayer => self.layer = if self.layer == Layer::Board { Layer::Goal } else { Layer::Board },
            Command::CycleGoal => (next, self.layer) = with_next_goal(next, self.layer),
            Command::Reshape { width, height, edges } => {
                let shape = Shape::new(width, height, edges).and_then(Shape::playable);
                let shape = shape.map_err(|_| Refusal::SideLimit(edges))?;
                let holes = Board::of(shape, rules.holes().into_iter().flat_map(Board::lit));
                next = redrawn(&next, &rules.on(shape).with_holes(holes)?);
            }
            Command::CycleStates => {
                next = redrawn(&next, &rules.clone().with_states(after(rules.states(), &States::ALL)))
            }
            Command::CycleReach => next = redrawn(&next, &rules.clone().with_reach(after(rules.reach(), &Reach::ALL))),
            Command::ToggleHole(cell) => {
                let holes = Board::of(rules.shape(), rules.holes().into_iter().flat_map(Board::lit).chain([cell]));
                next = redrawn(&next, &rules.with_holes(holes)?);
            }
            Command::Adopt(board) => {
                let board = adopted(board, &rules)?;
                next = redrawn(&next, board.rules());
                *self.layer.of(&mut next) = board;
            }
            Command::Undo => {
                let earlier = self.undos.pop().ok_or(Refusal::NothingToUndo)?;
                let left = self.show(earlier);
                self.redos.push(left);
                return Ok(vec![Event::PositionChanged]);
            }
            Command::Redo => {
                let later = self.redos.pop().ok_or(Refusal::NothingToRedo)?;
                let left = self.show(later);
                self.undos.push(left);
                return Ok(vec![Event::PositionChanged]);
            }
        }
        if next == self.position {
            return Ok(Vec::new());
        }
        let left = self.show(next);
        self.undos.push(left);
        self.undos.drain(..self.undos.len().saturating_sub(MOST_UNDOS));
        self.redos.clear();
        Ok(vec![Event::PositionChanged])
    }

    /// Returns the position that was shown before.
    fn show(&mut self, position: Position) -> Position {
        self.game = position.clone().game().ok();
        mem::replace(&mut self.position, position)
    }
}

impl Layer {
    fn of(self, position: &mut Position) -> &mut Grid {
        match self {
            Self::Board => &mut position.board,
            Self::Goal => &mut position.goal,
        }
    }
}

fn after<T: Copy + PartialEq>(choice: T, all: &[T]) -> T {
    all.iter().copied().skip_while(|&other| other != choice).nth(1).unwrap_or(all[0])
}

/// A board that was typed or pasted keeps as many of the present rules as suit it.
fn adopted(board: Grid, rules: &Rules) -> Result<Grid, RulesError> {
    let playable = |edges| Shape::new(board.shape().width(), board.shape().height(), edges)?.playable();
    let shape = playable(rules.shape().edges()).or_else(|_| playable(Edges::Flat))?;
    board.clone().under(rules).or_else(|_| board.under(&rules.on(shape)))
}

/// What fits the new rules is kept, and a goal of all on stays all on.
fn redrawn(Position { board, goal }: &Position, rules: &Rules) -> Position {
    let kept =
        |grid: &Grid| Grid::of_digits(rules, grid.digits().map(|(cell, it)| (cell, it.min(rules.states().last()))));
    Position { board: kept(board), goal: if goal.is_all_lit() { Grid::all_lit(rules) } else { kept(goal) } }
}

fn with_next_goal(Position { board, goal }: Position, layer: Layer) -> (Position, Layer) {
    let rules = board.rules().clone();
    if goal.is_dark() && layer == Layer::Board {
        (Position { board, goal: Grid::all_lit(&rules) }, Layer::Board)
    } else if goal.is_all_lit() && layer == Layer::Board {
        (Position { board: Grid::dark(&rules), goal: board }, Layer::Goal)
    } else {
        (Position::all_off(if board.is_dark() { goal } else { board }), Layer::Board)
    }
}
