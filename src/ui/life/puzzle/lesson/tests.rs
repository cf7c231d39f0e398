use std::time::Duration;

use crate::engine::GameName;
use crate::engine::course::{Course, Lesson};
use crate::engine::life::puzzle::{Place, Puzzle};
use crate::profile::Profile;
use crate::ui::games;
use crate::ui::harness::{Harness, environment};
use crate::ui::theme::{Glyphs, Palette};

fn open(id: &str) -> Harness {
    Harness::new(|cx| games::open_lesson(Lesson::find(id).unwrap(), cx))
}

/// The keys that make the lesson's own answer, and run it if it has to be run.
fn answer(lesson: &Lesson) -> String {
    let puzzle = Puzzle::of_lesson(lesson);
    let mut cursor = puzzle.first_open_place();
    let keys = puzzle.solution.live().map(|place| {
        let Place { x, y } = std::mem::replace(&mut cursor, place);
        let steps = [("l", place.x - x), ("h", x - place.x), ("j", place.y - y), ("k", y - place.y)];
        steps.map(|(key, count)| key.repeat(count.max(0) as usize)).concat() + " "
    });
    String::from_iter(keys) + puzzle.exercise().map_or("", |_| "g")
}

#[test]
fn the_whole_course_is_played_by_keys_with_a_star_for_each_lesson() {
    let mut screen = open("life-too-few");
    for lesson in Course::of(GameName::Life).lessons() {
        screen.sees(&lesson.title).sees("Moves 0").keys(&answer(lesson)).sees("Done, with a star.");
        screen.wait(Duration::from_secs(1)).keys("<Enter>");
    }
}

#[test]
fn the_smallest_plain_terminal_shows_every_word_of_the_course() {
    let assert_shows = |screen: &mut Harness, text: &str| {
        let shown = screen.text();
        let mut rest = shown.as_str();
        for word in text.split([' ', '×']) {
            rest = rest.split_once(word).unwrap_or_else(|| panic!("no {word:?} of {text:?} in\n{shown}")).1;
        }
    };
    for lesson in Course::of(GameName::Life).lessons() {
        let plain = environment(Palette::Mono, Glyphs::Ascii);
        let mut screen = Harness::with(Profile::default(), plain, |cx| games::open_lesson(lesson, cx));
        assert_shows(screen.resize(40, 16), &[lesson.title.as_str(), &lesson.idea, &lesson.task].join(" "));
        assert_shows(screen.keys(&answer(lesson)), &lesson.takeaway);
    }
}

#[test]
fn a_wrong_try_is_told_and_shown_and_then_the_board_is_back() {
    let mut screen = open("life-smother");
    screen.keys(" g").sees("Not yet. After 1 generation").sees("Gen 0");
    screen.wait(Duration::from_millis(500)).sees("Gen 1");
    screen.wait(Duration::from_secs(10)).sees("Moves 1").sees("Not yet.");
    assert!(screen.is_idle());
    screen.keys("l ").sees("Moves 1").sees_no("Not yet.").keys("g").sees("with a star");
}

#[test]
fn a_long_life_is_shown_to_its_end_and_then_rests() {
    let mut screen = open("life-r-pentomino");
    screen.keys("l g").wait(Duration::from_millis(11_700)).sees("Gen 1,1");
    assert!(screen.wait(Duration::from_secs(20)).is_idle());
}

#[test]
fn stepping_judges_nothing_and_never_gives_a_prediction_away() {
    open("life-toad").keys("...").sees("Gen 3").sees_no("Not yet").keys(" ").sees("Moves 0");
    open("life-birth").keys(".").sees("would show the answer").keys("g").sees("Only A is wrong").sees_no("Gen ");
}

#[test]
fn a_lesson_is_resumed_with_its_help() {
    let mut screen = open("life-take-aim");
    screen.keys("lllll ttt");
    let mut screen = screen.restart(|cx| games::open_lesson(Lesson::find("life-take-aim").unwrap(), cx));
    screen.sees("Moves 1").keys("i g").sees("without help");
}
