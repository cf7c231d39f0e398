//! A small plane that runs one soup, in windows that follow its activity.
//!
//! A window is 24 rows of a strip with a rim of 4 all round, so it is good for 4 generations. Four windows share one
//! square of the kernel. Only what has changed in the last step, or lies within 4 cells of that, is run again.

use std::hash::BuildHasher;

use bytemuck::Zeroable;
use hashbrown::DefaultHashBuilder;

use super::strips::{CORE, RIM, ROWS, STRIPS, Strips, WIDTH, bits, strips_of};
use crate::engine::life::census::{Area, Place};
use crate::engine::life::universe::{Kernel, Square};

/// The generations in a step.
pub const STEP: i64 = RIM as i64;

/// Activity is noted for bands of this many rows. They start 4 rows lower in every second step, so that a band with
/// its rim is exactly two bands of the next step.
const BAND: usize = 2 * RIM;
const BANDS_IN_WINDOW: usize = 3;
const HEIGHT: usize = BANDS_IN_WINDOW * BAND;
const FULL_HEIGHT: usize = HEIGHT + 2 * RIM;

/// Cells keep away from the edges, so that no window or cluster reaches past them.
const ROOM: Area = Area { left: 96, top: 64, right: (STRIPS * WIDTH) as i64 - 96, bottom: ROWS as i64 - 64 };

/// Where the origin of a soup goes: most of them then start in one strip.
pub const MIDDLE: Place = ((STRIPS / 2 * WIDTH + RIM) as i64, ROWS as i64 / 2);

#[derive(Clone, Copy, Hash)]
pub struct Window {
    pub strip: usize,
    pub top: usize,
    /// What changed when it was run: the columns as in a row of a strip, and the bands from the top.
    pub columns: u32,
    bands: u32,
}

impl Window {
    /// It fills up the last square, and nothing ever lives there.
    const IDLE: Self = Self::at(1, RIM);

    const fn at(strip: usize, top: usize) -> Self {
        Self { strip, top, columns: 0, bands: 0 }
    }

    /// If anything changed.
    pub fn changed_area(&self) -> Area {
        let (left, top) = ((self.strip * WIDTH - RIM) as i64, self.top as i64);
        Area {
            left: left + i64::from(self.columns.trailing_zeros()),
            right: left + i64::from(self.columns.ilog2()),
            top: top + BAND as i64 * i64::from(self.bands.trailing_zeros()),
            bottom: top + BAND as i64 * i64::from(self.bands.ilog2() + 1) - 1,
        }
    }
}

pub struct Field {
    kernel: Kernel<1>,
    pub cells: Strips,
    /// For each strip, the bands that the next step runs.
    awake: [u128; STRIPS],
    awake_strips: u64,
    /// Whether those bands start 4 rows lower.
    is_lowered: bool,
    /// It holds every live cell.
    reach: Area,
    /// Those of the last step.
    windows: Vec<Window>,
    squares: Vec<[Square; 1]>,
}

impl Field {
    pub fn new(kernel: Kernel<1>) -> Self {
        let (windows, squares, awake) = (Vec::new(), Vec::new(), [0; STRIPS]);
        let cells = Strips::new();
        Self { kernel, cells, awake, awake_strips: 0, is_lowered: false, reach: Area::EMPTY, windows, squares }
    }

    pub fn clear(&mut self) {
        if !self.reach.is_empty() {
            self.cells.clear(self.reach);
        }
        bits(self.awake_strips).for_each(|strip| self.awake[strip] = 0);
        (self.awake_strips, self.is_lowered, self.reach) = (0, false, Area::EMPTY);
    }

    /// They have to lie within a few dozen cells of [`ROOM`].
    pub fn add(&mut self, cells: impl Iterator<Item = Place>) {
        let area = Area::around(cells.inspect(|&cell| self.cells.set(cell)));
        self.reach = self.reach.joined(area);
        self.wake(area);
    }

    /// For when the cells of an area have been edited.
    pub fn wake(&mut self, area: Area) {
        if area.is_empty() {
            return;
        }
        let seen = area.widened(STEP);
        let [first, last] = [seen.top, seen.bottom].map(|y| (y as usize - self.lowering()) / BAND);
        for strip in strips_of(seen) {
            self.awake[strip] |= (2 << last) - (1 << first);
            self.awake_strips |= 1 << strip;
        }
    }

