//! `pegboard mastermind explain` and `puzzle`.

use serde_json::json;

use crate::support::Home;

fn arguments(line: &str) -> Vec<&str> {
    ["mastermind"].into_iter().chain(line.split(' ')).collect()
}

fn printed(line: &str) -> String {
    String::from_utf8(Home::new().command(&arguments(line)).output().unwrap().stdout).unwrap()
}

#[test]
fn explanations_and_puzzles_are_readable() {
    let lines = [
        "puzzle --grade 2 --seed 5",
        "explain 3564=0,3 1346=0,2 2156=1,1 3123=0,2",
        "explain 0123=0,0 4567=2,0 --bulls",
        "explain 1234=1,1",
    ];
    insta::assert_snapshot!(lines.map(|line| format!("$ {line}\n{}", printed(line))).join("\n"));
}

#[test]
fn a_puzzle_prints_its_seed_and_the_command_that_solves_it() {
    let rules = "--pegs 5 --colors 7 --no-repeats --blanks --grade 3";
    let text = printed(&format!("puzzle {rules}"));
    let after = |start| text.lines().find_map(|line| line.strip_prefix(start)).unwrap().trim();
    let again = Home::new().ask(&arguments(&format!("puzzle {rules} --seed {}", after("Seed"))), 0);
    let ending = format!("Only one code fits: {}.\n", again["code"].as_str().unwrap());
    assert!(printed(after("pegboard mastermind")).ends_with(&ending), "{text}");
}

#[test]
fn clues_that_contradict_get_their_suspects() {
    let answer = Home::new().ask(&arguments("explain 1122=0,0 1111=1,0 1133=0,0"), 1);
    assert_eq!(answer, json!({"candidates": 0, "suspects": [2]}));
}

#[test]
fn refusals_name_the_cause() {
    for (line, cause) in [
        ("explain 1122=1,0 1127=0,0", "row 2"),
        ("explain --restricted --pegs 5", "up to 5,040 codes"),
        ("puzzle --restricted --pegs 5", "up to 5,040 codes"),
        ("puzzle --grade 4", "1, 2 or 3"),
        ("puzzle --grade 2 --pegs 2 --colors 2", "too small for a puzzle of grade 2"),
    ] {
        let refusal = Home::new().refusal(&arguments(line));
        assert!(refusal.contains(cause), "{refusal}");
    }
}
