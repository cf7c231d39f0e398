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
use crate::engine::life::session::{Command, Destination, Edit, Event, Refusal, Remainder, Session, Snapshot, Source};
use crate::engine::life::{AnyPattern, Bounds, Budget, Format, Grid};
use crate::engine::text::sentence;
use crate::profile::life::{Drawings, Lineage, OtherDrawing, SavedUniverse, Unencoded, Viewpoint};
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
    /// Finds what stays behind when spaceships escape.
    Remainder,
    Pattern {
        area: Option<Bounds>,
        reply: Reply<Result<AnyPattern, Refusal>>,
    },
}

impl Request {
    /// The memory of the cells that it holds, unless keys wait for it anyway.
    fn bytes(&self) -> usize {
        if let Self::Apply(Command::Edit(Edit::Stamp { added, .. })) = self { added.cells.memory() } else { 0 }
    }
}

pub enum UniverseSource {
    New(Source),
    Saved(Box<SavedUniverse>),
}

#[derive(Clone, Copy, Default)]
pub struct AfterOpening {
    /// How the view moves once the pattern has been fitted.
    pub framing: Framing,
    /// The generations a second that suit it, if that is known.
    pub rate: Option<u32>,
    pub runs: bool,
}

pub enum WorkerEvent {
    /// With the player's viewpoint in it, if it was saved.
    Opened {
        lineage: Lineage,
        about: Arc<AnyPattern>,
        viewpoint: Option<Viewpoint>,
        then: AfterOpening,
    },
    /// There is a new start after a death, or one has been undone.
    OtherDrawing {
        lineage: Lineage,
        about: Arc<AnyPattern>,
        is_last_kept: bool,
    },
    /// A save that does not fit in memory, and why.
    TooLarge(Box<SavedUniverse>, String),
    Session(Event),
    Failed(String),
    Remainder(Result<Option<Remainder>, String>),
    Copied {
        cells: Arc<FloatingCells>,
        rle: Option<String>,
        cut: bool,
    },
    ToSave(Result<Box<Unencoded>, Refusal>),
}

pub struct Worker {
    session: Session,
    drawings: Drawings,
    events: Vec<WorkerEvent>,
}

impl Worker {
    /// Has the session keep what the view will show of the past.
    fn attend_to(&mut self, ViewRequest { view, shows_trails, .. }: &ViewRequest) {
        self.session.births_window = view.births_window();
        if *shows_trails {
            self.session.trails.get_or_insert_default().focus = view.centre.clone();
        } else {
            self.session.trails = None;
        }
    }

    /// `control` gives the request up. `interrupt` only pauses a run, whose rest is then returned.
    fn serve(&mut self, request: Request, view: &View, control: &Control, interrupt: &Control) -> Option<Request> {
        let outcome = match request {
            _ if control.is_cancelled() => Ok(()),
            Request::Apply(Command::Go(to)) => return self.go(to, control, interrupt),
            Request::Apply(command) => self.edit(command, view, control),
            Request::Open { source, id, leaving, then } => self.open(source, id, leaving, then, control),
            Request::Copy { area, cut } => self.copy(area, cut, control),
            Request::Remainder => {
                let found = self.session.remainder(control).map_err(sentence);
                self.events.extend((!control.is_cancelled()).then_some(WorkerEvent::Remainder(found)));
                Ok(())
            }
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

    fn edit(&mut self, command: Command, view: &View, control: &Control) -> Result<(), String> {
        let viewpoint = Viewpoint { centre: view.centre.clone(), zoom: view.zoom.level(), cursor: view.centre.clone() };
        let (events, other) = self.drawings.edit(&mut self.session, command, viewpoint, control).map_err(sentence)?;
        self.events.extend(events.into_iter().map(WorkerEvent::Session));
        if let Some(OtherDrawing { dead }) = other {
            let (lineage, about, is_last_kept) =
                (self.drawings.lineage(), self.session.about().clone(), dead.is_some());
            self.events.extend(dead.map(|dead| WorkerEvent::ToSave(Ok(dead))));
            self.events.push(WorkerEvent::OtherDrawing { lineage, about, is_last_kept });
        }
        Ok(())
    }

    fn go(&mut self, to: Destination, control: &Control, interrupt: &Control) -> Option<Request> {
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
        if self.session.is_edited() {
            self.save(leaving);
        }
        let (origin, viewpoint) = match source {
            UniverseSource::New(source) => {
                self.apply(Command::Open(source), control)?;
                (None, None)
            }
            UniverseSource::Saved(saved) => {
                if let Some(reason) = saved.resume(&mut self.session, control)? {
                    self.events.push(WorkerEvent::TooLarge(saved, reason));
                    return Ok(());
                }
                (Some(saved.as_origin()), Some(saved.viewpoint()))
            }
        };
        let (lineage, about) = (Lineage::new(id, origin), self.session.about().clone());
        self.drawings = Drawings::new(lineage);
        self.events.push(WorkerEvent::Opened { lineage, about, viewpoint, then });
        Ok(())
    }

    fn copy(&mut self, area: Option<Bounds>, cut: bool, control: &Control) -> Result<(), String> {
        let AnyPattern { cells, rule, generation, .. } =
            self.session.pattern(area.as_ref(), control).map_err(sentence)?;
        let (resources, copied) = (self.session.resources(), Snapshot { cells, rule, generation });
        let rle = clipboard_text(&copied, resources.budget(control));
        let cells = Arc::new(FloatingCells::new(copied, resources, control)?);
        if let Some(area) = area.filter(|_| cut) {
            self.apply(Command::Edit(Edit::Clear(area)), control)?;
        }
        self.events.push(WorkerEvent::Copied { cells, rle, cut });
        Ok(())
    }

    fn save(&mut self, viewpoint: Viewpoint) {
        self.events.push(WorkerEvent::ToSave(self.drawings.save(&mut self.session, viewpoint)));
    }
}

/// The cells as RLE, unless that is too long.
fn clipboard_text(copied: &Snapshot, budget: Budget) -> Option<String> {
    let Bounds { x, y, .. } =
        copied.cells.bounds().filter(|_| copied.cells.population() <= LONGEST_CLIPBOARD.into())?;
    let (cells, rule) = match copied.rule.fitted_to(Grid::Plane) {
        Ok(on_plane) => (copied.cells.shifted(&-x, &-y, budget).ok()?, on_plane),
        Err(_) => (copied.cells.clone(), copied.rule.clone()),
    };
    let pattern = AnyPattern { generation: copied.phase(), ..AnyPattern::new(cells, rule) };
    let options = WriteOptions { most_bytes: LONGEST_CLIPBOARD, budget, ..WriteOptions::default() };
    Some(formats::write(&pattern, Format::Rle, options).ok()?.text)
}
