//! Imports point one way, and the pure layers stay pure.

use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: [&str; 7] = ["engine", "profile", "ui", "plain", "store", "runtime", "cli"];

const INPUT_AND_OUTPUT: &str = "std::fs fs:: File:: std::env env::var std::process std::net thread::spawn thread::sleep stdin() stdout() \
    stderr() println! Instant::now SystemTime ::now() .elapsed() rand::random rand::rng() crossterm dirs:: tempfile";

/// Each layer, the layers that it may import, and other words that it may not use.
const RULES: [(&str, &[&str], &[&str]); 6] = [
    ("engine", &[], &[INPUT_AND_OUTPUT, "ratatui Instant"]),
    ("profile", &["engine"], &[INPUT_AND_OUTPUT, "ratatui"]),
    ("ui", &["engine", "profile"], &[INPUT_AND_OUTPUT]),
    ("plain", &["engine", "profile"], &[INPUT_AND_OUTPUT, "ratatui"]),
    ("store", &["engine", "profile"], &["ratatui crossterm"]),
    ("runtime", &["engine", "profile", "ui", "plain", "store"], &["clap"]),
];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let is_for_tests = |path: &PathBuf| path.file_stem().is_some_and(|name| name == "tests" || name == "harness");
    let files = paths
        .filter(|path| !is_for_tests(path))
        .flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

fn has_word(line: &str, word: &str) -> bool {
    let is_name = |character: char| character.is_alphanumeric() || character == '_';
    line.match_indices(word).any(|(at, _)| {
        let joins_before = word.starts_with(is_name) && line[..at].ends_with(is_name);
        let joins_after = word.ends_with(is_name) && line[at + word.len()..].starts_with(is_name);
        !joins_before && !joins_after
    })
}

#[test]
fn each_layer_uses_only_what_is_below_it() {
    let mut breaches = Vec::new();
    for (layer, below, words) in RULES {
        let above = LAYERS.iter().filter(|other| **other != layer && !below.contains(other));
        let mut banned: Vec<_> =
            above.flat_map(|other| [format!("crate::{other}"), format!("super::{other}")]).collect();
        // A group of imports could hide a layer from this test.
        banned.extend(["crate::{".into()]);
        banned.extend(words.iter().flat_map(|words| words.split_whitespace()).map(String::from));
        for file in sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer)) {
            let text = fs::read_to_string(&file).unwrap();
            let lines = text.lines().enumerate().take_while(|(_, line)| *line != "mod tests {");
            for (index, line) in lines.filter(|(_, line)| !line.trim_start().starts_with("//")) {
                let found = banned.iter().filter(|word| has_word(line, word));
                breaches.extend(found.map(|word| format!("{}:{}: {word}", file.display(), index + 1)));
            }
        }
    }
    assert!(breaches.is_empty(), "{breaches:#?}");
}

#[test]
fn the_games_import_neither_the_home_screen_nor_each_other() {
    let screens = ["home", "life", "lights", "mastermind"];
    for game in &screens[1..] {
        for file in sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/ui").join(game)) {
            let text = fs::read_to_string(&file).unwrap();
            let mut imports = screens
                .iter()
                .filter(|other| *other != game)
                .flat_map(|other| [format!("ui::{other}"), format!("super::{other}")]);
            assert_eq!(imports.find(|import| has_word(&text, import)), None, "{}", file.display());
        }
    }
}
