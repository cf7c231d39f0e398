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
mod deal;
pub(crate) mod editor;
pub(crate) mod explain;
mod game;
mod guide;
pub(crate) mod ladder;
mod notation;
mod position;
mod row;
pub(crate) mod session;
mod shape;
mod solver;

pub use board::Board;
pub(crate) use deal::Difficulty;
pub use deal::{DealError, deal};
pub use game::Game;
pub(crate) use game::WinReview;
pub(crate) use guide::Guide;
pub use notation::ReadError;
pub(crate) use position::Position;
pub(crate) use session::{Mode, Session};
pub use shape::{Cell, Edges, Shape, SizeError};
pub use solver::{Solution, Solutions, Unsolvable};
