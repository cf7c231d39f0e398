//! Coordinates in the columns of a table, as spreadsheets, pandas and R write them.

use super::error::{Cause, ReadError};
use super::header::Header;
use super::lines::{Line, Lines, is_blank};
use super::numbers::{self, is_formula_error, is_separator};
use super::points;
use super::words::{is_comment, is_words};
use crate::engine::life::Budget;
use crate::engine::life::cells::{Cells, Scatter};
use crate::engine::text;

/// Columns beyond these are not looked at.
const MOST_COLUMNS: usize = 200;
/// The names of the x and y columns, the likeliest first.
const AXES: [(&str, &str); 3] = [("x", "y"), ("col", "row"), ("column", "row")];
const STATE_NAMES: [&str; 4] = ["state", "alive", "live", "value"];
const INDEX_NAMES: [&str; 8] = ["index", "unnamed", "id", "i", "n", "no", "row", "cell"];

/// Where a table has what. Columns count from 0.
#[derive(Clone)]
pub struct Columns {
    /// `None` where any run of blanks or signs parts two columns.
    delimiter: Option<char>,
    x: usize,
    y: usize,
    /// A column that says whether the cell is alive.
    state: Option<usize>,
    /// How many columns a row may fill.
    count: usize,
    warning: Option<String>,
}

impl Columns {
    fn pair_from(x: usize, delimiter: Option<char>) -> Self {
        Self { delimiter, x, y: x + 1, state: None, count: x + 2, warning: None }
    }

    /// The columns that `heading` names, if it is the heading of the rows `below`.
    pub fn named_by(heading: Line, below: Lines) -> Option<Self> {
        // Every comment is tried as a heading, and most lack the letters of y, row and pandas's 1.
        if !heading.text.contains(['y', 'Y', 'w', 'W', '1']) {
            return None;
        }
        // numpy writes its heading as a comment.
        let heading = match heading.text.strip_prefix('#').filter(|names| !names.starts_with([',', ';', '\t'])) {
            Some(names) => Line { raw: "", indented: names.trim_start(), ..heading },
            None => heading,
        };
        let rows = below.take(20).filter(|line| !is_comment(line.text) && !is_empty_row(line.text));
        let delimiter = ['\t', ';', '|', ','].into_iter().find(|&delimiter| heading.indented.contains(delimiter));
        [delimiter, None].into_iter().find_map(|delimiter| Self::under(heading, rows.clone(), delimiter))
    }

    fn under<'a>(heading: Line, rows: impl Iterator<Item = Line<'a>> + Clone, delimiter: Option<char>) -> Option<Self> {
        let names = split(heading, delimiter);
        let first_row = || rows.clone().next().map(|row| split(row, delimiter));
        // These are the names that pandas gives two columns, and its index comes before them.
        if names == ["", "0", "1"] || (names == ["0", "1"] && heading.indented.starts_with(is_blank)) {
            let row = first_row().filter(|row| row.len() == 3 && numbers::is_whole(row[0]));
            return row.map(|_| Self::pair_from(1, delimiter));
        }
        let column = |wanted: &str| {
            let exact = names.iter().position(|name| name.eq_ignore_ascii_case(wanted));
            exact.or_else(|| names.iter().position(|name| has_word(name, wanted)))
        };
        let (x, y) = AXES.into_iter().find_map(|(x, y)| column(x).zip(column(y)).filter(|(x, y)| x != y))?;
        let row = first_row()?;
        // A printed frame has no name over its index.
        let is_indexed = row.len() == names.len() + 1
            && number(row[x.max(y) + 1]).is_some()
            && (heading.indented.starts_with(is_blank) || counts_up(rows.clone(), delimiter));
        let shift = usize::from(is_indexed);
        let is_filled = row.len() > x.max(y) && (delimiter.is_some() || row.len() >= names.len());
        if !is_filled || !row.iter().any(|field| number(field).is_some() || field.starts_with('#')) {
            return None;
        }
        let state = STATE_NAMES.into_iter().find_map(column).filter(|state| ![x, y].contains(state));
        let is_unread_number = |&(at, name): &(usize, &&str)| {
            let is_index = !name.contains(char::is_alphabetic) || INDEX_NAMES.iter().any(|index| has_word(name, index));
            let is_number =
                row.get(at + shift).is_some_and(|field| is_alive(field).is_some() || number(field).is_some());
            ![Some(x), Some(y), state].contains(&Some(at)) && !is_index && is_number
        };
        let unread = names.iter().enumerate().find(is_unread_number);
        // Blanks part the words of a note as they part the columns.
        let ends_in_note = delimiter.is_none() && names.len() - 1 > x.max(y).max(state.unwrap_or(0));
        Some(Self {
            delimiter,
            x: x + shift,
            y: y + shift,
            state: state.map(|state| state + shift),
            count: if ends_in_note { MOST_COLUMNS } else { names.len() + shift },
            warning: unread.map(|(_, name)| {
                format!("the column \"{}\" was not read: every row is a cell", text::printable(&format!("{name:.40}")))
            }),
        })
    }

    /// The columns of a table without a heading, if its rows would be misread as plain pairs.
    pub fn of_rows(lines: Lines) -> Option<Self> {
        let rows = lines.filter(|line| !is_empty_row(line.text) && !is_words(line.text));
        rows.clone().nth(1)?;
        if rows.clone().all(|row| numbers::fields(row.text).take(4).count() == 3) && counts_up(rows.clone(), None) {
            let warning = Some("the first of its three columns counts up, and was read as an index".to_owned());
            return Some(Self { warning, ..Self::pair_from(1, None) });
        }
        // In `1,0;2,0` and `"1,000",7` a comma is part of a number.
        let has_comma =
            |field: &&str| field.contains(',') && (number(field).is_some() || points::may_be_thousands(field));
        let delimiter = rows.filter(|row| row.text.contains(',')).find_map(|row| {
            let delimiter = if row.raw.contains('"') { ',' } else { row.text.chars().find(|c| ";\t".contains(*c))? };
            let fields = split(row, Some(delimiter));
            let is_pair = fields.len() == 2 && fields.iter().all(|field| has_comma(field) || number(field).is_some());
            (is_pair && fields.iter().any(has_comma)).then_some(delimiter)
        });
        delimiter.map(|delimiter| Self::pair_from(0, Some(delimiter)))
    }

    /// The cell of one row, unless its state says that it is dead.
    fn cell(&self, line: Line) -> Result<Option<(i64, i64)>, Cause> {
        let fields = split(line, self.delimiter);
        let coordinate = |column: usize| match fields.get(column) {
            Some(field) if points::may_be_thousands(field) && (self.delimiter == Some(';') || field.contains(',')) => {
                let plain = (self.delimiter == Some(',')).then(|| numbers::whole(&field.replace(',', ""))).flatten();
                plain.ok_or_else(|| Cause::doubtful_number(field))
            }
            field => field.and_then(|field| number(field)).ok_or_else(|| points::not_a_pair(line.text)),
        };
        let cell = (coordinate(self.x)?, coordinate(self.y)?);
        if fields.iter().skip(self.count).any(|field| !field.is_empty()) {
            return Err(points::not_a_pair(line.text));
        }
        let state = self.state.map_or("1", |column| fields.get(column).copied().unwrap_or_default());
        let is_alive = is_alive(state).ok_or_else(|| Cause::expected(state, "a state of a two-state rule: 0 or 1"))?;
        Ok(is_alive.then_some(cell))
    }
}

