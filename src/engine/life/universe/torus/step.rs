//! Running a torus.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use num_traits::{ToPrimitive, Zero};
use rayon::prelude::*;

use super::super::crew::Crew;
use super::super::id_set::ones;
use super::super::kernel::Kernel;
use super::super::pages::Pages;
use super::super::tiles::{MARGIN, SIDE};
use super::super::{Halt, Run};
use super::Dense;
use super::shape::{Shape, near};
use crate::engine::Control;

/// After this many generations, a run begins to look for a cycle.
const FIRST_LANDMARK: u64 = 512;

/// What the threads of a step share.
struct Pass<'a> {
    shape: Shape,
    now: &'a [u64],
    stirred: &'a [u64],
    generations: u32,
    kernel: &'a Kernel,
    control: &'a Control,
    /// Whether any visit has left a live cell.
    has_survivors: AtomicBool,
}

impl Dense {
    pub fn advance(&mut self, run: &mut Run) -> Result<(), Halt> {
        let Run { crew, control, .. } = *run;
        let mut cycle = self.has_room_for_a_copy.then(CycleFinder::new);
        let mut visits = self.shape.columns() * self.shape.bands();
        crew.run(visits, run.left.to_u64().unwrap_or(u64::MAX), |has_threads| {
            while !run.left.is_zero() {
                let generations = run.left.to_u32().map_or(MARGIN as u32, |left| left.min(MARGIN as u32));
                run.report();
                visits = self.step(generations, run, has_threads && Crew::is_worth_sharing(visits))?;
                run.left -= generations;
                if let Some(cycle) = &mut cycle
                    && let Some(period) = cycle.see(&self.now, generations, control)?
                {
                    run.left %= period;
                }
            }
            Ok(())
        })
    }

    /// Returns the number of squares visited.
    fn step(&mut self, generations: u32, run: &Run, in_parallel: bool) -> Result<usize, Halt> {
        let Run { kernel, control, keeps_alive, .. } = *run;
        let [stirred, next_stirred] = &mut self.stirred;
        if self.stride.replace(generations) != Some(generations) {
            stirred.fill(u64::MAX);
        }
        let has_survivors = AtomicBool::new(false);
        let pass = Pass { shape: self.shape, now: &self.now, stirred, generations, kernel, control, has_survivors };
        let (height, words) = (self.shape.height, self.shape.bands().div_ceil(64));
        let run_column = |(column, (next, stirred))| {
            kernel.vectorized(
                #[inline(always)]
                || pass.run_column(column, next, stirred),
            )
        };
        let visits: Result<_, _> = if in_parallel {
            self.next.par_chunks_mut(height).zip(next_stirred.par_chunks_mut(words)).enumerate().map(run_column).sum()
        } else {
            self.next.chunks_mut(height).zip(next_stirred.chunks_mut(words)).enumerate().map(run_column).sum()
        };
        let visits = visits?;
        if keeps_alive && visits > 0 && !pass.has_survivors.into_inner() && self.next.iter().all(|&row| row == 0) {
            return Err(Halt::WouldDie);
        }
        std::mem::swap(&mut self.now, &mut self.next);
        self.stirred.swap(0, 1);
        Ok(visits)
    }
}

impl Pass<'_> {
    #[inline(always)]
    fn run_column(&self, column: usize, next: &mut [u64], stirred: &mut [u64]) -> Result<usize, Halt> {
        let (columns, words, mut visits) = (near(column, self.shape.width), stirred.len(), 0);
        stirred.fill(0);
        for word in 0..words {
            self.control.check()?;
            let awake = columns.iter().fold(0, |awake, column| awake | self.stirred[column * words + word]);
            for band in ones(awake).map(|bit| 64 * word + bit as usize).take_while(|&band| band < self.shape.bands()) {
                visits += 1;
                if self.visit(column, band, &mut next[band * SIDE..]) {
                    near(band, self.shape.height).iter().for_each(|band| stirred[band / 64] |= 1 << (band % 64));
                }
            }
        }
        Ok(visits)
    }

    /// Writes a square's future to the start of `next`, and tells whether that is a change.
    #[inline(always)]
    fn visit(&self, column: usize, band: usize, next: &mut [u64]) -> bool {
        let mut square = self.shape.gather(self.now, column, band);
        self.kernel.evolve(&mut square, self.generations);
        let (now, mask) =
            (&self.now[column * self.shape.height + band * SIDE..], (1 << self.shape.column_width(column)) - 1);
        let mut changes = 0;
        for ((next, now), evolved) in next.iter_mut().zip(now).zip(&square.0[MARGIN..MARGIN + SIDE]) {
            *next = evolved >> MARGIN & mask;
            changes |= *next ^ now;
        }
        if !self.has_survivors.load(Relaxed) && next.iter().take(SIDE).any(|&row| row != 0) {
            self.has_survivors.store(true, Relaxed);
        }
        changes != 0
    }
}

/// A torus must repeat itself in the end. Brent's method notices, by comparing with ever rarer landmarks.
struct CycleFinder {
    landmark: Option<Pages<u64>>,
    since_landmark: u64,
    patience: u64,
    /// Where the cells last differed from the landmark, and most likely still do.
    difference: usize,
}

impl CycleFinder {
    fn new() -> Self {
        Self { landmark: None, since_landmark: 0, patience: FIRST_LANDMARK, difference: 0 }
    }

    /// Takes the cells after so many more generations. Returns a multiple of the period, once one is known.
    fn see(&mut self, cells: &[u64], generations: u32, control: &Control) -> Result<Option<u64>, Halt> {
        self.since_landmark += u64::from(generations);
        if let Some(landmark) = self.landmark.as_deref() {
            match (self.difference..cells.len()).chain(0..self.difference).find(|&at| cells[at] != landmark[at]) {
                Some(at) => self.difference = at,
                None => return Ok(Some(self.since_landmark)),
            }
        }
        if self.since_landmark >= self.patience {
            let mut landmark = self.landmark.take().map_or_else(|| Pages::zeroed(cells.len()), Ok)?;
            for (copy, part) in landmark.chunks_mut(1 << 16).zip(cells.chunks(1 << 16)) {
                control.check()?;
                copy.copy_from_slice(part);
            }
            (self.landmark, self.since_landmark, self.patience) = (Some(landmark), 0, 2 * self.patience);
        }
        Ok(None)
    }
}
