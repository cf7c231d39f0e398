//! Cells that float at the cursor until they are stamped.

use super::view::View;
use crate::engine::Control;
use crate::engine::life::cells::Cells;
use crate::engine::life::session::Resources;
use crate::engine::life::universe::{Bitmap, Window};
use crate::engine::life::{BigUint, Bounds, Pattern, Point, Rule, Universe};
use crate::engine::text::sentence;

pub struct FloatingCells {
    /// With the middle of their bounds at the origin, which is where the cursor holds them.
    pub cells: Cells,
    pub bounds: Bounds,
    pub population: BigUint,
    /// Only for drawing them.
    universe: Universe,
}

impl FloatingCells {
    pub fn new(cells: &Cells, resources: Resources, control: &Control) -> Result<Self, String> {
        let empty = || "There are no live cells in that.".to_owned();
        let (x, y) = cells.bounds().ok_or_else(empty)?.centre();
        let cells = cells.shifted(&-x, &-y, resources.budget(control)).map_err(sentence)?;
        let pattern = Pattern::new(cells.clone(), Rule::LIFE);
        let universe = Universe::build(&pattern, resources.universe, control).map_err(sentence)?;
        Ok(Self { bounds: cells.bounds().ok_or_else(empty)?, population: universe.population(), cells, universe })
    }

    pub fn bounds_at(&self, cursor: &Point) -> Bounds {
        Bounds { x: &self.bounds.x + &cursor.x, y: &self.bounds.y + &cursor.y, ..self.bounds.clone() }
    }

    /// Where a dot holds several cells, this may be one dot out.
    pub fn dots_at(&self, cursor: &Point, view: &View) -> Bitmap {
        let window = view.window();
        let (left, top) = (&window.left - (&cursor.x >> window.zoom), &window.top - (&cursor.y >> window.zoom));
        self.universe.window(&Window { left, top, ..window })
    }
}
