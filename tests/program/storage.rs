//! Stored files: copies that share them, damaged ones, newer ones, and a disk that takes none.

use std::fs;

use crate::support::{Home, PROGRAM, Player};

const WON_AT_ONCE: &[&str] = &["lights", "11/10"];

fn wins(home: &Home) -> u64 {
    home.ask(&["stats"], 0)["records"].as_array().unwrap().iter().map(|record| record["won"].as_u64().unwrap()).sum()
}

#[test]
fn games_in_several_copies_at_once_all_count() {
    let home = Home::new();
    let mut players: Vec<_> = (0..4).map(|_| home.play(&["lights", "--size", "2", "--par", "1"])).collect();
    players.iter_mut().for_each(|player| _ = player.sees("Moves 0"));
    players.iter_mut().for_each(|player| _ = player.types("i "));
    players.iter_mut().for_each(|player| _ = player.sees("Solved in 1").types("q").exit_code());
    assert_eq!(wins(&home), 4);
}

#[test]
fn a_game_finished_in_two_copies_counts_once() {
    let home = Home::new();
    home.play(WON_AT_ONCE).sees("Moves 0").types("l h").sees("Moves 1").types("q").exit_code();
    let mut players = [home.play(&[]), home.play(&[])];
    players.iter_mut().for_each(|player| _ = player.sees("Continue").types("\r").sees("Moves 1"));
    players.iter_mut().for_each(|player| _ = player.types("i i ").sees("Solved in 3").types("q").exit_code());
    assert_eq!(wins(&home), 1);
}

#[test]
fn the_first_screen_names_damaged_and_newer_files_and_play_goes_on() {
    let home = Home::new();
    fs::write(home.path().join("stats.toml"), "version = 1\nrecords = [").unwrap();
    fs::write(home.path().join("config.toml"), "version = 7\n").unwrap();
    let mut player = home.play(WON_AT_ONCE);
    player.sees("stats.toml is damaged").sees("config.toml is from a newer pegboard");
    player.types(" ").sees("Solved in 1").types("q").exit_code();
    assert_eq!(fs::read_to_string(home.path().join("stats.toml.damaged")).unwrap(), "version = 1\nrecords = [");
    assert_eq!(wins(&home), 1);
}

#[test]
fn play_goes_on_where_nothing_can_be_saved() {
    let mut player = Player::start(PROGRAM, WON_AT_ONCE, &[("PEGBOARD_HOME", "/dev/null/home")]);
    player.sees("Cannot save in /dev/null/home").types(" ").sees("Solved in 1").sees("not saved").types("q");
    assert_eq!(player.exit_code(), 0);
}

#[test]
fn a_waiting_copy_finds_the_game_of_another() {
    let home = Home::new();
    let mut waiting = home.play(&[]);
    waiting.sees("Lights Out");
    home.play(WON_AT_ONCE).sees("Moves 0").types("l ").sees("Moves 1").types("q").exit_code();
    waiting.types("j").sees("Continue");
}

#[test]
fn finishing_a_game_spares_the_one_that_another_copy_saved_since() {
    let home = Home::new();
    let mut early = home.play(WON_AT_ONCE);
    early.sees("Moves 0");
    home.play(&["lights", "111/000/111"]).sees("Moves 0").types(" ").sees("Moves 1").types("q").exit_code();
    early.types(" ").sees("Solved in 1").types("q").exit_code();
    home.play(&[]).sees("Continue").types("\r").sees("Moves 1");
}

#[test]
fn a_copy_that_cannot_write_its_settings_still_finds_the_game_of_another() {
    let home = Home::new();
    fs::write(home.path().join("config.toml"), "theme = dark\n").unwrap();
    let mut waiting = home.play(&[]);
    waiting
        .sees("Lights Out")
        .types("k\r")
        .sees("Glyphs")
        .types("l")
        .sees("not saved")
        .types("\x1b")
        .sees("Lights Out");
    home.play(WON_AT_ONCE).sees("Moves 0").types("l ").sees("Moves 1").types("q").exit_code();
    waiting.types("j").sees("Continue");
}

#[test]
fn a_save_past_the_hosted_limits_is_left_alone_and_opens_locally() {
    let lights = |moves| {
        let start = "[start]\nwrap = false\nboard = '010/111/010'\ngoal = '000/000/000'";
        format!("version = 1\nid = 1\nhelped = false\nmode = 'custom'\nmoves = [{}]\n{start}", "[0, 0], ".repeat(moves))
    };
    let mastermind = "version = 1\nid = 1\nhelped = false\ncrossed = []\nmoves = ['123456', '112233']\nbulls = false\n\
        [setup]\nmode = 'classic'\npegs = 6\ncolors = 9\nrepeats = true\nblanks = false\nstrategy = 'knuth'\n\
        replies = 'automatic'";
    for (file, save, limit, command, keys, resumed) in [
        ("lights-custom", lights(10_001), "10,000 moves", "lights 010/111/010", " ", "Moves 10,001"),
        ("lights-custom", lights(20_000), "128 KiB", "lights 010/111/010", " ", "Moves 20,000"),
        (
            "mastermind-classic",
            mastermind.into(),
            "32,768 codes",
            "mastermind --mode classic",
            "1111\r",
            "Guess 2 of 12",
        ),
    ] {
        let (home, command) = (Home::new(), Vec::from_iter(command.split(' ')));
        let path = home.path().join(format!("saves/{file}.toml"));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, &save).unwrap();
        let mut hosted = home.play(&[&command[..], &["--restricted", "--seed", "1"]].concat());
        hosted.sees(&format!("past the limit of {limit}")).types(keys).sees("not saved").types("q").exit_code();
        assert_eq!(fs::read_to_string(&path).unwrap(), save);
        home.play(&command).sees(resumed);
    }
}

#[test]
fn both_games_print_the_days_result_on_exit() {
    let home = Home::new();
    for _ in 0..2 {
        let mut player = home.play(&["mastermind", "--date", "2026-03-01"]);
        player.sees("Mastermind").types("3256\r").sees("Cracked in 1").types("q").exit_code();
        player.sees("pegboard Mastermind 2026-03-01 1/10");
    }
    let mut player = home.play(&["lights", "--date", "2026-03-02"]);
    player.sees("Moves 0").types(&"i ".repeat(6)).sees("Solved in 6").types("q").exit_code();
    player.sees("Lights Out, Daily 2026-03-02, 5x5: solved in 6, par 6, with help");
}

#[test]
fn a_new_score_to_beat_keeps_the_moves_of_another_copy() {
    let home = Home::new();
    let guess = |code| home.command(&["--plain", "play", "1KBZ-CF8K-JFKS"]).write_stdin(code).assert().success();
    guess("1122\n");
    let mut waiting = home.play(&[]);
    waiting.sees("Continue");
    guess("1344\n");
    waiting.types("\x1b[200~pegboard play 1KBZ-CF67-QXQN\x1b[201~").sees("To beat").types("q").exit_code();
    home.play(&[]).sees("Continue").types("\r").sees("Guess 3 of 10").sees("To beat 2");
}
