//! A small plane that runs one soup, in windows that follow its activity.
//!
//! Only what has changed in the last step, or lies within 4 cells of that, is run again. So whatever has a period of
//! 1, 2 or 4 costs nothing.

use super::awake::{Awake, BANDS_IN_WORD};
use super::strips::{BAND, BANDS, RIM, STRIPS, Strips, WIDTH, bands_of, strips_of};
use super::window::{BANDS_IN_WINDOW, Update, Window};
use crate::engine::life::census::{Area, Place};
use crate::engine::life::universe::{WordKernel, WordTask, Words};

/// The generations in a step.
pub const STEP: i64 = RIM as i64;

/// Cells keep away from the edges, so that no window or cluster reaches past them.
const ROOM: Area = Area { left: 96, top: 64, right: (STRIPS * WIDTH) as i64 - 96, bottom: (BANDS * BAND) as i64 - 64 };

/// Where the origin of a soup goes: most of them then start in one strip, and stay in one word of bands.
pub const MIDDLE: Place = ((STRIPS / 2 * WIDTH + RIM) as i64, (5 * BANDS_IN_WORD / 2 * BAND) as i64);

pub struct Field {
    pub cells: Strips,
    awake: Awake,
    /// It holds every live cell.
    reach: Area,
    /// Those of the last step, and what it changed in each.
    windows: Vec<Window>,
    changes: Vec<Update>,
}

impl Field {
    pub fn new() -> Self {
        Self { cells: Strips::new(), awake: Awake::new(), reach: Area::EMPTY, windows: Vec::new(), changes: Vec::new() }
    }

    pub fn clear(&mut self) {
        if !self.reach.is_empty() {
            self.cells.clear(self.reach);
        }
        self.awake.drain(&mut self.windows);
        self.reach = Area::EMPTY;
    }

    /// They have to lie within a few dozen cells of [`ROOM`].
    pub fn add(&mut self, cells: impl Iterator<Item = Place>) {
        let area = Area::around(cells.inspect(|&cell| self.cells.set(cell)));
        self.reach = self.reach.joined(area);
        self.wake(area);
    }

    /// For when the cells of an area have been edited.
    pub fn wake(&mut self, area: Area) {
        if !area.is_empty() {
            let seen = area.widened(STEP);
            strips_of(seen).for_each(|strip| bands_of(seen).for_each(|band| self.awake.add(strip, band, [1, 0, 0])));
        }
    }

    pub fn reach(&self) -> Area {
        self.reach
    }

    /// Makes the reach as small as it can be, after cells were removed.
    pub fn draw_in(&mut self) {
        self.reach = self.cells.occupied(self.reach);
    }

    pub fn live_cells(&self) -> impl Iterator<Item = Place> {
        (!self.reach.is_empty()).then(|| self.cells.cells(self.reach)).into_iter().flatten()
    }

    pub fn has_room_for(area: Area) -> bool {
        ROOM.joined(area) == ROOM
    }

    /// Whether every cell is as it was a step ago.
    pub fn is_asleep(&self) -> bool {
        self.awake.is_empty()
    }

    pub fn changes(&self) -> &[Update] {
        &self.changes
    }

    /// The same whenever the last step did the same.
    pub fn fingerprint(&self) -> u64 {
        self.changes.iter().fold(0, |hash: u64, Update { window, columns, bands, .. }| {
            let word =
                ((window.strip * BANDS + window.above) as u64) << 40 | u64::from(*bands) << 32 | u64::from(*columns);
            (hash.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        })
    }

    pub fn step(&mut self, kernel: &mut WordKernel) {
        kernel.run(Step(self));
    }

    /// Fills empty strips with every cell that lives in the next step, and lists the windows that have any.
    pub fn trace(&self, traced: &mut Strips, windows: &mut Vec<Update>, kernel: &mut WordKernel) {
        kernel.run(Trace { field: self, traced, windows });
    }
}

struct Step<'a>(&'a mut Field);

impl WordTask for Step<'_> {
    #[inline(always)]
    fn run<V: Words>(self, mut step: impl FnMut(&mut [V; BAND], usize)) {
        let Field { cells, awake, reach, windows, changes } = self.0;
        awake.drain(windows);
        changes.clear();
        // Each generation of a window waits for the one before, so two windows take turns.
        let (pairs, last) = windows.as_chunks();
        for [first, second] in pairs {
            let before = [first.load::<V>(cells), second.load::<V>(cells)];
            let mut after = before;
            for generation in 0..STEP as usize {
                step(&mut after[0], generation);
                step(&mut after[1], generation);
            }
            changes.extend([first.update(before[0], after[0]), second.update(before[1], after[1])]);
        }
        if let [window] = last {
            let before = window.load::<V>(cells);
            let mut after = before;
            for generation in 0..STEP as usize {
                step(&mut after, generation);
            }
            changes.push(window.update(before, after));
        }
        let mut changed = *reach;
        for update in changes.iter() {
            update.write(cells);
            let seen = |bands: u32| bands | bands << 1 | bands >> 1;
            let bands = [seen(update.west_bands), seen(update.bands), seen(update.east_bands)];
            awake.add(update.window.strip - 1, update.window.above, bands);
            changed = changed.joined(update.area());
        }
        *reach = changed;
    }
}

struct Trace<'a> {
    field: &'a Field,
    traced: &'a mut Strips,
    windows: &'a mut Vec<Update>,
}

impl WordTask for Trace<'_> {
    #[inline(always)]
    fn run<V: Words>(self, mut step: impl FnMut(&mut [V; BAND], usize)) {
        let seen = self.field.reach.widened(STEP);
        self.windows.clear();
        for strip in strips_of(seen) {
            for first in bands_of(seen).step_by(BANDS_IN_WINDOW) {
                let window = Window { strip, above: first - 1 };
                let mut rows = window.load::<V>(&self.field.cells);
                if (rows[0] | rows[1] | rows[2] | rows[3]).occupied() == 0 {
                    continue;
                }
                let mut all = rows;
                for generation in 0..STEP as usize - 1 {
                    step(&mut rows, generation);
                    all = [all[0] | rows[0], all[1] | rows[1], all[2] | rows[2], all[3] | rows[3]];
                }
                let update = window.update([V::zeroed(); BAND], all);
                update.write(self.traced);
                self.windows.push(update);
            }
        }
    }
}
