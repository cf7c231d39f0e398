//! The unbounded plane, on tiles or in HashLife, within one memory limit.

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::hashlife::{Step, Tree};
use super::kernel::Kernel;
use super::pilot::Pilot;
use super::tiles::{MARGIN, TILE_BYTES, Tiles};
use super::{Engine, Halt, Run};
use crate::engine::Control;
use crate::engine::life::cells::Cells;

/// A step that needs more collections than this is too long for the memory.
const MOST_COLLECTIONS: u32 = 32;

/// About how many tiles it takes to cover a leaf and its surroundings.
const TILES_A_LEAF: f64 = 0.6;

/// The same where leaves lie side by side.
const TILES_A_PACKED_LEAF: f64 = 4.0 / 9.0;

/// The least that a soup has.
const SOUP_LEAVES: f64 = 48.0;
const SOUP_CELLS_A_LEAF: u32 = 180;

pub struct Plane {
    /// While there are tiles they hold the cells, and the tree only what it has learnt.
    pub tiles: Option<Tiles>,
    pub tree: Tree,
    engine: Engine,
    pilot: Pilot,
    /// Whether a back end has been chosen for these cells.
    is_under_way: bool,
    limit: usize,
}

impl Plane {
    pub fn new(cells: &Cells, engine: Engine, limit: usize, control: &Control) -> Result<Self, Halt> {
        let mut tree = Tree::new(limit);
        tree.load(cells, control)?;
        Ok(Self { tiles: None, tree, engine, pilot: Pilot::default(), is_under_way: false, limit })
    }

    pub fn load(&mut self, cells: &Cells, control: &Control) -> Result<(), Halt> {
        self.leave_tree_the_rest();
        if self.tree.load(cells, control).is_err() {
            // The present cells are kept until the new ones are known to fit.
            control.check()?;
            self.drop_futures(control)?;
            let mut tree = Tree::new(self.limit);
            tree.load(cells, control)?;
            self.tree = tree;
        }
        self.tree.set_limit(self.limit);
        (self.tiles, self.pilot, self.is_under_way) = (None, Pilot::default(), false);
        Ok(())
    }

    pub fn advance(&mut self, run: &mut Run) -> Result<(), Halt> {
        self.pilot.sets_out(run.left_as_float());
        let outcome = self.run_to_the_end(run);
        self.tiles.iter_mut().for_each(Tiles::take_census);
        outcome
    }

