//! The terminal's own cursor rests on the focus.

use super::any_input::{ROUTES, follow};
use super::home;

const SIZES: [(u16, u16); 2] = [(80, 24), (40, 16)];

#[test]
fn every_screen_and_dialog_has_a_focus() {
    for route in ROUTES {
        let mut player = home();
        let _club = follow(route, &mut player);
        for keys in ["", "?", "<Esc>"] {
            player.keys(keys);
            for (width, height) in SIZES {
                assert!(player.resize(width, height).focus().is_some(), "after {route} {keys}:\n{}", player.text());
            }
        }
    }
}

#[test]
fn it_stays_on_the_screen_while_life_is_drawn_for_a_smaller_one() {
    let mut player = home();
    player.resize(200, 60).keys("j<Enter>LLLLJJ").holds_jobs = true;
    assert!(player.resize(40, 16).focus().is_some_and(|focus| focus.x < 40 && focus.y < 16));
}

#[test]
fn it_is_on_what_the_keys_act_on() {
    for (keys, expected) in [
        ("j", "▸  Life"),
        ("<Enter>j", "▸ Pegs"),
        ("k<Enter>j", "▸ Glyphs"),
        ("kkkk<Enter>j", "▸ 2"),
        ("kkkkk<Enter>j", "▸ Life"),
        ("kk<Enter>", "No games finished"),
        ("<Enter><Enter>123h", "▲3"),
        ("<Enter><Enter>mjl", "■2"),
        ("<Enter><Enter>1122<Enter>n", "Classic, 1 guess"),
        ("jj<Enter>j", "▸ Level"),
        ("j<Enter>g123<Left>", "3"),
        ("j<Enter>n", "▸"),
        ("j<Enter>oglider", "▸ Glider"),
    ] {
        for (width, height) in SIZES {
            let mut player = home();
            let found = player.resize(width, height).keys(keys).text_at_focus();
            assert!(found.trim_start().starts_with(expected), "{found:?} after {keys} in\n{}", player.text());
        }
    }
}

#[test]
fn it_moves_with_the_cursor_of_each_board() {
    for route in ["jj<Enter><Enter>", "jj<Enter>ll<Enter>", "j<Enter>P<Enter>", "kkkk<Enter>l<Enter>"] {
        for (width, height) in SIZES {
            let mut player = home();
            let start = player.resize(width, height).keys(route).keys("lj").focus().unwrap();
            let (right, down) = (player.keys("l").focus().unwrap(), player.keys("j").focus().unwrap());
            assert!(right.x > start.x && right.y == start.y && down.x == right.x && down.y > right.y, "{route}");
        }
    }
}

#[test]
fn lights_out_says_which_key_has_it_and_whether_that_is_lit() {
    for (width, height) in SIZES {
        let mut player = home();
        player.resize(width, height).keys("jj<Enter>ll<Enter>llj").sees("Row 2, column 3: dark");
        player.keys("<Space>").sees("Row 2, column 3: lit").keys("<Enter>");
        player.sees("Moves 0").keys("jll").sees("Row 2, column 3: lit").keys(" ").sees("Row 2, column 3: dark");
    }
}
