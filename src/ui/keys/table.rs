//! A screen's key table: the one source of its dispatch, its footer, its help, remapping and the docs.

use super::{Direction, Key};

/// What a screen can be told to do, with the keys that tell it.
pub trait Action: Copy + PartialEq + 'static {
    /// The table's name in `config.toml`: `[keys.NAME]`. It is kept for ever, as are the names of its bindings.
    const TABLE: &str;
    const TITLE: &str;
    const BINDINGS: &[Binding<Self>];
}

pub struct Binding<A> {
    pub(super) meaning: Meaning<A>,
    pub(super) entry: Entry,
}

pub(super) enum Meaning<A> {
    Always(A),
    OfDirection(fn(Direction) -> A),
    OfDigit(fn(u8) -> A),
}

/// A [`Binding`] without its action.
#[derive(Clone, Copy)]
pub struct Entry {
    pub trigger: Trigger,
    pub help: &'static str,
}

#[derive(Clone, Copy)]
pub enum Trigger {
    /// Keys that the player can change, under `name`.
    Keys {
        name: &'static str,
        defaults: &'static [Key],
    },
    /// Whatever keys the general table has for moving.
    Moves,
    FarMoves,
    Digits,
}

/// A key table without its actions.
pub struct AnyTable {
    pub name: &'static str,
    pub title: &'static str,
    pub entries: Vec<Entry>,
}

pub fn table_of<A: Action>() -> AnyTable {
    AnyTable { name: A::TABLE, title: A::TITLE, entries: A::BINDINGS.iter().map(|binding| binding.entry).collect() }
}

/// What the keys for moving do in this table, whichever keys those are.
pub fn move_of<A: Action>(direction: Direction) -> Option<A> {
    A::BINDINGS.iter().find_map(|binding| match (&binding.meaning, binding.entry.trigger) {
        (Meaning::OfDirection(action), Trigger::Moves) => Some(action(direction)),
        _ => None,
    })
}

/// The table with the help that `reword` gives each binding, and without those for which it has none.
pub fn reworded_table<A: Action>(reword: impl Fn(A, &'static str) -> Option<&'static str>) -> AnyTable {
    let entry = |Binding { meaning, entry }: &Binding<A>| {
        let example = match *meaning {
            Meaning::Always(action) => action,
            Meaning::OfDirection(action) => action(Direction::Up),
            Meaning::OfDigit(action) => action(1),
        };
        Some(Entry { help: reword(example, entry.help)?, ..*entry })
    };
    AnyTable { entries: A::BINDINGS.iter().filter_map(entry).collect(), ..table_of::<A>() }
}

impl AnyTable {
    /// The entries that the player can change: name, default keys and help.
    pub fn remappable(&self) -> impl Iterator<Item = (&'static str, &'static [Key], &'static str)> {
        self.entries.iter().filter_map(|entry| match entry.trigger {
            Trigger::Keys { name, defaults } => Some((name, defaults, entry.help)),
            _ => None,
        })
    }
}

impl<A> Binding<A> {
    /// The first of `defaults` is the one that the footer shows.
    pub const fn new(action: A, name: &'static str, defaults: &'static [Key], help: &'static str) -> Self {
        Self { meaning: Meaning::Always(action), entry: Entry { trigger: Trigger::Keys { name, defaults }, help } }
    }

    /// The arrows and `h j k l`.
    pub const fn moves(action: fn(Direction) -> A, help: &'static str) -> Self {
        Self { meaning: Meaning::OfDirection(action), entry: Entry { trigger: Trigger::Moves, help } }
    }

    /// The shifted arrows and `H J K L`.
    pub const fn far_moves(action: fn(Direction) -> A, help: &'static str) -> Self {
        Self { meaning: Meaning::OfDirection(action), entry: Entry { trigger: Trigger::FarMoves, help } }
    }

    pub const fn digits(action: fn(u8) -> A, help: &'static str) -> Self {
        Self { meaning: Meaning::OfDigit(action), entry: Entry { trigger: Trigger::Digits, help } }
    }
}
