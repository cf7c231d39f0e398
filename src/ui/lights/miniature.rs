//! A board as a small picture, without a cursor or marks.

use ratatui::layout::Size;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

use super::keypad::DARK;
use crate::engine::lights::{Cell, Grid};
use crate::ui::theme::{Swatch, Theme};

/// Columns from one cell to the next. From 3 up, cells have gaps between them.
const PITCHES: [usize; 5] = [6, 4, 3, 2, 1];

/// The largest picture that fits `room`, or else the smallest.
pub fn draw(board: &Grid, color: Swatch, room: Size, theme: Theme) -> Vec<Line<'static>> {
    let at = |pitch| {
        if theme.has_pixels() && board.rules().is_binary() {
            in_pixels(board, pitch, color, theme)
        } else {
            in_text(board, pitch, color, theme)
        }
    };
    let fits = |lines: &Vec<Line>| {
        lines.len() <= room.height.into() && lines.first().is_some_and(|line| line.width() <= room.width.into())
    };
    let narrow_enough = |pitch: &usize| (pitch - 1) * board.shape().width() <= room.width.into();
    PITCHES.into_iter().filter(narrow_enough).map(at).find(fits).unwrap_or_else(|| at(1))
}

/// A pixel is one column wide and half a row high.
fn in_pixels(board: &Grid, pitch: usize, color: Swatch, theme: Theme) -> Vec<Line<'static>> {
    let gap = usize::from(pitch > 2);
    let (width, height) = (board.shape().width() * pitch - gap, board.shape().height() * pitch - gap);
    let pixel = |x: usize, y: usize| {
        let cell = Cell { x: x / pitch, y: y / pitch };
        let is_key = board.rules().has_key(cell) && x % pitch < pitch - gap && y % pitch < pitch - gap;
        is_key.then(|| theme.color(if board.is_lit(cell) { color } else { DARK }))
    };
    let span = |x, y| match (pixel(x, y), pixel(x, y + 1)) {
        (None, None) => Span::raw(" "),
        (None, Some(lower)) => Span::styled("▄", Style::new().fg(lower)),
        (Some(upper), lower) => Span::styled("▀", Style::new().fg(upper).bg(lower.unwrap_or(Color::Reset))),
    };
    (0..height).step_by(2).map(|y| (0..width).map(|x| span(x, y)).collect()).collect()
}

fn in_text(board: &Grid, pitch: usize, color: Swatch, theme: Theme) -> Vec<Line<'static>> {
    let span = |x, y| {
        let gap = if x > 0 && pitch > 1 { " " } else { "" };
        let (sign, style) = match board.get(Cell { x, y }) {
            0 => (if board.rules().has_key(Cell { x, y }) { '·' } else { ' ' }, theme.muted()),
            _ if board.rules().is_binary() => ('■', theme.ink(color)),
            digit => (char::from(b'0' + digit), theme.ink(color).bold()),
        };
        Span::styled(format!("{gap}{sign}"), style)
    };
    (0..board.shape().height()).map(|y| (0..board.shape().width()).map(|x| span(x, y)).collect()).collect()
}