    fn lowering(&self) -> usize {
        usize::from(self.is_lowered) * RIM
    }

    pub fn reach(&self) -> Area {
        self.reach
    }

    pub fn live_cells(&self) -> impl Iterator<Item = Place> {
        (!self.reach.is_empty()).then(|| self.cells.cells(self.reach)).into_iter().flatten()
    }

    pub fn has_room_for(area: Area) -> bool {
        ROOM.joined(area) == ROOM
    }

    /// Whether every cell is as it was a step ago.
    pub fn is_asleep(&self) -> bool {
        self.awake_strips == 0
    }

    pub fn windows(&self) -> &[Window] {
        &self.windows
    }

    /// The same whenever the last step did the same.
    pub fn fingerprint(&self, hasher: &DefaultHashBuilder) -> u64 {
        hasher.hash_one(&self.windows)
    }

    /// Makes the reach as small as it can be, after cells were removed.
    pub fn draw_in(&mut self) {
        let (before, mut reach) = (self.reach, Area::EMPTY);
        for strip in strips_of(before) {
            let rows = &self.cells.0[strip][before.top as usize..=before.bottom as usize];
            let columns = rows.iter().fold(0, |columns, row| columns | row);
            if columns != 0 {
                let left = (strip * WIDTH - RIM) as i64;
                reach = reach.joined(Area {
                    left: left + i64::from(columns.trailing_zeros()),
                    right: left + i64::from(columns.ilog2()),
                    top: before.top + rows.iter().take_while(|&&row| row == 0).count() as i64,
                    bottom: before.bottom - rows.iter().rev().take_while(|&&row| row == 0).count() as i64,
                });
            }
        }
        self.reach = reach;
    }

    #[inline(always)]
    pub fn step(&mut self) {
        self.windows.clear();
        let lowering = self.lowering();
        for strip in bits(self.awake_strips) {
            let mut bands = std::mem::take(&mut self.awake[strip]);
            while bands != 0 {
                let band = bands.trailing_zeros() as usize;
                self.windows.push(Window::at(strip, band * BAND + lowering));
                bands &= !(((1 << BANDS_IN_WINDOW) - 1) << band);
            }
        }
        self.gather();
        for square in &mut self.squares[..self.windows.len() / 4] {
            self.kernel.evolve(square, STEP as u32);
        }
        for (windows, [square]) in self.windows.as_chunks_mut::<4>().0.iter_mut().zip(&self.squares) {
            for (pair, rows) in windows.as_chunks_mut::<2>().0.iter_mut().zip(square.0.as_chunks::<FULL_HEIGHT>().0) {
                for (window, shift) in pair.iter_mut().zip([0, 32]) {
                    store(&mut self.cells, window, rows, shift);
                }
            }
        }
        self.wake_changed();
    }

    /// Fills squares with the windows, two side by side above two more.
    #[inline(always)]
    fn gather(&mut self) {
        self.windows.resize(self.windows.len().next_multiple_of(4), Window::IDLE);
        if self.squares.len() < self.windows.len() / 4 {
            self.squares.resize(self.windows.len() / 4, [Square::zeroed()]);
        }
        let halves = bytemuck::cast_slice_mut::<_, [u64; FULL_HEIGHT]>(&mut self.squares);
        for ([left, right], rows) in self.windows.as_chunks().0.iter().zip(halves) {
            let (left, right) = (load(&self.cells, left), load(&self.cells, right));
            for y in 0..FULL_HEIGHT {
                rows[y] = u64::from(left[y]) | u64::from(right[y]) << 32;
            }
        }
    }

