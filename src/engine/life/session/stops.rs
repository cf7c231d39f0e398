//! Stopping on the way to a generation, so that the population log and the trails show what lay between.

use num_traits::ToPrimitive;

use super::trails::LARGEST_WITH_TRAILS;
use super::{Destination, Session};
use crate::engine::Control;
use crate::engine::life::count::as_float;
use crate::engine::life::{BigUint, Grid, UniverseError};

/// For the log alone. It is about one for each dot of a plot.
const STOPS_IN_A_JUMP: u64 = 128;
/// A larger pattern is not held up for the log: short legs would keep it from HashLife, which it may need.
const LARGEST_STOPPED: u32 = 5000;
/// The log gets no stops past this, as they would spoil the long leaps and the search for cycles.
const LONGEST_WITH_STOPS: u64 = 1 << 20;

/// What trails may cost, as [`Trails::cost`](super::Trails::cost) counts it: a few milliseconds for a frame.
const TRAILS_IN_A_FRAME: usize = 1 << 14;
const TRAILS_IN_A_JUMP: usize = 1 << 18;
const COST_OF_A_STOP: usize = 48;

impl Session {
    /// Adds the present generation to the log and the trails.
    pub(super) fn observe(&mut self, control: &Control) {
        self.log.record(self.universe.generation().clone(), self.universe.population());
        if self.leaves_trails()
            && let Ok(present) = self.present(control)
            && let Some(trails) = &mut self.trails
        {
            trails.add(&present);
        }
    }

    pub(super) fn leaves_trails(&self) -> bool {
        self.trails.is_some() && self.universe.population() <= LARGEST_WITH_TRAILS.into()
    }

    /// Goes forward from stop to stop, as far as the last one before `target`. Returns the share that is done.
    pub(super) fn approach(
        &mut self,
        target: &BigUint,
        destination: &Destination,
        control: &Control,
    ) -> Result<f64, UniverseError> {
        let (total, mut done) = (target - self.universe.generation(), 0);
        if self.trails.as_ref().is_some_and(|trails| trails.cost() == 0) {
            self.observe(control);
        }
        while !self.universe.is_empty()
            && let Some(leg) = self.next_leg(done, &total, destination).filter(|leg| total > (done + leg).into())
        {
            self.advance_to(&(self.universe.generation() + leg), true, &control.quiet())?;
            self.observe(control);
            done += leg;
            control.report((done as f64 / as_float(&total)) as f32);
        }
        Ok(done as f64 / as_float(&total).max(1.0))
    }

    /// The generations to the next stop. It is a power of two, which suits every back end.
    fn next_leg(&self, done: u64, total: &BigUint, destination: &Destination) -> Option<u64> {
        let is_frame = matches!(destination, Destination::Frame(_));
        let (stops, stops_a_doubling, longest) = match self.trails.as_ref().filter(|_| self.leaves_trails()) {
            Some(trails) => {
                let allowed = if is_frame { TRAILS_IN_A_FRAME } else { TRAILS_IN_A_JUMP };
                let stops = (allowed / (trails.cost() + COST_OF_A_STOP)).max(1) as u64;
                let is_endless = self.universe.rule().grid == Grid::Plane && total.bits() < 60;
                (stops, stops.min(128), if is_endless { u64::MAX } else { LONGEST_WITH_STOPS })
            }
            None if is_frame || self.universe.population() > LARGEST_STOPPED.into() => return None,
            None => (STOPS_IN_A_JUMP, 8, LONGEST_WITH_STOPS),
        };
        // Most happens while a pattern is young, so stops lie closer together then.
        let age = self.universe.generation() - &self.history.timeline.start.generation;
        let leg = 1 << (total / stops).min(age / stops_a_doubling).to_u64()?.max(1).ilog2();
        (done.checked_add(leg)? <= longest).then_some(leg)
    }
}
