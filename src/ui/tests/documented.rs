//! The docs' lists of keys and settings are made from the tables. `INSTA_UPDATE=always cargo test` rewrites them.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use crate::profile::settings::{Settings, fields};
use crate::ui::key_tables;
use crate::ui::keys::{Keymap, Trigger};

const START: &str = "<!-- generated: start -->\n";
const END: &str = "<!-- generated: end -->";

fn assert_current(page: &str, generated: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(page);
    let text = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let (head, rest) = text.split_once(START).unwrap();
    let (found, tail) = rest.split_once(END).unwrap();
    if env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        fs::write(path, [head, START, generated, END, tail].concat()).unwrap();
    } else {
        assert_eq!(found, generated, "{page} is out of date: run INSTA_UPDATE=always cargo test");
    }
}

#[test]
fn the_list_of_keys_is_current() {
    let mut list = String::new();
    for table in key_tables() {
        writeln!(list, "## {}\n\n| Keys | Action | Name under `[keys.{}]` |\n|---|---|---|", table.title, table.name)
            .unwrap();
        for entry in table.entries {
            let keys = Keymap::default().labels(table.name, entry.trigger).join("` `").replace('|', "\\|");
            let name = if let Trigger::Keys { name, .. } = entry.trigger { format!("`{name}`") } else { String::new() };
            writeln!(list, "| `{keys}` | {} | {name} |", entry.help).unwrap();
        }
        list.push('\n');
    }
    assert_current("keys.md", &list);
}

#[test]
fn the_list_of_settings_is_current() {
    let mut list = "| Setting | Default | Values | Meaning |\n|---|---|---|---|\n".to_owned();
    for field in fields() {
        let default = field.get(&Settings::default()).unwrap();
        writeln!(list, "| `{}` | `{default}` | {} | {} |", field.path, field.choices.describe(), field.about).unwrap();
    }
    assert_current("configuration.md", &list);
}
