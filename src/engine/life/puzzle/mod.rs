//! Life as a game: a frame of given cells, to be changed in the fewest places so that a goal is met.

mod goal;
mod grid;
pub mod lesson;
mod mode;
pub mod session;
pub mod still;
mod tip;

pub use goal::{Goal, Puzzle};
pub use grid::{Grid, Place};
pub use mode::{Mode, Order};
pub use session::Session;
pub use tip::Tip;
