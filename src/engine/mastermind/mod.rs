//! Mastermind and Bulls & Cows: rules, games and solvers.
//!
//! ```
//! use pegboard::engine::Control;
//! use pegboard::engine::mastermind::{Game, Rules, Solver, Status, Strategy};
//!
//! let rules = Rules::CLASSIC;
//! let mut game = Game::new(rules, rules.code("3632")?)?;
//! let solver = Solver::new(rules, Strategy::Knuth)?;
//! while game.status() == Status::Playing {
//!     let next = solver.next(game.clues(), &Control::new())?;
//!     game.guess(next.guess())?;
//! }
//! assert_eq!((game.status(), game.clues().len()), (Status::Won, 5));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clue;
pub(crate) mod coach;
mod code;
pub(crate) mod daily;
pub(crate) mod deduction;
pub(crate) mod devious;
pub(crate) mod duel;
mod feedback;
mod game;
pub(crate) mod lesson;
mod notes;
pub(crate) mod puzzle;
pub(crate) mod review;
mod rules;
pub(crate) mod session;
mod setup;
mod solver;
mod split;
pub(crate) mod tip;
pub(crate) mod typed_replies;

pub use clue::{Clue, ClueError};
pub use code::{Code, CodeError};
pub use feedback::Feedback;
pub use game::{Game, GuessError, Status};
pub use rules::{Rules, RulesError};
pub use solver::{Analysis, Move, Solver, SolverError, Strategy};

pub(crate) use code::{Peg, PegSet};
pub(crate) use notes::{Mark, Notes};
pub(crate) use session::{Deal, Session};
pub(crate) use setup::{Mode, Replies, Setup, SetupError};
pub(crate) use split::Split;
