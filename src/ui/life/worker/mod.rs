//! The owner of the session. It serves requests in order, away from the thread that reads keys, and answers with events
//! and a picture of the window.

mod handle;
mod picture;

use std::sync::Arc;

pub use self::handle::{Answer, WorkerHandle};
pub use self::picture::{Picture, ViewRequest};
use super::floating::FloatingCells;
use super::view::{Framing, View};
use crate::engine::Control;
use crate::engine::life::formats::{self, WriteOptions};
use crate::engine::life::session::{Command, Destination, Edit, Event, Refusal, Session, Source};
use crate::engine::life::{Bounds, Format, Pattern};
use crate::engine::text::sentence;
use crate::profile::life::{SavedUniverse, Unencoded, Viewpoint};
use crate::profile::statistics::GameId;
use crate::ui::pending::Reply;

/// Terminals drop or refuse a longer clipboard.
const LONGEST_CLIPBOARD: usize = 500_000;

/// Without an area, `Copy` and `Pattern` take everything.
pub enum Request {
    /// `leaving` is where the player was in the universe that this one replaces.
    Open {
        source: UniverseSource,
        id: GameId,
        leaving: Viewpoint,
        then: AfterOpening,
    },
    Apply(Command),
    Copy {
        area: Option<Bounds>,
        cut: bool,
    },
    Pattern {
        area: Option<Bounds>,
        reply: Reply<Result<Pattern, Refusal>>,
    },
}

pub enum UniverseSource {
    New(Source),
    Saved(Box<SavedUniverse>),
}

#[derive(Clone, Copy, Default)]
pub struct AfterOpening {
    /// How the view moves once the pattern has been fitted.
    pub framing: Framing,
    pub runs: bool,
}

pub enum WorkerEvent {
    /// With the player's viewpoint in it, if it was saved.
    Opened {
        id: GameId,
        about: Arc<Pattern>,
        viewpoint: Option<Viewpoint>,
        then: AfterOpening,
    },
    Session(Event),
    Failed(String),
    Copied {
        cells: Arc<FloatingCells>,
        rle: Option<String>,
        cut: bool,
    },
    ToSave(Box<Unencoded>),
}

pub struct Worker {
    session: Session,
    id: GameId,
    events: Vec<WorkerEvent>,
}

impl Worker {
    /// `control` gives the request up. `interrupt` only pauses a run, whose rest is then returned.
    fn serve(&mut self, request: Request, view: &View, control: &Control, interrupt: &Control) -> Option<Request> {
        let outcome = match request {
            _ if control.is_cancelled() => Ok(()),
            Request::Apply(Command::Go(to)) => return self.go(to, view, control, interrupt),
            Request::Apply(command) => self.apply(command, control),
            Request::Open { source, id, leaving, then } => self.open(source, id, leaving, then, control),
            Request::Copy { area, cut } => self.copy(area, cut, control),
            Request::Pattern { area, reply } => {
                reply.send(self.session.pattern(area.as_ref(), reply.control()));
                Ok(())
            }
        };
        self.events.extend(outcome.err().filter(|_| !control.is_cancelled()).map(WorkerEvent::Failed));
        None
    }

    fn apply(&mut self, command: Command, control: &Control) -> Result<(), String> {
        let events = self.session.apply(command, control).map_err(sentence)?;
        self.events.extend(events.into_iter().map(WorkerEvent::Session));
        Ok(())
    }

    fn go(&mut self, to: Destination, view: &View, control: &Control, interrupt: &Control) -> Option<Request> {
        self.session.births_window = view.births_window();
        if let Err(reason) = self.apply(Command::Go(to), interrupt) {
            // The steps that wait behind this one share its control, and would fail too.
            control.cancel();
            self.events.push(WorkerEvent::Failed(reason));
        }
        match self.events.pop_if(|event| matches!(event, WorkerEvent::Session(Event::Interrupted(_))))? {
            WorkerEvent::Session(Event::Interrupted(target)) => {
                Some(Request::Apply(Command::Go(Destination::Generation(target))))
            }
            _ => None,
        }
    }

    fn open(
        &mut self,
        source: UniverseSource,
        id: GameId,
        leaving: Viewpoint,
        then: AfterOpening,
        control: &Control,
    ) -> Result<(), String> {
        let (source, id, viewpoint) = match source {
            UniverseSource::New(source) => (source, id, None),
            UniverseSource::Saved(saved) => {
                let state = saved.state(self.session.resources().budget(control));
                let state = state.map_err(|error| format!("That save is damaged: {error}."))?;
                (Source::Resumed(Box::new(state)), saved.id, Some(saved.viewpoint()))
            }
        };
        if self.session.is_edited() {
            self.save(leaving);
        }
        self.apply(Command::Open(source), control)?;
        self.id = id;
        self.events.push(WorkerEvent::Opened { id, about: self.session.about().clone(), viewpoint, then });
        Ok(())
    }

    fn copy(&mut self, area: Option<Bounds>, cut: bool, control: &Control) -> Result<(), String> {
        let Pattern { cells, rule, .. } = self.session.pattern(area.as_ref(), control).map_err(sentence)?;
        let resources = self.session.resources();
        let options = WriteOptions { most_bytes: LONGEST_CLIPBOARD, budget: resources.budget(control) };
        let small = (cells.population() <= LONGEST_CLIPBOARD.into()).then(|| cells.at_origin(options.budget).ok());
        let write = |cells| formats::write(&Pattern::new(cells, rule.on(None)), Format::Rle, options).ok();
        let rle = small.flatten().and_then(write).map(|written| written.text);
        let cells = Arc::new(FloatingCells::new(&cells, resources, control)?);
        if let Some(area) = area.filter(|_| cut) {
            self.apply(Command::Edit(Edit::Clear(area)), control)?;
        }
        self.events.push(WorkerEvent::Copied { cells, rle, cut });
        Ok(())
    }

    /// A save is never given up, as the player's work would go with it.
    fn save(&mut self, viewpoint: Viewpoint) {
        self.events.push(match self.session.state(&Control::new()) {
            Ok(state) => WorkerEvent::ToSave(Box::new(Unencoded { id: self.id, state, viewpoint })),
            Err(refusal) => WorkerEvent::Failed(format!("Not saved: {refusal}.")),
        });
    }
}
