//! What earlier releases wrote still opens. The samples are never edited: a new format gets a folder of its own.

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::support::Home;

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match to.join(entry.file_name()) {
            copy if entry.path().is_dir() => copy_folder(&entry.path(), &copy),
            copy => _ = fs::copy(entry.path(), copy).unwrap(),
        }
    }
}

fn home_of(version: &str) -> Home {
    let home = Home::new();
    copy_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(version), home.path());
    home
}

#[test]
fn the_first_config_and_statistics_open() {
    let home = home_of("version-1");
    home.command(&["config"]).assert().success();
    let records = home.ask(&["stats"], 0)["records"].take();
    let summary = |record: &serde_json::Value| {
        json!([record["game"], record["mode"], record["rules"], record["average"], record["best"]])
    };
    let expected = [
        json!(["mastermind", "classic", "4x6", 2.0, 2]),
        json!(["mastermind", "daily", "4x6", 6.0, null]),
        json!(["lights", "levels", "3x3", 1.0, null]),
    ];
    assert_eq!(records.as_array().unwrap().iter().map(summary).collect::<Vec<_>>(), expected);
}

#[test]
fn the_first_saved_games_resume() {
    let home = home_of("version-1");
    for (command, shown) in [
        ("mastermind --mode classic", "2 black 1 white"),
        ("mastermind --mode bulls", "0 bulls 2 cows"),
        ("mastermind --mode computer", "0 black 1 white"),
        ("mastermind --mode two-player", "1 black 1 white"),
        ("mastermind --mode daily", "Guess 2 of 10"),
        ("mastermind --date 2026-03-01", "Cracked in 6"),
        ("lights --date 2026-12-25", "Moves 2"),
        ("mastermind --date 2026-03-02", "Guess 2 of 10"),
        ("life", "Gen 2   Pop 72"),
    ] {
        home.play(&command.split(' ').collect::<Vec<_>>()).sees(shown);
    }
    assert!(!home.play(&["lights"]).sees("Par ").text().contains("Moves 0"));
}

#[test]
fn the_second_saved_games_resume() {
    let home = home_of("version-2");
    for (command, shown) in [
        ("mastermind --mode classic", "hard"),
        ("mastermind --mode bulls", "0 bulls 1 cow"),
        ("mastermind --mode puzzle", "Grade 2"),
        ("mastermind --mode devious", "Guess 3 of 10"),
        ("mastermind --mode computer", "1 black 1 white"),
        ("mastermind --mode two-player", "Bo leads 1 to 0"),
        ("mastermind --date 2026-12-25", "Cracked in 3"),
        ("lights --date 2026-12-25", "Solved in 10"),
        ("lights --date 2026-03-02", "Moves 2"),
        ("life --puzzle", "Moves 2  Par 6"),
        ("life --date 2026-03-03", "Moves 3  Par 5"),
        ("life --date 2026-12-25", "Moves 1  Par 8"),
        ("learn lights-quiet", "Moves 1"),
        ("lights --holes 10001/00000/00000/00000/10001 --states 3 --press knight --par 9 --seed 1", "Moves 2"),
        ("learn life-smother", "Moves 1"),
        ("learn lights", "1 star"),
        ("life", "Gen 3   Pop 6"),
        ("life --search", "soup:ruziki"),
        ("play 1KBZ-CF8K-JFKS", "1 black 0 white"),
        ("play 1E7R-ADMD-4GD5", "Moves 1"),
        ("play 158D-X060-Z806-ZM37-CMBG-NB31-T2Z2-4E6H", "Moves 1"),
    ] {
        home.play(&command.split(' ').collect::<Vec<_>>()).sees(shown);
    }
}
