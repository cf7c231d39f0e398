//! The real binary, driven from outside: on a pseudo-terminal, and as a command that prints.

mod mastermind;
mod support;

#[cfg(unix)]
mod terminal;
