//! The layout that playing and editing share: the board, and words beside it or under it.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect, Size};
use ratatui::text::Line;

use super::keypad::{self, Keypad, View};
use crate::engine::lights::Shape;
use crate::ui::screen::USUAL_BODY;
use crate::ui::theme::Theme;
use crate::ui::widgets::{draw_lines, panel, wrap_all};

const PANEL_WIDTH: u16 = 33;
pub const TEXT_WIDTH: u16 = PANEL_WIDTH - 4;
/// The margin around the board, both sides together.
const GAP: u16 = 2;
const NARROWEST_WITH_PANEL: u16 = 64;
/// The row under the board, where notices go.
const FOOT: u16 = 1;

#[derive(Default)]
pub struct Words {
    pub title: String,
    /// For the panel.
    pub full: Vec<Line<'static>>,
    /// For a panel too low for that, or under the board where there is no panel.
    pub brief: Vec<Line<'static>>,
}

fn has_panel(shape: Shape, width: u16) -> bool {
    width >= NARROWEST_WITH_PANEL.max(2 * shape.width() as u16 + GAP + PANEL_WIDTH)
}

pub fn size(shape: Shape, room: Size) -> Size {
    let beside = if has_panel(shape, room.width) { GAP + PANEL_WIDTH } else { 0 };
    let board = keypad::size(shape, Size::new(room.width - beside, room.height - FOOT));
    let width = (board.width + beside).max(USUAL_BODY.width).min(room.width);
    let height = if beside == 0 { room.height } else { (board.height + GAP + FOOT).max(USUAL_BODY.height) };
    Size::new(width, height.min(room.height))
}

pub fn draw(keypad: &Keypad, view: &mut View, words: &Words, area: Rect, frame: &mut Buffer, theme: Theme) {
    let above_foot = Rect { height: area.height - FOOT, ..area };
    let board = if has_panel(keypad.board.shape(), area.width) {
        let [board, side] = area.layout(&Layout::horizontal([Constraint::Fill(1), Constraint::Length(PANEL_WIDTH)]));
        let inside = panel(&words.title, side, frame, theme).inner(Margin::new(1, 0));
        let mut lines = wrap_all(&words.full, inside.width);
        if lines.len() < inside.height.into() {
            lines.insert(0, Line::default());
        } else if lines.len() > inside.height.into() && !words.brief.is_empty() {
            lines = wrap_all(&words.brief, inside.width);
        }
        draw_lines(&lines, inside, frame);
        board.intersection(above_foot).inner(Margin::new(GAP / 2, 0))
    } else {
        let lines: Vec<_> = wrap_all(&words.brief, area.width - 2).into_iter().map(Line::centered).collect();
        let height = (lines.len() as u16).min(area.height / 2);
        let [board, under] = above_foot.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(height)]));
        draw_lines(&lines, under, frame);
        board
    };
    keypad.draw(view, board, frame, theme);
}

/// Paragraphs with an empty line between them.
pub fn spaced(paragraphs: impl IntoIterator<Item = Vec<Line<'static>>>) -> Vec<Line<'static>> {
    let filled = paragraphs.into_iter().filter(|paragraph| !paragraph.is_empty());
    filled.flat_map(|paragraph| [Line::default()].into_iter().chain(paragraph)).skip(1).collect()
}
