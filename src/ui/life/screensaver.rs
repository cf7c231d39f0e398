//! One soup after another, each until it has settled. It has a universe of its own, and stores nothing.

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::canvas::{self, Overlay};
use super::resources;
use super::speed::Speed;
use super::view::{Framing, View, Zoom};
use super::worker::{Picture, ViewRequest};
use crate::engine::life::census::Census;
use crate::engine::life::screensaver::SettlingSoup;
use crate::engine::life::soup::Soup;
use crate::engine::life::{AnyRule, Grid, Torus};
use crate::engine::text::{grouped, sentence};
use crate::ui::Context;
use crate::ui::keys::Key::{Char, Esc};
use crate::ui::keys::{Action, Binding};
use crate::ui::pending::Pending;
use crate::ui::screen::{Controls, Header, Hint, Page, Screen};
use crate::ui::widgets::panel;

const ABOUT: &str = "A random soup fills the screen, whose edges are joined. When it has settled, another is sown. Nothing \
                     here is saved, and your own universe stays as you left it.";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ScreensaverAction {
    Run,
    Next,
    Back,
}

impl Action for ScreensaverAction {
    const TABLE: &str = "life-screensaver";
    const TITLE: &str = "Life's screensaver";
    const BINDINGS: &[Binding<Self>] = &[
        Binding::new(Self::Run, "run", &[Char(' ')], "pause or run"),
        Binding::new(Self::Next, "next", &[Char('n')], "sow the next soup now"),
        Binding::new(Self::Back, "back", &[Esc, Char('z')], "leave the screensaver"),
    ];
}

struct Screensaver {
    rule: AnyRule,
    /// A job has it while it makes a frame.
    soup: Option<SettlingSoup>,
    job: Pending<Result<(SettlingSoup, Picture), String>>,
    picture: Option<Picture>,
    census: Pending<Option<Census>>,
    /// What the last soup settled into.
    ash: Option<Census>,
    sown: u64,
    /// The time of the last key.
    attended: Instant,
    /// Set while running.
    next_frame: Option<Instant>,
}

/// Any grid that the rule has gives way to a torus the size of the screen.
pub fn open(rule: AnyRule, cx: &mut Context) {
    let (soup, job, picture, census, ash) = Default::default();
    cx.open(Screensaver {
        rule,
        soup,
        job,
        picture,
        census,
        ash,
        sown: 0,
        attended: cx.clock.now,
        next_frame: Some(cx.clock.now),
    });
}

fn view(cx: &Context) -> View {
    let size = Size::new(cx.room.width.saturating_sub(2), cx.room.height.saturating_sub(2));
    View { zoom: Zoom::HALVES, ..View::new(size, cx.theme.glyphs) }
}

impl Screensaver {
    fn sow(&mut self, cx: &mut Context) {
        let (view, resources) = (view(cx), resources(cx));
        let (width, height) = view.dots();
        let [width, height] = [width, height].map(|side| (side as u32).min(cx.limits().life.soup_side));
        let soup = Soup { width, height, percent: Soup::USUAL_PERCENT, seed: cx.seed() };
        let rule = self.rule.fitted_to(Torus::new(width, height).map_or(Grid::Plane, Grid::Torus));
        let last = self.soup.take();
        (self.census, self.sown) = (cx.spawn(move |control| last?.ash(control)), self.sown + 1);
        self.job = cx.spawn(move |control| {
            let soup = SettlingSoup::sow(soup, rule.map_err(sentence)?, resources, control).map_err(sentence)?;
            Ok(with_picture(soup, view))
        });
    }

    fn keep_time(&mut self, cx: &mut Context) {
        let Some(due) = self.deadline().filter(|&due| due <= cx.clock.now && cx.is_shown) else { return };
        if cx.limits().life.screensaver_time.is_some_and(|longest| self.attended + longest <= cx.clock.now) {
            self.next_frame = None;
            let key = cx.keymap.label(ScreensaverAction::Run);
            return cx.tell(format!("A hosted screensaver rests after a while. Press {key} to go on."));
        }
        self.next_frame = Some(Speed::of(cx.profile.settings.life.speed).frame_after(due, cx.clock.now));
        let view = view(cx);
        let fits = self.picture.as_ref().is_some_and(|picture| picture.view == view);
        let Some(mut soup) = self.soup.take_if(|soup| fits && !soup.is_over()) else { return self.sow(cx) };
        self.job = cx.spawn(move |control| {
            soup.session.births_window = view.births_window();
            soup.step(control).map_err(sentence)?;
            Ok(with_picture(soup, view))
        });
    }
}

fn with_picture(soup: SettlingSoup, view: View) -> (SettlingSoup, Picture) {
    let picture = Picture::of(&soup.session, ViewRequest::new(view, Framing::Stay));
    (soup, picture)
}

impl Controls for Screensaver {
    type Action = ScreensaverAction;

    fn act(&mut self, action: ScreensaverAction, cx: &mut Context) {
        self.attended = cx.clock.now;
        match action {
            ScreensaverAction::Run => self.next_frame = self.next_frame.xor(Some(cx.clock.now)),
            ScreensaverAction::Next => self.sow(cx),
            ScreensaverAction::Back => cx.close(),
        }
    }
}

impl Screen for Screensaver {
    fn header(&self, cx: &Context) -> Header {
        let mut header = Header::titled(["Life".to_owned(), format!("Soup {}", grouped(self.sown))]);
        let figures = self.picture.iter().flat_map(|Picture { generation, population, .. }| {
            [format!("Gen {}", grouped(generation)), format!("Pop {}", grouped(population))]
        });
        let paused = self.next_frame.is_none().then(|| "paused".to_owned());
        header.details = paused.into_iter().chain(figures).map(|words| Line::styled(words, cx.theme.muted())).collect();
        header
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        use ScreensaverAction::*;
        let run = if self.next_frame.is_some() { "pause" } else { "run" };
        vec![cx.hint(Back, "leave"), cx.hint(Run, run), cx.hint(Next, "next soup")]
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let inside = panel("", area, frame, cx.theme);
        cx.focus(inside);
        if let Some(picture) = &self.picture {
            canvas::draw(picture, &Overlay::default(), inside, frame, cx.theme);
        }
        if let Some(ash) = &self.ash {
            let border = Rect { y: inside.bottom(), height: 1, ..inside.inner(Margin::new(1, 0)) };
            let mut wordings = (1..=4).rev().map(|most| format!(" The last soup left {} ", ash.contents(most)));
            let words = wordings.find(|words| words.len() <= border.width.into()).unwrap_or_default();
            Span::styled(words, cx.theme.muted()).render(border, frame);
        }
    }

    fn size(&self, room: Size, _cx: &Context) -> Size {
        room
    }

    fn how_to_play(&self, _cx: &Context) -> Option<Page> {
        Some(Page { title: "Screensaver", lines: vec![ABOUT.into()] })
    }

    fn refresh(&mut self, cx: &mut Context) {
        if let Some(ash) = self.census.take() {
            self.ash = ash;
        }
        match self.job.take() {
            Some(Ok((soup, picture))) => (self.soup, self.picture) = (Some(soup), Some(picture)),
            Some(Err(reason)) => {
                cx.warn(format!("The screensaver cannot run under this rule. {reason}"));
                return cx.close();
            }
            None => {}
        }
        self.keep_time(cx);
    }

    fn deadline(&self) -> Option<Instant> {
        self.next_frame.filter(|_| !self.job.is_waiting())
    }

    /// A held key then sows one soup at a time.
    fn is_busy(&self) -> bool {
        self.job.is_waiting()
    }
}
