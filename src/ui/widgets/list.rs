//! Rows to choose from, among headings and gaps. Drawing them declares the focus, the clicks and the wheel.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{draw_lines, draw_scroll_marks, scrolled_to};
use crate::ui::Context;
use crate::ui::regions::Target;

pub struct List {
    lines: Vec<Line<'static>>,
    /// The row that each line belongs to.
    rows: Vec<Option<usize>>,
    selected: Option<usize>,
    count: usize,
}

impl List {
    /// For `count` rows. Those far from the selected one need not be added.
    pub fn new(selected: Option<usize>, count: usize) -> Self {
        Self { lines: Vec::new(), rows: Vec::new(), selected, count }
    }

    /// A line for each row, and nothing between them.
    pub fn of(selected: Option<usize>, lines: impl IntoIterator<Item = Line<'static>>) -> Self {
        let lines = Vec::from_iter(lines);
        Self { rows: (0..lines.len()).map(Some).collect(), count: lines.len(), lines, selected }
    }

    /// Adds a line to a row, which a click then reports as [`Target::Row`].
    pub fn add_row(&mut self, row: usize, line: Line<'static>) {
        self.lines.push(line);
        self.rows.push(Some(row));
    }

    /// Adds lines that cannot be chosen.
    pub fn add_text(&mut self, lines: impl IntoIterator<Item = Line<'static>>) {
        self.lines.extend(lines);
        self.rows.resize(self.lines.len(), None);
    }

    pub fn height(&self) -> usize {
        self.lines.len()
    }

    /// Scrolls to the selected row, with marks to the right of `area`. Returns the lines in view that belong to rows.
    pub fn draw(&self, area: Rect, frame: &mut Buffer, cx: &Context) -> Vec<(usize, Rect)> {
        let selected_line = self.rows.iter().position(|row| row.is_some() && *row == self.selected);
        let shown = lines_in_view(selected_line.unwrap_or(0), self.lines.len(), area, cx);
        draw_scroll_marks(&shown, self.lines.len(), area, frame, cx.theme);
        draw_lines(&self.lines[shown.clone()], area, frame);
        cx.on_wheel(self.selected, self.count);
        let rows = Vec::from_iter(shown.zip(area.rows()).filter_map(|(line, place)| Some((self.rows[line]?, place))));
        for &(row, place) in rows.iter().rev() {
            cx.on_click(place, Target::Row(row));
            if Some(row) == self.selected {
                cx.focus(place);
            }
        }
        rows
    }
}

/// The selected line is near the middle, unless a click chose it: then it stays under the pointer.
pub fn lines_in_view(selected: usize, count: usize, area: Rect, cx: &Context) -> Range<usize> {
    let centred = scrolled_to(selected, count, area.height);
    let Some(click) = cx.last_click.filter(|&click| area.contains(click)) else { return centred };
    let first = selected.saturating_sub((click.y - area.y).into()).min(count - centred.len());
    first..first + centred.len()
}
