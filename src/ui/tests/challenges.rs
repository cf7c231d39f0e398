//! Challenges, from one player's screen to another's.

use insta::assert_snapshot;

use super::home;
use crate::engine::challenge::tests::{BOARD, CLASSIC, CODE_PUZZLE, DEVIOUS, SET_BULLS, STILL_LIFE, read};
use crate::engine::challenge::{Deal, ToBeat};
use crate::engine::mastermind::{self, Rules};
use crate::engine::playable::Playable;
use crate::engine::{GameName, Limits};
use crate::profile::Profile;
use crate::profile::lifecycle::TrackedGame;
use crate::ui::harness::{Harness, environment};
use crate::ui::theme::{Glyphs, Palette};
use crate::ui::{Environment, Event};

/// From the home screen.
const MENU: &str = "kkk<Enter>";

impl Harness {
    fn pastes(&mut self, text: &str) -> &mut Self {
        self.send(Event::Paste(text.into()))
    }

    /// Each record as its mode and rules, with the games played and the best.
    fn records(&mut self) -> Vec<(String, u32, Option<u32>)> {
        let records = self.context().profile.statistics().records().iter();
        records.map(|it| (format!("{} {}", it.mode, it.rules), it.played, it.best)).collect()
    }
}

fn friend_of(message: &str) -> Harness {
    let mut friend = home();
    friend.pastes(message);
    friend
}

fn sent_secret(message: &str) -> String {
    let Deal::Mastermind(mastermind::Deal::Secret(_, secret)) = read(message).deal else { panic!("{message}") };
    secret.to_string()
}

#[test]
fn a_shared_game_is_played_beaten_and_sent_back() {
    let mut sender = home();
    let secret = mastermind::Game::deal(Rules::CLASSIC, 1).secret();
    sender.keys(&format!("<Enter><Enter>1111<Enter>2222<Enter>{secret}<Enter>y")).sees("pegboard play 1");
    assert_eq!(sender.printed_on_exit, [sender.clipboard.clone()]);

    let mut friend = friend_of(&format!("Beat this!\n{}\n", sender.clipboard));
    friend.sees("Challenge").sees("To beat 3").resize(40, 16).sees("To beat 3");
    friend.keys(&format!("1111<Enter>{secret}<Enter>")).sees("You beat the score of 3!").keys("y");
    assert_eq!(read(&friend.clipboard).terms.to_beat, ToBeat::Win { moves: 2, helped: false });
    assert_eq!(friend.records(), [("challenge 4x6".into(), 1, Some(2))]);

    sender.keys("<Esc><Esc>").pastes(&friend.clipboard).sees("practice").keys(&format!("{secret}<Enter>"));
    assert_eq!(sender.sees("Cracked in 1").sees_no("You beat").records(), [("classic 4x6".into(), 1, Some(3))]);
}

#[test]
fn a_whole_message_opens_on_any_screen_and_the_game_there_is_kept() {
    for (route, kept) in [("<Enter><Enter>1122<Enter>", "Classic, 1 guess"), ("jj<Enter><Enter><Space>?", "1 move")] {
        let mut player = home();
        player.keys(route).pastes(&format!("Yours:\nPegboard play {CLASSIC}")).sees("To beat 5");
        player.keys("3632<Enter>");
        player.restart(|_| {}).sees("Continue").sees(kept);
    }
    home().keys("j<Enter>").pastes(&format!("pegboard play {CLASSIC}")).sees("To beat 5");
}

#[test]
fn a_challenge_may_be_typed_without_opening_the_prompt() {
    assert!(!home().keys(MENU).keys(CLASSIC).keys("<Enter>").sees("To beat 5").has_quit);
}

#[test]
fn a_challenge_is_resumed_and_counts_once() {
    for (code, first_move, rest, verdict) in [
        (CLASSIC, "1122<Enter>", "3632<Enter>", "You beat the score of 5!"),
        (SET_BULLS, "0791<Enter>", "0719<Enter>", "You set the score"),
        (CODE_PUZZLE, "123<Enter>", "444<Enter>", "You matched the score"),
        (DEVIOUS, "11<Enter>", "12<Enter>21<Enter>", "You beat your friend!"),
        (BOARD, "HK<Space>", "HK<Space>jl<Space>", "You matched the score of 3."),
    ] {
        let mut player = friend_of(code);
        player.keys(first_move);
        let mut player = player.restart(|_| {});
        player.sees("Challenge, ").pastes(code).keys(rest).sees(verdict);
        let records = player.records();
        assert_eq!(records.len(), 1);

        let mut player = player.restart(|_| {});
        player.sees_no("Continue").pastes(code).sees("practice").keys(first_move).keys(rest).sees_no(verdict).keys("y");
        assert_eq!((player.records(), read(&player.clipboard).terms.to_beat), (records, ToBeat::Nothing));
    }
}

