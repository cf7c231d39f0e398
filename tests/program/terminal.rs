//! Any terminal, and every way out of it.

use std::fs;

use rustix::process::Signal;

use vt100::MouseProtocolMode;

use crate::support::{Home, PROGRAM, Player};

const CLASSIC: &[&str] = &["mastermind", "--mode", "classic", "--seed", "1"];

#[test]
fn every_way_out_restores_the_terminal_and_keeps_the_game() {
    let endings: [fn(&mut Player) -> &mut Player; 5] = [
        |player| player.types("q"),
        |player| player.types("\x03"),
        |player| player.signal(Signal::TERM),
        |player| player.signal(Signal::INT),
        |player| player.signal(Signal::HUP),
    ];
    for end in endings {
        let home = Home::new();
        let mut player = home.play(CLASSIC);
        assert_eq!(end(player.sees("Mastermind").types("1122\r").sees(" black ")).exit_code(), 0);
        player.assert_restored();
        home.play(&[]).sees("Continue").types("\r").sees(" black ");
    }
}

#[test]
fn a_killed_game_resumes_at_its_last_move() {
    let home = Home::new();
    let mut player = home.play(CLASSIC);
    let is_saved = |_: &mut Player| {
        fs::read_to_string(home.path().join("saves/mastermind-classic.toml")).is_ok_and(|save| save.contains("3344"))
    };
    player.sees("Mastermind").types("1122\r3344\r").waits_until("the save", is_saved).signal(Signal::KILL).exit_code();
    home.play(&CLASSIC[..3]).waits_until("both replies", |player| player.text().matches(" black ").count() == 2);
}

fn shell_playing(home: &Home) -> Player {
    let mut shell =
        Player::start("sh", &["-i"], &[("PEGBOARD_HOME", home.path().to_str().unwrap()), ("PS1", "ready>")]);
    shell.sees("ready>").types(&format!("'{PROGRAM}'\r")).sees("Lights Out");
    shell
}

#[test]
fn a_suspended_game_comes_back_with_fg() {
    let home = Home::new();
    let mut shell = shell_playing(&home);
    shell.types("\x1a").sees("Stopped");
    shell.assert_restored();
    shell.output.clear();
    shell.types("fg; echo end$?\r").sees("Lights Out").types("k").sees("Colours, keys");
    assert_eq!(shell.screen().mouse_protocol_mode(), MouseProtocolMode::ButtonMotion);
    shell.types("q").sees("end0").assert_restored();
    assert_eq!(memchr::memmem::find_iter(&shell.output, b"\x1b[?1049h").count(), 1, "it took the terminal twice");
}

#[test]
fn a_small_terminal_says_so_until_it_grows() {
    Home::new()
        .play(&[])
        .sees("Lights Out")
        .resize(39, 10)
        .sees("too small")
        .resize(1, 1)
        .resize(40, 16)
        .sees("Lights Out");
}

#[test]
fn the_cursor_rests_on_the_focus_and_a_click_there_presses_it() {
    let home = Home::new();
    let mut player = home.play(&["lights", "011/001/000"]);
    let is_on_lit_key = |player: &mut Player| {
        let (row, column) = player.screen().cursor_position();
        player.text().contains("column 3: lit") && player.screen().cell(row, column).unwrap().contents() == "█"
    };
    let (row, column) =
        player.sees("Moves 0").types("ll").waits_until("the cursor", is_on_lit_key).screen().cursor_position();
    player.types(&format!("h\x1b[<0;{};{}M", column + 1, row + 1)).sees("Solved in 1");
    assert_eq!(player.types("й").exit_code(), 0);
    player.assert_restored();
}

#[test]
fn the_settings_turn_the_mouse_off_and_the_cursor_on_at_once() {
    let home = Home::new();
    let mut player = home.play(&[]);
    let modes = |player: &mut Player| (player.screen().mouse_protocol_mode(), player.screen().hide_cursor());
    assert_eq!(modes(player.sees("Settings")), (MouseProtocolMode::ButtonMotion, true));
    player.types("k\rjjjljl").waits_until("both", |player| modes(player) == (MouseProtocolMode::None, false));
}

#[test]
fn a_terminal_that_draws_lines_wide_gets_ascii() {
    let home = Home::new();
    home.play(CLASSIC)
        .sees("╭")
        .types("\x1b[2;7R")
        .waits_until("ASCII", |player| player.text().is_ascii())
        .sees("Guess 1");
}

#[test]
fn a_burst_loses_no_key() {
    let burst = "\x1b[C\x1b[D ".repeat(1001);
    Home::new()
        .play(&["lights", "00000/00000/00100/00000/00000"])
        .sees("Moves 0")
        .types(&burst)
        .waits_until("every press", |player| player.text().replace(',', "").contains("Moves 1001"));
}

#[test]
fn plain_terminals_get_plain_output() {
    let output_with = |variable| {
        let home = Home::new();
        let mut player = Player::start(PROGRAM, CLASSIC, &[("PEGBOARD_HOME", home.path().to_str().unwrap()), variable]);
        player.sees("Mastermind").types("1122\r").sees(" black ").types("?").sees("Keys").types("q").exit_code();
        String::from_utf8_lossy(&player.output).into_owned()
    };
    assert!(output_with(("LANG", "C")).is_ascii());
    for variable in [("NO_COLOR", "1"), ("TERM", "vt100"), ("TERM", "linux"), ("TERM", "screen")] {
        assert!(!output_with(variable).contains("8;5;"), "{variable:?}");
    }
}

#[test]
fn a_dumb_terminal_or_none_is_refused() {
    let mut player = Player::start(PROGRAM, &[], &[("TERM", "dumb")]);
    assert_eq!(player.sees("TERM=dumb").exit_code(), 2);
    assert!(Home::new().refusal(&[]).contains("needs a terminal"));
}

#[test]
fn a_suspended_game_can_be_ended_from_the_shell() {
    let home = Home::new();
    let mut shell = shell_playing(&home);
    shell.types("\x1a").sees("Stopped").types("kill %1; bg; wait; jobs; echo end$?\r").sees("end0");
    shell.assert_restored();
    assert!(!shell.text().contains("tty"), "{}", shell.text());
}
