//! Turns the difference between two frames into few bytes.
//!
//! ratatui's backend sends both colours whenever either changes, an absolute position for every jump, and 25 bytes
//! for a frame that has not changed. On a slow link each of those costs frames.

use std::collections::VecDeque;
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

/// What the terminal shows, on its way to a frame. A frame can be sent in parts, and given up for a newer one.
#[derive(Default)]
pub struct FrameDiff {
    /// What the terminal shows. It is empty while that is not known.
    shown: Buffer,
    /// The frame that is being sent. It is empty once all of it is shown.
    target: Buffer,
    must_clear: bool,
    /// The cells still to be sent, in order.
    remaining: VecDeque<Position>,
    /// Where the cursor is to rest, and where it does if that is known.
    focus: Option<Position>,
    cursor: Option<Position>,
}

impl FrameDiff {
    pub fn set_target(&mut self, frame: Buffer) {
        if self.shown.area != frame.area {
            (self.shown, self.must_clear) = (Buffer::empty(frame.area), true);
        }
        let shows = |&(x, y, cell): &(u16, u16, &Cell)| !(is_blank(cell) && is_blank(&self.shown[(x, y)]));
        self.remaining = self.shown.diff_iter(&frame).filter(shows).map(|(x, y, _)| Position::new(x, y)).collect();
        self.target = frame;
    }

    pub fn set_focus(&mut self, focus: Option<Position>) {
        self.focus = focus;
    }

    pub fn is_finished(&self) -> bool {
        self.remaining.is_empty()
    }

    /// The next whole rows, until there are `enough` bytes, and then the way back to the focus.
    pub fn next_part(&mut self, enough: usize) -> String {
        let mut painter = Painter::default();
        if std::mem::take(&mut self.must_clear) {
            painter.text.push_str(CLEAR);
        }
        while let Some(&Position { y, .. }) = self.remaining.front().filter(|_| painter.text.len() < enough) {
            while let Some(place) = self.remaining.pop_front_if(|place| place.y == y) {
                painter.put(place, &self.target[place]);
            }
        }
        if let Some(next) = self.remaining.front() {
            let sent = ..self.target.index_of(0, next.y);
            self.shown.content[sent].clone_from_slice(&self.target.content[sent]);
        } else if self.target.area == self.shown.area {
            self.shown = std::mem::take(&mut self.target);
        }
        painter.set_pen(Pen::default());
        if let Some(focus) = self.focus.filter(|_| !painter.text.is_empty() || self.cursor != self.focus) {
            painter.go_to(focus);
        }
        self.cursor = self.focus;
        painter.text
    }
}

/// A space shows nothing of its foreground colour.
fn is_blank(cell: &Cell) -> bool {
    cell.symbol() == " " && Pen::of(cell).shows_as_blank()
}

/// Text, equations, lines, blocks and braille. Terminals disagree on the width of pegs and much else, so what follows
/// those is placed anew.
fn is_surely_narrow(symbol: &str) -> bool {
    matches!(symbol.parse(), Ok(' '..='~' | '·' | '₀'..='₉' | '⊕' | '─'..='▟' | '\u{2800}'..='\u{28ff}'))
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
    fn go_to(&mut self, place: Position) {
        let _ = match self.cursor.filter(|cursor| cursor.y == place.y).and_then(|cursor| place.x.checked_sub(cursor.x))
        {
            Some(0) => Ok(()),
            Some(1) => write!(self.text, "\x1b[C"),
            Some(gap) => write!(self.text, "\x1b[{gap}C"),
            None => write!(self.text, "\x1b[{};{}H", place.y + 1, place.x + 1),
        };
    }

    fn put(&mut self, place: Position, cell: &Cell) {
        self.go_to(place);
        let (pen, symbol) = (Pen::of(cell), cell.symbol());
        let only_background_shows = symbol == " " && !pen.marks_spaces() && !self.pen.marks_spaces();
        self.set_pen(if only_background_shows { Pen { background: pen.background, ..self.pen } } else { pen });
        self.text.push_str(symbol);
        self.cursor = is_surely_narrow(symbol).then_some(Position::new(place.x + 1, place.y));
    }

    fn set_pen(&mut self, pen: Pen) {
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
        let mut diff = FrameDiff::default();
        let sizes = [(); 2].map(|()| {
            diff.set_target(Buffer::with_lines(["ab", "cd"]));
            diff.set_focus(Some(Position::new(1, 0)));
            diff.next_part(usize::MAX).len()
        });
        assert!(matches!(sizes, [1..=99, 0]));
    }

    #[test]
    fn a_terminal_shows_each_finished_frame_whatever_was_given_up_before() {
        let colors = [(Color::Reset, vt100::Color::Default)]
            .into_iter()
            .chain([3, 12, 200].map(|index| (Color::Indexed(index), vt100::Color::Idx(index))));
        let colors: Vec<_> = colors.collect();
        let seen_as = |color| colors.iter().find(|pair| pair.0 == color).unwrap().1;
        let (mut dice, mut terminal, mut diff) = (
            Dice::seeded(1),
            vt100::Parser::new(4.try_into().unwrap(), 9.try_into().unwrap(), 0),
            FrameDiff::default(),
        );
        let mut frame = Buffer::empty(Rect::new(0, 0, 9, 4));
        for _ in 0..300 {
            for _ in 0..8 {
                let cell = &mut frame.content[dice.below(36)];
                cell.set_char([' ', ' ', 'a', '●', '▀'][dice.below(5)])
                    .set_fg(colors[dice.below(4)].0)
                    .set_bg(colors[dice.below(2)].0);
                cell.modifier = [Modifier::empty(), Modifier::BOLD, Modifier::REVERSED][dice.below(3)];
            }
            diff.set_target(frame.clone());
            let focus = Position::new(dice.below(9) as u16, dice.below(4) as u16);
            diff.set_focus(Some(focus));
            terminal.process(diff.next_part(dice.below(80)).as_bytes());
            assert_eq!(terminal.screen().cursor_position(), (focus.y, focus.x));
            if dice.below(2) == 0 {
                continue;
            }
            terminal.process(diff.next_part(usize::MAX).as_bytes());
            for place in frame.area.positions() {
                let (cell, seen) = (&frame[place], terminal.screen().cell(place.y, place.x).unwrap());
                assert_eq!((seen.contents().trim(), seen.bgcolor()), (cell.symbol().trim(), seen_as(cell.bg)));
                assert_eq!(seen.inverse(), cell.modifier == Modifier::REVERSED);
                if cell.symbol() != " " || seen.inverse() {
                    assert_eq!((seen.fgcolor(), seen.bold()), (seen_as(cell.fg), cell.modifier == Modifier::BOLD));
                }
            }
        }
    }
}
