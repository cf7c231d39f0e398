//! Telling the formats apart by content, and a pattern from the words around it.

use super::error::{Cause, ReadError};
use super::header::Header;
use super::lines::{Line, Lines, is_blank};
use super::{macrocell, picture, points, rle};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Rle,
    Macrocell,
    /// Life 1.06.
    Points,
    /// Plaintext and Life 1.05.
    Picture,
}

/// Gives `header` the comments and titles, and returns the lines from the first that is neither.
pub fn find_body<'a>(mut lines: Lines<'a>, header: &mut Header) -> Result<(Kind, Lines<'a>), ReadError> {
    let announced = announced(lines.clone());
    let hashes_are_cells = announced.is_none() && picture::is_drawn_with_hashes(lines.clone());
    let mut first_words = None;
    loop {
        let body = lines.clone();
        let Some(line) = lines.next() else {
            let nothing = first_words.map_or(Cause::Empty.into(), |line| Cause::NoPattern.at(line));
            return if header.life_1 { Ok((Kind::Points, body)) } else { Err(nothing) };
        };
        let is_title = is_prose(line.text) && !(header.life_1 && points::is_half(line.text));
        let words = is_comment(line.text) || is_title || is_rule(line.text);
        match announced {
            _ if line.text.is_empty() => continue,
            Some((kind, start)) if line.number == start => return Ok((kind, body)),
            None if hashes_are_cells && picture::is_row(line.text) => return Ok((Kind::Picture, body)),
            None if points::is_heading(line.text) => return Ok((Kind::Points, lines)),
            None if !words => return Ok((guess(line, body.clone(), header)?, body)),
            _ if is_rule(line.text) => {
                header.set_rule(line.text, line.number).map_err(|cause| cause.at(line.number))?
            }
            _ => header.note(line)?,
        }
        first_words = first_words.or(Some(line.number));
    }
}

/// The format and the line of a header that comes before any cells of RLE or macrocell.
fn announced(lines: Lines) -> Option<(Kind, usize)> {
    for Line { number, text, .. } in lines.filter(|line| !is_comment(line.text)) {
        if macrocell::is_header(text) {
            return Some((Kind::Macrocell, number));
        } else if rle::find_header(text).is_some() {
            return Some((Kind::Rle, number));
        } else if text.contains(['$', '!']) && (rle::is_cells(text) || macrocell::is_leaf(text)) {
            break;
        }
    }
    None
}

/// The format of a file without a header, whose cells start on the `first` line of `body`.
fn guess(first: Line, body: Lines, header: &Header) -> Result<Kind, ReadError> {
    let data = body.map(|line| line.text).filter(|text| !is_comment(text) && !is_prose(text));
    let holds = |mark| data.clone().any(|text| text.contains(mark));
    let is_dotted = first.text.split('!').next().is_some_and(|start| start.contains('.') && picture::is_row(start));
    // The ones in `,1,1,` are cells, not coordinates.
    let is_sheet =
        || data.clone().all(picture::is_row) && data.clone().any(|text| text.matches([',', ';', '\t']).count() > 1);
    if first.text.contains('$') && macrocell::is_leaf(first.text) {
        Ok(Kind::Macrocell)
    } else if (points::parse(first.text).is_some() && (header.life_1 || !is_sheet()))
        || (header.life_1 && first.text.contains(char::is_numeric) && !first.text.contains(['o', '$']))
    {
        Ok(Kind::Points)
    } else if first.text.bytes().all(|digit| digit.is_ascii_digit()) && !picture::is_row(first.text) {
        // It may be a title or the start of a run.
        Err(Cause::expected(first.text, "the start of a pattern").at(first.number))
    } else if holds('$') || (!is_dotted && (holds('!') || (rle::is_cells(first.text) && !picture::is_row(first.text))))
    {
        Ok(Kind::Rle)
    } else {
        Ok(Kind::Picture)
    }
}

/// A title that is nothing but a rule, such as `B36/S23`.
pub fn is_rule(text: &str) -> bool {
    let numbered =
        |half: &str, letter| half.strip_prefix(letter).is_some_and(|rest| !rest.starts_with(char::is_alphabetic));
    !text.contains(' ')
        && text
            .split_once('/')
            .is_some_and(|(birth, survival)| numbered(birth, ['B', 'b']) && numbered(survival, ['S', 's']))
}

pub fn is_comment(text: &str) -> bool {
    text.starts_with(['#', '!']) || text.starts_with("//")
}

/// Words, or a line ruled under them. A damaged line of cells must not pass, or it would be skipped in silence.
pub fn is_prose(text: &str) -> bool {
    let is_starred = text.starts_with('*') && text.ends_with('*') && !text.contains('.');
    let text = if is_starred { text.trim_matches('*') } else { text };
    let foreign = |c: char| c.is_alphabetic() && !"boxOXABCDEF".contains(c);
    let mut words = text.split(|c: char| !c.is_alphabetic());
    let worded = words.any(|word| word.chars().filter(|&c| foreign(c)).count() >= 2 && word.len() >= 3);
    let marks = || text.chars().filter(|c| ".*O".contains(*c)).count();
    let runs = || text.as_bytes().windows(2).filter(|two| two[0].is_ascii_digit() && b"bo".contains(&two[1])).count();
    let ruled = ['=', '~', '-'].iter().any(|&rule| text.len() >= 3 && text.chars().all(|c| c == rule));
    ruled || (worded && !text.contains('$') && marks() * 3 < text.len() && runs() < 2 && !is_annotated(text))
}

/// A row of a picture or a pair of coordinates, with words after it.
fn is_annotated(text: &str) -> bool {
    let start = text.split(is_blank).next().unwrap_or_default();
    let is_row = start.len() > 1 && start.contains(['O', '*']) && start.chars().all(|c| ".O*".contains(c));
    is_row || points::leading(text).is_some()
}

/// Takes in the words after a pattern, which start at `first`. Cells among them mean that `first` was damage.
pub fn epilogue(first: Line, rest: Lines, header: &mut Header, damage: Cause) -> Result<(), ReadError> {
    let is_words = |line: &Line| line.text.is_empty() || is_comment(line.text) || is_prose(line.text);
    if !is_words(&first) || !rest.clone().all(|line| is_words(&line)) {
        return Err(damage.at(first.number));
    }
    std::iter::once(first).chain(rest).try_for_each(|line| header.note(line))
}
