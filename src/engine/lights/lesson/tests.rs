use super::*;
use crate::engine::GameName;
use crate::engine::course::{Course, Lesson};
use crate::engine::dice::Dice;

fn exercises() -> impl Iterator<Item = (&'static Lesson, Exercise)> {
    Course::of(GameName::Lights).lessons().map(|lesson| (lesson, lesson.exercise()))
}

fn exercise(id: &str) -> Exercise {
    Lesson::find(id).unwrap().exercise()
}

/// After presses on these keys, which count from 0 in reading order.
fn played(exercise: &Exercise, keys: &[usize]) -> GridGame {
    let mut game = exercise.game();
    let cells = Vec::from_iter(game.board().shape().cells());
    assert!(keys.iter().all(|&key| game.press_on(cells[key])));
    game
}

/// Whether so many more presses, of these keys, can meet the goal. It shares nothing with the search.
fn can_be_met(exercise: &Exercise, game: &mut GridGame, keys: &[Cell], presses: usize) -> bool {
    let try_key = |index: usize| {
        game.press_on(keys[index]);
        let is_met = exercise.is_met(game) || can_be_met(exercise, game, &keys[index..], presses - 1);
        game.undo();
        is_met
    };
    presses > 0 && (0..keys.len()).any(try_key)
}

#[test]
fn nothing_shorter_than_par_meets_a_goal() {
    for (lesson, exercise) in exercises() {
        let mut game = exercise.game();
        assert!(!exercise.is_met(&game), "{}", lesson.id);
        assert_eq!(exercise.way(&game).unwrap().total(), lesson.par, "{}", lesson.id);
        // The search is exhaustive. Where the solver or plain trial can check it, they do.
        let keys = Vec::from_iter(game.rules().keys().filter(|&key| !exercise.is_barred(key)));
        if matches!(exercise.goal, Goal::Out | Goal::Picture(_)) {
            assert_eq!((game.par(), game.is_par_proven()), (Some(lesson.par), true), "{}", lesson.id);
        } else if lesson.par <= 5 {
            assert!(!can_be_met(&exercise, &mut game, &keys, lesson.par - 1), "{}", lesson.id);
        }
    }
}

#[test]
fn tips_reach_par_without_criticism() {
    for (lesson, exercise) in exercises() {
        let mut game = exercise.game();
        for _ in 0..lesson.par {
            assert_eq!(exercise.criticism(&game, lesson.par), None, "{}", lesson.id);
            let tip = exercise.tip(&game).unwrap();
            assert!(tip.sentences.iter().all(|sentence| !sentence.is_empty()), "{}", lesson.id);
            game.press_on(tip.press().unwrap());
        }
        assert!(exercise.is_met(&game), "{}", lesson.id);
    }
}

#[test]
fn tips_reach_the_goal_from_any_position() {
    let dice = &mut Dice::seeded(1);
    for (lesson, exercise) in exercises() {
        for strays in [1, 2, 7] {
            let mut game = exercise.game();
            let keys = Vec::from_iter(game.rules().keys().filter(|&key| !exercise.is_barred(key)));
            (0..strays).for_each(|_| assert!(game.press_on(keys[dice.below(keys.len())])));
            while !exercise.is_met(&game) {
                let tip = exercise.tip(&game).unwrap();
                assert!(tip.sentences.iter().all(|sentence| !sentence.is_empty()), "{}", lesson.id);
                assert!(!exercise.is_barred(tip.press().unwrap()) && game.moves().len() < 60, "{}", lesson.id);
                game.press_on(tip.press().unwrap());
            }
        }
    }
}

#[test]
fn a_goal_admits_every_right_answer() {
    let right_keys = |id| {
        let exercise = exercise(id);
        Vec::from_iter(
            (0..exercise.position.rules().key_count()).filter(|&key| exercise.is_met(&played(&exercise, &[key]))),
        )
    };
    assert_eq!(right_keys("lights-mend"), [0, 2, 4, 5, 7, 9]);
    assert_eq!(right_keys("lights-two-patterns"), [1, 3, 10, 11, 13, 14, 21, 23]);
    let quiet = exercise("lights-quiet");
    let verdicts = [&[0, 2, 3, 5][..], &[0, 1, 2, 4], &[1, 3, 4, 5], &[0, 1, 0, 1]];
    assert_eq!(verdicts.map(|keys| quiet.is_met(&played(&quiet, keys))), [true, true, true, false]);
}

#[test]
fn a_wrong_try_is_told_why() {
    for (id, keys, why) in [
        ("lights-first-press", &[0][..], "After 1 press, 4 keys are still lit."),
        ("lights-quiet", &[0, 0], "Two presses of one key cancel"),
        ("lights-key-below", &[6], "spoilt the key above"),
        ("lights-all-the-way", &[8], "Row 1 comes first"),
        ("lights-experiment", &[4], "Begin with what is marked"),
        ("lights-mend", &[1], "holds 3 lights, which is odd"),
        ("lights-mend", &[1, 2], "Only one light may change"),
    ] {
        let exercise = exercise(id);
        let criticism = exercise.criticism(&played(&exercise, keys), Lesson::find(id).unwrap().par);
        assert!(criticism.as_ref().is_some_and(|text| text.contains(why)), "{id}: {criticism:?}");
    }
}
