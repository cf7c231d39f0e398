//! What a screen declares while it draws: where its focus is, and what the mouse can reach.

use jiff::civil::Date;
use ratatui::layout::{Position, Rect};

use super::Context;
use super::keys::{Direction, Key};

/// What a click means. All but the first three go to [`Screen::click`](super::screen::Screen::click).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// The same as pressing it.
    Key(Key),
    /// It only takes the notices away, and hides what lies under it.
    Cover,
    /// Presses, drags and the wheel go to [`Screen::gesture`](super::screen::Screen::gesture).
    Canvas,
    /// Of a list, a form or a board.
    Row(usize),
    /// A step for the value of a row: -1 or 1.
    Value {
        row: usize,
        step: isize,
    },
    /// A row of a form that leads somewhere.
    Link(usize),
    Tab(usize),
    Cell {
        x: usize,
        y: usize,
    },
    /// By its digit.
    Peg(u8),
    Slot(usize),
    Day(Date),
    Level(usize),
}

/// The declarations for one frame.
#[derive(Default)]
pub struct Regions {
    pub focus: Option<Position>,
    /// Later ones lie on top.
    targets: Vec<(Rect, Target)>,
    /// The ways in which the wheel can go on.
    wheel: Vec<Direction>,
}

impl Regions {
    pub fn at(&self, place: Position) -> Option<(Rect, Target)> {
        self.targets.iter().rev().copied().find(|(area, _)| area.contains(place))
    }

    pub fn scrolls(&self, direction: Direction) -> bool {
        self.wheel.contains(&direction)
    }

    /// For an overlay, which leaves nothing under it within reach.
    pub fn block_mouse(&mut self) {
        *self = Self { focus: self.focus, ..Self::default() };
    }
}

impl Context {
    /// Where the terminal's own cursor rests, for screen readers and magnifiers. The last call counts.
    pub fn focus(&self, place: impl Into<Position>) {
        self.regions.borrow_mut().focus = Some(place.into());
    }

    pub fn on_click(&self, area: Rect, target: Target) {
        self.regions.borrow_mut().targets.push((area, target));
    }

    /// Lets the wheel act as the keys for up and down, from this place among `count`. It never goes round the ends.
    pub fn on_wheel(&self, place: Option<usize>, count: usize) {
        let ways = [(Direction::Up, place > Some(0)), (Direction::Down, place.map_or(0, |place| place + 1) < count)];
        self.on_wheel_towards(&Vec::from_iter(ways.into_iter().filter_map(|(way, is_open)| is_open.then_some(way))));
    }

    /// Lets the wheel act as the keys for moving these ways.
    pub fn on_wheel_towards(&self, ways: &[Direction]) {
        self.regions.borrow_mut().wheel = ways.to_vec();
    }
}
