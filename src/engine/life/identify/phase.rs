//! Whether one generation is a moved copy of another.

use num_bigint::BigUint;

use crate::engine::Control;
use crate::engine::life::budget::{Budget, BudgetError};
use crate::engine::life::cells::{Cells, Layers};
use crate::engine::life::{AnyUniverse, Bounds, Torus, UniverseError};

/// What [`shift_on_torus`] lists for each live cell: its place before and after, and a shift.
const BYTES_PER_LISTED_CELL: usize = 4 * size_of::<(i64, i64)>();

/// One generation, with the population and bounds that tell it from most others without comparing cells.
#[derive(Clone)]
pub struct Phase {
    pub cells: Layers,
    population: BigUint,
    bounds: Option<Bounds>,
}

impl Phase {
    /// `cells` are those of `universe`.
    pub fn new(cells: Layers, universe: &AnyUniverse) -> Self {
        Self { population: universe.population(), bounds: cells.bounds(), cells }
    }

    /// How far these cells must move to be those of `universe`, which is `elapsed` generations later.
    ///
    /// On a torus a move is seen only if lists of the cells fit in a quarter of `max_memory`.
    pub fn shift_to(
        &self,
        universe: &AnyUniverse,
        elapsed: u64,
        max_memory: usize,
        control: &Control,
    ) -> Result<Option<(i64, i64)>, UniverseError> {
        if universe.population() != self.population {
            return Ok(None);
        }
        if let Some(torus) = universe.rule().torus() {
            let cells = universe.try_cells(control)?;
            if cells == self.cells {
                return Ok(Some((0, 0)));
            }
            let range = universe.rule().range() as u64;
            let can_list = self.population <= (max_memory / 4 / BYTES_PER_LISTED_CELL).into();
            return Ok(if can_list { shift_on_torus(&self.cells, &cells, torus, elapsed * range) } else { None });
        }
        let (Some(from), Some(to)) = (&self.bounds, universe.bounds()) else { return Ok(None) };
        if (&from.width, &from.height) != (&to.width, &to.height) {
            return Ok(None);
        }
        // What moves towards an edge that does not wrap plainly will not go on for ever.
        let [columns, rows] = universe.rule().grid.sides();
        if (columns.is_some() && to.x != from.x) || (rows.is_some() && to.y != from.y) {
            return Ok(None);
        }
        let (dx, dy, cells) = (to.x - &from.x, to.y - &from.y, universe.try_cells(control)?);
        let is_same = match self.cells.shifted(&dx, &dy, Budget::new(max_memory, control)) {
            Ok(moved) => moved == cells,
            Err(BudgetError::TooIntricate) => false,
            Err(BudgetError::OutOfMemory { limit }) => return Err(UniverseError::OutOfMemory { limit }),
            Err(BudgetError::Cancelled) => return Err(UniverseError::Cancelled),
        };
        Ok(dx.try_into().ok().zip(dy.try_into().ok()).filter(|_| is_same))
    }
}

/// The equivalent of `at` among the coordinates of a torus with this side.
fn wrap(at: i64, side: u32) -> i64 {
    let half = i64::from(side / 2);
    (at + half).rem_euclid(side.into()) - half
}

/// Bounds say nothing about a pattern that crosses an edge, so every cell is tried as the image of the first.
fn shift_on_torus(from: &Layers, to: &Layers, torus: Torus, farthest: u64) -> Option<(i64, i64)> {
    let (from, to) = (from.points(), to.points());
    let wrapped = |x, y| (wrap(x, torus.width), wrap(y, torus.height));
    let fits = |(dx, dy): (i64, i64)| {
        // Cells are tried from both ends, because a wrong shift can match a long stretch of regular background.
        let mut order = from.iter().zip(from.iter().rev()).flat_map(|(early, late)| [early, late]).take(from.len());
        order.all(|&((x, y), state)| {
            let (x, y) = wrapped(x + dx, y + dy);
            to.binary_search_by_key(&(y, x), |&((x, y), _)| (y, x)).is_ok_and(|at| to[at].1 == state)
        })
    };
    let &((x0, y0), _) = from.first()?;
    let mut shifts: Vec<_> = to.iter().map(|&((x, y), _)| wrapped(x - x0, y - y0)).collect();
    shifts.retain(|(dx, dy)| dx.unsigned_abs().max(dy.unsigned_abs()) <= farthest);
    shifts.sort_unstable_by_key(|(dx, dy)| dx.abs() + dy.abs());
    // A pattern that fits both forwards and backwards is not moving, but alternating between two places.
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
