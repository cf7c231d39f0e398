//! Writing patterns so that Golly opens them.

use std::fmt::{self, Write};

use num_bigint::{BigInt, BigUint};

use super::limits::{DEEPEST, LONGEST_TEXT, is_within_reach};
use super::macrocell_nodes;
use super::runs::{Run, for_each_run};
use crate::engine::life::budget::list_memory;
use crate::engine::life::cells::{Cells, Layers};
use crate::engine::life::rule::{CellState, Family};
use crate::engine::life::{AnyPattern, AnyRule, Bounds, Budget, BudgetError, Grid, count};

/// Golly holds the coordinates of RLE and Life 1.06 in 32 bits.
const WIDEST: u32 = 1_000_000_000;
/// Golly wraps longer lines of plaintext into the next row.
const WIDEST_PICTURE: u32 = 16_000;
const RLE_LINE: usize = 70;

/// A way to write a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, `.rle`, with the rule, position and generation.
    Rle,
    /// A picture in `.` and `O`, `.cells`. The rule is in a comment; position and generation are lost.
    Plaintext,
    /// The coordinates of the live cells, `.lif`, with the rule. The generation is lost.
    Life106,
    /// Golly's quadtree, `.mc`, with the rule, position and generation. It suits patterns of any size.
    Macrocell,
}

/// The pattern is too large for the format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub struct WriteError {
    format: Format,
    cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cause {
    /// The cells are too far apart, or too far out, for the format.
    TooWide,
    TooLong {
        most_bytes: usize,
    },
    Generation,
    /// The format has only live and dead cells.
    States,
    Budget(BudgetError),
}

impl From<BudgetError> for Cause {
    fn from(error: BudgetError) -> Self {
        Self::Budget(error)
    }
}

impl fmt::Display for WriteError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.cause, self.format) {
            (Cause::Generation, _) => {
                write!(out, "the generation has over 1,000 digits, which is the limit for a file")
            }
            (Cause::States, _) => write!(out, "this format has only two states; .rle and .mc keep them all"),
            (Cause::Budget(error), Format::Macrocell)
            | (Cause::Budget(error @ (BudgetError::OutOfMemory { .. } | BudgetError::Cancelled)), _) => error.fmt(out),
            (Cause::TooLong { most_bytes }, Format::Macrocell) => {
                write!(out, "the pattern is too large to write in {} MiB of text", most_bytes.div_ceil(1 << 20))
            }
            (_, Format::Macrocell) => {
                write!(out, "the pattern is too large to write: a macrocell file holds at most 1,000 levels")
            }
            _ => write!(out, "the pattern is too large for this format; write it as a macrocell file, ending in .mc"),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct WriteOptions<'a> {
    /// The longest text to make. It is never more than can be read.
    pub most_bytes: usize,
    /// Whether a rule's table follows the pattern in any format, for a text that only this program reads.
    pub always_with_table: bool,
    /// Covers the work, beside the pattern and the text.
    pub budget: Budget<'a>,
}

impl Default for WriteOptions<'_> {
    fn default() -> Self {
        Self { most_bytes: LONGEST_TEXT, always_with_table: false, budget: Budget::default() }
    }
}

/// The text of a file, with anything about it that the player should know.
#[derive(Clone, Debug)]
pub struct Written {
    pub text: String,
    pub warnings: Vec<String>,
}

#[cfg(test)]
impl AnyPattern {
    pub fn write(&self, format: Format) -> Result<String, WriteError> {
        Ok(write(self, format, WriteOptions::default())?.text)
    }
}

pub fn write(pattern: &AnyPattern, format: Format, options: WriteOptions) -> Result<Written, WriteError> {
    let zero = BigUint::ZERO;
    let bounds = pattern.bounds().unwrap_or(Bounds { x: 0.into(), y: 0.into(), width: zero.clone(), height: zero });
    let mut out =
        Output { text: String::new(), most_bytes: options.most_bytes.min(LONGEST_TEXT), budget: options.budget };
    let written = match format {
        Format::Plaintext | Format::Life106 if pattern.cells.layers().len() > 1 => Err(Cause::States),
        Format::Rle => rle(pattern, &bounds, &mut out),
        Format::Plaintext => plaintext(pattern, &bounds, &mut out),
        Format::Life106 => life_106(pattern, &bounds, &mut out),
        Format::Macrocell => macrocell(pattern, &mut out),
    };
    // Golly passes over what follows RLE, but would stumble on a table after any other format.
    let has_table = format == Format::Rle || options.always_with_table;
    let table = table_source(&pattern.rule).filter(|_| has_table).unwrap_or_default();
    written.and_then(|()| write!(out, "{table}")).map_err(|cause| WriteError { format, cause })?;
    Ok(Written { text: out.text, warnings: warnings(pattern, &bounds, format) })
}

/// The text of a rule table that is not built in.
fn table_source(rule: &AnyRule) -> Option<&str> {
    if let Family::Table(table) = &rule.family { table.source() } else { None }
}

