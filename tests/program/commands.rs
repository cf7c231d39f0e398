//! The commands that belong to no game.

use std::fs;

use crate::support::Home;

fn printed(home: &Home, arguments: &[&str]) -> String {
    String::from_utf8(home.command(arguments).assert().success().get_output().stdout.clone()).unwrap()
}

#[test]
fn every_command_has_help_with_examples_and_a_section_in_the_manual() {
    let home = Home::new();
    let manual = printed(&home, &["man"]);
    let mut commands = vec![String::new()];
    while let Some(command) = commands.pop() {
        let help = printed(&home, &command.split_whitespace().chain(["--help"]).collect::<Vec<_>>());
        assert!(help.contains("Examples:") && manual.contains(&format!("pegboard{command}")), "{command}");
        let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
        let names = listed
            .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
            .filter(|name| !["", "help"].contains(name));
        commands.extend(names.map(|name| format!("{command} {name}")));
    }
}

#[test]
fn completions_know_the_commands() {
    assert!(printed(&Home::new(), &["completions", "bash"]).contains("--max-memory"));
}

#[test]
fn the_printed_config_is_valid_with_its_keys_uncommented_too() {
    let home = Home::new();
    let config = printed(&home, &["config"]);
    let uncommented =
        config.lines().map(|line| line.strip_prefix("# ").filter(|rest| rest.contains(" = [")).unwrap_or(line));
    fs::write(home.path().join("config.toml"), uncommented.collect::<Vec<_>>().join("\n")).unwrap();
    assert_eq!(printed(&home, &["config"]), config);
}

#[test]
fn config_names_each_mistake_with_its_line() {
    let home = Home::new();
    fs::write(home.path().join("config.toml"), "colour = 1\n[keys.general]\nhelp = 'x'\nquit = 'x'\n").unwrap();
    let refusal = home.refusal(&["config"]);
    assert!(
        refusal.contains("line 1: unknown key colour") && refusal.contains("line 4: x cannot be both"),
        "{refusal}"
    );
}

#[test]
fn stats_starts_empty_and_refuses_a_damaged_file() {
    let home = Home::new();
    assert_eq!(home.ask(&["stats"], 0), serde_json::json!({"records": []}));
    fs::write(home.path().join("stats.toml"), "version = 1\n[[").unwrap();
    assert!(home.refusal(&["stats"]).contains("stats.toml is damaged (line 2"));
}

#[test]
fn the_documented_answers_are_the_real_ones() {
    let (home, page) = (Home::new(), include_str!("../../docs/commands.md"));
    let examples = page.lines().zip(page.lines().skip(1));
    let examples: Vec<_> =
        examples.filter_map(|(line, answer)| Some((line.strip_prefix("$ pegboard ")?, answer))).collect();
    assert!(examples.len() > 10);
    for (command, answer) in examples {
        let output = home.command(&command.split(' ').collect::<Vec<_>>()).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), answer, "{command}");
    }
}

#[test]
fn a_usage_error_keeps_control_characters_as_text() {
    let home = Home::new();
    let hostile = "\x1b]0;title\x07\u{9b}2J\x7f\r";
    let unknown_option = format!("--{hostile}");
    for arguments in [&[hostile][..], &["stats", &unknown_option], &["--seed", hostile], &["--theme", hostile]] {
        // With colours off, clap would strip the sequence by itself.
        let output = home.command(arguments).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR").output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(message.contains("?]0;title??2J??") && !message.contains(['\x07', '\u{9b}', '\x7f']), "{message:?}");
    }
}
