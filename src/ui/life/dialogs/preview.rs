//! A small pattern, playing in a loop.

use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::engine::Control;
use crate::engine::life::{Options, Pattern};
use crate::profile::statistics::GameId;
use crate::ui::life::canvas::{self, Overlay};
use crate::ui::life::view::{Aim, Point, View, Zoom};
use crate::ui::life::worker::{Command, Destination, Outlook, Place, Source, Worker};
use crate::ui::theme::Theme;

const FRAME: Duration = Duration::from_millis(100);
const FRAMES_A_LOOP: u32 = 240;
/// It is computed between keys, so it has to stay small.
const LARGEST_POPULATION: u32 = 5000;

pub struct Preview {
    worker: Worker,
    aim: Aim,
    /// Known once it has been drawn.
    view: Option<View>,
    frames: u32,
    next_frame: Option<Instant>,
}

impl Preview {
    pub fn new(pattern: Pattern, aim: Aim, now: Instant) -> Option<Self> {
        let is_small = pattern.population() <= LARGEST_POPULATION.into();
        let mut worker = Worker::new(Options::default().within(&crate::engine::Limits::HOSTED), GameId(0)).ok()?;
        let place = Place { centre: Point::default(), zoom: Zoom::DRAWING, cursor: Point::default() };
        worker.open(Source::Pattern(pattern), GameId(0), &place).ok()?;
        // The first generation is held for a moment, since it is the one that opens.
        Some(Self { worker, aim, view: None, frames: 0, next_frame: is_small.then_some(now + 5 * FRAME) })
    }

    pub fn play(&mut self, now: Instant) {
        let Some(view) = self.view.as_ref().filter(|_| self.next_frame.is_some_and(|due| due <= now)) else { return };
        self.frames = (self.frames + 1) % FRAMES_A_LOOP;
        let to = if self.frames == 0 { Destination::Start } else { Destination::Next };
        self.worker.obey(Command::Travel { to, journey: Control::new() }, view, &Control::new());
        self.worker.take_news();
        let picture = self.worker.picture(view.clone(), if self.frames == 0 { Aim::Fit } else { self.aim });
        if picture.population > LARGEST_POPULATION.into() || picture.bounds.is_none() {
            self.frames = FRAMES_A_LOOP - 1;
        }
        self.next_frame = (picture.outlook != Outlook::Still).then_some(now + FRAME);
        self.view = Some(picture.view);
    }

    pub fn draw(&mut self, area: Rect, frame: &mut Buffer, theme: Theme) {
        let picture = match self.view.take().filter(|view| view.size == area.as_size()) {
            Some(view) => self.worker.picture(view, Aim::Stay),
            None => {
                let view =
                    View { centre: Point::default(), zoom: Zoom::DRAWING, size: area.as_size(), glyphs: theme.glyphs };
                self.worker.picture(view, Aim::Fit)
            }
        };
        canvas::draw(
            &picture,
            &Overlay { landmarks: matches!(self.aim, Aim::Follow { .. }), ..Overlay::default() },
            area,
            frame,
            theme,
        );
        self.view = Some(picture.view);
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.next_frame.filter(|_| self.view.is_some())
    }
}
