//! The kinds of grid that the rule dialog offers.

use crate::engine::life::Grid;
use crate::engine::text::sentence;

pub struct GridKind {
    /// What follows a rule's colon, with `W` for the width and `H` for the height.
    notation: &'static str,
    pub about: &'static str,
}

pub const GRID_KINDS: [GridKind; 7] = [
    GridKind { notation: "", about: "The plane has no edges. The other grids have, and most join them." },
    GridKind { notation: "tW,H", about: "What leaves at one edge comes back at the opposite one." },
    GridKind { notation: "pW,H", about: "Past its edges, everything stays empty." },
    GridKind { notation: "t0,H", about: "The top is joined to the bottom, and it has no end to the sides." },
    GridKind { notation: "kW*,H", about: "A torus with a twist: what crosses the top comes back mirrored." },
    GridKind { notation: "cW,H", about: "What crosses any edge comes back at the opposite one, mirrored." },
    GridKind { notation: "sW", about: "The top is joined to the left edge, and the bottom to the right." },
];

impl GridKind {
    /// The place among [`GRID_KINDS`] of the one that has this grid's name.
    pub fn position_of(grid: Grid) -> Option<usize> {
        GRID_KINDS.iter().position(|kind| kind.sized((8, 8)).is_ok_and(|sized| sized.name() == grid.name()))
    }

    /// The largest that is no larger than this.
    pub fn within(&self, (width, height): (u32, u32)) -> Option<Grid> {
        self.sized((if self.notation.contains('H') { width } else { width.min(height) }, height.min(width))).ok()
    }

    pub fn sized(&self, (width, height): (u32, u32)) -> Result<Grid, String> {
        if width == 0 || height == 0 {
            return Err("A side is from 1 to 2,000,000,000.".into());
        }
        let width = if self.notation.contains('H') { width } else { width.max(height) };
        let notation = self.notation.replace('W', &width.to_string()).replace('H', &height.to_string());
        Grid::parse(&notation).map_err(|flaw| sentence(format!("that {flaw}")))
    }
}
