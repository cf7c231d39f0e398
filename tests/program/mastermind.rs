use serde_json::json;

use crate::support::Home;

fn arguments(line: &str) -> Vec<&str> {
    ["mastermind"].into_iter().chain(line.split(' ')).collect()
}

#[test]
fn the_commands_answer_in_json() {
    let ask = |line, exit_code| Home::new().ask(&arguments(line), exit_code);
    let first = json!({"guess": "1122", "black": 1, "white": 0, "candidates": 1296, "worst_case": 256});
    assert_eq!(ask("solve 3632", 0)["guesses"][0], first);
    assert_eq!(ask("next 1122=1,0", 0), json!({"candidates": 256, "guess": "1344", "worst_case": 44, "exact": true}));
    assert_eq!(ask("next 1122=0,0 1111=1,0 1133=0,0", 1), json!({"candidates": 0, "suspects": [2]}));
    let distribution = [1, 6, 62, 533, 694];
    let knuth = json!({"codes": 1296, "first_guess": "1122", "total": 5801, "max": 5, "average": 4.476, "distribution": distribution});
    assert_eq!(ask("analyze --threads 1", 0), knuth);
    assert_eq!(ask("analyze --pegs 5 --colours 8 --first 11223", 0)["total"], 183_775);
    assert_eq!(ask("--blanks solve _1_0", 0)["guesses"].as_array().unwrap().last().unwrap()["guess"], "0100");
}

#[test]
fn the_codes_that_fit_are_listed_up_to_a_thousand() {
    let codes = |line, exit_code| Home::new().ask(&arguments(line), exit_code)["codes"].take();
    assert_eq!(codes("next 1122=2,2 --list", 0), json!(["1212", "1221", "2112", "2121"]));
    assert_eq!(codes("next --list", 0).as_array().unwrap().len(), 1000);
    assert_eq!(codes("next 1111=0,1 --list", 1), json!([]));
}

#[test]
fn hard_mode_binds_the_solver_and_the_review() {
    let ask = |line| Home::new().ask(&arguments(line), 0);
    assert_eq!(ask("analyze --hard")["total"], 5828);
    let bulls = ask("review 0719 0123 --bulls --hard");
    assert_eq!(bulls["knuth"], ask("solve 0719 --bulls --hard")["guesses"].as_array().unwrap().len());
    assert!(bulls["rows"][0]["text"].as_str().unwrap().contains("the best guess allowed"));
}

#[test]
fn the_commands_answer_in_text() {
    let home = Home::new();
    let print = |line| String::from_utf8(home.command(&arguments(line)).output().unwrap().stdout).unwrap();
    let lines = [
        "solve 3632",
        "next 1122=1,0 1344=0,1 3526=1,2",
        "next 0123=0,0 0124=2,0 --bulls",
        "analyze",
        "next 1122=2,2 --list --hard",
        "review 3632 1122 1344 3526 1462 3633 3632",
    ];
    insta::assert_snapshot!(lines.map(|line| format!("$ {line}\n{}", print(line))).join("\n"));
}

#[test]
fn refusals_name_their_cause() {
    for (line, cause) in [
        ("solve 1127", "'7' in slot 4"),
        ("solve 1123 --no-repeats", "1 is in slots 1 and 2"),
        ("solve 12345 --pegs 5 --colors 4 --no-repeats", "need 5 colours"),
        ("solve 1234 --bulls --pegs 5", "leave out --pegs"),
        ("next 1122=1,0 1344=3,2", "row 2"),
        ("analyze --pegs 6 --colors 9", "59,049"),
        ("analyze --colors 8 --strategy optimal", "2,401"),
        ("review 1127 1122", "the secret"),
        ("review 3632 1122 134", "row 2"),
        ("review 3632 3632 1122", "already won in row 1"),
        ("review 11 22 22 22 22 22 22 22 22 22 22 11 --pegs 2", "allow 10 guesses"),
        ("review 3632 1122 1344 1555 --hard", "row 2 got no blacks and one white"),
        ("review 11111 11111 --pegs 5 --restricted", "5,040"),
        ("analyze --pegs 5 --restricted", "5,040"),
        ("--mode daily --pegs 5", "its own rules"),
        ("--mode bulls --date 2026-03-01", "only with --mode daily"),
        ("--date 2026-02-30", "--date"),
        ("--mode daily analyze", "do not go with a command"),
    ] {
        let message = Home::new().refusal(&arguments(line));
        assert!(message.contains(cause), "{line}: {message}");
    }
}

#[cfg(unix)]
#[test]
fn a_daily_game_is_resumed_won_counted_and_printed() {
    let (home, daily) = (Home::new(), arguments("--mode daily --date 1970-01-01"));
    assert_eq!(home.play(&daily).sees("Guess 1").types("3355\r").sees("2 black 2 white").types("q").exit_code(), 0);

    let mut player = home.play(&daily);
    assert_eq!(player.sees("2 black 2 white").types("3535\r").sees("Cracked in 2").types("q").exit_code(), 0);
    player.sees("pegboard Mastermind 1970-01-01 2/10").sees("BBWW").assert_restored();
    let record = &home.ask(&["stats"], 0)["records"][0];
    assert_eq!([&record["mode"], &record["rules"], &record["best"]], [&json!("daily"), &json!("4x6"), &json!(2)]);
}
