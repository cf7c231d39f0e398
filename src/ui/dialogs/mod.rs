//! Small screens that any game can open.

pub mod confirm;
pub mod help;
pub mod prompt;

use ratatui::layout::Rect;

/// The width of a dialog's text.
pub fn text_width(area: Rect) -> u16 {
    area.width.saturating_sub(6).min(50)
}
