//! Choosing what to play.

mod preview;
mod rows;

use std::cell::Cell;

use jiff::ToSpan;
use jiff::civil::Date;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};

use super::play::GameScreen;
use super::{Dealer, TITLE, editor, help_pages, tracked};
use crate::engine::GameName;
use crate::engine::lights::{Edges, Grid, GridGame, Mode, Position, Rules, Session, Shape};
use crate::engine::playable::Daily;
use crate::engine::text::sentence;
use crate::profile::lights::{DRAWING, Defaults, Menu, mode_slot};
use crate::ui::pending::Pending;
use crate::ui::regions::Target;
use crate::ui::screen::{Controls, Header, Hint, Page, Screen};
use crate::ui::widgets::form::{Form, FormAction, draw_tabs};
use crate::ui::widgets::panel;
use crate::ui::{Context, lesson};
use preview::draw_caption;
use rows::{Setting, title};

const PREVIEW_WIDTH: u16 = 40;
const NARROWEST_FORM: u16 = 36;
const MENUS: [Menu; 5] = [Menu::Free, Menu::Levels, Menu::Daily, Menu::Editor, Menu::Variants];

pub struct SetupScreen {
    form: Form,
    /// Stored once a game starts.
    choice: Defaults,
    /// `None` follows the player up the ladder.
    level: Option<usize>,
    days_back: i32,
    known_par: Cell<Option<(Defaults, usize)>>,
    dealer: Dealer,
    editing: Pending<GridGame>,
}

impl SetupScreen {
    pub fn new(cx: &Context) -> Self {
        let choice = Defaults::offered(&cx.profile);
        Self {
            form: Form::default(),
            choice,
            level: None,
            days_back: 0,
            known_par: None.into(),
            dealer: Dealer::default(),
            editing: Pending::default(),
        }
    }

    fn level(&self, cx: &Context) -> usize {
        self.level.unwrap_or_else(|| cx.profile.usual_level())
    }

    fn date(&self, cx: &Context) -> Date {
        cx.clock.today.saturating_sub(self.days_back.days())
    }

    fn mode(&self, cx: &Context) -> Mode {
        match self.choice.mode {
            Menu::Free | Menu::Variants => Mode::Free,
            Menu::Levels => Mode::Level(self.level(cx)),
            Menu::Daily => Mode::Daily(Daily::begun(self.date(cx), cx.clock.today)),
            Menu::Editor => Mode::Custom,
        }
    }

    /// For free play. A config file can ask for more than wrapping allows, which starting refuses.
    fn shape(&self) -> Shape {
        Shape::nearest_playable(self.choice.size.width, self.choice.size.height, Edges::wrapping_if(self.choice.wrap))
    }

    fn rules(&self) -> Rules {
        self.choice.rules(self.shape())
    }

    /// Finding a typical par takes some milliseconds, and each frame asks several times.
    fn par(&self) -> usize {
        let known = self.known_par.get().filter(|&(choice, _)| choice == self.choice);
        let par = known.map_or_else(|| self.choice.difficulty.par(&self.rules()), |(_, par)| par);
        self.known_par.set(Some((self.choice, par)));
        par
    }

    fn drawing(&self, cx: &Context) -> Position {
        cx.profile
            .get(DRAWING)
            .map_or_else(|| Position::all_off(Grid::dark(&self.rules())), |drawing| drawing.0.clone())
    }

    /// The saved game that starting would lead back to.
    fn resumable<'a>(&self, cx: &'a Context) -> Option<&'a Session> {
        let mode = self.mode(cx);
        if mode == Mode::Free {
            return cx.profile.resumable_free_lights(&self.rules(), || self.par());
        }
        let day_slot = if let Mode::Daily(daily) = mode { cx.profile.slot_of_day(daily.date) } else { None };
        let saved = cx.profile.game_in_progress(day_slot.unwrap_or(mode_slot(mode)));
        saved.filter(|saved| mode.game().is_some_and(|game| game.start() == saved.game().start()))
    }

    fn start(&mut self, cx: &mut Context) {
        let mode = self.mode(cx);
        let resumed = self.resumable(cx).map(|session| session.game().clone());
        let choice = self.choice;
        cx.configure(|settings| settings.lights = choice);
        self.level = None;
        match (resumed.or_else(|| mode.game()), choice.shape()) {
            (Some(game), _) => start_game(mode, game, cx),
            _ if mode == Mode::Custom => self.editing = editor::open(self.drawing(cx), None, cx),
            (None, Ok(shape)) => self.dealer.deal(Grid::dark(&choice.rules(shape)), choice.difficulty, cx),
            (None, Err(error)) => cx.warn(sentence(error)),
        }
    }
}

