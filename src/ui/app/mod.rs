//! The stack of screens, and the way of each event to the right one.

mod pointing;
mod pressing;

use std::mem;
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};

use super::challenge;
use super::context::Navigation;
use super::dialogs::help::Help;
use super::home::Home;
use super::keys::{ALWAYS_QUITS, General, Key};
use super::mouse::Mouse;
use super::screen::Screen;
use super::theme::{Glyphs, Palette};
use super::typed_ahead::{Input, TypedAhead};
use super::{Clock, Context, Effect, chrome};
use crate::engine::challenge::Challenge;
use crate::engine::club::Report;
use crate::engine::text;
use pointing::Pointer;

const LONGEST_PASTED_KEYS: usize = 10_000;
/// An `Esc` that comes when input has waited this long is the player giving up, and not part of a burst of typing.
const STUCK_AFTER: Duration = Duration::from_millis(500);
/// Nobody goes on typing after this long at a prompt that has not appeared.
const END_OF_BURST: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Key(Key),
    Paste(String),
    Mouse(Mouse),
    Resize(Size),
    /// The terminal has told the colour of its background.
    Background {
        is_light: bool,
    },
    /// The terminal draws lines and blocks two columns wide.
    WideGlyphs,
    /// Something went wrong outside the screens.
    Warning(String),
    /// Whether all that was to be stored has reached the disk.
    Saved(bool),
    Club(Box<Report>),
    /// A deadline has passed, or an answer has come.
    Wake,
    /// The program is about to end.
    Leave,
}

/// All that the terminal is to show.
pub struct Frame {
    pub cells: Buffer,
    /// Where the terminal's own cursor rests.
    pub focus: Option<Position>,
    pub shows_cursor: bool,
    pub takes_mouse: bool,
}

pub struct App {
    pub(super) stack: Vec<Box<dyn Screen>>,
    pub(super) cx: Context,
    size: Size,
    typed_ahead: TypedAhead,
    pointer: Pointer,
    /// Set from a quit until its effect is handed over.
    has_quit: bool,
}

impl App {
    /// The home screen, under any screens that were opened on `cx`. The first event has to be a resize.
    pub fn new(cx: Context) -> Self {
        let mut app = Self {
            stack: vec![Box::new(Home::default())],
            cx,
            size: Size::ZERO,
            typed_ahead: TypedAhead::default(),
            pointer: Pointer::default(),
            has_quit: false,
        };
        app.navigate(0);
        app
    }

    pub fn update(&mut self, event: Event, clock: Clock) -> Vec<Effect> {
        self.cx.clock = clock;
        match event {
            Event::Key(key) => self.accept_key(key),
            Event::Paste(text) => self.enqueue(Input::Paste(text)),
            Event::Mouse(mouse) => self.accept_mouse(mouse),
            Event::Resize(size) => (self.size, self.cx.room) = (size, chrome::room(size)),
            Event::Background { is_light } => self.adopt_background(is_light),
            Event::WideGlyphs => {
                self.cx.environment.display.glyphs = Glyphs::Ascii;
                self.cx.retheme();
            }
            Event::Warning(text) => self.cx.warn(text),
            Event::Saved(is_saved) => self.cx.is_saved = is_saved,
            Event::Club(report) => self.cx.take_club_report(*report),
            Event::Wake => {}
            Event::Leave => self.close_from(0),
        }
        self.refresh();
        while let Some(input) = self.next_input() {
            self.deliver(input);
            self.refresh();
        }
        self.cx.post_results_to_club();
        // A screen that is waiting may be about to show the very match.
        if !self.is_busy() && chrome::fits(self.size) {
            self.cx.announce_matches(None);
        }
        if self.typed_ahead.poll_overflow() {
            self.cx.warn("Too much was typed or pasted at once, and the rest was left out.");
        }
        if mem::take(&mut self.has_quit) {
            self.typed_ahead = TypedAhead::default();
            self.cx.request(Effect::Quit);
        }
        self.cx.take_effects()
    }

    /// When to send [`Event::Wake`] if nothing else happens.
    pub fn deadline(&self) -> Option<Instant> {
        self.stack[self.first_shown()..].iter().filter_map(|screen| screen.deadline()).min()
    }

    pub fn draw(&mut self) -> Frame {
        let mut cells = self.draw_in_unicode();
        self.cx.theme.reduce(&mut cells);
        let focus = self.cx.regions.take().focus.filter(|&focus| cells.area.contains(focus));
        let settings = &self.cx.profile.settings;
        Frame { cells, focus, shows_cursor: settings.cursor, takes_mouse: settings.mouse }
    }

    pub(super) fn draw_in_unicode(&mut self) -> Buffer {
        let mut frame = Buffer::empty(Rect::from((Position::ORIGIN, self.size)));
        let first_shown = self.first_shown();
        self.cx.regions.take();
        chrome::draw(&mut self.stack[first_shown..], &mut frame, &self.cx);
        frame
    }

    /// Where the screens that can be seen begin: past the end, if the terminal is too small for any.
    fn first_shown(&self) -> usize {
        let opaque = self.stack.iter().rposition(|screen| !screen.is_overlay());
        opaque.filter(|_| chrome::fits(self.size)).unwrap_or(self.stack.len())
    }

    fn is_busy(&self) -> bool {
        self.stack.last().is_some_and(|screen| screen.is_busy())
    }

