//! Finding the rows among the lines, and checking that they make one rectangle.

use std::collections::HashMap;

use super::alphabet::Alphabet;
use super::error::Cause;
use super::line::{Gap, Line, scan};
use super::role::{Role, RowStyle, StatedSize};
use super::split::Piece;
use crate::engine::lights::{Edges, Shape};

/// What stands between a row and the one above.
#[derive(Clone, Copy, PartialEq)]
enum Break {
    None,
    Blank,
    Rule,
}

pub fn find<'a>(pieces: &[Piece<'a>], alphabet: &Alphabet) -> Result<Vec<Line<'a>>, Cause> {
    let read = |joint| pieces.iter().map(|piece| Line::new(piece.text, piece.line, joint)).collect::<Vec<_>>();
    let lines = read(None);
    let Some(joint) = joint(&lines, alphabet).filter(|joint| !alphabet.lit.contains(joint)) else {
        return rectangle(lines, pieces, alphabet, None);
    };
    rectangle(read(Some(joint)), pieces, alphabet, Some(joint)).or_else(|cause| {
        // Where it fills the place of a cell in a few rows, it is a third mark, which the legend will name.
        let is_third_mark = |rows: &Vec<Line>| {
            let holding = |mark| rows.iter().filter(|row| row.symbols().any(|it| it == mark)).count();
            holding('0') > 0 && holding('1') > 0 && (1..=rows.len() / 2).contains(&holding(joint))
        };
        rectangle(lines, pieces, alphabet, None).ok().filter(is_third_mark).ok_or(cause)
    })
}

fn rectangle<'a>(
    lines: Vec<Line<'a>>,
    pieces: &[Piece],
    alphabet: &Alphabet,
    joint: Option<char>,
) -> Result<Vec<Line<'a>>, Cause> {
    let Body { mut rows, breaks, sizes } = Body::among(lines, pieces, alphabet)?;
    check_breaks(&rows, &breaks)?;
    match &rows[..] {
        [only] => rows = unfold(only, joint, &sizes)?,
        _ => check_blanks(&rows, &breaks)?,
    }
    check_rectangle(&rows)?;
    // Two blocks side by side draw one square cell.
    if rows.iter().all(|row| row.len() != rows.len() && row.is_doubled()) {
        rows.iter_mut().for_each(Line::halve);
    }
    let (width, height) = (rows.first().map_or(0, Line::len), rows.len());
    match sizes.into_iter().find(|size| !size.fits(width, height)) {
        Some(size) => Err(Cause::WrongSize { line: size.line, stated: size.to_string(), width, height }),
        None => Ok(rows),
    }
}

/// The punctuation in `0-1-1` or `0.1.1`. Beside both digits it cannot be a cell, unless it is a hole.
fn joint(lines: &[Line], alphabet: &Alphabet) -> Option<char> {
    ".-_+*#~·–—".chars().filter(|_| !alphabet.has_holes).find(|&joint| {
        let is_joined = |line: &&Line| {
            let is_negative = line.text.trim_start().strip_prefix(joint).is_some_and(|rest| !rest.starts_with(' '));
            let others = line.symbols().filter(|mark| alphabet.state(*mark).is_none());
            !is_negative && others.eq([joint])
        };
        let states = || lines.iter().filter(is_joined).flat_map(Line::symbols).filter_map(|mark| alphabet.state(mark));
        states().any(|state| state == 0) && states().any(|state| state > 0)
    })
}

#[derive(Default)]
struct Body<'a> {
    rows: Vec<Line<'a>>,
    /// One for each row.
    breaks: Vec<Break>,
    sizes: Vec<StatedSize>,
}

impl<'a> Body<'a> {
    fn among(lines: Vec<Line<'a>>, pieces: &[Piece], alphabet: &Alphabet) -> Result<Self, Cause> {
        let style = RowStyle::of(&lines, alphabet).ok_or(Cause::Empty)?;
        let (mut body, mut pending, mut ended, mut captions) = (Self::default(), Break::None, false, 0);
        for (line, piece) in lines.into_iter().zip(pieces) {
            if piece.after_blank && pending == Break::None {
                pending = Break::Blank;
            }
            match style.role(&line, body.rows.is_empty(), piece.is_listed) {
                Role::Rule => pending = Break::Rule,
                Role::Size(size) => body.sizes.push(size),
                Role::Caption => (ended, captions) = (!body.rows.is_empty(), captions + 1),
                Role::Doubtful => return Err(Cause::Doubtful { line: line.number }),
                Role::Row if ended => return Err(Cause::Interrupted { line: line.number }),
                Role::Row => {
                    body.rows.push(line);
                    body.breaks.push(std::mem::replace(&mut pending, Break::None));
                }
            }
        }
        // A stray mark or two in some other kind of file is not a board with captions.
        let cells: usize = body.rows.iter().map(Line::len).sum();
        if cells == 0 || (captions > 0 && cells < 4) { Err(Cause::Empty) } else { Ok(body) }
    }
}

