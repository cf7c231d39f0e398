//! The rules, solvers and text formats of the three games.
//!
//! Nothing here opens a file, reads a clock or knows a terminal: seeds, dates and bytes come in as arguments.
//! Long work takes a [`Control`], through which another thread can watch it or stop it.

pub mod life;
pub mod lights;
pub mod mastermind;

pub(crate) mod challenge;
pub(crate) mod club;
mod control;
pub(crate) mod course;
pub(crate) mod dice;
mod game_name;
pub(crate) mod grade;
mod history;
mod limits;
pub(crate) mod playable;
pub(crate) mod text;
pub(crate) mod tip;
pub(crate) mod today;

pub use control::{Cancelled, Control};
pub(crate) use game_name::GameName;
pub(crate) use limits::Limits;
