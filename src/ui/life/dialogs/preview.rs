//! A small pattern that plays once, then rests on its start, so that a list left open costs nothing.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use crate::engine::life::session::{Command, Destination, Resources, Session, Source};
use crate::engine::life::{AnyPattern, Budget, library};
use crate::engine::{Control, Limits};
use crate::ui::Context;
use crate::ui::life::canvas::{self, Overlay};
use crate::ui::life::view::{Framing, View, Zoom};
use crate::ui::life::worker::{Picture, ViewRequest};
use crate::ui::pending::Pending;
use crate::ui::theme::Theme;

const FRAME: Duration = Duration::from_millis(100);
/// A choice has to rest this long before it is read, so that a flood of keys does not start a job for each.
const REST: Duration = Duration::from_millis(15);
const MOST_FRAMES: usize = 240;
/// The end of a job redraws the screen, so each job makes several frames.
const FRAMES_A_JOB: usize = 12;
/// A larger pattern is shown still, or stops playing, so that browsing stays cheap.
const LARGEST_POPULATION: u32 = 5000;

struct Player {
    session: Session,
    framing: Framing,
    generations_a_frame: u32,
    frames_left: usize,
}

/// Pictures to show in order, and the player that makes any later ones.
type Frames = (VecDeque<Picture>, Option<Player>);

type FirstFrame = Box<dyn FnOnce(&Control) -> Option<Frames> + Send>;

#[derive(Default)]
pub struct Preview {
    /// Work that waits for `next_frame`.
    first_frame: Option<FirstFrame>,
    /// A job has it while it makes frames.
    player: Option<Player>,
    job: Pending<Option<Frames>>,
    coming: VecDeque<Picture>,
    picture: Option<Picture>,
    follows: bool,
    next_frame: Option<Instant>,
}

impl Preview {
    pub fn new(read: impl FnOnce(Budget) -> Option<AnyPattern> + Send + 'static, size: Size, cx: &Context) -> Self {
        let resources = Resources::new(Limits::HOSTED.life.side_memory, &Limits::HOSTED);
        let view = View::new(size, cx.theme.glyphs);
        let first_frame: FirstFrame = Box::new(move |control| {
            let pattern = read(resources.budget(control))?;
            let (mut framing, mut session) = (Framing::suiting(&pattern), Session::new(resources).ok()?);
            let rate = library::entry_of(&pattern).and_then(|entry| entry.claim.rate());
            let generations_a_frame = rate.map_or(1, |rate| (rate * FRAME.subsec_millis() / 1000).max(1));
            // One cell is worth watching only as it grows.
            if framing == Framing::Stay && pattern.rule.grid.bounds().is_none() && pattern.population() == 1u8.into() {
                framing = Framing::Spread(Zoom::FINEST);
            }
            session.apply(Command::Open(Source::Pattern(pattern)), control).ok()?;
            let picture = Picture::of(&session, ViewRequest::new(view, Framing::Fit));
            Some(([picture].into(), Some(Player { session, framing, generations_a_frame, frames_left: MOST_FRAMES })))
        });
        Self { first_frame: Some(first_frame), next_frame: Some(cx.clock.now + REST), ..Self::default() }
    }

    pub fn refresh(&mut self, cx: &mut Context) {
        if let Some(frames) = self.job.take().flatten() {
            (self.coming, self.player) = frames;
            self.follows |= self.player.as_ref().is_some_and(|player| matches!(player.framing, Framing::Follow { .. }));
        } else if self.next_frame.take_if(|due| *due <= cx.clock.now).is_none() {
            return;
        }
        if let Some(picture) = self.coming.pop_front() {
            self.next_frame = match self.picture {
                // The first generation is held for a moment, since it is the one that opens.
                None => (picture.population <= LARGEST_POPULATION.into()).then_some(cx.clock.now + 5 * FRAME - REST),
                Some(_) => (picture.period != Some(1)).then_some(cx.clock.now + FRAME),
            };
            self.picture = Some(picture);
        } else if let Some(first_frame) = self.first_frame.take() {
            self.job = cx.spawn(first_frame);
        } else if let (Some(player), Some(picture)) = (self.player.take(), &self.picture) {
            let view = picture.view.clone();
            self.job = cx.spawn(move |control| Some(player.play(view, control)));
        }
    }

    pub fn draw(&self, area: Rect, frame: &mut Buffer, theme: Theme) {
        if let Some(picture) = &self.picture {
            canvas::draw(picture, &Overlay { landmarks: self.follows, ..Overlay::default() }, area, frame, theme);
        }
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.next_frame
    }
}

impl Player {
    fn play(mut self, mut view: View, control: &Control) -> Frames {
        let mut pictures = VecDeque::new();
        while pictures.len() < FRAMES_A_JOB {
            let is_last = self.frames_left == 0;
            let (to, framing) = if is_last {
                (Destination::Start, Framing::Fit)
            } else {
                (Destination::Frame(self.generations_a_frame.into()), self.framing)
            };
            self.session.births_window = view.births_window();
            let has_failed = self.session.apply(Command::Go(to), control).is_err();
            let picture = Picture::of(&self.session, ViewRequest::new(view, framing));
            let must_stop = has_failed || picture.population > LARGEST_POPULATION.into() || picture.bounds.is_none();
            view = picture.view.clone();
            pictures.push_back(picture);
            if is_last {
                return (pictures, None);
            }
            self.frames_left = if must_stop { 0 } else { self.frames_left - 1 };
        }
        (pictures, Some(self))
    }
}
