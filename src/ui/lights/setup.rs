//! Choosing what to play.

use jiff::ToSpan;
use jiff::civil::Date;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::Line;

use super::keypad::{self, Keypad, Viewport};
use super::play::GameScreen;
use super::{Dealer, TITLE, editor, help, miniature, shape_title, tracked};
use crate::engine::GameName;
use crate::engine::course::Lesson;
use crate::engine::lights::ladder::{self, LEVELS};
use crate::engine::lights::{
    Board, Cell, Edges, Grid, GridGame, HoleLayout, Mode, Position, Reach, Rules, Session, Shape, States,
};
use crate::engine::playable::Daily;
use crate::engine::text::sentence;
use crate::profile::lights::{Challenge, DRAWING, Defaults, Ladder, Menu, mode_slot};
use crate::ui::current_game::OnScreen;
use crate::ui::pending::Pending;
use crate::ui::screen::{Controls, Header, Hint, Page, Screen};
use crate::ui::widgets::form::{Form, FormAction, Row, draw_tabs};
use crate::ui::widgets::{cycled, draw_centered, draw_lines, panel, wrap};
use crate::ui::{Context, lesson};

const PREVIEW_WIDTH: u16 = 40;
const NARROWEST_FORM: u16 = 36;
const MENUS: [Menu; 5] = [Menu::Free, Menu::Levels, Menu::Daily, Menu::Editor, Menu::Variants];

#[derive(Clone, Copy)]
enum Setting {
    Mode,
    Width,
    Height,
    Edges,
    States,
    Press,
    Holes,
    Difficulty,
    Par,
    Level,
    Day,
    FirstLesson(&'static Lesson),
}

pub struct SetupScreen {
    form: Form,
    /// Stored once a game starts.
    choice: Defaults,
    /// `None` follows the player up the ladder.
    level: Option<usize>,
    days_back: i32,
    known_par: std::cell::Cell<Option<(Defaults, usize)>>,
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

    fn settings(&self, cx: &Context) -> Vec<Setting> {
        let offer = lesson::first_lesson_offer::<Session>(cx).map(Setting::FirstLesson);
        self.settings_of_mode().iter().copied().chain(offer).collect()
    }

    fn settings_of_mode(&self) -> &'static [Setting] {
        match self.choice.mode {
            Menu::Free => {
                &[Setting::Mode, Setting::Width, Setting::Height, Setting::Edges, Setting::Difficulty, Setting::Par]
            }
            Menu::Levels => &[Setting::Mode, Setting::Level],
            Menu::Daily => &[Setting::Mode, Setting::Day],
            Menu::Editor => &[Setting::Mode],
            Menu::Variants => {
                use Setting::*;
                &[Mode, States, Press, Holes, Width, Height, Edges, Difficulty, Par]
            }
        }
    }

    fn level(&self, cx: &Context) -> usize {
        let unfinished = cx.profile.game_in_progress(mode_slot(Mode::Level(1))).map(Session::mode);
        match (self.level, unfinished) {
            (Some(level), _) | (None, Some(Mode::Level(level))) => level,
            _ => Ladder::of(&cx.profile).reached(),
        }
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
        let day_slot = if let Mode::Daily(daily) = mode { cx.profile.slot_of_day(daily.date) } else { None };
        cx.profile.game_in_progress(day_slot.unwrap_or(mode_slot(mode))).filter(|saved| match mode {
            Mode::Free => *saved.game().rules() == self.rules() && saved.game().par() == Some(self.par()),
            _ => mode.game().is_some_and(|game| game.start() == saved.game().start()),
        })
    }

    fn resize(&mut self, dx: isize, dy: isize, cx: &mut Context) {
        let (shape, size) = (self.shape(), &mut self.choice.size);
        let (width, height) = (shape.width().saturating_add_signed(dx), shape.height().saturating_add_signed(dy));
        let resized = Shape::nearest_playable(width, height, shape.edges()).into();
        if std::mem::replace(size, resized) == resized {
            cx.warn(sentence(shape.edges().side_limits()));
        }
    }

