//! The layout that playing and editing share: the board, and words beside it or under it.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect, Size};
use ratatui::text::Line;

use super::keypad::{self, Keypad, Pointer, Viewport};
use crate::engine::lights::Shape;
use crate::ui::Context;
use crate::ui::regions::Target;
use crate::ui::screen::USUAL_BODY;
use crate::ui::widgets::side_panel::{self, PanelText};
use crate::ui::widgets::{draw_lines, middle};

const PANEL_WIDTH: u16 = 33;
/// The margin around the board, both sides together.
const GAP: u16 = 2;
const NARROWEST_WITH_PANEL: u16 = 64;
/// The row under the board, where notices go.
const FOOT: u16 = 1;

pub fn has_panel(shape: Shape, width: u16) -> bool {
    width >= NARROWEST_WITH_PANEL.max(2 * shape.width() as u16 + GAP + PANEL_WIDTH)
}

pub fn size(shape: Shape, room: Size) -> Size {
    let beside = if has_panel(shape, room.width) { GAP + PANEL_WIDTH } else { 0 };
    let board = keypad::size(shape, Size::new(room.width - beside, room.height - FOOT));
    let width = (board.width + beside).max(USUAL_BODY.width).min(room.width);
    let height = if beside == 0 { room.height } else { (board.height + GAP + FOOT).max(USUAL_BODY.height) };
    Size::new(width, height.min(room.height))
}

pub fn draw(
    keypad: &Keypad,
    view: &mut Viewport,
    area: Rect,
    frame: &mut Buffer,
    cx: &Context,
    write: impl Fn(&mut PanelText),
) {
    let theme = cx.theme;
    let above_foot = Rect { height: area.height - FOOT, ..area };
    let status = (keypad.pointer != Pointer::Hidden).then(|| keypad.board.key_in_words(view.cursor));
    let mut status = status.map(|words| Line::styled(words, theme.muted()));
    let board = if has_panel(keypad.board.shape(), area.width) {
        let [board, side] = area.layout(&Layout::horizontal([Constraint::Fill(1), Constraint::Length(PANEL_WIDTH)]));
        let spare = side_panel::draw(side, frame, theme, |text| {
            write(text);
            if !text.is_brief && text.rows_left() > 0 {
                text.lines.insert(0, Line::default());
            }
        });
        // There no notice covers it.
        if let Some(last_row) = spare.rows().next_back() {
            draw_lines(status.take().as_slice(), last_row, frame);
        }
        cx.focus(side.inner(Margin::new(2, 2)));
        board.intersection(above_foot).inner(Margin::new(GAP / 2, 0))
    } else {
        let text = PanelText::brief(Size::new(area.width - 2, area.height / 2), theme, write);
        let lines: Vec<_> = text.lines.into_iter().map(Line::centered).collect();
        let height = (lines.len() as u16).min(area.height / 2);
        let [board, under] = above_foot.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(height)]));
        draw_lines(&lines, under, frame);
        cx.focus(under);
        board
    };
    if let Some(status) = status.filter(|_| cx.notices.is_empty()) {
        draw_lines(&[status.centered()], Rect { y: above_foot.bottom(), height: FOOT, ..board }, frame);
    }
    let keys = keypad.draw(view, board, frame, theme);
    for (cell, place) in keys.into_iter().filter(|_| keypad.pointer != Pointer::Hidden) {
        cx.on_click(place, Target::Cell { x: cell.x, y: cell.y });
        if cell == view.cursor {
            cx.focus(middle(place));
        }
    }
}
