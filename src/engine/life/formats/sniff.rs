//! Telling the formats apart by content.

use std::cell::LazyCell;

use super::error::{Cause, ReadError};
use super::header::Header;
use super::lines::{Line, Lines};
use super::table::Columns;
use super::words::{is_comment, is_prose, is_rule, is_words};
use super::{apgcode, dblife, macrocell, mcell, numbers, picture, points, rle_header};

#[derive(Clone)]
pub enum Kind {
    Rle,
    Macrocell,
    Mcell,
    /// Plaintext and Life 1.05.
    Picture,
    Dblife,
    /// Life 1.06, and other lists of pairs.
    Points,
    Table(Columns),
    Apgcode,
}

/// Gives `header` the comments and titles, and returns the lines from the first that is neither.
pub fn find_body<'a>(mut lines: Lines<'a>, header: &mut Header) -> Result<(Kind, Lines<'a>), ReadError> {
    if lines.clone().find(|line| !line.text.is_empty()).is_some_and(|line| mcell::is_header(line.text)) {
        return Ok((Kind::Mcell, lines));
    }
    let announced = announced(lines.clone());
    let all_lines = lines.clone();
    let hashes_are_cells = announced.is_none() && picture::is_drawn_with_hashes(lines.clone());
    // Over other cells, an apgcode is a title.
    let has_no_other_cells = LazyCell::new(|| {
        all_lines.clone().all(|line| is_words(line.text) || is_rule(line.text) || apgcode::is_code(line.text))
    });
    let mut first_words = None;
    loop {
        let body = lines.clone();
        let Some(line) = lines.next() else {
            let nothing = first_words.map_or(Cause::Empty.into(), |line| Cause::NoPattern.at(line));
            return if header.is_life_1 { Ok((Kind::Points, body)) } else { Err(nothing) };
        };
        let is_title = is_prose(line.text) && !(header.is_life_1 && numbers::is_half_pair(line.text));
        match &announced {
            _ if line.text.is_empty() => continue,
            Some((kind, start)) if line.number == *start => return Ok((kind.clone(), body)),
            Some(_) => {}
            None if hashes_are_cells && picture::is_row(line.text) => return Ok((Kind::Picture, body)),
            None if dblife::is_command(line.text) => return Ok((Kind::Dblife, body)),
            None if apgcode::is_code(line.text) && *has_no_other_cells => return Ok((Kind::Apgcode, body)),
            None if !(header.is_life_1 && is_comment(line.text))
                && let Some(columns) = Columns::named_by(line, lines.clone()) =>
            {
                return Ok((Kind::Table(columns), lines));
            }
            None if is_plain_heading(line.text) => return Ok((Kind::Points, lines)),
            None if points::starts_list(line.text) => return Ok((Kind::Points, body)),
            None if is_comment(line.text) || is_title || is_rule(line.text) || apgcode::is_code(line.text) => {}
            // A spreadsheet's empty rows may stand over a heading, or be the first rows of a picture.
            None if line.text.chars().all(numbers::is_separator)
                && !lines.clone().take(50).all(|line| picture::is_row(line.text)) =>
            {
                continue;
            }
            None => return Ok((guess(line, body.clone(), header)?, body)),
        }
        if is_rule(line.text) {
            header.rule.set(line.text, line.number);
        } else {
            header.note(line)?;
        }
        first_words = first_words.or(Some(line.number));
    }
}

/// `x,y` over pairs that are not in columns.
fn is_plain_heading(line: &str) -> bool {
    matches!(numbers::fields(line).take(3).collect::<Vec<_>>()[..], ["x" | "X", "y" | "Y"])
}

/// The format and the line of a header that comes before any cells of RLE or macrocell.
fn announced(lines: Lines) -> Option<(Kind, usize)> {
    for Line { number, text, .. } in lines.filter(|line| !is_comment(line.text)) {
        if macrocell::is_header(text) {
            return Some((Kind::Macrocell, number));
        } else if rle_header::find(text).is_some() {
            return Some((Kind::Rle, number));
        } else if text.contains(['$', '!']) && (rle_header::is_runs(text) || macrocell::is_leaf(text)) {
            break;
        }
    }
    None
}

/// The format of a file without a header, whose cells start on the `first` line of `body`.
fn guess(first: Line, body: Lines, header: &Header) -> Result<Kind, ReadError> {
    let data = body.clone().map(|line| line.text).filter(|text| !is_words(text));
    let holds = |mark| data.clone().any(|text| text.contains(mark) && !numbers::starts_with_failed_value(text));
    let is_dotted = first.text.split('!').next().is_some_and(|start| start.contains('.') && picture::is_row(start));
    if first.text.contains('$') && macrocell::is_leaf(first.text) {
        Ok(Kind::Macrocell)
    } else if is_points(first.text, data.clone(), header) {
        Ok(Columns::of_rows(body.clone()).filter(|_| !header.is_life_1).map_or(Kind::Points, Kind::Table))
    } else if first.text.bytes().all(|digit| digit.is_ascii_digit()) && !picture::is_row(first.text) {
        // It may be a title or the start of a run.
        Err(Cause::expected(first.text, "the start of a pattern").at(first.number))
    } else if dblife::is_picture(data.clone()) {
        Ok(Kind::Dblife)
    } else if holds('$')
        || (!is_dotted && (holds('!') || (rle_header::is_runs(first.text) && !picture::is_row(first.text))))
    {
        Ok(Kind::Rle)
    } else {
        Ok(Kind::Picture)
    }
}

/// Whether `rows` are coordinates, even if the `first` of them is damaged.
fn is_points<'a>(first: &str, rows: impl Iterator<Item = &'a str> + Clone, header: &Header) -> bool {
    let is_pair =
        (numbers::starts_with_pair(first) && !first.contains('$')) || numbers::starts_with_failed_value(first);
    if header.is_life_1 {
        return is_pair || (first.contains(char::is_numeric) && !first.contains(['o', '$']));
    }
    let has_empty_field = || {
        first.contains([',', ';'])
            && numbers::fields(first).all(numbers::is_whole)
            && !rows.clone().all(picture::is_row)
    };
    (is_pair || has_empty_field()) && (points::is_pairs(first) || !is_grid(rows))
}

/// Whether the digits are cells, as in `,1,1,` and `0 1 0`.
fn is_grid<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> bool {
    let has_number = |row: &str| numbers::fields(row).any(|field| field.len() > 1 && numbers::is_whole(field));
    let is_wide = |row: &str| row.matches([',', ';', '\t']).count() > 1 || numbers::fields(row).nth(2).is_some();
    let mut rows = rows.filter(|row| !numbers::starts_with_failed_value(row));
    rows.clone().all(|row| picture::is_row(row) && !has_number(row)) && rows.any(is_wide)
}
