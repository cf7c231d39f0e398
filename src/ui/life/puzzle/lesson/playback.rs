//! A try that runs where its board was: on the board while it stays inside, and on the open plane after that.

use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::engine::life::puzzle::{Grid, Place};
use crate::engine::life::session::{Command, Destination, Resources, Session, Source};
use crate::engine::life::universe::Window;
use crate::engine::life::{Bounds, Point};
use crate::engine::{Control, Limits};
use crate::ui::life::canvas::{self, Overlay};
use crate::ui::life::puzzle::board::{self, Board};
use crate::ui::life::puzzle::look::{Look, Occupant};
use crate::ui::life::view::{Framing, View, Zoom};
use crate::ui::life::worker::{Picture, ViewRequest};
use crate::ui::theme::Theme;
use crate::ui::widgets::panel;

/// A run is paced to take this long, as far as the bounds on a frame allow.
const USUAL_LENGTH: Duration = Duration::from_secs(4);
const SHORTEST_FRAME: Duration = Duration::from_millis(40);
const LONGEST_FRAME: Duration = Duration::from_millis(450);
/// A longer run skips generations.
const MOST_FRAMES: u64 = 300;
/// How long the last generation stays before the board is back.
const LAST_LOOK: Duration = Duration::from_millis(1500);

pub struct Playback {
    session: Session,
    frame: Bounds,
    has_left_frame: bool,
    /// That of the plane, which draws back as the pattern grows.
    view: Option<View>,
    follows: bool,
    generation: u64,
    last_generation: u64,
    stride: u64,
    interval: Duration,
    /// When it next moves on, unless the player steps through it.
    due: Option<Instant>,
}

impl Playback {
    /// Paused at its start. The view moves with a pattern that `follows` is set for.
    pub fn of(cells: &Grid, follows: bool) -> Option<Self> {
        let mut session = Session::new(Resources::new(Limits::HOSTED.life.side_memory, &Limits::HOSTED)).ok()?;
        session.apply(Command::Open(Source::Pattern(cells.to_pattern())), &Control::new()).ok()?;
        let corner = Point { x: (cells.width() - 1).into(), y: (cells.height() - 1).into() };
        Some(Self {
            session,
            frame: Point::default().span_to(&corner),
            has_left_frame: false,
            view: None,
            follows,
            generation: 0,
            last_generation: 0,
            stride: 1,
            interval: LONGEST_FRAME,
            due: None,
        })
    }

    /// Plays so many generations, and then goes on at the same pace for `extra`.
    pub fn playing(mut self, generations: u64, extra: Duration, now: Instant) -> Self {
        self.stride = generations.div_ceil(MOST_FRAMES).max(1);
        self.interval = USUAL_LENGTH.div_f64(generations.max(1) as f64).clamp(SHORTEST_FRAME, LONGEST_FRAME);
        self.last_generation = generations + extra.div_duration_f64(self.interval) as u64;
        Self { due: Some(now + LONGEST_FRAME), ..self }
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.due
    }

    /// One generation on, and paused there.
    pub fn step(&mut self) {
        self.due = None;
        self.advance(1);
    }

    /// Moves on if it is time to. Says whether there is still something to show.
    pub fn keep_time(&mut self, now: Instant) -> bool {
        if self.due.is_none_or(|due| now < due) {
            return true;
        }
        if self.is_at_end() {
            return false;
        }
        self.advance(self.stride.min(self.last_generation - self.generation));
        self.due = Some(now + if self.is_at_end() { LAST_LOOK } else { self.interval });
        true
    }

    fn is_at_end(&self) -> bool {
        let is_at_rest = self.session.universe().is_empty() || self.session.period() == Some(1);
        is_at_rest || self.generation >= self.last_generation
    }

    fn advance(&mut self, generations: u64) {
        for _ in 0..generations {
            self.session.births_window = self.view.as_ref().and_then(View::births_window);
            if self.session.apply(Command::Go(Destination::Next), &Control::new()).is_err() {
                self.last_generation = self.generation;
            }
        }
        self.generation = u64::try_from(self.session.universe().generation()).unwrap_or(u64::MAX);
        self.has_left_frame |= self.session.universe().bounds().is_some_and(|bounds| !self.frame.encloses(&bounds));
    }

    /// `backdrop` is how the places of the board look without their cells.
    pub fn draw(&mut self, backdrop: &Board, room: Rect, frame: &mut Buffer, theme: Theme) {
        let [.., smallest] = board::extents(backdrop.size);
        if self.has_left_frame || !board::holds(room.as_size(), smallest) {
            return self.draw_plane(panel("", room, frame, theme), frame, theme);
        }
        let (width, height) = (backdrop.size.0 as usize, backdrop.size.1 as usize);
        let live = self.session.universe().window(&Window { left: 0.into(), top: 0.into(), zoom: 0, width, height });
        let look = |place: Place| {
            let is_alive = live.get(place.x as usize, place.y as usize);
            Look { occupant: if is_alive { Occupant::Given } else { Occupant::Nobody }, ..(backdrop.look)(place) }
        };
        Board { look: &look, ..*backdrop }.draw(room, frame, theme);
    }

    fn draw_plane(&mut self, area: Rect, frame: &mut Buffer, theme: Theme) {
        let size = area.as_size();
        let view =
            self.view.take().filter(|view| (view.size, view.glyphs) == (size, theme.glyphs)).unwrap_or_else(|| {
                let mut view = View {
                    centre: Point::middle_of(&self.frame),
                    zoom: Zoom::COUNTING,
                    ..View::new(size, theme.glyphs)
                };
                view.frame(Framing::Widen, &self.frame);
                view
            });
        let framing = if self.follows { Framing::Follow { widens: true } } else { Framing::Widen };
        let picture = Picture::of(&self.session, ViewRequest::new(view, framing));
        canvas::draw(&picture, &Overlay { landmarks: self.follows, ..Overlay::default() }, area, frame, theme);
        self.view = Some(picture.view);
    }
}
