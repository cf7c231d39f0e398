//! The owner of the universe. It obeys commands in order, away from the thread that reads keys, and answers with news
//! and a picture of the window.

mod edit;
mod history;
mod saving;
mod travel;

use std::sync::Arc;

pub use self::edit::Edit;
use self::history::{History, Moment, Timeline};
use self::saving::Print;
pub use self::saving::{Draft, Place};
use self::travel::Watch;
pub use self::travel::{Destination, Outlook};
use super::stamp::Stamp;
use super::view::{Aim, Point, View};
use crate::engine::Control;
use crate::engine::life::soup::Soup;
use crate::engine::life::universe::{Bitmap, Window};
use crate::engine::life::{BigUint, Bounds, Options, Pattern, Rule, Torus, Universe, UniverseError};
use crate::profile::life::SavedUniverse;
use crate::profile::statistics::GameId;

pub enum Command {
    /// `place` is where the player was in the universe that this one replaces.
    Open {
        source: Source,
        id: GameId,
        place: Place,
    },
    /// It is given up once `journey` is cancelled.
    Travel {
        to: Destination,
        journey: Control,
    },
    Edit(Edit),
    Undo,
    Redo,
    /// Without an area, these two take everything.
    Copy(Option<Bounds>),
    Snapshot(Option<Bounds>),
}

pub enum Source {
    Pattern(Pattern),
    /// Under the rule in force.
    Soup(Soup),
    Empty,
    Saved(Box<SavedUniverse>),
}

pub enum News {
    /// With the player's place in it, if it was saved.
    Opened {
        about: Arc<Pattern>,
        place: Option<Place>,
    },
    Said(String),
    /// Running should stop, for this reason.
    Stopped(String),
    Failed(String),
    Copied {
        stamp: Arc<Stamp>,
        rle: Option<String>,
    },
    Snapshot(Pattern),
    Drafted(Arc<Draft>),
}

/// All that the screen draws of the universe.
pub struct Picture {
    pub id: GameId,
    pub view: View,
    pub live: Bitmap,
    /// The middle of the window one generation earlier, cell by cell.
    pub before: Option<Arc<(Window, Bitmap)>>,
    pub generation: BigUint,
    pub population: BigUint,
    pub bounds: Option<Bounds>,
    pub rule: Rule,
    pub outlook: Outlook,
}

pub struct Worker {
    universe: Universe,
    options: Options,
    /// The name and comments.
    about: Arc<Pattern>,
    id: GameId,
    is_edited: bool,
    history: History,
    /// The universe's own cells, if they have not changed since they were last taken.
    present: Option<Moment>,
    before: Option<Arc<(Window, Bitmap)>>,
    watch: Watch,
    /// Those of the last save.
    prints: Vec<Arc<Print>>,
    news: Vec<News>,
}

impl Worker {
    /// An empty plane.
    pub fn new(options: Options, id: GameId) -> Result<Self, UniverseError> {
        Ok(Self {
            universe: Universe::with_options(&Pattern::default(), options)?,
            options,
            about: Arc::default(),
            id,
            is_edited: false,
            history: History::new(Timeline::default(), Self::history_budget(options)),
            present: None,
            before: None,
            watch: Watch::default(),
            prints: Vec::new(),
            news: Vec::new(),
        })
    }

    fn history_budget(options: Options) -> usize {
        options.max_memory / 8
    }

    /// Returns what is left of a journey that `interrupt` has cut short.
    pub fn obey(&mut self, command: Command, view: &View, interrupt: &Control) -> Option<Command> {
        let done = match command {
            Command::Travel { journey, .. } if journey.is_cancelled() => Ok(()),
            Command::Travel { to, journey } => match self.travel(to, view, interrupt) {
                Ok(rest) => return rest.map(|to| Command::Travel { to, journey }),
                Err(reason) => {
                    journey.cancel();
                    Err(reason)
                }
            },
            Command::Open { source, id, place } => self.open(source, id, &place),
            Command::Edit(edit) => self.edit(edit),
            Command::Undo => self.undo(false),
            Command::Redo => self.undo(true),
            Command::Copy(area) => self.copy(area.as_ref()),
            Command::Snapshot(area) => self.part(area.as_ref()).map(|part| self.news.push(News::Snapshot(part))),
        };
        self.news.extend(done.err().map(News::Failed));
        None
    }

    pub fn take_news(&mut self) -> Vec<News> {
        std::mem::take(&mut self.news)
    }

    pub fn picture(&self, mut view: View, aim: Aim) -> Picture {
        let (bounds, rule) = (self.universe.bounds(), self.universe.rule());
        // A pattern on a small torus soon spreads over all of it.
        let is_subject = |torus: &Torus| aim == Aim::Fit && (bounds.is_none() || torus.width.max(torus.height) <= 256);
        let torus = rule.torus().filter(is_subject).map(Torus::bounds);
        match torus.as_ref().or(bounds.as_ref()) {
            Some(area) => view.take_aim(aim, area),
            None if aim == Aim::Fit => (view.centre, view.zoom) = (Point::default(), view.drawing_zoom()),
            None => {}
        }
        Picture {
            id: self.id,
            live: self.universe.window(&view.window()),
            view,
            before: self.before.clone(),
            generation: self.universe.generation().clone(),
            population: self.universe.population(),
            bounds,
            rule,
            outlook: self.watch.outlook,
        }
    }

    fn present(&mut self) -> Moment {
        Self::moment(&mut self.present, &self.universe)
    }

    fn moment(known: &mut Option<Moment>, universe: &Universe) -> Moment {
        let taken =
            || Moment { cells: universe.cells(), rule: universe.rule(), generation: universe.generation().clone() };
        known.get_or_insert_with(taken).clone()
    }

    fn pattern(&self, Moment { cells, rule, generation }: Moment) -> Pattern {
        Pattern { cells, rule, generation, ..Pattern::clone(&self.about) }
    }

    /// Makes `moment` the present, or else leaves everything as it was.
    fn show(&mut self, moment: &Moment) -> Result<(), String> {
        let shown = if moment.rule == self.universe.rule() {
            self.universe.replace(&moment.cells, moment.generation.clone(), &Control::new())
        } else {
            Universe::with_options(&self.pattern(moment.clone()), self.options).map(|universe| self.universe = universe)
        };
        shown.map_err(super::sentence)?;
        (self.present, self.before, self.watch) = (Some(moment.clone()), None, Watch::default());
        Ok(())
    }
}
