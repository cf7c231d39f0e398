//! Boards as text and as JSON.

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;

use crate::engine::lights::{Cell, Grid, Reach, Rules, Shape, States};

pub const PAGE_WIDTH: usize = 80;
const GUTTER: usize = 4;
const WIDEST_TITLE: usize = "1,000 presses".len();

/// A board under a title.
pub struct Panel<'a> {
    title: String,
    board: &'a Grid,
    /// For each digit, and for a hole.
    marks: (&'static str, char),
}

impl<'a> Panel<'a> {
    /// In marks that can be read back as a board.
    pub fn lights(title: String, board: &'a Grid) -> Self {
        let has_two_marks = board.rules().is_binary() && board.rules().holes().is_none();
        Self { title, board, marks: (if has_two_marks { ".#" } else { "01234" }, '-') }
    }

    pub fn keys(title: String, board: &'a Grid) -> Self {
        Self { title, board, marks: (if board.rules().is_binary() { ".x" } else { ".1234" }, ' ') }
    }

    fn row(&self, y: usize) -> String {
        let (digits, hole) = self.marks;
        let mark = |cell| digits.chars().nth(self.board.get(cell).into()).filter(|_| self.board.rules().has_key(cell));
        let marks = (0..self.board.shape().width()).map(|x| mark(Cell { x, y }).unwrap_or(hole).to_string());
        marks.collect::<Vec<_>>().join(" ")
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

/// What JSON says of rules that are not the classic ones.
#[derive(Serialize)]
pub struct VariantFields {
    states: States,
    press: Reach,
    holes: Option<String>,
}

impl VariantFields {
    pub fn of(rules: &Rules) -> Option<Self> {
        let (states, press, holes) = (rules.states(), rules.reach(), rules.holes().map(ToString::to_string));
        (!rules.is_classic()).then_some(Self { states, press, holes })
    }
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

    /// Each field of a struct.
    pub fn fields(&mut self, fields: impl Serialize) -> io::Result<()> {
        let fields = serde_json::to_value(fields)?;
        fields.as_object().into_iter().flatten().try_for_each(|(name, value)| self.plain(name, value))
    }

    pub fn board(&mut self, name: &str, board: &Grid) -> io::Result<()> {
        self.plain(name, format_args!("\"{board}\""))
    }

    pub fn boards(&mut self, name: &str, boards: impl Iterator<Item = Grid>) -> io::Result<()> {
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
