use std::fmt;
use std::ops::RangeInclusive;

use crate::engine::text::grouped;

/// A key's place, counted from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The column, from 0.
    pub x: usize,
    /// The row, from 0.
    pub y: usize,
}

/// What lies beyond the edge of a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// Nothing: a key on the edge has fewer neighbours.
    #[default]
    Flat,
    /// The opposite edge, as on a torus.
    Wrap,
}

impl Edges {
    pub(crate) fn side_limits(self) -> String {
        let (least, most) = self.playable_sides().into_inner();
        format!("sides run from {least} to {most}{}", if self == Self::Wrap { " where the edges wrap" } else { "" })
    }

    pub(crate) fn wrapping_if(wrap: bool) -> Self {
        if wrap { Self::Wrap } else { Self::Flat }
    }

    /// On a torus narrower than 3, a key would be its neighbour's neighbour twice over.
    fn sides(self) -> RangeInclusive<usize> {
        match self {
            Self::Flat => 1..=10_000,
            Self::Wrap => 3..=1_000,
        }
    }

    pub(crate) fn playable_sides(self) -> RangeInclusive<usize> {
        match self {
            Self::Flat => 2..=30,
            Self::Wrap => 3..=12,
        }
    }

    fn adjective(self) -> &'static str {
        match self {
            Self::Flat => "",
            Self::Wrap => " with wrapping edges",
        }
    }
}

/// A board's size and edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    width: usize,
    height: usize,
    edges: Edges,
}

/// A size that cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum SizeError {
    /// No board has this size.
    #[error("a board{} has sides of {}, not {width}x{height}", edges.adjective(), span(edges.sides()))]
    OutOfRange { width: usize, height: usize, edges: Edges },
    /// The solver takes this shape, but a [`Game`](super::Game) does not.
    #[error(
        "a game{} has sides of {}, not {}x{}", .0.edges.adjective(), span(.0.edges.playable_sides()), .0.width, .0.height
    )]
    NotPlayable(Shape),
    /// A board and its goal differ in shape.
    #[error("the board is {board} but its goal is {goal}")]
    Mismatch { board: Shape, goal: Shape },
}

fn span(sides: RangeInclusive<usize>) -> String {
    format!("{} to {}", sides.start(), grouped(sides.end()))
}

impl Shape {
    /// The 5×5 board of the original toy.
    pub const CLASSIC: Self = Self::square(5, Edges::Flat);

    /// Sides run from 1 to 10,000, or from 3 to 1,000 where the edges wrap.
    pub fn new(width: usize, height: usize, edges: Edges) -> Result<Self, SizeError> {
        if edges.sides().contains(&width) && edges.sides().contains(&height) {
            Ok(Self { width, height, edges })
        } else {
            Err(SizeError::OutOfRange { width, height, edges })
        }
    }

    pub(super) const fn square(side: usize, edges: Edges) -> Self {
        Self { width: side, height: side, edges }
    }

    /// The playable shape that is closest to this size.
    pub(crate) fn nearest_playable(width: usize, height: usize, edges: Edges) -> Self {
        let (least, most) = edges.playable_sides().into_inner();
        Self { width: width.clamp(least, most), height: height.clamp(least, most), edges }
    }

    pub(crate) fn playable(self) -> Result<Self, SizeError> {
        let fits = self == Self::nearest_playable(self.width, self.height, self.edges);
        if fits { Ok(self) } else { Err(SizeError::NotPlayable(self)) }
    }

    /// The number of columns.
    pub fn width(self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(self) -> usize {
        self.height
    }

    /// Whether the edges wrap.
    pub fn edges(self) -> Edges {
        self.edges
    }

    pub(crate) fn wraps(self) -> bool {
        self.edges == Edges::Wrap
    }

    pub(crate) fn area(self) -> usize {
        self.width * self.height
    }

    pub(crate) fn contains(self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Cell { x, y }))
    }

    /// The cell `dx` columns and `dy` rows away, unless that is beyond a flat edge.
    pub(crate) fn step(self, from: Cell, dx: isize, dy: isize) -> Option<Cell> {
        let along = |place: usize, by: isize, side: usize| match self.edges {
            Edges::Flat => place.checked_add_signed(by).filter(|&place| place < side),
            Edges::Wrap => Some((place + by.rem_euclid(side.cast_signed()).cast_unsigned()) % side),
        };
        Some(Cell { x: along(from.x, dx, self.width)?, y: along(from.y, dy, self.height)? })
    }

    /// The cells that a press flips.
    pub(crate) fn cross(self, centre: Cell) -> impl Iterator<Item = Cell> {
        [(0, -1), (-1, 0), (0, 0), (1, 0), (0, 1)].into_iter().filter_map(move |(dx, dy)| self.step(centre, dx, dy))
    }
}

/// `7x4`, or `7x4 wrapped`.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}{}", self.width, self.height, if self.wraps() { " wrapped" } else { "" })
    }
}
