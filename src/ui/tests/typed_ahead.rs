//! Keys that come while a screen waits for a job. Lights Out is busy while it deals.

use std::time::Duration;

use crate::engine::Limits;
use crate::ui::harness::Harness;
use crate::ui::keys::Key;
use crate::ui::{Event, lights};

fn dealing() -> Harness {
    let mut player = Harness::new(lights::open_setup);
    player.holds_jobs = true;
    player.keys("h<Enter>").sees("Dealing");
    player
}

#[test]
fn quit_skips_the_wait_unless_it_may_be_text() {
    assert!(dealing().keys("q").has_quit);
    assert!(dealing().keys("et<Ctrl-C>").has_quit);
    assert!(!dealing().keys("etquay").finish_jobs().sees("quay").has_quit);
    let pause = Duration::from_secs(3);
    assert!(dealing().keys("l").wait(pause).keys("l").sees("keys are waiting").wait(pause).keys("q").has_quit);
}

#[test]
fn a_quit_in_its_turn_ends_the_typing() {
    let mut player = dealing();
    assert!(!player.keys("<Space>q<Space>").has_quit);
    assert!(player.finish_jobs().sees("Moves 1").has_quit);
}

#[test]
fn escape_keeps_its_place_in_a_burst_and_stops_a_job_that_seems_stuck() {
    dealing().keys("<Space>x<Esc>").finish_jobs().sees("Moves 1").sees_no("Why");
    dealing()
        .keys("<Space>")
        .wait(Duration::from_secs(1))
        .keys("<Esc>")
        .sees_no("Dealing")
        .finish_jobs()
        .sees("Set-up");
}

#[test]
fn what_is_past_the_limits_is_left_out_with_a_notice() {
    let limits = Limits { typed_ahead_keys: 5, paste_bytes: 10, ..Limits::HOSTED };
    let mut player = dealing();
    player.context().environment.limits = limits;
    for _ in 0..100 {
        player.send(Event::Key(Key::Char(' ')));
    }
    player
        .sees("left out")
        .finish_jobs()
        .sees("Moves 5")
        .sees("left out")
        .keys(" ")
        .sees("Moves 6")
        .sees_no("left out");

    let mut player = dealing();
    player.context().environment.limits = limits;
    player.send(Event::Paste("110/011".into())).send(Event::Paste("111/111".into()));
    player.finish_jobs().sees("with 4 lit").sees("left out");
}
