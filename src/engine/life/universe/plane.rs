//! The unbounded plane, on tiles or in HashLife, within one memory limit.

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::chooser::BackendChooser;
use super::hashlife::{Step, Tree};
use super::kernel::Kernel;
use super::tiles::{RIM, TILE_BYTES, Tiles};
use super::{Backend, Bitmap, Engine, Halt, Run, Window};
use crate::engine::Control;
use crate::engine::life::cells::{Cells, Layers};
use crate::engine::life::{Bounds, Budget, BudgetError};

/// A step that needs more collections than this is too long for the memory.
const MOST_COLLECTIONS: u32 = 32;

/// About how many tiles it takes to cover a leaf and its surroundings.
const TILES_PER_LEAF: f64 = 0.6;

/// How many tiles a leaf takes where leaves lie side by side, which is the fewest possible.
const TILES_PER_PACKED_LEAF: f64 = 4.0 / 9.0;

/// A pattern with fewer leaves than this, or fewer live cells in an average leaf, is never taken for a soup.
const SOUP_LEAVES: f64 = 48.0;
const SOUP_CELLS_PER_LEAF: u32 = 180;

pub struct Plane {
    /// While there are tiles they hold the cells, and the tree holds only futures.
    tiles: Option<Tiles>,
    tree: Tree,
    kernel: Kernel,
    engine: Engine,
    chooser: BackendChooser,
    /// Whether a back end has been chosen for these cells.
    has_chosen: bool,
    limit: usize,
}

impl Plane {
    pub fn new(cells: &Cells, kernel: Kernel, engine: Engine, limit: usize, control: &Control) -> Result<Self, Halt> {
        let mut tree = Tree::new(limit);
        tree.load(cells, control)?;
        Ok(Self { tiles: None, tree, kernel, engine, chooser: BackendChooser::default(), has_chosen: false, limit })
    }
}

impl Backend for Plane {
    fn load(&mut self, cells: &Layers, control: &Control) -> Result<(), Halt> {
        let cells = cells.odd();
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
        self.chooser.start_run(run.left_as_float());
        let outcome = self.run_to_the_end(run);
        if let Some(tiles) = &mut self.tiles {
            tiles.update_summaries();
        }
        outcome
    }

    fn is_empty(&self) -> bool {
        self.tiles.as_ref().map_or_else(|| self.tree.is_empty(), |tiles| tiles.population() == 0)
    }

    fn population(&self) -> BigUint {
        self.tiles.as_ref().map_or_else(|| self.tree.population(), |tiles| tiles.population().into())
    }

    fn bounds(&self) -> Option<Bounds> {
        self.tiles.as_ref().map_or_else(|| self.tree.bounds(), Tiles::bounds)
    }

    fn cells(&self, budget: Budget) -> Result<Layers, BudgetError> {
        self.tiles.as_ref().map_or_else(|| self.tree.cells(budget), |tiles| tiles.cells(budget)).map(Layers::from)
    }

    fn draw(&self, window: &Window, bitmap: &mut Bitmap) {
        match &self.tiles {
            Some(tiles) => tiles.draw(window, bitmap),
            None => self.tree.draw(window, bitmap),
        }
    }

    fn name(&self) -> &'static str {
        if self.tiles.is_some() { "tiles" } else { "HashLife" }
    }

    #[cfg(test)]
    fn bytes(&self) -> usize {
        self.tree.bytes() + self.tiles.as_ref().map_or(0, Tiles::bytes)
    }
}

impl Plane {
    fn run_to_the_end(&mut self, run: &mut Run) -> Result<(), Halt> {
        // The generations left when one back end ran out of memory. If the other does so there too, the run fails.
        let mut stuck_at = None;
        while !run.left.is_zero() {
            run.control.check()?;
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
            (Engine::Auto, Some(tiles)) => self.chooser.should_leave_tiles(tiles.len() as f64, run.left_as_float()),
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
        self.chooser
            .estimate_tiles(leaves * TILES_PER_LEAF, Tiles::visit_cost(&self.kernel, RIM as u32) as f64 / RIM as f64);
        if is_start { self.is_soup(leaves) } else { self.chooser.should_leave_hashlife(generations_left) }
    }

    /// A soup is large and dense, and few of its leaves are alike.
    fn is_soup(&self, leaves: f64) -> bool {
        (SOUP_LEAVES..=2.0 * self.tree.stored_leaves() as f64).contains(&leaves)
            && self.tree.population() > BigUint::from(leaves as u64) * SOUP_CELLS_PER_LEAF
    }

    fn run_tiles(&mut self, run: &mut Run) -> Result<(), Halt> {
        if self.tiles.as_ref().is_some_and(|tiles| tiles.bytes_to_step() > self.tiles_limit()) {
            self.drop_futures(run.control)?;
        }
        let limit = self.tiles_limit();
        let Some(tiles) = &mut self.tiles else { return Ok(()) };
        tiles.set_limit(limit);
        // Steps of `RIM` generations are the cheapest, so any remainder goes first, as one shorter step.
        let remainder = (&run.left % RIM).to_u64().filter(|&remainder| remainder > 0);
        if remainder.is_none() && tiles.has_settled() {
            run.left.set_zero();
            return Ok(());
        }
        let generations = remainder.unwrap_or(1 << run.next_exponent(self.chooser.tiles_exponent()));
        run.report();
        let mut done = 0;
        let outcome = tiles.advance(generations, &mut done, &self.kernel, run);
        run.left -= done;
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
        let (step, work_before) = (Step { exponent, kernel, control, keeps_alive }, self.tree.work());
        for collections in 0..=MOST_COLLECTIONS {
            match self.tree.step(&step, run.span(&generations)) {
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
            self.tree.set_limit(self.limit.saturating_sub(tiles.bytes()));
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
        let fewest_bytes = self.tree.placed_leaves() * TILES_PER_PACKED_LEAF * TILE_BYTES as f64;
        if fewest_bytes > self.limit as f64 || !self.tree.is_near() {
            return Err(Halt::OutOfMemory);
        }
        match Tiles::from_tree(&self.tree, self.tiles_limit(), control) {
            Err(Halt::OutOfMemory) => {
                // Until their first step tiles take little more than half of their limit, which leaves room for the
                // tree that they are copied from.
                self.drop_futures(control)?;
                self.tiles = Some(Tiles::from_tree(&self.tree, self.limit, control)?);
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
