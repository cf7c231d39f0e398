use super::*;
use crate::engine::Control;
use crate::engine::course::Lesson;
use crate::engine::mastermind::Feedback;
use crate::engine::mastermind::lesson::course_tests::{games, solution};
use crate::engine::mastermind::lesson::{Goal, LessonGame};
use crate::engine::mastermind::session::Command;
use crate::profile::progress::{Achievement, Progress};
use crate::ui::lesson;

fn named(name: &str) -> &'static Lesson {
    Lesson::find(&format!("mastermind-{name}")).unwrap()
}

fn taking(name: &str) -> Harness {
    Harness::new(|cx| lesson::open::<Session>(named(name), cx))
}

fn achievement(player: &mut Harness, lesson: &Lesson) -> Option<Achievement> {
    Progress::of(&player.context().profile).achievement(lesson)
}

/// Asserts that the whole text is in the panel, however its lines are broken.
#[track_caller]
fn reads(player: &mut Harness, wanted: &str) {
    let text = player.text();
    let of_panel = |line: &'_ str| line.trim_end_matches('│').rsplit('│').next().unwrap_or_default().to_owned();
    let panel = Vec::from_iter(text.lines().map(of_panel)).join(" ");
    assert!(Vec::from_iter(panel.split_whitespace()).join(" ").contains(wanted), "no {wanted:?} in\n{text}");
}

/// The usual terminal, and the smallest and plainest.
fn terminals(launch: impl Fn(&mut Context)) -> [Harness; 2] {
    let mut small = Harness::with(Profile::default(), environment(Palette::Mono, Glyphs::Ascii), &launch);
    small.resize(40, 16);
    [Harness::new(launch), small]
}

fn saved(player: &mut Harness) -> Session {
    player.context().profile.game_in_progress(mode_slot(Mode::Lesson)).unwrap().clone()
}

#[test]
fn the_whole_course_is_played_by_keys_with_every_text_in_sight() {
    let solutions = Vec::from_iter(games().map(|game| (game.clone(), solution(game))));
    for mut player in terminals(|cx| lesson::open::<Session>(named("black-pegs"), cx)) {
        for (game, tries) in &solutions {
            let lesson = game.lesson();
            player.sees(&lesson.title);
            reads(&mut player, &lesson.idea);
            for (row, clue) in game.clues().iter().enumerate() {
                let is_row = |line: &str| {
                    line.contains(&format!(" {} ", row + 1)) && line.contains(&game.rules().spell(clue.feedback))
                };
                assert!(player.text().lines().any(is_row), "{}", player.text());
            }
            for digits in tries {
                reads(&mut player, &lesson.task);
                player.keys(&rows(digits));
            }
            reads(&mut player, &lesson.takeaway);
            assert_eq!(achievement(&mut player, lesson), Some(Achievement::Star), "{}", lesson.id);
            player.keys("<Enter>");
        }
        assert!(player.context().profile.statistics().records().is_empty());
    }
}

#[test]
fn the_task_stays_in_sight_beside_every_tip() {
    for lesson in games().map(|game| game.lesson()) {
        for mut player in terminals(|cx| lesson::open::<Session>(lesson, cx)) {
            // The first press also says what help costs, in a notice that may cover a line.
            player.keys("t<Esc>");
            let mut session = saved(&mut player);
            loop {
                let found = session.tip_search().run(&Control::new()).unwrap();
                session.apply(Command::Take(found), &Limits::LOCAL).unwrap();
                let tip = session.tip().unwrap().0.clone();
                for sentence in &tip.sentences {
                    reads(player.keys("t"), sentence);
                    reads(&mut player, &lesson.task);
                }
                if !tip.writes_notes() {
                    break;
                }
                session = saved(&mut player);
            }
        }
    }
}

