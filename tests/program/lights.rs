//! `pegboard lights`.

use std::fs;

use serde_json::json;

use crate::support::Home;

const BOARD: &str = "01111/11010/00010/10111/10001";

#[test]
fn solve_answers_in_the_documented_fields() {
    let answer = Home::new().ask(&["lights", "solve", "10/00"], 0);
    let expected = json!({"width": 2, "height": 2, "board": "10/00", "solvable": true, "nullity": 0,
        "solution": "11/10", "presses": 3, "minimal": true});
    assert_eq!(answer, expected);
}

#[test]
fn no_solution_is_an_answer_with_a_witness() {
    let answer = Home::new().ask(&["lights", "solve", "100/000"], 1);
    assert_eq!((&answer["solvable"], &answer["witness"]), (&json!(false), &json!("111/010")));
}

#[test]
fn all_lists_up_to_1024_and_says_when_there_are_more() {
    let listed = |board: &str| {
        let answer = Home::new().ask(&["lights", "solve", board, "--all"], 0);
        (answer["solutions"].as_array().unwrap().len(), answer["more"].clone())
    };
    assert_eq!(listed(BOARD), (4, json!(false)));
    assert_eq!(listed(&vec!["1".repeat(19); 19].join("/")), (1024, json!(true)));
}

#[test]
fn targets_and_marks_are_understood() {
    let home = Home::new();
    let presses = |arguments: &[&str]| home.ask(&[&["lights", "solve"], arguments].concat(), 0)["presses"].clone();
    assert_eq!(presses(&["010/110/000", "--target", "on"]), 4);
    assert_eq!(presses(&["-x-|xxx|-x-", "--target", "---|---|---"]), 1);
    assert_eq!(presses(&["XX/XX", "--lit", "O", "--target", "11/11"]), 4);
    assert_eq!(presses(&["111/100/100", "--wrap"]), 1);
}

#[test]
fn a_file_is_read_unless_restricted() {
    let home = Home::new();
    let file = home.path().join("board.csv");
    fs::write(&file, "\u{feff}My board\r\n0;1\r\n1;1\r\n").unwrap();
    let file = file.to_str().unwrap();
    assert_eq!(home.ask(&["lights", "solve", file], 0)["board"], "01/11");
    assert!(home.refusal(&["lights", "solve", file, "--restricted"]).contains("opens no files"));
}

#[test]
fn what_is_generated_can_be_piped_to_solve() {
    let home = Home::new();
    for format in [&[][..], &["--json"]] {
        let generate = [&["lights", "generate", "--size", "7x4", "--par", "10"], format].concat();
        let dealt = home.command(&generate).output().unwrap().stdout;
        let solved = home.command(&["lights", "solve", "-"]).write_stdin(dealt).output().unwrap().stdout;
        assert!(String::from_utf8(solved).unwrap().contains("10 presses"));
    }
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    for (arguments, cause) in [
        (&["solve", "missing.txt"][..], "no file missing.txt"),
        (&["solve", "010/11/010"], "row 2"),
        (&["solve", "XOX/OOO"], "--lit"),
        (&["solve", "01/11", "--wrap"], "3 to 1,000"),
        (&["solve", "01/11", "--target", "010/111"], "its goal is 3x2"),
        (&["analyze", "--size", "1000000000"], "1 to 10,000"),
        (&["analyze", "--size", "300", "--restricted"], "at most 200"),
        (&["generate", "--par", "16"], "the largest is 15"),
        (&["--size", "31"], "2 to 30"),
        (&["00/00"], "nothing to play"),
    ] {
        let message = Home::new().refusal(&[&["lights"], arguments].concat());
        assert!(message.contains(cause), "{arguments:?}: {message}");
    }
}

#[cfg(unix)]
#[test]
fn a_game_is_resumed_won_and_counted() {
    let home = Home::new();
    assert_eq!(
        home.play(&["lights", "101/101/000"]).sees("Par 2").types(" ").sees("Moves 1").types("q").exit_code(),
        0
    );
    let mut player = home.play(&["lights"]);
    assert_eq!(player.sees("Moves 1").types("i ").sees("Solved in 2").types("q").exit_code(), 0);
    let record = &home.ask(&["stats"], 0)["records"][0];
    assert_eq!((&record["game"], &record["rules"], &record["won"]), (&json!("lights"), &json!("3x3"), &json!(1)));
}

