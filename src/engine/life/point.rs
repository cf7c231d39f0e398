use super::{BigInt, Bounds};

/// The place of one cell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Point {
    pub x: BigInt,
    pub y: BigInt,
}

impl Point {
    pub fn middle_of(bounds: &Bounds) -> Self {
        let (x, y) = bounds.centre();
        Self { x, y }
    }

    pub fn span_to(&self, other: &Self) -> Bounds {
        Bounds::spanning((&self.x, &self.y), (&other.x, &other.y))
    }

    /// Moved by so many squares of side 2^`exponent`.
    pub fn moved(&self, (across, down): (i64, i64), exponent: u32) -> Self {
        Self { x: &self.x + (BigInt::from(across) << exponent), y: &self.y + (BigInt::from(down) << exponent) }
    }
}
