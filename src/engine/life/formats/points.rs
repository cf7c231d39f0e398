//! The coordinates of the live cells, x before y: Life 1.06, and lists as programs print them.

use super::error::{Cause, ReadError};
use super::header::Header;
use super::lines::{Lines, is_blank};
use super::numbers::{self, is_bracket, is_separator};
use super::words::is_comment;
use crate::engine::life::Budget;
use crate::engine::life::cells::{Cells, Plotter, Scatter};

pub fn read(mut lines: Lines, header: &mut Header, budget: Budget) -> Result<Cells, ReadError> {
    let (mut cells, mut pairing, mut last_line) = (Scatter::new(budget), Pairing::default(), 0);
    while let Some(line) = lines.next() {
        if is_comment(line.text) {
            header.note_among_cells(line)?;
            continue;
        }
        let not_a_pair = || not_a_pair(line.text);
        let is_semicolon_separated = line.text.contains(';');
        let (mut has_numbers, is_inside_list) = (false, pairing.depth > 0);
        for token in tokens(without_name(line.text)) {
            last_line = line.number;
            match token {
                Token::Sign(sign) => pairing.sign(sign).ok_or_else(|| not_a_pair().at(line.number))?,
                Token::Word(word) if let Some(number) = numbers::whole(word) => {
                    if is_semicolon_separated && may_be_thousands(word) {
                        return Err(Cause::doubtful_number(word).at(line.number));
                    }
                    has_numbers = true;
                    if let Some(point) = pairing.number(number).map_err(|cause| cause.at(line.number))? {
                        add(point, header, &mut cells).map_err(|cause| cause.at(line.number))?;
                    }
                }
                Token::Word(word) if starts_remark(word, line.text) => break,
                Token::Word(_) if has_numbers || is_inside_list || numbers::is_half_pair(line.text) => {
                    return Err(not_a_pair().at(line.number));
                }
                Token::Word(_) => {
                    header.note_after_cells(line, lines, not_a_pair())?;
                    return Ok(cells.finish()?);
                }
            }
        }
        pairing.end_line().ok_or_else(|| not_a_pair().at(line.number))?;
    }
    if pairing.depth > 0 {
        return Err(Cause::CutShort("a bracket is never closed").at(last_line));
    }
    Ok(cells.finish()?)
}

/// `#DIV/0!` and the `####` of `####,1` look like the start of a remark, but each stands for a number.
fn starts_remark(word: &str, line: &str) -> bool {
    is_comment(word) && !numbers::is_formula_error(word) && line.find(word).is_some_and(|at| is_comment(&line[at..]))
}

pub fn not_a_pair(line: &str) -> Cause {
    Cause::expected(line, "a pair of whole numbers, x and y")
}

/// Adds a cell, placed from the file's origin.
pub fn add((x, y): (i64, i64), header: &Header, cells: &mut Scatter) -> Result<(), Cause> {
    let (left, top) = header.origin()?;
    let near = |at: i64, from| Some(at.saturating_add(from)).filter(|at| at.unsigned_abs() < Plotter::REACH as u64);
    let (x, y) = near(x, left).zip(near(y, top)).ok_or(Cause::TooFar)?;
    Ok(cells.add(x, y)?)
}

/// Where semicolons part the columns, `1.000` and `1,000` are one in some countries and a thousand in others.
pub fn may_be_thousands(number: &str) -> bool {
    number.rsplit_once(['.', ',']).is_some_and(|(units, digits)| {
        units.trim_start_matches('-') != "0" && digits.len() == 3 && digits.bytes().all(|digit| digit.is_ascii_digit())
    })
}

/// Whether a line opens a list in brackets, as `[(1, 0), (2, 1)]` and `cells = array([[1, 0],` do.
pub fn starts_list(line: &str) -> bool {
    let list = without_name(line);
    let mut words = tokens(list).filter_map(|token| if let Token::Word(word) = token { Some(word) } else { None });
    let is_opened = matches!(tokens(list).next(), Some(Token::Sign('(' | '[' | '{')));
    match (words.next(), words.next()) {
        (Some(x), Some(y)) => is_opened && numbers::is_whole(x) && numbers::is_whole(y),
        (first, _) => is_opened && first.is_none_or(numbers::is_whole) && !list.contains([')', ']', '}']),
    }
}

