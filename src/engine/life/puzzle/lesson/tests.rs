use super::*;
use crate::engine::Limits;
use crate::engine::dice::Dice;
use crate::engine::life::puzzle::Session;
use crate::engine::life::puzzle::session::Command;
use crate::engine::playable::{Outcome, Playable};

fn lessons() -> impl Iterator<Item = (&'static Lesson, &'static Exercise)> {
    Course::of(GameName::Life).lessons().zip(EXERCISES.iter())
}

fn exercise(id: &str) -> &'static Exercise {
    &EXERCISES[Lesson::find(id).unwrap().place().number - 1]
}

/// Every way to choose so many of the open places.
fn tries(exercise: &Exercise, count: usize) -> Vec<Grid> {
    let open = exercise.open();
    let places: Vec<_> = open.live().collect();
    let longer = |(chosen, first): (Vec<Place>, usize)| {
        Vec::from_iter((first..places.len()).map(|next| ([&chosen[..], &[places[next]]].concat(), next + 1)))
    };
    let ways = (0..count).fold(vec![(Vec::new(), 0)], |ways, _| ways.into_iter().flat_map(longer).collect());
    ways.into_iter().map(|(chosen, _)| open.with_only(chosen)).collect()
}

fn answers(exercise: &Exercise, count: usize) -> usize {
    tries(exercise, count).iter().filter(|chosen| exercise.is_met_by(chosen)).count()
}

fn judged(id: &str, places: &[(i32, i32)]) -> Verdict {
    let exercise = exercise(id);
    exercise.judge(&exercise.open().with_only(places.iter().map(|&(x, y)| Place { x, y })))
}

#[test]
fn every_exercise_is_well_formed() {
    for (lesson, exercise) in lessons() {
        let (id, board) = (&lesson.id, &exercise.board);
        assert_eq!(board.places(".-O#+x").count(), exercise.given().places().count(), "{id} is ragged");
        assert_eq!(exercise.answer().count(), lesson.par, "{id}");
        let has_own_tips = matches!(exercise.aim, Aim::Predict | Aim::Still);
        assert!(exercise.tips.iter().all(|tip| tip.is_empty() == has_own_tips), "{id}");
        if let Some(piece) = &exercise.piece {
            let whole = exercise.given().count() + piece.places("O@").count();
            assert!(tries(exercise, 1).iter().all(|chosen| exercise.cells(chosen).count() == whole), "{id}");
        }
    }
}

#[test]
fn each_answer_of_the_course_meets_its_goal_and_nothing_shorter_does() {
    for (lesson, exercise) in lessons() {
        assert!(exercise.judge(&exercise.answer()).is_met, "{}", lesson.id);
        for count in 0..lesson.par {
            assert_eq!(answers(exercise, count), 0, "{} can be done in {count}", lesson.id);
        }
    }
}

#[test]
fn a_still_life_has_one_answer_at_par_as_its_tips_assume() {
    for (lesson, exercise) in lessons().filter(|(_, exercise)| exercise.aim == Aim::Still) {
        let stills = tries(exercise, lesson.par).into_iter().filter(|chosen| exercise.cells(chosen).is_still());
        assert_eq!(Vec::from_iter(stills), [exercise.answer()], "{}", lesson.id);
    }
}

#[test]
fn every_right_answer_is_admitted() {
    let counts = [("life-smother", 1), ("life-r-pentomino", 1), ("life-parent-of-one", 3)];
    assert_eq!(counts.map(|(id, moves)| answers(exercise(id), moves)), [8, 4, 22]);
}

#[test]
fn a_try_is_told_what_happened() {
    for (id, places, sentence) in [
        ("life-smother", &[][..], "It is a block, which never changes."),
        ("life-smother", &[(0, 0)], "After 1 generation it is a boat, which never changes."),
        ("life-turn-glider", &[], "It is a glider, which flies down and to the right."),
        ("life-r-pentomino", &[(1, 2)], "After 4 generations everything has died."),
        ("life-r-pentomino", &[(3, 0)], "After 1,103 generations it settles, with 116 cells."),
        ("life-side-on", &[(8, 7)], "Its parts never meet."),
        ("life-stop-the-gun", &[], "It keeps growing, by 5 cells every 30 generations."),
        ("life-birth", &[], "Only A is wrong. This place has 3 neighbours, so a cell is born here."),
        (
            "life-parent-of-one",
            &[(0, 0), (2, 2)],
            "A should end up alive. This place stays empty: it has 2 neighbours, and a birth takes 3.",
        ),
    ] {
        assert_eq!(judged(id, places).sentence, sentence);
    }
}

#[test]
fn a_parent_may_not_give_birth_outside_the_frame() {
    let verdict = judged("life-parent-of-one", &[(0, 0), (1, 0), (2, 0)]);
    assert!(!verdict.is_met && !judged("life-parent-of-ring", &[(0, 0), (1, 0), (2, 0), (0, 1), (2, 1)]).is_met);
    assert_eq!(verdict.fault, Some(Place { x: 1, y: 0 }));
}

#[test]
fn a_second_move_takes_the_first_back_where_only_one_is_allowed() {
    let mut session = Session::begin(Lesson::find("life-take-aim").unwrap());
    let mut after = |command| {
        session.apply(command, &Limits::LOCAL).unwrap();
        (Vec::from_iter(session.changed().live().map(|place| place.x)), session.cells().count())
    };
    let at = |x| Command::Toggle(Place { x, y: 2 });
    assert_eq!(
        [at(3), at(8), Command::Undo, at(3)].map(&mut after),
        [(vec![3], 9), (vec![8], 9), (vec![3], 9), (vec![], 4)]
    );
}

#[test]
fn tips_lead_to_the_goal_from_a_muddle() {
    let mut dice = Dice::seeded(1);
    for (lesson, exercise) in lessons() {
        let (mut session, open) = (Session::begin(lesson), Vec::from_iter(exercise.open().live()));
        // A still life is won without a run, after which everything is refused.
        let send = |session: &mut Session, command| drop(session.apply(command, &Limits::LOCAL));
        for _ in 0..2 {
            send(&mut session, Command::Toggle(open[dice.below(open.len())]));
        }
        for _ in 0..lesson.par + 2 {
            send(&mut session, Command::Tip);
            let Some(place) = session.tip().and_then(|(tip, _)| tip.answer) else { break };
            send(&mut session, Command::Toggle(place));
        }
        send(&mut session, Command::Run);
        assert!(matches!(session.outcome(), Some(Outcome::Won(_))), "{}", lesson.id);
    }
}
