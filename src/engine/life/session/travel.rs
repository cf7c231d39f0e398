//! Going from one generation to another.

use std::sync::Arc;

use super::{Event, Refusal, Session};
use crate::engine::Control;
use crate::engine::life::{BigUint, UniverseError};

/// Generations, and also frames, between checkpoints.
const CHECKPOINT_GAP: u32 = 32;
/// Showing births takes the last generation by itself, which would spoil a longer leap of HashLife's.
const LONGEST_WITH_BIRTHS: u32 = 4096;

pub enum Destination {
    /// One frame of a run, which is so many generations.
    Frame(BigUint),
    Next,
    Previous,
    Generation(BigUint),
    Start,
}

impl Session {
    pub(super) fn go(&mut self, to: Destination, control: &Control) -> Result<Option<Event>, Refusal> {
        let (target, was_alive) = (self.generation_of(&to)?, !self.universe.is_empty());
        match self.go_to(&target, &to, control) {
            Err(_) if control.is_cancelled() => return Ok(Some(Event::Interrupted(target))),
            Err(Refusal::Universe(cause)) => {
                return Err(Refusal::Stalled { reached: self.universe.generation().clone(), cause });
            }
            outcome => outcome?,
        }
        self.observe(control);
        self.repeats.frames += 1;
        if self.repeats.frames.is_multiple_of(CHECKPOINT_GAP) {
            self.checkpoint(control);
        }
        Ok(match to {
            _ if was_alive && self.universe.is_empty() => Some(Event::Died),
            Destination::Frame(_) | Destination::Next if was_alive => self.detect_repeat(control).map(Event::Repeats),
            _ => None,
        })
    }

    fn generation_of(&self, destination: &Destination) -> Result<BigUint, Refusal> {
        let (now, start) = (self.universe.generation(), &self.history.timeline.start.generation);
        match destination {
            Destination::Frame(generations) => Ok(now + generations),
            Destination::Next => Ok(now + 1u8),
            Destination::Previous if self.history.can_step_back_from(now) => Ok(now - 1u8),
            Destination::Previous if now == start => Err(Refusal::AtStart),
            Destination::Previous => Err(Refusal::StepsForgotten),
            Destination::Generation(target) if target < start => Err(Refusal::BeforeStart(start.clone())),
            Destination::Generation(target) => Ok(target.clone()),
            Destination::Start => Ok(start.clone()),
        }
    }

    fn go_to(&mut self, target: &BigUint, destination: &Destination, control: &Control) -> Result<(), Refusal> {
        if !self.history.is_running() {
            let present = self.present(control)?;
            if self.leaves_trails()
                && let Some(trails) = &mut self.trails
            {
                trails.add(&present);
            }
            self.history.begin_run(present);
        }
        let is_rewinding = target < self.universe.generation();
        if is_rewinding {
            self.restore(&self.history.latest_up_to(target).clone(), control)?;
            self.history.forget_after(target);
            self.log.forget_from(target);
        }
        // An empty plane can be stepped through like any other, so going back must be able to reach those steps.
        let stops_at_death = !is_rewinding && !self.universe.is_empty();
        let share_done = if is_rewinding { 0.0 } else { self.approach(target, destination, control)? };
        // A short last leg must not send the progress back to the start.
        let control = &if share_done > 0.5 { control.quiet() } else { control.clone() };
        let left = target - self.universe.generation();
        if is_rewinding && left > (2 * CHECKPOINT_GAP).into() {
            // More steps back are likely to follow.
            self.advance_to(&(target - CHECKPOINT_GAP), stops_at_death, control)?;
            self.checkpoint(control);
        } else if left > LONGEST_WITH_BIRTHS.into() || left == BigUint::ZERO {
            return Ok(self.advance_to(target, stops_at_death, control)?);
        }
        let Some(window) = self.births_window.clone().filter(|_| self.universe.rule().last_state() == 1) else {
            return Ok(self.advance_to(target, stops_at_death, control)?);
        };
        self.advance_to(&(target - 1u8), stops_at_death, control)?;
        let previous = self.universe.window(&window);
        self.advance_to(target, stops_at_death, control)?;
        self.previous = Some(Arc::new((window, previous)));
        Ok(())
    }

    pub(super) fn advance_to(
        &mut self,
        target: &BigUint,
        stops_at_death: bool,
        control: &Control,
    ) -> Result<(), UniverseError> {
        if target == self.universe.generation() {
            return Ok(());
        }
        (self.present, self.previous) = (None, None);
        self.universe.log = Some(self.log.clone());
        let generations = target - self.universe.generation();
        if stops_at_death {
            self.universe.advance_while_alive(generations, control)
        } else {
            self.universe.advance(generations, control)
        }
    }

    /// A checkpoint only shortens the way back, so one that cannot be taken is left out.
    fn checkpoint(&mut self, control: &Control) {
        if let Ok(present) = self.present(control) {
            self.history.checkpoint(present);
        }
    }
}
