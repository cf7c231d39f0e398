//! `pegboard play`.

use crate::support::Home;

const CLASSIC: &str = "1KBZ-CF8K-JFKS";

#[cfg(unix)]
#[test]
fn a_challenge_opens_on_the_screen() {
    Home::new().play(&["play", &CLASSIC.to_lowercase()]).sees("To beat 5");
}

#[test]
fn a_challenge_opens_from_arguments_or_standard_input() {
    let words = Vec::from_iter(["--plain", "play", "Try", "this:"].into_iter().chain(CLASSIC.split('-')));
    let played = Home::new().command(&words).write_stdin("3632\n").assert().success();
    assert!(String::from_utf8_lossy(&played.get_output().stdout).contains("You beat the score of 5!"));
    let refused =
        Home::new().command(&["--restricted", "play", "-"]).write_stdin("Try\n1ZZY-9WGV-YHW1-1JBK\n").assert().code(2);
    assert!(String::from_utf8_lossy(&refused.get_output().stderr).contains("a hosted game has up to 32,768 codes"));
}

#[test]
fn a_slip_is_named_before_any_complaint_about_the_terminal() {
    let refused = Home::new().command(&["play", &CLASSIC.replace('K', "X")]).assert().code(2);
    assert!(String::from_utf8_lossy(&refused.get_output().stderr).starts_with("pegboard: that challenge is mistyped"));
}
