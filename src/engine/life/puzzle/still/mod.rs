//! "Keep it still": add the fewest cells so that nothing on the plane changes.

mod deal;
mod deduction;
mod growth;
mod tally;
#[cfg(test)]
pub mod tests;
mod words;

pub use deal::{Recipe, deduced};
pub use words::{grade_description, grade_title, tip};

use super::{Goal, Grid, Place, Puzzle};

pub const TITLE: &str = "Keep it still";
pub const TASK: &str = "Add the fewest cells so that nothing changes.";

/// A loaf that lacks two cells, to show what a puzzle looks like.
pub fn example() -> Puzzle {
    let cells = |places: &[(i32, i32)]| Grid::empty(4, 4).with_only(places.iter().map(|&(x, y)| Place { x, y }));
    let (given, solution) = (cells(&[(1, 0), (2, 0), (3, 1), (1, 2), (3, 2)]), cells(&[(0, 1), (2, 3)]));
    Puzzle { goal: Goal::Still, given, solution }
}