fn start_game(mode: Mode, game: GridGame, cx: &mut Context) {
    let game = tracked(mode, game, cx);
    cx.open(GameScreen::new(game, cx));
}

impl Controls for SetupScreen {
    type Action = FormAction;

    fn act(&mut self, action: FormAction, cx: &mut Context) {
        let settings = self.settings(cx);
        match action {
            FormAction::Move(direction) => {
                if let Some(step) = self.form.steer(direction, settings.len()) {
                    self.change(settings[self.form.selected], step, cx);
                }
            }
            FormAction::Confirm => match settings[self.form.selected] {
                Setting::FirstLesson(first) => lesson::open::<Session>(first, cx),
                _ => self.start(cx),
            },
            FormAction::Back if self.dealer.is_dealing() => self.dealer = Dealer::default(),
            FormAction::Back => cx.close(),
        }
    }
}

impl Screen for SetupScreen {
    fn header(&self, _cx: &Context) -> Header {
        Header::titled([TITLE, "Set-up"]).detail(if self.dealer.is_dealing() { "Dealing…" } else { "" })
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        let verb = match self.resumable(cx) {
            _ if matches!(self.settings(cx).get(self.form.selected), Some(Setting::FirstLesson(_))) => "begin",
            Some(_) => "continue",
            None if self.choice.mode == Menu::Editor => "draw",
            None if self.choice.mode == Menu::Daily
                && cx.profile.statistics().day(GameName::Lights, self.date(cx)).is_some() =>
            {
                "see the result"
            }
            None => "start",
        };
        Form::footer(verb, cx)
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let rows: Vec<_> = self.settings(cx).into_iter().map(|setting| self.row(setting, cx)).collect();
        let (board, about) = self.offer(cx);
        let inside = |area, frame: &mut Buffer| panel("", area, frame, cx.theme).inner(Margin::new(1, 0));
        let form = if area.width >= NARROWEST_FORM + PREVIEW_WIDTH && area.height >= 18 {
            let rest = draw_tabs(&MENUS.map(title), title(self.choice.mode), area, frame, cx);
            let [form, preview] =
                rest.layout(&Layout::horizontal([Constraint::Fill(1), Constraint::Length(PREVIEW_WIDTH)]));
            self.draw_board(&board, draw_caption(about, inside(preview, frame), frame), frame, cx);
            inside(form, frame)
        } else {
            draw_caption(about, inside(area, frame), frame)
        };
        self.form.draw(&rows, form, frame, cx);
    }

    fn click(&mut self, target: Target, cx: &mut Context) {
        match target {
            Target::Tab(menu) => self.choice.mode = MENUS[menu],
            Target::Level(level) if level == self.level(cx) => self.start(cx),
            Target::Level(level) => self.choose_level(level, cx),
            _ => {}
        }
        if let Some(action) = self.form.click(target) {
            self.act(action, cx);
        }
    }

    fn help_pages(&self, cx: &Context) -> Vec<Page> {
        help_pages::pages(self.offer(cx).0.rules(), cx)
    }

    fn refresh(&mut self, cx: &mut Context) {
        // The offer of a lesson goes once the player has begun.
        self.form.selected %= self.settings(cx).len();
        if let Some(game) = self.dealer.take(cx) {
            start_game(Mode::Free, game, cx);
        }
        if let Some(game) = self.editing.take() {
            start_game(Mode::Custom, game, cx);
        }
    }

    fn is_busy(&self) -> bool {
        self.dealer.is_dealing()
    }

    fn paste(&mut self, text: &str, cx: &mut Context) -> bool {
        self.editing = editor::open(self.drawing(cx), Some(text), cx);
        true
    }
}