#[test]
fn a_life_puzzle_is_kept_before_its_first_move_and_tells_of_help() {
    let mut player = friend_of(STILL_LIFE).restart(|_| {});
    player.keys("<Enter>").sees("Par 10").sees("To beat 12").keys(&"i<Space>".repeat(10));
    player.sees("You beat the score of 12,").keys("y");
    assert_eq!(read(&player.clipboard).terms.to_beat, ToBeat::Win { moves: 10, helped: true });
    assert_eq!(player.records(), [("challenge grade 3".into(), 1, None)]);
}

#[test]
fn a_challenge_leaves_other_games_alone_and_asks_before_it_replaces_one_of_its_kind() {
    let mut player = home();
    player.keys("<Enter><Enter>1122<Enter><Esc><Esc>").pastes(DEVIOUS).keys("<Esc>").pastes(CLASSIC);
    player.sees_no("Give up").keys("1111<Enter><Esc>").pastes(SET_BULLS).sees("Give up the unfinished game?");
    player.keys("n").sees("Guess 2 of 10").keys("<Esc>").pastes(SET_BULLS).keys("y").sees("4 different digits");
    assert_eq!(player.records(), [("challenge 4x6".into(), 1, None)]);
    let classic = crate::profile::mastermind::mode_slot(mastermind::Mode::Classic);
    assert!(TrackedGame::resume(classic, &player.context().profile).unwrap().session().is_started());
}

#[test]
fn a_duel_and_the_computers_game_send_a_secret_and_a_daily_sends_none() {
    let mut duel = home();
    duel.keys("<Enter>h<Enter>1234<Enter><Enter>1111<Enter>1234<Enter><Enter>5566<Enter><Enter>5566<Enter>y");
    assert_eq!(sent_secret(&duel.clipboard), "5566");
    let mut computer = home();
    computer.keys("<Enter>hh<Enter>1122<Enter><Enter>y");
    assert_eq!(sent_secret(&computer.clipboard), "1122");
    let mut daily = home();
    daily.keys("<Enter>l<Enter>").keys(&"i<Enter>".repeat(8)).keys("y");
    assert!(daily.clipboard.contains("2026-03-01") && !daily.clipboard.contains("pegboard play"));
    assert!(daily.context().profile.statistics().day(GameName::Mastermind, jiff::civil::date(2026, 3, 1)).is_some());
}

#[test]
fn a_secret_is_set_for_a_friend() {
    let mut sender = home();
    assert_snapshot!(sender.keys(MENU).text());
    sender.keys("j<Enter>jl<Enter>1234<Enter>").sees("Slot 5 is still empty");
    assert_snapshot!(sender.keys("5<Enter>").text());
    assert_eq!((sent_secret(&sender.clipboard), sender.config_edits.len()), ("12345".into(), 0));
    let message = sender.clipboard.clone();
    sender.keys("6").sees_no("pegboard play").keys("<Esc><Esc>").pastes(&message).sees("practice");
    friend_of(&message).sees("No score to beat").sees("5 pegs");
}

#[test]
fn a_board_is_drawn_for_a_friend() {
    let mut sender = home();
    sender.keys(MENU).keys("k<Enter>f").sees("draw first").keys("HK<Space>f").sees("no solution");
    sender.keys("<Space>pf").sees("pegboard play 1");
    friend_of(&sender.clipboard).sees("Par 1").keys("HK<Space>").sees("You set the score");
}

#[test]
fn what_cannot_be_played_says_why() {
    home().pastes(&format!("pegboard play {}", &CLASSIC[..13])).sees("That challenge is mistyped");
    let mut player = home();
    player.keys("<Enter><Enter>1122<Enter>").pastes(&format!("pegboard\nplay {}", &CLASSIC[..13]));
    player.sees("That challenge is mistyped").sees("Guess 2 of 10");
    home().pastes(&"1".repeat(1 << 20)).sees("too long");
    let mut typist = home();
    typist.keys(MENU).keys("<Enter>1234<Enter>").sees("mistyped").keys("<Ctrl-u>");
    typist.pastes(&format!("{}{CLASSIC}", "Hello\n".repeat(1000))).sees("To beat 5");
    let hosted = Environment { limits: Limits::HOSTED, ..environment(Palette::Dark, Glyphs::Unicode) };
    Harness::with(Profile::default(), hosted, |_| {}).pastes("1ZZY-9WGV-YHW1-1JBK").sees("cannot be played here");
}

#[test]
fn a_challenge_that_comes_again_goes_on_with_the_new_score() {
    let mut better = read(CLASSIC);
    better.terms.to_beat = ToBeat::Win { moves: 3, helped: false };
    let mut player = friend_of(CLASSIC);
    player.keys("1122<Enter><Esc>").pastes(&better.to_string()).sees("To beat 3").sees("Guess 2 of 10");
    player.restart(|_| {}).keys("<Enter>").sees("To beat 3").sees("Guess 2 of 10");
}