pub fn read(mut lines: Lines, columns: &Columns, header: &mut Header, budget: Budget) -> Result<Cells, ReadError> {
    if let Some(warning) = &columns.warning {
        header.warn(warning);
    }
    let mut cells = Scatter::new(budget);
    while let Some(line) = lines.next() {
        if is_comment(line.text) {
            header.note_among_cells(line)?;
        } else if !is_empty_row(line.text) {
            match columns.cell(line) {
                Ok(Some(cell)) => points::add(cell, header, &mut cells).map_err(|cause| cause.at(line.number))?,
                Ok(None) => {}
                Err(damage) if may_be_row(line, columns) => return Err(damage.at(line.number)),
                Err(damage) => {
                    header.note_after_cells(line, lines, damage)?;
                    break;
                }
            }
        }
    }
    Ok(cells.finish()?)
}

/// Whether a line that is no pair still has a number where a coordinate belongs, and so must not pass for words.
fn may_be_row(line: Line, columns: &Columns) -> bool {
    let fields = split(line, columns.delimiter);
    let is_number = |column: usize| fields.get(column).is_some_and(|field| number(field).is_some());
    fields.len() <= columns.count && (is_number(columns.x) || is_number(columns.y))
}

/// Nothing but separators, or the ruled line of a Markdown table.
fn is_empty_row(line: &str) -> bool {
    line.chars().all(is_separator)
        || (line.contains("--") && line.chars().all(|c| is_separator(c) || "-:+".contains(c)))
}

/// The fields of a line, up to any comment. A delimiter in quotes parts nothing.
fn split(line: Line<'_>, delimiter: Option<char>) -> Vec<&str> {
    // Quotes at the ends of a line were taken for markup.
    let text = if line.raw.starts_with('"') { line.raw } else { line.indented };
    let is_remark = |rest: &str| rest.starts_with("# ") || !(rest.contains([',', ';', '\t']) || is_formula_error(rest));
    let text = text.find(" #").filter(|&at| is_remark(&text[at + 1..])).map_or(text, |at| &text[..at]);
    let Some(delimiter) = delimiter else { return numbers::fields(text).take(MOST_COLUMNS).collect() };
    let mut is_quoted = false;
    let fields = text.split(|character| {
        is_quoted ^= character == '"';
        character == delimiter && !is_quoted
    });
    fields.map(bare).take(MOST_COLUMNS).collect()
}

/// A field without quotes, or the bracket of a whole row. `(3)` stays, as it is an accountant's -3.
fn bare(field: &str) -> &str {
    if field.contains('(') && field.contains(')') { field.trim() } else { field.trim_matches(is_separator) }
}

/// A whole number, perhaps with a decimal comma.
fn number(field: &str) -> Option<i64> {
    numbers::whole(field).or_else(|| numbers::whole(&field.get(..field.len().min(101))?.replacen(',', ".", 1)))
}

fn is_alive(state: &str) -> Option<bool> {
    let is_any = |words: [&str; 4]| words.iter().any(|word| word.eq_ignore_ascii_case(state));
    match number(state) {
        Some(number @ (0 | 1)) => Some(number == 1),
        _ if is_any(["true", "yes", "alive", "live"]) => Some(true),
        _ => is_any(["false", "no", "dead", ""]).then_some(false),
    }
}

/// Whether a short name such as `X coordinate` or `cell_x` holds the word.
fn has_word(name: &str, word: &str) -> bool {
    let mut words = name.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty());
    words.clone().nth(3).is_none() && words.any(|part| part.eq_ignore_ascii_case(word))
}

/// Whether the first column counts the rows, from 0 or 1.
fn counts_up<'a>(rows: impl Iterator<Item = Line<'a>> + Clone, delimiter: Option<char>) -> bool {
    let firsts = rows.map(|row| split(row, delimiter).first().and_then(|field| field.parse::<usize>().ok()));
    [0, 1].into_iter().any(|start| firsts.clone().zip(start..).all(|(first, count)| first == Some(count)))
}
