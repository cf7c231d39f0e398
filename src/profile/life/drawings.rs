//! Which save a session's universe belongs in. Each drawing has its own, so a new start does not write over one that died.

use super::{Lineage, Revision, SavedUniverse, Unencoded, Viewpoint};
use crate::engine::Control;
use crate::engine::life::session::{Command, Event, Refusal, Session, Source};
use crate::engine::life::{BudgetError, UniverseError};
use crate::engine::text::sentence;

pub struct Drawings {
    /// That of the session's first drawing, from which those of the later ones follow.
    opened: Lineage,
    present: Lineage,
}

/// There is a new start after a death, or one has been undone.
pub struct OtherDrawing {
    /// The one that died, if it is to be kept.
    pub dead: Option<Box<Unencoded>>,
}

impl Drawings {
    /// For a universe that has just been opened.
    pub fn new(opened: Lineage) -> Self {
        Self { opened, present: opened }
    }

    pub fn lineage(&self) -> Lineage {
        self.present
    }

    /// Carries out an edit, an undo or a redo.
    pub fn edit(
        &mut self,
        session: &mut Session,
        command: Command,
        viewpoint: Viewpoint,
        control: &Control,
    ) -> Result<(Vec<Event>, Option<OtherDrawing>), Refusal> {
        let before = session.drawing_number();
        let dead = if session.universe().is_empty() { session.state(control).ok() } else { None };
        let events = session.apply(command, control)?;
        let number = session.drawing_number();
        if number == before {
            return Ok((events, None));
        }
        let kept = dead.filter(|dead| dead.is_edited && number > before);
        let dead = kept.map(|state| Box::new(Unencoded { lineage: self.present, state, viewpoint }));
        let undone = (number < before).then_some(self.present.id);
        self.present = Lineage { undone, ..(0..number).fold(self.opened, |lineage, _| lineage.next()) };
        Ok((events, Some(OtherDrawing { dead })))
    }

    /// A save is never given up, as the player's work would go with it.
    pub fn save(&self, session: &mut Session, viewpoint: Viewpoint) -> Result<Box<Unencoded>, Refusal> {
        Ok(Box::new(Unencoded { lineage: self.present, state: session.state(&Control::new())?, viewpoint }))
    }
}

impl SavedUniverse {
    /// Opens it in this session. If the save is sound but too large to open, says why.
    pub fn resume(&self, session: &mut Session, control: &Control) -> Result<Option<String>, String> {
        let state = match self.state(session.resources().resuming_budget(control)) {
            Ok(state) => Box::new(state),
            Err(error) => {
                return match error.budget_error() {
                    None | Some(BudgetError::Cancelled) => Err(format!("That save is damaged: {error}.")),
                    Some(cause) => Ok(Some(cause.to_string())),
                };
            }
        };
        match session.apply(Command::Open(Source::Resumed(state)), control) {
            Err(Refusal::Universe(cause @ UniverseError::OutOfMemory { .. })) => Ok(Some(cause.to_string())),
            outcome => outcome.map(|_| None).map_err(sentence),
        }
    }

    /// What to store so that no copy drops it, unless it is marked already.
    pub fn marked_too_large(self) -> Option<Revision> {
        let lineage = Lineage::new(self.id, None);
        (!self.too_large).then_some(Revision { lineage, saved: Self { too_large: true, ..self } })
    }
}
