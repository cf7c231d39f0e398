//! The limits that reading and writing share, so that whatever is written can be read.

use num_bigint::BigInt;

/// The most text that is read or written, in bytes.
pub const LONGEST_TEXT: usize = 256 << 20;

/// The highest level of a macrocell node.
pub const DEEPEST: u32 = 1000;

/// Whether a macrocell file, and so a save, can hold a cell at this coordinate.
pub fn is_within_reach(coordinate: &BigInt) -> bool {
    coordinate.bits() < DEEPEST.into()
}
