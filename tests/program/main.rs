//! The real binary, driven from outside: on a pseudo-terminal, and as a command that prints.

mod challenges;
mod commands;
mod learning;
mod life;
mod life_census;
mod life_puzzles;
mod life_rules;
mod lights;
mod mastermind;
mod mastermind_reasoning;
mod plain;
mod support;

#[cfg(unix)]
mod club;
#[cfg(unix)]
mod pictures;
#[cfg(unix)]
mod releases;
#[cfg(unix)]
mod ssh;
#[cfg(unix)]
mod storage;
#[cfg(unix)]
mod terminal;
