//! The levels, pictured as the keys of a board: lit once solved, and a padlock until they may be played.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::{Clear, Widget};

use super::keypad::{self, KeyMark, Keypad, Pointer, Viewport};
use crate::engine::lights::{Cell, Grid, Rules, Shape};
use crate::profile::lights::Ladder;
use crate::ui::Context;
use crate::ui::regions::Target;
use crate::ui::theme::Theme;
use crate::ui::widgets::draw_lines;

const SHAPE: Shape = Shape::CLASSIC;

fn level_at(cell: Cell) -> usize {
    cell.y * SHAPE.width() + cell.x + 1
}

pub fn draw(ladder: &Ladder, chosen: usize, area: Rect, frame: &mut Buffer, cx: &Context) {
    let theme = cx.theme;
    let solved =
        Grid::of(&Rules::classic(SHAPE), SHAPE.cells().filter(|&cell| ladder.solved(level_at(cell)).is_some()));
    let number = |cell| {
        let level = level_at(cell);
        let star = if ladder.has_star(level) { "★" } else { "" };
        Some(KeyMark { sign: format!("{level}{star}"), color: None })
    };
    let mut view = Viewport::default();
    view.cursor = SHAPE.cells().nth(chosen - 1).unwrap_or_default();
    let keypad = Keypad { pointer: Pointer::Key, mark: &number, ..Keypad::plain(&solved) };
    for (cell, place) in keypad.draw(&mut view, area, frame, theme) {
        cx.on_click(place, Target::Level(level_at(cell)));
    }
    for cell in SHAPE.cells().filter(|&cell| level_at(cell) > ladder.reached()) {
        draw_padlock(level_at(cell), keypad::face(SHAPE, cell, area), frame, theme);
    }
}

/// A key of one row has room for the padlock's body alone.
fn draw_padlock(level: usize, key: Rect, frame: &mut Buffer, theme: Theme) {
    let body = format!("[{level}]");
    let shackle = if level < 10 { "╭─╮" } else { "╭──╮" };
    let rows = match key.height {
        _ if usize::from(key.width) < body.len() => vec!["-".into()],
        1 => vec![body],
        _ => vec![shackle.into(), body],
    };
    let lines: Vec<_> = rows.into_iter().map(|row| Line::styled(row, theme.faint()).centered()).collect();
    Clear.render(key, frame);
    draw_lines(&lines, key, frame);
}
