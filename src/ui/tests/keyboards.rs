//! Caps Lock and other layouts.

use super::home;
use crate::profile::settings::Config;
use crate::ui::harness::Harness;
use crate::ui::keys::Keymap;

#[test]
fn each_layout_moves_and_quits_by_the_same_keys() {
    for (down, quit) in [("J", "Q"), ("о", "й"), ("О", "Й"), ("ت", "ض"), ("ξ", "Q"), ("ח", "Q"), ("ㅓ", "ㅂ")]
    {
        assert!(home().keys(down).sees("▸  Life").keys(quit).has_quit, "{down}");
    }
    home().keys("؟").sees("Everywhere");
}

#[test]
fn a_capital_that_is_bound_keeps_its_meaning() {
    let mut player = home();
    player.keys("jj<Enter>h<Enter><Space>г").sees("Moves 0").keys("U").sees("Moves 1").keys("uГ").sees("Moves 1");
    player.keys("R").sees("Moves 0").keys("L").sees("column 5");
}

#[test]
fn a_key_that_the_player_has_bound_is_not_read_as_another() {
    let (keymap, _) = Keymap::of_config(&Config::parse("[keys.general]\ndown = 'й'\nfar-up = 'Q'").unwrap());
    let mut player = Harness::new(|cx| cx.keymap = keymap);
    assert!(!player.keys("й").sees("▸  Life").keys("Q").sees("Q does nothing here").has_quit);
}

#[test]
fn text_is_typed_as_it_is() {
    let mut player = home();
    assert!(!player.keys("j<Enter>oЙQй").sees("ЙQй").keys("<Esc>Rй").has_quit);
    player.keys("<Esc>nо").sees_no("does nothing");
}

#[test]
fn quitting_skips_the_queue_in_any_layout() {
    let mut player = home();
    player.keys("jj<Enter>h").holds_jobs = true;
    assert!(player.keys("<Enter>").sees("Dealing").keys("й").has_quit);
    assert!(home().resize(1, 1).keys("Q").has_quit);
}

#[test]
fn marks_are_never_remapped_and_other_letters_point_to_the_layout() {
    let mut player = home();
    player.keys(";").sees("; does nothing here. Press ?").keys("/").sees("/ does nothing here. Press ?");
    player.keys("ก").sees("Thai layout").keys("é").sees("layout").keys("я").sees("is z in");
    assert!(!player.has_quit);
}
