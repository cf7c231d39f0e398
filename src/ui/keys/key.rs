use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Left, Self::Down, Self::Up, Self::Right];

    /// One step, with x growing to the right and y downwards.
    pub fn step(self) -> (isize, isize) {
        match self {
            Self::Up => (0, -1),
            Self::Down => (0, 1),
            Self::Left => (-1, 0),
            Self::Right => (1, 0),
        }
    }
}

/// A keypress, in one form however the terminal spelled it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    /// Always a lower-case letter.
    Ctrl(char),
    Arrow(Direction),
    ShiftArrow(Direction),
    Enter,
    Esc,
    Tab,
    BackTab,
    Backspace,
    Delete,
    Home,
    End,
    PageUp,
    PageDown,
    F(u8),
}

const NAMES: [(Key, &str); 11] = [
    (Key::Char(' '), "Space"),
    (Key::Enter, "Enter"),
    (Key::Esc, "Esc"),
    (Key::Tab, "Tab"),
    (Key::BackTab, "Shift-Tab"),
    (Key::Backspace, "Backspace"),
    (Key::Delete, "Delete"),
    (Key::Home, "Home"),
    (Key::End, "End"),
    (Key::PageUp, "PageUp"),
    (Key::PageDown, "PageDown"),
];

impl Key {
    /// Its name on the screen, where an arrow is a picture.
    pub fn label(self) -> String {
        let picture = |direction| match direction {
            Direction::Up => "↑",
            Direction::Down => "↓",
            Direction::Left => "←",
            Direction::Right => "→",
        };
        match self {
            Self::Arrow(direction) => picture(direction).into(),
            Self::ShiftArrow(direction) => format!("Shift-{}", picture(direction)),
            _ => self.to_string(),
        }
    }

    pub fn digit(self) -> Option<u8> {
        match self {
            Self::Char(digit @ '0'..='9') => Some(digit as u8 - b'0'),
            _ => None,
        }
    }
}

/// Its name in `config.toml`.
impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Char(character) if character != ' ' => write!(out, "{character}"),
            Self::Ctrl(letter) => write!(out, "Ctrl-{}", letter.to_ascii_uppercase()),
            Self::Arrow(direction) => write!(out, "{direction:?}"),
            Self::ShiftArrow(direction) => write!(out, "Shift-{direction:?}"),
            Self::F(number) => write!(out, "F{number}"),
            named => out.write_str(NAMES.iter().find(|(key, _)| *key == named).map_or("", |(_, name)| name)),
        }
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a key; try a character, or a name such as Space, Enter, Esc, Up, F1 or Ctrl-R")]
pub struct UnknownKey(String);

impl FromStr for Key {
    type Err = UnknownKey;

    fn from_str(name: &str) -> Result<Self, UnknownKey> {
        if let Some(character) = name.parse::<char>().ok().filter(|character| !character.is_control()) {
            return Ok(Self::Char(character));
        }
        // Terminals send Ctrl with H, I, J and M as Backspace, Tab and Enter.
        let controls = ('a'..='z').filter(|letter| !"hijm".contains(*letter)).map(Self::Ctrl);
        let arrows =
            Direction::ALL.into_iter().flat_map(|direction| [Self::Arrow(direction), Self::ShiftArrow(direction)]);
        let mut named =
            NAMES.into_iter().map(|(key, _)| key).chain(arrows).chain(controls).chain((1..=12).map(Self::F));
        let wanted = name.trim().to_lowercase().replace('+', "-").replace("escape", "esc").replace("return", "enter");
        named.find(|key| key.to_string().eq_ignore_ascii_case(&wanted)).ok_or_else(|| UnknownKey(name.to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_in_any_case_and_printed_in_one() {
        let read = ["x", "X", "+", " ", "ctrl+r", "SHIFT-up", "f12", "esc"]
            .map(|name| name.parse::<Key>().unwrap().to_string());
        assert_eq!(read, ["x", "X", "+", "Space", "Ctrl-R", "Shift-Up", "F12", "Esc"]);
    }

    #[test]
    fn keys_that_no_terminal_sends_are_refused() {
        for name in ["", "xx", "Ctrl-M", "F13", "\x1b"] {
            assert_eq!(name.parse::<Key>(), Err(UnknownKey(name.into())));
        }
    }
}
