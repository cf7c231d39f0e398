//! One generation: visiting the tiles that are awake, and waking those near a change.

use std::mem::take;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rayon::prelude::*;

use super::visit::{Scratch, Visit};
use super::{ByteTiles, Halt, Id, Run, has_any, include, overlap};
use crate::engine::Control;
use crate::engine::life::universe::Backend;
use crate::engine::life::universe::pool::LazyPool;

/// The generations between two looks at whether the work is worth sharing.
const BATCH: u64 = 32;

/// A visit takes about as long for this many cells as the two-state kernel does for a square.
const CELLS_PER_SQUARE: usize = 1024;

impl ByteTiles {
    /// Runs on until no more than `rest` is left of the run, and returns how many tiles were visited.
    pub(super) fn advance_until(&mut self, rest: &BigUint, run: &mut Run) -> Result<u64, Halt> {
        let (mut visits, mut outcome, pool) = (0, Ok(()), run.pool);
        while outcome.is_ok() && run.left > *rest {
            let generations = (&run.left - rest).to_u64().map_or(BATCH, |left| left.min(BATCH));
            let squares = self.awake.len() * self.layout.area() / CELLS_PER_SQUARE;
            outcome = pool.run(squares, 8 * generations, |may_share| {
                for _ in 0..BATCH {
                    if run.left <= *rest {
                        break;
                    }
                    visits += self.awake.len() as u64;
                    self.step(run, may_share)?;
                    run.left -= 1u8;
                    self.skip_cycles(rest, run);
                    run.report();
                    run.show(|| {
                        self.update_summaries();
                        self.population()
                    });
                }
                Ok(())
            });
        }
        self.landmark = None;
        outcome.map(|()| visits)
    }

    fn step(&mut self, run: &Run, may_share: bool) -> Result<(), Halt> {
        let (next, ids) = (1 - self.now, self.awake.iter().collect::<Vec<_>>());
        let mut visits = Vec::with_capacity(ids.len());
        for &id in &ids {
            let tile = self.tile_mut(id);
            visits.push(Visit { id, cells: take(&mut tile.cells[next]), changed: tile.changed.take() });
        }
        self.visit_all(&mut visits, may_share, run);
        for Visit { id, cells, changed } in visits {
            let tile = self.tile_mut(id);
            (tile.cells[next], tile.changed) = (cells, changed);
        }
        self.summaries[next].touch_all(&self.awake);
        if run.control.is_cancelled() {
            return Err(Halt::Cancelled);
        }
        if run.keeps_alive && !self.has_life(next) {
            return Err(Halt::WouldDie);
        }

        self.wake_around(&ids, run.control)?;
        (self.now, self.is_fresh) = (next, false);
        if self.ids.len() >= self.prune_at {
            self.prune();
        }
        Ok(())
    }

    /// Whether the generation of that parity has a live cell. Tiles that are awake are the likeliest to.
    pub(super) fn has_life(&self, parity: usize) -> bool {
        let mut ids = self.awake.iter().chain(self.ids.values().copied());
        ids.any(|id| has_any(&self.tile(id).cells[parity], self.kernel.live_states()))
    }

    fn visit_all(&self, visits: &mut [Visit], may_share: bool, run: &Run) {
        let (control, is_odd) = (run.control, run.is_odd());
        let spare = || self.spare_scratch.lock().expect("no visit panics");
        let work = |visits: &mut [Visit]| {
            let scratch = spare().pop();
            let mut scratch = scratch.unwrap_or_else(|| Scratch::new(self.layout, &*self.kernel));
            for visit in visits.iter_mut().take_while(|_| !control.is_cancelled()) {
                self.visit(visit, is_odd, &mut scratch);
            }
            spare().push(scratch);
        };
        let has_room =
            || (rayon::current_num_threads() - 1) * Scratch::bytes(self.layout, &*self.kernel) <= self.room();
        if may_share && has_room() {
            let task = (LazyPool::SMALLEST_TASK * CELLS_PER_SQUARE).div_ceil(self.layout.area());
            visits.par_chunks_mut(task).for_each(work);
        } else {
            spare().truncate(1);
            work(visits);
        }
    }

    /// Makes stale every cell that sees one which changed in these tiles. On failure, what was stale stays so.
    pub(super) fn wake_around(&mut self, ids: &[Id], control: &Control) -> Result<(), Halt> {
        let (mut woken, mut missing) = (Vec::with_capacity(4 * ids.len()), Vec::new());
        for tile in ids.iter().map(|&id| self.tile(id)) {
            let Some(changed) = &tile.changed else { continue };
            // On every grid, the cells that a cell sees are those that see it.
            tile.each_patch(
                self.layout,
                changed,
                #[inline(always)]
                |patch| match self.find_from(tile, patch.source) {
                    Some(id) => woken.push((id, patch.source_area())),
                    None => missing.push(patch),
                },
            );
        }
        for patch in missing {
            if control.is_cancelled() {
                return Err(Halt::Cancelled);
            }
            if overlap(&patch.source_area(), &self.layout.on_grid(patch.source)).is_some() {
                woken.push((self.find_or_add(patch.source)?, patch.source_area()));
            }
        }

        ids.iter().for_each(|&id| self.tile_mut(id).changed = None);
        if !self.is_fresh {
            ids.iter().for_each(|&id| self.tile_mut(id).stale = None);
            self.awake.clear();
        }
        for (id, area) in woken {
            let tile = self.tile_mut(id);
            if let Some(area) = overlap(&area, &tile.on_grid) {
                include(&mut tile.stale, area);
                self.awake.insert(id);
            }
        }
        Ok(())
    }
}
