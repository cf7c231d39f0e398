//! Characters that hold several dots: two halves, or the eight of braille.

use std::array::from_fn;

use ratatui::buffer::Cell;

use super::shades::Shade;
use super::{Corners, Ink, Rank, Scene, within};
use crate::engine::life::rule::CellState;
use crate::engine::life::universe::Bitmap;
use crate::ui::theme::{Glyphs, Swatch};

/// The bit of each dot of a braille character, in reading order.
const DOTS: [u8; 8] = [0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80];

/// The braille bits of the dots that pass a test.
#[inline(always)]
fn bits<T: Copy>(dots: [T; 8], is_lit: impl Fn(T) -> bool) -> u8 {
    (0..8).fold(0, |bits, at| bits | (DOTS[at] * u8::from(is_lit(dots[at]))))
}

impl Scene<'_> {
    pub(super) fn halves(&self, cell: &mut Cell, at @ (column, row): (i64, i64)) {
        let dots = [(column, 2 * row), (column, 2 * row + 1)];
        let inks @ [upper, lower] = [self.ink(dots[0]), self.ink(dots[1])];
        let (ink, has_blocks) = (upper.max(lower), self.theme.glyphs == Glyphs::Unicode);
        let has_two_colors = has_blocks && self.theme.has_color();
        // Without a colour of their own, trails give way to cells.
        let shows = |half: Ink| half.is_lit() || (half == Ink::Trail && (has_two_colors || !ink.is_lit()));
        let shown = [shows(upper), shows(lower)];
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
        let (left, top) = corners[0];
        let states = self.live.two_by_four(left as usize, top as usize);
        let lit = |states: [CellState; 8]| if states == [0; 8] { 0 } else { bits(states, |state| state != 0) };
        let lit_in =
            |(dots, (dx, dy)): (&Bitmap, (i64, i64))| lit(dots.two_by_four((left - dx) as usize, (top - dy) as usize));
        let (live, floating, mut state_mark) = (lit(states), self.floating.map_or(0, lit_in), None);
        let (ink, mut shown) = match (live, floating) {
            (0, 0) if self.grid.is_some_and(|grid| !super::overlap(grid, corners)) => (Ink::Void, 0),
            (0, 0) => match self.trails.map_or(0, |trails| lit_in((trails, (0, 0)))) {
                0 => (Ink::Dead, 0),
                trail => (Ink::Trail, trail),
            },
            _ if self.looks.is_some() => {
                let inks = || from_fn::<_, 8, _>(|at| self.ink((left + at as i64 % 2, top + at as i64 / 2)));
                state_mark = self.dotted_state.and_then(|_| self.state_mark(&inks()));
                self.merged(states, floating, corners[0])
            }
            (_, 0) => (Ink::Survivor, live),
            _ => (Ink::Floating, live | floating),
        };
        let mut swatch: Option<Swatch> = None;
        if let Some(shades) = self.shades.filter(|_| ink.is_lit() && floating == 0) {
            let [upper, lower] = shades.at(at);
            shown = Shade::thinned([upper, lower], shown);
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
    #[inline(always)]
    fn merged(&self, mut states: [CellState; 8], floating: u8, (left, top): (i64, i64)) -> (Ink, u8) {
        if let Some((dots, (dx, dy))) = self.floating.filter(|_| floating != 0 && self.floats_in_states) {
            let over = dots.two_by_four((left - dx) as usize, (top - dy) as usize);
            states = from_fn(|at| if over[at] == 0 { states[at] } else { over[at] });
        }
        let rank = |state: CellState| self.ranks[usize::from(state)];
        if floating != 0 && !self.floats_in_states {
            return (Ink::Floating, floating | bits(states, |state| rank(state).is_cell()));
        }
        let greatest = states.iter().fold(Rank::HIDDEN, |greatest, &state| greatest.max(rank(state)));
        let empty = || (0..8).fold(Ink::Void, |ink, at| ink.max(self.empty_ink((left + at % 2, top + at / 2))));
        (greatest.ink().unwrap_or_else(empty), bits(states, |state| rank(state).shows_beside(greatest)))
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
    #[inline(always)]
    fn small_cursor(&self, cell: &mut Cell, corners @ [first, last]: Corners, ink: Ink) {
        if let Some(cursor) = self.cursor.filter(|&cursor| within(corners, cursor)) {
            let under = if first.0 == last.0 { self.ink(cursor) } else { ink };
            cell.reset();
            let style = self.cursor_style(false);
            cell.set_char('+').set_style(if under.is_lit() { style.underlined() } else { style });
        }
    }
}
