//! Cells that float at the cursor until they are stamped.

use std::sync::{Arc, Weak};

use super::view::View;
use crate::engine::Control;
use crate::engine::life::cells::Cells;
use crate::engine::life::session::Resources;
use crate::engine::life::universe::{Bitmap, Window};
use crate::engine::life::{AnyPattern, AnyRule, AnyUniverse, BigUint, Bounds, Point};
use crate::engine::text::sentence;

pub struct FloatingCells {
    /// With the middle of their bounds at the origin, which is where the cursor holds them.
    pub cells: Cells,
    pub bounds: Bounds,
    pub population: BigUint,
    /// Only for drawing them.
    universe: AnyUniverse,
}

impl FloatingCells {
    pub fn new(cells: &Cells, resources: Resources, control: &Control) -> Result<Self, String> {
        let empty = || "There are no live cells in that.".to_owned();
        let (x, y) = cells.bounds().ok_or_else(empty)?.centre();
        let cells = cells.shifted(&-x, &-y, resources.budget(control)).map_err(sentence)?;
        let pattern = AnyPattern::new(cells.clone(), AnyRule::LIFE);
        let universe = AnyUniverse::build(&pattern, resources.side, control).map_err(sentence)?;
        Ok(Self { bounds: cells.bounds().ok_or_else(empty)?, population: universe.population(), cells, universe })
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
