//! A board under any rules.

use std::fmt::{self, Write};

use super::{Board, Cell, Rules, RulesError, Shape, SizeError, States};

/// A digit for each key: the state of its light, how often to press it, or its weight in a proof. A hole has 0.
///
/// It is written `012/100/020`, or with `{:#}` one row a line.
#[derive(Clone, PartialEq, Eq)]
pub struct Grid {
    rules: Rules,
    /// One for each bit of the digits, the lowest first. With two states a grid is thus a [`Board`], and as fast.
    planes: Vec<Board>,
}

impl Grid {
    pub fn dark(rules: &Rules) -> Self {
        let bits = rules.states().last().ilog2() + 1;
        Self { rules: rules.clone(), planes: (0..bits).map(|_| Board::dark(rules.shape())).collect() }
    }

    /// Every light in state 1.
    pub fn all_lit(rules: &Rules) -> Self {
        let mut grid = Self::dark(rules);
        grid.planes[0] = rules.holes().into_iter().fold(Board::all_lit(rules.shape()), Board::plus);
        grid
    }

    /// Each cell counts 1 each time that it comes. Those that are not keys are left out.
    pub fn of(rules: &Rules, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::of_digits(rules, cells.into_iter().map(|cell| (cell, 1)))
    }

    pub fn of_digits(rules: &Rules, digits: impl IntoIterator<Item = (Cell, u8)>) -> Self {
        let mut grid = Self::dark(rules);
        for (cell, digit) in digits {
            grid.add(cell, digit);
        }
        grid
    }

    /// The same digits under other rules for the same width, height and states.
    pub fn under(self, rules: &Rules) -> Result<Self, RulesError> {
        debug_assert_eq!(self.rules.states(), rules.states());
        let planes = self.planes.into_iter().map(|plane| plane.with_edges(rules.shape().edges()));
        let grid = Self { rules: rules.clone(), planes: planes.collect::<Result<_, _>>()? };
        if grid.planes[0].shape() != rules.shape() {
            return Err(SizeError::Mismatch { board: rules.shape(), goal: grid.planes[0].shape() }.into());
        }
        let lit_hole = rules.holes().and_then(|holes| holes.lit().find(|&hole| grid.is_lit(hole)));
        lit_hole.map_or(Ok(grid), |hole| Err(RulesError::LitHole(hole)))
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn shape(&self) -> Shape {
        self.rules.shape()
    }

    /// The grid as the classic solver takes it, if its rules are the classic ones.
    pub fn as_board(&self) -> Option<&Board> {
        self.rules.is_classic().then(|| self.odd_cells())
    }

    /// With two states, this is the whole grid.
    pub(super) fn odd_cells(&self) -> &Board {
        &self.planes[0]
    }

    pub fn get(&self, cell: Cell) -> u8 {
        self.planes.iter().rfold(0, |digit, plane| digit << 1 | u8::from(plane.is_lit(cell)))
    }

    pub fn is_lit(&self, cell: Cell) -> bool {
        self.get(cell) > 0
    }

    /// "Row 2, column 3: lit".
    pub fn key_in_words(&self, cell: Cell) -> String {
        let state = match self.get(cell) {
            _ if !self.rules().has_key(cell) => "a hole".into(),
            0 => "dark".into(),
            _ if self.rules().is_binary() => "lit".into(),
            state => format!("lit, at {state}"),
        };
        format!("Row {}, column {}: {state}", cell.y + 1, cell.x + 1)
    }

    pub fn is_dark(&self) -> bool {
        self.planes.iter().all(Board::is_dark)
    }

    pub fn is_all_lit(&self) -> bool {
        *self == Self::all_lit(&self.rules)
    }

    /// The cells that are not 0, in reading order.
    pub fn lit(&self) -> impl Iterator<Item = Cell> {
        self.digits().map(|(cell, _)| cell)
    }

    /// The same with their digits.
    pub fn digits(&self) -> impl Iterator<Item = (Cell, u8)> {
        self.shape().cells().map(|cell| (cell, self.get(cell))).filter(|&(_, digit)| digit > 0)
    }

    /// How many cells are not 0.
    pub fn count(&self) -> usize {
        if self.rules.is_binary() { self.total() } else { self.lit().count() }
    }

    /// The sum of the digits: of a solution, its presses.
    pub fn total(&self) -> usize {
        self.planes.iter().enumerate().map(|(bit, plane)| plane.count() << bit).sum()
    }

    /// The sum of the digits, each times its weight.
    pub fn weighted_total(&self, weights: &Self) -> usize {
        let pairs =
            self.planes.iter().enumerate().flat_map(|own| weights.planes.iter().enumerate().map(move |it| (own, it)));
        pairs.map(|((bit, plane), (other_bit, other))| plane.overlap(other) << (bit + other_bit)).sum()
    }

    /// How many presses two solutions share.
    pub fn overlap(&self, other: &Self) -> usize {
        self.digits().map(|(cell, digit)| usize::from(digit.min(other.get(cell)))).sum()
    }

    /// Moves one light alone so many states on. A cell that is not a key is ignored.
    pub fn add(&mut self, cell: Cell, steps: u8) {
        let before = self.get(cell);
        let changed_bits = before ^ ((before + steps) % self.rules.states().count());
        for (bit, plane) in self.planes.iter_mut().enumerate() {
            if changed_bits >> bit & 1 == 1 && self.rules.has_key(cell) {
                plane.toggle(cell);
            }
        }
    }

    pub fn press(&mut self, key: Cell) {
        self.press_times(key, 1);
    }

    pub fn press_times(&mut self, key: Cell, times: u8) {
        self.rules.reached(key).into_iter().for_each(|light| self.add(light, times));
    }

    /// The sum with a grid of the same rules.
    pub fn plus(mut self, other: &Self) -> Self {
        debug_assert_eq!(self.rules, other.rules);
        if self.rules.is_binary() {
            self.planes = self.planes.into_iter().map(|plane| plane.plus(other.odd_cells())).collect();
        } else {
            other.digits().for_each(|(cell, digit)| self.add(cell, digit));
        }
        self
    }

    /// Each press by itself, so a key comes as often as it is pressed.
    pub fn each_press(&self) -> impl Iterator<Item = Cell> {
        self.digits().flat_map(|(key, times)| std::iter::repeat_n(key, times.into()))
    }

    pub fn minus(self, other: &Self) -> Self {
        match self.rules.states() {
            States::Two => self.plus(other),
            _ => self.plus(&other.negated()),
        }
    }

    /// What has to be added to make the grid dark.
    pub fn negated(&self) -> Self {
        Self::of_digits(&self.rules, self.digits().map(|(cell, digit)| (cell, self.rules.states().negative(digit))))
    }

    /// Taking this grid as presses, what they do to a dark board.
    pub fn effect(&self) -> Self {
        let mut lights = Self::dark(&self.rules);
        self.digits().for_each(|(key, times)| lights.press_times(key, times));
        lights
    }
}

impl From<Board> for Grid {
    fn from(board: Board) -> Self {
        Self { rules: Rules::classic(board.shape()), planes: vec![board] }
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.rules.is_binary() {
            return self.odd_cells().fmt(f);
        }
        for cell in self.shape().cells() {
            if cell.x == 0 && cell.y > 0 {
                f.write_char(if f.alternate() { '\n' } else { '/' })?;
            }
            f.write_char(char::from(b'0' + self.get(cell)))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({}: {self})", self.rules)
    }
}
