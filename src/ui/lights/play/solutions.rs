//! The solutions side by side.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect, Size};
use ratatui::text::Line;

use super::explain::subject;
use crate::engine::lights::{Board, Game, Solutions};
use crate::engine::text::{counted, grouped};
use crate::ui::lights::keypad::BLUE;
use crate::ui::lights::miniature;
use crate::ui::theme::Theme;
use crate::ui::widgets::{centered, draw_lines, panel, wrap};

const MOST_SHOWN: usize = 4;
/// Between two solutions.
const GAP: u16 = 3;

pub fn draw(game: &Game, area: Rect, frame: &mut Buffer, theme: Theme) {
    let Ok(solutions) = Solutions::of(&subject(game)) else { return };
    let abreast = (area.width - 2) / (game.board().shape().width() as u16 + GAP);
    let shown = solutions.few_shortest(MOST_SHOWN.min(abreast.into()));
    let title = match 1_usize << solutions.nullity() {
        1 => "The only solution".into(),
        all if all == shown.len() => format!("All {all} solutions"),
        all => format!("The shortest {} of {}", shown.len(), grouped(all)),
    };
    let inside = panel(&title, area, frame, theme);
    let moral = match solutions.nullity() {
        0 => "At this size, every board has exactly one solution.",
        _ => "Any two differ by a set of presses that changes no light.",
    };
    let moral = wrap(&Line::styled(moral, theme.muted()).centered(), inside.width - 2);
    let is_spare = usize::from(inside.height) > game.board().shape().height() + 6;
    let foot = Constraint::Length(if is_spare { moral.len() as u16 + 1 } else { 0 });
    let [gallery, foot] = inside.layout(&Layout::vertical([Constraint::Fill(1), foot]));
    draw_lines(&moral, foot.inner(Margin::new(1, 0)), frame);
    let places = Layout::horizontal(shown.iter().map(|_| Constraint::Fill(1))).split(gallery);
    let room = Size::new(gallery.width / shown.len().max(1) as u16 - GAP, gallery.height - 2);
    for (presses, &place) in shown.iter().zip(places.iter()) {
        let lines = exhibit(presses, presses.count() == shown[0].count(), room, theme);
        draw_lines(&lines, centered(place, place.width, lines.len() as u16), frame);
    }
}

fn exhibit(presses: &Board, is_shortest: bool, room: Size, theme: Theme) -> Vec<Line<'static>> {
    let length = Some(counted(presses.count(), "press", "presses")).filter(|text| text.len() <= room.width.into());
    let style = if is_shortest { theme.good() } else { theme.muted() };
    let mut picture = miniature::draw(presses, BLUE, room, theme);
    if picture.len() > room.height.into() {
        picture.truncate(usize::from(room.height) - 1);
        picture.push(Line::styled("and so on", theme.muted()));
    }
    let heading = [Line::styled(length.unwrap_or_else(|| presses.count().to_string()), style), Line::default()];
    heading.into_iter().chain(picture).map(Line::centered).collect()
}
