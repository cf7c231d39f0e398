//! One of the club's tables.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use crate::engine::club::Name;
use crate::engine::club::tables::{Row, Table, Worded};
use crate::engine::text::{counted, grouped};
use crate::ui::theme::Theme;
use crate::ui::widgets::{draw_lines, draw_scroll_marks};

/// Draws the rows from `first`, and under them the member's place. Returns `first` as far as it was possible.
pub fn draw_table<T: Worded>(table: &Table<T>, first: usize, area: Rect, frame: &mut Buffer, theme: Theme) -> usize {
    let gap = u16::from(area.height > 10);
    let [list, foot] = area.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).spacing(gap));
    let room = usize::from(list.height).min(table.rows.len());
    let first = first.min(table.rows.len() - room);
    let shown = first..first + room;
    let rank_width = table.rows[shown.clone()].last().map_or(0, |row| grouped(row.rank).len());
    let value_width = table.rows.iter().map(|row| row.value.in_words().len()).max().unwrap_or(0);
    let name_width = usize::from(list.width).saturating_sub(rank_width + value_width + 5).min(Name::WIDTH);
    let line = |row: &Row<T>| {
        let (mark, style) = if row.is_own { ("›", theme.accent()) } else { (" ", Style::new()) };
        Line::from(vec![
            Span::styled(mark, style),
            Span::styled(format!(" {:>rank_width$}  ", grouped(row.rank)), theme.muted()),
            Span::styled(row.name.in_columns(name_width), style),
            format!(" {}", row.value.in_words()).bold(),
        ])
    };
    draw_lines(&Vec::from_iter(table.rows[shown.clone()].iter().map(line)), list, frame);
    draw_scroll_marks(&shown, table.rows.len(), list, frame, theme);
    let (summary, place) = match table.total {
        0 => ("Nobody has a result yet.".into(), list),
        total => (table.own_place().unwrap_or(format!("{} so far.", counted(total, "member", "members"))), foot),
    };
    draw_lines(&[Line::styled(format!("  {summary}"), theme.muted())], place, frame);
    first
}
