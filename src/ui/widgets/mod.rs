//! Pieces that several screens draw.

pub mod chart;
pub mod form;
pub mod hints;
pub mod list;
pub mod side_panel;
pub mod text_field;
pub mod tip_text;

mod wrap;

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::{Alignment, Constraint, Margin, Position, Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Widget};

pub use wrap::{wrap, wrap_all};

use super::theme::Theme;

/// A rectangle of that size in the middle of `area`, or as much of it as fits.
pub fn centered(area: Rect, width: u16, height: u16) -> Rect {
    area.centered(Constraint::Length(width), Constraint::Length(height))
}

/// Of two middle columns or rows, the first.
pub fn middle(area: Rect) -> Position {
    Position::new(area.x + area.width.saturating_sub(1) / 2, area.y + area.height.saturating_sub(1) / 2)
}

/// Draws a rounded frame, with a title unless that is empty, and returns what is inside.
pub fn panel(title: &str, area: Rect, frame: &mut Buffer, theme: Theme) -> Rect {
    let mut block = Block::bordered().border_type(BorderType::Rounded).border_style(theme.faint());
    if !title.is_empty() {
        block = block.title(Span::styled(format!(" {title} "), theme.accent()));
    }
    let inside = block.inner(area);
    block.render(area, frame);
    inside
}

/// Draws a panel over the middle of `area`, around contents of that size, and returns their place.
pub fn popup(title: &str, (width, height): (u16, u16), area: Rect, frame: &mut Buffer, theme: Theme) -> Rect {
    let padding = Margin::new(if width + 6 <= area.width { 2 } else { 1 }, u16::from(height + 4 <= area.height));
    let outline = centered(area, width + 2 + 2 * padding.horizontal, height + 2 + 2 * padding.vertical);
    Clear.render(outline, frame);
    panel(title, outline, frame, theme).inner(padding)
}

/// One line a row, from the top. What does not fit is cut off.
pub fn draw_lines(lines: &[Line], area: Rect, frame: &mut Buffer) {
    for (line, row) in lines.iter().zip(area.rows()) {
        line.render(row, frame);
    }
}

/// Where each span of `line` lands in the first row of `area`.
pub fn span_areas(line: &Line, area: Rect) -> Vec<Rect> {
    let spare = area.width.saturating_sub(line.width() as u16);
    let mut x = area.x
        + match line.alignment {
            Some(Alignment::Center) => spare / 2,
            Some(Alignment::Right) => spare,
            Some(Alignment::Left) | None => 0,
        };
    let place = |span: &Span| {
        let place = Rect::new(x, area.y, span.width() as u16, 1);
        x = place.right();
        place.intersection(area)
    };
    line.spans.iter().map(place).collect()
}

/// The room that `lines` take.
pub fn size_of_lines(lines: &[Line]) -> Size {
    Size::new(lines.iter().map(Line::width).max().unwrap_or(0) as u16, lines.len() as u16)
}

/// Draws `lines` as one block in the middle of `area`, and returns its place.
pub fn draw_centered(lines: &[Line], area: Rect, frame: &mut Buffer) -> Rect {
    let Size { width, height } = size_of_lines(lines);
    let block = centered(area, width, height);
    draw_lines(lines, block, frame);
    block
}

/// Which of `count` items to show in `rows` rows, so that `selected` is near the middle.
pub fn scrolled_to(selected: usize, count: usize, rows: u16) -> Range<usize> {
    let rows = usize::from(rows).min(count);
    let first = selected.saturating_sub(rows / 2).min(count - rows);
    first..first + rows
}

/// Marks, in the column to the right of `area`, that there is more above or below the items `shown`.
pub fn draw_scroll_marks(shown: &Range<usize>, count: usize, area: Rect, frame: &mut Buffer, theme: Theme) {
    for (more, mark, y) in
        [(shown.start > 0, "▲", area.top()), (shown.end < count, "▼", area.bottom().saturating_sub(1))]
    {
        if let Some(cell) = frame.cell_mut((area.right(), y)).filter(|_| more) {
            cell.set_symbol(mark).set_style(theme.accent());
        }
    }
}

/// The index `steps` away from `index` among `count` items, going round at the ends.
pub fn cycled(index: usize, steps: isize, count: usize) -> usize {
    (index.cast_signed() + steps).rem_euclid(count.max(1).cast_signed()).cast_unsigned()
}
