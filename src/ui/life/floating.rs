//! Cells that float at the cursor until they are stamped.

use std::sync::{Arc, Weak};

use super::view::View;
use crate::engine::Control;
use crate::engine::life::rule::{Family, Transitions};
use crate::engine::life::session::{Resources, Snapshot};
use crate::engine::life::universe::{Bitmap, Window};
use crate::engine::life::{AnyPattern, AnyRule, AnyUniverse, BigUint, Bounds, Grid, Point};
use crate::engine::text::sentence;

pub struct FloatingCells {
    /// The cells, with the rule and the generation that they come from. The middle of their bounds is at the origin,
    /// which is where the cursor holds them.
    pub made: Snapshot,
    pub bounds: Bounds,
    pub population: BigUint,
    /// Only for drawing them.
    universe: AnyUniverse,
}

impl FloatingCells {
    pub fn new(made: Snapshot, resources: Resources, control: &Control) -> Result<Self, String> {
        let empty = || "There are no live cells in that.".to_owned();
        let (x, y) = made.cells.bounds().ok_or_else(empty)?.centre();
        let cells = made.cells.shifted(&-x, &-y, resources.budget(control)).map_err(sentence)?;
        // Their own rule may need edges, and any with enough states can draw them.
        let rule = match cells.state_limit() {
            1 => AnyRule::LIFE,
            last_state => {
                let family = Family::Generations { transitions: Transitions::of_counts(0, 0), last_state };
                AnyRule { family, grid: Grid::Plane }
            }
        };
        let pattern = AnyPattern::new(cells.clone(), rule);
        let universe = AnyUniverse::build(&pattern, resources.side, control).map_err(sentence)?;
        let (bounds, population) = (cells.bounds().ok_or_else(empty)?, universe.population());
        Ok(Self { made: Snapshot { cells, ..made }, bounds, population, universe })
    }

    pub fn bounds_at(&self, cursor: &Point) -> Bounds {
        Bounds { x: &self.bounds.x + &cursor.x, y: &self.bounds.y + &cursor.y, ..self.bounds.clone() }
    }
}

/// Floating cells, and where they are held.
#[derive(Clone)]
pub struct Held {
    /// Weak, so that a picture does not keep them in memory once they are put down.
    cells: Weak<FloatingCells>,
    cursor: Point,
}

/// A job's drawing of held cells.
pub struct HeldDots {
    held: Held,
    dots: Bitmap,
}

impl PartialEq for Held {
    fn eq(&self, other: &Self) -> bool {
        self.cells.ptr_eq(&other.cells) && self.cursor == other.cursor
    }
}

impl Held {
    pub fn new(cells: &Arc<FloatingCells>, cursor: &Point) -> Self {
        Self { cells: Arc::downgrade(cells), cursor: cursor.clone() }
    }

    /// Where a dot holds several cells, this may be one dot out.
    pub fn draw(self, view: &View) -> Option<HeldDots> {
        let (window, Point { x, y }) = (view.window(), &self.cursor);
        let (left, top) = (&window.left - (x >> window.zoom), &window.top - (y >> window.zoom));
        Some(HeldDots { dots: self.cells.upgrade()?.universe.window(&Window { left, top, ..window }), held: self })
    }
}

impl HeldDots {
    /// The dots if they are of these cells, and by how many the cursor has moved since they were drawn.
    pub fn moved_to(&self, cells: &FloatingCells, cursor: &Point, view: &View) -> Option<(&Bitmap, (i64, i64))> {
        let (from, to) = (view.locate(&self.held.cursor), view.locate(cursor));
        std::ptr::eq(self.held.cells.as_ptr(), cells).then_some((&self.dots, (to.0 - from.0, to.1 - from.1)))
    }
}
