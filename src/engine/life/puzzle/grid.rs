//! A small frame of cells, on a plane that is empty outside it.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::engine::life::Rule;
use crate::engine::life::why::{AROUND, CountedCell, Fate};

/// A row has to fit in 64 bits, with the place on either side of it.
const LONGEST_SIDE: usize = 60;

/// A column and a row, from 0 at the frame's top left. It may lie outside the frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub x: i32,
    pub y: i32,
}

impl Place {
    pub fn moved(self, (across, down): (i32, i32)) -> Self {
        Self { x: self.x + across, y: self.y + down }
    }

    /// Its eight neighbours, in reading order.
    pub fn around(self) -> [Self; 8] {
        AROUND.map(|step| self.moved(step))
    }

    /// In a king's moves.
    pub fn distance(self, other: Self) -> u32 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }
}

/// Written `010/111`, a row at a time from the top.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Grid {
    width: i32,
    /// Bit x of a row is its cell in column x.
    rows: Vec<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GridError {
    #[error("row {row} has {found:?}, but a cell is 0 or 1")]
    Character { row: usize, found: char },
    #[error("row {0} is not as long as the first")]
    Ragged(usize),
    #[error("a frame has sides of 1 to {LONGEST_SIDE} cells")]
    Size,
}

impl Grid {
    pub fn empty(width: i32, height: i32) -> Self {
        Self { width, rows: vec![0; height as usize] }
    }

    /// The same frame with just these cells. Those outside it are left out.
    pub fn with_only(&self, cells: impl IntoIterator<Item = Place>) -> Self {
        let mut grid = Self::empty(self.width(), self.height());
        for place in cells.into_iter().filter(|&place| self.contains(place)) {
            grid.rows[place.y as usize] |= 1 << place.x;
        }
        grid
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn height(&self) -> i32 {
        self.rows.len() as i32
    }

    pub fn size(&self) -> (i32, i32) {
        (self.width(), self.height())
    }

    /// Whether the place is inside the frame.
    pub fn contains(&self, Place { x, y }: Place) -> bool {
        (0..self.width()).contains(&x) && (0..self.height()).contains(&y)
    }

    /// Whether a cell lives there.
    pub fn has(&self, place: Place) -> bool {
        self.contains(place) && self.rows[place.y as usize] >> place.x & 1 == 1
    }

    /// The place must be inside the frame.
    pub fn toggle(&mut self, place: Place) {
        self.rows[place.y as usize] ^= 1 << place.x;
    }

    /// This grid with each of the cells of `changes` toggled.
    pub fn toggled(&self, changes: &Self) -> Self {
        Self { width: self.width, rows: self.rows.iter().zip(&changes.rows).map(|(row, other)| row ^ other).collect() }
    }

    pub fn count(&self) -> usize {
        self.rows.iter().map(|row| row.count_ones() as usize).sum()
    }

    /// The places of the frame, in reading order.
    pub fn places(&self) -> impl Iterator<Item = Place> + use<> {
        self.places_with_margin(0)
    }

    /// The places of the frame and of so many rings around it, in reading order.
    pub fn places_with_margin(&self, margin: i32) -> impl Iterator<Item = Place> + use<> {
        let (width, height) = self.size();
        (-margin..height + margin).flat_map(move |y| (-margin..width + margin).map(move |x| Place { x, y }))
    }

    pub fn live(&self) -> impl Iterator<Item = Place> {
        self.places().filter(|&place| self.has(place))
    }

    pub fn neighbourhood(&self, place: Place) -> CountedCell {
        CountedCell::of((place.x, place.y), |(x, y)| self.has(Place { x, y }))
    }

    /// Under Conway's rule.
    pub fn fate(&self, place: Place) -> Fate {
        self.neighbourhood(place).fate(Rule::LIFE)
    }

    /// The cells that die in the next generation and the places that give birth, outside the frame too.
    pub fn changes(&self) -> impl Iterator<Item = Place> {
        self.places_with_margin(1).filter(|&place| matches!(self.fate(place), Fate::Dies(_) | Fate::IsBorn))
    }

    pub fn is_still(&self) -> bool {
        self.changes().next().is_none()
    }
}

impl FromStr for Grid {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Self, GridError> {
        let lines: Vec<_> = text.split('/').collect();
        let width = lines[0].chars().count();
        if !(1..=LONGEST_SIDE).contains(&width) || lines.len() > LONGEST_SIDE {
            return Err(GridError::Size);
        }
        let read = |(line, row): (&str, usize)| match line.chars().find(|found| !matches!(found, '0' | '1')) {
            Some(found) => Err(GridError::Character { row, found }),
            None if line.len() != width => Err(GridError::Ragged(row)),
            None => Ok(line.bytes().rev().fold(0, |bits, digit| bits << 1 | u64::from(digit == b'1'))),
        };
        Ok(Self { width: width as i32, rows: lines.into_iter().zip(1..).map(read).collect::<Result<_, _>>()? })
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.places().try_for_each(|place| {
            write!(f, "{}{}", if place.x == 0 && place.y > 0 { "/" } else { "" }, u8::from(self.has(place)))
        })
    }
}

impl TryFrom<String> for Grid {
    type Error = GridError;

    fn try_from(text: String) -> Result<Self, GridError> {
        text.parse()
    }
}

impl From<Grid> for String {
    fn from(grid: Grid) -> Self {
        grid.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grid_is_written_as_it_was_read() {
        let grid: Grid = "110/001".parse().unwrap();
        assert_eq!(grid.to_string(), "110/001");
        assert_eq!(Vec::from_iter(grid.live().map(|Place { x, y }| (x, y))), [(0, 0), (1, 0), (2, 1)]);
    }

    #[test]
    fn a_fault_is_named_with_its_row() {
        assert_eq!("11/1".parse::<Grid>(), Err(GridError::Ragged(2)));
        assert_eq!("11/11/1é".parse::<Grid>(), Err(GridError::Character { row: 3, found: 'é' }));
        assert_eq!(["", &"1".repeat(61)].map(str::parse::<Grid>), [Err(GridError::Size), Err(GridError::Size)]);
    }

    #[test]
    fn births_outside_the_frame_are_changes() {
        let blinker: Grid = "111".parse().unwrap();
        assert_eq!(Vec::from_iter(blinker.changes().map(|Place { x, y }| (x, y))), [(1, -1), (0, 0), (2, 0), (1, 1)]);
        assert!("0110/1001/0110".parse::<Grid>().unwrap().is_still());
    }
}