/// Whether a line is several pairs that are set apart, as in `1,0 1,1`, and so is no row of a picture.
pub fn is_pairs(line: &str) -> bool {
    let gaps = || line.split(|c: char| c.is_ascii_digit()).filter(|gap| !gap.is_empty()).map(str::trim);
    let (Some(inner), Some(outer)) = (gaps().next(), gaps().nth(1)) else { return false };
    inner != outer
        && line.starts_with(char::is_numeric)
        && line.ends_with(char::is_numeric)
        && gaps().count() % 2 == 1
        && gaps()
            .zip([inner, outer].into_iter().cycle())
            .all(|(gap, usual)| gap == usual && ["", ",", ";"].contains(&gap))
        && !line.contains('\t')
}

/// The list in `cells = [...]` or `"cells": [...]`.
fn without_name(line: &str) -> &str {
    let after_name = line.trim_start_matches(|c: char| c.is_alphabetic() || c == '_' || c == '"');
    let value = after_name.trim_start().strip_prefix(['=', ':']).map(str::trim_start);
    value.filter(|value| matches!(tokens(value).next(), Some(Token::Sign('(' | '[' | '{')))).unwrap_or(line)
}

enum Token<'a> {
    /// A bracket, a comma or the like.
    Sign(char),
    Word(&'a str),
}

/// Leaves out blanks, quotes and the names of types, as in `array([np.int64(1), 0], dtype=int32)`.
fn tokens(mut rest: &str) -> impl Iterator<Item = Token<'_>> {
    std::iter::from_fn(move || {
        loop {
            rest = rest.trim_start_matches(|c| is_blank(c) || c == '"' || c == '\'');
            let first = rest.chars().next()?;
            if is_separator(first) {
                rest = &rest[first.len_utf8()..];
                return Some(Token::Sign(first));
            }
            let word;
            (word, rest) = rest.split_at(rest.find(is_separator).unwrap_or(rest.len()));
            let Some(arguments) = rest.strip_prefix('(').filter(|_| first.is_alphabetic()) else {
                if word.starts_with("dtype=") {
                    continue;
                }
                return Some(Token::Word(word));
            };
            let (argument, after) = arguments.split_at(arguments.find(is_separator).unwrap_or(0));
            if let Some(after) = after.strip_prefix(')').filter(|_| numbers::is_whole(argument)) {
                rest = after;
                return Some(Token::Word(argument));
            }
        }
    })
}

/// Joins numbers into pairs. Either something sets every pair apart, or the file is one even run of numbers:
/// rows of four could as well be a picture, or all the x over all the y.
#[derive(Default)]
struct Pairing {
    /// The first number of a pair that is not whole yet.
    x: Option<i64>,
    /// How many brackets are open. Inside them, a line end means nothing.
    depth: usize,
    /// The weightiest sign since the last number; `None` for blanks alone.
    gap: Option<char>,
    /// The gap inside the last whole pair.
    inner_gap: Option<Option<char>>,
    has_pairs_apart: bool,
    has_pairs_run_together: bool,
}

impl Pairing {
    /// Fails on a bracket inside a pair.
    fn sign(&mut self, sign: char) -> Option<()> {
        match sign {
            '(' | '[' | '{' => self.depth += 1,
            ')' | ']' | '}' => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        if self.gap.is_none() || is_bracket(sign) {
            self.gap = Some(sign);
        }
        (self.x.is_none() || !is_bracket(sign)).then_some(())
    }

    /// Fails if half a pair is left.
    fn end_line(&mut self) -> Option<()> {
        if self.depth > 0 {
            return Some(());
        }
        self.gap = Some('\n');
        self.x.is_none().then_some(())
    }

    fn number(&mut self, number: i64) -> Result<Option<(i64, i64)>, Cause> {
        let gap = self.gap.take();
        if let Some(x) = self.x.take() {
            self.inner_gap = Some(gap);
            return Ok(Some((x, number)));
        }
        self.x = Some(number);
        match self.inner_gap {
            Some(inner) if inner == gap => self.has_pairs_run_together = true,
            Some(_) => self.has_pairs_apart = true,
            None => {}
        }
        if self.has_pairs_apart && self.has_pairs_run_together { Err(Cause::UnclearPairs) } else { Ok(None) }
    }
}
