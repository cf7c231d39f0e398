//! The unbounded plane, on tiles or in HashLife, within one memory limit.

#[cfg(test)]
mod tests;

use std::sync::{Mutex, PoisonError};

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::chooser::BackendChooser;
use super::hashlife::{LeafKernel, NodeCounts, Step, Tree, TreeLeaf};
use super::plane_tiles::{PlaneTiles, TreeOf};
use super::{Backend, Bitmap, Densities, Engine, Halt, Run, Window};
use crate::engine::Control;
use crate::engine::life::cells::Layers;
use crate::engine::life::rule::CellState;
use crate::engine::life::{Bounds, Budget, BudgetError};

/// A step that needs more collections than this is too long for the memory.
const MOST_COLLECTIONS: u32 = 32;

/// A pattern whose leaves cover fewer cells than this, or have a smaller share of them in use, is never taken for a soup.
const SOUP_AREA: f64 = 48.0 * 1024.0;
const SOUP_DENSITY: f64 = 180.0 / 1024.0;

pub struct Plane<T: PlaneTiles> {
    /// While there are tiles they hold the cells, and the tree holds only futures.
    tiles: Option<T>,
    tree: TreeOf<T>,
    /// Kept from one picture to the next, so that a new view of the same cells costs time by its dots.
    counts: Mutex<NodeCounts>,
    kernel: T::Kernel,
    engine: Engine,
    chooser: BackendChooser,
    /// Whether a back end has been chosen for these cells.
    has_chosen: bool,
    limit: usize,
}

impl<T: PlaneTiles> Plane<T> {
    pub fn new(
        cells: &Layers,
        kernel: T::Kernel,
        engine: Engine,
        limit: usize,
        control: &Control,
    ) -> Result<Self, Halt> {
        let mut tree = Tree::new(limit);
        tree.load(cells, control)?;
        let (counts, chooser) = Default::default();
        Ok(Self { tiles: None, tree, counts, kernel, engine, chooser, has_chosen: false, limit })
    }
}

impl<T: PlaneTiles> Backend for Plane<T> {
    fn load(&mut self, cells: &Layers, control: &Control) -> Result<(), Halt> {
        self.counts = Mutex::default();
        self.give_tree_spare_memory();
        if self.tree.load(cells, control).is_err() {
            // The present cells are kept until the new ones are known to fit.
            control.check()?;
            self.drop_futures(control)?;
            let mut tree = Tree::new(self.limit);
            tree.load(cells, control)?;
            self.tree = tree;
        }
        self.tree.set_limit(self.limit);
        (self.tiles, self.chooser, self.has_chosen) = (None, BackendChooser::default(), false);
        Ok(())
    }

    fn advance(&mut self, run: &mut Run) -> Result<(), Halt> {
        self.counts = Mutex::default();
        self.chooser.start_run(run.left_as_float());
        let outcome = self.run_to_the_end(run);
        if let Some(tiles) = &mut self.tiles {
            tiles.finish_run();
        }
        outcome
    }

    fn is_empty(&self) -> bool {
        let is_tree_empty = || !self.tree.has_life(self.kernel.live_states());
        self.tiles.as_ref().map_or_else(is_tree_empty, |tiles| tiles.live_cells().is_zero())
    }

    fn population(&self) -> BigUint {
        self.tiles.as_ref().map_or_else(|| self.tree.population(self.kernel.live_states()), T::live_cells)
    }

    fn bounds(&self) -> Option<Bounds> {
        self.tiles.as_ref().map_or_else(|| self.tree.bounds(), T::extent)
    }

    fn cells(&self, budget: Budget) -> Result<Layers, BudgetError> {
        self.tiles.as_ref().map_or_else(|| self.tree.cells(budget), |tiles| tiles.to_layers(budget))
    }

    fn draw(&self, window: &Window, bitmap: &mut Bitmap) {
        match &self.tiles {
            Some(tiles) => tiles.paint(window, bitmap),
            None => self.tree.draw(window, bitmap),
        }
    }

