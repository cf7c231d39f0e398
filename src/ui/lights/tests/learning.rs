//! Tips and lessons, by keys.

use super::*;
use crate::engine::course::{Course, Lesson};
use crate::engine::lights::{Exercise, Tip};
use crate::profile::progress::{Achievement, Progress};
use crate::ui::games::open_lesson;

fn lesson(id: &str) -> &'static Lesson {
    Lesson::find(id).unwrap()
}

fn learning(id: &str) -> Harness {
    Harness::new(|cx| open_lesson(lesson(id), cx))
}

fn achievement(player: &mut Harness, lesson: &Lesson) -> Option<Achievement> {
    Progress::of(&player.context().profile).achievement(lesson)
}

/// Fails unless the screen has all of `text`, however it is wrapped. Only a terminal without a side panel will do.
#[track_caller]
fn reads(player: &mut Harness, text: &str) {
    let squeezed = |text: &str| String::from_iter(text.chars().filter(|letter| !letter.is_whitespace()));
    let wanted = String::from_iter(text.chars().map(|letter| Glyphs::Ascii.stand_in(letter)));
    let screen = player.text();
    assert!(squeezed(&screen).contains(&squeezed(&wanted)), "no {text:?} in\n{screen}");
}

#[test]
fn a_tip_climbs_three_rungs_and_any_move_starts_again() {
    let mut player = playing("0100/1101/1000/1111");
    player.keys("t").sees("Look at the marked light").sees("helped").sees_no("key below");
    player.keys("t").sees("The key below").sees_no("Press row");
    player.keys("tt").sees("Press row 2, column 2.").sees("nothing is shorter");
    player.keys("<Space>").sees_no("Look at").keys("t<Esc>").sees_no("Look at").sees("Moves 1");
    player.keys(&"ttt<Space>".repeat(3)).sees("Solved in 4").sees("with help");
    assert_eq!(records(&mut player), [(1, 1, 1, None)]);
}

#[test]
fn tips_show_the_table_and_keep_to_its_line_after_a_restart() {
    let mut player = playing("00000/00000/00000/00000/01010");
    player.keys("t").sees("■ ■ ■ · ·  →  2").sees("15 presses from here").sees_no("▸");
    player.keys("t").sees("▸ · ■ · ■ ·  →  1 and 4").resize(40, 16).sees("▸·■·■·→1,4");
    player.keys("t<Space>l<Space>ttt").sees("Press row 1, column 2 again").keys("<Space>");
    let mut player = player.restart(open_latest);
    player.keys("ttt").sees("Press row 1, column 4. Then").keys("<Space>").keys(&"ttt<Space>".repeat(13));
    player.sees("Solved in 17");
}

#[test]
fn a_tip_says_when_there_is_no_solution() {
    let mut player = playing(UNSOLVABLE);
    player.keys("t").sees("This board has no solution").keys("tt").sees("will always be").sees_no("helped");
}

#[test]
fn the_course_is_played_by_keys_with_every_star_and_read_in_full_on_the_smallest_screen() {
    let lessons = Course::of(GameName::Lights).lessons();
    let first = lessons.clone().next().unwrap();
    let ascii = environment(Palette::Mono, Glyphs::Ascii);
    let mut player = Harness::with(Profile::default(), ascii, |cx| open_lesson(first, cx));
    player.resize(40, 16);
    for lesson in lessons {
        [&lesson.title, &lesson.idea, &lesson.task].into_iter().for_each(|text| reads(&mut player, text));
        let exercise: Exercise = lesson.exercise();
        let (mut game, mut cursor) = (exercise.game(), Cell::default());
        while let Some(key) = exercise.tip(&game).as_ref().and_then(Tip::press).filter(|_| !exercise.is_met(&game)) {
            let across = "l".repeat(key.x.saturating_sub(cursor.x)) + &"h".repeat(cursor.x.saturating_sub(key.x));
            let down = "j".repeat(key.y.saturating_sub(cursor.y)) + &"k".repeat(cursor.y.saturating_sub(key.y));
            player.keys(&format!("{across}{down}<Space>"));
            game.press_on(key);
            cursor = key;
        }
        reads(&mut player, &lesson.takeaway);
        assert_eq!(achievement(&mut player, lesson), Some(Achievement::Star), "{}", lesson.id);
        player.keys("<Enter>");
    }
    assert_eq!(records(&mut player), []);
}

#[test]
fn a_lesson_is_resumed_and_help_costs_the_star_until_it_is_played_again() {
    let mut player = learning("lights-quiet");
    player.keys("ttt<Space>").sees("Moves 1  Par 4");
    let mut player = player.restart(open_latest);
    player.sees("Presses that do nothing").sees("helped").keys(&"i<Space>".repeat(3)).sees("without");
    assert_eq!(achievement(&mut player, lesson("lights-quiet")), Some(Achievement::Done));
    player.keys("r<Space>j<Space>ll<Space>k<Space>").sees("with a star");
}

#[test]
fn a_lesson_refuses_what_would_spoil_it_and_says_why() {
    let mut player = learning("lights-key-below");
    player.keys("<Space>").sees("does not use this key").sees("Moves 0").keys("x").sees("t gives a tip");
    player.keys("jl<Space>").sees("That spoilt the key above").keys("u").sees_no("spoilt");
}

#[test]
fn no_key_opens_the_system_in_a_lesson() {
    for key in ["x", ".", ",", ">", "<"] {
        learning("lights-quiet").keys(key).sees("Not in a lesson").keys(key).sees_no("The system").sees_no("helped");
    }
}

#[test]
fn a_newcomer_is_offered_the_first_lesson_once() {
    let mut player = Harness::new(open_setup);
    player.sees("New here?").keys("k<Enter>").sees("A press makes a cross").keys("jl<Space><Esc>");
    player.sees_no("New here?").keys("l").sees("Set-up");
}
