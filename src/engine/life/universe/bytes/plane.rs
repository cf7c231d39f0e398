//! Tiles of bytes as one half of a plane.

use bytemuck::Zeroable;
use num_bigint::BigUint;

use super::leaf::{ByteLeaf, ByteLeafKernel, SIDE};
use super::{BOOKKEEPING_BYTES, Block, ByteTiles};
use crate::engine::Control;
use crate::engine::life::cells::Layers;
use crate::engine::life::universe::hashlife::Tree;
use crate::engine::life::universe::plane_tiles::PlaneTiles;
use crate::engine::life::universe::{Backend, Bitmap, Densities, Halt, Run, Window, Work};
use crate::engine::life::{Bounds, Budget, BudgetError, Grid};

/// The side of a tile at range 1.
const TILE_SIDE: usize = Block::STRIP;
const LEAVES_ACROSS: usize = TILE_SIDE / SIDE;

/// What a visit costs beyond the kernel.
const VISIT_WORK: Work = 700;

impl PlaneTiles for ByteTiles {
    type Kernel = ByteLeafKernel;

    const STRIDE: u64 = 1;
    const TILES_PER_LEAF: f64 = 0.03;
    const BYTES_PER_PACKED_LEAF: f64 = (2 * SIDE * SIDE + BOOKKEEPING_BYTES / LEAVES_ACROSS.pow(2)) as f64;
    const MOVE_WORK: f64 = 4000.0;

    fn rate(kernel: &ByteLeafKernel) -> f64 {
        (VISIT_WORK + TILE_SIDE as Work * kernel.kernel.cost()) as f64
    }

    fn from_tree(
        tree: &Tree<ByteLeaf>,
        kernel: &ByteLeafKernel,
        limit: usize,
        control: &Control,
    ) -> Result<Self, Halt> {
        let mut tiles = Self::new(kernel.kernel.clone(), Grid::Plane, kernel.cpu, limit);
        tree.for_each_leaf(|(x, y), leaf| {
            control.check()?;
            tiles.put_square((x * SIDE as i64, y * SIDE as i64), SIDE, leaf.0.as_flattened())
        })?;
        tiles.finish_loading(control)?;
        Ok(tiles)
    }

    fn store_in(&mut self, tree: &mut Tree<ByteLeaf>, control: &Control) -> Result<(), Halt> {
        self.update_summaries();
        let leaf_at = |(x, y): (i64, i64)| {
            let (tile, [x, y]) = self.layout.locate((x * SIDE as i64, y * SIDE as i64));
            self.square(tile)
                .map_or(ByteLeaf::zeroed(), |cells| ByteLeaf::cut_from(cells, y * TILE_SIDE + x, TILE_SIDE))
        };
        let (mut places, across) = (Vec::new(), LEAVES_ACROSS as i64);
        for ((left, top), ..) in self.squares() {
            control.check()?;
            let within =
                (0..across * across).map(|at| (left / SIDE as i64 + at % across, top / SIDE as i64 + at / across));
            places.extend(within.filter(|&place| leaf_at(place) != ByteLeaf::zeroed()));
        }
        tree.load_leaves(places, leaf_at, control)
    }

    fn run_for(&mut self, generations: u64, kernel: &ByteLeafKernel, run: &mut Run) -> Result<Work, Halt> {
        let visits = self.advance_until(&(&run.left - generations), run)?;
        Ok((visits + 1) * Self::rate(kernel) as Work)
    }

    fn finish_run(&mut self) {
        self.update_summaries();
    }

    fn count(&self) -> usize {
        self.ids.len()
    }

    fn bytes_held(&self) -> usize {
        self.memory()
    }

    fn set_limit(&mut self, bytes: usize) {
        self.limit = bytes;
    }

    fn live_cells(&self) -> BigUint {
        self.population()
    }

    fn extent(&self) -> Option<Bounds> {
        self.measure()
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
