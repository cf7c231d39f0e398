//! Files on disk.

pub mod atomic;
