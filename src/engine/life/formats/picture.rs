//! Pictures with one character to a cell: plaintext, and Life 1.05, whose `#P x y` lines place several of them.

use super::error::{Cause, ReadError};
use super::header::Header;
use super::lines::{Line, Lines, is_blank};
use super::words::{is_comment, is_prose};
use crate::engine::life::cells::{Cells, Scatter};
use crate::engine::life::{Budget, BudgetError};

const DEAD: &str = ".-_·□░";
/// `0` stands for a live cell among dots, and for a dead one among `1`s.
const ALIVE: &str = "Oo*Xx#@10█■●";
const SEPARATORS: &str = ",;|";

pub fn is_row(line: &str) -> bool {
    line.chars().all(|c| is_mark(c) || is_gap(c))
}

fn is_mark(character: char) -> bool {
    matches!(character, '.' | 'O' | '*') || DEAD.contains(character) || ALIVE.contains(character)
}

fn is_gap(character: char) -> bool {
    is_blank(character) || SEPARATORS.contains(character)
}

/// Whether `#` is the live cell, and so does not always start a comment.
pub fn is_drawn_with_hashes(lines: Lines) -> bool {
    let mut hashes = false;
    for Line { text, .. } in lines {
        if text.chars().all(|c| c == '#' || DEAD.contains(c) || is_gap(c)) {
            hashes |= text.contains('#') && text.len() > 1;
        } else if !is_comment(text) && !is_prose(text) {
            return false;
        }
    }
    hashes
}

pub fn read(mut lines: Lines, header: &mut Header, budget: Budget) -> Result<Cells, ReadError> {
    let style = Style::of(lines.clone())?;
    if !header.is_life_1 && style.is_double_spaced(lines.clone()) {
        header.warn("every other line is blank, and each was read as a row of dead cells");
    } else if let Some(line) = style.blank_among_digits(lines.clone()).filter(|_| !header.is_life_1) {
        header.warn(format!("line {line} is empty, and was read as a row of dead cells"));
    }
    let mut blocks = Scatter::new(budget);
    let (mut left, mut y) = header.origin()?;
    while let Some(line) = lines.next() {
        if line.text.is_empty() && header.is_life_1 {
            continue;
        } else if style.is_row(line.text) {
            style.for_each_live(line, |column| blocks.add(left + column, y))?;
            y += 1;
        } else if is_comment(line.text) {
            header.position = None;
            header.note_among_cells(line)?;
            if header.position.is_some() {
                (left, y) = header.origin().map_err(|cause| cause.at(line.number))?;
            }
        } else {
            let stray = line.text.chars().find(|&c| !is_mark(c) && !is_gap(c)).unwrap_or_default();
            header.note_after_cells(line, lines, Cause::Stray(stray, "a picture of cells, drawn with . and O"))?;
            break;
        }
    }
    Ok(blocks.finish()?)
}

/// How one picture is drawn.
#[derive(Default)]
struct Style {
    hashes: bool,
    /// In lower case.
    alive: Option<char>,
    /// Without a mark of their own, dead cells are spaces.
    dead_are_marked: bool,
    /// What a spreadsheet puts between its cells, which may be empty.
    separator: Option<char>,
}

impl Style {
    fn of(lines: Lines) -> Result<Self, ReadError> {
        let mut style = Self { hashes: is_drawn_with_hashes(lines.clone()), ..Self::default() };
        let rows = lines.clone().filter(|line| style.is_row(line.text));
        style.separator = SEPARATORS.chars().chain(['\t']).find(|&separator| {
            let is_split = |row: Line| row.text.split(separator).all(|field| field.trim().chars().nth(1).is_none());
            rows.clone().all(is_split) && rows.clone().any(|row| row.text.contains(separator))
        });
        let (mut dots, mut zeros, mut spaced, mut uneven) = (false, None, None, None);
        for line in lines {
            if !style.is_row(line.text) {
                continue;
            }
            for mark in line.text.chars().filter(|&c| !is_gap(c)).map(|mark| mark.to_ascii_lowercase()) {
                match (mark, style.alive) {
                    (_, Some(alive)) if mark == alive => {}
                    ('0', _) => zeros = zeros.or(Some(line.number)),
                    _ if mark == '.' || DEAD.contains(mark) => dots = true,
                    (_, None) => style.alive = Some(mark),
                    (_, Some(alive)) => return Err(Cause::TwoMarks(alive, mark).at(line.number)),
                }
            }
            let words = line.text.split(is_gap).filter(|word| !word.is_empty());
            let (count, longest) = words.fold((0, 0), |(n, most), word| (n + 1, word.chars().count().max(most)));
            if (count > 1 || longest > 1) && (*spaced.get_or_insert(count > 1) != (count > 1) || count.min(longest) > 1)
            {
                uneven = uneven.or(Some(line.number));
            }
        }
        match (zeros, style.alive) {
            (Some(_), None) if dots => style.alive = Some('0'),
            (Some(line), Some(alive)) if dots || alive != '1' => return Err(Cause::TwoMarks(alive, '0').at(line)),
            _ => {}
        }
        style.dead_are_marked = dots || zeros.is_some();
        uneven.filter(|_| style.dead_are_marked).map_or(Ok(style), |line| Err(Cause::UnevenSpacing.at(line)))
    }

    fn is_row(&self, line: &str) -> bool {
        is_row(line) && (self.hashes || !line.starts_with('#'))
    }

    fn is_double_spaced(&self, lines: Lines) -> bool {
        let mut rows = lines.filter(|line| !line.text.is_empty() && self.is_row(line.text)).map(|line| line.number);
        let (Some(first), Some(second)) = (rows.next(), rows.next()) else { return false };
        second == first + 2 && rows.zip((first + 4..).step_by(2)).all(|(number, expected)| number == expected)
    }

    /// Where dead cells are written as 0, an empty line between two rows may be no row at all.
    fn blank_among_digits(&self, lines: Lines) -> Option<usize> {
        let is_blank = |line: &Line| line.text.chars().all(is_gap);
        let has_zeros = self.alive == Some('1') && self.dead_are_marked;
        let mut rows = lines.take_while(|_| has_zeros).filter(|line| self.is_row(line.text)).skip_while(is_blank);
        let blank = rows.find(is_blank)?;
        rows.any(|line| !is_blank(&line)).then_some(blank.number)
    }

    fn for_each_live(
        &self,
        line: Line,
        mut visit: impl FnMut(i64) -> Result<(), BudgetError>,
    ) -> Result<(), BudgetError> {
        let mut column = 0;
        for mark in line.indented.chars() {
            if Some(mark.to_ascii_lowercase()) == self.alive {
                visit(column)?;
            }
            column += i64::from(match self.separator {
                Some(separator) => mark == separator,
                None if self.dead_are_marked => !is_gap(mark),
                None => !SEPARATORS.contains(mark),
            });
        }
        Ok(())
    }
}