/// Rows may be spaced or ruled, but all alike. Unless they make a square, a break is the start of another board.
fn check_breaks(rows: &[Line], breaks: &[Break]) -> Result<(), Cause> {
    if rows.iter().all(|row| row.len() == rows.len()) {
        return Ok(());
    }
    // A Markdown table has a rule under its first row alone.
    let skipped = if breaks.get(1) == Some(&Break::Rule) { 2 } else { 1 };
    let between = || rows.iter().zip(breaks).skip(skipped);
    match between().find(|(_, before)| **before != Break::None) {
        Some((row, _)) if between().any(|(_, before)| *before == Break::None) => {
            Err(Cause::Interrupted { line: row.number })
        }
        _ => Ok(()),
    }
}

/// Where only lit cells are written, the dark ones show only as shifted marks, and the board's edges are unknown.
fn check_blanks(rows: &[Line], breaks: &[Break]) -> Result<(), Cause> {
    let mut marks = rows.iter().flat_map(Line::symbols);
    let first = marks.next();
    if marks.any(|mark| Some(mark) != first) || rows.iter().any(|row| row.len() != rows[0].len()) {
        return Ok(());
    }
    let layout = |row: &Line| {
        let mut gaps = Vec::new();
        scan(row.text, None, |_, _, gap| gaps.push(gap));
        gaps.dedup();
        gaps
    };
    let expected = layout(&rows[0]);
    let is_shifted =
        |index: usize| expected.len() > 2 || (rows[index].text != rows[0].text && layout(&rows[index]) != expected);
    let is_after_empty_row =
        |index: usize| index > 0 && breaks[index] == Break::Rule && rows[index].gap.sign == Some(',');
    let has_empty_column =
        |row: &Line| row.len() < rows.len() && row.text.split([',', ';', '\t']).count() == rows.len();
    match (0..rows.len())
        .find(|&index| is_shifted(index) || is_after_empty_row(index) || has_empty_column(&rows[index]))
    {
        Some(index) => Err(Cause::Uneven { row: index + 1, line: rows[index].number }),
        None => Ok(()),
    }
}

fn check_rectangle(rows: &[Line]) -> Result<(), Cause> {
    let mut lengths = HashMap::new();
    rows.iter().for_each(|row| *lengths.entry(row.len()).or_insert(0) += 1);
    let usual = (1..).zip(rows).min_by_key(|(_, row)| std::cmp::Reverse(lengths[&row.len()]));
    let (other_row, usual) = usual.ok_or(Cause::Empty)?;
    for (row, line) in (1..).zip(rows) {
        if !line.even && line.has_words() {
            return Err(Cause::Doubtful { line: line.number });
        }
        if !line.even || line.gap.signs > 1 {
            return Err(Cause::Uneven { row, line: line.number });
        }
        if line.len() != usual.len() {
            return Err(Cause::Ragged { row, line: line.number, cells: line.len(), other_row, width: usual.len() });
        }
        if line.gap.sign != usual.gap.sign {
            return Err(Cause::Uneven { row, line: line.number });
        }
    }
    Ok(())
}

/// The rows of a board that is written in one line: one kind of gap parts the cells, and another the rows.
fn unfold<'a>(line: &Line<'a>, joint: Option<char>, sizes: &[StatedSize]) -> Result<Vec<Line<'a>>, Cause> {
    let starts = row_starts(line, joint)?;
    let side = line.len().isqrt();
    if starts.len() == 1 && side * side == line.len() && side > 1 {
        if sizes.iter().any(|size| size.fits(side, side)) {
            return Ok(line.folded(side));
        }
        // A short run of digits is how a single row is printed, but a list of nine is more likely three rows.
        let shortest_doubtful = if line.gap.is_none() { 4 } else { 3 };
        if side >= shortest_doubtful && !line.text.contains('/') {
            return Err(Cause::Unfolded { side });
        }
    }
    let ends = starts.iter().skip(1).copied().chain([line.text.len()]);
    let row =
        |(&start, end): (&usize, usize)| Line::new(line.text[start..end].trim_end_matches('/'), line.number, joint);
    Ok(starts.iter().zip(ends).map(row).collect())
}

fn row_starts(line: &Line, joint: Option<char>) -> Result<Vec<usize>, Cause> {
    let is_wide = |gap: Gap| gap.signs == 0 && gap.spaces > 1;
    let is_same = |gap: Gap, other: Gap| gap.is_like(other) && is_wide(gap) == is_wide(other);
    let mut any_touch = line.gap.is_none();
    if !any_touch {
        let mut marks = 0;
        scan(line.text, joint, |_, _, gap| {
            any_touch |= marks > 0 && gap.is_none();
            marks += 1;
        });
    }
    let is_column = line.even && (line.gap.sign == Some('/') || (line.gap.bracket && line.gap.sign.is_some()));
    let cell_gap = if any_touch || is_column { Gap::default() } else { line.gap };
    let (mut starts, mut row_gap, mut odd_row, mut height) = (Vec::new(), None, None, 0);
    scan(line.text, joint, |_, at, gap| {
        if height == 0 || !is_same(gap, cell_gap) {
            if height > 0 && !row_gap.get_or_insert(gap).is_like(gap) {
                odd_row.get_or_insert(height);
            }
            height += 1;
            if Shape::new(1, height, Edges::Flat).is_ok() {
                starts.push(at);
            }
        }
    });
    match odd_row {
        Some(row) => Err(Cause::Uneven { row, line: line.number }),
        None if height > starts.len() => Err(Cause::TooLong),
        None => Ok(starts),
    }
}
