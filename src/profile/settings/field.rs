//! One setting, reached by its name.

use std::ops::RangeInclusive;

use toml::Value;

use super::Settings;
use crate::engine::text;

pub struct Field {
    /// Its place in the file, which is also its place in [`Settings`]: `theme`, `mastermind.pegs`.
    pub path: &'static str,
    pub label: &'static str,
    pub about: &'static str,
    pub choices: Choices,
}

pub enum Choices {
    Flag,
    Words(&'static [&'static str]),
    Numbers(RangeInclusive<i64>),
    /// The Settings screen offers these; the file may hold any text that the value's type can be read from.
    SuchAs(&'static [&'static str]),
    /// The Settings screen offers these; the file may hold any number from the first to the last.
    Steps(&'static [i64]),
}

impl Field {
    /// The table that holds it, if any, and its key.
    pub fn place(&self) -> (Option<&'static str>, &'static str) {
        self.path.split_once('.').map_or((None, self.path), |(table, key)| (Some(table), key))
    }

    pub fn get(&self, settings: &Settings) -> Option<Value> {
        self.find(&mut Value::try_from(settings).ok()?).cloned()
    }

    /// Changes nothing, and says what is allowed, unless `value` is.
    pub fn set(&self, settings: &mut Settings, value: Value) -> Result<(), String> {
        let value = self.choices.accept(value).ok_or_else(|| format!("must be {}", self.choices.describe()))?;
        let mut all = Value::try_from(&*settings).map_err(|error| error.to_string())?;
        *self.find(&mut all).ok_or("is not a setting")? = value;
        *settings =
            all.try_into().map_err(|error: toml::de::Error| format!("is refused: {}", error.message().trim()))?;
        Ok(())
    }

    fn find<'a>(&self, all: &'a mut Value) -> Option<&'a mut Value> {
        self.path.split('.').try_fold(all, |table, key| table.get_mut(key))
    }
}

impl Choices {
    pub fn offered(&self) -> Vec<Value> {
        match self {
            Self::Flag => vec![false.into(), true.into()],
            Self::Words(words) | Self::SuchAs(words) => words.iter().map(|&word| word.into()).collect(),
            Self::Numbers(range) => range.clone().map(Value::from).collect(),
            Self::Steps(steps) => steps.iter().map(|&step| step.into()).collect(),
        }
    }

    pub fn describe(&self) -> String {
        let quoted = |words: &[&str]| text::listed(words.iter().map(|word| format!("\"{word}\"")), "or");
        match (self, self.range()) {
            (_, Some(range)) => format!("a number from {} to {}", range.start(), range.end()),
            (Self::Words(words), _) => quoted(words),
            (Self::SuchAs(words), _) => format!("text such as {}", quoted(&words[..words.len().min(3)])),
            _ => "true or false".into(),
        }
    }

    fn range(&self) -> Option<RangeInclusive<i64>> {
        match self {
            Self::Numbers(range) => Some(range.clone()),
            Self::Steps(steps) => Some(*steps.first()?..=*steps.last()?),
            _ => None,
        }
    }

    /// The value in its proper form. Quotes around a number or a flag, or their lack, and capitals are forgiven.
    fn accept(&self, value: Value) -> Option<Value> {
        let written = match value {
            Value::String(written) => text::ascii_digits(written.trim()),
            Value::Integer(_) | Value::Boolean(_) => value.to_string(),
            _ => return None,
        };
        let lower = written.to_lowercase();
        match self {
            Self::Flag => lower.parse::<bool>().ok().map(Value::from),
            Self::Words(words) => words.contains(&lower.as_str()).then(|| lower.into()),
            Self::SuchAs(_) => Some(written.into()),
            Self::Numbers(_) | Self::Steps(_) => {
                let number: i64 = written.parse().ok()?;
                self.range()?.contains(&number).then(|| number.into())
            }
        }
    }
}
