//! What the mouse does, in one form however the terminal spelled it.

use ratatui::layout::{Offset, Position};

use super::keys::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mouse {
    pub action: MouseAction,
    pub at: Position,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseAction {
    Press(Button),
    /// Motion with a button held. Motion alone is never asked for.
    Drag,
    Release,
    Wheel(Direction),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Main,
    /// Any other, or the main one with Ctrl or Alt held.
    Secondary,
}

/// What the mouse does on a [canvas](super::regions::Target::Canvas).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gesture {
    pub action: MouseAction,
    /// From the canvas's top left corner. A drag can leave the canvas.
    pub at: Offset,
}

impl Mouse {
    pub fn on_canvas_at(self, corner: Position) -> Gesture {
        let from = |start: u16, end: u16| i32::from(end) - i32::from(start);
        Gesture { action: self.action, at: Offset::new(from(corner.x, self.at.x), from(corner.y, self.at.y)) }
    }
}