/// What other programs will get wrong about the file.
fn warnings(pattern: &AnyPattern, bounds: &Bounds, format: Format) -> Vec<String> {
    let mut warnings = Vec::new();
    if format == Format::Plaintext && pattern.rule != AnyRule::LIFE {
        warnings.push(format!("other programs run .cells files as B3/S23; .rle keeps {}", pattern.rule));
    }
    if format != Format::Rle && table_source(&pattern.rule).is_some() {
        warnings
            .push(format!("it opens only where {}.rule is found; .rle holds the table too", pattern.rule.on_plane()));
    }
    if matches!(format, Format::Plaintext | Format::Life106) && pattern.rule.alternates() && pattern.generation.bit(0) {
        warnings.push("under B0 it runs differently from an even generation; .rle keeps the odd one".to_owned());
    }
    if format == Format::Rle && edges(bounds).iter().any(|edge| i32::try_from(edge).is_err()) {
        warnings.push("Golly misreads a position past 2^31 in RLE; .mc keeps it for every program".to_owned());
    }
    warnings
}

fn edges(bounds: &Bounds) -> [BigInt; 4] {
    [bounds.x.clone(), bounds.y.clone(), bounds.right(), bounds.bottom()]
}

/// Text that fails as soon as it is too long, or the writing is cancelled.
struct Output<'a> {
    text: String,
    most_bytes: usize,
    budget: Budget<'a>,
}

impl Output<'_> {
    /// Lets `write!` be used.
    fn write_fmt(&mut self, words: fmt::Arguments) -> Result<(), Cause> {
        // Writing to a string cannot fail.
        let _ = self.text.write_fmt(words);
        self.check()
    }

    fn check(&self) -> Result<(), Cause> {
        self.budget.check(0)?;
        if self.text.len() > self.most_bytes { Err(Cause::TooLong { most_bytes: self.most_bytes }) } else { Ok(()) }
    }

    /// Fails before the work if the text is sure to be too long.
    fn expect_at_least(&self, bytes: &BigUint) -> Result<(), Cause> {
        if *bytes > self.most_bytes.into() { Err(Cause::TooLong { most_bytes: self.most_bytes }) } else { Ok(()) }
    }

    fn notes(&mut self, pattern: &AnyPattern, name_tag: &str, comment_tag: &str) -> Result<(), Cause> {
        let name = pattern.name.iter().map(|name| (name_tag, name));
        for (tag, words) in name.chain(pattern.comments.iter().map(|comment| (comment_tag, comment))) {
            writeln!(self, "{}", format!("{tag} {words}").trim_end())?;
        }
        Ok(())
    }
}

fn require_fit(fits: bool) -> Result<(), Cause> {
    if fits { Ok(()) } else { Err(Cause::TooWide) }
}

/// The generation as it is written, if it can be read back.
fn generation(pattern: &AnyPattern) -> Result<String, Cause> {
    let digits = pattern.generation.to_string();
    count::whole(&digits).map(|_| digits).map_err(|_| Cause::Generation)
}

/// Calls `visit` for every run, placed from the top left corner of the bounds, which must be under 2^32 cells wide.
fn for_each_run_from_corner(
    cells: &Cells,
    bounds: &Bounds,
    budget: Budget,
    mut visit: impl FnMut(Run) -> Result<(), Cause>,
) -> Result<(), Cause> {
    match (i64::try_from(&bounds.x), i64::try_from(&bounds.y)) {
        (Ok(left), Ok(top)) if cells.level() <= 61 => {
            for_each_run(cells, budget, |run| visit(Run { x: run.x - left, y: run.y - top, ..run }))
        }
        _ => {
            let near = cells.shifted(&-&bounds.x, &-&bounds.y, budget)?;
            for_each_run(&near, budget.holding(near.memory())?, visit)
        }
    }
}

/// Like [`for_each_run_from_corner`], for runs of one state each.
fn for_each_run_of_a_state(
    cells: &Layers,
    bounds: &Bounds,
    budget: Budget,
    mut visit: impl FnMut(Run, CellState) -> Result<(), Cause>,
) -> Result<(), Cause> {
    if let [only] = cells.layers() {
        return for_each_run_from_corner(only, bounds, budget, |run| visit(run, 1));
    }
    // The row and column of each place where a digit of the state changes.
    let mut changes: Vec<(u32, u32, CellState)> = Vec::new();
    for (digit, layer) in cells.layers().iter().enumerate() {
        for_each_run_from_corner(layer, bounds, budget, |Run { x, y, length }| {
            changes.extend([x, x + length].map(|x| (y as u32, x as u32, 1 << digit)));
            Ok(budget.check(list_memory(&changes))?)
        })?;
    }
    changes.sort_unstable();
    let mut state = 0;
    for &[(y, x, digit), (_, end, _)] in changes.array_windows() {
        state ^= digit;
        if state != 0 && end > x {
            visit(Run { x: x.into(), y: y.into(), length: (end - x).into() }, state)?;
        }
    }
    Ok(())
}

/// `.`, then `A` to `X`, then `pA` and on.
fn state_letters(state: CellState) -> String {
    let Some(index) = state.checked_sub(1) else { return ".".into() };
    let prefix = (index / 24).checked_sub(1).map(|multiple| char::from(b'p' + multiple));
    prefix.into_iter().chain([char::from(b'A' + index % 24)]).collect()
}

