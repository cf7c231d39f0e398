//! The key tables with the player's choices laid over them.

use std::collections::BTreeMap;

use super::table::Meaning;
use super::{ALWAYS_QUITS, Action, AnyTable, Direction, General, Key, Trigger};
use crate::engine::text;
use crate::profile::settings::{Config, KeyChoice, Problem};
use crate::ui::key_tables;

/// Stands for the key of an action that the player's choices have left without one.
pub const NO_KEY: &str = "(no key)";

/// A table's name and an action's.
type Place = (&'static str, &'static str);

/// The keys that a choice may not take.
#[derive(Clone, Copy)]
enum Rivals<'a> {
    /// Only other choices. A default gives way, or each key that a release adds would break somebody's config.
    Chosen,
    /// Every key that does something in this keymap.
    InUse(&'a Keymap),
}

#[derive(Clone, Default)]
pub struct Keymap {
    chosen: BTreeMap<Place, Vec<Key>>,
}

impl Keymap {
    /// A choice that is misspelled, or whose key another choice has, is left out and named.
    fn new(choices: &[KeyChoice]) -> (Self, Vec<Problem>) {
        let tables = key_tables();
        let (mut keymap, mut lines, mut problems) = (Self::default(), Vec::new(), Vec::new());
        for choice in choices {
            match resolve(choice, &tables) {
                Ok((place, keys)) => {
                    keymap.chosen.insert(place, keys);
                    lines.push((choice.line, place));
                }
                Err(cause) => problems.push(Problem { line: choice.line, cause }),
            }
        }
        // Of two choices with one key, the later gives way.
        while let Some((index, cause)) = (0..lines.len())
            .rev()
            .find_map(|index| Some((index, keymap.clash(lines[index].1, &tables, Rivals::Chosen)?)))
        {
            let (line, place) = lines.remove(index);
            keymap.chosen.remove(&place);
            problems.push(Problem { line, cause });
        }
        (keymap, problems)
    }

    /// The keymap of a config file, and all the file's mistakes in order.
    pub fn of_config(config: &Config) -> (Self, Vec<Problem>) {
        let (keymap, mut problems) = Self::new(&config.key_choices);
        problems.extend_from_slice(&config.problems);
        problems.sort();
        (keymap, problems)
    }

    /// This keymap with `key`, or else the default keys, for the action at `place`; or the clash that forbids it.
    pub fn with(&self, place: Place, key: Option<Key>) -> Result<Self, String> {
        let mut changed = self.clone();
        let tables = key_tables();
        let keys = key.map_or_else(|| defaults(place, &tables).to_vec(), |key| vec![key]);
        changed.chosen.insert(place, keys);
        changed.clash(place, &tables, Rivals::InUse(self)).map_or(Ok(changed), Err)
    }

    /// The action of `A`'s table that `key` stands for.
    pub fn action<A: Action>(&self, key: Key) -> Option<A> {
        A::BINDINGS.iter().find_map(|binding| match (&binding.meaning, binding.entry.trigger) {
            (Meaning::Always(action), Trigger::Keys { name, defaults }) => {
                self.keys((A::TABLE, name), defaults).contains(&key).then_some(*action)
            }
            _ if self.is_chosen_in(A::TABLE, key) => None,
            (Meaning::OfDirection(action), trigger) => match (self.action(key)?, trigger) {
                (General::Move(direction), Trigger::Moves) | (General::MoveFar(direction), Trigger::FarMoves) => {
                    Some(action(direction))
                }
                _ => None,
            },
            (Meaning::OfDigit(action), _) => {
                key.digit().filter(|_| !self.is_chosen_in(General::TABLE, key)).map(action)
            }
            (Meaning::Always(_), _) => None,
        })
    }

    /// The main key of `action`, as the screen names it, or [`NO_KEY`].
    pub fn label<A: Action>(&self, action: A) -> String {
        self.main_key(action).map_or(NO_KEY.into(), Key::label)
    }

    pub fn main_key<A: Action>(&self, action: A) -> Option<Key> {
        self.keys_of(action).first().copied()
    }

