//! Several processes in one club.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::thread;

use serde_json::json;

use crate::support::{Home, PROGRAM, Player};

/// Its folder is also that of the one account whose players they all are.
struct Club(Home);

impl Club {
    fn of(players: &[&str]) -> Self {
        let club = Self(Home::new());
        players.iter().for_each(|player| _ = club.types(player, "", ""));
        club
    }

    fn arguments<'a>(&'a self, player: &'a str, rest: &'a str) -> Vec<&'a str> {
        let player = ["--player", player].into_iter().filter(|_| !player.is_empty());
        ["--club", self.0.path().to_str().unwrap()].into_iter().chain(player).chain(rest.split_whitespace()).collect()
    }

    fn log_in(&self, player: &str, rest: &str) -> Player {
        self.0.play(&self.arguments(player, rest))
    }

    /// All that a plain login prints.
    fn types(&self, player: &str, rest: &str, lines: &str) -> String {
        let mut command = self.0.command(&self.arguments(player, rest));
        let output = command.arg("--plain").write_stdin(lines).assert().success().get_output().clone();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    }

    fn loses_the_daily(&self, player: &str) -> String {
        self.types(player, "mastermind --date 2026-03-01", &"1111\n".repeat(10))
    }

    fn standings(&self) -> serde_json::Value {
        self.0.ask(&self.arguments("", "club --date 2026-03-01"), 0)["standings"].take()
    }

    fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.0.path().join("club.sqlite")).unwrap()
    }
}

#[test]
fn a_match_is_seen_live_and_survives_a_killed_login() {
    let club = Club::of(&["north", "south"]);
    let mut south = club.log_in("south", "");
    south.sees("Club");
    let mut north = club.log_in("north", "mastermind --against south");
    north.types("1234\r").sees("Waiting for south");
    south.sees("north invites you").types("kkk\r\r6655\r1111\r");
    north.sees("south: 1 guess");
    drop(south);
    north.types("6655\r").sees("Cracked in 1");
    club.log_in("south", "mastermind --against north").sees("1 black 0 white").types("1234\r").sees("north wins");
    north.sees("north wins");
}

#[test]
fn players_who_come_at_once_each_have_their_own_games_and_one_result() {
    let (club, players) = (Club::of(&[]), ["a", "b", "c", "d", "e", "f", "g", "h"]);
    for _ in 0..2 {
        thread::scope(|scope| players.iter().for_each(|player| _ = scope.spawn(|| club.loses_the_daily(player))));
    }
    assert_eq!(club.standings().as_array().unwrap().len(), players.len());
    for player in players {
        assert_eq!(club.0.ask(&club.arguments(player, "stats"), 0)["records"][0]["played"], 1);
    }
}

#[test]
fn a_login_that_is_killed_in_mid_move_loses_nothing_that_it_was_told_of() {
    let club = Club::of(&["north", "south"]);
    let mut made = 0;
    for answers in 1..12 {
        let mut command = Command::new(PROGRAM);
        command.args(club.arguments("north", "--plain lights --against south")).env("PEGBOARD_HOME", club.0.path());
        let mut login = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        login.stdin.as_mut().unwrap().write_all("1 1\n".repeat(100).as_bytes()).unwrap();
        let mut lines = BufReader::new(login.stdout.take().unwrap()).lines();
        assert!(lines.by_ref().filter(|line| line.as_ref().unwrap().starts_with("Pressed")).nth(answers - 1).is_some());
        login.kill().unwrap();
        login.wait().unwrap();
        let told = made + answers + lines.filter(|line| line.as_ref().unwrap().starts_with("Pressed")).count();
        let resumed = club.types("north", "lights --against south", "");
        made = resumed.split("Moves ").nth(1).unwrap().split('.').next().unwrap().replace(',', "").parse().unwrap();
        assert!((told..=told + 1).contains(&made), "{made} after {told}");
    }
    assert_eq!(club.database().query_one("PRAGMA integrity_check", [], |row| row.get(0)), Ok("ok".to_owned()));
}

#[test]
fn solo_play_goes_on_beside_a_locked_or_damaged_club_and_its_result_comes_later() {
    let club = Club::of(&["ann"]);
    let lock = club.database();
    lock.execute_batch("BEGIN EXCLUSIVE").unwrap();
    let printed = club.loses_the_daily("ann");
    assert!(printed.contains("The code was") && printed.contains("locked"), "{printed}");
    drop(lock);
    assert_eq!(club.standings(), json!([]));
    club.types("ann", "", "");
    let row = json!({"player": "ann", "game": "mastermind", "rank": 1, "score": null, "helped": false, "late": true});
    assert_eq!(club.standings(), json!([row]));

    let path = club.0.path().join("club.sqlite");
    fs::write(&path, "not a club").unwrap();
    club.log_in("ann", "lights --daily").sees("damaged").types(" ").sees("Moves 1");
    assert!(club.0.refusal(&club.arguments("", "club")).contains("damaged"));
    assert_eq!(fs::read_to_string(path).unwrap(), "not a club");
}

#[test]
fn a_full_disk_is_a_notice() {
    let club = Club::of(&["ann"]);
    let limited =
        ["-c", "ulimit -f 8; exec \"$@\"", "sh", PROGRAM].into_iter().chain(club.arguments("bo", "lights --daily"));
    let mut player =
        Player::start("sh", &Vec::from_iter(limited), &[("PEGBOARD_HOME", club.0.path().to_str().unwrap())]);
    player.sees("full").types(" ").sees("Moves 1");
    assert_eq!(
        club.0.ask(&club.arguments("", "club members"), 0),
        json!({"members": [{"player": "ann", "folder": null}]})
    );
}

#[test]
fn each_mistake_on_the_command_line_is_named() {
    let club = Club::of(&["ann"]);
    for (player, rest, expected) in [
        ("a\u{202e}b", "stats", "U+202E"),
        ("", "", "--player"),
        ("ann", "lights --against bo", "no member by the name bo"),
        ("ann", "mastermind --against ANN", "somebody else"),
        ("ann", "club remove ann", "only the host"),
        ("", "--restricted club rename ann bo", "only the host"),
        ("", "club rename bo cy", "no member by the name bo"),
    ] {
        let refusal = club.0.refusal(&club.arguments(player, rest));
        assert!(refusal.contains(expected), "{refusal}");
    }
    assert!(club.0.refusal(&["mastermind", "--against", "ann"]).contains("--club"));
    assert!(club.0.refusal(&["host", "anywhere"]).contains("ExposeAuthInfo"));
}
