use crate::ui::keys::Key::{Char, Enter, Esc, Tab};
use crate::ui::keys::{Action, Binding, Direction};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EditAction {
    Move(Direction),
    MoveFar(Direction),
    Toggle,
    Press,
    Play,
    Send,
    Layer,
    Goal,
    Clear,
    Invert,
    /// By so many columns and rows.
    Resize(isize, isize),
    Wrap,
    States,
    Reach,
    Hole,
    Type,
    Copy,
    Undo,
    Redo,
    Back,
}

impl Action for EditAction {
    const TABLE: &str = "lights-editor";
    const TITLE: &str = "Lights Out editor";
    const BINDINGS: &[Binding<Self>] = &[
        Binding::moves(Self::Move, "move the cursor"),
        Binding::far_moves(Self::MoveFar, "move five keys"),
        Binding::new(Self::Toggle, "toggle", &[Char(' ')], "switch this one light, or move it a state on"),
        Binding::new(Self::Press, "press", &[Char('p')], "press the key, which keeps a board solvable"),
        Binding::new(Self::Play, "play", &[Enter], "play this board"),
        Binding::new(Self::Send, "challenge", &[Char('f')], "for a friend: copy this board as a challenge"),
        Binding::new(Self::Layer, "layer", &[Tab], "draw on the board, or on the goal"),
        Binding::new(Self::Goal, "goal", &[Char('g')], "the goal: all off, all on, or this drawing from a dark board"),
        Binding::new(Self::Clear, "clear", &[Char('c')], "clear"),
        Binding::new(Self::Invert, "invert", &[Char('i')], "invert"),
        Binding::new(Self::Resize(1, 1), "larger", &[Char('+'), Char('=')], "larger"),
        Binding::new(Self::Resize(-1, -1), "smaller", &[Char('-')], "smaller"),
        Binding::new(Self::Resize(1, 0), "wider", &[Char(']')], "wider"),
        Binding::new(Self::Resize(-1, 0), "narrower", &[Char('[')], "narrower"),
        Binding::new(Self::Resize(0, 1), "taller", &[Char('}')], "taller"),
        Binding::new(Self::Resize(0, -1), "shorter", &[Char('{')], "shorter"),
        Binding::new(Self::Wrap, "wrap", &[Char('w')], "edges that wrap, or not"),
        Binding::new(Self::States, "states", &[Char('s')], "two, three or five states"),
        Binding::new(Self::Reach, "reach", &[Char('r')], "what a press reaches: cross, diagonal, square or knight"),
        Binding::new(Self::Hole, "hole", &[Char('o')], "make this key a hole, or a key again"),
        Binding::new(Self::Type, "type", &[Char('t')], "type a board in; pasting one works too"),
        Binding::new(Self::Copy, "copy", &[Char('y')], "copy the drawing"),
        Binding::new(Self::Undo, "undo", &[Char('u')], "undo"),
        Binding::new(Self::Redo, "redo", &[Char('U')], "redo"),
        Binding::new(Self::Back, "back", &[Esc], "go back; the drawing is kept"),
    ];
}
