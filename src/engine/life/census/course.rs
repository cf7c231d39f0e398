//! Rectangles, and whether two that move can ever meet.

/// The column and the row of a cell.
pub type Place = (i64, i64);

/// Its edges belong to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl Area {
    /// Its edges are inside out, and far enough from overflow to be widened.
    pub const EMPTY: Self = Self { left: 1 << 60, top: 1 << 60, right: -1 << 60, bottom: -1 << 60 };

    pub fn around(cells: impl IntoIterator<Item = Place>) -> Self {
        cells.into_iter().fold(Self::EMPTY, |area, (x, y)| area.joined(Self { left: x, top: y, right: x, bottom: y }))
    }

    #[inline]
    pub fn joined(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn widened(self, by: i64) -> Self {
        Self { left: self.left - by, top: self.top - by, right: self.right + by, bottom: self.bottom + by }
    }

    pub fn is_empty(self) -> bool {
        self.left > self.right
    }

    pub fn contains(self, (x, y): Place) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }
}

/// A rectangle that moves steadily, and holds an object at every generation.
#[derive(Clone, Copy, Debug)]
pub struct Course {
    low: [f64; 2],
    high: [f64; 2],
    /// In cells a generation.
    velocity: [f64; 2],
}

impl Course {
    #[inline]
    pub fn resting(Area { left, top, right, bottom }: Area) -> Self {
        Self { low: [left as f64, top as f64], high: [right as f64, bottom as f64], velocity: [0.0; 2] }
    }

    /// The narrowest that holds these areas, which are a generation apart.
    pub fn through(areas: impl IntoIterator<Item = Area>, velocity: [f64; 2]) -> Self {
        let mut course = Self { low: [f64::MAX; 2], high: [f64::MIN; 2], velocity };
        for (area, generation) in areas.into_iter().zip(0u32..) {
            for (axis, (low, high)) in [(area.left, area.right), (area.top, area.bottom)].into_iter().enumerate() {
                let travelled = velocity[axis] * f64::from(generation);
                course.low[axis] = course.low[axis].min(low as f64 - travelled);
                course.high[axis] = course.high[axis].max(high as f64 - travelled);
            }
        }
        course
    }

    pub fn velocity(&self) -> [f64; 2] {
        self.velocity
    }

    pub fn moved(self, (dx, dy): Place) -> Self {
        self.offset([dx as f64, dy as f64])
    }

    #[inline]
    pub fn after(self, generations: i64) -> Self {
        self.offset([self.velocity[0] * generations as f64, self.velocity[1] * generations as f64])
    }

    fn offset(self, [dx, dy]: [f64; 2]) -> Self {
        Self { low: [self.low[0] + dx, self.low[1] + dy], high: [self.high[0] + dx, self.high[1] + dy], ..self }
    }

    /// Both must have the same velocity.
    pub fn joined(self, other: Self) -> Self {
        let (low, high) =
            ([0, 1].map(|at| self.low[at].min(other.low[at])), [0, 1].map(|at| self.high[at].max(other.high[at])));
        Self { low, high, ..self }
    }

    /// Whether the two are within `distance` of each other now.
    #[inline]
    pub fn is_near(&self, other: &Self, distance: i64) -> bool {
        let distance = distance as f64 + ROUNDING;
        (0..2).all(|at| other.low[at] - self.high[at] <= distance && self.low[at] - other.high[at] <= distance)
    }

    /// Whether the two will ever be within `distance` of each other.
    pub fn will_near(&self, other: &Self, distance: i64) -> bool {
        let (distance, mut from, mut until) = (distance as f64 + ROUNDING, 0.0f64, f64::INFINITY);
        for at in 0..2 {
            let closing = self.velocity[at] - other.velocity[at];
            let (enters, leaves) = (other.low[at] - self.high[at] - distance, other.high[at] - self.low[at] + distance);
            if closing != 0.0 {
                let (enters, leaves) = (enters / closing, leaves / closing);
                (from, until) = (from.max(enters.min(leaves)), until.min(enters.max(leaves)));
            } else if enters > 0.0 || leaves < 0.0 {
                return false;
            }
        }
        from <= until
    }
}

/// More than the error in any coordinate under 2^42.
const ROUNDING: f64 = 0.01;