    /// The player's choice, or else the defaults that no choice has taken.
    pub fn keys(&self, place: Place, defaults: &[Key]) -> Vec<Key> {
        let is_free = |key: &Key| !self.is_chosen_in(place.0, *key) && !self.is_chosen_in(General::TABLE, *key);
        self.chosen.get(&place).cloned().unwrap_or_else(|| defaults.iter().copied().filter(is_free).collect())
    }

    /// Whether the player has given `key` to an action of that table.
    pub fn is_chosen_in(&self, table: &str, key: Key) -> bool {
        self.chosen.iter().any(|(place, keys)| place.0 == table && keys.contains(&key))
    }

    /// The main key of a general action on the screens of `table`, whose own choices come first.
    pub fn general_key_on(&self, table: &str, action: General) -> Option<Key> {
        self.keys_of(action).into_iter().find(|&key| !self.is_chosen_in(table, key))
    }

    /// All the keys of an entry of `table`, for a list of keys.
    pub fn labels(&self, table: &'static str, trigger: Trigger) -> Vec<String> {
        match trigger {
            Trigger::Keys { name, defaults } => {
                self.keys((table, name), defaults).iter().map(|key| key.label()).collect()
            }
            Trigger::Moves => self.move_labels(General::Move),
            Trigger::FarMoves => self.move_labels(General::MoveFar),
            Trigger::Digits => vec!["0-9".into()],
        }
    }

    fn move_labels(&self, action: fn(Direction) -> General) -> Vec<String> {
        let nth_keys = |nth: usize| {
            Direction::ALL
                .iter()
                .filter_map(|&way| self.keys_of(action(way)).get(nth).copied())
                .map(|key| key.label())
                .collect()
        };
        (0..).map(nth_keys).map(run_together).take_while(|label| !label.is_empty()).collect()
    }

    fn keys_of<A: Action>(&self, wanted: A) -> Vec<Key> {
        let keys = A::BINDINGS.iter().find_map(|binding| match (&binding.meaning, binding.entry.trigger) {
            (Meaning::Always(action), Trigger::Keys { name, defaults }) if *action == wanted => {
                Some(self.keys((A::TABLE, name), defaults))
            }
            _ => None,
        });
        keys.unwrap_or_default()
    }

    /// Names another action that a key of the action at `place` has on some screen.
    fn clash(&self, place: Place, tables: &[AnyTable], rivals: Rivals) -> Option<String> {
        let keys = self.keys(place, defaults(place, tables));
        if keys.contains(&ALWAYS_QUITS) && place != (General::TABLE, "quit") {
            return Some(format!("{ALWAYS_QUITS} always quits, so it cannot be {}", place.1));
        }
        let shares_a_screen =
            |table: &&AnyTable| [place.0, table.name].contains(&General::TABLE) || table.name == place.0;
        tables.iter().filter(shares_a_screen).find_map(|table| {
            table.entries.iter().find_map(|entry| {
                let (other, taken) = match (entry.trigger, rivals) {
                    (Trigger::Keys { name, .. }, _) if (table.name, name) == place => return None,
                    (Trigger::Keys { name, .. }, Rivals::Chosen) => {
                        (name, self.chosen.get(&(table.name, name))?.clone())
                    }
                    (Trigger::Keys { name, defaults }, Rivals::InUse(keymap)) => {
                        (name, keymap.keys((table.name, name), defaults))
                    }
                    (Trigger::Digits, Rivals::InUse(_)) => ("a digit", ('0'..='9').map(Key::Char).collect()),
                    _ => return None,
                };
                let key = keys.iter().find(|key| taken.contains(key))?;
                Some(format!("{key} cannot be both {} and {other} ({})", place.1, table.title))
            })
        })
    }
}

fn defaults(place: Place, tables: &[AnyTable]) -> &'static [Key] {
    let entries = tables.iter().filter(|table| table.name == place.0).flat_map(AnyTable::remappable);
    entries.filter(|entry| entry.0 == place.1).map(|entry| entry.1).next().unwrap_or_default()
}

