//! What clicks and the wheel do on every screen but Life's plane.

use std::time::Duration;

use super::home;
use crate::ui::harness::Harness;
use crate::ui::keys::Direction::{self, Down, Up};
use crate::ui::mouse::MouseAction;

fn turn_wheel(player: &mut Harness, direction: Direction, notches: usize) -> &mut Harness {
    (0..notches).fold(player, |player, _| player.mouse(MouseAction::Wheel(direction), (20, 10)))
}

#[test]
fn a_menu_row_opens_and_the_second_of_a_double_click_is_dropped() {
    let mut player = home();
    let row = player.place_of("Mastermind");
    let opened = player.click_at(row).sees("Set-up").text();
    assert_eq!(player.click_at(row).text(), opened);
    assert_ne!(player.wait(Duration::from_secs(1)).click_at(row).text(), opened);
}

#[test]
fn each_key_of_the_footer_can_be_clicked() {
    let mut player = home();
    player.click("↓").sees("▸  Life").click("↑").sees("▸  Mastermind").click("help").sees("Everywhere");
    assert!(player.click("Esc close").click("quit").has_quit);
}

#[test]
fn a_footer_key_stops_work_that_other_input_waits_for() {
    let mut player = home();
    player.keys("jj<Enter>h").holds_jobs = true;
    player.click("start").sees("Dealing").click("back").sees_no("Dealing").sees("Set-up");
}

#[test]
fn a_form_takes_clicks_on_its_tabs_rows_values_and_links() {
    let mut player = home();
    player.keys("<Enter>").click("Colours").sees("▸ Colours").click("6 ›").sees("‹ 7 ›").click("‹").sees("‹ 6 ›");
    player.click("Devious").sees("‹ Devious ›").click("New here").sees("Lesson 1");
}

#[test]
fn a_clicked_row_stays_under_the_pointer_and_a_second_click_opens_it() {
    let mut player = home();
    player.keys("kkkk<Enter>").resize(40, 16);
    let row = player.place_of(" 8  ");
    assert_eq!(player.click_at(row).focus().unwrap().y, row.y);
    player.click_at(row).sees("Lesson 8");
}

#[test]
fn the_wheel_stops_at_the_ends_of_a_list_and_scrolls_help() {
    let mut player = home();
    turn_wheel(&mut player, Up, 3).sees("▸  Mastermind");
    turn_wheel(&mut player, Down, 30).sees("▸  Settings");
    player.keys("jj<Enter>?").sees_no("repaint");
    turn_wheel(&mut player, Down, 60).sees("repaint");
}

#[test]
fn mastermind_is_played_by_clicks_alone() {
    for (width, height) in [(80, 24), (40, 16), (160, 50)] {
        let mut player = home();
        player.resize(width, height).click("Mastermind").click("start");
        let first_slot = player.focus().unwrap();
        player.click("◆4").click("★5").click("✚6").click("▲3").click_at(first_slot).click_at(first_slot).click("Enter");
        let mut typist = home();
        assert_eq!(player.text(), typist.resize(width, height).keys("<Enter><Enter>5563<Enter>").text());
    }
}

#[test]
fn a_click_in_the_notes_marks_that_cell() {
    for (width, height) in [(80, 24), (40, 16)] {
        let (mut player, mut typist) = (home(), home());
        let cell = typist.resize(width, height).keys("<Enter><Enter>mjll").focus().unwrap();
        assert_eq!(player.resize(width, height).keys("<Enter><Enter>m").click_at(cell).text(), typist.keys(" ").text());
    }
}

#[test]
fn a_reply_is_counted_up_by_clicks() {
    let mut player = home();
    player.keys("<Enter>").click("Computer").click("automatic").keys("<Enter>");
    player.click("black _").click("white 0").click("white 1").sees("black 1 white 2");
}

#[test]
fn a_click_on_a_board_does_what_moving_there_and_pressing_would() {
    for route in ["jj<Enter><Enter>", "jj<Enter>ll<Enter>", "j<Enter>P<Enter>", "kkkk<Enter>l<Enter>"] {
        for (width, height) in [(80, 24), (40, 16)] {
            let (mut player, mut typist) = (home(), home());
            let cell = typist.resize(width, height).keys(route).keys("ljl").focus().unwrap();
            player.resize(width, height).keys(route).keys("l").click_at(cell);
            assert_eq!(player.text(), typist.keys(" ").text(), "{route}");
        }
    }
}

#[test]
fn a_dialog_keeps_clicks_from_the_screen_under_it() {
    let mut player = home();
    let palette = player.keys("<Enter><Enter>1122<Enter>").place_of("✚6");
    let asking = player.keys("n").text();
    assert_eq!(player.click_at(palette).text(), asking);
    player.click("cancel").sees("Guess 2 of");
}

#[test]
fn a_day_and_a_game_are_chosen_on_the_calendar() {
    let mut player = home();
    player.keys("kkkkk<Enter>h").click("17").sees("2026-02-17").click("  Lights Out  ").sees("▸ Lights Out");
    player.click("▸ Lights Out").sees("Moves 0");
}

#[test]
fn a_level_is_started_from_the_ladder_unless_it_is_locked() {
    let mut player = home();
    player.keys("jj<Enter>").click("[7]").sees("Level 7 is locked").click("1  ▌").sees("Moves 0");
}

#[test]
fn the_setting_turns_it_off() {
    let mut player = home();
    player.context().configure(|settings| settings.mouse = false);
    player.click("Settings").sees("▸  Mastermind");
}
