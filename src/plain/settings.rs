//! The settings, each by its name: all of them here, and a game's own in its menu.

use toml::Value;

use super::place::{Done, Place};
use super::{Context, typed};
use crate::engine::text::{capitalized, listed};
use crate::profile::settings::{Choices, Field, fields};

struct Settings;

pub fn open(cx: &mut Context) -> Done {
    cx.open(Settings);
    Ok(())
}

/// The fields of one table of `config.toml`, or the general ones.
fn fields_of(table: Option<&str>) -> Vec<&'static Field> {
    fields().filter(|field| field.place().0 == table).collect()
}

fn value_in_words(field: &Field, cx: &Context) -> String {
    match field.get(&cx.profile.settings) {
        Some(Value::Boolean(is_on)) => if is_on { "on" } else { "off" }.into(),
        Some(Value::String(text)) => text,
        other => other.map(|value| value.to_string()).unwrap_or_default(),
    }
}

fn choices_in_words(field: &Field) -> String {
    match field.choices {
        Choices::Flag => "on or off".into(),
        Choices::Steps(steps @ [_, _, _]) => listed(steps, "or"),
        _ => field.choices.describe().replace('"', ""),
    }
}

/// `Pegs 4. Colours 6.`
pub fn values<'a>(fields: impl IntoIterator<Item = &'a Field>, cx: &Context) -> String {
    String::from_iter(fields.into_iter().map(|field| format!("{} {}. ", field.label, value_in_words(field, cx))))
}

/// Changes the setting that a line names, or else tells of it. `None` if it names none of these.
pub fn hear(fields: &[&'static Field], line: &str, cx: &mut Context) -> Option<Done> {
    let by_key = || typed::find_name(fields.iter().map(|field| field.place().1), line);
    let (index, value) = typed::find_name(fields.iter().map(|field| field.label), line).or_else(by_key)?;
    let field = fields[index];
    if value.is_empty() {
        cx.say(format!("{}{} It may be {}.", values([field], cx), field.about, choices_in_words(field)));
        return Some(Ok(()));
    }
    let value = match (&field.choices, typed::size(value).as_str()) {
        (Choices::Flag, "on" | "yes") => true.into(),
        (Choices::Flag, "off" | "no") => false.into(),
        (_, other) => Value::from(other),
    };
    let mut outcome = Ok(());
    cx.configure(|settings| outcome = field.set(settings, value));
    Some(match outcome {
        Ok(()) => {
            cx.say(values([field], cx));
            Ok(())
        }
        Err(why) if why.starts_with("must") => {
            Err(format!("{} must be {}", field.label, choices_in_words(field)).into())
        }
        Err(why) => Err(format!("{} {why}", field.label).into()),
    })
}

const TABLES: [&str; 3] = ["mastermind", "life", "lights"];

impl Place for Settings {
    fn remind(&mut self, cx: &mut Context) {
        cx.say("Settings.");
        cx.say(values(fields_of(None), cx));
        cx.say_all(TABLES.map(|table| format!("{}: {}", capitalized(table), values(fields_of(Some(table)), cx))));
        cx.say_all(self.how_to_move());
    }

    fn how_to_move(&self) -> Option<String> {
        Some("Type a name to hear about it, and add a value to change it: plain on, or mastermind pegs 5.".into())
    }

    fn take_move(&mut self, line: &str, cx: &mut Context) -> Option<Done> {
        let (first, rest) = line.split_once([' ', '.']).unwrap_or((line, ""));
        match TABLES.into_iter().find(|table| table.eq_ignore_ascii_case(first)) {
            Some(table) if rest.is_empty() => {
                cx.say(values(fields_of(Some(table)), cx));
                Some(Ok(()))
            }
            Some(table) => hear(&fields_of(Some(table)), rest.trim(), cx),
            None => hear(&Vec::from_iter(fields()), line, cx),
        }
    }
}
