//! The marks in one line, and the gaps between them.

use std::borrow::Cow;

use super::legend::is_conventional;
use crate::engine::text::ascii_digit;

/// Words that are one cell each, with the mark that stands for them.
const WORDS: [(&str, char); 8] =
    [("true", 'T'), ("false", 'F'), ("on", 'T'), ("off", 'F'), ("yes", 'Y'), ("no", 'N'), ("lit", 'T'), ("dark", 'F')];

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Mark,
    Letter,
    Space,
    Sign,
    Bracket,
    /// Quotes, and what has no shape of its own: direction marks, emoji modifiers, end-of-file bytes.
    Ignored,
}

const fn class_of(character: char) -> Class {
    match character {
        'a'..='z' | 'A'..='Z' => Class::Letter,
        ',' | ';' | '|' | '/' | '\\' | ':' | '=' | '&' | '>' | '،' | '؛' | '，' | '、' | '；' | '｜' | '─'..='╬' => {
            Class::Sign
        }
        '[' | ']' | '{' | '}' | '(' | ')' | '⎛'..='⎭' => Class::Bracket,
        '"' | '\'' | '`' | '‘'..='‟' | '«' | '»' | '\0' | '\u{1a}' | '\u{61c}' | '\u{20e3}' | '\u{feff}' => {
            Class::Ignored
        }
        '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}' => {
            Class::Ignored
        }
        _ if character.is_whitespace() => Class::Space,
        _ => Class::Mark,
    }
}

/// [`class_of`], without the branches that the cells of a large board would send at random.
fn class(character: char) -> Class {
    const ASCII: [Class; 128] = {
        let (mut table, mut code) = ([Class::Mark; 128], 0);
        while code < 128 {
            table[code as usize] = class_of(code as char);
            code += 1_u8;
        }
        table
    };
    ASCII.get(character as usize).copied().unwrap_or_else(|| class_of(character))
}

pub fn is_separator(character: char) -> bool {
    !matches!(class(character), Class::Mark | Class::Letter)
}

pub fn fields(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|field| !field.is_empty())
}

/// What stands between two marks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gap {
    /// The last sign, such as a comma.
    pub sign: Option<char>,
    pub signs: u8,
    pub bracket: bool,
    /// A tab counts as two.
    pub spaces: u8,
}

impl Gap {
    pub fn is_none(self) -> bool {
        self == Self::default()
    }

    /// The same but for padding.
    pub fn is_like(self, other: Self) -> bool {
        Self { spaces: 0, ..self } == Self { spaces: 0, ..other } && self.is_none() == other.is_none()
    }
}

/// Calls `found` with each mark, its offset and the gap before it. `joint` is a mark to count as a sign.
pub fn scan(text: &str, joint: Option<char>, mut found: impl FnMut(char, usize, Gap)) {
    let decimals = is_decimals(text);
    let (mut gap, mut resume, mut letters_end) = (Gap::default(), 0, 0);
    for (at, character) in text.char_indices() {
        let mark = match class(character) {
            _ if at < resume => continue,
            class if class == Class::Sign || Some(character) == joint => {
                (gap.sign, gap.signs) = (Some(character), gap.signs.saturating_add(1));
                continue;
            }
            Class::Mark if decimals => {
                resume = at + text[at..].find(is_separator).unwrap_or(text.len());
                character
            }
            Class::Mark if character.is_ascii() => character,
            Class::Mark => ascii_digit(character),
            Class::Letter if at < letters_end => character,
            Class::Letter => {
                letters_end = at + text[at..].bytes().take_while(u8::is_ascii_alphabetic).count();
                let word = WORDS.iter().find(|(word, _)| word.eq_ignore_ascii_case(&text[at..letters_end]));
                resume = if word.is_some() { letters_end } else { at };
                word.map_or(character, |&(_, mark)| mark)
            }
            class => {
                gap.bracket |= class == Class::Bracket;
                gap.spaces = gap.spaces.saturating_add(u8::from(class == Class::Space) + u8::from(character == '\t'));
                continue;
            }
        };
        found(mark, at, std::mem::take(&mut gap));
    }
}

/// Whether the cells are written `1.0`, `0.` or `1.000e+00`, as numerical tools do.
fn is_decimals(text: &str) -> bool {
    let is_decimal = |field: &str| {
        let after_point = field.strip_prefix(['0', '1', '2', '3', '4']).map(|rest| match rest.strip_prefix('.') {
            Some(fraction) => fraction.trim_start_matches('0'),
            None => rest,
        });
        matches!(after_point, Some("" | "e+00" | "E+00"))
    };
    memchr::memchr2(b'.', b'+', text.as_bytes()).is_some()
        && fields(text).all(is_decimal)
        && text.trim().contains([' ', '\t', ',', ';'])
}

