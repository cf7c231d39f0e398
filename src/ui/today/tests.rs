use std::time::Duration;

use insta::assert_snapshot;
use jiff::civil::{Date, date};

use super::TodayScreen;
use crate::engine::GameName;
use crate::engine::playable::Daily;
use crate::profile::Profile;
use crate::profile::statistics::{Finished, STATISTICS};
use crate::ui::harness::{Harness, environment};
use crate::ui::theme::{Glyphs, Palette};
use crate::ui::{Context, Event};

/// Today's code, in a harness.
const SECRET: &str = "3256";

fn open(cx: &mut Context) {
    cx.open(TodayScreen::new(cx));
}

fn finish(game: GameName, date: Date, won_in: Option<u32>, cx: &mut Context) {
    let (id, daily) = (cx.new_game_id(), Some((Daily { date, late: false }, String::new())));
    let finished = Finished { id, game, mode: "daily", rules: String::new(), won_in, par: 0, helped: false, daily };
    cx.profile.change(STATISTICS.amend(move |statistics| statistics.count(&finished)));
}

#[test]
fn the_calendar_shows_what_became_of_each_day() {
    let mut player = Harness::new(|cx| {
        for day in 24..=28 {
            finish(GameName::Mastermind, date(2026, 2, day), Some(4).filter(|_| day != 25), cx);
            finish(GameName::Lights, date(2026, 2, day), Some(11), cx);
        }
        open(cx);
    });
    assert_snapshot!("calendar", player.keys("<Left>").text());
    assert_snapshot!("small_calendar", player.resize(40, 16).text());
}

#[test]
fn a_daily_is_followed_from_open_to_won_and_shared() {
    let mut player = Harness::new(open);
    player.keys("y").sees("no result yet").keys("<Enter>1111<Enter><Esc>").sees("◐ In progress");
    player.keys(&format!("<Enter>{SECRET}<Enter><Esc>")).sees("● Cracked in 2").sees("1 day in a row").keys("y");
    assert_eq!(
        player.clipboard,
        "pegboard 2026-03-01\n🎯 Mastermind 2/10\n🌱 Life not played\n💡 Lights Out not played"
    );
    player.restart(open).sees("▸ Life");
}

#[test]
fn a_terminal_without_unicode_gets_a_result_in_ascii() {
    let mut player = Harness::with(Profile::default(), environment(Palette::Mono, Glyphs::Ascii), open);
    player.keys(&format!("<Enter>{SECRET}<Enter><Esc>y"));
    assert_eq!(player.clipboard, "pegboard 2026-03-01\nMastermind 1/10\nLife not played\nLights Out not played");
}

#[test]
fn every_game_opens_on_a_past_day_and_leads_back() {
    let mut player = Harness::new(open);
    player.keys("<PageUp><Shift-Left>").sees("Sunday 25 January");
    for game in GameName::ALL {
        player.keys("<Enter>").sees(game.title()).sees("2026-01-25").sees_no("January 2026");
        player.keys("<Esc>").sees("January 2026").keys("<Down>");
    }
}

#[test]
fn a_past_day_leaves_the_streak_alone() {
    let mut player = Harness::new(open);
    player.clock.today = date(2026, 3, 2);
    player.keys(&format!("<Left><Enter>{SECRET}<Enter><Esc>")).sees("Cracked in 1").sees_no("in a row");
}

#[test]
fn the_calendar_ends_at_today() {
    let mut player = Harness::new(open);
    player.keys("<Right>").sees("Tomorrow's puzzles come in 9 h.").keys("<Left><PageDown>").sees("Sunday 1 March");
}

#[test]
fn the_time_runs_down_and_midnight_brings_new_puzzles() {
    let mut player = Harness::new(open);
    player.keys(&format!("<Enter>{SECRET}<Enter><Esc>")).wait(Duration::from_secs(61)).sees("Next in 8 h 59 min");
    player.clock.today = date(2026, 3, 2);
    player.send(Event::Wake).sees("Monday 2 March").sees_no("Cracked").sees("1 day in a row");
}
