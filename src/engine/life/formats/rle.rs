//! Run-length encoding: `x = 3, y = 3, rule = B3/S23`, then `bo$2bo$3o!`.

use std::ops::Range;

use num_bigint::BigInt;

use super::error::{Cause, ReadError};
use super::header::Header;
use super::lines::{Lines, is_blank};
use super::picture;
use super::rle_header::{self, StatedSize, is_runs};
use super::run_decoder::{Decoder, Dialect, FARTHEST};
use super::words::is_prose;
use crate::engine::life::Budget;
use crate::engine::life::cells::Layers;

pub fn read(mut lines: Lines, header: &mut Header, budget: Budget) -> Result<Layers, ReadError> {
    let mut size = [None; 2];
    let mut last = 0;
    let start = loop {
        let from_here = lines.clone();
        let Some(line) = lines.next() else { return Err(Cause::CutShort("no cells follow the header").at(last)) };
        last = line.number;
        let rest = match rle_header::find(line.text) {
            _ if line.text.starts_with('#') => header.note(line).map(|()| "")?,
            Some(fields) if line.text[..line.text.len() - fields.len()].trim().parse::<u32>().is_ok() => {
                return Err(Cause::NumberedLines.at(last));
            }
            Some(fields) => rle_header::read(fields, &mut size, header, last).map_err(|cause| cause.at(last))?,
            None if header.rule.is_about_live_cells()
                && line.text.contains(['.', '*', 'O'])
                && is_picture(from_here.clone()) =>
            {
                return picture::read(from_here, header, budget).map(Layers::from);
            }
            None => line.text,
        };
        if !rest.is_empty() {
            break rest;
        }
    };
    let (x, y) = origin(header, size);
    let near = |far: &BigInt| i64::try_from(far).ok().filter(|near| near.unsigned_abs() < FARTHEST as u64).unwrap_or(0);
    let mut decoder =
        Decoder::new((near(&x), near(&y)), Dialect::Rle, header.rule.last_state(), lines.bytes_left(), budget);
    let mut after_end = decoder.decode(start).map_err(|cause| cause.at(last))?;
    let mut is_wrapped = false;
    while after_end.is_none()
        && let Some(line) = lines.next()
    {
        if line.text.starts_with('#') {
            header.note(line)?;
        } else if !line.text.is_empty() {
            (last, is_wrapped) = (line.number, is_wrapped || !line.text.starts_with('!'));
            after_end = decoder.decode(line.text).map_err(|cause| cause.at(last))?;
        }
    }
    decoder.check_size(size, after_end.is_some(), header).map_err(|cause| cause.at(last))?;
    if is_wrapped && decoder.y == 0 && size[1] != Some(1) {
        return Err(Cause::NoRowEnds.at(last));
    }
    decoder.warn_of_states(header);
    read_after_end(after_end.unwrap_or_default(), last, lines, header)?;
    let (dx, dy) = (x - decoder.origin.0, y - decoder.origin.1);
    let cells = decoder.finish()?;
    Ok(cells.shifted(&dx, &dy, budget.holding(cells.memory())?)?)
}

/// Rows of marks under a header are not one long row of RLE.
fn is_picture(lines: Lines) -> bool {
    let mut rows = lines.map(|line| line.text).filter(|text| !is_prose(text) && !text.starts_with('#'));
    rows.all(picture::is_row)
}

/// The top left cell. As in Golly, a pattern without a position is centred on a bounded grid by its stated size.
fn origin(header: &Header, size: StatedSize) -> (BigInt, BigInt) {
    match (&header.position, header.rule.get().grid.sides()) {
        (Some(position), _) => position.clone(),
        (None, [None, None]) => Default::default(),
        (None, [columns, rows]) => {
            let start = |stated: Option<i64>, side: Option<Range<i64>>| {
                let side = side.map(|side| side.end - side.start);
                let fits = |stated: &i64| (1..=side.unwrap_or(i64::MAX)).contains(stated);
                -(stated.filter(fits).or(side).unwrap_or(0) / 2)
            };
            (start(size[0], columns).into(), start(size[1], rows).into())
        }
    }
}

/// What follows the `!` is comment, unless it shows that the `!` is damage.
fn read_after_end(same_line: &str, number: usize, lines: Lines, header: &mut Header) -> Result<(), ReadError> {
    let same_line = same_line.trim_start_matches(|c| c == '!' || is_blank(c));
    let (mut only_cells_so_far, mut has_second_pattern) = (true, false);
    for (number, words) in [(number, same_line)].into_iter().chain(lines.map(|line| (line.number, line.text))) {
        if let Some(comment) = words.strip_prefix('#') {
            header.comments.add(comment.strip_prefix(['C', 'c', 'D']).unwrap_or(comment).trim_start());
        } else if rle_header::find(words).is_some_and(|fields| fields == words && fields.matches('=').count() >= 2) {
            if !std::mem::replace(&mut has_second_pattern, true) {
                header.warn(format!("only the first pattern was read; another starts on line {number}"));
            }
            only_cells_so_far = false;
            header.comments.add(words);
        } else if only_cells_so_far && is_more_cells(words) {
            return Err(Cause::CellsAfterEnd.at(number));
        } else if !words.is_empty() {
            only_cells_so_far &= is_runs(words);
            header.comments.add(words);
        }
    }
    Ok(())
}

/// `by Bob!` is spelt with the letters of runs, so x and y count only beside a `$` or a count.
fn is_more_cells(line: &str) -> bool {
    let is_clear = !line.contains(['x', 'y']) || line.contains(|c: char| c == '$' || c.is_ascii_digit());
    is_clear && is_runs(line) && line.contains(['$', '!']) && line.contains(['o', 'O', 'A'])
}
