//! Whole games, as they are heard.

use std::rc::Rc;

use super::Listener;
use crate::engine::Limits;
use crate::engine::lights::{Board, GridGame, Mode};
use crate::profile::opening::Launch;

fn transcript(launch: Launch, lines: &str) -> String {
    let mut listener = Listener::new(launch);
    listener.types_all(lines);
    listener.transcript
}

fn lights(board: &str) -> Launch {
    Launch::Lights(Mode::Custom, GridGame::new(board.parse::<Board>().unwrap().into()).unwrap().into())
}

#[test]
fn the_menus() {
    let lines = "nonsense; undo; today; yesterday; week; back; learn lights; chapter 1; menu; 7; plain on; mastermind pegs 9; \
                 back; 3; size 7 by 4; level 2; back; stats; quit";
    insta::assert_snapshot!(transcript(Launch::Home, lines));
}

#[test]
fn a_game_of_mastermind() {
    let lines = "classic; 1122; 11; 3 3 4 5; cross 1 2 in 4; keep 5 in 1; allow; slot 1; colour 3; tip; tip; tip; coach; coach 1234; \
                 hint; undo; board; help; 5312; review; share; retry 2";
    insta::assert_snapshot!(transcript(Launch::MastermindSetup(None), lines));
}

#[test]
fn the_other_modes_of_mastermind() {
    let lines = "puzzle 1; 1111; back; computer; 3632; next; why; auto; back; replies typed; computer; 0 0; 0 black 0 white; 0 0; 0 0; \
                 mend 1 4 0; back; two; players Ann and Ben; 1239; oops; 1234; ready; 1234; ready; 6655; ready; 1122; 6655";
    insta::assert_snapshot!(transcript(Launch::MastermindSetup(None), lines));
}

#[test]
fn a_game_of_lights_out() {
    let lines = "9 9; 1 1; undo; row 2; column 3; look 2 3; table; tip; tip; tip; 11; pressed; solution; row 1, column 1, 2 3; review; \
                 share; edit; new; 1 1; states; hole 2 2; board; play; 1 2";
    insta::assert_snapshot!(
        transcript(lights("0010/0111/0010"), lines) + &transcript(lights("100/000"), "proof; hint; look 1 1")
    );
}

#[test]
fn life_and_its_puzzles() {
    let lines = "0 0 1 0 2 0; step; look 1 0; put glider at 10 10 turn; objects; objects 2; erase 1; go 40; identify; census; row 21; \
                 open gun; open block; recent; share; puzzle; look 2 2; counts 2; full; tip; tip; tip; 1 1; undo; hint; back; \
                 lessons 1; 2 2; run; back; 26; yes; step 2";
    insta::assert_snapshot!(transcript(Launch::LifePlane(None, None), lines));
}

#[test]
fn a_daily_game_is_resumed_and_counted_once() {
    for game in ["lights", "life"] {
        let mut first = Listener::new(Launch::Home);
        first.types_all(&format!("today {game}; hint"));
        let mut second = Listener::in_world(first.world.clone(), Launch::Home, Limits::LOCAL, 8);
        second.hears("continue", "Daily 2 March 2026");
        assert!(second.follows_hints().contains("Streak: 1 day."));
        first.follows_hints();
        first.hears("menu; statistics", "won 1 of 1");
    }
}

#[test]
fn a_started_game_is_given_up_only_after_a_yes() {
    let mut listener = Listener::new(Launch::Home);
    listener.hears("mastermind classic; 1122; new", "It counts as a loss. Type yes or no.");
    listener.hears("no", "Guess 2 of 10.");
    listener.hears("new; yes", "Guess 1 of 10.");
    listener.hears("menu; statistics", "won 0 of 1");
}

#[test]
fn a_secret_is_hidden_and_never_said() {
    let mut listener = Listener::new(Launch::Home);
    listener.types("mastermind two players");
    assert!(listener.world.is_secret.get());
    for line in ["3457", "345x", "3456"] {
        assert!(!listener.types(line).contains('3'), "{}", listener.transcript);
    }
    assert!(!listener.world.is_secret.get());
}

#[test]
fn a_wake_speaks_only_of_news() {
    let mut waiting = Listener::new(Launch::Home);
    waiting.types("today");
    assert_eq!(waiting.wakes(), "");
    let mut other = Listener::in_world(waiting.world.clone(), Launch::Home, Limits::LOCAL, 8);
    other.types("lights daily");
    other.follows_hints();
    assert!(waiting.wakes().contains("Solved in 6"));
    waiting.world.days_passed.set(1);
    assert!(waiting.wakes().contains("3 March 2026"));
}

#[test]
fn stopped_work_loses_nothing() {
    let mut listener = Listener::new(Launch::Home);
    listener.types_all("life; 0 0 1 0 2 0");
    listener.world.stops_work.set(true);
    listener.hears("census", "Stopped.");
    listener.world.stops_work.set(false);
    listener.hears("back; life", "population 3");
}

#[test]
fn a_hosted_game_keeps_to_its_limits() {
    let mut listener = Listener::in_world(Rc::default(), Launch::Home, Limits::HOSTED, 1);
    listener.hears("mastermind; pegs 6; colours 9; classic", "A hosted game has up to 32,768 codes");
    listener.hears("menu; life soup 513", "from 1 to 512");
}

#[test]
fn a_search_fills_the_collection_and_leads_to_a_soup() {
    let mut listener = Listener::new(Launch::Home);
    listener.hears("life search; search 4", "block");
    listener.hears("back; life search", "4 soups have left");
    listener.hears("collection", "Still to find");
    listener.hears("finds; open 1", "Generation 0");
}
