//! Tiles of bits as one half of a plane.

use num_bigint::BigUint;
use num_traits::Zero;

use super::super::hashlife::Tree;
use super::super::kernel::Kernel;
use super::super::leaf::Leaves;
use super::super::plane_tiles::PlaneTiles;
use super::super::{Bitmap, Densities, Halt, Run, Window, Work};
use super::{RIM, Tiles};
use crate::engine::Control;
use crate::engine::life::cells::Layers;
use crate::engine::life::{Bounds, Budget, BudgetError};

impl<const LAYERS: usize> PlaneTiles for Tiles<LAYERS> {
    type Kernel = Kernel<LAYERS>;

    const STRIDE: u64 = RIM as u64;
    const TILES_PER_LEAF: f64 = 0.6;
    const BYTES_PER_PACKED_LEAF: f64 = 4.0 / 9.0 * Self::TILE_BYTES as f64;
    const MOVE_WORK: f64 = 400.0 * LAYERS as f64;

    fn rate(kernel: &Self::Kernel) -> f64 {
        Self::visit_cost(kernel, RIM as u32) as f64 / RIM as f64
    }

    fn from_tree(tree: &Tree<Leaves<LAYERS>>, _: &Self::Kernel, limit: usize, control: &Control) -> Result<Self, Halt> {
        Self::from_tree(tree, limit, control)
    }

    fn store_in(&mut self, tree: &mut Tree<Leaves<LAYERS>>, control: &Control) -> Result<(), Halt> {
        self.store_in(tree, control)
    }

    fn run_for(&mut self, generations: u64, kernel: &Self::Kernel, run: &mut Run) -> Result<Work, Halt> {
        if generations.is_multiple_of(Self::STRIDE) && self.has_settled() {
            run.left.set_zero();
            return Ok(0);
        }
        let mut done = 0;
        let outcome = self.advance(generations, &mut done, kernel, run);
        run.left -= done;
        outcome
    }

    fn finish_run(&mut self) {
        self.update_summaries();
    }

    fn count(&self) -> usize {
        self.len()
    }

    fn bytes_held(&self) -> usize {
        self.bytes()
    }

    fn bytes_to_step(&self) -> usize {
        self.bytes_to_step()
    }

    fn shrink(&mut self) {
        self.shrink();
    }

    fn set_limit(&mut self, bytes: usize) {
        self.limit = bytes;
    }

    fn live_cells(&self) -> BigUint {
        self.population().into()
    }

    fn extent(&self) -> Option<Bounds> {
        self.bounds()
    }

    fn to_layers(&self, budget: Budget) -> Result<Layers, BudgetError> {
        self.cells(budget)
    }

    fn paint(&self, window: &Window, bitmap: &mut Bitmap) {
        self.draw(window, bitmap);
    }

    fn count_dots(&self, window: &Window, densities: &mut Densities) {
        self.weigh(window, densities);
    }
}
