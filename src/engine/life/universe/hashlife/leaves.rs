//! What a tree needs from its leaves, and from the rule that runs them.

use bytemuck::Pod;

use super::super::{Bitmap, Densities, Work};
use super::Quarters;
use crate::engine::life::cells::{Builder, NodeId, Stack};
use crate::engine::life::rule::CellState;

/// A square of cells, which is all zeros when it is empty. Its size is a multiple of 16 bytes.
pub trait TreeLeaf: Pod + Eq + Send + Sync {
    /// Its side is 2^`LEVEL`, and at most 32.
    const LEVEL: u32;

    /// From a square of its level.
    fn import(square: Stack) -> Self;

    /// One binary digit of its states.
    fn export(&self, digit: u32, builder: &mut Builder) -> NodeId;

    /// Each bit that some state in it has.
    fn digits(&self) -> CellState;

    /// The number of cells whose states have any of these bits.
    fn population(&self, live_states: CellState) -> u32;

    /// See [`shadows`](crate::engine::life::cells::shadows).
    fn shadows(&self) -> [u32; 2];

    /// What a dot shows that covers this leaf, which is not empty. `find` gives the leaf, if that matters.
    fn shown<'a>(find: impl FnOnce() -> &'a Self) -> CellState;

    /// Its top left dot is at `corner` in the bitmap. It covers more than one.
    fn draw(&self, corner: (i64, i64), zoom: u32, bitmap: &mut Bitmap);

    /// Counts its live cells dot by dot, under the same terms.
    fn weigh(&self, corner: (i64, i64), zoom: u32, live_states: CellState, densities: &mut Densities);
}

/// A rule under which empty space stays empty, and nothing travels more than one cell a generation.
pub trait LeafKernel: Send + Sync {
    type Leaf: TreeLeaf;

    /// What one generation of a square of four leaves costs.
    fn cost(&self) -> Work;

    /// A cell is alive if its state has any of these bits.
    fn live_states(&self) -> CellState {
        CellState::MAX
    }

    /// Prepares for steps that start at an odd generation, or at an even one.
    fn start_at(&mut self, _is_odd: bool) {}

    /// Whether steps start at an odd generation, and so have other futures than from an even one.
    fn is_swapped(&self) -> bool {
        false
    }

    /// Runs `work`, compiled for the kernel's instructions as far as it is inlined.
    fn vectorized<T>(&self, work: impl FnOnce() -> T) -> T;

    /// Writes the middle of each square of four `stored` leaves, `generations` later: at most half a leaf's side.
    fn find_middles(&self, stored: &[Self::Leaf], squares: &[Quarters], generations: u32, middles: &mut [Self::Leaf]);
}
