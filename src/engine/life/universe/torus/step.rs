//! Running a torus.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use bytemuck::Zeroable;
use num_traits::{ToPrimitive, Zero};
use rayon::prelude::*;

use super::super::id_set::ones;
use super::super::kernel::{Kernel, Square};
use super::super::pages::Pages;
use super::super::pool::LazyPool;
use super::super::tiles::{RIM, SIDE};
use super::super::{Backend, Halt, Run};
use super::TorusGrid;
use super::layout::{Layout, squares_near};
use crate::engine::Control;

/// After this many generations, a run begins to look for a cycle.
const FIRST_SNAPSHOT: u64 = 512;

/// What the threads of a step share.
struct TorusPass<'a, const LAYERS: usize> {
    layout: Layout<LAYERS>,
    now: &'a [u64],
    changed: &'a [u64],
    generations: u32,
    kernel: &'a Kernel<LAYERS>,
    control: &'a Control,
    /// Whether any visit has left a live cell.
    has_survivors: AtomicBool,
}

impl<const LAYERS: usize> TorusGrid<LAYERS> {
    pub(super) fn run(&mut self, run: &mut Run) -> Result<(), Halt> {
        let Run { pool, control, .. } = *run;
        let mut cycle = self.has_room_for_a_copy.then(CycleFinder::new);
        let mut visits = self.layout.columns() * self.layout.bands();
        pool.run(visits, run.left.to_u64().unwrap_or(u64::MAX), |has_threads| {
            while !run.left.is_zero() {
                let generations = run.left.to_u32().map_or(RIM as u32, |left| left.min(RIM as u32));
                run.report();
                run.show(|| self.population());
                visits = self.step(generations, run, has_threads && LazyPool::is_worth_sharing(visits))?;
                run.left -= generations;
                if let Some(cycle) = &mut cycle
                    && let Some(period) = cycle.check(&self.now, generations, control)?
                {
                    run.left %= period;
                }
            }
            Ok(())
        })
    }

    /// Returns the number of squares visited.
    fn step(&mut self, generations: u32, run: &Run, in_parallel: bool) -> Result<usize, Halt> {
        self.kernel.start_at(run.is_odd());
        let (kernel, control, keeps_alive) = (&self.kernel, run.control, run.keeps_alive);
        let [changed, next_changed] = &mut self.changed;
        if self.stride.replace(generations) != Some(generations) || !kernel.repeats_after(generations) {
            changed.fill(u64::MAX);
        }
        let has_survivors = AtomicBool::new(false);
        let pass =
            TorusPass { layout: self.layout, now: &self.now, changed, generations, kernel, control, has_survivors };
        let (length, words) = (self.layout.column_words(), self.layout.bands().div_ceil(64));
        let run_column = |(column, (next, changed))| {
            kernel.vectorized(
                #[inline(always)]
                || pass.run_column(column, next, changed),
            )
        };
        let visits: Result<_, _> = if in_parallel {
            self.next.par_chunks_mut(length).zip(next_changed.par_chunks_mut(words)).enumerate().map(run_column).sum()
        } else {
            self.next.chunks_mut(length).zip(next_changed.chunks_mut(words)).enumerate().map(run_column).sum()
        };
        let visits = visits?;
        if keeps_alive && visits > 0 && !pass.has_survivors.into_inner() && self.next.iter().all(|&row| row == 0) {
            return Err(Halt::WouldDie);
        }
        std::mem::swap(&mut self.now, &mut self.next);
        self.changed.swap(0, 1);
        Ok(visits)
    }
}

impl<const LAYERS: usize> TorusPass<'_, LAYERS> {
    #[inline(always)]
    fn run_column(&self, column: usize, next: &mut [u64], changed: &mut [u64]) -> Result<usize, Halt> {
        let (columns, words, mut visits) = (squares_near(column, self.layout.width), changed.len(), 0);
        changed.fill(0);
        for word in 0..words {
            self.control.check()?;
            let awake = columns.iter().fold(0, |awake, column| awake | self.changed[column * words + word]);
            for band in ones(awake).map(|bit| 64 * word + bit as usize).take_while(|&band| band < self.layout.bands()) {
                visits += 1;
                if self.visit(column, band, next) {
                    squares_near(band, self.layout.height)
                        .iter()
                        .for_each(|band| changed[band / 64] |= 1 << (band % 64));
                }
            }
        }
        Ok(visits)
    }

    /// Writes a square's future to its place in the column `next`, and tells whether that is a change.
    #[inline(always)]
    fn visit(&self, column: usize, band: usize, next: &mut [u64]) -> bool {
        let mut squares = [Square::zeroed(); LAYERS];
        for (layer, square) in squares.iter_mut().enumerate() {
            self.layout.gather(self.now, column, band, layer, square);
        }
        self.kernel.evolve(&mut squares, self.generations);
        let (mask, mut changes, mut survivors) = ((1 << self.layout.column_width(column)) - 1, 0, 0);
        for (layer, square) in squares.iter().enumerate() {
            let now = &self.layout.rows(self.now, column, layer)[band * SIDE..];
            let next = &mut next[layer * self.layout.height + band * SIDE..];
            for ((next, now), evolved) in next.iter_mut().zip(now).zip(&square.0[RIM..RIM + SIDE]) {
                *next = evolved >> RIM & mask;
                (changes, survivors) = (changes | (*next ^ now), survivors | *next);
            }
        }
        if survivors != 0 && !self.has_survivors.load(Relaxed) {
            self.has_survivors.store(true, Relaxed);
        }
        changes != 0
    }
}

/// A torus must repeat itself in the end. Brent's method notices, by comparing with ever rarer snapshots.
struct CycleFinder {
    snapshot: Option<Pages<u64>>,
    since_snapshot: u64,
    /// The generations between the last snapshot and the next. It doubles each time.
    interval: u64,
    /// Where the cells last differed from the snapshot, and most likely still do.
    difference: usize,
}

impl CycleFinder {
    fn new() -> Self {
        Self { snapshot: None, since_snapshot: 0, interval: FIRST_SNAPSHOT, difference: 0 }
    }

    /// Takes the cells after `generations` more. Returns a multiple of the period, once one is known.
    fn check(&mut self, cells: &[u64], generations: u32, control: &Control) -> Result<Option<u64>, Halt> {
        self.since_snapshot += u64::from(generations);
        if let Some(snapshot) = self.snapshot.as_deref() {
            match (self.difference..cells.len()).chain(0..self.difference).find(|&at| cells[at] != snapshot[at]) {
                Some(at) => self.difference = at,
                None => return Ok(Some(self.since_snapshot)),
            }
        }
        if self.since_snapshot >= self.interval {
            let mut snapshot = self.snapshot.take().map_or_else(|| Pages::zeroed(cells.len()), Ok)?;
            for (copy, part) in snapshot.chunks_mut(1 << 16).zip(cells.chunks(1 << 16)) {
                control.check()?;
                copy.copy_from_slice(part);
            }
            (self.snapshot, self.since_snapshot, self.interval) = (Some(snapshot), 0, 2 * self.interval);
        }
        Ok(None)
    }
}
