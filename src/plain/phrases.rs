//! Places on a grid, in as few words as can be followed by ear.

use std::collections::BTreeMap;

use crate::engine::text::{agreeing, listed};

/// A row and a column, as the player counts them.
pub type RowColumn = (i64, i64);

/// Rising numbers, with a long run by its ends: `1, 3 and 5 to 9`.
pub fn numbers(numbers: impl IntoIterator<Item = i64>) -> String {
    let all = Vec::from_iter(numbers);
    let run = |run: &[i64]| match run {
        [first, _, _, .., last] => vec![format!("{first} to {last}")],
        _ => run.iter().map(i64::to_string).collect(),
    };
    if all.is_empty() { "none".into() } else { listed(all.chunk_by(|a, b| a + 1 == *b).flat_map(run), "and") }
}

/// `column 3`, or `columns 1 and 4`.
pub fn named_numbers(noun: &str, all: &[i64]) -> String {
    if all.is_empty() {
        "none".into()
    } else {
        format!("{noun}{} {}", agreeing(all.len(), "", "s"), numbers(all.iter().copied()))
    }
}

pub fn place((row, column): RowColumn) -> String {
    format!("row {row}, column {column}")
}

fn by_row(places: impl IntoIterator<Item = RowColumn>) -> BTreeMap<i64, Vec<i64>> {
    let mut rows = BTreeMap::<_, Vec<_>>::new();
    for (row, column) in places {
        rows.entry(row).or_default().push(column);
    }
    rows.values_mut().for_each(|columns| columns.sort_unstable());
    rows
}

/// `row 1, column 3; row 2, columns 2 and 4`, or where all are in one column, `column 9, rows 3 to 8`.
pub fn places(places: impl IntoIterator<Item = RowColumn>) -> String {
    let all = Vec::from_iter(places);
    let line = |[name, across]: [&str; 2], (number, along): (i64, Vec<i64>)| {
        format!("{name} {number}, {}", named_numbers(across, &along))
    };
    let (axis, lines) = match by_row(all.iter().map(|&(row, column)| (column, row))) {
        columns if columns.len() == 1 && all.len() > 2 => (Axis::Column, columns),
        _ => (Axis::Row, by_row(all)),
    };
    if lines.is_empty() {
        "none".into()
    } else {
        Vec::from_iter(lines.into_iter().map(|it| line(axis.nouns(), it))).join("; ")
    }
}

/// `On: row 1, column 3.`, unless there are none.
pub fn labelled(label: &str, all: impl IntoIterator<Item = RowColumn>) -> Option<String> {
    let all = Vec::from_iter(all);
    (!all.is_empty()).then(|| format!("{label}: {}.", places(all)))
}

/// A line for each row that has any of the places: `Row 2: 1, 3 and 4.`
pub fn rows(places: impl IntoIterator<Item = RowColumn>) -> Vec<String> {
    by_row(places).into_iter().map(|(row, columns)| format!("Row {row}: {}.", numbers(columns))).collect()
}

pub fn joined(sentences: impl IntoIterator<Item = Option<String>>) -> String {
    Vec::from_iter(sentences.into_iter().flatten()).join(" ")
}

/// One row or one column of a grid.
#[derive(Clone, Copy)]
pub enum Axis {
    Row,
    Column,
}

impl Axis {
    /// Its own name, and that of what lies along it.
    pub fn nouns(self) -> [&'static str; 2] {
        match self {
            Self::Row => ["row", "column"],
            Self::Column => ["column", "row"],
        }
    }

    /// Where those of the places lie that are in this row or column.
    pub fn along(self, number: i64, places: impl IntoIterator<Item = RowColumn>) -> Vec<i64> {
        let turned = places
            .into_iter()
            .map(|(row, column)| if matches!(self, Self::Row) { (row, column) } else { (column, row) });
        turned.filter(|&(line, _)| line == number).map(|(_, along)| along).collect()
    }
}
