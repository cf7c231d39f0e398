//! A small plane that runs one soup, in windows that follow its activity.
//!
//! Only what has changed in the last step, or lies within 4 cells of that, is run again. So whatever has a period of
//! 1, 2 or 4 costs nothing.

use bytemuck::Zeroable;

use super::awake::{Awake, BANDS_IN_WORD};
use super::strips::{BAND, BANDS, RIM, STRIPS, Strips, WIDTH, bands_of, strips_of};
use super::window::{BANDS_IN_WINDOW, Change, Window};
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
    /// What the next step writes to. It differs from `cells` only where the field is awake.
    spare: Strips,
    awake: Box<Awake>,
    /// What a step wakes for the next. It is empty between them.
    woken: Box<Awake>,
    /// It holds every live cell.
    reach: Area,
    /// Together with the reach, it holds every spare cell.
    former_reach: Area,
    /// The first `changed` are those of the last step.
    changes: Box<[Change]>,
    changed: usize,
}

impl Field {
    pub fn new() -> Self {
        Self {
            cells: Strips::new(),
            spare: Strips::new(),
            awake: Box::new(Awake::zeroed()),
            woken: Box::new(Awake::zeroed()),
            reach: Area::EMPTY,
            former_reach: Area::EMPTY,
            changes: vec![Change::NONE; Awake::MOST_WINDOWS + 1].into(),
            changed: 0,
        }
    }

    pub fn clear(&mut self) {
        let used = self.reach.joined(self.former_reach);
        if !used.is_empty() {
            self.cells.clear(used);
            self.spare.clear(used);
        }
        self.awake.clear();
        (self.reach, self.former_reach) = (Area::EMPTY, Area::EMPTY);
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
        self.former_reach = self.former_reach.joined(self.reach);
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

    pub fn changes(&self) -> &[Change] {
        &self.changes[..self.changed]
    }

    /// The same whenever the last step did the same.
    pub fn fingerprint(&self) -> u64 {
        self.changes().iter().fold(0, |hash: u64, Change { window, columns, bands, .. }| {
            let word =
                ((window.strip * BANDS + window.above) as u64) << 40 | u64::from(*bands) << 32 | u64::from(*columns);
            (hash.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        })
    }

    pub fn step(&mut self, kernel: &mut WordKernel) {
        kernel.run(Step(self));
    }

    /// Fills empty strips with every cell that lives in the next step, and lists the windows that have any.
    pub fn trace(&self, traced: &mut Strips, windows: &mut Vec<Change>, kernel: &mut WordKernel) {
        kernel.run(Trace { field: self, traced, windows });
    }
}

struct Step<'a>(&'a mut Field);

impl WordTask for Step<'_> {
    #[inline(always)]
    fn run<V: Words, const N: usize>(self, mut step: impl FnMut(&mut [[V; BAND]; N], usize)) {
        let Field { cells, spare, awake, woken, reach, changes, changed, .. } = self.0;
        let (mut notes, mut last) = (Notes { woken, reach: *reach, changes, changed: 0 }, [Change::NONE; N]);
        for (number, tier) in awake.0.iter_mut().enumerate() {
            while let Some(first) = tier.take_window(number) {
                let (mut windows, mut before) = ([first; N], [first.load::<V>(cells); N]);
                for at in 1..N {
                    windows[at] = tier.take_window(number).unwrap_or(Window::EMPTY);
                    before[at] = windows[at].load(cells);
                }
                let mut after = before;
                step(&mut after, 0);
                step(&mut after, 1);
                // Notes take no vectors, so in the middle of the next windows the processor makes them on the side.
                notes.add(last);
                step(&mut after, 2);
                step(&mut after, 3);
                for at in 0..N {
                    windows[at].store(after[at], spare);
                    last[at] = windows[at].compare(before[at], after[at]);
                }
            }
        }
        notes.add(last);
        (*reach, *changed) = (notes.reach, notes.changed);
        std::mem::swap(cells, spare);
        std::mem::swap(awake, woken);
    }
}

/// The parts of a field that follow from its changes.
struct Notes<'a> {
    woken: &'a mut Awake,
    reach: Area,
    changes: &'a mut [Change],
    changed: usize,
}

impl Notes<'_> {
    #[inline(always)]
    fn add<const N: usize>(&mut self, latest: [Change; N]) {
        let seen = |bands: u32| bands | bands << 1 | bands >> 1;
        for change in latest {
            let bands = [seen(change.west_bands), seen(change.bands), seen(change.east_bands)];
            self.woken.add(change.window.strip - 1, change.window.above, bands);
            self.reach = self.reach.joined(change.area());
            // Whether a window has changed cannot be predicted, so one that has not is just written over.
            self.changes[self.changed] = change;
            self.changed += usize::from(change.bands != 0);
        }
    }
}

struct Trace<'a> {
    field: &'a Field,
    traced: &'a mut Strips,
    windows: &'a mut Vec<Change>,
}

impl WordTask for Trace<'_> {
    #[inline(always)]
    fn run<V: Words, const N: usize>(self, mut step: impl FnMut(&mut [[V; BAND]; N], usize)) {
        let seen = self.field.reach.widened(STEP);
        self.windows.clear();
        for strip in strips_of(seen) {
            for first in bands_of(seen).step_by(BANDS_IN_WINDOW) {
                let window = Window { strip, above: first - 1 };
                let mut all = window.load::<V>(&self.field.cells);
                if (all[0] | all[1] | all[2] | all[3]).occupied() == 0 {
                    continue;
                }
                // Traces are too few to be worth pairing, so copies fill the other squares.
                let mut copies = [all; N];
                for generation in 0..STEP as usize - 1 {
                    step(&mut copies, generation);
                    let rows = copies[0];
                    all = [all[0] | rows[0], all[1] | rows[1], all[2] | rows[2], all[3] | rows[3]];
                }
                window.store(all, self.traced);
                self.windows.push(window.compare([V::zeroed(); BAND], all));
            }
        }
    }
}
