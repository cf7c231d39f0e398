//! The stack of screens, and the way of each event to the right one.

use std::collections::VecDeque;
use std::mem;
use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};

use super::context::Navigation;
use super::dialogs::help::Help;
use super::home::Home;
use super::keys::{ALWAYS_QUITS, General, Key};
use super::screen::Screen;
use super::theme::Palette;
use super::{Clock, Context, Effect, chrome};
use crate::engine::text;

const LONGEST_PASTED_KEYS: usize = 10_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Key(Key),
    Paste(String),
    Resize(Size),
    /// The terminal has told the colour of its background.
    Background {
        is_light: bool,
    },
    /// Something went wrong outside the screens.
    Trouble(String),
    /// Whether all that was to be stored has reached the disk.
    Saved(bool),
    /// A deadline has passed, or an answer has come.
    Wake,
    /// The program is about to end.
    Leave,
}

pub struct App {
    pub(super) stack: Vec<Box<dyn Screen>>,
    pub(super) cx: Context,
    size: Size,
    /// Keys and pastes that wait for a busy screen.
    typed_ahead: VecDeque<Event>,
}

impl App {
    /// The home screen, under any screens that were opened on `cx`. The first event has to be a resize.
    pub fn new(cx: Context) -> Self {
        let mut app =
            Self { stack: vec![Box::new(Home::default())], cx, size: Size::ZERO, typed_ahead: VecDeque::new() };
        app.navigate(0);
        app
    }

    pub fn update(&mut self, event: Event, clock: Clock) -> Vec<Effect> {
        self.cx.clock = clock;
        match event {
            Event::Key(_) | Event::Paste(_) => self.accept(event),
            Event::Resize(size) => (self.size, self.cx.room) = (size, chrome::room(size)),
            Event::Background { is_light } => self.adopt_background(is_light),
            Event::Trouble(text) => self.cx.warn(text),
            Event::Saved(is_saved) => self.cx.is_saved = is_saved,
            Event::Wake => {}
            Event::Leave => self.close_from(0),
        }
        self.refresh();
        while let Some(input) = self.next_input() {
            self.deliver(input);
            self.refresh();
        }
        mem::take(&mut self.cx.effects)
    }

    /// When to send [`Event::Wake`] if nothing else happens.
    pub fn deadline(&self) -> Option<Instant> {
        self.stack[self.first_shown()..].iter().filter_map(|screen| screen.deadline()).min()
    }

    pub fn draw(&mut self) -> Buffer {
        let mut frame = self.draw_in_unicode();
        self.cx.theme.glyphs.reduce(&mut frame);
        frame
    }

    pub(super) fn draw_in_unicode(&mut self) -> Buffer {
        let mut frame = Buffer::empty(Rect::from((Position::ORIGIN, self.size)));
        let first_shown = self.first_shown();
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

    fn accept(&mut self, input: Event) {
        let general = if let Event::Key(key) = input { self.cx.keymap.action(key) } else { None };
        let is_urgent = matches!(general, Some(General::Quit | General::Suspend | General::Repaint));
        if input == Event::Key(ALWAYS_QUITS) {
            self.cx.request(Effect::Quit);
        } else if let Some(general) = general.filter(|_| is_urgent && (self.is_busy() || !chrome::fits(self.size))) {
            self.act(general);
        } else if input == Event::Key(Key::Esc) && self.is_busy() && chrome::fits(self.size) {
            self.typed_ahead.clear();
            self.deliver(input);
        } else if chrome::fits(self.size) {
            self.typed_ahead.push_back(input);
        }
    }

    fn next_input(&mut self) -> Option<Event> {
        if self.is_busy() { None } else { self.typed_ahead.pop_front() }
    }

    fn deliver(&mut self, input: Event) {
        let Some(top) = self.stack.len().checked_sub(1) else { return };
        self.cx.notices.clear();
        self.cx.is_shown = true;
        match input {
            Event::Key(key) => self.press(top, key),
            Event::Paste(text) if !self.stack[top].paste(&text, &mut self.cx) => self.press_pasted_digits(&text),
            _ => {}
        }
        self.navigate(top);
    }

    fn press(&mut self, top: usize, key: Key) {
        let (screen, cx) = (&mut self.stack[top], &mut self.cx);
        if screen.is_typing() && screen.type_key(key, cx) {
            return;
        }
        let key = if let Key::Char(character) = key { Key::Char(text::ascii_digit(character)) } else { key };
        if screen.press(key, cx) {
            return;
        }
        match cx.keymap.action(key) {
            Some(General::Move(_) | General::MoveFar(_)) | None => {
                let help = cx.keymap.label(General::Help);
                cx.tell(format!("{} does nothing here. Press {help} for the keys.", key.label()));
            }
            Some(general) => self.act(general),
        }
    }

    /// Only digits and line ends: prose pasted by mistake must not play, or quit.
    fn press_pasted_digits(&mut self, text: &str) {
        let keys = text
            .replace("\r\n", "\n")
            .chars()
            .filter(|&character| character != ' ')
            .map(|character| match text::ascii_digit(character) {
                '\r' | '\n' => Some(Key::Enter),
                digit => digit.is_ascii_digit().then_some(Key::Char(digit)),
            })
            .collect::<Option<Vec<_>>>();
        match keys.filter(|keys| keys.len() <= LONGEST_PASTED_KEYS) {
            Some(keys) => keys.into_iter().rev().for_each(|key| self.typed_ahead.push_front(Event::Key(key))),
            None => self.cx.warn("This screen has no use for that pasted text."),
        }
    }

    fn act(&mut self, general: General) {
        match general {
            General::Quit => self.cx.request(Effect::Quit),
            General::Repaint => self.cx.request(Effect::Repaint),
            General::Suspend if self.cx.environment.restricted => self.cx.warn("A hosted game cannot be suspended."),
            General::Suspend => self.cx.request(Effect::Suspend),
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
