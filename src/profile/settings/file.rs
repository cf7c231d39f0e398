//! The text of `config.toml`: reading it with every mistake named, and editing it with every comment kept.

use std::fmt::Write;

use toml::Value;
use toml_edit::{Document, DocumentMut, Item, TableLike};

use super::{Settings, fields};
use crate::engine::text;
use crate::profile::slot::line_number;
use crate::profile::{ContentError, check_version};

const VERSION: u64 = 1;
/// With more lines than this that are not TOML, a file counts as damaged.
const MOST_SLIPS: usize = 20;

/// What a file says. A line with a mistake is left out and named; the rest holds.
#[derive(Debug, Default)]
pub struct Config {
    pub settings: Settings,
    pub key_choices: Vec<KeyChoice>,
    pub problems: Vec<Problem>,
}

/// One line of a `[keys.SCREEN]` table. Only the screens know which names are right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyChoice {
    pub screen: String,
    pub action: String,
    pub keys: Vec<String>,
    pub line: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
#[error("config.toml, line {line}: {cause}")]
pub struct Problem {
    pub line: usize,
    pub cause: String,
}

/// Sets the value at a dotted path.
#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    pub path: String,
    pub value: Value,
}

impl Config {
    pub fn parse(text: &str) -> Result<Self, ContentError> {
        let (text, problems) = without_slips(text)?;
        let mut config = Self { problems, ..Self::default() };
        config.read_table(&text, document(&text)?.as_table(), "");
        Ok(config)
    }

    fn read_table(&mut self, text: &str, table: &dyn TableLike, prefix: &str) {
        for (key, item) in table.iter() {
            let path = format!("{prefix}{key}");
            let span = table.key(key).and_then(toml_edit::Key::span);
            let line = line_number(text, span.map_or(0, |span| span.start));
            if let Some(inner) = item.as_table_like().filter(|_| is_table(&path)) {
                self.read_table(text, inner, &format!("{path}."));
            } else if let Err(cause) = self.read_value(&path, item, line) {
                self.problems.push(Problem { line, cause });
            }
        }
    }

    fn read_value(&mut self, path: &str, item: &Item, line: usize) -> Result<(), String> {
        let value = item.as_value().and_then(|value| value.clone().decorated("", "").to_string().parse::<Value>().ok());
        if let Some((screen, action)) = path.strip_prefix("keys.").and_then(|rest| rest.split_once('.')) {
            let keys = value
                .and_then(key_names)
                .ok_or(format!("{action} must be a key or a list, such as [\"i\", \"F1\"]"))?;
            self.key_choices.push(KeyChoice { screen: screen.into(), action: action.into(), keys, line });
            return Ok(());
        }
        match (fields().find(|field| field.path == path), value) {
            (Some(field), Some(value)) => {
                field.set(&mut self.settings, value).map_err(|cause| format!("{path} {cause}"))
            }
            (_, Some(Value::Integer(1..))) if path == "version" => Ok(()),
            _ if path == "version" => Err(format!("version must be {VERSION}")),
            _ => Err(unknown(path)),
        }
    }
}

fn is_table(path: &str) -> bool {
    let is_key_table = path == "keys" || path.strip_prefix("keys.").is_some_and(|screen| !screen.contains('.'));
    is_key_table || fields().any(|field| field.place().0 == Some(path))
}

fn key_names(value: Value) -> Option<Vec<String>> {
    match value {
        Value::String(key) => Some(vec![key]),
        list => list.try_into().ok(),
    }
}

fn unknown(path: &str) -> String {
    let (table, key) = path.rsplit_once('.').map_or((None, path), |(table, key)| (Some(table), key));
    if table == Some("keys") {
        return format!("{key} must stand under a screen's table, such as [keys.general]");
    }
    let elsewhere = fields().map(|field| field.place()).find(|place| place.1 == key && place.0 != table);
    match elsewhere {
        Some((Some(home), _)) => format!("{key} belongs under [{home}]"),
        Some((None, _)) => format!("{key} belongs at the top, above every [table]"),
        None => {
            let known = fields().map(|field| field.place()).filter(|place| place.0 == table).map(|place| place.1);
            format!("unknown key {path}; try {}", text::listed(known, "or"))
        }
    }
}

/// The text with plain line ends, and with each line that is not TOML blanked and named.
fn without_slips(text: &str) -> Result<(String, Vec<Problem>), ContentError> {
    let (mut lines, mut slips) = (text::lines(text).collect::<Vec<_>>(), Vec::new());
    loop {
        let plain: String = lines.iter().flat_map(|line| [line, "\n"]).collect();
        let Err(error) = Document::parse(plain.as_str()) else { return Ok((plain, slips)) };
        let place = line_number(&plain, error.span().map_or(0, |span| span.start));
        // What is left open is noticed only after the end of its line.
        let line = lines.iter().take(place).rposition(|line| !line.trim().is_empty()).map_or(1, |index| index + 1);
        let cause = error.message().trim().to_owned();
        if slips.len() == MOST_SLIPS || text.contains('\0') {
            return Err(ContentError::Damaged(format!("line {line}: {cause}")));
        }
        if let Some(slip) = lines.get_mut(line - 1) {
            *slip = "";
        }
        slips.push(Problem { line, cause });
    }
}

/// People write this file themselves, so one without a version counts as the first version.
fn document(text: &str) -> Result<Document<&str>, ContentError> {
    let document = Document::parse(text).map_err(|error| ContentError::Damaged(error.message().into()))?;
    let version = document.get("version").and_then(Item::as_integer).unwrap_or(1);
    check_version(version.max(1).cast_unsigned(), VERSION)?;
    Ok(document)
}

/// `text` after `edit`, with its comments, layout and line ends kept.
pub fn edited(text: &str, edit: &Edit) -> Result<String, ContentError> {
    let (plain, slips) = without_slips(text)?;
    let mut document = document(&plain)?.into_mut();
    if let Some(slip) = slips.first() {
        return Err(ContentError::Mistyped(slip.line));
    }
    document.entry("version").or_insert(toml_edit::value(VERSION.cast_signed()));
    // A value can stand where the edit needs a table.
    let misplaced = || Config::parse(text).ok()?.problems.first().map(|problem| problem.line);
    apply(&mut document, edit).ok_or_else(|| ContentError::Mistyped(misplaced().unwrap_or(1)))?;
    Ok(document.to_string().replace('\n', if text.contains("\r\n") { "\r\n" } else { "\n" }))
}

fn apply(document: &mut DocumentMut, edit: &Edit) -> Option<()> {
    let mut names = edit.path.split('.');
    let key = names.next_back()?;
    let mut table: &mut dyn TableLike = document.as_table_mut();
    for name in names {
        if !table.contains_key(name) {
            let mut new = toml_edit::Table::new();
            new.set_implicit(true);
            table.insert(name, Item::Table(new));
        }
        table = table.get_mut(name)?.as_table_like_mut()?;
    }
    let mut value: toml_edit::Value = edit.value.to_string().parse().ok()?;
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => drop(table.insert(key, Item::Value(value))),
    }
    Some(())
}

/// A file that sets every setting to its default, and explains it.
pub fn commented_defaults() -> String {
    let mut file = format!("version = {VERSION}\n");
    let mut open_table = None;
    for field in fields() {
        let (table, key) = field.place();
        if let Some(name) = table.filter(|_| table != open_table) {
            let _ = write!(file, "\n[{name}]");
            open_table = table;
        }
        if let Some(value) = field.get(&Settings::default()) {
            let _ = writeln!(file, "\n# {}\n{key} = {value}  # {}", field.about, field.choices.describe());
        }
    }
    file
}
