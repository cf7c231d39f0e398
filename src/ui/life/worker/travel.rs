//! Moving through time, and noticing when nothing more will happen.

use std::sync::Arc;

use super::{News, Worker};
use crate::engine::Control;
use crate::engine::life::identify::{Fate, Patience, identify};
use crate::engine::life::universe::Window;
use crate::engine::life::{BigUint, Bounds, UniverseError};
use crate::engine::text::grouped;
use crate::ui::life::shortened;
use crate::ui::life::view::{View, Zoom};

/// Generations, and also frames, between checkpoints.
const CHECKPOINT_GAP: u32 = 32;
/// Showing births takes the last generation by itself, which would spoil a longer leap of HashLife's.
const LONGEST_WITH_BIRTHS: u32 = 4096;

pub enum Destination {
    /// One frame of a run.
    Frame(BigUint),
    Next,
    Previous,
    Generation(BigUint),
    Start,
}

/// What is known of the future.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Outlook {
    #[default]
    Open,
    Still,
    Repeats(u64),
}

/// Looks for a period only when the measures of a frame have been seen before, and ever more seldom.
#[derive(Default)]
pub struct Watch {
    pub outlook: Outlook,
    seen: Vec<(BigUint, Option<Bounds>)>,
    frames: u32,
    next_look: u32,
    looks: u32,
}

impl Watch {
    const MEMORY: usize = 64;
    const PATIENCE: Patience = Patience { generations: 120, cells: 1_000_000 };
    const LARGEST_POPULATION: u32 = 2_000_000;

    fn is_suspicious(&mut self, population: BigUint, bounds: Option<Bounds>) -> bool {
        let affordable = population <= Self::LARGEST_POPULATION.into();
        let measures = (population, bounds);
        let suspicious =
            self.outlook == Outlook::Open && self.frames >= self.next_look && self.seen.contains(&measures);
        self.seen.drain(..self.seen.len().saturating_sub(Self::MEMORY));
        self.seen.push(measures);
        if suspicious {
            self.looks += 1;
            self.next_look = self.frames.saturating_add(1 << self.looks.min(8));
        }
        suspicious && affordable
    }
}

impl Worker {
    /// Returns where there is still to go, if it was interrupted.
    pub(super) fn travel(
        &mut self,
        to: Destination,
        view: &View,
        interrupt: &Control,
    ) -> Result<Option<Destination>, String> {
        let (now, start) = (self.universe.generation().clone(), &self.history.timeline.start.generation);
        let target = match &to {
            Destination::Frame(generations) => &now + generations,
            Destination::Next => &now + 1u8,
            Destination::Previous if self.history.can_step_back_from(&now) => &now - 1u8,
            Destination::Previous if now == *start => {
                return Err("This is the start: there is no way further back.".into());
            }
            Destination::Previous => return Err("The steps before this one are forgotten.".into()),
            Destination::Generation(target) if target < start => {
                return Err(format!("This universe starts at generation {}.", shortened(start, 30)));
            }
            Destination::Generation(target) => target.clone(),
            Destination::Start => start.clone(),
        };
        let was_alive = self.universe.population() != BigUint::ZERO;
        let (present, universe) = (&mut self.present, &self.universe);
        self.history.running(|| Self::moment(present, universe));
        if target < now {
            let moment = self.history.rewind(&target);
            self.show(&moment)?;
        }
        match self.advance_to(&target, target < now, view, interrupt) {
            Ok(()) => {}
            Err(UniverseError::Cancelled) => return Ok(Some(Destination::Generation(target))),
            Err(error) => {
                let reached = shortened(self.universe.generation(), 30);
                return Err(format!("Paused at generation {reached}, with nothing lost: {error}."));
            }
        }
        self.watch.frames += 1;
        if self.watch.frames.is_multiple_of(CHECKPOINT_GAP) {
            self.checkpoint();
        }
        if was_alive && self.universe.population() == BigUint::ZERO {
            self.news.push(News::Stopped("Everything has died.".into()));
        } else if was_alive && matches!(to, Destination::Frame(_) | Destination::Next) {
            self.look_ahead(interrupt);
        }
        Ok(None)
    }

    fn checkpoint(&mut self) {
        let present = self.present();
        self.history.checkpoint(present);
    }

    fn advance_to(
        &mut self,
        target: &BigUint,
        is_rewinding: bool,
        view: &View,
        interrupt: &Control,
    ) -> Result<(), UniverseError> {
        let left = |worker: &Self| target - worker.universe.generation();
        if is_rewinding && left(self) > (2 * CHECKPOINT_GAP).into() {
            // More steps back are likely to follow.
            self.advance(left(self) - CHECKPOINT_GAP, interrupt)?;
            self.checkpoint();
        } else if left(self) > LONGEST_WITH_BIRTHS.into() || view.zoom > Zoom::FINEST {
            return self.advance(left(self), interrupt);
        }
        if left(self) == BigUint::ZERO {
            return Ok(());
        }
        self.advance(left(self) - 1u8, interrupt)?;
        let around = View { zoom: Zoom::FINEST, ..view.clone() }.window();
        let (width, height) = (2 * around.width, 2 * around.height);
        let window =
            Window { left: &view.centre.x - width / 2, top: &view.centre.y - height / 2, zoom: 0, width, height };
        let before = self.universe.window(&window);
        self.advance(1u8.into(), interrupt)?;
        self.before = Some(Arc::new((window, before)));
        Ok(())
    }

    fn advance(&mut self, generations: BigUint, interrupt: &Control) -> Result<(), UniverseError> {
        if generations == BigUint::ZERO {
            return Ok(());
        }
        (self.present, self.before) = (None, None);
        self.universe.advance(generations, interrupt)
    }

    fn look_ahead(&mut self, interrupt: &Control) {
        if !self.watch.is_suspicious(self.universe.population(), self.universe.bounds()) {
            return;
        }
        let present = self.present();
        let identity = identify(&self.pattern(present), Watch::PATIENCE, self.options, &interrupt.quiet());
        let (outlook, news) = match identity.map(|identity| identity.fate) {
            Ok(Fate::Repeats(object)) if object.speed().is_some() => return,
            Ok(Fate::Repeats(object)) if object.period == 1 => {
                (Outlook::Still, News::Stopped("Nothing changes any more.".into()))
            }
            Ok(Fate::Repeats(object)) => {
                let words =
                    format!("Nothing new will happen: it repeats every {} generations.", grouped(object.period));
                (Outlook::Repeats(object.period), News::Said(words))
            }
            _ => return,
        };
        self.watch.outlook = outlook;
        self.news.push(news);
    }
}
