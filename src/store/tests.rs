use std::path::Path;
use std::thread;

use super::*;
use crate::profile::settings::ThemeChoice;
use crate::profile::statistics::{Finished, GameId, Puzzle, STATISTICS};

fn store_in(home: &Path) -> Store {
    Store { paths: Paths::within(home.to_owned()) }
}

fn win(id: i64) -> Write {
    let (game, rules) = (Puzzle::Lights, "5x5".to_owned());
    let finished =
        Finished { id: GameId(id), game, mode: "free", rules, won_in: Some(3), par: 3, helped: false, daily: None };
    Write::Data(Profile::default().amend(STATISTICS, move |statistics| statistics.count(&finished)))
}

fn flush(backlog: &mut Backlog, store: &Store) -> Vec<String> {
    let mut troubles = Vec::new();
    backlog.flush(store, &mut |trouble| troubles.push(trouble.to_string()));
    troubles
}

fn write(store: &Store, write: Write) -> Vec<String> {
    let mut backlog = Backlog::default();
    backlog.push(write);
    flush(&mut backlog, store)
}

fn wins(store: &Store) -> u32 {
    store.peek(STATISTICS).unwrap().records().iter().map(|record| record.won).sum()
}

#[test]
fn copies_running_at_once_lose_no_result_and_count_none_twice() {
    let home = tempfile::tempdir().unwrap();
    let store = &store_in(home.path());
    thread::scope(|scope| {
        for copy in 0..4 {
            scope.spawn(move || [copy, 10 + copy, 99].map(|id| write(store, win(id))));
        }
    });
    assert_eq!(wins(store), 9);
}

#[test]
fn each_damaged_file_is_set_aside_whole() {
    let home = tempfile::tempdir().unwrap();
    let store = store_in(home.path());
    let damage: [(&[u8], _); 3] =
        [(b"\0\xff[[", "damaged"), (b"", "damaged-2"), (b"version = 1\nrecords = 3", "damaged-3")];
    for (bytes, extension) in damage {
        fs::write(home.path().join("stats.toml"), bytes).unwrap();
        let notice = store.load(STATISTICS).unwrap_err().to_string();
        assert!(notice.ends_with(&format!("It is set aside as stats.toml.{extension}.")), "{notice}");
        assert_eq!(fs::read(home.path().join(format!("stats.toml.{extension}"))).unwrap(), bytes);
    }
}

#[test]
fn a_newer_file_is_left_untouched() {
    let home = tempfile::tempdir().unwrap();
    let (store, path) = (store_in(home.path()), home.path().join("stats.toml"));
    fs::write(&path, "version = 2\n").unwrap();
    assert_eq!(write(&store, win(1)), ["stats.toml is from a newer pegboard (version 2). It is left as it is."]);
    assert_eq!(fs::read_to_string(path).unwrap(), "version = 2\n");
}

#[test]
fn a_failed_write_lands_once_the_disk_is_back() {
    let folder = tempfile::tempdir().unwrap();
    let obstacle = folder.path().join("obstacle");
    fs::write(&obstacle, "").unwrap();
    let (store, mut backlog) = (store_in(&obstacle.join("home")), Backlog::default());
    backlog.push(win(1));
    assert!(flush(&mut backlog, &store)[0].starts_with("Cannot save in"));
    fs::remove_file(obstacle).unwrap();
    assert_eq!((flush(&mut backlog, &store), wins(&store)), (vec![], 1));
}

#[test]
fn a_config_saved_on_windows_is_read_and_edited() {
    let home = tempfile::tempdir().unwrap();
    let (store, path) = (store_in(home.path()), home.path().join("config.toml"));
    let text = "\u{feff}# café\r\ntheme = 'light'\r\n";
    fs::write(&path, text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap();
    assert_eq!(store.config().unwrap().settings.theme, ThemeChoice::Light);
    write(&store, Write::Config(Edit { path: "shapes".into(), value: false.into() }));
    assert_eq!(fs::read_to_string(path).unwrap(), "# café\r\ntheme = 'light'\r\nversion = 1\r\nshapes = false\r\n");
}

#[test]
fn every_stored_file_has_a_sample_that_opens_whole() {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/version-1");
    for slot in profile::slots().into_iter().chain([profile::life::UNIVERSES.any()]) {
        let sample = fs::read_to_string(samples.join(slot.file)).unwrap();
        let rewritten = (slot.print)(&(slot.parse)(&sample).unwrap()).unwrap();
        assert_eq!(rewritten.parse::<toml::Table>(), sample.parse(), "{}", slot.file);
    }
}
