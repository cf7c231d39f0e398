//! Where the board goes, and the words beside it or under it.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect, Size};

use super::board;
use crate::ui::Context;
use crate::ui::screen::USUAL_BODY;
use crate::ui::widgets::draw_lines;
use crate::ui::widgets::side_panel::{self, PanelText};

const PANEL_WIDTH: u16 = 33;
const NARROWEST_WITH_PANEL: u16 = 64;
/// Words under a board get this many rows at least, so that the board seldom has to move.
const ROWS_UNDER: u16 = 5;
const NARROWEST_TEXT: u16 = 15;
/// Three rows of cells, in their frame.
const LOWEST_BOARD: u16 = 5;

/// Whether the words go in a panel with a title, and not bare beside the board or under it.
pub fn has_panel(room: Size) -> bool {
    room.width >= NARROWEST_WITH_PANEL
}

pub fn size(frame: (i32, i32), room: Size) -> Size {
    if !has_panel(room) {
        return room;
    }
    let (extents, for_board) = (board::extents(frame), Size::new(room.width - PANEL_WIDTH, room.height));
    let board = extents.into_iter().find(|&extent| board::holds(for_board, extent)).unwrap_or(for_board);
    let wanted = Size::new(board.width + 2 + PANEL_WIDTH, board.height + 2);
    Size::new(wanted.width.max(USUAL_BODY.width).min(room.width), wanted.height.max(USUAL_BODY.height).min(room.height))
}

/// Draws the words for a board of `cells`, across and down, and returns the room that is left for it.
/// The words have the focus until the board takes it.
pub fn draw_words(
    cells: (i32, i32),
    area: Rect,
    frame: &mut Buffer,
    cx: &Context,
    write: impl Fn(&mut PanelText),
) -> Rect {
    let theme = cx.theme;
    if has_panel(area.as_size()) {
        let [left, side] = area.layout(&Layout::horizontal([Constraint::Fill(1), Constraint::Length(PANEL_WIDTH)]));
        side_panel::draw(side, frame, theme, write);
        cx.focus(side.inner(Margin::new(2, 1)));
        return left;
    }
    // The last row is left to the notices.
    let area = Rect { height: area.height - 1, ..area };
    let rows_needed = |room: Rect| PanelText::brief(room.as_size(), theme, &write).lines.len() as u16;
    let [.., two_wide, one_wide] = board::extents(cells);
    let under = |rows| {
        let [above, words] = area.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(rows)]));
        (above, words.inner(Margin::new(1, 0)))
    };
    let beside = |board: Size| {
        let columns = Layout::horizontal([Constraint::Length(board.width), Constraint::Fill(1)]).spacing(1);
        let [left, words] = area.layout(&columns);
        (left, words)
    };
    let below_whole = |board: Size| under(area.height.saturating_sub(board.height));
    let suits = |&(above, words): &(Rect, Rect)| {
        let is_large_enough = words.width >= NARROWEST_TEXT && words.height >= ROWS_UNDER;
        is_large_enough && board::holds(above.as_size(), one_wide) && rows_needed(words) <= words.height
    };
    let scrolling = || under(rows_needed(under(area.height - LOWEST_BOARD).1).min(area.height - LOWEST_BOARD));
    let ways = [under(ROWS_UNDER.max(area.height / 3)), below_whole(two_wide), beside(two_wide), beside(one_wide)];
    let (for_board, words) = ways.into_iter().find(suits).unwrap_or_else(scrolling);
    draw_lines(&PanelText::brief(words.as_size(), theme, &write).lines, words, frame);
    cx.focus(words);
    for_board
}
