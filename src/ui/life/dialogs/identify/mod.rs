//! The panel that says what a pattern is and what it is made of, and leads the cursor from one object to the next.

mod gallery;
mod screen;

use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::time::{Duration, Instant};

use super::Choice;
use crate::engine::life::census::{self, Census, CensusError, CensusLimit};
use crate::engine::life::identify::{self, Examination, WatchLimit};
use crate::engine::life::session::Refusal;
use crate::engine::life::{AnyPattern, BigUint, Bounds, Point, UniverseError};
use crate::ui::Context;
use crate::ui::keys::Key::{Char, Enter, Esc};
use crate::ui::keys::{Action, Binding, Direction};
use crate::ui::life::resources;
use crate::ui::pending::{self, Pending, Reply};
use crate::ui::screen::Controls;
use crate::ui::widgets::cycled;

const PROGRESS_TICK: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CensusAction {
    Next,
    Previous,
    Move(Direction),
    Settle,
    Back,
}

impl Action for CensusAction {
    const TABLE: &str = "life-census";
    const TITLE: &str = "Life's census";
    const BINDINGS: &[Binding<Self>] = &[
        Binding::new(Self::Next, "next", &[Char(' '), Char('n')], "move the cursor to the next object"),
        Binding::new(Self::Previous, "previous", &[Char('N')], "or to the one before"),
        Binding::moves(Self::Move, "choose a kind of object; scroll the text"),
        Binding::new(Self::Settle, "settle", &[Char('g')], "go to the generation at which it settles"),
        Binding::new(Self::Back, "back", &[Esc, Enter, Char('i')], "close; the cursor stays on the object"),
    ];
}

/// The object that the panel points at: one of its cells, and the rectangle around it.
pub type Pointed = RefCell<Option<(Point, Bounds)>>;

/// What the plane needs to know of the panel.
pub struct Opened {
    /// It lives for as long as the panel is open.
    pub pointed: Weak<Pointed>,
    pub choice: Pending<Choice>,
}

/// The objects that there are now, kind by kind from the commonest.
struct Tour {
    census: Census,
    /// For each kind, the numbers of its objects.
    kinds: Vec<Vec<usize>>,
}

struct IdentifyPanel {
    /// `None` if there is a selection.
    cursor: Option<Point>,
    pattern: Pending<Result<AnyPattern, Refusal>>,
    generation: BigUint,
    surveying: Pending<Result<Tour, CensusError>>,
    tour: Option<Result<Tour, CensusError>>,
    watching: Pending<Result<Examination, UniverseError>>,
    found: Option<Result<Examination, UniverseError>>,
    /// A kind, and one of its objects.
    chosen: Option<(usize, usize)>,
    pointed: Rc<Pointed>,
    scroll: usize,
    /// How many lines of text were out of sight in the last frame.
    hidden_lines: usize,
    next_tick: Instant,
    reply: Reply<Choice>,
}

/// `cursor` is `None` where the pattern is a selection.
pub fn identify(pattern: Pending<Result<AnyPattern, Refusal>>, cursor: Option<Point>, cx: &mut Context) -> Opened {
    let ((reply, choice), pointed) = (pending::channel(), Rc::default());
    let opened = Opened { pointed: Rc::downgrade(&pointed), choice };
    cx.open(IdentifyPanel {
        cursor,
        pattern,
        generation: BigUint::ZERO,
        surveying: Pending::default(),
        tour: None,
        watching: Pending::default(),
        found: None,
        chosen: None,
        pointed,
        scroll: 0,
        hidden_lines: 0,
        next_tick: cx.clock.now,
        reply,
    });
    opened
}

/// The rows that the plane leaves to the panel, so that nothing is covered.
pub fn panel_rows(cx: &Context) -> u16 {
    (cx.room.height / 2).clamp(8, 14)
}

impl IdentifyPanel {
    fn tour(&self) -> Option<&Tour> {
        self.tour.as_ref()?.as_ref().ok().filter(|tour| !tour.kinds.is_empty())
    }

