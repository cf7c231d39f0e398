//! Every key that can be changed, and changing one.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect, Size};

use crate::profile::settings::Edit;
use crate::ui::keys::{Action, Binding, Direction, Key};
use crate::ui::regions::Target;
use crate::ui::screen::{Controls, Header, Hint, Screen};
use crate::ui::widgets::form::{Form, Row};
use crate::ui::widgets::panel;
use crate::ui::{Context, Effect, key_tables};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeyListAction {
    Move(Direction),
    Change,
    Reset,
    Back,
}

impl Action for KeyListAction {
    const TABLE: &str = "key-list";
    const TITLE: &str = "The list of keys";
    const BINDINGS: &[Binding<Self>] = &[
        Binding::moves(Self::Move, "choose an action; jump to another screen's keys"),
        Binding::new(Self::Change, "change", &[Key::Enter], "give it the next key pressed"),
        Binding::new(Self::Reset, "reset", &[Key::Backspace, Key::Delete], "give it back its usual keys"),
        Binding::new(Self::Back, "back", &[Key::Esc], "go back"),
    ];
}

struct Item {
    table: &'static str,
    title: &'static str,
    name: &'static str,
    defaults: &'static [Key],
    help: &'static str,
}

pub struct KeyList {
    items: Vec<Item>,
    form: Form,
    awaits_key: bool,
}

impl Default for KeyList {
    fn default() -> Self {
        let mut items = Vec::new();
        for table in key_tables() {
            items.extend(table.remappable().map(|(name, defaults, help)| Item {
                table: table.name,
                title: table.title,
                name,
                defaults,
                help,
            }));
        }
        Self { items, form: Form::default(), awaits_key: false }
    }
}

impl KeyList {
    fn starts_table(&self, index: usize) -> bool {
        index == 0 || self.items[index - 1].table != self.items[index].table
    }

    /// Gives the chosen action `key`, or its usual keys, unless another action has one of them.
    fn assign(&self, key: Option<Key>, cx: &mut Context) {
        let Item { table, name, defaults, .. } = self.items[self.form.selected];
        match cx.keymap.with((table, name), key) {
            Ok(keymap) => {
                cx.keymap = keymap;
                let value = key
                    .as_ref()
                    .map_or(defaults, std::slice::from_ref)
                    .iter()
                    .map(Key::to_string)
                    .collect::<Vec<_>>()
                    .into();
                cx.request(Effect::Configure(Edit { path: format!("keys.{table}.{name}"), value }));
            }
            Err(clash) => cx.warn(format!("{clash}.")),
        }
    }
}

impl Controls for KeyList {
    type Action = KeyListAction;

    fn act(&mut self, action: KeyListAction, cx: &mut Context) {
        match action {
            KeyListAction::Move(direction) => {
                if let Some(steps) = self.form.steer(direction, self.items.len()) {
                    let onwards = if steps > 0 { Direction::Down } else { Direction::Up };
                    self.form.steer(onwards, self.items.len());
                    while !self.starts_table(self.form.selected) {
                        self.form.steer(onwards, self.items.len());
                    }
                }
            }
            KeyListAction::Change => self.awaits_key = true,
            KeyListAction::Reset => self.assign(None, cx),
            KeyListAction::Back => cx.close(),
        }
    }
}

impl Screen for KeyList {
    fn header(&self, _cx: &Context) -> Header {
        Header::titled(["Settings", "Keys", self.items[self.form.selected].title])
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        if self.awaits_key {
            return vec![Hint::new(&[Key::Esc], "keep the present key")];
        }
        vec![
            cx.hint(KeyListAction::Change, "change"),
            cx.hint(KeyListAction::Reset, "reset"),
            cx.moves_hint(&[Direction::Left, Direction::Right], "screen"),
            cx.hint(KeyListAction::Back, "back"),
        ]
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let row = |(index, item): (usize, &Item)| {
            let keys = cx
                .keymap
                .keys((item.table, item.name), item.defaults)
                .iter()
                .map(|key| key.label())
                .collect::<Vec<_>>();
            let value =
                if self.awaits_key && index == self.form.selected { "press a key".into() } else { keys.join("  ") };
            Row { heading: self.starts_table(index).then_some(item.title), ..Row::link(item.name, value, item.help) }
        };
        let rows: Vec<_> = self.items.iter().enumerate().map(row).collect();
        self.form.draw(&rows, panel("", area, frame, cx.theme).inner(Margin::new(2, 0)), frame, cx);
    }

    fn click(&mut self, target: Target, _cx: &mut Context) {
        if let Target::Link(row) = target {
            self.awaits_key = row == self.form.selected && !self.awaits_key;
            self.form.selected = row;
        }
    }

    fn size(&self, room: Size, cx: &Context) -> Size {
        super::SettingsScreen::default().size(room, cx)
    }

    fn is_typing(&self) -> bool {
        self.awaits_key
    }

    fn type_key(&mut self, key: Key, cx: &mut Context) -> bool {
        self.awaits_key = false;
        if key != Key::Esc {
            self.assign(Some(key), cx);
        }
        true
    }
}
