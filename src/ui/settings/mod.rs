//! The Settings screen: every setting of `config.toml` as one form.

pub mod key_list;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect, Size};
use toml::Value;

use super::Context;
use super::keys::Direction;
use super::regions::Target;
use super::screen::{Controls, Header, Hint, Screen};
use super::widgets::form::{Form, FormAction, Row, on_off};
use super::widgets::{cycled, panel};
use crate::profile::settings::{self, Field, ThemeChoice};
use key_list::KeyList;

/// The row that leads to the key bindings: the last of the general group.
fn keys_row() -> usize {
    settings::fields().take_while(|field| field.place().0.is_none()).count()
}

/// The setting of each row, and `None` for the key bindings.
fn rows() -> Vec<Option<&'static Field>> {
    let mut rows: Vec<_> = settings::fields().map(Some).collect();
    rows.insert(keys_row(), None);
    rows
}

#[derive(Default)]
pub struct SettingsScreen {
    form: Form,
}

fn change(field: &Field, steps: isize, cx: &mut Context) {
    let offered = field.choices.offered();
    let present = field.get(&cx.profile.settings);
    let index = offered.iter().position(|value| Some(value) == present.as_ref());
    let next = offered[index.map_or(0, |index| cycled(index, steps, offered.len()))].clone();
    let mut outcome = Ok(());
    cx.configure(|settings| outcome = field.set(settings, next));
    let display = cx.environment.display;
    let overruled_by = match field.path {
        "theme" if display.forced_theme.is_some() => Some("--theme"),
        "theme" if display.colorless && cx.profile.settings.theme == ThemeChoice::Auto => Some("NO_COLOR"),
        "glyphs" if display.forced_ascii => Some("--ascii"),
        _ => None,
    };
    if let Err(cause) = outcome {
        cx.warn(format!("{} {cause}.", field.label));
    } else if let Some(rival) = overruled_by {
        cx.tell(format!("Saved, but {rival} overrules it for now."));
    }
}

fn heading(table: Option<&str>) -> &'static str {
    match table {
        Some("mastermind") => "Mastermind",
        Some("life") => "Life",
        Some("lights") => "Lights Out",
        _ => "General",
    }
}

fn shown(value: Option<Value>) -> String {
    match value {
        Some(Value::Boolean(flag)) => on_off(flag).into(),
        Some(Value::String(text)) => text,
        other => other.map(|value| value.to_string()).unwrap_or_default(),
    }
}

impl Controls for SettingsScreen {
    type Action = FormAction;

    fn act(&mut self, action: FormAction, cx: &mut Context) {
        let rows = rows();
        let steps = match action {
            FormAction::Move(direction) => self.form.steer(direction, rows.len()),
            FormAction::Confirm => Some(1),
            FormAction::Back => return cx.close(),
        };
        match (rows[self.form.selected], steps) {
            (Some(field), Some(steps)) => change(field, steps, cx),
            (None, Some(_)) => cx.open(KeyList::default()),
            (_, None) => {}
        }
    }
}

impl Screen for SettingsScreen {
    fn header(&self, cx: &Context) -> Header {
        Header::titled(["Settings"]).detail(ratatui::text::Line::styled("kept in config.toml", cx.theme.muted()))
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        let main = if self.form.selected == keys_row() {
            cx.hint(FormAction::Confirm, "open")
        } else {
            cx.moves_hint(&[Direction::Left, Direction::Right], "change")
        };
        vec![main, cx.moves_hint(&[Direction::Up, Direction::Down], "choose"), cx.hint(FormAction::Back, "back")]
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let mut last_heading = "";
        let row = |field: Option<&Field>| {
            let Some(field) = field else { return Row::link("Keys", "edit", "See every key, and choose your own.") };
            let group = heading(field.place().0);
            let heading = (std::mem::replace(&mut last_heading, group) != group).then_some(group);
            Row { heading, ..Row::new(field.label, shown(field.get(&cx.profile.settings)), field.about) }
        };
        let rows: Vec<_> = rows().into_iter().map(row).collect();
        self.form.draw(&rows, panel("", area, frame, cx.theme).inner(Margin::new(2, 0)), frame, cx);
    }

    fn click(&mut self, target: Target, cx: &mut Context) {
        if let Some(action) = self.form.click(target) {
            self.act(action, cx);
        }
    }

    fn size(&self, room: Size, _cx: &Context) -> Size {
        Size::new(room.width.min(64), room.height.min(32))
    }
}
