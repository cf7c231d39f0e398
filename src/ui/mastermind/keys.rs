//! The keys of the board, in every mode.

use crate::ui::keys::Key::{Backspace, Char, Delete, Enter, Esc};
use crate::ui::keys::{Action, Binding, Direction};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BoardAction {
    Digit(u8),
    Move(Direction),
    Clear,
    Confirm,
    Hint,
    Coach,
    Repeat,
    Cross,
    Autoplay,
    New,
    Review,
    Copy,
    Back,
}

impl Action for BoardAction {
    const TABLE: &str = "mastermind";
    const TITLE: &str = "Mastermind";
    const BINDINGS: &[Binding<Self>] = &[
        Binding::digits(Self::Digit, "place that peg and move on; type a reply"),
        Binding::moves(Self::Move, "choose a slot, cycle its colour; choose one of the computer's rows"),
        Binding::new(Self::Clear, "clear", &[Backspace, Delete], "take a peg back"),
        Binding::new(Self::Confirm, "confirm", &[Enter], "guess; lock a secret; the computer's next guess"),
        Binding::new(Self::Hint, "hint", &[Char('i')], "hint: a random code that fits every clue"),
        Binding::new(Self::Coach, "coach", &[Char('c')], "show or hide the coach"),
        Binding::new(Self::Repeat, "repeat", &[Char('r')], "repeat the previous row; a random secret"),
        Binding::new(Self::Cross, "cross-out", &[Char('x')], "then a digit: cross that colour out, or back in"),
        Binding::new(Self::Autoplay, "autoplay", &[Char('a')], "let the computer play on by itself"),
        Binding::new(Self::New, "new", &[Char('n')], "a new game"),
        Binding::new(Self::Review, "review", &[Char('v')], "review the finished game"),
        Binding::new(Self::Copy, "copy", &[Char('y')], "copy the result, without spoilers"),
        Binding::new(Self::Back, "back", &[Esc], "back to the menu; the game is kept"),
    ];
}
