//! Running the tiles that are awake, and waking those that they disturb.

use bytemuck::Zeroable;

use super::super::id_set::ones;
use super::super::kernel::{Kernel, Square, prefetch};
use super::super::pool::LazyPool;
use super::super::{Halt, Run, Work};
use super::{CENTRE, Id, NO_TILE, NineTiles, RIM, Rows, SIDE, Tile, Tiles, occupied, towards};
use crate::engine::Control;

/// What a visit costs for each layer, apart from the kernel.
const VISIT_WORK: Work = 30;

/// A visit's memory is prefetched this many visits before it is needed.
const LOOK_AHEAD: usize = 2;

/// Bit `n` stands for entry `n` of [`NineTiles`].
type Directions = u16;

pub struct Visit {
    id: Id,
    /// The tiles that can see a cell that changed.
    disturbed: Directions,
}

/// What the threads of a step share.
struct TilePass<'a, const LAYERS: usize> {
    now: &'a [Tile<LAYERS>],
    around: &'a [NineTiles],
    generations: u32,
    kernel: &'a Kernel<LAYERS>,
    control: &'a Control,
    in_parallel: bool,
}

impl<const LAYERS: usize> Tiles<LAYERS> {
    /// What it costs to advance one tile by `generations`.
    pub fn visit_cost(kernel: &Kernel<LAYERS>, generations: u32) -> Work {
        VISIT_WORK * LAYERS as Work + Work::from(generations) * kernel.cost()
    }

    /// Advances by `generations`, and adds to `done` those that were completed, even on failure. Returns the work.
    pub fn advance(
        &mut self,
        generations: u64,
        done: &mut u64,
        kernel: &Kernel<LAYERS>,
        run: &Run,
    ) -> Result<Work, Halt> {
        let busy = if self.stride.is_some() { self.visits.len() } else { self.len() };
        run.pool.run(busy, generations, |in_parallel| {
            let mut work = 0;
            while *done < generations {
                let stride = (generations - *done).min(RIM as u64) as u32;
                self.step(stride, kernel, run, in_parallel)?;
                work += (self.visits.len() as Work + 1) * Self::visit_cost(kernel, stride);
                *done += u64::from(stride);
            }
            Ok(work)
        })
    }

    /// Whether steps of [`RIM`] generations have stopped changing anything.
    pub fn has_settled(&self) -> bool {
        self.stride == Some(RIM as u32) && self.awake.len() == 0
    }

    fn step(&mut self, generations: u32, kernel: &Kernel<LAYERS>, run: &Run, in_parallel: bool) -> Result<(), Halt> {
        let control = run.control;
        if self.stride != Some(generations) {
            if self.wake_all(control).is_err() {
                // Empty tiles may be taking up the room.
                control.check()?;
                self.awake.clear();
                self.prune();
                self.wake_all(control)?;
            }
            self.stride = Some(generations);
        }
        if self.next.len() < self.now.len() {
            self.next.resize(self.now.len())?;
        }
        self.visits.clear();
        self.awake.iter().for_each(|id| self.visits.push(Visit { id, disturbed: 0 }));
        let pass = TilePass { now: &self.now, around: &self.around, generations, kernel, control, in_parallel };
        pass.run(&mut self.visits, &mut self.next, 0)?;
        if run.keeps_alive && self.step_would_kill_all() {
            return Err(Halt::WouldDie);
        }
        std::mem::swap(&mut self.now, &mut self.next);
        self.summaries.touch_all(&self.awake);
        self.awake.clear();
        if self.wake_disturbed().is_err() {
            // This step is complete. The next one tries again to find room for new tiles, and fails if it cannot.
            self.stride = None;
        }
        if self.stride.is_none() || self.len() > self.prune_at {
            self.prune();
        }
        if !kernel.repeats_after(generations) {
            self.stride = None;
        }
        Ok(())
    }

    /// Whether the visits emptied their tiles, and no other tile has a live cell.
    fn step_would_kill_all(&mut self) -> bool {
        if self.visits.is_empty()
            || self.visits.iter().any(|visit| occupied(&self.next[visit.id as usize]).0 != [0; SIDE])
        {
            return false;
        }
        self.update_summaries();
        self.visits.iter().map(|visit| self.summaries.population_of(visit.id)).sum::<u64>() == self.population()
    }

    fn wake_disturbed(&mut self) -> Result<(), Halt> {
        for at in 0..self.visits.len() {
            let Visit { id, disturbed } = self.visits[at];
            self.wake(id, disturbed)?;
        }
        Ok(())
    }

