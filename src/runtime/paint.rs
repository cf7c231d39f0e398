//! Turns the difference between two frames into few bytes.
//!
//! ratatui's backend sends both colours whenever either changes, an absolute position for every jump, and 25 bytes
//! for a frame that has not changed. On a slow link each of those costs frames.

use std::fmt::Write;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Position;
use ratatui::style::{Color, Modifier};

const CLEAR: &str = "\x1b[m\x1b[2J";
const MODIFIERS: [(Modifier, u8); 6] = [
    (Modifier::BOLD, 1),
    (Modifier::DIM, 2),
    (Modifier::ITALIC, 3),
    (Modifier::UNDERLINED, 4),
    (Modifier::REVERSED, 7),
    (Modifier::CROSSED_OUT, 9),
];

/// What turns a terminal that shows `before`, or anything at all for `None`, into one that shows `after`.
pub fn changes(before: Option<&Buffer>, after: &Buffer) -> String {
    let mut painter = Painter::default();
    let blank;
    let before = match before.filter(|before| before.area == after.area) {
        Some(before) => before,
        None => {
            painter.text.push_str(CLEAR);
            blank = Buffer::empty(after.area);
            &blank
        }
    };
    for (x, y, cell) in before.diff_iter(after) {
        if !(is_blank(cell) && is_blank(&before[(x, y)])) {
            painter.put(Position::new(x, y), cell);
        }
    }
    painter.dip(Pen::default());
    painter.text
}

/// A space shows nothing of its foreground colour.
fn is_blank(cell: &Cell) -> bool {
    cell.symbol() == " " && Pen::of(cell).shows_as_blank()
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Pen {
    foreground: Color,
    background: Color,
    modifier: Modifier,
}

impl Pen {
    fn of(cell: &Cell) -> Self {
        Self { foreground: cell.fg, background: cell.bg, modifier: cell.modifier }
    }

    fn shows_as_blank(self) -> bool {
        self.background == Color::Reset && !self.marks_spaces()
    }

    fn marks_spaces(self) -> bool {
        self.modifier.intersects(Modifier::REVERSED | Modifier::UNDERLINED | Modifier::CROSSED_OUT)
    }
}

#[derive(Default)]
struct Painter {
    text: String,
    pen: Pen,
    cursor: Option<Position>,
}

impl Painter {
    fn put(&mut self, place: Position, cell: &Cell) {
        let _ = match self.cursor.filter(|cursor| cursor.y == place.y).and_then(|cursor| place.x.checked_sub(cursor.x))
        {
            Some(0) => Ok(()),
            Some(1) => write!(self.text, "\x1b[C"),
            Some(gap) => write!(self.text, "\x1b[{gap}C"),
            None => write!(self.text, "\x1b[{};{}H", place.y + 1, place.x + 1),
        };
        let (pen, symbol) = (Pen::of(cell), cell.symbol());
        let only_background_shows = symbol == " " && !pen.marks_spaces() && !self.pen.marks_spaces();
        self.dip(if only_background_shows { Pen { background: pen.background, ..self.pen } } else { pen });
        self.text.push_str(symbol);
        // Terminals disagree on the width of these, so what follows is placed anew.
        let is_of_doubtful_width =
            symbol.len() > 3 || unicode_width::UnicodeWidthStr::width(symbol) != 1 || "●■▲◆★▼◐○".contains(symbol);
        self.cursor = (!is_of_doubtful_width).then_some(Position::new(place.x + 1, place.y));
    }

    fn dip(&mut self, pen: Pen) {
        if pen == self.pen {
            return;
        }
        self.text.push_str("\x1b[");
        if !pen.modifier.contains(self.pen.modifier) || pen == Pen::default() {
            self.text.push_str("0;");
            self.pen = Pen::default();
        }
        for (_, code) in MODIFIERS.iter().filter(|(modifier, _)| (pen.modifier - self.pen.modifier).contains(*modifier))
        {
            let _ = write!(self.text, "{code};");
        }
        for (base, before, after) in
            [(30, self.pen.foreground, pen.foreground), (40, self.pen.background, pen.background)]
        {
            let _ = match after {
                _ if before == after => Ok(()),
                Color::Indexed(index @ 0..8) => write!(self.text, "{};", base + index),
                Color::Indexed(index @ 8..16) => write!(self.text, "{};", base + 52 + index),
                Color::Indexed(index) => write!(self.text, "{};5;{index};", base + 8),
                // Themes hand out only indexed colours.
                _ => write!(self.text, "{};", base + 9),
            };
        }
        self.text.truncate(self.text.trim_end_matches(';').len());
        self.text.push('m');
        self.pen = pen;
    }
}

#[cfg(test)]
mod tests {
    use ratatui::layout::Rect;

    use super::*;
    use crate::engine::dice::Dice;

    #[test]
    fn an_unchanged_frame_costs_nothing() {
        let frame = Buffer::with_lines(["ab", "cd"]);
        assert_eq!(changes(Some(&frame), &frame), "");
    }

    #[test]
    fn a_terminal_ends_up_showing_each_random_frame() {
        let colors = [(Color::Reset, vt100::Color::Default)]
            .into_iter()
            .chain([3, 12, 200].map(|index| (Color::Indexed(index), vt100::Color::Idx(index))));
        let colors: Vec<_> = colors.collect();
        let seen_as = |color| colors.iter().find(|pair| pair.0 == color).unwrap().1;
        let (mut dice, mut terminal, mut before) =
            (Dice::seeded(1), vt100::Parser::new(4.try_into().unwrap(), 9.try_into().unwrap(), 0), None);
        let mut frame = Buffer::empty(Rect::new(0, 0, 9, 4));
        for _ in 0..300 {
            for _ in 0..8 {
                let cell = &mut frame.content[dice.below(36)];
                cell.set_char([' ', ' ', 'a', '●', '▀'][dice.below(5)])
                    .set_fg(colors[dice.below(4)].0)
                    .set_bg(colors[dice.below(2)].0);
                cell.modifier = [Modifier::empty(), Modifier::BOLD, Modifier::REVERSED][dice.below(3)];
            }
            terminal.process(changes(before.as_ref(), &frame).as_bytes());
            for place in frame.area.positions() {
                let (cell, seen) = (&frame[place], terminal.screen().cell(place.y, place.x).unwrap());
                assert_eq!((seen.contents().trim(), seen.bgcolor()), (cell.symbol().trim(), seen_as(cell.bg)));
                assert_eq!(seen.inverse(), cell.modifier == Modifier::REVERSED);
                if cell.symbol() != " " || seen.inverse() {
                    assert_eq!((seen.fgcolor(), seen.bold()), (seen_as(cell.fg), cell.modifier == Modifier::BOLD));
                }
            }
            before = Some(frame.clone());
        }
    }
}
