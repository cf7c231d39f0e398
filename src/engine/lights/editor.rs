//! Drawing a board and its goal.

use std::mem;

use super::{Board, Cell, Edges, Position, Shape, SizeError};

const MOST_UNDOS: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layer {
    Board,
    Goal,
}

pub struct Editor {
    position: Position,
    /// Of `position`, which changes less often than it is drawn.
    par: Option<usize>,
    layer: Layer,
    undos: Vec<Position>,
    redos: Vec<Position>,
}

pub enum Command {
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
    /// Puts this board on the layer in hand, and gives the other its size.
    Adopt(Board),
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
    #[error("there is nothing to undo")]
    NothingToUndo,
    #[error("there is nothing to redo")]
    NothingToRedo,
}

impl Editor {
    pub fn new(position: Position) -> Self {
        Self { par: par(&position), position, layer: Layer::Board, undos: Vec::new(), redos: Vec::new() }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn par(&self) -> Option<usize> {
        self.par
    }

    pub fn layer(&self) -> Layer {
        self.layer
    }

    pub fn shape(&self) -> Shape {
        self.position.board.shape()
    }

    /// The layer in hand.
    pub fn drawing(&self) -> &Board {
        if self.layer == Layer::Board { &self.position.board } else { &self.position.goal }
    }

    pub fn apply(&mut self, command: Command) -> Result<Vec<Event>, Refusal> {
        let (mut next, shape) = (self.position.clone(), self.shape());
        let drawing = self.layer.of(&mut next);
        match command {
            Command::Toggle(cell) => drawing.toggle(cell),
            Command::Press(cell) => drawing.press(cell),
            Command::Clear => *drawing = Board::dark(shape),
            Command::Invert => *drawing = Board::all_lit(shape).plus(drawing),
            Command::SwitchLayer => self.layer = if self.layer == Layer::Board { Layer::Goal } else { Layer::Board },
            Command::CycleGoal => (next, self.layer) = with_next_goal(next, self.layer),
            Command::Reshape { width, height, edges } => {
                let shape = Shape::new(width, height, edges).and_then(Shape::playable);
                next = reshaped(&next, shape.map_err(|_| Refusal::SideLimit(edges))?);
            }
            Command::Adopt(board) => {
                let playable = |edges| board.clone().with_edges(edges).and_then(|it| it.shape().playable().map(|_| it));
                let board = playable(shape.edges()).or_else(|_| playable(Edges::Flat))?;
                next = reshaped(&next, board.shape());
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
        self.par = par(&position);
        mem::replace(&mut self.position, position)
    }
}

impl Layer {
    fn of(self, position: &mut Position) -> &mut Board {
        match self {
            Self::Board => &mut position.board,
            Self::Goal => &mut position.goal,
        }
    }
}

fn par(position: &Position) -> Option<usize> {
    position.clone().game().ok()?.par()
}

/// What fits is kept, and a goal of all on stays all on.
fn reshaped(Position { board, goal }: &Position, shape: Shape) -> Position {
    let goal = if goal.is_all_lit() { Board::all_lit(shape) } else { Board::of(shape, goal.lit()) };
    Position { board: Board::of(shape, board.lit()), goal }
}

fn with_next_goal(Position { board, goal }: Position, layer: Layer) -> (Position, Layer) {
    let shape = board.shape();
    if goal.is_dark() && layer == Layer::Board {
        (Position { board, goal: Board::all_lit(shape) }, Layer::Board)
    } else if goal.is_all_lit() && layer == Layer::Board {
        (Position { board: Board::dark(shape), goal: board }, Layer::Goal)
    } else {
        (Position::all_off(if board.is_dark() { goal } else { board }), Layer::Board)
    }
}
