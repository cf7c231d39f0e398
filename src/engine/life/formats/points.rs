//! Life 1.06: the coordinates of one live cell on each line.

use super::error::{Cause, ReadError};
use super::header::Header;
use super::lines::{Lines, is_blank};
use super::sniff;
use crate::engine::life::Budget;
use crate::engine::life::cells::{Cells, Plotter, Scatter};
use crate::engine::text;

pub fn read(mut lines: Lines, header: &mut Header, budget: Budget) -> Result<Cells, ReadError> {
    let mut points = Scatter::new(budget);
    while let Some(line) = lines.next() {
        if sniff::is_comment(line.text) {
            header.note_among_cells(line)?;
        } else if let Some((x, y)) = parse(line.text) {
            let (left, top) = offset(header).map_err(|cause| cause.at(line.number))?;
            let near =
                |at: i64, from| Some(at.saturating_add(from)).filter(|at| at.unsigned_abs() < Plotter::REACH as u64);
            let (x, y) = near(x, left).zip(near(y, top)).ok_or_else(|| Cause::TooFar.at(line.number))?;
            points.add(x, y)?;
        } else if !line.text.chars().all(is_separator) {
            let damage = Cause::expected(line.text, "a pair of whole numbers, x and y");
            if is_half(line.text) {
                return Err(damage.at(line.number));
            }
            sniff::epilogue(line, lines, header, damage)?;
            break;
        }
    }
    Ok(points.finish()?)
}

/// Where the last `#P` line put the origin.
pub fn offset(header: &Header) -> Result<(i64, i64), Cause> {
    let near = |far| i64::try_from(far).ok().filter(|near| near.unsigned_abs() < Plotter::REACH as u64 / 2);
    header.position.as_ref().map_or(Ok((0, 0)), |(x, y)| near(x).zip(near(y)).ok_or(Cause::TooFar))
}

fn is_separator(character: char) -> bool {
    is_blank(character) || matches!(character, ',' | ';' | '(' | ')' | '[' | ']' | '"')
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator).filter(|field| !field.is_empty())
}

/// A spreadsheet's `x,y`.
pub fn is_heading(line: &str) -> bool {
    fields(line).map(str::to_lowercase).eq(["x", "y"])
}

/// A point that has lost one of its numbers, as in `NaN 3`, and must not pass for words.
pub fn is_half(line: &str) -> bool {
    fields(line).count() == 2 && fields(line).any(|field| field.parse::<i64>().is_ok())
}

pub fn parse(line: &str) -> Option<(i64, i64)> {
    leading(line).and_then(|(point, next)| next.is_none_or(sniff::is_comment).then_some(point))
}

/// The point that starts a line, and the field after it.
pub fn leading(line: &str) -> Option<((i64, i64), Option<&str>)> {
    let number = |field: &str| field.parse().or_else(|_| text::ascii_digits(field).replace('−', "-").parse()).ok();
    let mut fields = fields(line);
    Some(((number(fields.next()?)?, number(fields.next()?)?), fields.next()))
}
