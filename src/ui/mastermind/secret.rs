//! A secret alone and large, under a heading and over some advice.

use ratatui::buffer::Buffer;
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::board;
use super::pegs::{PegStyle, Socket};
use super::scale::Scale;
use crate::ui::Context;
use crate::ui::widgets::{centered, draw_lines, wrap_all};

pub struct SecretView {
    pub heading: String,
    pub cells: Vec<Socket>,
    /// The slot in hand, while the secret is being set.
    pub cursor: Option<usize>,
    pub advice: Vec<Line<'static>>,
}

/// Each line of `text` as a line of advice.
pub fn advice(text: &str, cx: &Context) -> Vec<Line<'static>> {
    text.lines().map(|line| Line::styled(line.to_owned(), cx.theme.muted())).collect()
}

impl SecretView {
    pub fn draw(self, scale: Scale, area: Rect, frame: &mut Buffer, look: PegStyle, cx: &Context) {
        let Self { heading, cells, cursor, advice } = self;
        let scale = scale.max(Scale::Round);
        let advice = wrap_all(&Vec::from_iter(advice.into_iter().map(Line::centered)), area.width);
        let heights = [2, scale.pitch() + 1, advice.len() as u16];
        let [top, pegs, bottom] = centered(area, area.width, heights.iter().sum()).layout(&Layout::vertical(heights));
        Line::styled(heading, cx.theme.accent()).centered().render(top, frame);
        let x = centered(pegs, scale.width(cells.len(), look), 1).x;
        scale.draw(&cells, cursor, (x, pegs.y + 1), pegs, frame, look);
        draw_lines(&advice, bottom, frame);
        match cursor {
            Some(cursor) => {
                board::declare_slots(cells.len(), cursor, |slot| scale.place(slot, (x, pegs.y + 1), look), cx)
            }
            None => cx.focus(top),
        }
    }
}