    #[inline(always)]
    fn wake_changed(&mut self) {
        const WEST: u32 = ((1 << RIM) - 1) << RIM;
        const EAST: u32 = WEST << (WIDTH - RIM);
        let (mut awake_strips, raising) = (0, usize::from(!self.is_lowered));
        for window in self.windows.iter().filter(|window| window.columns != 0) {
            let bands = u128::from(window.bands | window.bands << 1) << (window.top / BAND - raising);
            let (west, east) = (window.columns & WEST != 0, window.columns & EAST != 0);
            for (strip, is_seen) in [(window.strip - 1, west), (window.strip, true), (window.strip + 1, east)] {
                self.awake[strip % STRIPS] |= if is_seen { bands } else { 0 };
                awake_strips |= u64::from(is_seen) << strip;
            }
            self.reach = self.reach.joined(window.changed_area());
        }
        (self.awake_strips, self.is_lowered) = (awake_strips, !self.is_lowered);
    }

    /// Adds to `traced` every cell that lives in the next step, once it is asleep.
    #[inline(always)]
    pub fn trace(&mut self, traced: &mut Strips) {
        let seen = self.reach.widened(STEP);
        self.windows.clear();
        for strip in strips_of(seen) {
            let windows = (seen.top as usize..=seen.bottom as usize).step_by(HEIGHT).map(|top| Window::at(strip, top));
            self.windows
                .extend(windows.filter(|window| load(&self.cells, window).iter().fold(0, |all, row| all | row) != 0));
        }
        self.gather();
        for (windows, start) in self.windows.as_chunks::<4>().0.iter().zip(&self.squares) {
            let mut all = start[0].0;
            for generations in 1..STEP as u32 {
                let mut square = *start;
                self.kernel.evolve(&mut square, generations);
                (0..64).for_each(|y| all[y] |= square[0].0[y]);
                if generations == 2 && has_same_cores(&square[0], &start[0]) {
                    break;
                }
            }
            for (pair, rows) in windows.as_chunks::<2>().0.iter().zip(all.as_chunks::<FULL_HEIGHT>().0) {
                for (mut window, shift) in pair.iter().copied().zip([0, 32]) {
                    store(traced, &mut window, rows, shift);
                }
            }
        }
    }

    /// Runs `work` with this processor's vector instructions, as far as it is inlined.
    #[inline(always)]
    pub fn vectorized<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.kernel.cpu().vectorized(
            #[inline(always)]
            || work(self),
        )
    }
}

/// Whether two squares agree wherever two generations have not spoilt them. The next generation then agrees in the cores.
#[inline(always)]
fn has_same_cores(a: &Square, b: &Square) -> bool {
    const SOUND: u64 = 0x3fff_fffc_3fff_fffc;
    let rows = (2..FULL_HEIGHT - 2).flat_map(|y| [y, y + FULL_HEIGHT]);
    rows.fold(0, |differences, y| differences | (a.0[y] ^ b.0[y])) & SOUND == 0
}

#[inline(always)]
fn load(cells: &Strips, window: &Window) -> [u32; FULL_HEIGHT] {
    let rows = |strip: usize| &cells.0[strip % STRIPS][(window.top - RIM) % ROWS..][..FULL_HEIGHT];
    let (west, middle, east) = (rows(window.strip - 1), rows(window.strip), rows(window.strip + 1));
    let mut rows = [0; FULL_HEIGHT];
    for y in 0..FULL_HEIGHT {
        rows[y] = west[y] >> WIDTH | middle[y] | east[y] << WIDTH;
    }
    rows
}

/// Writes a window's core back from half of each row, and notes what has changed.
#[inline(always)]
fn store(cells: &mut Strips, window: &mut Window, rows: &[u64; FULL_HEIGHT], shift: u32) {
    let stored = &mut cells.0[window.strip % STRIPS][window.top % ROWS..][..HEIGHT];
    let mut changes = [0; HEIGHT];
    for y in 0..HEIGHT {
        let row = (rows[RIM + y] >> shift) as u32 & CORE;
        changes[y] = row ^ std::mem::replace(&mut stored[y], row);
    }
    let (mut columns, mut bands) = (0, 0);
    for (at, band) in changes.as_chunks::<BAND>().0.iter().enumerate() {
        let changed = band.iter().fold(0, |columns, row| columns | row);
        (columns, bands) = (columns | changed, bands | u32::from(changed != 0) << at);
    }
    (window.columns, window.bands) = (columns, bands);
}
