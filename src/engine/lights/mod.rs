//! Lights Out: a press flips a key and its four neighbours.
//!
//! A [`Board`] holds the lights, [`Solutions`] finds the presses that put them out, and a [`Game`] keeps score.
//!
//! ```
//! use pegboard::engine::Control;
//! use pegboard::engine::lights::{Board, Solutions};
//!
//! let mut board: Board = "10/00".parse()?;
//! let solution = Solutions::of(&board)?.shortest(&Control::new())?;
//! assert_eq!(solution.presses.to_string(), "11/10");
//!
//! solution.presses.lit().for_each(|cell| board.press(cell));
//! assert!(board.is_dark());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod chasing;
mod deal;
pub(crate) mod editor;
pub(crate) mod elimination;
mod game;
mod grid;
mod grid_game;
mod guide;
mod holes;
pub(crate) mod ladder;
mod lesson;
mod notation;
mod position;
pub(crate) mod proof;
mod row;
mod rules;
pub(crate) mod session;
mod shape;
mod solver;

pub use board::Board;
pub(crate) use chasing::{ChaseTable, Remedy, Tip};
pub use deal::{DealError, deal};
pub(crate) use deal::{Difficulty, deal_game};
pub use game::Game;
pub(crate) use grid::Grid;
pub(crate) use grid_game::{GridGame, WinReview};
pub(crate) use guide::Guide;
pub(crate) use holes::HoleLayout;
pub(crate) use lesson::{Exercise, Method};
pub use notation::ReadError;
pub(crate) use notation::{Alphabet, ParseError};
pub(crate) use position::Position;
#[cfg(test)]
pub(crate) use rules::assorted_rules;
pub(crate) use rules::{Reach, Rules, RulesError, States};
pub(crate) use session::{Mode, Session};
pub use shape::{Cell, Edges, Shape, SizeError};
pub(crate) use solver::{Effort, GridSolution, GridSolutions, Ranking, Witness};
pub use solver::{Solution, Solutions, Unsolvable};
