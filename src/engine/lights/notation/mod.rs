//! Boards as people type and save them.
//!
//! [`split`] cuts the text into lines, [`mod@line`] finds the marks in each, [`role`] tells rows from what is written
//! around them, [`rows`] checks that they make a rectangle, and [`legend`] decides which mark is lit. A text that
//! could mean two boards is refused.

mod alphabet;
mod error;
mod legend;
mod line;
mod role;
mod rows;
mod split;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::str::FromStr;

use super::{Board, Cell, Edges, Grid, Rules, RulesError, Shape, States, row};
use crate::engine::text;
pub use alphabet::Alphabet;
use error::Cause;
pub use error::ReadError;
use legend::Legend;
use line::Line;

impl Board {
    /// Reads a board with flat edges, from text in any common encoding.
    ///
    /// Rows may be lines, lists or parts of one line, under a title or a size, with any separator between the cells.
    /// `lit` names the marks that mean lit, and is needed where there is no convention, as with X against O.
    ///
    /// ```
    /// use pegboard::engine::lights::Board;
    ///
    /// assert_eq!(Board::read(b"[[0, 1], [1, 1]]", None)?.to_string(), "01/11");
    /// assert_eq!(Board::read(b"My board\n\nXO\nOO\n", Some("O"))?.to_string(), "01/11");
    /// assert!(Board::read(b"XO/OO", None).is_err());
    /// # Ok::<(), pegboard::engine::lights::ReadError>(())
    /// ```
    pub fn read(bytes: &[u8], lit: Option<&str>) -> Result<Self, ReadError> {
        read(&text::decode(bytes), lit).map_err(ReadError)
    }
}

impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        read(text, None).map_err(ReadError)
    }
}

/// Why a text is not a board under the rules that it was meant for.
#[derive(Debug, thiserror::Error)]
pub enum ParseError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Rules(#[from] RulesError),
}

impl Grid {
    /// As [`Board::read`], with digits for the states. Its other rules are classic: see [`Grid::under`].
    pub fn read(bytes: &[u8], alphabet: &Alphabet) -> Result<Self, ReadError> {
        read_grid(&text::decode(bytes), alphabet).map_err(ReadError)
    }

    pub fn parse(text: &str, rules: &Rules) -> Result<Self, ParseError> {
        Ok(Self::read(text.as_bytes(), &Alphabet::of(rules))?.under(rules)?)
    }
}

fn read(text: &str, lit: Option<&str>) -> Result<Board, Cause> {
    read_grid(text, &Alphabet::new(lit, States::Two, false)).map(|grid| grid.odd_cells().clone())
}

fn read_grid(text: &str, alphabet: &Alphabet) -> Result<Grid, Cause> {
    let text = tidied(text);
    let rows = rows::find(&split::pieces(&text, alphabet)?, alphabet)?;
    let shape = || Shape::new(rows.first().map_or(0, Line::len), rows.len(), Edges::Flat);
    let rules = |shape| Rules::classic(shape).with_states(alphabet.states);
    if legend::is_in_digits(&rows, alphabet)? {
        let marks = rows.iter().enumerate().flat_map(|(y, row)| (0..).map(move |x| Cell { x, y }).zip(row.cells()));
        return Ok(Grid::of_digits(
            &rules(shape()?),
            marks.filter_map(|(cell, mark)| Some((cell, alphabet.state(mark)?))),
        ));
    }
    let board = lit_cells(&rows, &Legend::new(&rows, &alphabet.lit)?, shape()?);
    Ok(if alphabet.states == States::Two { board.into() } else { Grid::of(&rules(board.shape()), board.lit()) })
}

fn lit_cells(rows: &[Line], legend: &Legend, shape: Shape) -> Board {
    let (mut board, mut lights) = (Board::dark(shape), vec![0; shape.width()]);
    for (y, line) in rows.iter().enumerate() {
        line.mark_cells(|symbol| legend.is_lit(symbol), &mut lights);
        row::pack(board.row_mut(y), &lights);
    }
    board
}

/// A shell leaves `\n` in an argument as two characters, and an empty check box is a dark cell without a mark.
fn tidied(text: &str) -> Cow<'_, str> {
    if [r"\n", "[ ]"].iter().any(|part| memchr::memmem::find(text.as_bytes(), part.as_bytes()).is_some()) {
        text.replace(r"\r\n", "\n").replace(r"\n", "\n").replace("[ ]", "[-]").into()
    } else {
        text.into()
    }
}
