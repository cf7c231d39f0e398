//! Conway's Life, and the other two-state rules of its family.
//!
//! A [`Pattern`] is a still picture: cells, a [`Rule`] and a generation. x grows to the right and y downwards.

pub(crate) mod apgcode;
mod bounds;
mod budget;
pub(crate) mod cells;
pub(crate) mod count;
pub(crate) mod formats;
pub(crate) mod identify;
pub(crate) mod library;
mod pattern;
mod point;
pub(crate) mod rule;
pub(crate) mod session;
pub(crate) mod soup;
pub(crate) mod source;
pub(crate) mod universe;
pub(crate) mod why;

pub use bounds::Bounds;
pub(crate) use budget::{Budget, BudgetError};
pub use formats::{Format, ReadError, WriteError};
pub use num_bigint::{BigInt, BigUint};
pub(crate) use pattern::RuleChangeError;
pub use pattern::{OutsideTorus, Pattern};
pub(crate) use point::Point;
pub use rule::{Rule, RuleError, Torus};
pub use universe::{Engine, Options, Universe, UniverseError};
