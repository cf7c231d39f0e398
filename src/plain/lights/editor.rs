//! Drawing a board and its goal.

use super::{open_game, reading};
use crate::engine::challenge::{BoardError, Serial};
use crate::engine::lights::editor::{Command as Edit, Editor, Event, Layer};
use crate::engine::lights::{Alphabet, Cell, Edges, Grid, Mode, Position};
use crate::engine::text::capitalized;
use crate::plain::phrases::Axis;
use crate::plain::place::{Command, Done, Place};
use crate::plain::{Context, challenge, typed};
use crate::profile::lights::{DRAWING, Drawing, Size};

/// Far more than the largest playable board takes.
const LONGEST_BOARD: usize = 64 << 10;

struct Drafting {
    editor: Editor,
    serial: Serial,
}

pub fn open(position: Position, cx: &mut Context) -> Done {
    let serial = cx.seeds.game_id().into();
    cx.open(Drafting { editor: Editor::new(position), serial });
    Ok(())
}

impl Drafting {
    fn apply(&mut self, edit: Edit, cx: &mut Context) -> Done {
        let is_of_one_key = matches!(edit, Edit::Toggle(_) | Edit::Press(_));
        let before = self.editor.drawing().clone();
        if self.editor.apply(edit)?.contains(&Event::PositionChanged) {
            cx.profile.save(DRAWING, Drawing(self.editor.position().clone()));
        }
        if is_of_one_key {
            cx.say(format!("{} {}", reading::changes("Now", &before, self.editor.drawing()), self.par()));
        } else {
            self.remind(cx);
        }
        Ok(())
    }

    fn apply_at(&mut self, edit: fn(Cell) -> Edit, typed: &str, cx: &mut Context) -> Done {
        self.apply(edit(reading::cell(typed::place(typed)?, self.editor.rules())?), cx)
    }

    fn par(&self) -> String {
        match self.editor.game() {
            Some(game) if game.is_won() => "The board is its goal.".into(),
            Some(game) if let Some(par) = game.par_in_words() => format!("{}.", capitalized(&par)),
            _ => "It has no solution.".into(),
        }
    }

    fn resize(&mut self, typed: &str, cx: &mut Context) -> Done {
        let Size { width, height } = typed::size(typed).parse()?;
        self.apply(Edit::Reshape { width, height, edges: self.editor.shape().edges() }, cx)
    }

    fn switch_wrap(&mut self, _: &str, cx: &mut Context) -> Done {
        let shape = self.editor.shape();
        self.apply(
            Edit::Reshape { width: shape.width(), height: shape.height(), edges: Edges::wrapping_if(!shape.wraps()) },
            cx,
        )
    }

    fn read(&mut self, text: &str, cx: &mut Context) -> Done {
        if text.len() > LONGEST_BOARD {
            return Err("that is too long for a board".into());
        }
        self.apply(Edit::Adopt(Grid::read(text.as_bytes(), &Alphabet::of(self.editor.rules()))?), cx)
    }

    fn play(&mut self, _: &str, cx: &mut Context) -> Done {
        let game = self.editor.game().filter(|game| !game.is_won()).ok_or(BoardError::Solved)?;
        cx.close();
        open_game(Mode::Custom, game.clone(), cx)
    }
}

impl Place for Drafting {
    fn remind(&mut self, cx: &mut Context) {
        let layer = if self.editor.layer() == Layer::Board { "board" } else { "goal" };
        let (rules, lit) = (reading::size_and_rules(self.editor.rules()), self.editor.drawing().count());
        cx.say(format!("Drawing the {layer}: {rules}. {lit} lit. {}", self.par()));
        cx.say_all(reading::goal(&self.editor.position().goal).filter(|_| self.editor.layer() == Layer::Board));
    }

    fn describe(&mut self, cx: &mut Context) {
        self.remind(cx);
        cx.say_all(reading::board(self.editor.drawing()));
    }

    fn introduce(&mut self, cx: &mut Context) {
        cx.say_exactly(format!(
            "The Lights Out editor. {} Then type play, or challenge to send it to a friend.",
            self.how_to_move().unwrap_or_default()
        ));
        self.describe(cx);
    }

    fn commands(&self) -> Vec<Command<Self>> {
        vec![
            Command::new("play", "play this board", Self::play),
            Command::new("challenge", "this board as a challenge, to copy for a friend", |it, _, cx| {
                challenge::tell(cx.profile.set_challenge(it.editor.deal()?, it.serial), cx);
                Ok(())
            }),
            Command::new("row N", "the lights of that row", |it, typed, cx| {
                cx.say(reading::typed_line(it.editor.drawing(), Axis::Row, typed)?);
                Ok(())
            }),
            Command::new("press ROW COLUMN", "press that key, which keeps the board solvable", |it, typed, cx| {
                it.apply_at(Edit::Press, typed, cx)
            }),
            Command::new("hole ROW COLUMN", "take that key out, or put it back", |it, typed, cx| {
                it.apply_at(Edit::ToggleHole, typed, cx)
            }),
            Command::new("size WIDTH by HEIGHT", "another size", Self::resize),
            Command::new("wrap", "join the opposite edges, or part them", Self::switch_wrap),
            Command::new("states", "go on from 2 states to 3, to 5, and back to 2", |it, _, cx| {
                it.apply(Edit::CycleStates, cx)
            }),
            Command::new("reach", "the next kind of press: cross, diagonal, square or knight", |it, _, cx| {
                it.apply(Edit::CycleReach, cx)
            }),
            Command::new("goal", "the next goal: all dark, all lit, or this drawing", |it, _, cx| {
                it.apply(Edit::CycleGoal, cx)
            }),
            Command::new("layer", "draw the goal instead of the board, or go back", |it, _, cx| {
                it.apply(Edit::SwitchLayer, cx)
            }),
            Command::new("invert", "swap lit and dark", |it, _, cx| it.apply(Edit::Invert, cx)),
            Command::new("new", "clear the drawing", |it, _, cx| it.apply(Edit::Clear, cx)),
            Command::new("undo", "take the last change back", |it, _, cx| it.apply(Edit::Undo, cx)),
            Command::new("redo", "make it again", |it, _, cx| it.apply(Edit::Redo, cx)),
            Command::new("share", "the drawing as digits, to copy", |it, _, cx| {
                cx.say_exactly(it.editor.drawing().to_string());
                Ok(())
            }),
        ]
    }

    fn how_to_move(&self) -> Option<String> {
        Some("Type a row and a column to change one light, or a whole board as rows of 0 and 1, with a slash between rows.".into())
    }

    fn take_move(&mut self, line: &str, cx: &mut Context) -> Option<Done> {
        if line.contains('/') {
            return Some(self.read(line, cx));
        }
        typed::places(line).map(|_| self.apply_at(Edit::Toggle, line, cx))
    }
}
