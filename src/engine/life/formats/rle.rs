//! Run-length encoding: `x = 3, y = 3, rule = B3/S23`, then `bo$2bo$3o!`.

use std::ops::Range;

use num_bigint::BigInt;

use super::error::{Cause, ReadError};
use super::header::Header;
use super::lines::{Lines, is_blank};
use super::picture;
use super::rle_header::{self, StatedSize, is_runs};
use super::words::is_prose;
use crate::engine::life::Budget;
use crate::engine::life::cells::{Cells, Plotter};
use crate::engine::text;

/// The most cells across or down. With an origin as far out, coordinates stay within a plotter's reach.
const FARTHEST: i64 = Plotter::REACH / 2;

pub fn read(mut lines: Lines, header: &mut Header, budget: Budget) -> Result<Cells, ReadError> {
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
            None if line.text.contains(['.', '*', 'O']) && is_picture(from_here.clone()) => {
                return picture::read(from_here, header, budget);
            }
            None => line.text,
        };
        if !rest.is_empty() {
            break rest;
        }
    };
    let (x, y) = origin(header, size);
    let near = |far: &BigInt| i64::try_from(far).ok().filter(|near| near.unsigned_abs() < FARTHEST as u64).unwrap_or(0);
    let mut decoder = Decoder::new((near(&x), near(&y)), header.is_history, lines.bytes_left(), budget);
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
    let cells = decoder.plotter.finish()?;
    Ok(cells.shifted(&dx, &dy, budget.holding(cells.memory())?)?)
}

/// Rows of marks under a header are not one long row of RLE.
fn is_picture(lines: Lines) -> bool {
    let mut rows = lines.map(|line| line.text).filter(|text| !is_prose(text) && !text.starts_with('#'));
    rows.all(picture::is_row)
}

/// The top left cell. As in Golly, a pattern without a position is centred on a bounded grid by its stated size.
fn origin(header: &Header, size: StatedSize) -> (BigInt, BigInt) {
    match (&header.position, header.rule().grid.sides()) {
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

struct Decoder<'a> {
    plotter: Plotter<'a>,
    origin: (i64, i64),
    is_history: bool,
    /// A bit for each capital letter seen, from `A` in the lowest.
    capitals: u32,
    x: i64,
    y: i64,
    /// The widest of the rows that have ended.
    width: i64,
    count: Option<i64>,
}

impl<'b> Decoder<'b> {
    fn new(origin: (i64, i64), is_history: bool, text_length: usize, budget: Budget<'b>) -> Self {
        // A random soup takes about 48 bytes a leaf.
        let plotter = Plotter::new((text_length / 46).min(1 << 20), budget);
        Self { plotter, origin, is_history, capitals: 0, x: 0, y: 0, width: 0, count: None }
    }

    /// Decodes one line, and returns what follows its `!`, if it has one.
    fn decode<'a>(&mut self, line: &'a str) -> Result<Option<&'a str>, Cause> {
        let mut rest = line;
        loop {
            while self.count.is_none() && self.x < FARTHEST {
                let (used, cells, bits) = short_runs(rest.as_bytes());
                self.plotter.bits(self.origin.0 + self.x, self.origin.1 + self.y, bits)?;
                (self.x, rest) = (self.x + cells, &rest[used..]);
                if cells < SHORT_RUNS_FULL.into() {
                    break;
                }
            }
            let mut characters = rest.chars();
            match characters.next() {
                None => return Ok(None),
                Some('!') => {
                    // Some writers leave the count of the last dead run, or of the last empty rows.
                    self.count = None;
                    return Ok(Some(characters.as_str()));
                }
                Some('x' | 'X') if characters.as_str().trim_start().starts_with('=') => {
                    return Err(Cause::SecondPattern);
                }
                Some('p'..='y') if characters.as_str().starts_with(|next| matches!(next, 'A'..='X')) => {
                    return Err(Cause::State(rest[..2].to_owned()));
                }
                Some(character) => self.step(character)?,
            }
            rest = characters.as_str();
        }
    }

    fn step(&mut self, character: char) -> Result<(), Cause> {
        let plus = |from: i64, more: i64| from.checked_add(more).filter(|&sum| sum < FARTHEST).ok_or(Cause::TooFar);
        if let Some(digit) = text::ascii_digit(character).to_digit(10) {
            self.count = Some(plus(self.count.unwrap_or(0).saturating_mul(10), digit.into())?);
            return Ok(());
        }
        if character.is_ascii_uppercase() {
            self.capitals |= capital_bit(character);
        }
        let alive = match character.to_ascii_lowercase() {
            'b' | '.' | '$' => false,
            'o' | 'a' => true,
            // Mark Niemiec's files mark the cells of interest this way.
            'x' | 'y' if character.is_ascii_lowercase() => true,
            'c' | 'e' if self.is_history => true,
            'd' | 'f' if self.is_history => false,
            // Markdown and shells escape `$` and `!`.
            _ if is_blank(character) || character == '\\' => return Ok(()),
            _ if matches!(character, 'C'..='X') => return Err(Cause::State(character.into())),
            _ => return Err(Cause::Stray(character, "two-state RLE, which is made of counts, b, o, $ and !")),
        };
        match self.count.take().unwrap_or(1) {
            0 => return Err(Cause::ZeroRun),
            rows if character == '$' => (self.width, self.x, self.y) = (self.width.max(self.x), 0, plus(self.y, rows)?),
            length => {
                let end = plus(self.x, length)?;
                if alive {
                    self.plotter.run(self.origin.0 + self.x, self.origin.1 + self.y, length)?;
                }
                self.x = end;
            }
        }
        Ok(())
    }

    /// `B` and `O` are `b` and `o` in a file that is all in capitals, and otherwise states 2 and 15.
    fn warn_of_states(&self, header: &mut Header) {
        let has = |letter| self.capitals & capital_bit(letter) != 0;
        let rule = header.rule();
        if has('B') && !self.is_history && (has('A') || !has('O')) {
            header.warn(format!("B is state 2, which {rule} lacks, so those cells were read as dead"));
        }
        if has('O') && has('A') {
            header.warn(format!("O is state 15 beside A, and {rule} lacks it, so those cells were read as alive"));
        }
        if has('F') {
            header.warn_of_walls();
        }
    }

    /// A stated size may be wrong and a `!` may be missing, but both together mean that cells were lost.
    fn check_size(&self, stated: StatedSize, ended: bool, header: &mut Header) -> Result<(), Cause> {
        let (width, height) = (self.width.max(self.x), self.y + i64::from(self.x > 0));
        let [stated_width, stated_height] = stated.map(|side| side.unwrap_or(0));
        if self.count.is_some() {
            return Err(Cause::CutShort("a count has no cell after it"));
        } else if !ended && (width < stated_width || height < stated_height) {
            return Err(Cause::CutShort("it is smaller than its header says and has no closing \"!\""));
        } else if stated_width > 0 && stated_height > 0 && (width > stated_width || height > stated_height + 1) {
            header.warn(format!(
                "the header says {stated_width} by {stated_height}, but the rows make {width} by {height}"
            ));
        }
        Ok(())
    }
}

