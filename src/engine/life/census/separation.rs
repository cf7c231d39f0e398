//! The objects of one generation.

use std::sync::Arc;

use num_integer::Integer;

use super::classifier::Placed;
use super::course::{Course, Place};
use super::species::Species;
use crate::engine::life::Grid;
use crate::engine::{Cancelled, Control};

#[derive(Default)]
pub struct Separation {
    pub repeating: Vec<Placed>,
    pub growing: Vec<(Arc<Species>, Vec<Place>)>,
    /// The clusters that are neither.
    pub patches: Vec<Vec<Place>>,
    /// For how many generations its clusters are known not to touch, if they were all traced together.
    pub span: Option<u64>,
}

/// Objects with one velocity.
struct Convoy {
    courses: Vec<Course>,
    all: Course,
    period: u64,
}

impl Separation {
    /// The cells that there would be if no object ever met another, sorted, unless one of them leaves the grid.
    pub fn cells_after(&self, generations: i64, grid: Grid) -> Option<Vec<Place>> {
        let cells = self.repeating.iter().flat_map(|placed| placed.cells_after(generations));
        let mut cells: Vec<_> = cells.map(|(x, y)| grid.land(x, y)).collect::<Option<_>>()?;
        cells.sort_unstable();
        Some(cells)
    }

    /// After how many generations every object is in the same phase, if that can be counted.
    pub fn common_period(&self) -> Option<u64> {
        let mut periods = self.repeating.iter().map(|placed| placed.part.cycle.period());
        periods.try_fold(1u64, |common, period| common.checked_mul(period / common.gcd(&period)))
    }

    /// Whether it is certain that on the plane no object ever comes within `distance` of another cluster's.
    pub fn stays_apart(&self, distance: i64, control: &Control) -> Result<bool, Cancelled> {
        let convoys = self.convoys();
        for (at, convoy) in convoys.iter().enumerate() {
            // Things at rest have been traced whole. Ships that fly together must have been seen in every pair of phases.
            if convoy.all.velocity() != [0.0; 2] && Some(convoy.period) > self.span {
                return Ok(false);
            }
            for other in &convoys[..at] {
                let (few, many) =
                    if other.courses.len() < convoy.courses.len() { (other, convoy) } else { (convoy, other) };
                for course in few.courses.iter().filter(|course| course.will_near(&many.all, distance)) {
                    control.check()?;
                    if many.courses.iter().any(|other| course.will_near(other, distance)) {
                        return Ok(false);
                    }
                }
            }
        }
        Ok(true)
    }

    fn convoys(&self) -> Vec<Convoy> {
        let mut convoys = Vec::<Convoy>::new();
        for Placed { part, offset, age } in &self.repeating {
            let (course, period) = (part.cycle.course.moved(*offset).after(*age), part.cycle.period());
            match convoys.iter_mut().find(|convoy| convoy.all.velocity() == course.velocity()) {
                Some(convoy) => {
                    convoy.courses.push(course);
                    convoy.all = convoy.all.joined(course);
                    convoy.period = convoy.period.saturating_mul(period / convoy.period.gcd(&period));
                }
                None => convoys.push(Convoy { courses: vec![course], all: course, period }),
            }
        }
        convoys
    }
}
