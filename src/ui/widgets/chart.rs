//! Horizontal bar charts.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::engine::text;
use crate::ui::theme::{Glyphs, Theme};

pub struct Bar {
    pub label: String,
    pub value: u64,
    pub style: Style,
}

/// What bars are made of: not a full block, which would join those of neighbouring rows.
pub fn piece(theme: Theme) -> &'static str {
    if theme.glyphs == Glyphs::Unicode { "▇" } else { "■" }
}

/// One line for each bar, with its label before it and its value after, within `width`.
pub fn bars(bars: &[Bar], width: u16, theme: Theme) -> Vec<Line<'static>> {
    let largest = bars.iter().map(|bar| bar.value).max().unwrap_or(0).max(1);
    let label_width = bars.iter().map(|bar| bar.label.chars().count()).max().unwrap_or(0);
    let longest = usize::from(width).saturating_sub(label_width + text::grouped(largest).len() + 2).max(1);
    let line = |Bar { label, value, style }: &Bar| {
        let length = (value * longest as u64).div_ceil(largest) as usize;
        let value =
            if length == 0 { Span::styled("·", theme.faint()) } else { format!(" {}", text::grouped(value)).into() };
        Line::from(vec![
            Span::styled(format!("{label:>label_width$} "), theme.muted()),
            Span::styled(piece(theme).repeat(length), *style),
            value,
        ])
    };
    bars.iter().map(line).collect()
}

/// Upright bars one column wide, for values from 0 to 100, in so many rows and with `gap` between them.
pub fn columns(percents: &[u8], rows: u16, gap: &str, theme: Theme) -> Vec<Line<'static>> {
    let steps: Vec<_> = if theme.glyphs == Glyphs::Unicode { " ▁▂▃▄▅▆▇█" } else { " _.:■" }.chars().collect();
    let (rows, per_row) = (usize::from(rows), steps.len() - 1);
    let row = |above: usize| {
        let height = |percent: u8| (usize::from(percent) * rows * per_row).div_ceil(100).max(1);
        let piece = |&percent: &u8| steps[height(percent).saturating_sub(above * per_row).min(per_row)];
        Line::styled(Vec::from_iter(percents.iter().map(piece).map(String::from)).join(gap), theme.key())
    };
    (0..rows).rev().map(row).collect()
}