fn rle(pattern: &AnyPattern, bounds: &Bounds, out: &mut Output) -> Result<(), Cause> {
    let Bounds { x, y, width, height } = bounds;
    require_fit(width.max(height) <= &WIDEST.into() && is_within_reach(x) && is_within_reach(y))?;
    // A live run and the gap before it take two bytes, and so does a row that is not empty.
    let runs_inside_blocks =
        pattern.cells.odd().total(|bits| (bits & !(bits << 1) & 0xfefe_fefe_fefe_fefe).count_ones());
    out.expect_at_least(&(runs_inside_blocks.max(pattern.population() / (width + 1u8)) * 2u8))?;
    if (x.bits(), y.bits(), pattern.generation.bits()) != (0, 0, 0) || pattern.rule.grid != Grid::Plane {
        writeln!(out, "#CXRLE Pos={x},{y} Gen={}", generation(pattern)?)?;
    }
    out.notes(pattern, "#N", "#C")?;
    writeln!(out, "x = {width}, y = {height}, rule = {}", pattern.rule)?;
    let (mut pen, mut line_start, budget) = ((0, 0), out.text.len(), out.budget);
    let mut put = |count: i64, tag: &str| {
        let digits = if count > 1 { count.ilog10() as usize + 1 } else { 0 };
        if count > 0 && out.text.len() - line_start + digits + tag.len() > RLE_LINE {
            writeln!(out)?;
            line_start = out.text.len();
        }
        match count {
            0 => {}
            1 => out.text.push_str(tag),
            _ => write!(out, "{count}{tag}")?,
        }
        Ok::<_, Cause>(())
    };
    let tags = match pattern.rule.last_state() {
        1 => vec!["b".into(), "o".into()],
        _ => Vec::from_iter((0..=CellState::MAX).map(state_letters)),
    };
    for_each_run_of_a_state(&pattern.cells, bounds, budget, |Run { x, y, length }, state| {
        put(y - pen.1, "$")?;
        put(if y > pen.1 { x } else { x - pen.0 }, &tags[0])?;
        pen = (x + length, y);
        put(length, &tags[usize::from(state)])
    })?;
    put(1, "!")?;
    writeln!(out)
}

fn plaintext(pattern: &AnyPattern, bounds: &Bounds, out: &mut Output) -> Result<(), Cause> {
    require_fit(bounds.width <= WIDEST_PICTURE.into())?;
    out.expect_at_least(&((&bounds.width + 1u8) * &bounds.height))?;
    let [width, height] = [&bounds.width, &bounds.height].map(|side| usize::try_from(side).unwrap_or(0).max(1));
    writeln!(out, "!Rule: {}", pattern.rule)?;
    out.notes(pattern, "!Name:", "!")?;
    let (start, dead_row, live_row) = (out.text.len(), ".".repeat(width) + "\n", "O".repeat(width));
    out.text.reserve_exact(dead_row.len() * height);
    for _ in 0..height {
        write!(out, "{dead_row}")?;
    }
    for_each_run_from_corner(pattern.cells.odd(), bounds, out.budget, |Run { x, y, length }| {
        let (at, length) = (start + y as usize * dead_row.len() + x as usize, length as usize);
        out.text.replace_range(at..at + length, &live_row[..length]);
        Ok(())
    })
}

fn life_106(pattern: &AnyPattern, bounds: &Bounds, out: &mut Output) -> Result<(), Cause> {
    require_fit(edges(bounds).iter().all(|edge| edge.magnitude() <= &WIDEST.into()))?;
    // Only a few thousand cells can have lines as short as `0 0`; among millions, a line averages nine bytes.
    let population = pattern.population();
    out.expect_at_least(&(&population * if population > 1_000_000u32.into() { 9u8 } else { 4 }))?;
    writeln!(out, "#Life 1.06")?;
    out.notes(pattern, "#D Name:", "#D")?;
    if pattern.rule != AnyRule::LIFE {
        writeln!(out, "#R {}", pattern.rule)?;
    }
    for_each_run(pattern.cells.odd(), out.budget, |Run { x, y, length }| {
        (x..x + length).try_for_each(|x| writeln!(out, "{x} {y}"))
    })
}

fn macrocell(pattern: &AnyPattern, out: &mut Output) -> Result<(), Cause> {
    // Golly's root has its centre one row lower than ours.
    let cells = pattern.cells.shifted(&0.into(), &(-1).into(), out.budget)?;
    require_fit(cells.level() <= DEEPEST)?;
    writeln!(out, "[M2] (pegboard)\n#R {}", pattern.rule)?;
    if pattern.generation != BigUint::ZERO {
        writeln!(out, "#G {}", generation(pattern)?)?;
    }
    out.notes(pattern, "#N", "#C")?;
    let budget = out.budget;
    let line = |line: fmt::Arguments| writeln!(out, "{line}");
    match pattern.rule.last_state() {
        1 => macrocell_nodes::of_two_states(cells.odd(), line),
        _ => macrocell_nodes::of_many_states(&cells, budget, line),
    }
}
