//! Chasing the lights: once the top row of presses is chosen, each light forces the press below it.
//!
//! On a torus the top two rows must be chosen. The chosen rows are the *lead*, and the lights that are still on
//! after the chase are the *remainder*, which has as many rows.

use crate::engine::lights::{Board, Shape, row};

/// A lead or a remainder: its rows, end to end.
pub type Rows = Vec<u64>;

pub fn depth(shape: Shape) -> usize {
    if shape.wraps() { 2 } else { 1 }
}

pub fn blank(shape: Shape) -> Rows {
    vec![0; depth(shape) * row::words(shape)]
}

/// The reflection that takes the rows of the lead to those of the remainder.
pub fn mirrored(shape: Shape, y: usize) -> usize {
    if shape.wraps() { (shape.height() - y) % shape.height() } else { shape.height() - 1 - y }
}

/// The presses that start with `lead` and leave nothing lit but a remainder.
pub fn presses(lights: &Board, lead: &[u64]) -> Board {
    let shape = lights.shape();
    let mut presses = Board::dark(shape);
    for (y, chosen) in lead.chunks(row::words(shape)).enumerate() {
        presses.row_mut(y).copy_from_slice(chosen);
    }
    let mut still_lit = vec![0; row::words(shape)];
    for y in depth(shape)..shape.height() {
        still_lit.copy_from_slice(lights.row(y - 1));
        presses.add_effect(y - 1, &mut still_lit);
        presses.row_mut(y).copy_from_slice(&still_lit);
    }
    presses
}

pub fn remainder(lights: &Board, lead: &[u64]) -> Rows {
    let (shape, presses) = (lights.shape(), presses(lights, lead));
    let mut remainder = blank(shape);
    for (index, still_lit) in remainder.chunks_mut(row::words(shape)).enumerate() {
        let y = mirrored(shape, index);
        still_lit.copy_from_slice(lights.row(y));
        presses.add_effect(y, still_lit);
    }
    remainder
}
