//! The key tables with the player's choices laid over them.

use std::collections::BTreeMap;

use super::table::Meaning;
use super::{ALWAYS_QUITS, Action, AnyTable, Direction, General, Key, Trigger};
use crate::engine::text;
use crate::profile::settings::{Config, KeyChoice, Problem};
use crate::ui::key_tables;

/// A table's name and an action's.
type Place = (&'static str, &'static str);

#[derive(Clone, Default)]
pub struct Keymap {
    chosen: BTreeMap<Place, Vec<Key>>,
}

impl Keymap {
    /// A choice that is misspelled, or that puts two actions on one key, is left out and named.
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
        // Clashes are sought only now, so that two actions can swap their keys. Of two choices, the later gives way.
        while let Some((index, cause)) =
            (0..lines.len()).rev().find_map(|index| Some((index, keymap.clash(lines[index].1, &tables)?)))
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
        changed.chosen.remove(&place);
        changed.chosen.extend(key.map(|key| (place, vec![key])));
        changed.clash(place, &key_tables()).map_or(Ok(changed), Err)
    }

    /// The action of `A`'s table that `key` stands for.
    pub fn action<A: Action>(&self, key: Key) -> Option<A> {
        A::BINDINGS.iter().find_map(|binding| match (&binding.meaning, binding.entry.trigger) {
            (Meaning::Always(action), Trigger::Keys { name, defaults }) => {
                self.keys((A::TABLE, name), defaults).contains(&key).then_some(*action)
            }
            (Meaning::OfDirection(action), trigger) => match (self.action(key)?, trigger) {
                (General::Move(direction), Trigger::Moves) | (General::MoveFar(direction), Trigger::FarMoves) => {
                    Some(action(direction))
                }
                _ => None,
            },
            (Meaning::OfDigit(action), _) => key.digit().map(action),
            (Meaning::Always(_), _) => None,
        })
    }

    /// The main key of `action`, as the screen names it. Empty if the player has left it without one.
    pub fn label<A: Action>(&self, action: A) -> String {
        self.keys_of(action).first().map(|key| key.label()).unwrap_or_default()
    }

    pub fn keys(&self, place: Place, defaults: &'static [Key]) -> &[Key] {
        self.chosen.get(&place).map_or(defaults, Vec::as_slice)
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

    /// The main keys for moving in these directions, run together where that reads well: `←→`.
    pub fn moves_label(&self, directions: &[Direction]) -> String {
        run_together(directions.iter().map(|&direction| self.label(General::Move(direction))).collect())
    }

    fn move_labels(&self, action: fn(Direction) -> General) -> Vec<String> {
        let nth_keys = |nth: usize| {
            Direction::ALL.iter().filter_map(|&way| self.keys_of(action(way)).get(nth)).map(|key| key.label()).collect()
        };
        (0..).map(nth_keys).map(run_together).take_while(|label| !label.is_empty()).collect()
    }

    fn keys_of<A: Action>(&self, wanted: A) -> &[Key] {
        let keys = A::BINDINGS.iter().find_map(|binding| match (&binding.meaning, binding.entry.trigger) {
            (Meaning::Always(action), Trigger::Keys { name, defaults }) if *action == wanted => {
                Some(self.keys((A::TABLE, name), defaults))
            }
            _ => None,
        });
        keys.unwrap_or_default()
    }

    /// Names another action that a key of the action at `place` has on some screen.
    fn clash(&self, place: Place, tables: &[AnyTable]) -> Option<String> {
        let own = tables.iter().find(|table| table.name == place.0)?;
        let keys = self.keys(place, own.remappable().find(|entry| entry.0 == place.1)?.1);
        if keys.contains(&ALWAYS_QUITS) && place != (General::TABLE, "quit") {
            return Some(format!("{ALWAYS_QUITS} always quits, so it cannot be {}", place.1));
        }
        let shares_a_screen =
            |table: &&AnyTable| [place.0, table.name].contains(&General::TABLE) || table.name == place.0;
        tables.iter().filter(shares_a_screen).find_map(|table| {
            table.entries.iter().find_map(|entry| {
                let (other, key) = match entry.trigger {
                    Trigger::Keys { name, defaults } if (table.name, name) != place => {
                        (name, keys.iter().find(|key| self.keys((table.name, name), defaults).contains(key))?)
                    }
                    Trigger::Digits => ("a digit", keys.iter().find(|key| key.digit().is_some())?),
                    _ => return None,
                };
                Some(format!("{key} cannot be both {} and {other} ({})", place.1, table.title))
            })
        })
    }
}

fn run_together(labels: Vec<String>) -> String {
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
                assert_eq!(Keymap::default().clash((table.name, name), &tables), None);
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
    fn two_actions_on_one_key_are_named_and_the_default_stays() {
        let (keymap, problems) = keymap("[keys.general]\n\nhelp = 'q'");
        assert_eq!(problems, ["config.toml, line 3: q cannot be both help and quit (Everywhere)"]);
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
