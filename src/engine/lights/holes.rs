//! Holes for a board of any size, for a player who does not want to draw them.

use serde::{Deserialize, Serialize};

use super::deal::pick;
use super::{Board, Cell, Rules};
use crate::engine::dice::Dice;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum HoleLayout {
    #[default]
    None,
    Corners,
    Centre,
    /// One cell in six, and the same ones whenever the size is the same.
    Scattered,
}

impl HoleLayout {
    pub const ALL: [Self; 4] = [Self::None, Self::Corners, Self::Centre, Self::Scattered];

    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Corners => "corners",
            Self::Centre => "centre",
            Self::Scattered => "scattered",
        }
    }

    /// The rules with these holes. The smallest boards have no room for any.
    pub fn cut_into(self, rules: Rules) -> Rules {
        let shape = rules.shape();
        let (width, height) = (shape.width(), shape.height());
        let depth = |cell: Cell| (cell.x.min(width - 1 - cell.x), cell.y.min(height - 1 - cell.y));
        let by_depth =
            |is_hole: &dyn Fn((usize, usize)) -> bool| Board::of(shape, shape.cells().filter(|&it| is_hole(depth(it))));
        let holes = match self {
            Self::None => Board::dark(shape),
            Self::Corners => by_depth(&|(x, y)| x + y < (width.min(height) + 1) / 4),
            Self::Centre => by_depth(&|(x, y)| x >= (width + 1) / 3 && y >= (height + 1) / 3),
            Self::Scattered => pick(shape, shape.cells(), shape.area() / 6, &mut Dice::keyed(0, "lights, holes")),
        };
        rules.clone().with_holes(holes).unwrap_or(rules)
    }
}