#[derive(Clone)]
pub struct Line<'a> {
    pub text: &'a str,
    pub number: usize,
    /// The gap between the first two cells.
    pub gap: Gap,
    /// Whether every gap is like that one.
    pub even: bool,
    /// A byte for each cell: its mark if that is ASCII, and otherwise a code from 128 up.
    cells: Cow<'a, [u8]>,
    /// The marks and their codes, in order of appearance.
    marks: Vec<(char, u8)>,
}

impl<'a> Line<'a> {
    pub fn new(text: &'a str, number: usize, joint: Option<char>) -> Self {
        let mut line = Self { text, number, gap: Gap::default(), even: true, cells: Cow::default(), marks: Vec::new() };
        let bare = text.trim().as_bytes();
        match two_marks(bare).filter(|_| joint.is_none()) {
            Some(marks) => {
                line.cells = bare.into();
                line.marks = marks.map(|code| (char::from(code), code)).into();
                line.marks.dedup();
            }
            None => line.fill(joint),
        }
        line
    }

    fn fill(&mut self, joint: Option<char>) {
        let (mut cells, mut seen) = (Vec::new(), [false; 256]);
        scan(self.text, joint, |mark, _, gap| {
            match cells.len() {
                0 => {}
                1 => self.gap = gap,
                _ => self.even &= gap.is_like(self.gap),
            }
            let code = u8::try_from(mark).ok().filter(u8::is_ascii).unwrap_or_else(|| {
                let index = self.marks.iter().position(|&(known, _)| known == mark).unwrap_or(self.marks.len());
                u8::try_from(128 + index).unwrap_or(u8::MAX)
            });
            if !std::mem::replace(&mut seen[usize::from(code)], true) {
                self.marks.push((mark, code));
            }
            cells.push(code);
        });
        cells.shrink_to_fit();
        self.cells = cells.into();
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// The different marks, in order of appearance.
    pub fn symbols(&self) -> impl Iterator<Item = char> + Clone {
        self.marks.iter().map(|&(symbol, _)| symbol)
    }

    /// How many different marks there are, whatever their case.
    pub fn kinds(&self) -> usize {
        let is_twin =
            |symbol: char| self.symbols().any(|other| other != symbol && other.to_ascii_uppercase() == symbol);
        self.symbols().filter(|&symbol| !is_twin(symbol)).count()
    }

    pub fn has_words(&self) -> bool {
        self.symbols().any(|mark| mark.is_alphabetic() && !is_conventional(mark))
    }

    /// The mark in each cell.
    pub fn cells(&self) -> impl Iterator<Item = char> {
        self.cells.iter().filter_map(|cell| self.marks.iter().find(|(_, code)| code == cell)).map(|&(symbol, _)| symbol)
    }

    /// Sets a byte of `flags` to 1 for each cell whose mark is `wanted`, and the others to 0.
    pub fn mark_cells(&self, wanted: impl Fn(char) -> bool, flags: &mut [u8]) {
        flags.fill(0);
        for &(_, code) in self.marks.iter().filter(|&&(symbol, _)| wanted(symbol)) {
            flags.iter_mut().zip(self.cells.iter()).for_each(|(flag, &cell)| *flag |= u8::from(cell == code));
        }
    }

    /// Whether the line is drawn in blocks that all come in pairs, as `██░░██` is.
    pub fn is_doubled(&self) -> bool {
        self.symbols().all(|mark| "█▓░".contains(mark))
            && self.cells.chunks(2).all(|pair| matches!(pair, [left, right] if left == right))
    }

    pub fn halve(&mut self) {
        self.cells = self.cells.iter().copied().step_by(2).collect();
    }

    /// The cells as rows of this width.
    pub fn folded(&self, width: usize) -> Vec<Self> {
        let row = |cells: &[u8]| {
            let marks = self.marks.iter().copied().filter(|(_, code)| cells.contains(code)).collect();
            Self { text: "", cells: cells.to_vec().into(), marks, ..*self }
        };
        self.cells.chunks(width).map(row).collect()
    }
}

/// The quick way through a large board: a long run of two ASCII marks is its own list of cells.
fn two_marks(bytes: &[u8]) -> Option<[u8; 2]> {
    const LONGER_THAN_WORDS: usize = 8;
    let first = *bytes.first().filter(|_| bytes.len() >= LONGER_THAN_WORDS)?;
    let second = bytes.iter().copied().find(|&byte| byte != first).unwrap_or(first);
    let is_mark = |byte: u8| byte.is_ascii() && !is_separator(byte.into());
    // Without an early exit, the loop is vectorised.
    let is_all = || bytes.iter().fold(true, |so_far, &byte| so_far & ((byte == first) | (byte == second)));
    (is_mark(first) && is_mark(second) && is_all()).then_some([first, second])
}
