//! Whether one generation is a moved copy of another.

use num_bigint::BigUint;

use crate::engine::life::cells::Cells;
use crate::engine::life::{Bounds, Torus, Universe};

/// One generation, with the measures that rule out most others at a glance.
#[derive(Clone)]
pub struct Phase {
    cells: Cells,
    population: BigUint,
    bounds: Option<Bounds>,
}

impl Phase {
    pub fn of(universe: &Universe) -> Self {
        let cells = universe.cells();
        Self { population: cells.population(), bounds: cells.bounds(), cells }
    }

    /// How far these cells must move to be those of `universe`, which is `elapsed` generations later.
    pub fn shift_to(&self, universe: &Universe, population: &BigUint, elapsed: u64) -> Option<(i64, i64)> {
        if *population != self.population {
            return None;
        }
        if let Some(torus) = universe.rule().torus() {
            return shift_on_torus(&self.cells, &universe.cells(), torus, elapsed);
        }
        let (from, to) = (self.bounds.as_ref()?, universe.bounds()?);
        let (dx, dy) = (to.x - &from.x, to.y - &from.y);
        let same = (&from.width, &from.height) == (&to.width, &to.height)
            && self.cells.shifted(&dx, &dy, Default::default()).is_ok_and(|moved| moved == universe.cells());
        same.then_some((dx.try_into().ok()?, dy.try_into().ok()?))
    }
}

/// The equivalent of `at` among the coordinates of a torus with this side.
fn wrap(at: i64, side: u32) -> i64 {
    let half = i64::from(side / 2);
    (at + half).rem_euclid(side.into()) - half
}

/// Bounds say nothing about a pattern that crosses an edge, so every cell is tried as the image of the first.
fn shift_on_torus(from: &Cells, to: &Cells, torus: Torus, elapsed: u64) -> Option<(i64, i64)> {
    if from == to {
        return Some((0, 0));
    }
    let (from, to) = (from.points(), to.points());
    let wrapped = |x, y| (wrap(x, torus.width), wrap(y, torus.height));
    let fits = |(dx, dy): (i64, i64)| {
        // Both ends first: a large still background would fit for long from one end alone.
        let mut order = from.iter().zip(from.iter().rev()).flat_map(|(early, late)| [early, late]).take(from.len());
        order.all(|&(x, y)| {
            let (x, y) = wrapped(x + dx, y + dy);
            to.binary_search_by_key(&(y, x), |&(x, y)| (y, x)).is_ok()
        })
    };
    let &(x0, y0) = from.first()?;
    let mut shifts: Vec<_> = to.iter().map(|&(x, y)| wrapped(x - x0, y - y0)).collect();
    shifts.retain(|(dx, dy)| dx.unsigned_abs().max(dy.unsigned_abs()) <= elapsed);
    shifts.sort_unstable_by_key(|(dx, dy)| dx.abs() + dy.abs());
    // What fits both forwards and backwards only flickers between two places.
    shifts.into_iter().find(|&shift| fits(shift)).filter(|&(dx, dy)| !fits((-dx, -dy)))
}

/// The cells of a torus laid on the plane, cut along their widest gaps.
pub fn unwrapped(cells: &Cells, torus: Torus) -> Cells {
    let points = cells.points();
    let cut = |mut lines: Vec<i64>, side: u32| {
        lines.sort_unstable();
        let before = lines.last().map(|last| last - i64::from(side)).into_iter().chain(lines.iter().copied());
        before.zip(&lines).max_by_key(|&(before, line)| line - before).map_or(0, |(_, &line)| line)
    };
    let (xs, ys) = points.iter().copied().unzip();
    let (left, top) = (cut(xs, torus.width), cut(ys, torus.height));
    let from_cut =
        |(x, y): (i64, i64)| ((x - left).rem_euclid(torus.width.into()), (y - top).rem_euclid(torus.height.into()));
    Cells::from_points(points.into_iter().map(from_cut))
}