    fn change(&mut self, setting: Setting, step: isize, cx: &mut Context) {
        match setting {
            Setting::Mode => self.choice.mode = stepped(self.choice.mode, step, &MENUS),
            Setting::Width => self.resize(step, 0, cx),
            Setting::Height => self.resize(0, step, cx),
            Setting::Edges => {
                self.choice.wrap ^= true;
                self.choice.size = self.shape().into();
            }
            Setting::States => self.choice.states = stepped(self.choice.states, step, &States::ALL),
            Setting::Press => self.choice.press = stepped(self.choice.press, step, &Reach::ALL),
            Setting::Holes => self.choice.holes = stepped(self.choice.holes, step, &HoleLayout::ALL),
            Setting::Difficulty => {
                let index = Challenge::GRADES.iter().position(|&grade| grade == self.choice.difficulty);
                self.choice.difficulty = Challenge::GRADES[index.map_or(1, |index| cycled(index, step, 3))];
            }
            Setting::Par => {
                let most = self.rules().key_count() * usize::from(self.rules().states().last());
                self.choice.difficulty = Challenge::Exact(self.par().saturating_add_signed(step).clamp(1, most));
            }
            Setting::Level => match (self.level(cx).saturating_add_signed(step), Ladder::of(&cx.profile).reached()) {
                (level, reached) if level > reached && reached < LEVELS => {
                    cx.warn(format!("Level {level} is locked. Solve level {reached} first."))
                }
                (level, _) => self.level = Some(level.clamp(1, LEVELS)),
            },
            Setting::Day if step > 0 && self.days_back == 0 => cx.warn("Tomorrow's board comes tomorrow."),
            Setting::Day => self.days_back -= step as i32,
            Setting::FirstLesson(_) => cx.tell(format!("{} opens the lesson.", cx.keymap.label(FormAction::Confirm))),
        }
    }

    fn row(&self, setting: Setting, cx: &Context) -> Row {
        let side = |label, keys: usize| Row::new(label, keys.to_string(), sentence(self.shape().edges().side_limits()));
        match setting {
            Setting::Mode => Row::new("Mode", title(self.choice.mode), about(self.choice.mode)),
            Setting::Width if self.choice.mode == Menu::Variants => {
                Row { heading: Some("Board"), ..side("Width", self.choice.size.width) }
            }
            Setting::Width => side("Width", self.choice.size.width),
            Setting::Height => side("Height", self.choice.size.height),
            Setting::Edges if self.choice.wrap => {
                Row::new("Edges", "wrap", "A key on the edge also flips the one on the opposite edge.")
            }
            Setting::Edges => Row::new("Edges", "flat", "A key on the edge has fewer neighbours."),
            Setting::States => Row {
                heading: Some("Rules"),
                ..Row::new("States", self.choice.states.to_string(), about_states(self.choice.states))
            },
            Setting::Press => Row::new("Press", self.choice.press.name(), self.rules().in_words()),
            Setting::Holes => Row::new(
                "Holes",
                self.choice.holes.name(),
                "A hole has no key and no light. Draw your own in the editor.",
            ),
            Setting::Difficulty => {
                let is_exact = matches!(self.choice.difficulty, Challenge::Exact(_));
                let value = if is_exact { "exact par".into() } else { self.choice.difficulty.to_string() };
                Row::new("Difficulty", value, "Hard takes as many presses as a random solvable board.")
            }
            Setting::Par => Row::new("Par", self.par().to_string(), "The fewest presses that will solve the board."),
            Setting::Level => Row::new(
                "Level",
                self.level(cx).to_string(),
                "Each win opens the next level. Par without help earns a ★.",
            ),
            Setting::FirstLesson(first) => lesson::offer_row(first),
            Setting::Day => {
                let day = if self.days_back == 0 { "today".into() } else { self.date(cx).to_string() };
                Row::new("Day", day, "Earlier days can be played too, but leave your streak alone.")
            }
        }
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

    /// The board that is on offer, as far as it can be shown, and a line about it.
    fn offer(&self, cx: &Context) -> (Grid, String) {
        match self.resumable(cx) {
            Some(session) => (session.game().board().clone(), session.summary()),
            None => self.new_offer(cx),
        }
    }

    fn new_offer(&self, cx: &Context) -> (Grid, String) {
        match self.mode(cx) {
            Mode::Free => (one_press(&self.rules()), format!("{}, par {}", shape_title(self.shape()), self.par())),
            Mode::Level(level) => {
                let (best, shape) =
                    (Ladder::of(&cx.profile).solved(level).and_then(|it| it.best), ladder::level_shape(level));
                let best = best.map(|best| format!(", your best {best}")).unwrap_or_default();
                (Board::dark(shape).into(), format!("Level {level}: {}, par {level}{best}", shape_title(shape)))
            }
            Mode::Daily(daily) => {
                let done = cx.profile.statistics().day(GameName::Lights, daily.date);
                let done = done
                    .map(|day| day.first.map_or(", given up".into(), |presses| format!(", done in {presses}")))
                    .unwrap_or_default();
                (
                    ladder::daily(daily.date).into(),
                    format!("{}, par {}{done}", daily.date.strftime("%A"), ladder::daily_par(daily.date)),
                )
            }
            Mode::Custom | Mode::Lesson(_) => (self.drawing(cx).board, "Your drawing".into()),
        }
    }

    fn draw_board(&self, board: &Grid, area: Rect, frame: &mut Buffer, cx: &Context) {
        if self.choice.mode == Menu::Levels {
            return super::ladder::draw(Ladder::of(&cx.profile), self.level(cx), area, frame, cx.theme);
        }
        if !keypad::fits(board.shape(), area.as_size()) {
            let picture = miniature::draw(board, keypad::LIT, area.as_size(), cx.theme);
            return draw_centered(&picture, area, frame);
        }
        Keypad::plain(board).draw(&mut Viewport::default(), area, frame, cx.theme);
    }
}

fn start_game(mode: Mode, game: GridGame, cx: &mut Context) {
    let game = tracked(mode, game, cx);
    cx.open(GameScreen::new(game, cx));
}

fn title(menu: Menu) -> &'static str {
    match menu {
        Menu::Free => "Free play",
        Menu::Levels => "Levels",
        Menu::Daily => "Daily",
        Menu::Editor => "Editor",
        Menu::Variants => "Variants",
    }
}

