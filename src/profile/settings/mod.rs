//! What `config.toml` can set.

mod field;
mod file;

use serde::{Deserialize, Serialize};

pub use field::{Choices, Field};
pub use file::{Config, Edit, KeyChoice, Problem, commented_defaults, edited};

use super::{life, lights, mastermind};

/// Each value here has a [`Field`], which names it in the file, the Settings screen and the docs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Settings {
    pub theme: ThemeChoice,
    pub glyphs: GlyphChoice,
    pub shapes: bool,
    pub mouse: bool,
    pub cursor: bool,
    pub plain: bool,
    pub mastermind: mastermind::Settings,
    pub life: life::Settings,
    pub lights: lights::Defaults,
}

impl Settings {
    /// Makes a change, and returns what `config.toml` needs in order to follow it.
    pub fn change(&mut self, change: impl FnOnce(&mut Self)) -> Vec<Edit> {
        let before = self.clone();
        change(self);
        let edit = |field: &Field| {
            let value = field.get(self).filter(|value| Some(value) != field.get(&before).as_ref())?;
            Some(Edit { path: field.path.to_owned(), value })
        };
        fields().filter_map(edit).collect()
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: ThemeChoice::Auto,
            glyphs: GlyphChoice::Auto,
            shapes: true,
            mouse: true,
            cursor: false,
            plain: false,
            mastermind: Default::default(),
            life: Default::default(),
            lights: Default::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ThemeChoice {
    Auto,
    Dark,
    Light,
    Mono,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum GlyphChoice {
    Auto,
    Unicode,
    Ascii,
}

const GENERAL_FIELDS: &[Field] = &[
    Field {
        path: "theme",
        label: "Theme",
        about: "Colours for a dark or a light terminal, or none. Auto follows the terminal.",
        choices: Choices::Words(&["auto", "dark", "light", "mono"]),
    },
    Field {
        path: "glyphs",
        label: "Glyphs",
        about: "Choose ascii if pegs or borders look wrong. Auto follows the locale.",
        choices: Choices::Words(&["auto", "unicode", "ascii"]),
    },
    Field {
        path: "shapes",
        label: "Peg shapes",
        about: "Give each Mastermind colour a shape of its own, beside its digit.",
        choices: Choices::Flag,
    },
    Field {
        path: "mouse",
        label: "Mouse",
        about: "Click, drag and scroll. Turn it off to select text as usual, or hold Shift.",
        choices: Choices::Flag,
    },
    Field {
        path: "cursor",
        label: "Text cursor",
        about: "Show the terminal's own cursor on the focus, for a magnifier or a braille display.",
        choices: Choices::Flag,
    },
    Field {
        path: "plain",
        label: "Plain lines",
        about: "From the next start, play by typed lines, for a screen reader. --no-plain overrides it.",
        choices: Choices::Flag,
    },
];

/// Every setting, in the order of the file and the Settings screen.
pub fn fields() -> impl Iterator<Item = &'static Field> + Clone {
    [GENERAL_FIELDS, mastermind::FIELDS, life::FIELDS, lights::FIELDS].into_iter().flatten()
}

#[cfg(test)]
mod tests;
