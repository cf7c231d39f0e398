//! The rows of the two tables, and the card of the chosen one.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::Table;
use crate::engine::life::hunt::Specimen;
use crate::engine::text::{capitalized, printable, sentence, shortened};
use crate::ui::Context;
use crate::ui::life::canvas::SURVIVOR;
use crate::ui::life::thumbnail::thumbnail;
use crate::ui::theme::Theme;
use crate::ui::widgets::list::List;
use crate::ui::widgets::{draw_centered, draw_lines, panel, wrap_all};

pub fn draw_rows(rows: &[Specimen], selected: usize, table: Table, area: Rect, frame: &mut Buffer, cx: &Context) {
    let [heading, list] = area.layout(&Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]));
    let shows_frequency = table == Table::Finds && area.width >= 46;
    let columns = |name: &str, count: &str, frequency: &str| {
        let numbers = if shows_frequency { format!("{count:>8}{frequency:>13} ") } else { format!("{count:>10} ") };
        let width = usize::from(area.width).saturating_sub(numbers.len() + 2);
        let name = if name.chars().count() > width { format!("{name:.0$}…", width - 1) } else { name.to_owned() };
        format!("{name:width$}{numbers}")
    };
    let order = if table == Table::Finds { "Rarest first" } else { "Commonest first" };
    draw_lines(&[Line::styled(format!("  {}", columns(order, "Seen", "How often")), cx.theme.muted())], heading, frame);
    let line = |(at, row): (usize, &Specimen)| {
        let (count, frequency) = match &row.sighting {
            Some(sighting) => (shortened(&sighting.count, 7), sighting.frequency()),
            None => ("not yet".to_owned(), String::new()),
        };
        let (mark, style) = match &row.sighting {
            _ if at == selected => ("▸ ", cx.theme.focus()),
            None => ("  ", cx.theme.muted()),
            Some(_) if table == Table::Collection => ("✓ ", Style::new()),
            Some(_) if row.is_lively() => ("  ", cx.theme.good()),
            Some(_) => ("  ", Style::new()),
        };
        let words = columns(&capitalized(&row.label()), &count, &frequency);
        Line::from(vec![Span::styled(mark, cx.theme.accent()), Span::styled(words, style)])
    };
    List::of(Some(selected), rows.iter().enumerate().map(line)).draw(list, frame, cx);
}

fn kind(row: &Specimen, theme: Theme) -> Line<'static> {
    match row.name {
        Some(_) => capitalized(&row.kind()).into(),
        None => Line::styled(format!("{:.56}", printable(&row.apgcode)), theme.muted()),
    }
}

fn first_soup(row: &Specimen, theme: Theme) -> Line<'static> {
    match &row.sighting {
        Some(sighting) => {
            vec![Span::styled("First in ", theme.muted()), printable(&sighting.soup.to_string()).into()].into()
        }
        None => Line::styled("Still to be found.", theme.muted()),
    }
}

fn draw_picture(row: &Specimen, area: Rect, frame: &mut Buffer, theme: Theme) {
    let style = if row.sighting.is_some() { theme.ink(SURVIVOR) } else { theme.faint() };
    let lines = thumbnail(&row.cells().unwrap_or_default(), area.as_size(), true, theme.glyphs);
    draw_centered(&Vec::from_iter(lines.into_iter().map(|line| Line::styled(line, style))), area, frame);
}

pub fn draw_card(row: &Specimen, area: Rect, frame: &mut Buffer, theme: Theme) {
    let inside = panel(&capitalized(&row.label()), area, frame, theme).inner(Margin::new(1, 0));
    let tally = row.sighting.as_ref().map(|sighting| sentence(sighting.tally()).into());
    let facts = Vec::from_iter([kind(row, theme)].into_iter().chain(tally).chain([first_soup(row, theme)]));
    let facts = wrap_all(&facts, inside.width);
    // The picture stays put as the numbers under it grow.
    let rows = (facts.len() as u16).max(5);
    let [picture, words] = inside.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(rows)]));
    draw_picture(row, picture, frame, theme);
    draw_lines(&facts, words, frame);
}

/// The card, where there are only three rows for it.
pub fn draw_note(row: &Specimen, area: Rect, frame: &mut Buffer, theme: Theme) {
    let [picture, words] = area.layout(&Layout::horizontal([Constraint::Length(9), Constraint::Fill(1)]).spacing(1));
    draw_picture(row, picture, frame, theme);
    let facts = wrap_all(&[first_soup(row, theme), kind(row, theme)], words.width);
    draw_lines(&facts, Rect { y: words.y + 1, height: words.height.saturating_sub(1), ..words }, frame);
}
