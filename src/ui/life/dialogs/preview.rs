//! A small pattern, playing in a loop. A job makes each frame.

use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use crate::engine::life::session::{Command, Destination, Resources, Session, Source};
use crate::engine::life::{Budget, Pattern};
use crate::engine::{Control, Limits};
use crate::ui::Context;
use crate::ui::life::canvas::{self, Overlay};
use crate::ui::life::view::{Framing, View};
use crate::ui::life::worker::{Picture, ViewRequest};
use crate::ui::pending::Pending;
use crate::ui::theme::Theme;

const FRAME: Duration = Duration::from_millis(100);
/// A choice has to rest this long before it is read, so that a flood of keys does not start a job for each.
const REST: Duration = Duration::from_millis(15);
const FRAMES_A_LOOP: u32 = 240;
/// A larger pattern is shown still, or starts again, so that browsing stays cheap.
const LARGEST_POPULATION: u32 = 5000;

/// A session, and how far it is in its loop.
struct Player {
    session: Session,
    framing: Framing,
    frames: u32,
}

type FirstFrame = Box<dyn FnOnce(&Control) -> Option<(Player, Picture)> + Send>;

#[derive(Default)]
pub struct Preview {
    /// Work that waits for `next_frame`.
    first_frame: Option<FirstFrame>,
    /// A job has it while it makes a frame.
    player: Option<Player>,
    frame: Pending<Option<(Player, Picture)>>,
    picture: Option<Picture>,
    follows: bool,
    next_frame: Option<Instant>,
}

impl Preview {
    pub fn new(read: impl FnOnce(Budget) -> Option<Pattern> + Send + 'static, size: Size, cx: &Context) -> Self {
        let resources = Resources::new(Limits::HOSTED.life.side_memory, &Limits::HOSTED);
        let view = View::new(size, cx.theme.glyphs);
        let first_frame: FirstFrame = Box::new(move |control| {
            let pattern = read(resources.budget(control))?;
            let (framing, mut session) = (Framing::suiting(&pattern), Session::new(resources).ok()?);
            session.apply(Command::Open(Source::Pattern(pattern)), control).ok()?;
            let picture = Picture::of(&session, ViewRequest { view, framing: Framing::Fit });
            Some((Player { session, framing, frames: 0 }, picture))
        });
        Self { first_frame: Some(first_frame), next_frame: Some(cx.clock.now + REST), ..Self::default() }
    }

    pub fn refresh(&mut self, cx: &mut Context) {
        if let Some((player, picture)) = self.frame.take().flatten() {
            self.next_frame = match self.picture {
                // The first generation is held for a moment, since it is the one that opens.
                None => (picture.population <= LARGEST_POPULATION.into()).then_some(cx.clock.now + 5 * FRAME - REST),
                Some(_) => (picture.period != Some(1)).then_some(cx.clock.now + FRAME),
            };
            self.follows = matches!(player.framing, Framing::Follow { .. });
            (self.player, self.picture) = (Some(player), Some(picture));
        }
        if self.next_frame.take_if(|due| *due <= cx.clock.now).is_none() {
            return;
        }
        if let Some(first_frame) = self.first_frame.take() {
            self.frame = cx.spawn(first_frame);
        } else if let (Some(player), Some(picture)) = (self.player.take(), &self.picture) {
            let view = picture.view.clone();
            self.frame = cx.spawn(move |control| Some(player.play(view, control)));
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
    fn play(mut self, view: View, control: &Control) -> (Self, Picture) {
        self.frames = (self.frames + 1) % FRAMES_A_LOOP;
        let (to, framing) =
            if self.frames == 0 { (Destination::Start, Framing::Fit) } else { (Destination::Next, self.framing) };
        self.session.births_window = view.births_window();
        let has_failed = self.session.apply(Command::Go(to), control).is_err();
        let picture = Picture::of(&self.session, ViewRequest { view, framing });
        if has_failed || picture.population > LARGEST_POPULATION.into() || picture.bounds.is_none() {
            self.frames = FRAMES_A_LOOP - 1;
        }
        (self, picture)
    }
}