#[cfg(unix)]
#[test]
fn only_a_command_that_read_standard_input_takes_keys_from_elsewhere() {
    let home = Home::new();
    let in_shell = |script: &str| {
        let variables = [("PEGBOARD_HOME", home.path().to_str().unwrap())];
        crate::support::Player::start("/bin/sh", &["-c", script, crate::support::PROGRAM], &variables)
    };
    assert_eq!(in_shell("\"$0\" lights --lit - 'x-x/---/x-x' </dev/null").sees("needs a terminal").exit_code(), 2);
    assert_eq!(in_shell("echo 010/111/010 | \"$0\" lights -").sees("Moves 0").types("q").exit_code(), 0);
}

#[test]
fn a_variant_is_solved_or_proven_unsolvable() {
    let home = Home::new();
    let answer = home.ask(&["lights", "solve", "110/100/000", "--states", "3"], 0);
    assert_eq!((&answer["solution"], &answer["presses"]), (&json!("200/000/000"), &json!(2)));
    let answer = home.ask(&["lights", "solve", "10/00", "--press", "square", "--holes", "00/01"], 1);
    assert_eq!((&answer["witness"], &answer["nullity"]), (&json!("11/00"), &json!(2)));
    let answer =
        home.ask(&["lights", "solve", "000/000", "--states", "5", "--press", "square", "--target", "on", "--all"], 0);
    assert_eq!((&answer["presses"], answer["solutions"].as_array().map(Vec::len)), (&json!(1), Some(125)));
}

#[test]
fn a_generated_variant_can_be_piped_to_solve() {
    let home = Home::new();
    for rules in
        [&["--states", "5", "--press", "knight"][..], &["--holes", "1001/0000/0110"], &["--states", "3", "--wrap"]]
    {
        let dealt = home.command(&[&["lights", "generate", "--par", "4"], rules].concat()).output().unwrap().stdout;
        let solved = home.command(&[&["lights", "solve", "-"], rules].concat()).write_stdin(dealt).output().unwrap();
        assert!(String::from_utf8_lossy(&solved.stdout).contains("4 presses"), "{solved:?}");
    }
}

#[test]
fn a_worksheet_has_different_boards_and_its_answers_last() {
    let (home, generate) =
        (Home::new(), ["lights", "generate", "--size", "4", "--states", "3", "--par", "5", "--seed", "1"]);
    let worksheet = [&generate[..], &["--count", "6"]].concat();
    let boards = home.ask(&worksheet, 0)["boards"].as_array().unwrap().clone();
    assert_eq!((boards.len(), &boards[0]["board"]), (6, &home.ask(&generate, 0)["board"]));
    for (index, dealt) in boards.iter().enumerate() {
        let solved = home.ask(&["lights", "solve", dealt["board"].as_str().unwrap(), "--states", "3", "--all"], 0);
        assert!(solved["presses"] == 5 && solved["solutions"].as_array().unwrap().contains(&dealt["solution"]));
        assert!(!boards[..index].contains(dealt));
    }
    let text = String::from_utf8(home.command(&worksheet).output().unwrap().stdout).unwrap();
    let (questions, answers) = text.split_once("Answers").unwrap();
    assert!(questions.contains("6. Par 5") && answers.contains("6.") && !answers.contains("Par"), "{text}");
}

#[test]
fn the_matrix_is_plain_csv() {
    let arguments = ["lights", "analyze", "--matrix", "--holes", "00/01"];
    assert_eq!(Home::new().command(&arguments).output().unwrap().stdout, b"1,1,1\n1,1,0\n1,0,1\n");
}

#[test]
fn a_bad_variant_is_refused_with_its_cause() {
    for (arguments, cause) in [
        (&["solve", "01/10", "--states", "4"][..], "2, 3 or 5"),
        (&["solve", "01/10", "--press", "rook"], "knight"),
        (&["solve", "01/20"], "--states"),
        (&["solve", "01/30", "--states", "3"], "row 2 has '3' in column 1"),
        (&["solve", "01/10", "--holes", "01/00"], "row 1, column 2 is a hole"),
        (&["solve", "01/10", "--holes", "010/000"], "holes are drawn on 3x2"),
        (&["solve", "-", "--holes", "-"], "standard input"),
        (&["generate", "--holes", "11/11"], "no key"),
        (&["generate", "--count", "0"], "1 to 1,000"),
        (&["generate", "--count", "11", "--restricted"], "1 to 10 boards"),
        (&["analyze", "--size", "101", "--states", "3"], "at most 100"),
        (&["analyze", "--size", "31", "--press", "knight", "--restricted"], "at most 30"),
        (&["analyze", "--size", "31", "--matrix"], "900 keys"),
        (&["--daily", "--states", "3"], "cannot be used with"),
    ] {
        let message = Home::new().refusal(&[&["lights"], arguments].concat());
        assert!(message.contains(cause), "{arguments:?}: {message}");
    }
}