    fn weigh(&self, window: &Window, densities: &mut Densities) {
        let mut counts = self.counts.lock().unwrap_or_else(PoisonError::into_inner);
        match &self.tiles {
            Some(tiles) => tiles.count_dots(window, densities),
            None => self.tree.weigh(window, self.kernel.live_states(), &mut counts, densities),
        }
    }

    fn name(&self) -> &'static str {
        if self.tiles.is_some() { "tiles" } else { "HashLife" }
    }

    #[cfg(test)]
    fn bytes(&self) -> usize {
        self.tree.bytes() + self.tiles.as_ref().map_or(0, T::bytes_held)
    }
}

impl<T: PlaneTiles> Plane<T> {
    fn run_to_the_end(&mut self, run: &mut Run) -> Result<(), Halt> {
        // The generations left when one back end ran out of memory. If the other does so there too, the run fails.
        let mut stuck_at = None;
        while !run.left.is_zero() {
            run.control.check()?;
            run.show(|| {
                self.tiles.iter_mut().for_each(T::finish_run);
                self.population()
            });
            self.kernel.start_at(run.is_odd());
            if stuck_at.as_ref() != Some(&run.left) {
                self.choose(run)?;
            }
            let outcome = if self.tiles.is_some() { self.run_tiles(run) } else { self.run_hashlife(run) };
            if outcome == Err(Halt::OutOfMemory) && self.engine == Engine::Auto && stuck_at.as_ref() != Some(&run.left)
            {
                stuck_at = Some(run.left.clone());
                self.switch(run.control)?;
            } else {
                outcome?;
            }
        }
        Ok(())
    }

    fn choose(&mut self, run: &Run) -> Result<(), Halt> {
        let is_time_to_switch = match (self.engine, &self.tiles) {
            (Engine::Auto, None) => self.prefers_tiles(run.left_as_float()),
            (Engine::Auto, Some(tiles)) => {
                self.chooser.should_leave_tiles(tiles.count() as f64 * T::MOVE_WORK, run.left_as_float())
            }
            (Engine::Tiles, None) => self.tree.is_near(),
            _ => false,
        };
        match is_time_to_switch.then(|| self.switch(run.control)) {
            // A move that was only meant to be faster is simply not made.
            Some(Err(Halt::OutOfMemory)) if self.engine == Engine::Auto => Ok(()),
            outcome => outcome.unwrap_or(Ok(())),
        }
    }

    fn switch(&mut self, control: &Control) -> Result<(), Halt> {
        if self.tiles.is_some() { self.move_to_tree(control) } else { self.move_to_tiles(control) }
    }

    /// Soups start on tiles. Other patterns go there when HashLife falls behind.
    fn prefers_tiles(&mut self, generations_left: f64) -> bool {
        let is_start = !std::mem::replace(&mut self.has_chosen, true);
        if !is_start && !self.chooser.should_leave_hashlife(generations_left) {
            return false;
        }
        let leaves = self.tree.placed_leaves();
        let tiles = leaves * T::TILES_PER_LEAF;
        self.chooser.estimate_tiles(tiles * T::MOVE_WORK, tiles * T::rate(&self.kernel));
        if is_start { self.is_soup(leaves) } else { self.chooser.should_leave_hashlife(generations_left) }
    }

    /// A soup is large and dense, and few of its leaves are alike.
    fn is_soup(&self, leaves: f64) -> bool {
        let area = leaves * f64::from(1 << (2 * <T::Kernel as LeafKernel>::Leaf::LEVEL));
        area >= SOUP_AREA
            && leaves <= 2.0 * self.tree.stored_leaves() as f64
            && self.tree.population(CellState::MAX) > BigUint::from((area * SOUP_DENSITY) as u64)
    }

