//! Screens draw in Unicode. Each finished frame is then reduced to the characters that the terminal has.

use ratatui::buffer::Buffer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glyphs {
    Unicode,
    /// The Linux console's font: lines and full blocks, but no half blocks or braille.
    Console,
    Ascii,
}

const ON_THE_CONSOLE: &str = "─│┌┐└┘├┤┬┴┼█░▒·←→↑↓■▲▼×²";

/// Characters, and what stands in for any of them.
const CONSOLE_STAND_INS: &[(&str, char)] =
    &[("╭┏╔", '┌'), ("╮┓╗", '┐'), ("╰┗╚", '└'), ("╯┛╝", '┘'), ("━═", '─'), ("┃║", '│')];

const ASCII_STAND_INS: &[(&str, char)] = &[
    ("╭╮╰╯┌┐└┘├┤┬┴┼┏┓┗┛╔╗╚╝✚", '+'),
    ("─–—−╌", '-'),
    ("━═≡", '='),
    ("│┃║╎", '|'),
    ("█■▇▆▓▀▄▌▐▉▊▋▍▎▏", '#'),
    ("▅▃▒", ':'),
    ("▁▂", '_'),
    ("·░…", '.'),
    ("●", 'O'),
    ("○", 'o'),
    ("▲↑⊕", '^'),
    ("▼↓", 'v'),
    ("←‹◂≤", '<'),
    ("→›▸≥", '>'),
    ("◆", '%'),
    ("★•✓", '*'),
    ("◐", '@'),
    ("×✗", 'x'),
    ("≈", '~'),
    ("‘’", '\''),
    ("“”", '"'),
    ("²", '2'),
];

impl Glyphs {
    pub fn reduce(self, frame: &mut Buffer) {
        if self == Self::Unicode {
            return;
        }
        for cell in frame.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
            let first = cell.symbol().chars().next().unwrap_or(' ');
            cell.set_char(self.stand_in(first));
        }
    }

    /// `character`, or the nearest one that can be shown.
    pub fn stand_in(self, character: char) -> char {
        let find = |table: &[(&str, char)]| table.iter().find(|(from, _)| from.contains(character)).map(|&(_, to)| to);
        let in_ascii = || match character {
            '₀'..='₉' => char::from_digit(u32::from(character) - u32::from('₀'), 10),
            '\u{a0}' => Some(' '),
            _ => find(ASCII_STAND_INS),
        };
        match self {
            _ if character.is_ascii() => character,
            Self::Unicode => character,
            Self::Console if ON_THE_CONSOLE.contains(character) => character,
            Self::Console => find(CONSOLE_STAND_INS).or_else(in_ascii).unwrap_or('?'),
            Self::Ascii => in_ascii().unwrap_or('?'),
        }
    }
}
