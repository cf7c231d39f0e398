//! The sizes that a row of pegs comes in.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::pegs::{Face, PegStyle, Socket};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scale {
    /// Like `Tight`, but the reply is in words alone.
    Bare,
    Tight,
    Plain,
    /// Like `Chip`, but narrower.
    Slim,
    /// One filled line, with an empty one above it.
    Chip,
    Round,
    Huge,
}

impl Scale {
    pub const LARGEST_FIRST: [Self; 7] =
        [Self::Huge, Self::Round, Self::Chip, Self::Slim, Self::Plain, Self::Tight, Self::Bare];

    /// Lines for each row.
    pub fn pitch(self) -> u16 {
        match self {
            Self::Bare | Self::Tight | Self::Plain => 1,
            Self::Slim | Self::Chip => 2,
            Self::Round => 3,
            Self::Huge => 4,
        }
    }

    /// The line of a row that has its text.
    pub fn middle(self) -> u16 {
        self.pitch() / 2
    }

    /// A lone digit needs an odd width to stand in the middle.
    fn peg_width(self, look: PegStyle) -> u16 {
        match (self, look.shapes) {
            (Self::Bare | Self::Tight | Self::Plain, _) => 2,
            (Self::Slim, _) | (Self::Chip, false) => 3,
            (Self::Chip | Self::Round, true) => 4,
            (Self::Round, false) => 5,
            (Self::Huge, true) => 6,
            (Self::Huge, false) => 7,
        }
    }

    fn step(self, look: PegStyle) -> u16 {
        self.peg_width(look) + if matches!(self, Self::Plain | Self::Round | Self::Huge) { 2 } else { 1 }
    }

    /// The width of so many cells, with room at both ends for the cursor's brackets.
    pub fn width(self, cells: usize, look: PegStyle) -> u16 {
        (cells as u16 - 1) * self.step(look) + self.peg_width(look) + 2
    }

    /// How far from the start of its row a cell begins.
    pub fn offset(self, slot: usize, look: PegStyle) -> u16 {
        1 + slot as u16 * self.step(look)
    }

    /// The place of a cell in a row that is drawn from `x`, with its text on line `y`.
    pub fn place(self, slot: usize, (x, y): (u16, u16), look: PegStyle) -> Rect {
        let rim = u16::from(self >= Self::Round);
        Rect::new(x + self.offset(slot, look), y.saturating_sub(rim), self.peg_width(look), 1 + 2 * rim)
    }

    /// Draws cells from `x`, with their text on line `y`. Only what is inside `clip` is drawn.
    pub fn draw(
        self,
        cells: &[Socket],
        cursor: Option<usize>,
        (x, y): (u16, u16),
        clip: Rect,
        frame: &mut Buffer,
        look: PegStyle,
    ) {
        let width = self.peg_width(look);
        let mut put = |line: Line, x: u16, y: Option<u16>| {
            if let Some(y) = y.filter(|y| (clip.top()..clip.bottom()).contains(y)) {
                line.render(Rect::new(x, y, width, 1).intersection(clip), frame);
            }
        };
        let left = |slot: usize| x + self.offset(slot, look);
        for (slot, &cell) in cells.iter().enumerate() {
            for (line, offset) in self.picture(cell, look).into_iter().zip(-1..) {
                put(line, left(slot), y.checked_add_signed(offset));
            }
        }
        if let Some(slot) = cursor {
            put(Span::styled("[", look.theme.accent()).into(), left(slot) - 1, Some(y));
            put(Span::styled("]", look.theme.accent()).into(), left(slot) + width, Some(y));
        }
    }

    /// The lines above, on and below a cell's text.
    pub fn picture(self, cell: Socket, look: PegStyle) -> [Line<'static>; 3] {
        let (theme, width) = (look.theme, usize::from(self.peg_width(look)));
        let alone = |line: Line<'static>| [Line::default(), line, Line::default()];
        let edge = |[left, middle, right]: [&str; 3], style| {
            Line::from(Span::styled([left, &middle.repeat(width - 2), right].concat(), style))
        };
        let padded = |text: &str, width: usize| match Vec::from_iter(text.trim().chars())[..] {
            ['?', '?'] if width == 3 => " ? ".into(),
            [shape, digit] if width == 3 => format!("{shape} {digit}"),
            _ => format!("{:^width$}", text.trim()),
        };
        let (Face { text, colour, ink }, small) = (look.face(cell), look.small(cell));
        let filled = Span::styled(padded(&text, width), theme.ink(ink).bg(theme.color(colour)).bold());
        match self {
            Self::Bare | Self::Tight | Self::Plain => alone(small.into()),
            Self::Slim | Self::Chip if theme.palette.is_rich() => alone(filled.into()),
            Self::Round if theme.has_pixels() => {
                [edge(["▗", "▄", "▖"], theme.ink(colour)), filled.into(), edge(["▝", "▀", "▘"], theme.ink(colour))]
            }
            Self::Huge if theme.has_pixels() => {
                [edge(["▄", "█", "▄"], theme.ink(colour)), filled.into(), edge(["▀", "█", "▀"], theme.ink(colour))]
            }
            _ if self <= Self::Chip || cell == Socket::Unused => {
                alone(Span::styled(padded(&small.content, width), small.style).into())
            }
            _ => {
                let sides = Span::styled(format!("│{}│", padded(&text, width - 2)), small.style);
                [edge(["╭", "─", "╮"], small.style), sides.into(), edge(["╰", "─", "╯"], small.style)]
            }
        }
    }
}
