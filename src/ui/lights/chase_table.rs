//! The table for chasing the lights, as help lists it and as it fits beside a board.

use ratatui::text::{Line, Span};

use super::shape_title;
use crate::engine::lights::{Board, Cell, ChaseTable, Remedy, Shape};
use crate::engine::text::listed;
use crate::ui::theme::Theme;
use crate::ui::widgets::wrap;

/// Beyond this width there is no room for a space between the lights.
const WIDEST_SPACED: usize = 12;

#[derive(Clone, Copy, PartialEq)]
enum Spacing {
    Airy,
    /// Without a space inside, so that several can share a row.
    Tight,
}

/// A heading, and then a remedy to each line.
pub fn listing(table: &ChaseTable, shape: Shape, theme: Theme) -> Vec<Line<'static>> {
    let heading = Line::styled(format!("The table for {}: lights → columns", shape_title(shape)), theme.accent());
    let rows = table.remedies.iter().map(|remedy| entry(remedy, false, Spacing::Airy, theme));
    [heading].into_iter().filter(|_| !table.remedies.is_empty()).chain(rows).collect()
}

/// The table in at most so many rows, pointing to the remedies for what is `left`. Where it is too long, only those
/// are shown, and where they are too, nothing.
pub fn fitted(shape: Shape, left: Option<&Board>, width: u16, rows: usize, theme: Theme) -> Vec<Line<'static>> {
    let table = ChaseTable::new(shape);
    let is_used = |remedy: &Remedy| left.is_some_and(|left| table.applies(remedy, left));
    let entries = |spacing, only_used: bool| {
        let shown = table.remedies.iter().filter(|remedy| !only_used || is_used(remedy));
        Vec::from_iter(shown.map(|remedy| entry(remedy, is_used(remedy), spacing, theme)))
    };
    let headed = |entries: Vec<_>| [vec![Line::styled("  lights left → columns", theme.muted())], entries].concat();
    let flowed = |entries: Vec<Line<'static>>| {
        let is_cut = entries.iter().any(|entry| entry.width() > width.into());
        if is_cut { Vec::new() } else { wrap(&entries.into_iter().flat_map(|entry| entry.spans).collect(), width) }
    };
    let layouts = [
        headed(entries(Spacing::Airy, false)),
        headed(entries(Spacing::Tight, false)),
        flowed(entries(Spacing::Tight, false)),
        flowed(entries(Spacing::Tight, true)),
    ];
    let fits =
        |lines: &Vec<Line>| lines.len() <= rows && lines.iter().all(|line| (1..=width.into()).contains(&line.width()));
    layouts.into_iter().find(fits).unwrap_or_default()
}

fn entry(Remedy { left, press }: &Remedy, is_used: bool, spacing: Spacing, theme: Theme) -> Line<'static> {
    let (shape, is_airy) = (left.shape(), spacing == Spacing::Airy);
    let gap = if is_airy && shape.width() <= WIDEST_SPACED && !shape.wraps() { " " } else { "" };
    let (indent, slash, arrow) = if is_airy { (" ", " / ", " →  ") } else { ("", "/", "→") };
    let lights = |y: usize| {
        (0..shape.width()).map(move |x| match left.is_lit(Cell { x, y }) {
            true => Span::styled(format!("■{gap}"), theme.accent()),
            false => Span::styled(format!("·{gap}"), theme.muted()),
        })
    };
    let mut spans = vec![Span::styled(if is_used { "▸" } else { " " }, theme.accent()), indent.into()];
    if shape.wraps() {
        spans.extend(lights(0).chain([slash.into()]));
    }
    spans.extend(lights(shape.height() - 1));
    let keys = Vec::from_iter((0..=usize::from(shape.wraps())).map(|y| columns(press, y, spacing))).join(slash);
    let keys = if is_used { Span::styled(keys, theme.focus()) } else { keys.into() };
    spans.extend([Span::styled(arrow, theme.muted()), keys]);
    spans.extend((!is_airy).then(|| " ".into()));
    spans.into()
}

fn columns(press: &Board, y: usize, spacing: Spacing) -> String {
    let columns: Vec<_> = press.lit().filter(|key| key.y == y).map(|key| (key.x + 1).to_string()).collect();
    match (spacing, columns.len()) {
        (Spacing::Tight, 0) => "-".into(),
        (Spacing::Tight, _) => columns.join(","),
        (Spacing::Airy, 0) => "none".into(),
        (Spacing::Airy, 1..=3) => listed(columns, "and"),
        (Spacing::Airy, _) => columns.join(" "),
    }
}
