//! Runs of cells, as RLE and MCell write them.

use std::hint::select_unpredictable;

use super::error::Cause;
use super::header::Header;
use super::lines::is_blank;
use super::rle_header::StatedSize;
use crate::engine::life::cells::{Layers, Plotter};
use crate::engine::life::rule::CellState;
use crate::engine::life::{Budget, BudgetError};
use crate::engine::text;

/// The most cells across or down. With an origin as far out, coordinates stay within a plotter's reach.
pub const FARTHEST: i64 = Plotter::REACH / 2;
/// `A` to `X` are the first 24 states. A small letter before one adds a multiple of that.
const CAPITALS: u64 = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// `pA` is state 25.
    Rle,
    /// `aA` is state 25. Under a two-state rule, a state is only the age of a live cell.
    Mcell,
}

pub struct Decoder<'a> {
    /// One for each binary digit of a state.
    plotters: Vec<Plotter<'a>>,
    pub origin: (i64, i64),
    dialect: Dialect,
    last_state: CellState,
    /// A bit for each capital letter seen under a two-state rule, from `A` in the lowest.
    capitals: u32,
    x: i64,
    pub y: i64,
    /// The widest of the rows that have ended.
    width: i64,
    count: Option<i64>,
}

impl<'b> Decoder<'b> {
    pub fn new(
        origin: (i64, i64),
        dialect: Dialect,
        last_state: CellState,
        text_length: usize,
        budget: Budget<'b>,
    ) -> Self {
        // A random soup takes about 48 bytes a leaf.
        let (layers, leaves) = (last_state.ilog2() as usize + 1, (text_length / 46).min(1 << 20));
        let plotters = (0..layers).map(|_| Plotter::new(leaves / layers, budget.shared_by(layers))).collect();
        Self { plotters, origin, dialect, last_state, capitals: 0, x: 0, y: 0, width: 0, count: None }
    }

    pub fn finish(self) -> Result<Layers, BudgetError> {
        self.plotters.into_iter().map(Plotter::finish).collect::<Result<_, _>>().map(Layers::new)
    }

