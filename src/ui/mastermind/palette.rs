//! The pegs to choose from.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};

use super::pegs::{PegStyle, Socket};
use super::scale::Scale;
use crate::engine::mastermind::Rules;
use crate::ui::Context;
use crate::ui::widgets::{centered, panel};

/// Their keys, for a footer: `1-6`.
pub fn keys(rules: Rules) -> String {
    match rules.palette().len() {
        10 => "0-9".into(),
        _ => format!("{}-{}", u8::from(!rules.blanks()), rules.colours()),
    }
}

/// Draws the palette in a frame at the top of `area`, in even rows, and returns the rest.
pub fn draw(palette: &[Socket], scale: Scale, area: Rect, frame: &mut Buffer, look: PegStyle, cx: &Context) -> Rect {
    let fitting = (1..=palette.len()).rfind(|&count| scale.width(count, look) <= area.width - 2).unwrap_or(1);
    let rows = palette.len().div_ceil(fitting);
    let across = palette.len().div_ceil(rows);
    let height = rows as u16 * scale.pitch() + u16::from(scale == Scale::Chip) + 2;
    let [top, rest] = area.layout(&Layout::vertical([Constraint::Length(height), Constraint::Fill(1)]));
    let inside = panel(if look.rules.is_bulls() { "Digits" } else { "Colours" }, top, frame, look.theme);
    let x = centered(inside, scale.width(across, look), 1).x;
    for (cells, row) in palette.chunks(across).zip(0..) {
        let start = (x, inside.y + row * scale.pitch() + scale.middle());
        scale.draw(cells, None, start, inside, frame, look);
        for (slot, cell) in cells.iter().enumerate() {
            cell.declare(scale.place(slot, start, look).intersection(inside), cx);
        }
    }
    rest
}
