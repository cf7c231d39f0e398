//! How pegs and replies look. Each peg is a colour, a shape and a digit, and any one of those tells it apart.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::engine::mastermind::{Code, Feedback, Peg, PegSet, Rules};
use crate::ui::Context;
use crate::ui::regions::Target;
use crate::ui::theme::{Glyphs, Swatch, Theme};

const BLACK: Swatch = Swatch { dark: 16, light: 16, basic: 0 };
const WHITE: Swatch = Swatch { dark: 231, light: 231, basic: 15 };
const WHITE_ON_LIGHT: Swatch = Swatch { dark: 16, light: 231, basic: 0 };
/// Mid-grey, since on a dark terminal a filled dot would otherwise look white.
const TRAY: Swatch = Swatch { dark: 244, light: 246, basic: 7 };
const TRAY_HOLE: Swatch = Swatch { dark: 240, light: 242, basic: 8 };
const SOCKET: Swatch = Swatch { dark: 235, light: 254, basic: 8 };
const OPEN_SOCKET: Swatch = Swatch { dark: 238, light: 251, basic: 7 };
const LID: Swatch = Swatch { dark: 60, light: 103, basic: 7 };
const IVORY: Swatch = Swatch { dark: 187, light: 24, basic: 15 };

/// By digit: shape, colour, and the ink that shows on it. The first seven dark colours are Paul Tol's bright
/// scheme, which stays distinct under colour blindness.
const PEGS: [(char, Swatch, Swatch); 10] = [
    ('_', Swatch { dark: 243, light: 245, basic: 7 }, WHITE),
    ('●', Swatch { dark: 204, light: 161, basic: 9 }, WHITE_ON_LIGHT),
    ('■', Swatch { dark: 67, light: 25, basic: 12 }, WHITE),
    ('▲', Swatch { dark: 28, light: 28, basic: 10 }, WHITE),
    ('◆', Swatch { dark: 178, light: 136, basic: 11 }, WHITE_ON_LIGHT),
    ('★', Swatch { dark: 81, light: 31, basic: 14 }, WHITE_ON_LIGHT),
    ('✚', Swatch { dark: 126, light: 90, basic: 13 }, WHITE),
    ('▼', Swatch { dark: 250, light: 238, basic: 15 }, WHITE_ON_LIGHT),
    ('◐', Swatch { dark: 166, light: 166, basic: 3 }, WHITE),
    ('×', Swatch { dark: 141, light: 99, basic: 6 }, WHITE_ON_LIGHT),
];

/// Tol's green and purple fill a peg well, but are too dim for letters on a dark terminal.
fn legible(colour: Swatch) -> Swatch {
    match colour.dark {
        28 => Swatch { dark: 35, ..colour },
        126 => Swatch { dark: 170, ..colour },
        _ => colour,
    }
}

/// What a slot shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Socket {
    Peg(Peg),
    /// A colour that the player has crossed out of the palette.
    Crossed(Peg),
    Hidden,
    /// An empty slot of the row in hand.
    Open,
    Unused,
}

impl Socket {
    /// Lets a click on it stand for its digit, if it shows one.
    pub fn declare(self, place: Rect, cx: &Context) {
        if let Self::Peg(peg) | Self::Crossed(peg) = self {
            cx.on_click(place, Target::Peg(peg.digit()));
        }
    }
}

/// A cell's two characters, its colour, and the colour of those characters on it.
pub struct Face {
    pub text: String,
    pub colour: Swatch,
    pub ink: Swatch,
}

#[derive(Clone, Copy)]
pub struct PegStyle {
    pub theme: Theme,
    pub rules: Rules,
    pub shapes: bool,
    /// Whether pegs lose their colour, so that other rows stand out.
    pub is_dim: bool,
}

impl PegStyle {
    pub fn new(rules: Rules, cx: &Context) -> Self {
        Self { theme: cx.theme, rules, shapes: cx.profile.settings.shapes && !rules.is_bulls(), is_dim: false }
    }