    /// Decodes one line, and returns what follows its `!`, if it has one.
    pub fn decode<'a>(&mut self, line: &'a str) -> Result<Option<&'a str>, Cause> {
        let mut rest = line;
        loop {
            while self.dialect == Dialect::Rle && self.count.is_none() && self.x < FARTHEST {
                let (used, cells) = self.add_short_runs(rest.as_bytes())?;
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
                Some(prefix)
                    if let Some(multiple) = self.multiple(prefix)
                        && let Some(capital @ 'A'..='X') = characters.clone().next() =>
                {
                    if self.last_state == 1 && self.dialect == Dialect::Rle {
                        return Err(Cause::State(rest[..2].to_owned()));
                    }
                    characters.next();
                    self.add_run(self.checked(multiple * CAPITALS + state_of(capital))?)?;
                }
                Some(character) => self.step(character)?,
            }
            rest = characters.as_str();
        }
    }

    /// Plots the leading runs that have at most one digit each. Returns the bytes used and the cells.
    #[inline(always)]
    fn add_short_runs(&mut self, bytes: &[u8]) -> Result<(usize, i64), BudgetError> {
        let (x, y) = (self.origin.0 + self.x, self.origin.1 + self.y);
        if self.last_state == 1 {
            let (used, cells, bits) = short_runs(bytes);
            return self.plotters[0].bits(x, y, bits).map(|()| (used, cells));
        }
        let (used, cells, layers) = short_runs_of_states(bytes, self.last_state);
        self.plotters.iter_mut().zip(layers).try_for_each(|(plotter, bits)| plotter.bits(x, y, bits))?;
        Ok((used, cells))
    }

    fn multiple(&self, prefix: char) -> Option<u64> {
        let first = if self.dialect == Dialect::Rle { 'p' } else { 'a' };
        u64::from(prefix).checked_sub(first.into()).filter(|&offset| offset < 10).map(|offset| offset + 1)
    }

    fn checked(&self, state: u64) -> Result<CellState, Cause> {
        match CellState::try_from(state) {
            _ if self.last_state == 1 => Ok(1),
            Ok(state) if state <= self.last_state => Ok(state),
            _ => Err(Cause::NoSuchState { state, last: self.last_state }),
        }
    }

    fn step(&mut self, character: char) -> Result<(), Cause> {
        if let Some(digit) = text::ascii_digit(character).to_digit(10) {
            self.count = Some(plus(self.count.unwrap_or(0).saturating_mul(10), digit.into())?);
            return Ok(());
        }
        let has_states = self.last_state > 1 || self.dialect == Dialect::Mcell;
        if character.is_ascii_uppercase() && !has_states {
            self.capitals |= capital_bit(character);
        }
        let state = match character {
            '$' => {
                let rows = self.take_count()?;
                (self.width, self.x, self.y) = (self.width.max(self.x), 0, plus(self.y, rows)?);
                return Ok(());
            }
            // Under a rule that has no state 15, this is a capital `o`.
            'O' if u64::from(self.last_state) < state_of('O') => 1,
            'A'..='X' if has_states => self.checked(state_of(character))?,
            'c'..='f' if has_states => self.checked(state_of(character.to_ascii_uppercase()))?,
            'b' | 'B' | '.' => 0,
            // Mark Niemiec's files mark the cells of interest with x and y.
            'o' | 'a' | 'A' | 'x' | 'y' => 1,
            'C'..='X' => return Err(Cause::State(character.into())),
            // Markdown and shells escape `$` and `!`.
            _ if is_blank(character) || character == '\\' => return Ok(()),
            _ if has_states => {
                return Err(Cause::Stray(character, "runs of states, which are made of counts, ., A to X and $"));
            }
            _ => return Err(Cause::Stray(character, "two-state RLE, which is made of counts, b, o, $ and !")),
        };
        self.add_run(state)
    }

    fn take_count(&mut self) -> Result<i64, Cause> {
        Some(self.count.take().unwrap_or(1)).filter(|&count| count > 0).ok_or(Cause::ZeroRun)
    }

    fn add_run(&mut self, state: CellState) -> Result<(), Cause> {
        let length = self.take_count()?;
        let end = plus(self.x, length)?;
        for (_, plotter) in self.plotters.iter_mut().enumerate().filter(|(digit, _)| state >> digit & 1 == 1) {
            plotter.run(self.origin.0 + self.x, self.origin.1 + self.y, length)?;
        }
        self.x = end;
        Ok(())
    }

    /// `B` and `O` are `b` and `o` in a file that is all in capitals, and otherwise states 2 and 15.
    pub fn warn_of_states(&self, header: &mut Header) {
        let has = |letter| self.capitals & capital_bit(letter) != 0;
        let rule = header.rule.get();
        if has('B') && (has('A') || !has('O')) {
            header.warn(format!("B is state 2, which {rule} lacks, so those cells were read as dead"));
        }
        if has('O') && has('A') {
            header.warn(format!("O is state 15 beside A, and {rule} lacks it, so those cells were read as alive"));
        }
    }

    /// A stated size may be wrong and a `!` may be missing, but both together mean that cells were lost.
    pub fn check_size(&self, stated: StatedSize, ended: bool, header: &mut Header) -> Result<(), Cause> {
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

fn plus(from: i64, more: i64) -> Result<i64, Cause> {
    from.checked_add(more).filter(|&sum| sum < FARTHEST).ok_or(Cause::TooFar)
}

fn state_of(capital: char) -> u64 {
    u64::from(capital) - u64::from('A') + 1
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

/// As [`short_runs`], for `.` and the capitals, with a word for each binary digit of their states.
fn short_runs_of_states(bytes: &[u8], last_state: CellState) -> (usize, i64, [u64; 5]) {
    // An `X` may begin the header of a second pattern.
    let highest = last_state.min(CAPITALS as u8 - 1);
    let (mut used, mut cells, mut layers) = (0, 0, [0; 5]);
    while cells < SHORT_RUNS_FULL
        && let Some(&[first, second]) = bytes[used..].first_chunk()
    {
        let has_count = (b'1'..=b'9').contains(&first);
        let (length, mark) = select_unpredictable(has_count, (first.wrapping_sub(b'0'), second), (1, first));
        let state = select_unpredictable(mark == b'.', 0, mark.wrapping_sub(b'A').saturating_add(1));
        if state > highest {
            break;
        }
        for (digit, bits) in layers.iter_mut().enumerate() {
            *bits |= u64::from(state >> digit & 1) * (((1 << length) - 1) << cells);
        }
        (used, cells) = (used + 1 + usize::from(has_count), cells + length);
    }
    (used, cells.into(), layers)
}
