//! What every way of holding and running cells provides.

use num_bigint::BigUint;

use super::{Bitmap, Densities, Halt, Run, Window};
use crate::engine::Control;
use crate::engine::life::cells::Layers;
use crate::engine::life::{Bounds, Budget, BudgetError};

/// It is made for one rule and one memory limit. Whatever stops it, it is left whole at some generation.
pub trait Backend: Send + Sync {
    /// Starts again from other cells, which lie on its grid. On failure the cells stay as they were.
    fn load(&mut self, cells: &Layers, control: &Control) -> Result<(), Halt>;

    /// Counts each completed generation off `run.left`.
    fn advance(&mut self, run: &mut Run) -> Result<(), Halt>;

    /// It is quicker than counting the cells.
    fn is_empty(&self) -> bool;

    fn population(&self) -> BigUint;

    fn bounds(&self) -> Option<Bounds>;

    fn cells(&self, budget: Budget) -> Result<Layers, BudgetError>;

    fn draw(&self, window: &Window, bitmap: &mut Bitmap);

    fn weigh(&self, window: &Window, densities: &mut Densities);

    /// Of whatever holds the cells at the moment.
    fn name(&self) -> &'static str;

    /// The memory that it holds.
    #[cfg(test)]
    fn bytes(&self) -> usize;
}
