//! Two dialogues in one real club.

use std::rc::Rc;

use tempfile::TempDir;

use super::any_line::type_something;
use super::{Listener, World};
use crate::engine::Limits;
use crate::engine::dice::Dice;
use crate::profile::opening::Launch;
use crate::store::club::{Credential, Login};

fn club_of_two() -> (TempDir, [Listener; 2]) {
    let club = TempDir::new().unwrap();
    let members = ["north", "south"].map(|name| {
        let login = Login::new(club.path(), Credential::of_key(format!("publickey {name}").as_bytes()).unwrap());
        let world = World { login: Some(login).into(), ..World::default() };
        let mut listener = Listener::in_world(Rc::new(world), Launch::Home, Limits::HOSTED, 7);
        listener.hears("mastermind", "Type back first");
        listener.hears(name, "Welcome to the club");
        listener
    });
    (club, members)
}

#[test]
fn a_match_of_mastermind_by_ear() {
    let (_club, [mut north, mut south]) = club_of_two();
    north.types_all("club; members; mastermind south; 1234; 1111");
    assert!(south.wakes().contains("north invites you"));
    south.types_all("club; accept; 6655; 1111");
    assert!(north.wakes().contains("south: 1 guess"));
    assert_eq!(north.wakes(), "");
    north.types_all("hint; 5566; board; 6655; share");
    south.wakes();
    assert!(!south.transcript.contains("1 2 3 4"));
    south.hears("1234", "A draw");
    south.types_all("review; new");
    north.wakes();
    north.types_all("new; resign; yes; score; back");
    insta::assert_snapshot!(north.transcript);
}

#[test]
fn a_match_of_lights_out_and_the_tables_by_ear() {
    let (_club, [mut north, mut south]) = club_of_two();
    north.types_all("club; lights out south; 1 1 2 2; undo; 9 9");
    south.wakes();
    south.types_all("club; 1; row 2, column 3; row 1; quiet");
    north.types("3 3");
    assert_eq!(south.wakes(), "");
    north.types_all("resign; yes; menu; today; lights");
    north.follows_hints();
    south.wakes();
    south.types_all("menu; today; table; month");
    insta::assert_snapshot!(south.transcript);
}

#[test]
fn no_line_breaks_a_match() {
    for (game, seed) in ["mastermind", "lights"].into_iter().cycle().zip(0..6) {
        let ((_club, mut members), mut dice) = (club_of_two(), Dice::seeded(seed));
        members[0].types(&format!("club {game} south"));
        members[1].hears(&format!("club {game} north"), "against north");
        for _ in 0..200 {
            let listener = &mut members[dice.below(2)];
            if dice.below(2) == 0 {
                listener.wakes();
            }
            type_something(listener, &mut dice);
        }
    }
}
