//! Turns the difference between two frames into few bytes.
//!
//! ratatui's backend sends both colours whenever either changes, an absolute position for every jump, and 25 bytes
//! for a frame that has not changed. On a slow link each of those costs frames.

use std::ops::Range;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier};

const CLEAR: &str = "\x1b[m\x1b[2J";
const MODIFIERS: [(Modifier, u16); 6] = [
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
    /// The frame that is being sent. Only the remaining rows are still its own.
    target: Buffer,
    must_clear: bool,
    remaining: Range<u16>,
    /// Where the cursor is to rest, and where it does if that is known.
    focus: Option<Position>,
    cursor: Option<Position>,
}

impl FrameDiff {
    pub fn set_target(&mut self, frame: Buffer) {
        if self.shown.area != frame.area {
            (self.shown, self.must_clear) = (Buffer::empty(frame.area), true);
        }
        self.remaining = 0..frame.area.height;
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
        let width = usize::from(self.target.area.width);
        while painter.text.len() < enough
            && let Some(y) = self.remaining.next()
        {
            let [shown, target] =
                [&mut self.shown, &mut self.target].map(|it| &mut it.content[usize::from(y) * width..][..width]);
            if painter.put_row(y, shown, target) {
                shown.swap_with_slice(target);
            }
        }
        if self.is_finished() {
            self.target = Buffer::default();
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
#[inline(always)]
fn surely_narrow(cell: &Cell) -> Option<char> {
    let is_narrow =
        |mark: &char| matches!(mark, ' '..='~' | '·' | '₀'..='₉' | '⊕' | '─'..='▟' | '\u{2800}'..='\u{28ff}');
    cell.symbol().parse().ok().filter(is_narrow)
}

/// The colours are indexed, as themes hand out no others.
#[derive(Clone, Copy, Default, PartialEq)]
struct Pen {
    foreground: Option<u8>,
    background: Option<u8>,
    modifier: Modifier,
}

impl Pen {
    fn of(cell: &Cell) -> Self {
        let index = |color| if let Color::Indexed(index) = color { Some(index) } else { None };
        Self { foreground: index(cell.fg), background: index(cell.bg), modifier: cell.modifier }
    }

    fn shows_as_blank(self) -> bool {
        self.background.is_none() && !self.marks_spaces()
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
    /// Writes the cells that differ, and says whether there were any.
    ///
    /// ratatui's comparison measures the width of every cell, so it takes over only at one that may be wide.
    fn put_row(&mut self, y: u16, shown: &[Cell], target: &[Cell]) -> bool {
        let length = self.text.len();
        for (x, (old, new)) in (0..).zip(shown.iter().zip(target)) {
            let Some((old_mark, mark)) = surely_narrow(old).zip(surely_narrow(new)) else {
                self.put_measured(Position::new(x, y), [shown, target].map(|row| &row[x.into()..]));
                break;
            };
            let (old_pen, pen) = (Pen::of(old), Pen::of(new));
            if old_mark != mark
                || (old_pen != pen && !(mark == ' ' && old_pen.shows_as_blank() && pen.shows_as_blank()))
            {
                self.prepare(Position::new(x, y), pen, mark == ' ');
                self.text.push(mark);
                self.cursor = Some(Position::new(x + 1, y));
            }
        }
        self.text.len() > length
    }

    /// The same for the rest of a row, with cells of any width.
    fn put_measured(&mut self, start: Position, rows: [&[Cell]; 2]) {
        let area = Rect::new(start.x, start.y, rows[0].len() as u16, 1);
        let [shown, target] = rows.map(|row| Buffer { area, content: row.to_vec() });
        for (x, y, cell) in
            shown.diff_iter(&target).filter(|&(x, y, cell)| !(is_blank(cell) && is_blank(&shown[(x, y)])))
        {
            self.prepare(Position::new(x, y), Pen::of(cell), cell.symbol() == " ");
            self.text.push_str(cell.symbol());
            self.cursor = surely_narrow(cell).map(|_| Position::new(x + 1, y));
        }
    }

    /// Gets ready to write a character.
    #[inline(always)]
    fn prepare(&mut self, place: Position, pen: Pen, is_space: bool) {
        if self.cursor != Some(place) {
            self.go_to(place);
        }
        let only_background_shows = is_space && !pen.marks_spaces() && !self.pen.marks_spaces();
        self.set_pen(if only_background_shows { Pen { background: pen.background, ..self.pen } } else { pen });
    }

    fn go_to(&mut self, place: Position) {
        match self.cursor.filter(|cursor| cursor.y == place.y).and_then(|cursor| place.x.checked_sub(cursor.x)) {
            Some(0) => {}
            Some(1) => self.text.push_str("\x1b[C"),
            Some(gap) => self.begin().argument(gap).end('C'),
            None => self.begin().argument(place.y + 1).argument(place.x + 1).end('H'),
        }
    }

    fn set_pen(&mut self, pen: Pen) {
        if pen == self.pen {
            return;
        }
        self.begin();
        if !pen.modifier.contains(self.pen.modifier) || pen == Pen::default() {
            self.argument(0).pen = Pen::default();
        }
        if pen.modifier != self.pen.modifier {
            let added = pen.modifier - self.pen.modifier;
            for (_, code) in MODIFIERS.into_iter().filter(|&(modifier, _)| added.contains(modifier)) {
                self.argument(code);
            }
        }
        self.change_color(30, self.pen.foreground, pen.foreground);
        self.change_color(40, self.pen.background, pen.background);
        self.end('m');
        self.pen = pen;
    }

    #[inline(always)]
    fn change_color(&mut self, base: u16, before: Option<u8>, after: Option<u8>) {
        match after.map(u16::from) {
            _ if before == after => self,
            Some(index @ 0..8) => self.argument(base + index),
            Some(index @ 8..16) => self.argument(base + 52 + index),
            Some(index) => self.argument(base + 8).argument(5).argument(index),
            None => self.argument(base + 9),
        };
    }

    /// Begins a control sequence. A shaded picture has thousands, for which `write!` is too slow.
    #[inline(always)]
    fn begin(&mut self) -> &mut Self {
        self.text.push_str("\x1b[");
        self
    }

    #[inline(always)]
    fn argument(&mut self, number: u16) -> &mut Self {
        for unit in [10_000, 1000, 100, 10, 1] {
            if number >= unit || unit == 1 {
                self.text.push(char::from(b'0' + (number / unit % 10) as u8));
            }
        }
        self.text.push(';');
        self
    }

    #[inline(always)]
    fn end(&mut self, letter: char) {
        self.text.truncate(self.text.len() - usize::from(self.text.ends_with(';')));
        self.text.push(letter);
    }
}

#[cfg(test)]
mod tests {
    use unicode_width::UnicodeWidthStr;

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
    fn wide_characters_come_and_go_among_narrow_ones() {
        let mut terminal = vt100::Parser::new(2.try_into().unwrap(), 9.try_into().unwrap(), 0);
        let (mut dice, mut diff) = (Dice::seeded(2), FrameDiff::default());
        for _ in 0..300 {
            let (mut frame, mut lines) = (Buffer::empty(Rect::new(0, 0, 9, 2)), Vec::new());
            for y in 0..2 {
                let mut line = String::new();
                while line.width() < 9 {
                    line.push(['a', ' ', '⠿', '生', '命'][dice.below(if line.width() < 8 { 5 } else { 3 })]);
                }
                frame.set_string(0, y, &line, [Modifier::empty(), Modifier::BOLD][dice.below(2)]);
                lines.push(line.trim_end().to_owned());
            }
            diff.set_target(frame);
            let enough = [1, usize::MAX][dice.below(2)];
            terminal.process(diff.next_part(enough).as_bytes());
            if diff.is_finished() {
                let seen = terminal.screen().contents();
                assert_eq!(Vec::from_iter(seen.lines().map(str::trim_end)), lines);
            }
        }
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
