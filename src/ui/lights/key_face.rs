//! One key: its light, and what is written on it.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::keypad::{BLACK, DARK, KeyMark, LIT};
use crate::engine::lights::{Cell, Grid};
use crate::ui::theme::{Glyphs, Palette, Swatch, Theme};

/// For each state, the colours of a key's face and of its lower edge.
const SHADES: [(Swatch, Swatch); 5] = [
    (DARK, Swatch { dark: 236, light: 238, basic: 4 }),
    (LIT, Swatch { dark: 214, light: 214, basic: 11 }),
    (Swatch { dark: 183, light: 183, basic: 13 }, Swatch { dark: 140, light: 140, basic: 13 }),
    (Swatch { dark: 150, light: 150, basic: 10 }, Swatch { dark: 107, light: 107, basic: 10 }),
    (Swatch { dark: 209, light: 209, basic: 9 }, Swatch { dark: 166, light: 166, basic: 9 }),
];
const LIT_CURSOR: Swatch = Swatch { dark: 231, light: 230, basic: 7 };
const DARK_CURSOR: Swatch = Swatch { dark: 26, light: 26, basic: 5 };
const WHITE: Swatch = Swatch { dark: 231, light: 231, basic: 15 };

pub struct KeyFace {
    cell: Cell,
    is_hole: bool,
    state: u8,
    has_digits: bool,
    /// The state, where there is more than one way to be lit.
    digit: Option<char>,
    mark: Option<KeyMark>,
    /// The sign of a goal that is not dark.
    goal: Option<char>,
    theme: Theme,
}

impl KeyFace {
    pub fn new(board: &Grid, cell: Cell, mark: Option<KeyMark>, goal: Option<u8>, theme: Theme) -> Self {
        let (rules, state) = (board.rules(), board.get(cell));
        let goal = goal.filter(|&goal| goal > 0);
        // Beside its goal's digit, a dark key needs its 0 too.
        let digit = (!rules.is_binary() && (state > 0 || goal.is_some())).then(|| char::from(b'0' + state));
        let goal = goal.and_then(|goal| {
            if rules.is_binary() { Some('•') } else { char::from_u32(u32::from('₀') + u32::from(goal)) }
        });
        Self { cell, is_hole: !rules.has_key(cell), state, has_digits: !rules.is_binary(), digit, mark, goal, theme }
    }

    pub fn draw(self, key: Rect, frame: &mut Buffer) {
        let (theme, (face, edge)) = (self.theme, SHADES[usize::from(self.state)]);
        let has_edge = key.height > 2 && theme.has_pixels();
        for place in key.positions() {
            let (symbol, style) = match has_edge && place.y + 1 == key.bottom() {
                true => ("▄", theme.ink(edge).bg(self.ground(face))),
                false => self.surface(face),
            };
            frame[place].set_symbol(symbol).set_style(style);
        }
        let (lettering, middle) = (self.lettering(face), key.y + (key.height - 1) / 2);
        if let Some(goal) = self.goal {
            frame[(key.right() - 1, key.y)].set_char(goal).set_style(lettering);
        }
        // Where there are digits, a mark goes under them, or beside them on a key of one row.
        let mut room = Rect { y: middle, height: 1, ..key };
        match (self.has_digits, key.height) {
            (false, _) => {}
            (true, 1) => (room.x, room.width) = (room.x + 1, room.width - 1),
            (true, _) => room.y += 1,
        }
        let is_crowded = key.height == 1 && (self.mark.is_some() || self.goal.is_some());
        if let Some(digit) = self.digit {
            let x = if is_crowded { key.x } else { key.x + (key.width - 1) / 2 };
            frame[(x, middle)].set_char(digit).set_style(lettering.bold());
        }
        if let Some(KeyMark { sign, color }) = self.mark {
            let badge = color.filter(|_| room.width >= 5);
            let text = if badge.is_some() { format!(" {sign} ") } else { narrowed(&sign, self.has_digits, theme) };
            let style = badge.map_or(lettering, |color| KeyMark::style(color, theme));
            let x = room.x + room.width.saturating_sub(text.chars().count() as u16) / 2;
            frame.set_stringn(x, room.y, text, room.width.into(), style);
        }
    }

    /// Two characters. The shades alternate, so that keys that touch can be counted.
    pub fn packed(self, is_cursor: bool) -> (String, Style) {
        let (is_lit, (face, edge)) = (self.state > 0, SHADES[usize::from(self.state)]);
        let shade = match is_cursor {
            true if is_lit => LIT_CURSOR,
            true => DARK_CURSOR,
            false => [face, edge][(self.cell.x + self.cell.y) % 2],
        };
        let sign = self.mark.as_ref().and_then(|mark| narrowed(&mark.sign, self.has_digits, self.theme).chars().next());
        let text = match (self.digit, sign, self.goal) {
            _ if self.is_hole => return (if is_cursor { "()" } else { "  " }.into(), Style::new()),
            (digit, sign, goal) if is_cursor => format!("[{}", digit.or(sign).or(goal).unwrap_or(']')),
            (None, None, None) if !is_lit && !self.theme.palette.is_rich() => "· ".into(),
            (None, None, None) => {
                let (symbol, style) = self.surface(shade);
                return (symbol.repeat(2), style);
            }
            (Some(digit), sign, goal) => format!("{digit}{}", sign.or(goal).unwrap_or(' ')),
            (None, _, goal) => format!(
                "{}{}",
                self.mark.as_ref().map_or(" ".into(), |mark| narrowed(&mark.sign, self.has_digits, self.theme)),
                goal.unwrap_or(' ')
            ),
        };
        (text, self.lettering(shade))
    }

    /// The Linux console has no bright backgrounds.
    fn ground(&self, shade: Swatch) -> Color {
        self.theme.color(Swatch { basic: shade.basic % 8, ..shade })
    }

    fn surface(&self, shade: Swatch) -> (&'static str, Style) {
        let symbol = match (self.state > 0, self.theme.has_color()) {
            (true, _) => "█",
            // Among eight colours, solid blue can outshine yellow.
            (false, true) if self.theme.palette == Palette::Eight => return ("░", self.theme.ink(shade)),
            (false, true) => " ",
            (false, false) => "░",
        };
        (symbol, self.theme.ink(shade).bg(self.ground(shade)))
    }

    fn lettering(&self, shade: Swatch) -> Style {
        match (self.theme.has_color(), self.state > 0) {
            (true, is_lit) => self.theme.ink(if is_lit { BLACK } else { WHITE }).bg(self.ground(shade)),
            (false, true) => Style::new().reversed(),
            (false, false) => Style::new(),
        }
    }
}

/// A sign for a key that has no room for gaps. Without Unicode ● becomes O, which between digits would read as zero.
fn narrowed(sign: &str, has_digits: bool, theme: Theme) -> String {
    let sign = sign.replace(' ', "");
    if has_digits && theme.glyphs != Glyphs::Unicode { sign.replace('●', "*") } else { sign }
}