#[test]
fn a_wrong_try_is_explained_in_full_and_costs_the_star() {
    let is_judged_at_once = |game: &LessonGame| !matches!(game.goal(), Goal::Win { .. });
    for game in games().filter(is_judged_at_once) {
        let (lesson, rules) = (game.lesson(), game.rules());
        let wrong = rules.code(&"1111"[..rules.pegs()]).unwrap();
        let (digits, command) = match game.guess_to_score() {
            Some(_) => ("04".into(), Command::Reply(Feedback { black: 0, white: 4 })),
            None => (wrong.to_string(), Command::Enter(wrong)),
        };
        let mut session = Session::begin(lesson);
        session.apply(command, &Limits::LOCAL).unwrap();
        let verdict = session.lesson_game().unwrap().verdict().unwrap();
        for mut player in terminals(|cx| lesson::open::<Session>(lesson, cx)) {
            reads(player.keys(&rows(&digits)), &verdict.text);
            reads(&mut player, &lesson.task);
            player.keys(&rows(&solution(game.clone()).join(" ")));
            assert_eq!(achievement(&mut player, lesson), Some(Achievement::Done), "{}", lesson.id);
        }
    }
}

#[test]
fn a_lesson_comes_back_with_its_answers_notes_and_wrong_tries() {
    let mut player = taking("which-peg");
    player.keys(&rows("132 111")).keys("x3");
    let before = saved(&mut player);
    let mut player = player.restart(|_| {});
    assert_eq!(saved(&mut player).notes(), before.notes());
    player.sees("Lesson 4: Which peg").keys("<Enter>").sees("it fits").keys(&rows("213 321")).sees("Done in 4.");
    player.keys("n").keys(&rows("321 132 213")).sees("with a star");

    let mut player = taking("keep-score");
    player.keys(&rows("20"));
    player.restart(|_| {}).keys("<Enter>").sees("2 black 0 white").keys(&rows("02 13")).sees("with a star");
}

#[test]
fn a_lost_game_names_the_costly_row_and_can_be_tried_again() {
    for mut player in terminals(|cx| lesson::open::<Session>(named("list-them"), cx)) {
        reads(player.keys(&rows("1231 1232")), "Row 3 cost the most: it left 2 codes, where 1112 leaves 1.");
        assert_eq!(achievement(&mut player, named("list-them")), None);
        player.keys("<Enter>").keys(&rows("1112 1233")).sees("with a star");
    }
}

#[test]
fn a_try_shows_how_it_splits_the_codes() {
    taking("cannot-win").sees("●1 ■2 ★5").keys(&rows("123")).sees("●●·  124 125").sees("●●●  123");
    taking("worst-case").keys(&rows("1111")).sees("How 1111 splits the codes").sees("625").sees("500");
    taking("worst-case").resize(40, 16).keys(&rows("1111")).sees("500");
    taking("in-five").sees("1,296 codes still fit").keys("1122").sees("Worst case: 256 left");
    taking("on-your-own").keys("1122").sees_no("Worst case");
}

#[test]
fn help_costs_the_star_and_comes_only_as_tips() {
    taking("empty-reply").keys("i").sees("the help comes as tips").keys("c").keys(&rows("4444")).sees("with a star");
    taking("keep-score").keys("ttt<Enter>ttt<Enter>ttt<Enter>").sees("Done. The star is");
    taking("black-pegs").keys("m").sees("nothing to note");
}

#[test]
fn a_solved_lesson_has_its_solution() {
    taking("no-blacks").keys(&rows("4134")).keys("v").sees("Step 1 of 3").keys("<Esc><Enter>").sees("A full reply");
}

#[test]
fn the_first_lesson_is_offered_until_something_has_been_played() {
    let mut player = Harness::new(|_| {});
    player.keys("<Enter>").sees("New here?").keys("k<Enter>").sees("Black: the right place");
    player.keys(&rows("211")).keys("<Esc>").sees_no("New here?").keys("<Enter>").sees("Guess 1 of 10");
    Harness::new(|_| {}).resize(40, 16).keys("<Enter>").sees("New here?");
}

#[test]
fn screens() {
    insta::assert_snapshot!("lesson_to_earn", taking("black-pegs").keys(&rows("211 321")).text());
    insta::assert_snapshot!("lesson_to_split", taking("tell-apart").keys(&rows("3311")).text());
    insta::assert_snapshot!("lesson_at_its_smallest", taking("no-blacks").resize(40, 16).text());
}
