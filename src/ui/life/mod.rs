//! The Life screen.
//!
//! The screen holds the view and the player's tools, so moving never waits. The universe belongs to a [`worker`],
//! which gets requests and gives pictures.

mod actions;
mod answers;
mod canvas;
mod census;
mod dialogs;
mod editing;
mod floating;
mod footer;
mod help_pages;
mod pasting;
mod picture;
mod plot;
mod pointing;
pub mod puzzle;
mod saver;
mod screen;
pub mod screensaver;
mod search;
mod speed;
mod state_looks;
mod status;
#[cfg(test)]
mod tests;
mod thumbnail;
mod view;
mod why;
mod worker;
mod zooming;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use ratatui::layout::Size;

pub use self::actions::LifeAction;
use self::census::Inspection;
use self::dialogs::Choice;
pub use self::dialogs::{CensusAction, PickerAction};
use self::floating::FloatingCells;
use self::pasting::Pasted;
pub use self::picture::picture;
use self::pointing::Drag;
use self::saver::Saver;
use self::search::Bookmark;
pub use self::search::SearchAction;
use self::speed::Speed;
use self::status::Sparkline;
use self::view::{Framing, View};
use self::worker::{AfterOpening, Picture, Request, UniverseSource, ViewRequest, WorkerHandle};
use super::Context;
use super::pending::Pending;
use crate::engine::Control;
use crate::engine::life::formats::Reading;
use crate::engine::life::population_log::{Count, PopulationLog};
use crate::engine::life::rule::CellState;
use crate::engine::life::session::{Command, Destination, Edit, Resources, Session, Source};
use crate::engine::life::{AnyPattern, AnyRule, Point, library};
use crate::engine::text::sentence;
use crate::profile::Profile;
use crate::profile::life::{Lineage, UNIVERSES, Viewpoint};

/// Keys typed this soon after a jump wait for it. Later ones stop it.
const TYPING_AHEAD: Duration = Duration::from_millis(250);
/// While the pattern runs, the cursor shows for this long after it is used.
const CURSOR_LINGERS: Duration = Duration::from_secs(2);

/// Opens the screen on a pattern, or else on the last universe, perhaps under another rule.
pub fn open(pattern: Option<Reading>, rule: Option<AnyRule>, cx: &mut Context) {
    open_awaiting(Pending::default(), pattern, rule, cx);
}

/// Opens the soup search, over the last universe.
pub fn open_search(rule: AnyRule, cx: &mut Context) {
    let (reply, choice) = super::pending::channel();
    open_awaiting(choice, None, None, cx);
    search::open(Bookmark::new(rule), reply, cx);
}

fn open_awaiting(choice: Pending<Choice>, pattern: Option<Reading>, rule: Option<AnyRule>, cx: &mut Context) {
    let session = match Session::new(resources(cx)) {
        Ok(session) => session,
        Err(error) => return cx.warn(sentence(error)),
    };
    let wanted = ViewRequest::new(View::new(plane_size(cx.room, 0), cx.theme.glyphs), Framing::Fit);
    let mut life = Life {
        log: session.log().clone(),
        worker: WorkerHandle::new(session, wanted.clone(), cx),
        wanted,
        picture: None,
        progress: None,
        lineage: None,
        about: Arc::default(),
        sparkline: Sparkline::default(),
        cursor: Point::default(),
        cursor_used: None,
        tool: Tool::Cursor,
        drag: None,
        state: 1,
        clipboard: None,
        speed: Speed::of(cx.profile.settings.life.speed),
        own_speed: None,
        next_frame: None,
        steps: QueuedSteps::default(),
        stored: cx.load(vec![UNIVERSES.any()]),
        resuming: pattern.is_none().then_some(Resuming { rule }),
        awaited: None,
        choice,
        inspection: None,
        way_back: None,
        to_float: Pending::default(),
        framing_after_fit: Framing::Stay,
        has_just_fitted: false,
        saver: Saver::new(resources(cx)),
        why_rows: 0,
        plot_rows: None,
        is_welcoming: false,
        now: cx.clock.now,
    };
    if let Some(reading) = pattern {
        life.open_reading(reading, cx);
    }
    cx.open(life);
}

fn resources(cx: &Context) -> Resources {
    cx.profile.settings.life.resources(cx.limits())
}

/// A job that panicked has ended the program already.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What the border, the status line and so many rows of panels leave.
fn plane_size(room: Size, panel_rows: u16) -> Size {
    Size::new(room.width.saturating_sub(2), room.height.saturating_sub(3 + panel_rows))
}

