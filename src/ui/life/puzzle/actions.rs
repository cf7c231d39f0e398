use crate::ui::keys::Key::{Char, Ctrl, Enter, Esc};
use crate::ui::keys::{Action, Binding, Direction};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PuzzleAction {
    Move(Direction),
    MoveFar(Direction),
    Toggle,
    Run,
    Step,
    Undo,
    Redo,
    Restart,
    New,
    Tip,
    Hint,
    Why,
    Copy,
    Back,
}

impl Action for PuzzleAction {
    const TABLE: &str = "life-puzzle";
    const TITLE: &str = "Life: puzzles";
    const BINDINGS: &[Binding<Self>] = &[
        Binding::moves(Self::Move, "move the cursor"),
        Binding::far_moves(Self::MoveFar, "move five places"),
        Binding::new(Self::Toggle, "toggle", &[Char(' '), Enter], "add a cell, or take it away; after a win, go on"),
        Binding::new(Self::Run, "run", &[Char('g')], "go: run a lesson's try, and have it judged"),
        Binding::new(Self::Step, "step", &[Char('.')], "watch a lesson's try, one generation at a time"),
        Binding::new(Self::Undo, "undo", &[Char('u')], "undo"),
        Binding::new(Self::Redo, "redo", &[Char('U'), Ctrl('r')], "redo"),
        Binding::new(Self::Restart, "restart", &[Char('r')], "restart this puzzle"),
        Binding::new(Self::New, "new", &[Char('n')], "deal a new puzzle of this grade"),
        Binding::new(Self::Tip, "tip", &[Char('t')], "tip: where to look, then why, then what to do"),
        Binding::new(Self::Hint, "hint", &[Char('i')], "hint: go to one cell of the answer, with no reason"),
        Binding::new(Self::Why, "why", &[Char('e')], "why: count the neighbours, and explain the cell at the cursor"),
        Binding::new(Self::Copy, "copy", &[Char('y')], "copy the result: a challenge, unless it is a daily"),
        Binding::new(Self::Back, "back", &[Esc], "go back"),
    ];
}