/// The labels of keys as one, without gaps where that reads well: `←→`.
pub fn run_together(labels: Vec<String>) -> String {
    let prefix =
        if labels.iter().all(|label| label.starts_with("Shift-")) && !labels.is_empty() { "Shift-" } else { "" };
    let bare: Vec<_> = labels.iter().map(|label| &label[prefix.len()..]).collect();
    let gap = if bare.iter().all(|label| label.chars().count() == 1) { "" } else { "/" };
    format!("{prefix}{}", bare.join(gap))
}

fn resolve(choice: &KeyChoice, tables: &[AnyTable]) -> Result<(Place, Vec<Key>), String> {
    let KeyChoice { screen, action, keys, .. } = choice;
    let table = tables.iter().find(|table| table.name == screen).ok_or_else(|| {
        format!("unknown table keys.{screen}; try {}", text::listed(tables.iter().map(|table| table.name), "or"))
    })?;
    let names = || table.remappable().map(|(name, ..)| name);
    let name = names()
        .find(|name| name == action)
        .ok_or_else(|| format!("unknown action {action} in keys.{screen}; try {}", text::listed(names(), "or")))?;
    let keys = keys.iter().map(|key| text::ascii_digits(key).parse::<Key>()).collect::<Result<_, _>>();
    Ok(((table.name, name), keys.map_err(|unknown| unknown.to_string())?))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keymap(config: &str) -> (Keymap, Vec<String>) {
        let (keymap, problems) = Keymap::new(&Config::parse(config).unwrap().key_choices);
        (keymap, problems.iter().map(ToString::to_string).collect())
    }

    #[test]
    fn no_default_key_has_two_meanings() {
        let tables = key_tables();
        for table in &tables {
            assert_eq!(tables.iter().filter(|other| other.name == table.name).count(), 1, "{}", table.name);
            for (name, ..) in table.remappable() {
                assert_eq!(Keymap::default().with((table.name, name), None).err(), None);
            }
        }
    }

    #[test]
    fn two_actions_can_swap_their_keys() {
        let (keymap, problems) = keymap("[keys.general]\nhelp = 'q'\nquit = ['?']");
        assert_eq!(
            (keymap.action(Key::Char('q')), keymap.label(General::Quit), problems),
            (Some(General::Help), "?".into(), vec![])
        );
    }

    #[test]
    fn a_chosen_key_wins_over_any_default() {
        use crate::ui::mastermind::BoardAction;
        for key in ['c', 'h', '1', 'q'] {
            let (keymap, problems) = keymap(&format!("[keys.mastermind]\nhint = '{key}'"));
            assert!(
                keymap.action(Key::Char(key)) == Some(BoardAction::Hint) && problems.is_empty(),
                "{key}: {problems:?}"
            );
            assert_eq!(keymap.label(BoardAction::Coach), if key == 'c' { NO_KEY } else { "c" });
        }
        for key in ['c', 'h', '1', '?'] {
            let (keymap, problems) = keymap(&format!("[keys.general]\nquit = '{key}'"));
            assert!(
                keymap.action::<BoardAction>(Key::Char(key)).is_none() && problems.is_empty(),
                "{key}: {problems:?}"
            );
            assert_eq!(keymap.action(Key::Char(key)), Some(General::Quit));
        }
    }

    #[test]
    fn of_two_choices_with_one_key_the_later_is_named() {
        let (keymap, problems) = keymap("[keys.general]\nquit = 'x'\nhelp = 'x'");
        assert_eq!(problems, ["config.toml, line 3: x cannot be both help and quit (Everywhere)"]);
        assert_eq!(keymap.action(Key::Char('?')), Some(General::Help));
    }

    #[test]
    fn misspellings_are_named() {
        let (_, problems) = keymap("[keys.general]\nhalp = 'x'\nquit = 'Qiut'\n[keys.chess]\nresign = 'r'");
        let starts =
            ["line 2: unknown action halp", "line 3: \"Qiut\" is not a key", "line 5: unknown table keys.chess"];
        assert!(
            problems.len() == 3 && problems.iter().zip(starts).all(|(problem, start)| problem.contains(start)),
            "{problems:?}"
        );
    }
}
