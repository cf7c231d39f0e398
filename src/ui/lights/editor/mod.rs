//! The screen on which a board and its goal are drawn.

mod actions;
mod screen;

pub use actions::EditAction;

use super::keypad::{FAR, Viewport};
use super::shape_title;
use crate::engine::challenge::{BoardError, Serial};
use crate::engine::lights::editor::{Command, Editor, Event};
use crate::engine::lights::{Alphabet, Edges, Grid, GridGame, Position, ReadError};
use crate::engine::text::sentence;
use crate::profile::lights::{DRAWING, Drawing};
use crate::ui::dialogs::prompt::{self, Question};
use crate::ui::pending::{self, Pending, Reply};
use crate::ui::screen::Controls;
use crate::ui::{Context, challenge};

/// Far more than the largest playable board takes in any notation. A paste is read between two keys.
const LONGEST_TEXT: usize = 64 << 10;

struct EditorScreen {
    editor: Editor,
    view: Viewport,
    /// Text that is yet to be read as a board.
    incoming: Option<String>,
    typing: Pending<String>,
    /// The answer to which mark is lit.
    clarifying: Pending<Grid>,
    reply: Reply<GridGame>,
    serial: Serial,
}

/// Opens the editor, with the text that was pasted on the way in, if any. It answers with the game to play.
pub fn open(position: Position, pasted: Option<&str>, cx: &mut Context) -> Pending<GridGame> {
    let ((reply, pending), (view, typing, clarifying)) = (pending::channel(), Default::default());
    let (editor, incoming) = (Editor::new(position), pasted.map(String::from));
    let serial = cx.new_game_id().into();
    cx.open(EditorScreen { editor, view, incoming, typing, clarifying, reply, serial });
    pending
}

impl EditorScreen {
    /// Says whether the command was obeyed.
    fn apply(&mut self, command: Command, cx: &mut Context) -> bool {
        let Ok(events) = self.editor.apply(command).map_err(|refusal| cx.warn(sentence(refusal))) else { return false };
        if events.contains(&Event::PositionChanged) {
            self.view.keep_on(self.editor.shape());
            cx.profile.save(DRAWING, Drawing(self.editor.position().clone()));
        }
        true
    }

    fn read(&mut self, text: String, cx: &mut Context) {
        if text.len() > LONGEST_TEXT {
            return cx.warn(format!("That is too long for a board: the limit is {} KiB.", LONGEST_TEXT >> 10));
        }
        let rules = self.editor.rules().clone();
        let error = match Grid::read(text.as_bytes(), &Alphabet::of(&rules)) {
            Ok(board) => return self.adopt(board, cx),
            Err(error) => error,
        };
        let Some((first, second)) = error.doubtful_marks() else {
            return cx.warn(complaint(&error, &cx.keymap.label(EditAction::States)));
        };
        let marks = second.map_or(first.to_string(), |second| format!("{first} or {second}"));
        let about = "These marks mean lit in some sources and dark in others.".into();
        let question = Question { title: "Which mark is lit?".into(), hint: marks.clone(), about };
        let alphabet = move |lit: &str| Alphabet::new(Some(lit), rules.states(), false);
        let parse = move |lit: &str| Grid::read(text.as_bytes(), &alphabet(lit)).map_err(|_| format!("Type {marks}."));
        self.clarifying = prompt::ask(question, parse, cx);
    }

    fn adopt(&mut self, board: Grid, cx: &mut Context) {
        if self.apply(Command::Adopt(board), cx) {
            let board = self.editor.drawing();
            cx.tell(format!("Read a {} board with {} lit.", shape_title(board.shape()), board.count()));
        }
    }

    fn ask_for_board(&mut self, cx: &mut Context) {
        let cells = if self.editor.rules().is_binary() { "1 for lit" } else { "a digit for each state" };
        let about = format!("Rows parted by /, with {cells}. Other common forms work too.");
        let alphabet = Alphabet::of(self.editor.rules());
        let question = Question { title: "Type a board".into(), hint: "010/111/010".into(), about };
        let parse = move |text: &str| match Grid::read(text.as_bytes(), &alphabet) {
            Err(error) if error.doubtful_marks().is_none() => Err(sentence(error)),
            _ => Ok(text.to_owned()),
        };
        self.typing = prompt::ask(question, parse, cx);
    }

    fn send(&self, cx: &mut Context) {
        match self.editor.deal() {
            Ok(deal) => challenge::copy_and_show(cx.profile.set_challenge(deal, self.serial), "the challenge", cx),
            Err(refusal) => cx.warn(sentence(refusal)),
        }
    }

    fn play(&self, cx: &mut Context) {
        match self.editor.game().filter(|game| !game.is_won()) {
            Some(game) => {
                self.reply.send(game.clone());
                cx.close();
            }
            None => cx.warn(sentence(BoardError::Solved)),
        }
    }
}

/// A digit that is too high may be meant for other rules.
fn complaint(error: &ReadError, states_key: &str) -> String {
    match error.wants_more_states() {
        true => format!("{} {states_key} adds states.", sentence(error)),
        false => sentence(error),
    }
}

impl Controls for EditorScreen {
    type Action = EditAction;

    fn act(&mut self, action: EditAction, cx: &mut Context) {
        let (shape, cursor) = (self.editor.shape(), self.view.cursor);
        let (width, height, edges) = (shape.width(), shape.height(), shape.edges());
        let command = match action {
            EditAction::Move(direction) => return self.view.step(direction, 1, shape),
            EditAction::MoveFar(direction) => return self.view.step(direction, FAR, shape),
            EditAction::Type => return self.ask_for_board(cx),
            EditAction::Copy => return cx.copy(self.editor.drawing().to_string(), "the drawing"),
            EditAction::Play => return self.play(cx),
            EditAction::Send => return self.send(cx),
            EditAction::Back => return cx.close(),
            EditAction::Toggle => Command::Toggle(cursor),
            EditAction::Press => Command::Press(cursor),
            EditAction::Clear => Command::Clear,
            EditAction::Invert => Command::Invert,
            EditAction::Layer => Command::SwitchLayer,
            EditAction::Goal => Command::CycleGoal,
            EditAction::Resize(dx, dy) => Command::Reshape {
                width: width.saturating_add_signed(dx),
                height: height.saturating_add_signed(dy),
                edges,
            },
            EditAction::Wrap => Command::Reshape { width, height, edges: Edges::wrapping_if(!shape.wraps()) },
            EditAction::States => Command::CycleStates,
            EditAction::Reach => Command::CycleReach,
            EditAction::Hole => Command::ToggleHole(cursor),
            EditAction::Undo => Command::Undo,
            EditAction::Redo => Command::Redo,
        };
        if self.apply(command, cx) && matches!(action, EditAction::States | EditAction::Reach) {
            let rules = self.editor.rules();
            cx.tell(format!("{} states, {} presses.", rules.states(), rules.reach().name()));
        }
    }
}
