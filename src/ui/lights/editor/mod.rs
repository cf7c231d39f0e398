//! Drawing a board and its goal.

mod actions;
mod screen;

use std::mem;

pub use actions::EditAction;

use super::keypad::{FAR, View};
use super::{sentence, shape_title, side_limits};
use crate::engine::lights::{Board, Edges, Game, Shape, SizeError};
use crate::profile::lights::{DRAWING, Position};
use crate::ui::dialogs::prompt::{self, Question};
use crate::ui::pending::{self, Pending, Reply};
use crate::ui::screen::Controls;
use crate::ui::{Context, Effect};

const MOST_UNDONE: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layer {
    Board,
    Goal,
}

struct Editor {
    position: Position,
    /// Of `position`, which changes less often than it is drawn.
    par: Option<usize>,
    layer: Layer,
    view: View,
    before: Vec<Position>,
    after: Vec<Position>,
    /// Text that is yet to be read as a board.
    incoming: Option<String>,
    typing: Option<Pending<String>>,
    /// The answer to which mark is lit.
    clarifying: Option<Pending<Board>>,
    reply: Reply<Game>,
}

/// Opens the editor, with the text that was pasted on the way in, if any. It answers with the game to play.
pub fn open(position: Position, pasted: Option<&str>, cx: &mut Context) -> Pending<Game> {
    let (reply, pending) = pending::channel();
    cx.open(Editor {
        par: par(&position),
        position,
        layer: Layer::Board,
        view: View::default(),
        before: Vec::new(),
        after: Vec::new(),
        incoming: pasted.map(String::from),
        typing: None,
        clarifying: None,
        reply,
    });
    pending
}

fn par(position: &Position) -> Option<usize> {
    position.clone().game().ok()?.par()
}

/// What fits is kept, and a goal of all on stays all on.
fn reshaped(Position { board, goal }: &Position, shape: Shape) -> Position {
    let goal = if goal.is_all_lit() { Board::all_lit(shape) } else { Board::of(shape, goal.lit()) };
    Position { board: Board::of(shape, board.lit()), goal }
}

impl Layer {
    fn of(self, position: &mut Position) -> &mut Board {
        match self {
            Self::Board => &mut position.board,
            Self::Goal => &mut position.goal,
        }
    }
}

impl Editor {
    fn shape(&self) -> Shape {
        self.position.board.shape()
    }

    fn drawing(&self) -> &Board {
        if self.layer == Layer::Board { &self.position.board } else { &self.position.goal }
    }

    /// Returns the position that was shown before.
    fn show(&mut self, position: Position, cx: &mut Context) -> Position {
        self.par = par(&position);
        self.view.keep_on(position.board.shape());
        cx.save(DRAWING, position.clone());
        mem::replace(&mut self.position, position)
    }

    fn change_to(&mut self, position: Position, cx: &mut Context) {
        if position != self.position {
            let previous = self.show(position, cx);
            self.before.push(previous);
            self.before.drain(..self.before.len().saturating_sub(MOST_UNDONE));
            self.after.clear();
        }
    }

    fn edit(&mut self, change: impl FnOnce(&mut Board), cx: &mut Context) {
        let mut position = self.position.clone();
        change(self.layer.of(&mut position));
        self.change_to(position, cx);
    }

    fn retrace(&mut self, is_undo: bool, cx: &mut Context) {
        let Some(position) = if is_undo { &mut self.before } else { &mut self.after }.pop() else {
            return cx.warn(format!("There is nothing to {}.", if is_undo { "undo" } else { "redo" }));
        };
        let left = self.show(position, cx);
        if is_undo { &mut self.after } else { &mut self.before }.push(left);
    }

    fn reshape(&mut self, width: usize, height: usize, edges: Edges, cx: &mut Context) {
        match Shape::new(width, height, edges).and_then(Shape::playable) {
            Ok(shape) => self.change_to(reshaped(&self.position, shape), cx),
            Err(_) => cx.warn(side_limits(edges)),
        }
    }

