//! The solutions side by side.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect, Size};
use ratatui::text::Line;

use crate::engine::lights::{Grid, GridGame};
use crate::engine::text::counted;
use crate::ui::lights::keypad::BLUE;
use crate::ui::lights::miniature;
use crate::ui::theme::Theme;
use crate::ui::widgets::{centered, draw_lines, panel, wrap};

const MOST_SHOWN: usize = 4;
/// Between two solutions.
const GAP: u16 = 3;

pub fn draw(game: &GridGame, area: Rect, frame: &mut Buffer, theme: Theme) {
    let Some(solutions) = (if game.is_won() { game.solutions_from_start() } else { game.solutions() }) else { return };
    let abreast = (area.width - 2) / (game.board().shape().width() as u16 + GAP);
    let ranking = solutions.ranked_at_once(MOST_SHOWN.min(abreast.into()));
    let (shown, all) = (Vec::from_iter(ranking.solutions()), game.rules().solution_count_in_words(solutions.nullity()));
    let title = match game.rules().solution_count(solutions.nullity()) {
        Some(1) => "The only solution".into(),
        Some(count) if count == shown.len() as u64 => format!("All {all} solutions"),
        _ if ranking.is_proven => format!("The shortest {} of {all}", shown.len()),
        _ => format!("The best {} found, of {all}", shown.len()),
    };
    let inside = panel(&title, area, frame, theme);
    let moral = match solutions.nullity() {
        0 => {
            if game.rules().is_classic() {
                "At this size, every board has exactly one solution."
            } else {
                "Under these rules, every board has exactly one solution."
            }
        }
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
        let lines = exhibit(presses, presses.total() == shown[0].total(), room, theme);
        draw_lines(&lines, centered(place, place.width, lines.len() as u16), frame);
    }
}

fn exhibit(presses: &Grid, is_shortest: bool, room: Size, theme: Theme) -> Vec<Line<'static>> {
    let length = Some(counted(presses.total(), "press", "presses")).filter(|text| text.len() <= room.width.into());
    let style = if is_shortest { theme.good() } else { theme.muted() };
    let mut picture = miniature::draw(presses, BLUE, room, theme);
    if picture.len() > room.height.into() {
        picture.truncate(usize::from(room.height) - 1);
        picture.push(Line::styled("and so on", theme.muted()));
    }
    let heading = [Line::styled(length.unwrap_or_else(|| presses.total().to_string()), style), Line::default()];
    heading.into_iter().chain(picture).map(Line::centered).collect()
}
