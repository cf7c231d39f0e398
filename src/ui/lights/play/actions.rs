use crate::ui::keys::Key::{Char, Enter, Esc, Tab};
use crate::ui::keys::{Action, Binding, Direction};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PlayAction {
    Move(Direction),
    MoveFar(Direction),
    Press,
    Undo,
    Redo,
    Restart,
    New,
    Tip,
    Hint,
    Solution,
    Explain,
    Next,
    StepOn,
    StepBack,
    LastStep,
    FirstStep,
    Edit,
    Copy,
    Back,
}

impl Action for PlayAction {
    const TABLE: &str = "lights";
    const TITLE: &str = "Lights Out";
    const BINDINGS: &[Binding<Self>] = &[
        Binding::moves(Self::Move, "move the cursor, or scroll the system"),
        Binding::far_moves(Self::MoveFar, "move five keys"),
        Binding::new(Self::Press, "press", &[Char(' '), Enter], "press the key; after a win, go on"),
        Binding::new(Self::Undo, "undo", &[Char('u')], "undo"),
        Binding::new(Self::Redo, "redo", &[Char('U')], "redo"),
        Binding::new(Self::Restart, "restart", &[Char('r')], "restart this board"),
        Binding::new(Self::New, "new", &[Char('n')], "deal a new board of this size and par"),
        Binding::new(Self::Tip, "tip", &[Char('t')], "a tip; press again for why, and for what to press"),
        Binding::new(Self::Hint, "hint", &[Char('i')], "hint: go to one press of a shortest solution"),
        Binding::new(Self::Solution, "solution", &[Char('s')], "mark a whole solution, or hide it"),
        Binding::new(Self::Explain, "explain", &[Char('x')], "explain: equations, solutions or the proof"),
        Binding::new(Self::Next, "next", &[Tab], "the next explanation, or the next solution"),
        Binding::new(Self::StepOn, "step", &[Char('.')], "the next step of elimination"),
        Binding::new(Self::StepBack, "step-back", &[Char(',')], "the step before"),
        Binding::new(Self::LastStep, "last-step", &[Char('>')], "the last step"),
        Binding::new(Self::FirstStep, "first-step", &[Char('<')], "the first step"),
        Binding::new(Self::Edit, "edit", &[Char('e')], "edit the board or the goal"),
        Binding::new(Self::Copy, "copy", &[Char('y')], "copy the board; after a win, the result"),
        Binding::new(Self::Back, "back", &[Esc], "close the explanation, or go back"),
    ];
}
