//! The tips of a session, and its lesson.

use super::{Event, Session};
use crate::engine::lights::{Exercise, Grid, Tip};
use crate::engine::playable::Playable;
use crate::engine::tip::Rung;

impl Session {
    /// In a lesson.
    pub fn exercise(&self) -> Option<&Exercise> {
        self.exercise.as_deref()
    }

    /// The lights that the player sees.
    pub fn lights(&self) -> Grid {
        self.exercise().map_or_else(|| self.game.board().clone(), |exercise| exercise.lights(&self.game))
    }

    /// The tip on show, and how far it has been read.
    pub fn tip(&self) -> Option<(&Tip, Rung)> {
        self.tip.as_ref().map(|(tip, rung)| (tip, *rung))
    }

    /// What was amiss with the last press of a lesson.
    pub fn criticism(&self) -> Option<String> {
        self.exercise()?.criticism(&self.game, self.lesson()?.par)
    }

    /// The last rung stays until a move is made.
    pub(super) fn climb_tip(&mut self) -> Vec<Event> {
        self.tip = match (self.tip.take(), self.exercise()) {
            (Some((tip, rung)), _) => Some((tip, rung.next().unwrap_or(rung))),
            (None, Some(exercise)) => exercise.tip(&self.game).map(|tip| (tip, Rung::Where)),
            (None, None) => Tip::of(&self.game).map(|tip| (tip, Rung::Where)),
        };
        self.guide = None;
        let Some((tip, rung)) = self.tip() else { return Vec::new() };
        // To be told that a board has no solution helps nobody win.
        let Some(key) = tip.press() else { return Vec::new() };
        (rung == Rung::What).then_some(Event::Pointed(key)).into_iter().chain(self.note_help()).collect()
    }

    pub(super) fn lesson_hint(&mut self) -> Option<Event> {
        self.tip = None;
        let way = self.exercise()?.way(&self.game)?;
        Some(Event::Hinted { press: way.lit().next()?, to_go: way.total() })
    }
}
