use crate::engine::lights::SizeError;

/// Why a text is not a board, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ReadError(pub(super) Cause);

impl ReadError {
    /// The one or two marks that could mean lit, if naming one is all that the text needs.
    pub(crate) fn doubtful_marks(&self) -> Option<(char, Option<char>)> {
        if let Cause::Ambiguous { first, second } = self.0 { Some((first, second)) } else { None }
    }

    /// Whether the mark at fault is a digit that a board of more states could have.
    pub(crate) fn wants_more_states(&self) -> bool {
        matches!(self.0, Cause::Stray { mark: '2'..='4', .. } | Cause::NoSuchState { mark: '3'..='4', .. })
    }
}

/// Rows and lines count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    /// Nothing looks like a row.
    #[error("found no board: write its rows like 010/111/010, or one to a line")]
    Empty,
    /// The rows differ in length.
    #[error("{} has {cells} {}, but row {other_row} has {width}", place(*row, *line), if *cells == 1 { "cell" } else { "cells" })]
    Ragged { row: usize, line: usize, cells: usize, other_row: usize, width: usize },
    /// It is not clear where one cell ends and the next begins.
    #[error("{} has an empty cell or uneven separators: give every cell one mark, such as 0 for dark", place(*row, *line))]
    Uneven { row: usize, line: usize },
    /// There is a third kind of mark.
    #[error("{} has '{mark}' in column {column}, which is neither lit nor dark", place(*row, *line))]
    Stray { row: usize, line: usize, column: usize, mark: char },
    /// A board of more than two states has a mark that is none of them.
    #[error("{} has '{mark}' in column {column}, but the states run from 0 to {last}", place(*row, *line))]
    NoSuchState { row: usize, line: usize, column: usize, mark: char, last: u8 },
    /// No convention says which of the marks is lit.
    #[error("{}", question(*first, *second))]
    Ambiguous { first: char, second: Option<char> },
    /// The marks that were named as lit leave two kinds of dark.
    #[error("the board is written with '{first}' and '{second}', and --lit names neither")]
    NeitherLit { first: char, second: char },
    /// Something interrupts the rows.
    #[error("the board breaks off before line {line}: give one board, with nothing between its rows")]
    Interrupted { line: usize },
    /// A line beside the board could be one of its rows.
    #[error("line {line} is neither clearly a row nor clearly a title: mend it, or remove it")]
    Doubtful { line: usize },
    /// The size above the board is not the board's.
    #[error("line {line} gives the size as {stated}, but the board is {width}x{height}")]
    WrongSize { line: usize, stated: String, width: usize, height: usize },
    /// One row has as many cells as a square.
    #[error("{} cells in one row: put / between the rows of a {side}x{side} board, or after a single row", side * side)]
    Unfolded { side: usize },
    /// The text has more rows than any board.
    #[error("too many rows: a board has at most 10,000")]
    TooLong,
    /// No board has this size.
    #[error(transparent)]
    Size(#[from] SizeError),
}

fn place(row: usize, line: usize) -> String {
    if line > row { format!("row {row} (line {line})") } else { format!("row {row}") }
}

fn question(first: char, second: Option<char>) -> String {
    match second {
        Some(second) => format!("either '{first}' or '{second}' could mean lit: say which, as in --lit '{first}'"),
        None => format!("'{first}' could mean lit or dark: name the mark for lit, as in --lit '{first}'"),
    }
}
