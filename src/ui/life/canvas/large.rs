//! Cells that take two or more characters each.

use ratatui::buffer::Cell;
use ratatui::style::Style;

use super::{Ink, Scene};
use crate::ui::life::why;
use crate::ui::theme::Glyphs;

/// Which of the two characters in the middle of a cell this is, if either.
fn place_in_middle(side: i64, (across, down): (i64, i64)) -> Option<usize> {
    usize::try_from(across - (side - 1)).ok().filter(|&at| at < 2 && down == (side - 1) / 2)
}

impl Scene<'_> {
    pub(super) fn large(&self, cell: &mut Cell, (column, row): (i64, i64), side: i64) {
        let (dot, across, down) = ((column / (2 * side), row / side), column % (2 * side), row % side);
        let ink = self.ink(dot);
        // The larger sizes leave a gap between cells, half a row high where there are half blocks.
        let (is_last_column, is_last_row) = (side > 1 && across == 2 * side - 1, side > 1 && down == side - 1);
        let has_gaps = self.theme.glyphs == Glyphs::Unicode;
        let look = self.look(ink);
        let marks = look.map_or(ink.marks(self.theme), |look| look.marks(self.theme));
        let mark = match marks[across as usize % 2] {
            _ if ink == Ink::Dead => [' ', '·'][usize::from((across, down) == (side - 1, (side - 1) / 2))],
            _ if ink >= Ink::Trail && has_gaps && is_last_column => ' ',
            '█' if has_gaps && is_last_row => '▀',
            mark => mark,
        };
        self.put(cell, mark, ink, [dot, dot]);
        if let Some(at) = place_in_middle(side, (across, down))
            && let Some(glyphs) = look.and_then(|look| look.cut_out(self.theme))
        {
            cell.set_char(glyphs[at]).set_style(Style::new().reversed());
        }
        let label = self.label(cell, dot, ink, side, (across, down));
        if self.cursor == Some(dot) {
            let right = 2 * side - 1 - i64::from(side > 1 && has_gaps);
            let is_corner = (across == 0 || across == right) && (down == 0 || down == side - 1);
            if let Some(label) = label.filter(|_| side > 1 && !is_corner) {
                cell.set_char(label).set_style(self.cursor_style(ink.is_lit()));
                return;
            }
            let bracket = match (across == 0, across == right, down == 0, down == side - 1) {
                (true, _, true, true) => '[',
                (_, true, true, true) => ']',
                (true, _, true, _) => '┌',
                (_, true, true, _) => '┐',
                (true, _, _, true) => '└',
                (_, true, _, true) => '┘',
                _ => ' ',
            };
            cell.set_char(bracket).set_style(self.cursor_style(ink.is_lit() && across <= right));
        }
    }

    /// In the "why" view, colours a character of a large cell by its fate. If the character is part of the cell's
    /// label, writes that and returns it.
    fn label(&self, cell: &mut Cell, dot: (i64, i64), ink: Ink, side: i64, place: (i64, i64)) -> Option<char> {
        let (cells, rule) = self.why.filter(|_| ink != Ink::Floating)?;
        let about = cells.get(dot).filter(|about| about.is_alive || about.neighbours > 0)?;
        let (label, style) =
            if side > 1 { why::label(about, rule, self.theme) } else { why::mark(about, rule, self.theme)? };
        let mark = place_in_middle(side, place).map(|at| label[at]).filter(|&mark| about.is_alive || mark != ' ');
        match mark {
            Some(mark) => cell.set_char(mark).set_style(style),
            None if about.is_alive => cell.set_fg(style.fg.unwrap_or_default()),
            None => cell,
        };
        mark
    }
}