    /// What a peg is called.
    pub fn noun(self) -> &'static str {
        if self.rules.is_bulls() { "digit" } else { "colour" }
    }

    pub fn face(self, cell: Socket) -> Face {
        let shaped = |shape: char, peg: Peg| if self.shapes { format!("{shape}{peg}") } else { format!(" {peg}") };
        let (text, colour, ink) = match cell {
            Socket::Peg(peg) if self.rules.is_bulls() => (shaped(' ', peg), IVORY, WHITE_ON_LIGHT),
            Socket::Peg(peg) => {
                let (shape, colour, ink) = PEGS[usize::from(peg.digit())];
                (shaped(shape, peg), colour, ink)
            }
            Socket::Crossed(peg) => (format!("/{peg}"), SOCKET, TRAY),
            Socket::Hidden => (if self.shapes { "??" } else { " ?" }.into(), LID, WHITE),
            Socket::Open => ("  ".into(), OPEN_SOCKET, TRAY),
            Socket::Unused => ("  ".into(), SOCKET, TRAY),
        };
        if self.is_dim { Face { text, colour: SOCKET, ink: TRAY } } else { Face { text, colour, ink } }
    }

    /// A cell as two characters of coloured text.
    pub fn small(self, cell: Socket) -> Span<'static> {
        let Face { text, colour, .. } = self.face(cell);
        match cell {
            Socket::Peg(_) if self.is_dim => Span::styled(text, self.theme.muted()),
            Socket::Peg(_) => Span::styled(text, self.theme.ink(legible(colour)).bold()),
            Socket::Crossed(_) => Span::styled(text, self.theme.faint().crossed_out()),
            Socket::Hidden => Span::styled(text, self.theme.muted()),
            Socket::Open => Span::styled(" ·", self.theme.muted()),
            Socket::Unused => Span::styled(" ·", self.theme.faint()),
        }
    }

    pub fn digit(self, peg: Peg) -> Span<'static> {
        self.small(Socket::Peg(peg)).content(peg.to_string())
    }

    /// A code as coloured digits, to stand in a sentence or a narrow table.
    pub fn digits(self, code: Code) -> Vec<Span<'static>> {
        code.pegs().map(|peg| self.digit(peg)).collect()
    }

    /// Small cells with a space between them.
    pub fn spaced(self, cells: impl IntoIterator<Item = Socket>) -> Line<'static> {
        cells.into_iter().flat_map(|cell| [Span::raw(" "), self.small(cell)]).skip(1).collect()
    }

    pub fn palette(self, crossed: PegSet) -> Vec<Socket> {
        self.rules
            .palette()
            .iter()
            .map(|peg| if crossed.contains(peg) { Socket::Crossed(peg) } else { Socket::Peg(peg) })
            .collect()
    }

    /// The marks of a black peg, a white one and none. Without round glyphs they are initials.
    pub fn marks(self) -> [&'static str; 3] {
        match self.theme.glyphs {
            Glyphs::Unicode => ["●", "○", "·"],
            _ => ["B", if self.rules.is_bulls() { "C" } else { "W" }, "."],
        }
    }

    /// The tray of a row that has no reply yet.
    pub fn empty_tray(self, gap: &'static str) -> Span<'static> {
        let holes = vec![self.marks()[2]; self.rules.pegs()].join(gap);
        let socket =
            if self.theme.palette.is_rich() { Style::new().bg(self.theme.color(SOCKET)) } else { Style::new() };
        Span::styled(format!(" {holes} "), self.theme.faint().patch(socket))
    }

    /// The pegs of a reply on their tray: black, then white, then empty, with `gap` between them.
    pub fn tray(self, reply: Feedback, holes: usize, gap: &'static str) -> Vec<Span<'static>> {
        let (tray, inks) = if self.theme.palette.is_rich() {
            (Style::new().bg(self.theme.color(TRAY)), [BLACK, WHITE, TRAY_HOLE].map(|ink| self.theme.ink(ink).bold()))
        } else {
            (Style::new(), [Style::new().bold(), Style::new(), self.theme.faint()])
        };
        let marks = kinds(reply, holes).map(|kind| Span::styled(self.marks()[kind], tray.patch(inks[kind])));
        let between = marks.flat_map(|mark| [Span::styled(gap, tray), mark]).skip(1);
        let edge = || [Span::styled(" ", tray)];
        edge().into_iter().chain(between).chain(edge()).collect()
    }
}

/// For each hole of a tray, its index into [`PegStyle::marks`].
fn kinds(Feedback { black, white }: Feedback, holes: usize) -> impl Iterator<Item = usize> {
    (0..holes as u8).map(move |hole| usize::from(hole >= black) + usize::from(hole >= black + white))
}
