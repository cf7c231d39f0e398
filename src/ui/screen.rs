//! What every screen provides.

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::text::Line;

use super::Context;
use super::keys::{self, Action, AnyTable, Direction, Key, Keymap};
use super::mouse::Gesture;
use super::regions::Target;

/// The size that the screens are designed for, without the header and the footer.
pub const USUAL_BODY: Size = Size::new(80, 22);

/// A screen's keys: its table, and what each action does.
pub trait Controls {
    type Action: Action;

    fn act(&mut self, action: Self::Action, cx: &mut Context);

    /// What help says of a key here. A key of another mode has `None`, and is not listed.
    fn help_for(&self, _action: Self::Action, usual: &'static str) -> Option<&'static str> {
        Some(usual)
    }
}

/// One layer of the stack. The app draws its header, its footer and the notices; the screen draws its body.
pub trait Screen: Dispatch {
    fn header(&self, cx: &Context) -> Header;

    /// The keys that work now, the main one first. The app adds help, and drops the last ones when it lacks room.
    fn footer(&self, cx: &Context) -> Vec<Hint>;

    /// It also declares the focus and what can be clicked: see [`Context::focus`] and [`Context::on_click`].
    ///
    /// A notice covers the last row of `area` above [`Screen::status_rows`], so keep that for a border or a gap.
    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context);

    /// How much of `room` the body takes. The app centres it, with the header and the footer close by.
    fn size(&self, room: Size, _cx: &Context) -> Size {
        Size::new(room.width.min(USUAL_BODY.width), room.height.min(USUAL_BODY.height))
    }

    /// Rows at the foot of the body that notices stay clear of.
    fn status_rows(&self) -> u16 {
        0
    }

    /// Drawn over the body of the screen below, whose header stays.
    fn is_overlay(&self) -> bool {
        false
    }

    /// The page that help opens on, before the keys: how to play this mode.
    fn how_to_play(&self, _cx: &Context) -> Option<Page> {
        None
    }

    /// The pages that help shows after the keys.
    fn help_pages(&self, _cx: &Context) -> Vec<Page> {
        Vec::new()
    }

    /// Called on opening and after every event, on covered screens too: the place to take answers and to keep time.
    fn refresh(&mut self, _cx: &mut Context) {}

    /// When to be refreshed even if nothing happens. Ignored while the screen is not shown.
    fn deadline(&self) -> Option<Instant> {
        None
    }

    /// While true, keys wait their turn, so that typing ahead of a job loses nothing. `Esc` and quit skip the wait
    /// unless they could be meant for a prompt. So a key that opens a prompt must do so at once, not after a job.
    fn is_busy(&self) -> bool {
        false
    }

    /// Whether the screen is taking text, so that [`Screen::type_key`] gets each key before any table does.
    fn is_typing(&self) -> bool {
        false
    }

    /// Whether the character would be taken as text. Then no letter of another layout is read as it.
    fn is_text(&self, _character: char) -> bool {
        self.is_typing()
    }

    /// Says whether the key was used.
    fn type_key(&mut self, _key: Key, _cx: &mut Context) -> bool {
        false
    }

    /// Says whether the text was used. If not, pasted digits are pressed as keys. A message that announces a challenge
    /// comes here only while the screen takes text.
    fn paste(&mut self, _text: &str, _cx: &mut Context) -> bool {
        false
    }

    /// The player has clicked on a target that [`Screen::draw`] has just declared.
    fn click(&mut self, _target: Target, _cx: &mut Context) {}

    /// The mouse has acted on a [`Target::Canvas`].
    fn gesture(&mut self, _gesture: Gesture, _cx: &mut Context) {}

    /// Called once, when the screen closes or the program ends.
    fn leave(&mut self, _cx: &mut Context) {}
}

/// [`Controls`] without its type, so that screens of all kinds can share a stack.
pub trait Dispatch {
    /// Says whether the screen's table has the key.
    fn press(&mut self, key: Key, cx: &mut Context) -> bool;
    fn has_key(&self, key: Key, keymap: &Keymap) -> bool;
    /// Does what the key for moving that way does.
    fn steer(&mut self, direction: Direction, cx: &mut Context);
    fn table(&self) -> AnyTable;
    /// The table as help lists it.
    fn table_for_help(&self) -> AnyTable;
}

impl<T: Controls> Dispatch for T {
    fn press(&mut self, key: Key, cx: &mut Context) -> bool {
        cx.keymap.action(key).map(|action| self.act(action, cx)).is_some()
    }

    fn has_key(&self, key: Key, keymap: &Keymap) -> bool {
        keymap.action::<T::Action>(key).is_some()
    }

    fn steer(&mut self, direction: Direction, cx: &mut Context) {
        if let Some(action) = keys::move_of(direction) {
            self.act(action, cx);
        }
    }

    fn table(&self) -> AnyTable {
        keys::table_of::<T::Action>()
    }

    fn table_for_help(&self) -> AnyTable {
        keys::reworded_table(|action, usual| self.help_for(action, usual))
    }
}

#[derive(Default)]
pub struct Header {
    /// The game's name, then ever less important parts, which give way when there is no room.
    pub title: Vec<String>,
    /// On the right, likewise. The first part gives way only after every later part of the title.
    pub details: Vec<Line<'static>>,
}

impl Header {
    pub fn titled(title: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { title: title.into_iter().map(Into::into).collect(), details: Vec::new() }
    }

    pub fn detail(mut self, detail: impl Into<Line<'static>>) -> Self {
        self.details.push(detail.into());
        self
    }
}

/// One item of the footer. [`Context::hint`] makes one from the key table.
pub struct Hint {
    pub keys: String,
    pub label: String,
    /// The keys that a click can press.
    pub presses: Vec<Key>,
}

impl Hint {
    pub fn new(keys: &[Key], label: impl Into<String>) -> Self {
        let labels = keys.iter().map(|key| key.label()).collect();
        Self { keys: keys::run_together(labels), label: label.into(), presses: keys.to_vec() }
    }

    /// For keys that are only described: `1-6`.
    pub fn unclickable(keys: impl Into<String>, label: impl Into<String>) -> Self {
        Self { keys: keys.into(), label: label.into(), presses: Vec::new() }
    }
}

/// One page of help. A line that is too long is wrapped, so each paragraph is one line.
pub struct Page {
    pub title: &'static str,
    pub lines: Vec<Line<'static>>,
}
