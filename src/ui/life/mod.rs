//! The Life screen.
//!
//! The screen holds the view and the player's tools, so moving never waits. The universe belongs to a [`worker`],
//! which gets commands and gives pictures through a [`link`].

mod actions;
mod canvas;
mod dialogs;
mod editing;
mod lessons;
mod link;
mod news;
mod picture;
mod saver;
mod screen;
mod speed;
mod stamp;
mod status;
#[cfg(test)]
mod tests;
mod view;
mod worker;

use std::sync::Arc;
use std::time::{Duration, Instant};

use ratatui::layout::Size;

pub use self::actions::Act;
use self::dialogs::Choice;
pub use self::dialogs::PickerAct;
use self::link::{Link, Wish};
pub use self::picture::picture;
use self::saver::Saver;
use self::speed::Speed;
use self::stamp::Stamp;
use self::status::{Sparkline, shortened};
use self::view::{Aim, Point, View, Zoom};
use self::worker::{Command, Destination, Edit, Picture, Place, Source, Worker};
use super::Context;
use super::files::{FolderEntry, Found};
use super::pending::Pending;
use crate::engine::Control;
use crate::engine::life::formats::Reading;
use crate::engine::life::library;
use crate::engine::life::{Options, Pattern, Rule};
use crate::engine::text::sentence;
use crate::profile::Profile;
use crate::profile::life::UNIVERSES;

/// Keys typed this soon after a jump wait for it. Later ones stop it.
const TYPING_AHEAD: Duration = Duration::from_millis(250);

/// Opens the screen on a pattern, or else on the last universe, perhaps under another rule.
pub fn open(pattern: Option<Reading>, rule: Option<Rule>, cx: &mut Context) {
    let options = engine_options(cx);
    let worker = match Worker::new(options, cx.new_game_id()) {
        Ok(worker) => worker,
        Err(error) => return cx.warn(sentence(error)),
    };
    let mut view =
        View { centre: Point::default(), zoom: Zoom::DRAWING, size: plane_size(cx.room), glyphs: cx.theme.glyphs };
    view.zoom = view.drawing_zoom();
    let wish = Wish { view, aim: Aim::Fit };
    let mut life = Life {
        link: Link::new(worker, wish.clone()),
        wish,
        picture: None,
        about: Arc::default(),
        sparkline: Sparkline::default(),
        cursor: Point::default(),
        tool: Tool::Cursor,
        clipboard: None,
        speed: Speed::of(cx.profile.settings.life.speed),
        next_frame: None,
        journey: Journey::default(),
        stored: Some(cx.load(vec![UNIVERSES.any()])),
        wait: Some(Wait::Resuming(rule)),
        choice: None,
        stamp: None,
        aim_after_fit: Aim::Stay,
        saver: Saver::default(),
        is_welcoming: false,
        now: cx.clock.now,
    };
    pattern.into_iter().for_each(|reading| life.open_reading(reading, cx));
    cx.open(life);
}

fn engine_options(cx: &Context) -> Options {
    let options = Options {
        max_memory: (cx.profile.settings.life.max_memory as usize).saturating_mul(1 << 20),
        ..Options::default()
    };
    options.within(cx.limits())
}

/// What the border and the status line leave.
fn plane_size(room: Size) -> Size {
    Size::new(room.width.saturating_sub(2), room.height.saturating_sub(3))
}

struct Life {
    link: Link,
    wish: Wish,
    picture: Option<Picture>,
    /// The name and comments.
    about: Arc<Pattern>,
    sparkline: Sparkline,
    cursor: Point,
    tool: Tool,
    clipboard: Option<Arc<Stamp>>,
    speed: Speed,
    /// Set while running.
    next_frame: Option<Instant>,
    journey: Journey,
    /// The saved universes, on their way from the disk.
    stored: Option<Pending<Profile>>,
    wait: Option<Wait>,
    /// From the dialog that is open.
    choice: Option<Pending<Choice>>,
    /// What will float, once it is made.
    stamp: Option<Pending<Result<editing::Made, String>>>,
    aim_after_fit: Aim,
    saver: Saver,
    is_welcoming: bool,
    now: Instant,
}

enum Tool {
    Cursor,
    Pen,
    /// From this corner to the cursor.
    Selecting(Point),
    Floating(Arc<Stamp>),
}

/// What later keys have to wait for.
enum Wait {
    /// The last universe, which then gets this rule.
    Resuming(Option<Rule>),
    Opening {
        aim: Aim,
        runs: bool,
    },
    Copying {
        cut: bool,
    },
    Identifying {
        selection: bool,
    },
    Writing,
}

/// All the travel that the worker has been told of and has not finished.
#[derive(Default)]
struct Journey {
    control: Control,
    began: Option<Instant>,
}

impl Life {
    fn is_running(&self) -> bool {
        self.next_frame.is_some()
    }

    fn rule(&self) -> Rule {
        self.picture.as_ref().map(|picture| picture.rule).unwrap_or_default()
    }

    fn place(&self) -> Place {
        Place { centre: self.wish.view.centre.clone(), zoom: self.wish.view.zoom, cursor: self.cursor.clone() }
    }

    fn travel(&mut self, to: Destination) {
        if self.journey.control.is_cancelled() {
            self.journey = Journey::default();
        }
        self.journey.began.get_or_insert(self.now);
        self.link.send(Command::Travel { to, journey: self.journey.control.clone() });
    }

    fn stop_travelling(&mut self) {
        if self.journey.began.is_some() {
            std::mem::take(&mut self.journey).control.cancel();
            self.link.interrupt();
            self.saver.note_change();
        }
    }

    fn pause(&mut self) {
        if self.next_frame.take().is_some() {
            self.stop_travelling();
            self.saver.note_change();
        }
    }

    fn is_jumping(&self) -> bool {
        self.journey.began.is_some_and(|began| began + TYPING_AHEAD <= self.now)
    }

    /// Makes sure that the next command is not stuck behind a long journey.
    fn make_way(&mut self, cx: &mut Context) {
        if self.is_running() {
            self.stop_travelling();
        } else if self.is_jumping() {
            self.stop_travelling();
            cx.tell("The jump is stopped.");
        }
    }

    fn send(&mut self, command: Command, cx: &mut Context) {
        self.make_way(cx);
        self.link.send(command);
    }

    fn edit(&mut self, edit: Edit, cx: &mut Context) {
        self.send(Command::Edit(edit), cx);
        self.saver.note_change();
    }

    fn open_source(&mut self, source: Source, aim: Aim, runs: bool, cx: &mut Context) {
        self.pause();
        self.stop_travelling();
        self.link.send(Command::Open { source, id: cx.new_game_id(), place: self.place() });
        self.wait = Some(Wait::Opening { aim, runs });
    }

    fn open_reading(&mut self, Reading { pattern, warnings }: Reading, cx: &mut Context) {
        for warning in warnings {
            cx.warn(sentence(warning));
        }
        library::entry_of(&pattern).inspect(|entry| cx.tell(format!("{}.", entry.about)));
        let aim = Aim::suiting(&pattern);
        self.open_source(Source::Pattern(pattern), aim, false, cx);
    }
}
