//! The surfaces that a rule can run on, and how their edges are joined.

mod notation;
#[cfg(test)]
mod tests;

use std::ops::Range;

use num_integer::Integer;
use num_traits::ToPrimitive;

pub use self::notation::GridFlaw;
use super::Torus;
use crate::engine::life::{BigInt, Bounds, Point};

/// A side of `n` cells starts at `-(n / 2)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grid {
    /// Without end in every direction.
    Plane,
    Torus(Torus),
    Bounded(BoundedGrid),
}

/// Any grid with an edge, except the plain torus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoundedGrid {
    /// The width and the height. A side of 0 has no end.
    size: [u32; 2],
    edges: Edges,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Edges {
    /// Everything beyond them stays empty.
    Open,
    /// Each to the one opposite. Crossing the bottom edge adds the first shift to x, and crossing the right edge adds the
    /// second to y. At most one is not 0.
    Joined { shifts: [i64; 2] },
    /// As on a torus, but the coordinate along `mirrored` is reversed by crossing an edge that runs that way.
    /// A shift then takes 1 from it. That is what Golly runs, though the picture in its help adds 1.
    Klein { mirrored: Axis, is_shifted: bool },
    /// Each to the one opposite, reversed.
    Crossed,
    /// The top to the left, and the bottom to the right.
    Sphere,
}

/// 0 is across, and 1 is down.
type Axis = usize;

impl Grid {
    /// A plane beyond whose edges everything stays empty. A side of 0 has no end.
    pub fn walled(width: u32, height: u32) -> Self {
        Self::new([width, height], Edges::Open)
    }

    fn new(size: [u32; 2], edges: Edges) -> Self {
        match (Torus::new(size[0], size[1]), edges) {
            _ if size == [0, 0] => Self::Plane,
            (Some(torus), Edges::Joined { shifts: [0, 0] }) => Self::Torus(torus),
            _ => Self::Bounded(BoundedGrid { size, edges }),
        }
    }

    fn parts(self) -> ([u32; 2], Edges) {
        match self {
            Self::Plane => ([0, 0], Edges::Open),
            Self::Torus(torus) => ([torus.width, torus.height], Edges::Joined { shifts: [0, 0] }),
            Self::Bounded(BoundedGrid { size, edges }) => (size, edges),
        }
    }

    /// Its columns and its rows, or `None` where they have no end.
    pub fn sides(self) -> [Option<Range<i64>>; 2] {
        self.parts().0.map(i64::from).map(|side| (side > 0).then(|| -(side / 2)..side - side / 2))
    }

    /// Where its cells are, if it has an end both ways.
    pub fn bounds(self) -> Option<Bounds> {
        let [width, height] = self.parts().0;
        Torus::new(width, height).map(Torus::bounds)
    }

    /// Whether what passes an edge is lost, as it is not joined to another.
    pub fn has_open_edges(self) -> bool {
        self.parts().1 == Edges::Open
    }

    pub fn holds(self, area: &Bounds) -> bool {
        self.clip(area).as_ref() == Some(area)
    }

    /// The part of an area that lies on the grid.
    pub fn clip(self, area: &Bounds) -> Option<Bounds> {
        let clip = |side: Option<Range<i64>>, first: &BigInt, last: BigInt| {
            let Some(side) = side else { return Some((first.clone(), last)) };
            Some((first.clone().max(side.start.into()), last.min((side.end - 1).into()))).filter(|(a, b)| a <= b)
        };
        let [columns, rows] = self.sides();
        let ((left, right), (top, bottom)) =
            (clip(columns, &area.x, area.right())?, clip(rows, &area.y, area.bottom())?);
        Some(Bounds::spanning((&left, &top), (&right, &bottom)))
    }

    /// The cell of the grid that a place stands for, however far past an edge it is. Past an open edge there is none.
    pub fn land(self, x: i64, y: i64) -> Option<(i64, i64)> {
        let (size, edges) = self.parts();
        let size = size.map(i64::from);
        let from_corner = [x + size[0] / 2, y + size[1] / 2];
        let laps = [0, 1].map(|axis| from_corner[axis].checked_div_euclid(size[axis]).unwrap_or(0));
        let mut at = [0, 1].map(|axis| from_corner[axis] - laps[axis] * size[axis]);
        let mirror = |at: [i64; 2], axis: Axis| size[axis] - 1 - at[axis];
        match edges {
            _ if laps == [0, 0] => {}
            Edges::Open => return None,
            Edges::Joined { shifts } => {
                for axis in (0..2).filter(|&axis| shifts[axis] != 0) {
                    at[axis] = (at[axis] + laps[1 - axis] % size[axis] * shifts[axis]).rem_euclid(size[axis]);
                }
            }
            Edges::Klein { mirrored, is_shifted } => {
                if laps[1 - mirrored].is_odd() {
                    at[mirrored] = (mirror(at, mirrored) - i64::from(is_shifted)).rem_euclid(size[mirrored]);
                }
            }
            Edges::Crossed => at = [0, 1].map(|axis| if laps[1 - axis].is_odd() { mirror(at, axis) } else { at[axis] }),
            // The four copies that meet at a corner are quarter turns of one another.
            Edges::Sphere => {
                at = match laps.map(|laps| laps.is_odd()) {
                    [false, false] => at,
                    [false, true] => [mirror(at, 1), at[0]],
                    [true, false] => [at[1], mirror(at, 0)],
                    [true, true] => [mirror(at, 0), mirror(at, 1)],
                }
            }
        }
        Some((at[0] - size[0] / 2, at[1] - size[1] / 2))
    }

    /// [`Self::land`] for a place at any distance.
    pub fn land_point(self, point: &Point) -> Option<Point> {
        let (size, edges) = self.parts();
        if edges == Edges::Open {
            return self.holds(&point.span_to(point)).then(|| point.clone());
        }
        // Every way of joining edges repeats after this many cells, in both directions.
        let period = BigInt::from(2 * i64::from(size[0].max(1)) * i64::from(size[1].max(1)));
        let near = |far: &BigInt| (far % &period).to_i64();
        let (x, y) = self.land(near(&point.x)?, near(&point.y)?)?;
        let landed = |side, near: i64, far: &BigInt| if side == 0 { far.clone() } else { near.into() };
        Some(Point { x: landed(size[0], x, &point.x), y: landed(size[1], y, &point.y) })
    }

    /// What people call it, without an article.
    pub fn name(self) -> &'static str {
        let (size, edges) = self.parts();
        match edges {
            Edges::Open if size == [0, 0] => "plane",
            Edges::Open if size.contains(&0) => "strip",
            Edges::Open => "bounded plane",
            Edges::Joined { .. } if size.contains(&0) => "tube",
            Edges::Joined { shifts: [0, 0] } => "torus",
            Edges::Joined { .. } => "shifted torus",
            Edges::Klein { .. } => "Klein bottle",
            Edges::Crossed => "cross-surface",
            Edges::Sphere => "sphere",
        }
    }
}