struct Life {
    worker: WorkerHandle,
    wanted: ViewRequest,
    picture: Option<Picture>,
    log: PopulationLog,
    /// How far a long jump has come since the picture.
    progress: Option<Count>,
    /// That of the universe on the screen.
    lineage: Option<Lineage>,
    /// The name and comments.
    about: Arc<AnyPattern>,
    sparkline: Sparkline,
    cursor: Point,
    /// When the cursor was last moved or drawn with, unless time has been moved on since.
    cursor_used: Option<Instant>,
    tool: Tool,
    drag: Option<Drag>,
    /// What drawing puts a cell in. It is never 0.
    state: CellState,
    clipboard: Option<Arc<FloatingCells>>,
    speed: Speed,
    /// The player's speed, while a showpiece runs at the one that suits it.
    own_speed: Option<Speed>,
    /// Set while running.
    next_frame: Option<Instant>,
    steps: QueuedSteps,
    /// The saved universes, on their way from the disk.
    stored: Pending<Profile>,
    resuming: Option<Resuming>,
    /// Gives up the request that later keys wait for.
    awaited: Option<Control>,
    /// From the dialog that is open.
    choice: Pending<Choice>,
    inspection: Option<Inspection>,
    /// To the search, from a soup that it found.
    way_back: Option<Bookmark>,
    to_float: Pending<Result<Pasted, String>>,
    framing_after_fit: Framing,
    /// The last key fitted the whole pattern.
    has_just_fitted: bool,
    saver: Saver,
    /// Under the plane, for the sentence of the "why" view.
    why_rows: u16,
    /// Under that, if the plot is shown.
    plot_rows: Option<u16>,
    is_welcoming: bool,
    now: Instant,
}

enum Tool {
    Cursor,
    Pen,
    /// From this corner to the cursor.
    Selecting(Point),
    /// With whether the cells bring the rule that they were made for, as those from outside do.
    Floating(Arc<FloatingCells>, bool),
}

/// The last universe is to be opened once it has been read.
struct Resuming {
    /// Replaces its rule.
    rule: Option<AnyRule>,
}

/// All the steps, frames and jumps that the worker has been sent and has not finished.
#[derive(Default)]
struct QueuedSteps {
    control: Control,
    began: Option<Instant>,
}

impl Life {
    fn is_running(&self) -> bool {
        self.next_frame.is_some()
    }

    /// It would only be in the way of a pattern that is being watched.
    fn shows_cursor(&self) -> bool {
        let is_in_use = !matches!(self.tool, Tool::Cursor) || self.wanted.shows_why;
        !self.is_running() || is_in_use || self.cursor_used.is_some_and(|used| self.now < used + CURSOR_LINGERS)
    }

    /// Between the plane and the status line.
    fn panel_rows(&self) -> u16 {
        self.why_rows + self.plot_rows.unwrap_or(0)
    }

    fn rule(&self) -> AnyRule {
        self.picture.as_ref().map(|picture| picture.rule.clone()).unwrap_or_default()
    }

    fn viewpoint(&self) -> Viewpoint {
        let View { centre, zoom, .. } = &self.wanted.view;
        Viewpoint { centre: centre.clone(), zoom: zoom.level(), cursor: self.cursor.clone() }
    }

    fn go(&mut self, to: Destination) {
        if self.steps.control.is_cancelled() {
            self.steps = QueuedSteps::default();
        }
        self.steps.began.get_or_insert(self.now);
        self.worker.send(Request::Apply(Command::Go(to)), self.steps.control.clone());
    }

    fn stop_steps(&mut self) {
        if self.steps.began.is_some() {
            std::mem::take(&mut self.steps).control.cancel();
            self.worker.interrupt();
            self.saver.note_change();
        }
    }

    fn pause(&mut self) {
        if self.next_frame.take().is_some() {
            self.stop_steps();
            self.saver.note_change();
        }
    }

    fn is_jumping(&self) -> bool {
        self.steps.began.is_some_and(|began| began + TYPING_AHEAD <= self.now)
    }

    /// Makes sure that the next request is not stuck behind a long run or jump.
    fn stop_long_steps(&mut self, cx: &mut Context) {
        if self.is_running() {
            self.stop_steps();
        } else if self.is_jumping() {
            self.stop_steps();
            cx.tell("The jump is stopped.");
        }
    }

    /// The command is carried out even if the screen closes first.
    fn apply(&mut self, command: Command, cx: &mut Context) {
        self.stop_long_steps(cx);
        self.worker.send(Request::Apply(command), Control::new());
        self.saver.note_change();
    }

    fn edit(&mut self, edit: Edit, cx: &mut Context) {
        self.apply(Command::Edit(edit), cx);
    }

    /// Later keys wait for it, as the states and the edges that they meet depend on it.
    fn change_rule(&mut self, rule: AnyRule, cx: &mut Context) {
        if let Tool::Floating(_, brings_rule) = &mut self.tool {
            *brings_rule = false;
        }
        if rule.grid != self.rule().grid && rule.grid.bounds().is_some() {
            self.fit(false);
        }
        self.edit(Edit::Rule(rule), cx);
        self.awaited.get_or_insert_default();
    }

    /// Later keys wait until the worker has answered.
    fn send_and_wait(&mut self, request: Request) {
        self.worker.send(request, self.awaited.get_or_insert_default().clone());
    }

    fn open_source(&mut self, source: UniverseSource, then: AfterOpening, cx: &mut Context) {
        self.way_back = None;
        self.pause();
        self.stop_steps();
        self.send_and_wait(Request::Open { source, id: cx.new_game_id(), leaving: self.viewpoint(), then });
    }

    fn open_reading(&mut self, Reading { pattern, warnings }: Reading, cx: &mut Context) {
        for warning in warnings {
            cx.warn(sentence(warning));
        }
        let entry = library::entry_of(&pattern);
        if let Some(entry) = entry {
            cx.tell(format!("{}.", entry.about));
        }
        let rate = entry.and_then(|entry| entry.claim.rate());
        let then = AfterOpening { framing: Framing::suiting(&pattern), rate, runs: false };
        self.open_source(UniverseSource::New(Source::Pattern(pattern)), then, cx);
    }
}