fn capital_bit(letter: char) -> u32 {
    1 << (letter as u8 - b'A')
}

/// [`short_runs`] stops at this many cells, because one more run could overflow its word.
const SHORT_RUNS_FULL: u8 = 56;

/// Decodes leading runs of `b` and `o` with at most one digit each: the bytes used, the cells, and their bits.
///
/// Nearly all of a dense file is such runs, in an order that no branch predictor can guess. So each byte is looked
/// up twice, as the byte before and as the byte itself, and the two entries masked together give the run.
fn short_runs(bytes: &[u8]) -> (usize, i64, u64) {
    const LENGTH: u32 = 0x0f;
    const STOP: u32 = 0x40;
    const SECOND_DIGIT: u32 = 0x80;
    const CELLS: u32 = 0x1ff << 8;
    const AS_BEFORE: [u32; 256] = {
        let mut table = [1 | STOP | 1 << 8; 256];
        let mut digit = 1;
        while digit <= 9 {
            table[b'0' as usize + digit as usize] = digit | STOP | SECOND_DIGIT | ((1 << digit) - 1) << 8;
            digit += 1;
        }
        table
    };
    const AS_ITSELF: [u32; 256] = {
        let mut table = [STOP; 256];
        table.split_at_mut(b'1' as usize).1.split_at_mut(9).0.copy_from_slice(&[SECOND_DIGIT; 9]);
        table[b'b' as usize] = LENGTH;
        table[b'o' as usize] = LENGTH | CELLS;
        table
    };
    let (mut used, mut cells, mut bits, mut before) = (0, 0, 0, AS_BEFORE[0]);
    for &byte in bytes {
        let run = before & AS_ITSELF[usize::from(byte)];
        if run & (STOP | SECOND_DIGIT) != 0 || cells >= SHORT_RUNS_FULL {
            break;
        }
        bits |= u64::from(run >> 8) << cells;
        (used, cells, before) = (used + 1, cells + run as u8, AS_BEFORE[usize::from(byte)]);
    }
    (used - usize::from(before & SECOND_DIGIT != 0), cells.into(), bits)
}