    /// All off, all on, then the drawing itself from a dark board, and round again with the drawing handed back.
    fn cycle_goal(&mut self, cx: &mut Context) {
        let (Position { board, goal }, dark) = (self.position.clone(), Board::dark(self.shape()));
        let (position, layer) = if goal.is_dark() && self.layer == Layer::Board {
            (Position { board, goal: Board::all_lit(self.shape()) }, Layer::Board)
        } else if goal.is_all_lit() && self.layer == Layer::Board {
            (Position { board: dark, goal: board }, Layer::Goal)
        } else {
            (Position::all_off(if board.is_dark() { goal } else { board }), Layer::Board)
        };
        self.layer = layer;
        self.change_to(position, cx);
    }

    fn read(&mut self, text: String, cx: &mut Context) {
        let error = match text.parse::<Board>() {
            Ok(board) => return self.adopt(board, cx),
            Err(error) => error,
        };
        let Some((first, second)) = error.doubtful_marks() else { return cx.warn(sentence(error)) };
        let marks = second.map_or(first.to_string(), |second| format!("{first} or {second}"));
        let about = "These marks mean lit in some sources and dark in others.".into();
        let question = Question { title: "Which mark is lit?".into(), hint: marks.clone(), about };
        let parse = move |lit: &str| Board::read(text.as_bytes(), Some(lit)).map_err(|_| format!("Type {marks}."));
        self.clarifying = Some(prompt::ask(question, parse, cx));
    }

    fn adopt(&mut self, board: Board, cx: &mut Context) {
        let playable = |edges| board.clone().with_edges(edges).and_then(|it| it.shape().playable().map(|_| it));
        let fitted: Result<_, SizeError> = playable(self.shape().edges()).or_else(|_| playable(Edges::Flat));
        match fitted {
            Ok(board) => {
                cx.tell(format!("Read a {} board with {} lit.", shape_title(board.shape()), board.count()));
                let mut position = reshaped(&self.position, board.shape());
                *self.layer.of(&mut position) = board;
                self.change_to(position, cx);
            }
            Err(error) => cx.warn(sentence(error)),
        }
    }

    fn ask_for_board(&mut self, cx: &mut Context) {
        let about = "Rows parted by /, with 1 for lit. Other common forms work too.".into();
        let question = Question { title: "Type a board".into(), hint: "010/111/010".into(), about };
        let parse = |text: &str| match text.parse::<Board>() {
            Err(error) if error.doubtful_marks().is_none() => Err(sentence(error)),
            _ => Ok(text.to_owned()),
        };
        self.typing = Some(prompt::ask(question, parse, cx));
    }

    fn play(&self, cx: &mut Context) {
        match self.position.clone().game() {
            Ok(game) if game.is_won() => cx.warn("The board is its goal: draw first."),
            Ok(game) => {
                self.reply.send(game);
                cx.close();
            }
            Err(error) => cx.warn(sentence(error)),
        }
    }
}

impl Controls for Editor {
    type Action = EditAction;

    fn act(&mut self, action: EditAction, cx: &mut Context) {
        let (shape, cursor) = (self.shape(), self.view.cursor);
        let (width, height) = (shape.width(), shape.height());
        match action {
            EditAction::Move(direction) => self.view.step(direction, 1, shape),
            EditAction::MoveFar(direction) => self.view.step(direction, FAR, shape),
            EditAction::Toggle => self.edit(|drawing| drawing.toggle(cursor), cx),
            EditAction::Press => self.edit(|drawing| drawing.press(cursor), cx),
            EditAction::Clear => self.edit(|drawing| *drawing = Board::dark(shape), cx),
            EditAction::Invert => self.edit(|drawing| *drawing = Board::all_lit(shape).plus(drawing), cx),
            EditAction::Layer => self.layer = if self.layer == Layer::Board { Layer::Goal } else { Layer::Board },
            EditAction::Goal => self.cycle_goal(cx),
            EditAction::Resize(dx, dy) => {
                self.reshape(width.saturating_add_signed(dx), height.saturating_add_signed(dy), shape.edges(), cx);
            }
            EditAction::Wrap => self.reshape(width, height, Edges::wrapping_if(!shape.wraps()), cx),
            EditAction::Type => self.ask_for_board(cx),
            EditAction::Copy => {
                cx.request(Effect::Copy(self.drawing().to_string()));
                cx.tell("Copied the drawing.");
            }
            EditAction::Undo | EditAction::Redo => self.retrace(action == EditAction::Undo, cx),
            EditAction::Play => self.play(cx),
            EditAction::Back => cx.close(),
        }
    }
}
