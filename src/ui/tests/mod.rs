//! Tests of what all screens share, and of the screens that belong to no game.

mod any_input;
mod challenges;
mod courses;
mod documented;
mod focus;
mod keyboards;
mod mouse;
mod typed_ahead;

use insta::assert_snapshot;

use super::harness::{Harness, environment};
use super::keys::Keymap;
use super::theme::{Glyphs, Palette};
use super::{Environment, Event};
use crate::engine::{GameName, Limits};
use crate::profile::Profile;
use crate::profile::settings::{Config, Edit};
use crate::profile::statistics::{Finished, STATISTICS};

fn home() -> Harness {
    Harness::new(|_| {})
}

#[test]
fn home_screen() {
    assert_snapshot!(home().text());
    assert_snapshot!(home().resize(40, 16).text());
}

#[test]
fn statistics_screen() {
    let mut player = Harness::new(|cx| {
        for won_in in [Some(5), Some(4), None, Some(5), Some(6)] {
            let (id, game, rules) = (cx.new_game_id(), GameName::Mastermind, "4x6".into());
            let finished = Finished { id, game, mode: "classic", rules, won_in, par: 0, helped: false, daily: None };
            cx.profile.change(STATISTICS.amend(move |statistics| statistics.count(&finished)));
        }
    });
    assert_snapshot!(player.keys("kk<Enter>").text());
    assert_snapshot!(player.resize(40, 16).text());
}

#[test]
fn a_setting_takes_effect_at_once_and_only_it_is_written() {
    let mut player = home();
    assert_snapshot!(player.keys("k<Enter>").text());
    assert!(player.keys("j<Left>").text().is_ascii());
    assert_eq!(player.config_edits, [Edit { path: "glyphs".into(), value: "ascii".into() }]);
}

#[test]
fn a_key_is_changed_unless_it_is_taken() {
    let mut player = home();
    player.keys("k<Enter>").click("Keys").keys("<Enter>q").sees("q cannot be both up and quit");
    assert!(!player.has_quit);
    player.keys("<Enter><F2><Esc>").sees("F2/↓ choose");
    assert_eq!(player.config_edits, [Edit { path: "keys.general.up".into(), value: vec!["F2"].into() }]);
}

#[test]
fn a_remapped_key_shows_in_the_footer_and_the_help() {
    let (keymap, _) = Keymap::of_config(&Config::parse("keys.general.quit = 'F10'").unwrap());
    let mut player = Harness::new(|cx| cx.keymap = keymap);
    player.sees("F10 quit").keys("q").sees("q does nothing here").keys("?").sees("F10  ");
    assert!(!player.has_quit && player.keys("<Ctrl-C>").has_quit);
}

#[test]
fn keys_wait_while_the_terminal_is_too_small_but_quit_works() {
    let mut player = home();
    player.resize(39, 16).sees("too small").keys("k<Enter>").resize(80, 24).sees("Lights Out").sees_no("config.toml");
    assert!(player.resize(1, 1).keys("q").has_quit);
}

#[test]
fn pasted_prose_presses_no_key() {
    let mut player = home();
    assert!(!player.send(Event::Paste("quick\n".into())).sees("no use for that pasted text").has_quit);
}

#[test]
fn a_light_background_brings_the_light_theme_unless_one_was_chosen() {
    let light = Event::Background { is_light: true };
    assert_eq!(home().send(light.clone()).context().theme.palette, Palette::Light);
    assert_eq!(home().keys("k<Enter>l").send(light).context().theme.palette, Palette::Dark);
}

#[test]
fn a_chosen_theme_wins_over_no_color() {
    let mut colorless = environment(Palette::Dark, Glyphs::Unicode);
    colorless.display.colorless = true;
    let mut player = Harness::with(Profile::default(), colorless, |_| {});
    assert_eq!(player.context().theme.palette, Palette::Mono);
    assert_eq!(player.keys("k<Enter>ll").context().theme.palette, Palette::Light);
}

#[test]
fn wide_glyphs_bring_ascii_unless_unicode_was_chosen() {
    assert!(home().send(Event::WideGlyphs).text().is_ascii());
    assert!(!home().keys("k<Enter>jl").send(Event::WideGlyphs).text().is_ascii());
}

#[test]
fn a_hosted_game_is_not_suspended() {
    let hosted = Environment { limits: Limits::HOSTED, ..environment(Palette::Dark, Glyphs::Unicode) };
    Harness::with(Profile::default(), hosted, |_| {}).keys("<Ctrl-Z>").sees("cannot be suspended");
}