    fn run_tiles(&mut self, run: &mut Run) -> Result<(), Halt> {
        if self.tiles.as_ref().is_some_and(|tiles| tiles.bytes_to_step() > self.tiles_limit()) {
            self.drop_futures(run.control)?;
        }
        let limit = self.tiles_limit();
        let Some(tiles) = &mut self.tiles else { return Ok(()) };
        tiles.set_limit(limit);
        // Any remainder goes first, as one shorter step.
        let remainder = (&run.left % T::STRIDE).to_u64().filter(|&remainder| remainder > 0);
        let generations = remainder.unwrap_or(1 << run.next_exponent(self.chooser.tiles_exponent()));
        run.report();
        let outcome = tiles.run_for(generations, &self.kernel, run);
        if outcome == Err(Halt::OutOfMemory) {
            self.drop_futures(run.control)?;
            return if self.tiles_limit() > limit { Ok(()) } else { Err(Halt::OutOfMemory) };
        }
        self.chooser.tiles_ran(generations as f64, outcome?, run.left_as_float());
        Ok(())
    }

    fn run_hashlife(&mut self, run: &mut Run) -> Result<(), Halt> {
        if self.tree.is_empty() {
            run.left.set_zero();
            return Ok(());
        }
        let (kernel, control, keeps_alive) = (&self.kernel, run.control, run.keeps_alive);
        let exponent = run.next_exponent(self.chooser.hashlife_exponent());
        let generations = BigUint::from(1u8) << exponent;
        let (is_long, work_before) = (self.chooser.expects_long_step(exponent), self.tree.work());
        for collections in 0..=MOST_COLLECTIONS {
            let step = |may_share| Step { exponent, kernel, control, keeps_alive, may_share };
            match run.pool.run_if(is_long, |may_share| self.tree.step(&step(may_share), run.span(&generations))) {
                Ok(()) => {
                    run.left -= generations;
                    self.chooser.hashlife_ran(exponent, self.tree.work() - work_before, collections);
                    return Ok(());
                }
                Err(Halt::OutOfMemory) if self.tree.collect(control).is_ok() => {}
                Err(Halt::OutOfMemory) => break,
                Err(halt) => return Err(halt),
            }
        }
        control.check()?;
        self.tree.keep_only_cells(control)?;
        if self.chooser.shorten_hashlife_steps(exponent) { Ok(()) } else { Err(Halt::OutOfMemory) }
    }

    fn tiles_limit(&self) -> usize {
        self.limit.saturating_sub(self.tree.bytes())
    }

    /// Lets the tree grow into all the memory that the cells on tiles do not need.
    fn give_tree_spare_memory(&mut self) {
        if let Some(tiles) = &mut self.tiles {
            tiles.shrink();
            self.tree.set_limit(self.limit.saturating_sub(tiles.bytes_held()));
        }
    }

    /// Frees all of the tree that does not hold the present cells.
    fn drop_futures(&mut self, control: &Control) -> Result<(), Halt> {
        if self.tiles.is_none() {
            return self.tree.keep_only_cells(control);
        }
        self.tree = Tree::new(0);
        Ok(())
    }

    fn move_to_tiles(&mut self, control: &Control) -> Result<(), Halt> {
        self.chooser.moved_to_tiles();
        let fewest_bytes = self.tree.placed_leaves() * T::BYTES_PER_PACKED_LEAF;
        if fewest_bytes > self.limit as f64 || !self.tree.is_near() {
            return Err(Halt::OutOfMemory);
        }
        match T::from_tree(&self.tree, &self.kernel, self.tiles_limit(), control) {
            Err(Halt::OutOfMemory) => {
                // Until their first step tiles take little more than half of their limit, which leaves room for the
                // tree that they are copied from.
                self.drop_futures(control)?;
                self.tiles = Some(T::from_tree(&self.tree, &self.kernel, self.limit, control)?);
                self.tree = Tree::new(0);
            }
            tiles => self.tiles = Some(tiles?),
        }
        Ok(())
    }

    fn move_to_tree(&mut self, control: &Control) -> Result<(), Halt> {
        self.chooser.moved_to_hashlife();
        if self.copy_tiles_to_tree(control).is_err() {
            control.check()?;
            self.drop_futures(control)?;
            self.copy_tiles_to_tree(control)?;
        }
        self.tiles = None;
        self.tree.set_limit(self.limit);
        Ok(())
    }

    fn copy_tiles_to_tree(&mut self, control: &Control) -> Result<(), Halt> {
        self.give_tree_spare_memory();
        self.tiles.as_mut().map_or(Ok(()), |tiles| tiles.store_in(&mut self.tree, control))
    }
}
