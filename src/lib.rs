//! Mastermind, Conway's Life and Lights Out: their rules and solvers, and a terminal program that plays them.
//!
//! ```
//! use pegboard::engine::Control;
//! use pegboard::engine::life::{Pattern, Universe};
//!
//! let r_pentomino = Pattern::read(b"b2o$2o$bo!")?;
//! let mut universe = Universe::new(&r_pentomino)?;
//! universe.advance(1103_u32, &Control::new())?;
//! assert_eq!(universe.population().to_string(), "116");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`engine`] has a module for each game. [`run`] is the whole program.

pub mod engine;

mod cli;
mod plain;
mod profile;
mod runtime;
mod store;
mod ui;

pub use cli::run;