fn about(menu: Menu) -> &'static str {
    match menu {
        Menu::Free => "Put out every light, on a board of any size and difficulty.",
        Menu::Levels => "A ladder of boards, each one press longer than the last.",
        Menu::Daily => "The same board for everyone, harder from Monday to Sunday.",
        Menu::Editor => "Draw or paste any board and any goal, and see if it can be solved.",
        Menu::Variants => "More states than on and off, other shapes of press, and boards with holes.",
    }
}

fn about_states(states: States) -> &'static str {
    match states {
        States::Two => "A light is on or off.",
        States::Three => "A light counts 1, 2 and then goes out.",
        States::Five => "A light counts 1, 2, 3, 4 and then goes out.",
    }
}

fn stepped<T: Copy + PartialEq>(choice: T, step: isize, all: &[T]) -> T {
    all[cycled(all.iter().position(|&other| other == choice).unwrap_or(0), step, all.len())]
}

/// A dark board after one press, which shows the rules.
fn one_press(rules: &Rules) -> Grid {
    let shape = rules.shape();
    let wanted = if shape.wraps() { Cell::default() } else { Cell { x: shape.width() / 2, y: shape.height() / 2 } };
    let nearest = rules.keys().min_by_key(|key| key.x.abs_diff(wanted.x) + key.y.abs_diff(wanted.y));
    Grid::of(rules, nearest).effect()
}

/// Draws a line at the foot of `area`, and returns what is left above it.
fn draw_caption(text: String, area: Rect, frame: &mut Buffer) -> Rect {
    let [rest, foot] = area.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(2)]));
    draw_lines(&wrap(&Line::from(text).centered(), foot.width), foot, frame);
    rest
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
            let rest = draw_tabs(&MENUS.map(title), title(self.choice.mode), area, frame, cx.theme);
            let [form, preview] =
                rest.layout(&Layout::horizontal([Constraint::Fill(1), Constraint::Length(PREVIEW_WIDTH)]));
            self.draw_board(&board, draw_caption(about, inside(preview, frame), frame), frame, cx);
            inside(form, frame)
        } else {
            draw_caption(about, inside(area, frame), frame)
        };
        self.form.draw(&rows, form, frame, cx.theme);
    }

    fn lessons(&self, cx: &Context) -> Vec<Page> {
        help::pages(self.offer(cx).0.rules(), cx)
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
