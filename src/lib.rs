//! Mastermind, Conway's Life and Lights Out: their rules and solvers, and a terminal program that plays them.

pub mod engine;

mod cli;
mod profile;
mod runtime;
mod store;
mod ui;

pub use cli::run;
