//! `pegboard life puzzle`, and the flags that play one.

use crate::support::Home;

fn arguments(line: &str) -> Vec<&str> {
    ["life"].into_iter().chain(line.split(' ')).collect()
}

#[test]
fn a_puzzle_and_its_steps_are_readable() {
    let output = Home::new().command(&arguments("puzzle --grade 2 --seed 5 --explain")).output().unwrap();
    insta::assert_snapshot!(String::from_utf8(output.stdout).unwrap());
}

#[cfg(unix)]
#[test]
fn the_screen_deals_what_the_command_prints() {
    for flags in ["--grade 2 --seed 9", "--date 2026-03-03"] {
        let home = Home::new();
        let printed = home.ask(&arguments(&format!("puzzle {flags} --explain")), 0);
        let mut player = home.play(&arguments(flags));
        player.sees(&format!("Par {}", printed["par"]));
        for step in printed["steps"].as_array().unwrap() {
            let [down, across] = ["row", "column"].map(|field| step[field].as_u64().unwrap() as usize - 1);
            player.types(&format!("HHKK{}{} ", "j".repeat(down), "l".repeat(across)));
        }
        player.sees(&format!("Solved in {}", printed["par"]));
    }
}

#[test]
fn flags_that_do_not_go_together_are_refused() {
    for (line, complaint) in [
        ("puzzle --grade 4", "1, 2 or 3"),
        ("puzzle --grade 2 --date 2026-03-01", "cannot be used with"),
        ("puzzle --rule HighLife", "take no --rule"),
        ("--grade 2 puzzle", "flags after it"),
        ("--daily --grade 2", "cannot be used with"),
        ("--daily acorn", "cannot be used with"),
        ("--puzzle --rule HighLife", "cannot be used with"),
    ] {
        let refusal = Home::new().refusal(&arguments(line));
        assert!(refusal.contains(complaint), "{line}: {refusal}");
    }
}
