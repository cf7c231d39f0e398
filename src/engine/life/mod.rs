//! Conway's Life.