    /// What the pattern settles into, if that is still to come.
    fn future(&self) -> Option<&Census> {
        let census = self.found.as_ref()?.as_ref().ok()?.census.as_ref()?;
        (census.after > 0 && census.outcome == census::Outcome::Settled).then_some(census)
    }

    fn take_answers(&mut self, cx: &mut Context) {
        if let Some(pattern) = super::take_pattern(&mut self.pattern, cx) {
            let watch_limit = if cx.limits().allows_long_searches { WatchLimit::USUAL } else { WatchLimit::BRIEF };
            let (limit, options, copy) = (CensusLimit::within(cx.limits()), resources(cx).side, pattern.clone());
            self.generation = pattern.generation.clone();
            self.surveying = cx.spawn(move |control| {
                let census = census::survey(&copy, limit, options, control)?;
                Ok(Tour { kinds: census.objects_by_kind(), census })
            });
            self.watching =
                cx.spawn(move |control| identify::examine(&pattern, (watch_limit, limit), options, control));
        }
        if let Some(tour) = self.surveying.take() {
            self.tour = Some(tour);
            self.chosen = self.tour().zip(self.cursor.as_ref()).and_then(|(tour, cursor)| {
                let object = tour.census.object_at(cursor)?;
                let mut kinds = tour.kinds.iter().enumerate();
                kinds.find_map(|(kind, objects)| Some((kind, objects.binary_search(&object).ok()?)))
            });
        }
        self.found = self.watching.take().or(self.found.take());
        self.next_tick = cx.clock.now + PROGRESS_TICK;
    }

    /// `choose` is given the objects of each kind.
    fn point_at(&mut self, cx: &mut Context, choose: impl FnOnce(&[Vec<usize>]) -> (usize, usize)) {
        let Some(Tour { census, kinds }) = self.tour() else {
            let key = cx.keymap.label(CensusAction::Settle);
            return cx.warn(match self.future() {
                Some(_) => format!("Nothing has settled yet. Press {key} to go to where it has."),
                None if self.surveying.is_waiting() => "The objects are still being counted.".to_owned(),
                None => "There are no objects to visit.".to_owned(),
            });
        };
        let (kind, nth) = choose(kinds);
        let cells = &census.objects[kinds[kind][nth]].cells;
        self.pointed.replace(cells.first().map(|&cell| (census.point(cell), census.bounds(cells))));
        self.chosen = Some((kind, nth));
    }

    fn settle(&mut self, cx: &mut Context) {
        match self.future().filter(|_| self.cursor.is_some()) {
            Some(future) => {
                self.reply.send(Choice::Settled(&self.generation + future.after));
                cx.close();
            }
            None if self.watching.is_waiting() => cx.warn("It is still being watched."),
            None => cx.warn("There is no later generation at which the whole pattern is known to settle."),
        }
    }
}

impl Controls for IdentifyPanel {
    type Action = CensusAction;

    fn act(&mut self, action: CensusAction, cx: &mut Context) {
        let chosen = self.chosen;
        let other_kind = |steps, kinds: &[Vec<usize>]| match chosen {
            Some((kind, _)) => cycled(kind, steps, kinds.len()),
            None => cycled(0, steps.min(0), kinds.len()),
        };
        match action {
            CensusAction::Next => self.point_at(cx, |kinds| match chosen {
                Some((kind, nth)) if nth + 1 < kinds[kind].len() => (kind, nth + 1),
                _ => (other_kind(1, kinds), 0),
            }),
            CensusAction::Previous => self.point_at(cx, |kinds| match (chosen, other_kind(-1, kinds)) {
                (Some((kind, nth @ 1..)), _) => (kind, nth - 1),
                (_, kind) => (kind, kinds[kind].len() - 1),
            }),
            CensusAction::Move(way) => match way.step() {
                (0, down) => self.scroll = self.scroll.saturating_add_signed(down).min(self.hidden_lines),
                (across, _) => self.point_at(cx, |kinds| (other_kind(across, kinds), 0)),
            },
            CensusAction::Settle => self.settle(cx),
            CensusAction::Back => cx.close(),
        }
    }
}
