//! `pegboard config`.

use std::io::{self, Write};

use anyhow::ensure;
use serde::Serialize;

use super::output::Format;
use super::{Answer, Options};
use crate::engine::text;
use crate::profile::settings;
use crate::store::Paths;
use crate::ui::key_tables;
use crate::ui::keys::Keymap;

#[derive(Serialize)]
struct Report {
    config: String,
    data: String,
}

/// What it prints is itself a valid config. Mistakes in the one in use make it fail afterwards.
pub fn run(format: Format, options: &Options) -> anyhow::Result<Answer> {
    let store = options.store();
    let shown = |path: &std::path::Path| text::printable(&path.to_string_lossy());
    let report = Report { config: shown(&store.paths.config.join(Paths::CONFIG_FILE)), data: shown(&store.paths.data) };
    let in_use = store.config();
    format.print(&report, |out| {
        writeln!(out, "# Config file: {}\n# Statistics and saved games: {}", report.config, report.data)?;
        writeln!(out, "#\n# These are the defaults. Whatever the config file leaves out keeps its default.\n")?;
        write!(out, "{}", settings::commented_defaults())?;
        write_default_keys(out)
    })?;
    let problems: Vec<_> = Keymap::of_config(&in_use?).1.iter().map(ToString::to_string).collect();
    ensure!(problems.is_empty(), "{}", problems.join("\n"));
    Ok(Answer::Yes)
}

/// As comments, so that a copy of them does not pin the keys of actions that its owner never cared about.
fn write_default_keys(out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "\n# To change a key, take the # from its line. Give one key or a list: a character, or a name")?;
    writeln!(out, "# such as Space, Enter, Esc, Tab, Backspace, Up, Shift-Up, PageUp, F1 or Ctrl-R.")?;
    for table in key_tables() {
        writeln!(out, "\n[keys.{}]  # {}", table.name, table.title)?;
        for (name, defaults, help) in table.remappable() {
            let keys = toml::Value::from(defaults.iter().map(ToString::to_string).collect::<Vec<_>>());
            writeln!(out, "# {:36} # {help}", format!("{name} = {keys}"))?;
        }
    }
    Ok(())
}
