//! A row of small pictures, one for each kind of object, with their counts under them.

use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::Line;

use crate::engine::life::census::Species;
use crate::ui::Context;
use crate::ui::life::canvas::SURVIVOR;
use crate::ui::life::thumbnail::thumbnail;
use crate::ui::regions::Target;
use crate::ui::widgets::{draw_centered, draw_lines};

type Tally<'a> = [(&'a Arc<Species>, u64)];

/// How many of the `spare` rows it takes. With few, it is the counts alone.
pub fn rows(tally: &Tally, spare: u16) -> u16 {
    let is_tall = |(species, _): &(&Arc<Species>, u64)| species.cells.iter().any(|&(_, y)| y >= 12);
    match spare {
        _ if tally.is_empty() => 0,
        ..3 => 1,
        _ => spare.min(4 + u16::from(tally.iter().any(is_tall))),
    }
}

/// It turns a page at a time, to the one that has the chosen kind.
pub fn draw(tally: &Tally, chosen: Option<usize>, area: Rect, frame: &mut Buffer, cx: &Context) {
    let shelf = area.inner(Margin::new(1, 0));
    let label = |kind: usize| format!(" {} ", tally[kind].0.counted(tally[kind].1));
    let (mut cards, mut x) = (Vec::new(), shelf.x);
    for kind in 0..tally.len() {
        let width = (label(kind).len() as u16).min(shelf.width);
        if x + width > shelf.right() {
            if kind > chosen.unwrap_or(0) {
                break;
            }
            (cards, x) = (Vec::new(), shelf.x);
        }
        cards.push((kind, Rect { x, width, ..shelf }));
        x += width;
    }
    for &(kind, card) in &cards {
        let [picture, words] = card.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]));
        let lines = thumbnail(&tally[kind].0.cells, picture.inner(Margin::new(1, 0)).as_size(), false, cx.theme.glyphs);
        draw_centered(
            &Vec::from_iter(lines.into_iter().map(|line| Line::styled(line, cx.theme.ink(SURVIVOR)))),
            picture,
            frame,
        );
        let is_chosen = chosen == Some(kind);
        draw_lines(&[Line::styled(label(kind), if is_chosen { cx.theme.focus() } else { Style::new() })], words, frame);
        cx.on_click(card, Target::Row(kind));
        if is_chosen {
            cx.focus(words);
        }
    }
    if let (Some(&(first, _)), Some(&(last, _))) = (cards.first(), cards.last()) {
        for (_, mark, x) in
            [(first > 0, "‹", area.x), (last + 1 < tally.len(), "›", shelf.right())].into_iter().filter(|it| it.0)
        {
            draw_lines(&[Line::styled(mark, cx.theme.accent())], Rect::new(x, area.bottom() - 1, 1, 1), frame);
        }
    }
}
