use num_bigint::{BigInt, BigUint};

/// A rectangle of cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The leftmost column.
    pub x: BigInt,
    /// The top row.
    pub y: BigInt,
    /// The number of columns.
    pub width: BigUint,
    /// The number of rows.
    pub height: BigUint,
}

impl Bounds {
    /// The smallest rectangle that holds both cells.
    pub(crate) fn spanning((x0, y0): (&BigInt, &BigInt), (x1, y1): (&BigInt, &BigInt)) -> Self {
        let length = |from: &BigInt, to: &BigInt| (to - from).magnitude() + 1u8;
        Self { x: x0.min(x1).clone(), y: y0.min(y1).clone(), width: length(x0, x1), height: length(y0, y1) }
    }

    /// The rightmost column.
    pub(crate) fn right(&self) -> BigInt {
        &self.x + BigInt::from(self.width.clone()) - 1
    }

    /// The bottom row.
    pub(crate) fn bottom(&self) -> BigInt {
        &self.y + BigInt::from(self.height.clone()) - 1
    }

    /// The middle cell, or the one right of and below the middle.
    pub(crate) fn centre(&self) -> (BigInt, BigInt) {
        (&self.x + BigInt::from(&self.width >> 1), &self.y + BigInt::from(&self.height >> 1))
    }

    /// The smallest rectangle that holds both.
    pub(crate) fn joined(&self, other: &Self) -> Self {
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Self::spanning(((&self.x).min(&other.x), (&self.y).min(&other.y)), (&right, &bottom))
    }

    /// With so many more cells on every side.
    pub(crate) fn widened(&self, margin: &BigUint) -> Self {
        let (back, both) = (BigInt::from(margin.clone()), margin * 2u8);
        Self { x: &self.x - &back, y: &self.y - back, width: &self.width + &both, height: &self.height + both }
    }

    pub(crate) fn encloses(&self, other: &Self) -> bool {
        self.x <= other.x && self.y <= other.y && other.right() <= self.right() && other.bottom() <= self.bottom()
    }
}