    /// A tile that repeats after one length of step need not after another, so a new stride wakes every tile.
    fn wake_all(&mut self, control: &Control) -> Result<(), Halt> {
        self.stride = None;
        for id in 1..self.around.len() as Id {
            control.check()?;
            if self.around[id as usize][CENTRE] != NO_TILE {
                self.wake(id, tiles_that_see(&occupied(&self.now[id as usize])) | 1 << CENTRE)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn wake(&mut self, id: Id, directions: Directions) -> Result<(), Halt> {
        for direction in ones(directions.into()) {
            let neighbour = match self.around[id as usize][direction as usize] {
                NO_TILE => self.add(towards(self.places[id as usize], direction as usize))?,
                neighbour => neighbour,
            };
            self.awake.insert(neighbour);
        }
        Ok(())
    }
}

impl<const LAYERS: usize> TilePass<'_, LAYERS> {
    /// `next` starts at the tile `first`, and reaches past the last of the visits, which are in order.
    fn run(&self, visits: &mut [Visit], next: &mut [Tile<LAYERS>], first: Id) -> Result<(), Halt> {
        self.control.check()?;
        if visits.len() < 2 * LazyPool::SMALLEST_TASK {
            self.kernel.vectorized(
                #[inline(always)]
                || {
                    for at in 0..visits.len() {
                        if let Some(soon) = visits.get(at + LOOK_AHEAD) {
                            self.fetch(soon.id);
                            prefetch(next, (soon.id - first) as usize);
                        }
                        let visit = &mut visits[at];
                        visit.disturbed = self.visit(visit.id, &mut next[(visit.id - first) as usize]);
                    }
                },
            );
            return Ok(());
        }
        let (early, late) = visits.split_at_mut(visits.len() / 2);
        let middle = late[0].id;
        let (before, after) = next.split_at_mut((middle - first) as usize);
        let (mut early, mut late) = (|| self.run(early, before, first), || self.run(late, after, middle));
        let outcomes = if self.in_parallel { rayon::join(early, late) } else { (early(), late()) };
        outcomes.0.and(outcomes.1)
    }

    #[inline(always)]
    fn visit(&self, id: Id, next: &mut Tile<LAYERS>) -> Directions {
        let around = &self.around[id as usize];
        let mut squares = [Square::zeroed(); LAYERS];
        for (layer, square) in squares.iter_mut().enumerate() {
            let (top, rest) = square.0.split_at_mut(RIM);
            let (middle, bottom) = rest.split_at_mut(SIDE);
            for (row, top, rows) in [(0, SIDE - RIM, top), (3, 0, middle), (6, 0, bottom)] {
                let rows_of = |at: usize| &self.now[around[row + at] as usize][layer].0[top..];
                splice(rows_of(0), rows_of(1), rows_of(2), rows);
            }
        }
        self.kernel.evolve(&mut squares, self.generations);
        let (now, mut changes) = (&self.now[id as usize], Rows::zeroed());
        for layer in 0..LAYERS {
            for y in 0..SIDE {
                next[layer].0[y] = squares[layer].0[RIM + y] >> RIM & ((1 << SIDE) - 1);
                changes.0[y] |= now[layer].0[y] ^ next[layer].0[y];
            }
        }
        tiles_that_see(&changes)
    }

    /// Asks for the memory that a visit will read.
    #[inline(always)]
    fn fetch(&self, id: Id) {
        const LINES: usize = SIDE / RIM;
        let around = &self.around[id as usize];
        let lines: &[[u64; RIM]] = bytemuck::cast_slice(self.now);
        for at in 0..3 {
            prefetch(self.now, around[3 + at] as usize);
            for layer in 0..LAYERS {
                prefetch(lines, (around[at] as usize * LAYERS + layer) * LINES + LINES - 1);
                prefetch(lines, (around[6 + at] as usize * LAYERS + layer) * LINES);
            }
        }
    }
}

/// Fills `rows` from three tiles side by side.
#[inline(always)]
fn splice(west: &[u64], centre: &[u64], east: &[u64], rows: &mut [u64]) {
    for y in 0..rows.len() {
        rows[y] = west[y] >> (SIDE - RIM) | centre[y] << RIM | east[y] << (RIM + SIDE);
    }
}

/// The tiles that have any of these cells in themselves or in their rims.
#[inline(always)]
fn tiles_that_see(cells: &Rows) -> Directions {
    let across = |rows: &[u64]| {
        let columns = rows.iter().fold(0, |columns, row| columns | row);
        let (west, east) = (columns & ((1 << RIM) - 1), columns >> (SIDE - RIM));
        Directions::from(west != 0) | Directions::from(columns != 0) << 1 | Directions::from(east != 0) << 2
    };
    across(&cells.0[..RIM]) | across(&cells.0) << 3 | across(&cells.0[SIDE - RIM..]) << 6
}
