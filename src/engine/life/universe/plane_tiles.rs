//! What the plane needs from tiles, to move cells between them and HashLife.

use num_bigint::BigUint;

use super::hashlife::{LeafKernel, Tree};
use super::{Bitmap, Densities, Halt, Run, Window, Work};
use crate::engine::Control;
use crate::engine::life::cells::Layers;
use crate::engine::life::{Bounds, Budget, BudgetError};

/// The tree that goes with these tiles.
pub type TreeOf<T> = Tree<<<T as PlaneTiles>::Kernel as LeafKernel>::Leaf>;

pub trait PlaneTiles: Sized + Send + Sync {
    type Kernel: LeafKernel;

    /// Steps of this many generations are the cheapest.
    const STRIDE: u64;

    /// About how many tiles it takes to cover a leaf and its surroundings.
    const TILES_PER_LEAF: f64;

    /// The bytes that a leaf takes where leaves lie side by side, which is the fewest possible.
    const BYTES_PER_PACKED_LEAF: f64;

    /// What it costs to move one tile to or from the tree.
    const MOVE_WORK: f64;

    /// The most that one tile costs a generation.
    fn rate(kernel: &Self::Kernel) -> f64;

    /// The tree must be [near](Tree::is_near).
    fn from_tree(tree: &TreeOf<Self>, kernel: &Self::Kernel, limit: usize, control: &Control) -> Result<Self, Halt>;

    fn store_in(&mut self, tree: &mut TreeOf<Self>, control: &Control) -> Result<(), Halt>;

    /// Counts `generations` off `run.left`, or fewer on failure, or more once nothing changes. Returns the work.
    fn run_for(&mut self, generations: u64, kernel: &Self::Kernel, run: &mut Run) -> Result<Work, Halt>;

    /// This must be called after running, before anything is asked about the cells.
    fn finish_run(&mut self);

    fn count(&self) -> usize;

    fn bytes_held(&self) -> usize;

    fn bytes_to_step(&self) -> usize {
        self.bytes_held()
    }

    /// Gives back the memory that only steps need. The next step takes it again.
    fn shrink(&mut self) {}

    fn set_limit(&mut self, bytes: usize);

    fn live_cells(&self) -> BigUint;

    fn extent(&self) -> Option<Bounds>;

    fn to_layers(&self, budget: Budget) -> Result<Layers, BudgetError>;

    fn paint(&self, window: &Window, bitmap: &mut Bitmap);

    fn count_dots(&self, window: &Window, densities: &mut Densities);
}
