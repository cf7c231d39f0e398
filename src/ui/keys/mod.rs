//! Keys, the tables that give them meanings, and the player's changes to those tables.

pub mod layouts;

mod key;
mod keymap;
mod table;

pub use key::{Direction, Key};
pub use keymap::{Keymap, NO_KEY, run_together};
pub use table::{Action, AnyTable, Binding, Trigger, move_of, reworded_table, table_of};

use Direction::{Down, Left, Right, Up};
use Key::{Arrow, Char, Ctrl, ShiftArrow};

/// What works on every screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum General {
    Move(Direction),
    MoveFar(Direction),
    Help,
    Quit,
    Suspend,
    Repaint,
}

/// Quits whatever the tables say, in a text prompt too.
pub const ALWAYS_QUITS: Key = Ctrl('c');

impl Action for General {
    const TABLE: &str = "general";
    const TITLE: &str = "Everywhere";
    const BINDINGS: &[Binding<Self>] = &[
        Binding::new(Self::Move(Up), "up", &[Arrow(Up), Char('k')], "move up"),
        Binding::new(Self::Move(Down), "down", &[Arrow(Down), Char('j')], "move down"),
        Binding::new(Self::Move(Left), "left", &[Arrow(Left), Char('h')], "move left"),
        Binding::new(Self::Move(Right), "right", &[Arrow(Right), Char('l')], "move right"),
        Binding::new(Self::MoveFar(Up), "far-up", &[ShiftArrow(Up), Char('K')], "move far up"),
        Binding::new(Self::MoveFar(Down), "far-down", &[ShiftArrow(Down), Char('J')], "move far down"),
        Binding::new(Self::MoveFar(Left), "far-left", &[ShiftArrow(Left), Char('H')], "move far left"),
        Binding::new(Self::MoveFar(Right), "far-right", &[ShiftArrow(Right), Char('L')], "move far right"),
        Binding::new(Self::Help, "help", &[Char('?')], "the keys, and how to play"),
        Binding::new(Self::Quit, "quit", &[Char('q'), ALWAYS_QUITS], "quit at once; every game is saved"),
        Binding::new(Self::Suspend, "suspend", &[Ctrl('z')], "suspend, until the shell's fg"),
        Binding::new(Self::Repaint, "repaint", &[Ctrl('l')], "repaint the screen"),
    ];
}