    fn run_to_the_end(&mut self, run: &mut Run) -> Result<(), Halt> {
        // Where one back end ran out of memory. If the other does so in the same place, there is no way on.
        let mut stuck_at = None;
        while !run.left.is_zero() {
            run.control.check()?;
            if stuck_at.as_ref() != Some(&run.left) {
                self.choose(run)?;
            }
            let outcome = if self.tiles.is_some() { self.run_tiles(run) } else { self.run_hashlife(run) };
            if outcome == Err(Halt::Full) && self.engine == Engine::Auto && stuck_at.as_ref() != Some(&run.left) {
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
            (Engine::Auto, None) => self.prefers_tiles(run.left_as_float(), run.kernel),
            (Engine::Auto, Some(tiles)) => self.pilot.leaves_tiles(tiles.len() as f64, run.left_as_float()),
            (Engine::Tiles, None) => self.tree.is_near(),
            _ => false,
        };
        match is_time_to_switch.then(|| self.switch(run.control)) {
            // A move that was only meant to be faster is simply not made.
            Some(Err(Halt::Full)) if self.engine == Engine::Auto => Ok(()),
            outcome => outcome.unwrap_or(Ok(())),
        }
    }

    fn switch(&mut self, control: &Control) -> Result<(), Halt> {
        if self.tiles.is_some() { self.move_to_tree(control) } else { self.move_to_tiles(control) }
    }

    /// Soups start on tiles. Other patterns go there when HashLife falls behind.
    fn prefers_tiles(&mut self, generations_left: f64, kernel: &Kernel) -> bool {
        let is_start = !std::mem::replace(&mut self.is_under_way, true);
        if !is_start && !self.pilot.leaves_hashlife(generations_left) {
            return false;
        }
        let leaves = self.tree.placed_leaves();
        self.pilot.surveyed(leaves * TILES_A_LEAF, Tiles::visit_cost(kernel, MARGIN as u32) as f64 / MARGIN as f64);
        if is_start { self.is_soup(leaves) } else { self.pilot.leaves_hashlife(generations_left) }
    }

    /// Large enough to matter, dense, and with few leaves alike.
    fn is_soup(&self, leaves: f64) -> bool {
        (SOUP_LEAVES..=2.0 * self.tree.stored_leaves() as f64).contains(&leaves)
            && self.tree.population() > BigUint::from(leaves as u64) * SOUP_CELLS_A_LEAF
    }

    fn run_tiles(&mut self, run: &mut Run) -> Result<(), Halt> {
        if self.tiles.as_ref().is_some_and(|tiles| tiles.bytes_to_step() > self.tiles_limit()) {
            self.drop_futures(run.control)?;
        }
        let limit = self.tiles_limit();
        let Some(tiles) = &mut self.tiles else { return Ok(()) };
        tiles.set_limit(limit);
        let odd = (&run.left % MARGIN).to_u64().filter(|&odd| odd > 0);
        if odd.is_none() && tiles.has_settled() {
            run.left.set_zero();
            return Ok(());
        }
        let generations = odd.unwrap_or(1 << run.next_exponent(self.pilot.tiles_stretch()));
        run.report();
        let mut done = 0;
        let outcome = tiles.advance(generations, &mut done, run);
        run.left -= done;
        if outcome == Err(Halt::Full) {
            self.drop_futures(run.control)?;
            return if self.tiles_limit() > limit { Ok(()) } else { Err(Halt::Full) };
        }
        self.pilot.tiles_ran(generations as f64, outcome?, run.left_as_float());
        Ok(())
    }

    fn run_hashlife(&mut self, run: &mut Run) -> Result<(), Halt> {
        if self.tree.is_empty() {
            run.left.set_zero();
            return Ok(());
        }
        let Run { kernel, control, keeps_alive, .. } = *run;
        let exponent = run.next_exponent(self.pilot.hashlife_leap());
        let generations = BigUint::from(1u8) << exponent;
        let (step, work_before) = (Step { exponent, kernel, control, keeps_alive }, self.tree.work());
        for collections in 0..=MOST_COLLECTIONS {
            match self.tree.step(&step, run.span(&generations)) {
                Ok(()) => {
                    run.left -= generations;
                    self.pilot.hashlife_ran(exponent, self.tree.work() - work_before, collections);
                    return Ok(());
                }
                Err(Halt::Full) if self.tree.collect(control).is_ok() => {}
                Err(Halt::Full) => break,
                Err(halt) => return Err(halt),
            }
        }
        control.check()?;
        self.tree.forget(control)?;
        if self.pilot.hashlife_overflowed(exponent) { Ok(()) } else { Err(Halt::Full) }
    }

    fn tiles_limit(&self) -> usize {
        self.limit.saturating_sub(self.tree.bytes())
    }

    /// Lets the tree grow into all the memory that the cells on tiles do not need.
    fn leave_tree_the_rest(&mut self) {
        if let Some(tiles) = &mut self.tiles {
            tiles.shrink();
            self.tree.set_limit(self.limit.saturating_sub(tiles.bytes()));
        }
    }

    /// Frees the memory of all that HashLife has learnt.
    fn drop_futures(&mut self, control: &Control) -> Result<(), Halt> {
        if self.tiles.is_none() {
            return self.tree.forget(control);
        }
        self.tree = Tree::new(0);
        Ok(())
    }

    fn move_to_tiles(&mut self, control: &Control) -> Result<(), Halt> {
        self.pilot.moved_to_tiles();
        let fewest_bytes = self.tree.placed_leaves() * TILES_A_PACKED_LEAF * TILE_BYTES as f64;
        if fewest_bytes > self.limit as f64 || !self.tree.is_near() {
            return Err(Halt::Full);
        }
        match Tiles::from_tree(&self.tree, self.tiles_limit(), control) {
            Err(Halt::Full) => {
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
        self.pilot.moved_to_hashlife();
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
        self.leave_tree_the_rest();
        self.tiles.as_mut().map_or(Ok(()), |tiles| tiles.store_in(&mut self.tree, control))
    }
}
