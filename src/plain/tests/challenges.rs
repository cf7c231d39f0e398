//! Challenges, by typed lines.

use super::Listener;
use crate::engine::challenge::tests::{BOARD, CLASSIC, STILL_LIFE, read};
use crate::profile::opening::Launch;

/// Each line of a message comes by itself. Returns the last answer.
fn paste(message: &str, listener: &mut Listener) -> String {
    message.trim().lines().map(|line| listener.types(line)).reduce(|_, later| later).unwrap()
}

#[test]
fn a_challenge_is_played_and_passed_on() {
    let mut friend = Listener::new(Launch::Challenge(read(CLASSIC)));
    friend.types_all(
        "1122; 3632; share; challenge; menu; challenge; secret; 77; pegs 3; 123; random; back; draw; challenge",
    );
    friend.types_all(&format!("press 1 1; challenge; {CLASSIC}; menu; play; play 1234; {}", &CLASSIC[1..]));
    insta::assert_snapshot!(friend.transcript);
}

#[test]
fn a_pasted_result_opens_its_challenge_wherever_its_first_lines_lead() {
    let mut sender = Listener::new(Launch::Home);
    sender.types("lights free");
    sender.follows_hints();
    let message = sender.types("share");
    let mut friend = Listener::new(Launch::Home);
    assert!(paste(&message, &mut friend).contains("Score to match:"), "{}", friend.transcript);
    friend.hears("board", "Score to match:");
    assert!(friend.follows_hints().contains("You matched"));
    friend.hears("restart", "so this is practice");
    assert_eq!(friend.dialogue.places.len(), 2);
}

#[test]
fn a_challenge_may_be_wrapped_or_spelt_out() {
    let (start, end) = STILL_LIFE.split_at(17);
    let mut friend = Listener::new(Launch::Home);
    assert!(paste(&format!("> pegboard play {start}\n> {end}."), &mut friend).contains("Score to beat: 12 cells."));
    for lines in ["Try this 1KBZ-\nCF8K-JFKS", "pegboard play 1KBZ-\nCF8K-\nJFKS", "pegboard\nplay 1KBZ-CF8K-\nJFKS"] {
        assert!(paste(lines, &mut friend).contains("Score to beat: 5 guesses."), "{}", friend.transcript);
    }
    let spelt = crate::plain::voice::spelt(BOARD.to_lowercase().replace('-', ""));
    friend.hears(&spelt, "Score to beat: 3 presses.");
    friend.hears(&format!("menu; Lights Out is too easy, try {CLASSIC}!"), "Score to beat: 5 guesses.");
    friend.hears(&format!("menu; challenge {}", spelt.replace('d', "b")), "mistyped");
}

#[test]
fn a_started_challenge_is_not_given_up_unasked() {
    let mut friend = Listener::new(Launch::Challenge(read(CLASSIC)));
    let other = Listener::new(Launch::Home).types_all("challenge; secret; 1234");
    friend.types("1122");
    assert!(paste(&other, &mut friend).contains("Give up the unfinished game? Challenge, 1 guess played."));
    friend.hears("no", "Guess 2 of 10.");
}
