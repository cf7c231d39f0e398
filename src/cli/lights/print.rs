//! Boards as text and as JSON.

use std::fmt::Display;
use std::io::{self, Write};

use crate::engine::lights::{Board, Cell, Shape};
use crate::engine::text::grouped;

const PAGE_WIDTH: usize = 80;
const GUTTER: usize = 4;
const WIDEST_TITLE: usize = "1,000 presses".len();

/// A board under a title.
pub struct Panel<'a> {
    title: String,
    board: &'a Board,
    mark: &'static str,
}

impl<'a> Panel<'a> {
    pub fn lights(title: String, board: &'a Board) -> Self {
        Self { title, board, mark: "#" }
    }

    pub fn keys(title: String, board: &'a Board) -> Self {
        Self { title, board, mark: "x" }
    }

    fn row(&self, y: usize) -> String {
        let cell = |x| if self.board.is_lit(Cell { x, y }) { self.mark } else { "." };
        (0..self.board.shape().width()).map(cell).collect::<Vec<_>>().join(" ")
    }
}

/// How many panels of this shape fit across the page.
pub fn abreast(shape: Shape) -> usize {
    (PAGE_WIDTH / ((2 * shape.width()).max(WIDEST_TITLE) + GUTTER)).max(1)
}

/// Prints boards of one shape, side by side where they fit. Those too wide for the page are printed as digits.
pub fn panels(panels: &[Panel], out: &mut dyn Write) -> io::Result<()> {
    let Some(shape) = panels.first().map(|panel| panel.board.shape()) else { return Ok(()) };
    if 2 * shape.width() > PAGE_WIDTH {
        return panels.iter().try_for_each(|panel| writeln!(out, "{}\n{:#}\n", panel.title, panel.board));
    }
    for group in panels.chunks(abreast(shape)) {
        let mut line = |text: &dyn Fn(&Panel) -> String| {
            let width = |panel: &Panel| (2 * shape.width()).max(panel.title.len()).max(WIDEST_TITLE) + GUTTER;
            let padded: String = group.iter().map(|panel| format!("{:1$}", text(panel), width(panel))).collect();
            writeln!(out, "{}", padded.trim_end())
        };
        line(&|panel| panel.title.clone())?;
        (0..shape.height()).try_for_each(|y| line(&|panel| panel.row(y)))?;
        writeln!(out)?;
    }
    Ok(())
}

pub fn power_of_two(exponent: usize) -> String {
    if exponent <= 32 { grouped(1_u64 << exponent) } else { format!("2^{exponent}") }
}

/// Writes a JSON object field by field. A board needs no escaping, and checking for it would take longer than solving.
pub struct JsonObject<'a> {
    out: &'a mut dyn Write,
    before_field: char,
}

impl<'a> JsonObject<'a> {
    pub fn new(out: &'a mut dyn Write) -> Self {
        Self { out, before_field: '{' }
    }

    /// A number or a truth value.
    pub fn plain(&mut self, name: &str, value: impl Display) -> io::Result<()> {
        write!(self.out, "{}\"{name}\":{value}", std::mem::replace(&mut self.before_field, ','))
    }

    pub fn board(&mut self, name: &str, board: &Board) -> io::Result<()> {
        self.plain(name, format_args!("\"{board}\""))
    }

    pub fn boards(&mut self, name: &str, boards: impl Iterator<Item = Board>) -> io::Result<()> {
        self.plain(name, '[')?;
        for (index, board) in boards.enumerate() {
            write!(self.out, "{}\"{board}\"", if index == 0 { "" } else { "," })?;
        }
        write!(self.out, "]")
    }

    pub fn end(self) -> io::Result<()> {
        writeln!(self.out, "}}")
    }
}
