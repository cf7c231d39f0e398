//! Opening a universe, and what a save has to hold of one.

use std::sync::Arc;

use super::history::{Drawing, History, Timeline};
use super::{Refusal, Session, Snapshot, Trails};
use crate::engine::Control;
use crate::engine::life::cells::Layers;
use crate::engine::life::rule::Family;
use crate::engine::life::soup::Soup;
use crate::engine::life::{AnyPattern, BigUint};

pub enum Source {
    Pattern(AnyPattern),
    /// A soup keeps the current rule.
    Soup(Soup),
    Empty,
    Resumed(Box<State>),
}

/// What outlasts a session. It is cheap to clone.
#[derive(Clone)]
pub struct State {
    /// The name and comments.
    pub about: Arc<AnyPattern>,
    pub present: Snapshot,
    /// Missing if it is the present.
    pub start: Option<Snapshot>,
    /// Running `start` leads to `present`: nothing was edited on the way.
    pub is_unbroken: bool,
    /// It holds the player's own work.
    pub is_edited: bool,
}

impl From<AnyPattern> for State {
    fn from(AnyPattern { cells, rule, generation, name, comments }: AnyPattern) -> Self {
        let about = Arc::new(AnyPattern { name, comments, ..AnyPattern::default() });
        Self { about, present: Snapshot { cells, rule, generation }, start: None, is_unbroken: true, is_edited: false }
    }
}

impl Session {
    pub fn state(&mut self, control: &Control) -> Result<State, Refusal> {
        let (present, timeline) = (self.present(control)?, &self.history.timeline);
        Ok(State {
            about: self.about().clone(),
            start: Some(timeline.start.clone()).filter(|start| start.generation != present.generation),
            is_unbroken: timeline.is_unbroken(),
            is_edited: self.is_edited() && !(present.cells.is_empty() && timeline.start.cells.is_empty()),
            present,
        })
    }

    pub(super) fn open(&mut self, source: Source, control: &Control) -> Result<(), Refusal> {
        let State { about, present, start, is_unbroken, is_edited } = match source {
            Source::Pattern(pattern) => pattern.into(),
            Source::Soup(soup) => self.sow(soup, control)?.into(),
            Source::Empty => AnyPattern::new(Layers::default(), self.universe.rule().clone()).into(),
            Source::Resumed(state) => *state,
        };
        self.restore(&present, control)?;
        self.log.forget_from(&BigUint::ZERO);
        self.trails = self.trails.take().map(|_| Trails::default());
        let timeline = match start.filter(|start| start.generation < present.generation) {
            Some(start) if is_unbroken => Timeline::starting(start),
            Some(start) => Timeline::with_gap(start, present.clone()),
            None => Timeline::starting(present.clone()),
        };
        self.history = History::new(timeline, self.resources.history_bytes());
        self.history.checkpoint(present);
        self.history.drawing = Drawing { number: 0, about, is_edited };
        Ok(())
    }

    fn sow(&self, mut soup: Soup, control: &Control) -> Result<AnyPattern, Refusal> {
        let rule = self.universe.rule();
        for (side, room) in [&mut soup.width, &mut soup.height].into_iter().zip(rule.grid.sides()) {
            *side = room.map_or(*side, |room| (*side).min((room.end - room.start) as u32));
        }
        let Soup { width, height, percent, seed } = soup;
        let comments = vec![format!("A random soup of {width} by {height} cells, {percent}% alive, from seed {seed}.")];
        // Under the other families, later states are only what live cells leave behind.
        let cells = match &rule.family {
            Family::Table(table) => soup.mixed(table.last_state(), self.resources.budget(control))?,
            _ => soup.cells(self.resources.budget(control))?.into(),
        };
        Ok(AnyPattern { name: Some(format!("Soup {seed}")), comments, ..AnyPattern::new(cells, rule.clone()) })
    }
}