    /// Keys keep their order, but for those that have to work while a screen is busy or cannot be shown.
    fn accept_key(&mut self, key: Key) {
        let Some(top) = self.stack.last() else { return };
        let (fits, waiting_since) = (chrome::fits(self.size), self.typed_ahead.waiting_since());
        // What waits may yet open a prompt. Then a letter that follows it closely is text.
        let is_in_burst = self.typed_ahead.last_came().is_some_and(|last| self.cx.clock.now < last + END_OF_BURST);
        let may_be_text = fits && matches!(key, Key::Char(_)) && (top.is_typing() || is_in_burst);
        let meant = self.meant_by(self.stack.len() - 1, key);
        let is_urgent =
            (top.is_busy() || !fits) && !may_be_text && !self.cx.keymap.is_chosen_in(top.table().name, meant);
        let gives_up = top.is_busy() && waiting_since.is_none_or(|since| since + STUCK_AFTER <= self.cx.clock.now);
        match self.cx.keymap.action(meant) {
            _ if key == ALWAYS_QUITS => self.act(General::Quit),
            Some(general @ (General::Quit | General::Suspend | General::Repaint)) if is_urgent => self.act(general),
            _ if key == Key::Esc && gives_up && fits => {
                self.typed_ahead = TypedAhead::default();
                self.deliver(Input::Key(key));
            }
            _ => self.enqueue(Input::Key(key)),
        }
    }

    fn enqueue(&mut self, input: Input) {
        if chrome::fits(self.size) {
            if self.typed_ahead.waiting_since().is_some_and(|since| since + STUCK_AFTER <= self.cx.clock.now) {
                self.cx.tell("Your keys are waiting. Esc stops the work, and Ctrl-C quits.");
            }
            self.typed_ahead.push(input, self.cx.clock.now, &self.cx.environment.limits);
        }
    }

    /// Nothing that was typed after a quit is acted on.
    fn next_input(&mut self) -> Option<Input> {
        if self.is_busy() || self.has_quit { None } else { self.typed_ahead.pop() }
    }

    fn deliver(&mut self, input: Input) {
        let Some(top) = self.stack.len().checked_sub(1) else { return };
        self.cx.is_shown = true;
        if !matches!(input, Input::Mouse(_)) {
            self.cx.notices.clear();
            self.cx.last_click = None;
        }
        match input {
            Input::Mouse(mouse) => self.point(top, mouse),
            Input::Key(key) => self.press(top, key),
            Input::Paste(text) => self.paste(top, &text),
        }
        self.navigate(top);
    }

    /// A friend's challenge opens over the home screen. Whatever game is left for it is kept.
    fn paste(&mut self, top: usize, text: &str) {
        if !self.stack[top].is_typing() && Challenge::is_announced_in(text, self.cx.limits()) {
            match Challenge::find(text, self.cx.limits()) {
                Ok(found) => {
                    self.close_from(1);
                    challenge::open(found, &mut self.cx);
                }
                Err(error) => self.cx.warn(text::sentence(error)),
            }
        } else if !self.stack[top].paste(text, &mut self.cx) {
            self.press_pasted_digits(text);
        }
    }

    /// Only digits and line ends: prose pasted by mistake must not play, or quit.
    fn press_pasted_digits(&mut self, text: &str) {
        // No more text than this is looked at, so that a huge paste costs no memory.
        let keys = text[..text.floor_char_boundary(8 * LONGEST_PASTED_KEYS)]
            .replace("\r\n", "\n")
            .chars()
            .filter(|&character| character != ' ')
            .map(|character| match text::ascii_digit(character) {
                '\r' | '\n' => Some(Key::Enter),
                digit => digit.is_ascii_digit().then_some(Key::Char(digit)),
            })
            .collect::<Option<Vec<_>>>();
        match keys.filter(|keys| keys.len() <= LONGEST_PASTED_KEYS && text.len() <= 8 * LONGEST_PASTED_KEYS) {
            Some(keys) => self.typed_ahead.push_front(keys, self.cx.clock.now),
            None => self.cx.warn("This screen has no use for that pasted text."),
        }
    }

    fn act(&mut self, general: General) {
        match general {
            General::Quit => self.has_quit = true,
            General::Repaint => self.cx.request(Effect::Repaint),
            General::Suspend if self.cx.limits().allows_suspend => self.cx.request(Effect::Suspend),
            General::Suspend => self.cx.warn("A hosted game cannot be suspended."),
            General::Help => match Help::about(&self.stack[self.first_shown()..], &self.cx) {
                Some(help) => self.cx.open(help),
                None => self.cx.close(),
            },
            General::Move(_) | General::MoveFar(_) => {}
        }
    }

    fn adopt_background(&mut self, is_light: bool) {
        let palette = &mut self.cx.environment.display.palette;
        if palette.is_rich() {
            *palette = if is_light { Palette::Light } else { Palette::Dark };
        }
        self.cx.retheme();
    }

    /// Refreshes each screen, and all of them again whenever one opens or closes another.
    fn refresh(&mut self) {
        let mut index = 0;
        while index < self.stack.len() {
            self.cx.is_shown = index >= self.first_shown();
            self.stack[index].refresh(&mut self.cx);
            index = if self.navigate(index) { 0 } else { index + 1 };
        }
    }

    /// Carries out what the screen at `caller` asked for, and says whether there was anything.
    fn navigate(&mut self, caller: usize) -> bool {
        let steps = mem::take(&mut self.cx.navigation);
        let moved = !steps.is_empty();
        for step in steps {
            self.cx.last_click = None;
            match step {
                Navigation::Open(screen) => self.stack.push(screen),
                Navigation::Close => self.close_from(caller.max(1)),
            }
        }
        moved
    }

    fn close_from(&mut self, index: usize) {
        for mut screen in self.stack.split_off(index.min(self.stack.len())).into_iter().rev() {
            screen.leave(&mut self.cx);
        }
    }
}
