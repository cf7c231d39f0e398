//! Conway's Life, and the other birth-and-survival rules.
//!
//! A [`Pattern`] is a still picture: cells, a [`Rule`] and a generation. x grows to the right and y downwards.

pub(crate) mod apgcode;
mod bounds;
mod budget;
pub(crate) mod cells;
pub(crate) mod census;
pub(crate) mod count;
pub(crate) mod formats;
pub(crate) mod hunt;
pub(crate) mod identify;
pub(crate) mod library;
pub(crate) mod motion;
mod pattern;
pub(crate) mod picture;
mod point;
pub(crate) mod population_log;
mod public;
pub(crate) mod puzzle;
pub(crate) mod rule;
pub(crate) mod screensaver;
pub(crate) mod series;
pub(crate) mod session;
pub(crate) mod soup;
pub(crate) mod source;
pub(crate) mod states;
pub(crate) mod universe;
pub(crate) mod why;

pub use bounds::Bounds;
pub(crate) use budget::{Budget, BudgetError};
pub use formats::{Format, ReadError, WriteError};
pub use num_bigint::{BigInt, BigUint};
pub use pattern::OutsideTorus;
pub(crate) use pattern::{AnyPattern, RuleChangeError};
pub(crate) use point::Point;
pub use public::{Pattern, Universe};
pub(crate) use rule::{AnyRule, Grid};
pub use rule::{Rule, RuleError, Torus};
pub(crate) use universe::AnyUniverse;
pub use universe::{Engine, Options, UniverseError};
