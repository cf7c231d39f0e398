//! Which mark is lit.

use super::alphabet::Alphabet;
use super::error::Cause;
use super::line::Line;

#[derive(Clone, Copy, PartialEq)]
enum Brightness {
    Dark,
    /// Dark against a colour, and lit against black.
    White,
    /// A lamp in some sources and a zero in others.
    Ring,
    Lit,
}

fn brightness(mark: char) -> Option<Brightness> {
    let kinds = [
        (Brightness::Dark, "0FN.-_·•–—⬛⚫◼◾░□○◯☆☐❌🌑"),
        (Brightness::White, "⬜⚪◻◽"),
        (Brightness::Ring, "O"),
        (Brightness::Lit, "1TYX#*+@×█▓■●★☑✓✔✅💡⭐🌕🟨🟡🟧🟠🟥🔴🟩🟢🟦🔵🟪🟣"),
    ];
    kinds.into_iter().find(|(_, marks)| marks.contains(mark.to_ascii_uppercase())).map(|(brightness, _)| brightness)
}

pub fn is_conventional(mark: char) -> bool {
    brightness(mark).is_some()
}

/// Whether convention makes `mark` lit beside `other`.
fn outshines(mark: char, other: char) -> bool {
    match (brightness(mark), brightness(other)) {
        // A zero may be a typed O, and a small dot is a lamp beside a ring.
        _ if other == '0' && "Oo#Xx×".contains(mark) => false,
        (Some(Brightness::Ring), _) if "•·".contains(other) => false,
        (Some(Brightness::Lit | Brightness::White | Brightness::Ring), Some(Brightness::Dark))
        | (Some(Brightness::Lit), Some(Brightness::White)) => true,
        _ => false,
    }
}

/// The different marks, whatever their case, the one in most lines first.
pub fn commonest<'a>(lines: impl Iterator<Item = &'a Line<'a>>) -> Vec<char> {
    const PLENTY: usize = 256;
    let mut counts: Vec<(char, usize)> = Vec::new();
    for mark in lines.flat_map(Line::symbols) {
        match counts.iter().position(|(known, _)| known.eq_ignore_ascii_case(&mark)) {
            Some(index) => counts[index].1 += 1,
            None if counts.len() < PLENTY => counts.push((mark, 1)),
            None => {}
        }
    }
    counts.sort_by_key(|&(mark, lines)| std::cmp::Reverse((lines, "01".contains(mark), is_conventional(mark))));
    counts.into_iter().map(|(mark, _)| mark).collect()
}

/// Whether each cell is the digit of its state, or some dark mark. If not, the board has one lit mark and one dark.
pub fn is_in_digits(rows: &[Line], alphabet: &Alphabet) -> Result<bool, Cause> {
    if alphabet.size() == 2 || !alphabet.lit.is_empty() {
        return Ok(false);
    }
    let marks = commonest(rows.iter());
    let is_cell = |mark: char| alphabet.state(mark).is_some() || brightness(mark) == Some(Brightness::Dark);
    let strays: Vec<_> = marks.iter().copied().filter(|&mark| !is_cell(mark)).collect();
    let has_digits = marks.iter().any(|mark| ('1'..='9').contains(mark));
    match first_of(&strays, rows) {
        Cause::Stray { row, line, column, mark } if has_digits && alphabet.states.count() > 2 => {
            Err(Cause::NoSuchState { row, line, column, mark, last: alphabet.states.last() })
        }
        stray @ Cause::Stray { .. } if has_digits => Err(stray),
        _ => Ok(strays.is_empty()),
    }
}

pub struct Legend {
    lit: Vec<char>,
    /// Case is the only difference between lit and dark.
    by_case: bool,
}

impl Legend {
    /// `named` are the marks that the user called lit, if any.
    pub fn new(rows: &[Line], named: &[char]) -> Result<Self, Cause> {
        let mut marks = commonest(rows.iter());
        if let [only] = marks[..] {
            marks.extend(rows.iter().flat_map(Line::symbols).find(|&other_case| other_case != only));
        }
        let by_case = matches!(marks[..], [first, second] if first.eq_ignore_ascii_case(&second));
        let mut legend = Self { lit: named.to_vec(), by_case };
        let rest: Vec<_> = marks.iter().copied().filter(|&mark| !legend.is_lit(mark)).collect();
        match (named, &rest[..]) {
            ([], &[only]) => match brightness(only) {
                Some(Brightness::Lit) => legend.lit.push(only),
                Some(Brightness::Dark) => {}
                _ => return Err(Cause::Ambiguous { first: only, second: None }),
            },
            ([], &[first, second]) if outshines(first, second) => legend.lit.push(first),
            ([], &[first, second]) if outshines(second, first) => legend.lit.push(second),
            ([], &[first, second]) => return Err(Cause::Ambiguous { first, second: Some(second) }),
            ([], [_, _, strays @ ..]) => return Err(first_of(strays, rows)),
            (_, &[first, second]) if marks.len() == 2 => return Err(Cause::NeitherLit { first, second }),
            (_, [_, strays @ ..]) if !strays.is_empty() => return Err(first_of(strays, rows)),
            _ => {}
        }
        Ok(legend)
    }

    pub fn is_lit(&self, mark: char) -> bool {
        self.lit.iter().any(|lit| if self.by_case { *lit == mark } else { lit.eq_ignore_ascii_case(&mark) })
    }
}

fn first_of(strays: &[char], rows: &[Line]) -> Cause {
    let place = (1..).zip(rows).find_map(|(row, line)| {
        let mark = line.symbols().find(|mark| strays.contains(mark))?;
        let column = 1 + line.cells().position(|cell| cell == mark)?;
        Some(Cause::Stray { row, line: line.number, column, mark })
    });
    place.unwrap_or(Cause::Empty)
}
