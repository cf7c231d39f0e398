//! Characters that hold several dots: two halves, or the eight of braille.

use ratatui::buffer::Cell;

use super::{Corners, Ink, Scene, within};
use crate::engine::life::universe::Bitmap;
use crate::ui::theme::{Glyphs, Swatch};

/// In the order of the bits of a braille character.
const DOTS: [(i64, i64); 8] = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];
/// The bits of its upper and lower half, those that lie evenly apart first.
const HALVES: [[u8; 4]; 2] = [[0x01, 0x10, 0x08, 0x02], [0x04, 0x80, 0x20, 0x40]];

/// A bit for each of eight dots.
fn bits(dots: impl IntoIterator<Item = bool>) -> u8 {
    dots.into_iter().zip(0..).fold(0, |bits, (is_lit, place)| bits | u8::from(is_lit) << place)
}

impl Scene<'_> {
    pub(super) fn halves(&self, cell: &mut Cell, at @ (column, row): (i64, i64)) {
        let dots = [(column, 2 * row), (column, 2 * row + 1)];
        let inks @ [upper, lower] = dots.map(|dot| self.ink(dot));
        let (ink, has_blocks) = (upper.max(lower), self.theme.glyphs == Glyphs::Unicode);
        let has_two_colors = has_blocks && self.theme.has_color();
        // Without a colour of their own, trails give way to cells.
        let shown = inks.map(|half| half.is_lit() || (half == Ink::Trail && (has_two_colors || !ink.is_lit())));
        let shade = self.shades.filter(|_| ink.is_lit()).and_then(|shades| shades.at(at).into_iter().max());
        let marks = if has_blocks { [' ', '▀', '▄', '█'] } else { [' ', '"', 'o', '8'] };
        let mark = match (ink, shade) {
            (Ink::Void, _) => ink.marks(self.theme)[0],
            (Ink::Trail, _) if !has_two_colors => self.small_trail(),
            (_, Some(shade)) => shade.in_ascii(shown),
            _ => self.state_mark(&inks).unwrap_or(marks[usize::from(shown[0]) + 2 * usize::from(shown[1])]),
        };
        self.put(cell, mark, ink, dots);
        if let Some(shade) = shade.filter(|_| ink == Ink::Survivor) {
            cell.set_fg(self.theme.color(shade.swatch()));
        } else if has_two_colors && mark == '█' && upper != lower {
            // The fainter half is the background, as 16 colours have only dim ones for that.
            let half = if upper > lower { '▀' } else { '▄' };
            cell.set_char(half).set_bg(self.theme.color(self.swatch(upper.min(lower))));
        }
        self.small_cursor(cell, dots, ink);
    }

    pub(super) fn braille(&self, cell: &mut Cell, at @ (column, row): (i64, i64)) {
        let corners = [(2 * column, 4 * row), (2 * column + 1, 4 * row + 3)];
        let dot = |(x, y): (i64, i64)| (2 * column + x, 4 * row + y);
        let lit = |(bitmap, (dx, dy)): (&Bitmap, (i64, i64))| {
            bits(DOTS.into_iter().map(dot).map(|(x, y)| bitmap.get((x - dx) as usize, (y - dy) as usize)))
        };
        let (live, floating, mut state_mark) = (lit((self.live, (0, 0))), self.floating.map_or(0, lit), None);
        let (ink, mut shown) = match (live, floating) {
            (0, 0) if self.grid.is_some_and(|grid| !super::overlap(grid, corners)) => (Ink::Void, 0),
            (0, 0) => match self.trails.map_or(0, |trails| lit((trails, (0, 0)))) {
                0 => (Ink::Dead, 0),
                trail => (Ink::Trail, trail),
            },
            _ if self.looks.is_some() => {
                let inks = DOTS.map(|offset| self.ink(dot(offset)));
                state_mark = self.state_mark(&inks);
                self.merged(inks)
            }
            (_, 0) => (Ink::Survivor, live),
            _ => (Ink::Floating, live | floating),
        };
        let mut swatch: Option<Swatch> = None;
        if let Some(shades) = self.shades.filter(|_| ink.is_lit() && floating == 0) {
            let [upper, lower] = shades.at(at);
            shown = upper.thinned(shown, HALVES[0]) | lower.thinned(shown, HALVES[1]);
            swatch = (ink == Ink::Survivor).then(|| upper.max(lower).swatch());
        }
        let mark = match ink {
            Ink::Void => ink.marks(self.theme)[0],
            Ink::Dead => ' ',
            Ink::Trail if !self.theme.has_color() => self.small_trail(),
            _ => state_mark.or(char::from_u32(0x2800 + u32::from(shown))).unwrap_or(' '),
        };
        self.put(cell, mark, ink, corners);
        if let Some(swatch) = swatch {
            cell.set_fg(self.theme.color(swatch));
        }
        self.small_cursor(cell, corners, ink);
    }

    /// The one ink of a braille character with dots in many states, and the dots that it shows.
    fn merged(&self, inks: [Ink; 8]) -> (Ink, u8) {
        let greatest = inks.into_iter().max().unwrap_or(Ink::Dead);
        let is_backdrop = |ink| self.look(ink).is_some_and(|look| look.is_backdrop);
        (greatest, bits(inks.map(|ink| ink.is_lit() && is_backdrop(ink) == is_backdrop(greatest))))
    }

    /// Without colour, only one state is drawn as dots. The others take the whole character, for a glyph.
    fn state_mark(&self, inks: &[Ink]) -> Option<char> {
        let dotted = self.dotted_state?;
        let is_dotted = |ink: &Ink| matches!(*ink, Ink::State { state, .. } if state == dotted);
        let look = self.look(inks.iter().copied().filter(|ink| !is_dotted(ink)).max()?)?;
        (!look.is_trace || !inks.iter().any(is_dotted)).then(|| look.small_mark())
    }

    /// It differs from the dots of a thin shade in ASCII.
    fn small_trail(&self) -> char {
        if self.theme.glyphs == Glyphs::Ascii { ',' } else { '·' }
    }

    /// A cross, which no cell looks like. It is underlined over life: in its own dot where that is half a character.
    fn small_cursor(&self, cell: &mut Cell, corners @ [first, last]: Corners, ink: Ink) {
        if let Some(cursor) = self.cursor.filter(|&cursor| within(corners, cursor)) {
            let under = if first.0 == last.0 { self.ink(cursor) } else { ink };
            cell.reset();
            let style = self.cursor_style(false);
            cell.set_char('+').set_style(if under.is_lit() { style.underlined() } else { style });
        }
    }
}
