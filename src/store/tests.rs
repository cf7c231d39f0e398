use std::path::Path;
use std::thread;

use super::*;
use crate::engine::GameName;
use crate::profile;
use crate::profile::settings::ThemeChoice;
use crate::profile::statistics::{Finished, GameId, STATISTICS};

fn store_in(home: &Path) -> Store {
    Store { paths: Paths::within(home.to_owned()), limits: Limits::LOCAL }
}

fn win(id: i64) -> Write {
    let (game, rules) = (GameName::Lights, "5x5".to_owned());
    let finished =
        Finished { id: GameId(id), game, mode: "free", rules, won_in: Some(3), par: 3, helped: false, daily: None };
    Write::Data(STATISTICS.amend(move |statistics| statistics.count(&finished)))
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
        let mut notice = String::new();
        store.load(profile::slots(), &mut |trouble| notice = trouble.to_string());
        assert!(notice.ends_with(&format!("It is set aside as stats.toml.{extension}.")), "{notice}");
        assert_eq!(fs::read(home.path().join(format!("stats.toml.{extension}"))).unwrap(), bytes);
    }
}

#[test]
fn a_newer_file_is_left_untouched() {
    let home = tempfile::tempdir().unwrap();
    let (store, path) = (store_in(home.path()), home.path().join("stats.toml"));
    fs::write(&path, "version = 99\n").unwrap();
    assert_eq!(write(&store, win(1)), ["stats.toml is from a newer pegboard (version 99). It is left as it is."]);
    assert_eq!(fs::read_to_string(path).unwrap(), "version = 99\n");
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
fn a_reading_shows_other_copies_games_beside_what_cannot_be_written() {
    let home = tempfile::tempdir().unwrap();
    let (store, mut backlog) = (store_in(home.path()), Backlog::default());
    backlog.push(win(1));
    write(&store, win(2));
    let profile = backlog.load(&store, profile::slots(), &mut |trouble| panic!("{trouble}"));
    assert_eq!((profile.statistics().records()[0].won, wins(&store)), (2, 1));
}

#[test]
fn of_the_merges_that_wait_only_the_last_is_kept() {
    let (held, mut backlog) = (std::sync::Arc::new(()), Backlog::default());
    for _ in 0..100 {
        let held = held.clone();
        backlog.push(Write::Data(STATISTICS.merge(move |_| drop(held.clone()))));
    }
    assert_eq!(std::sync::Arc::strong_count(&held), 2);
}

#[test]
fn a_file_past_the_limit_is_neither_read_nor_written() {
    let home = tempfile::tempdir().unwrap();
    let (local, path) = (store_in(home.path()), home.path().join("stats.toml"));
    let hosted = Store { limits: Limits { stored_bytes: 1 << 10, ..Limits::HOSTED }, ..local.clone() };
    let notice = "stats.toml is past the limit of 1 KiB in a hosted game. It is left as it is.";
    let refused = (1..).find(|&id| write(&hosted, win(id << 40)) == [notice]).unwrap();
    assert_eq!(i64::from(wins(&hosted)), refused - 1);
    write(&local, win(refused << 40));
    let large = fs::read(&path).unwrap();
    assert_eq!(hosted.peek(STATISTICS).unwrap_err().to_string(), notice);
    assert_eq!((write(&hosted, win(1)), fs::read(&path).unwrap()), (vec![notice.to_owned()], large));
}

/// Whether every value of `old` is in `new`, which may have more.
fn holds_all_of(new: &toml::Value, old: &toml::Value) -> bool {
    use toml::Value::{Array, Table};
    match (new, old) {
        (Table(new), Table(old)) => old.iter().all(|(key, old)| new.get(key).is_some_and(|new| holds_all_of(new, old))),
        (Array(new), Array(old)) => new.len() == old.len() && new.iter().zip(old).all(|(a, b)| holds_all_of(a, b)),
        _ => new == old,
    }
}

#[test]
fn every_sample_opens_whole() {
    let within = |folder: &Path| fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let slots = [profile::slots(), vec![profile::life::UNIVERSES.any(), profile::life::COLLECTION.any()]].concat();
    let mut opened = 0;
    for release in within(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures")) {
        let files = within(&release).chain(within(&release.join("saves")));
        for file in files.filter(|file| file.is_file() && !file.ends_with(Paths::CONFIG_FILE)) {
            let slot = slots.iter().find(|slot| release.join(slot.file) == file).expect("a sample has no slot");
            let sample = fs::read_to_string(&file).unwrap();
            let reprinted = (slot.print)(&(slot.parse)(&sample, &Limits::LOCAL).unwrap()).unwrap();
            let mut expected: toml::Table = sample.parse().unwrap();
            let version = expected.remove("version").unwrap().as_integer().unwrap();
            for migrate in &slot.migrations[version as usize - 1..] {
                migrate(&mut expected);
            }
            assert!(holds_all_of(&toml::from_str(&reprinted).unwrap(), &expected.into()), "{file:?}:\n{reprinted}");
            opened += 1;
        }
    }
    assert!(opened >= 25, "only {opened} samples were found");
}
