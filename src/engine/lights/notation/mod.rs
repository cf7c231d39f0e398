//! Boards as people type and save them.
//!
//! [`split`] cuts the text into lines, [`mod@line`] finds the marks in each, [`role`] tells rows from what is written
//! around them, [`rows`] checks that they make a rectangle, and [`legend`] decides which mark is lit. A text that
//! could mean two boards is refused.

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

use super::{Board, Edges, Shape, row};
use crate::engine::text;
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

fn read(text: &str, lit: Option<&str>) -> Result<Board, Cause> {
    let text = tidied(text);
    let lit: Vec<char> = Line::new(lit.unwrap_or_default(), 0, None).symbols().collect();
    let rows = rows::find(&split::pieces(&text)?, &lit)?;
    let legend = Legend::new(&rows, &lit)?;
    let width = rows.first().map_or(0, Line::len);
    let mut board = Board::dark(Shape::new(width, rows.len(), Edges::Flat)?);
    let mut lights = vec![0; width];
    for (y, line) in rows.iter().enumerate() {
        line.mark_cells(|symbol| legend.is_lit(symbol), &mut lights);
        row::pack(board.row_mut(y), &lights);
    }
    Ok(board)
}

/// A shell leaves `\n` in an argument as two characters, and an empty check box is a dark cell without a mark.
fn tidied(text: &str) -> Cow<'_, str> {
    if [r"\n", "[ ]"].iter().any(|part| memchr::memmem::find(text.as_bytes(), part.as_bytes()).is_some()) {
        text.replace(r"\r\n", "\n").replace(r"\n", "\n").replace("[ ]", "[-]").into()
    } else {
        text.into()
    }
}
