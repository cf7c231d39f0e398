use std::fmt::{self, Write};

use super::{Cell, Edges, Shape, SizeError, row};

/// A set of cells: the lights that are on, or the keys to press.
///
/// It is written `010/111/010`, where 1 is lit, or with `{:#}` one row a line. [`Board::read`] takes many more forms.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    shape: Shape,
    words: Vec<u64>,
}

impl Board {
    /// A board with every light off.
    pub fn dark(shape: Shape) -> Self {
        Self { shape, words: vec![0; row::words(shape) * shape.height()] }
    }

    /// A board with every light on.
    pub fn all_lit(shape: Shape) -> Self {
        let mut full_row = vec![0; row::words(shape)];
        row::pack(&mut full_row, &vec![1; shape.width()]);
        Self { shape, words: full_row.repeat(shape.height()) }
    }

    /// A board with these cells lit. Those that are outside it are left out.
    pub(crate) fn of(shape: Shape, cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut board = Self::dark(shape);
        for cell in cells {
            board.toggle(cell);
        }
        board
    }

    /// The same lights between other edges.
    pub fn with_edges(self, edges: Edges) -> Result<Self, SizeError> {
        Ok(Self { shape: Shape::new(self.shape.width(), self.shape.height(), edges)?, ..self })
    }

    /// The size and the edges.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Whether this cell is on the board and lit.
    pub fn is_lit(&self, cell: Cell) -> bool {
        self.shape.contains(cell) && row::get(self.row(cell.y), cell.x)
    }

    /// Whether every light is off.
    pub fn is_dark(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    pub(crate) fn is_all_lit(&self) -> bool {
        self.count() == self.shape.area()
    }

    /// How many cells are lit.
    pub fn count(&self) -> usize {
        self.overlap(self)
    }

    /// The lit cells, in reading order.
    pub fn lit(&self) -> impl Iterator<Item = Cell> {
        self.shape.cells().filter(|&cell| self.is_lit(cell))
    }

    /// Flips one cell alone. A cell outside the board is ignored.
    pub fn toggle(&mut self, cell: Cell) {
        if self.shape.contains(cell) {
            row::flip(self.row_mut(cell.y), cell.x);
        }
    }

    /// Flips a cell and its neighbours. A cell outside the board is ignored.
    pub fn press(&mut self, cell: Cell) {
        if self.shape.contains(cell) {
            self.shape.cross(cell).for_each(|flipped| self.toggle(flipped));
        }
    }

    /// The cells that differ from `goal`. Presses that put those out take this board to the goal.
    pub fn difference(&self, goal: &Self) -> Result<Self, SizeError> {
        if self.shape != goal.shape {
            return Err(SizeError::Mismatch { board: self.shape, goal: goal.shape });
        }
        Ok(self.clone().plus(goal))
    }

    /// The sum over GF(2) with a board of the same shape.
    pub(crate) fn plus(mut self, other: &Self) -> Self {
        debug_assert_eq!(self.shape, other.shape);
        row::add(&mut self.words, &other.words);
        self
    }

    /// How many cells are lit on both boards.
    pub(crate) fn overlap(&self, other: &Self) -> usize {
        row::overlap(&self.words, &other.words)
    }

    /// Taking this board as a set of presses, the cells that they flip.
    pub(crate) fn effect(&self) -> Self {
        let mut flipped = Self::dark(self.shape);
        (0..self.shape.height()).for_each(|y| self.add_effect(y, flipped.row_mut(y)));
        flipped
    }

    /// Flips in `lights` what these presses flip in row `y`.
    pub(super) fn add_effect(&self, y: usize, lights: &mut [u64]) {
        row::add_presses(self.shape, lights, self.row(y));
        for beside in [-1, 1].into_iter().filter_map(|dy| self.shape.step(Cell { x: 0, y }, 0, dy)) {
            row::add(lights, self.row(beside.y));
        }
    }

    pub(super) fn row(&self, y: usize) -> &[u64] {
        let words = row::words(self.shape);
        &self.words[y * words..][..words]
    }

    pub(super) fn row_mut(&mut self, y: usize) -> &mut [u64] {
        let words = row::words(self.shape);
        &mut self.words[y * words..][..words]
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut digits = Vec::new();
        for y in 0..self.shape.height() {
            if y > 0 {
                f.write_char(if f.alternate() { '\n' } else { '/' })?;
            }
            row::spell(self.row(y), &mut digits);
            f.write_str(str::from_utf8(&digits[..self.shape.width()]).map_err(|_| fmt::Error)?)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({}: {self})", self.shape)
    }
}
