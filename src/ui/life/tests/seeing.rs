//! Shading, trails, the plot, following, stepping alone and the screensaver.

use super::*;

const GLIDER: &str = "bo$2bo$3o!";

/// The rows inside the border.
fn plane(screen: &mut Harness) -> Vec<String> {
    let text = screen.text();
    let inside = text.lines().filter_map(|row| row.strip_prefix(['│', '|'])?.strip_suffix(['│', '|']));
    inside.map(String::from).collect()
}

#[test]
fn a_dense_patch_shows_among_thin_cells_without_colour() {
    let row = |y: usize| match y {
        _ if !y.is_multiple_of(4) && !(32..64).contains(&y) => "$".to_owned(),
        32..64 => format!("{0}64o{0}$", if y.is_multiple_of(4) { "o3b".repeat(12) } else { "48b".into() }),
        _ => "o3b".repeat(40) + "$",
    };
    let pattern = String::from_iter((0..96).map(row)) + "!";
    let pictures =
        [Glyphs::Unicode, Glyphs::Ascii].map(|glyphs| mono(&pattern, glyphs).resize(40, 16).keys("f").text());
    insta::assert_snapshot!(pictures.join("\n"));
}

#[test]
fn trails_show_a_lane_at_any_speed_and_stay_on_going_back() {
    let lane = |keys| plane(mono(GLIDER, Glyphs::Ascii).keys("t").keys(keys).wait(3 * SECOND).keys(" 0"));
    let slow = lane(" ");
    assert!(slow[slow.len() - 8..].iter().all(|row| row.contains(",,,,,,")), "{slow:#?}");
    assert_eq!(plane(mono(GLIDER, Glyphs::Ascii).keys("t]]]]]]]]]]]]  0")), slow);
    assert_eq!(plane(mono(GLIDER, Glyphs::Ascii).keys("tg1e9<Enter>0")), slow);
    mono(GLIDER, Glyphs::Ascii).keys("t........").sees(",,").keys("t").sees_no(",,");
    mono(GLIDER, Glyphs::Ascii).keys("t........oblock<Enter>").sees_no(",,");
}

#[test]
fn trails_show_in_braille_over_marks_that_are_hidden() {
    let lane = |rule| {
        let mut screen = mono(&format!("x = 3, y = 3, rule = {rule}\n{GLIDER}"), Glyphs::Unicode);
        plane(screen.keys("tg200<Enter>0---")).concat().matches('·').count()
    };
    assert!(lane("Life") > 10);
    assert_eq!(lane("LifeHistory"), lane("Life"));
}

#[test]
fn the_plot_shows_what_a_jump_passed_and_forgets_what_is_undone() {
    let mut screen = life("r-pentomino");
    insta::assert_snapshot!(screen.keys("Gg1103<Enter>").text());
    screen.keys("g1e12<Enter>").sees("log generation").sees("1.00e12").keys("g20<Enter>").sees(" 35│");
    screen.keys("oblock<Enter>").sees(" 4│").keys("G").sees_no("generation");
    life("pulsar").sees("zoom 2:1").keys("G").sees("zoom 1:1");
}

#[test]
fn the_cursor_hides_in_a_run_until_it_is_used() {
    let mut screen = life("gosper");
    let has_cursor = |screen: &mut Harness| plane(screen).concat().contains('+');
    assert!(has_cursor(&mut screen));
    assert!(!has_cursor(screen.keys(" ")));
    assert!(has_cursor(screen.keys("l").wait(SECOND)));
    assert!(!has_cursor(screen.wait(2 * SECOND)));
    assert!(has_cursor(screen.keys(" ")));
}

#[test]
fn a_followed_ship_crosses_the_view_and_comes_in_again() {
    let (mut screen, mut rows) = (life("glider"), Vec::new());
    for _ in 0..30 {
        rows.push(plane(screen.keys("....")).iter().position(|row| row.contains('█')).unwrap());
    }
    let steps_down = rows.windows(2).filter(|pair| pair[1] == pair[0] + 1).count();
    assert!((26..29).contains(&steps_down), "{rows:?}");
}

#[test]
fn the_footer_follows_what_the_player_is_doing() {
    let mut screen = life("block");
    screen.sees("i identify").sees_no("move").keys("l<Enter>").sees("←↓↑→ move").sees("i identify");
    screen.keys(".").sees_no("move").keys("v").sees("> step");
}

