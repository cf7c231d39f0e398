//! Threads that wait for keys and signals.
//!
//! On Unix the terminal's bytes are read here rather than by crossterm, whose reader spins after a hang-up, breaks
//! up keys that the network splits, and hides the answers to status queries.

#[cfg(any(not(unix), test))]
mod console;
mod decoder;
mod framing;
#[cfg(not(unix))]
mod portable;
mod sequence;
#[cfg(test)]
mod tests;
#[cfg(unix)]
mod unix;

pub use decoder::{Chunk, Decoder, Input};
#[cfg(not(unix))]
pub(super) use portable::{watch_keys, watch_signals};
#[cfg(unix)]
pub(super) use unix::{watch_keys, watch_signals};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeySource {
    StandardInput,
    /// For when standard input brought a pattern or a board.
    ControllingTerminal,
}