#[test]
fn a_selection_steps_alone_and_that_is_undone_and_saved() {
    let mut screen = life("bo7b3o$2bo$3o!");
    screen.keys(">").sees("Select something").keys("hhhhhhkvlljj>>>>").sees("Gen 0 ").sees("selecting 3×3");
    assert_eq!(copied(screen.keys("<Esc>")), "8b3o$bo$2bo$3o!");
    assert_eq!(copied(screen.keys("uuu")), "9b3o$obo$b2o$bo!");
    assert_eq!(copied(&mut screen.restart(launch(""))), "9b3o$obo$b2o$bo!");
    life("3o!").keys("Jv>").sees("no cells there");
    let mut torus = life("x = 3, y = 3, rule = B3/S23:T9,9\nbo$2bo$3o!");
    torus.keys("hkvlljj").keys(&">".repeat(20)).sees("would cross the edge").sees("Pop 5 ");
}

#[test]
fn what_floats_steps_alone_and_keeps_its_lane() {
    let stamped = |pattern: &str, keys| copied(life("2o$2o!").keys("L").send(Event::Paste(pattern.into())).keys(keys));
    for (alone, together) in [("><Enter>", "<Enter>."), (">>>>>>><Enter>", "<Enter>.......")] {
        assert_eq!(stamped(GLIDER, alone), stamped(GLIDER, together));
    }
    life("").send(Event::Paste("2o!".into())).keys(">").sees("would leave none").sees("placing 2×1");
    life("")
        .send(Event::Paste("x = 3, y = 1, rule = WireWorld\nBAC!".into()))
        .keys("><Enter>")
        .sees("on 2 electron tail");
}

#[test]
fn states_differ_without_colour_where_a_character_holds_several_cells() {
    let pictures =
        ["wireworld-gate", "langtons-loop"].map(|name| mono(name, Glyphs::Unicode).resize(40, 16).keys("f-").text());
    insta::assert_snapshot!(pictures.join("\n"));
}

#[test]
fn the_screensaver_sows_again_once_a_soup_has_settled_and_stores_nothing() {
    let mut screen = life("");
    screen.resize(40, 16).keys(DRAW_GLIDER).wait(SECOND).keys("z").wait(SECOND).sees("Soup 1 ");
    let stored = screen.disk.clone();
    screen.wait(5 * SECOND).sees("Soup 1 ").wait(60 * SECOND).sees_no("Soup 1 ");
    screen.resize(80, 24).wait(SECOND).keys("n ").sees("paused");
    assert!(screen.is_idle());
    assert_eq!(copied(screen.keys("<Esc>")), GLIDER);
    assert_eq!(screen.disk, stored);
}

#[test]
fn the_screensaver_says_what_the_last_soup_left() {
    let mut screen = life("");
    screen
        .keys("RB/S<Enter>z")
        .wait(5 * SECOND)
        .sees_no("The last")
        .wait(2 * SECOND)
        .sees("The last soup left nothing");
}

#[test]
fn a_hosted_screensaver_rests_until_a_key() {
    let mut screen = hosted("block");
    screen.context().environment.limits.life.screensaver_time = Some(SECOND);
    assert!(screen.keys("z").wait(2 * SECOND).sees("rests").is_idle());
    assert!(!screen.keys(" ").wait(SECOND / 2).is_idle());
}

#[test]
fn a_second_fit_leaves_out_what_has_escaped() {
    let mut screen = life("r-pentomino");
    screen.keys("g5000<Enter>f").sees("zoom 1:128").sees("f fit without gliders");
    screen.keys("f").sees("6 escaped spaceships").sees("zoom 1:2 ").keys("f").sees("zoom 1:128");
    screen.keys("lf").sees("zoom 1:128").keys("g1e30<Enter>ff").sees("far from the start").sees("zoom 1:2 ");
    for generation in ["900", "1e9"] {
        life("gosper").keys(&format!("g{generation}<Enter>ff")).sees("leaves out").sees("zoom 1:1 ");
    }
    // This glider is on its way to the block.
    life("bo$2bo$3o100$100b2o$100b2o!").keys(".ff").sees("nothing to leave out");
}
