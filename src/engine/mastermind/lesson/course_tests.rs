use std::iter;

use serde::Deserialize;

use super::*;
use crate::engine::course::Course;
use crate::engine::dice::Dice;
use crate::engine::mastermind::deduction::Technique;
use crate::engine::mastermind::deduction::tests::{follow_tips, is_solved_by};
use crate::engine::mastermind::tip::TipEffect;
use crate::engine::mastermind::{Notes, Solver, Strategy, devious};
use crate::engine::{Control, GameName};

pub fn games() -> impl Iterator<Item = LessonGame> {
    Course::of(GameName::Mastermind).lessons().map(LessonGame::new)
}

fn game(name: &str) -> LessonGame {
    LessonGame::new(Lesson::find(&format!("mastermind-{name}")).unwrap())
}

/// The verdict on the last of these codes.
fn verdict(name: &str, codes: &str) -> String {
    let mut game = game(name);
    for code in codes.split(' ') {
        game.enter(game.rules().code(code).unwrap()).unwrap();
    }
    game.verdict.unwrap().text
}

/// Guesses that beat the devious codemaker within so many rows, if any do. Knuth's are tried first, and then all others.
fn winning_guesses(rules: Rules, clues: &[Clue], fitting: &[Code], within: u32) -> Option<Vec<Code>> {
    // Four pegs have 14 replies, and the codemaker keeps the codes of the commonest.
    if within == 0 || fitting.len() > 14_usize.pow(within - 1) {
        return None;
    }
    if let &[only] = fitting {
        return Some(vec![only]);
    }
    let knuth = Solver::new(rules, Strategy::Knuth).unwrap().next(clues, &Control::new()).unwrap();
    if knuth.worst_case() > 14_usize.pow(within - 2) {
        return None;
    }
    iter::once(knuth.guess()).chain(rules.fitting(&[])).find_map(|guess| {
        let clue = Clue { guess, feedback: Split::new(guess, fitting).worst_reply() };
        let left = Vec::from_iter(fitting.iter().copied().filter(|&code| clue.allows(code)));
        Some([vec![guess], winning_guesses(rules, &[clues, &[clue]].concat(), &left, within - 1)?].concat())
    })
}

/// Whether a code is right as the next answer, worked out from the scores alone.
fn is_right(game: &LessonGame, entered: Code) -> bool {
    match game.goal() {
        Goal::Earn { code, replies } => code.score(entered) == replies[game.clues.len()],
        Goal::Fit { .. } | Goal::Solve => game.clues.iter().all(|clue| entered.score(clue.guess) == clue.feedback),
        Goal::Split { most } => {
            let mut replies = Vec::from_iter(game.fitting.iter().map(|code| code.score(entered)));
            replies.sort_unstable();
            replies.chunk_by(Feedback::eq).all(|alike| alike.len() <= *most)
        }
        Goal::Score { .. } | Goal::Win { .. } => unreachable!("these judge no single code"),
    }
}

/// The digits of each try of a win at par.
pub fn solution(mut game: LessonGame) -> Vec<String> {
    let (rules, par) = (game.rules(), game.lesson.par);
    match game.goal().clone() {
        Goal::Score { code, guesses } => {
            guesses.iter().map(|&guess| code.score(guess)).map(|it| format!("{}{}", it.black, it.white)).collect()
        }
        Goal::Win { .. } => {
            let guesses = winning_guesses(rules, &game.clues, &game.fitting, par as u32);
            guesses.expect(&game.lesson.id).iter().map(Code::to_string).collect()
        }
        _ => Vec::from_iter((0..par).map(|_| {
            let is_new_and_right = |code: &Code| !game.answers.contains(code) && is_right(&game, *code);
            let code = rules.fitting(&[]).into_iter().find(is_new_and_right).expect(&game.lesson.id);
            game.enter(code).unwrap();
            code.to_string()
        })),
    }
}

/// Does what the tips say until the lesson is over.
fn follow(mut game: LessonGame) -> Option<Outcome> {
    let mut notes = Notes::new(game.rules());
    for _ in 0..100 {
        if game.outcome().is_some() {
            break;
        }
        match game.tip(&notes, &Control::new()).unwrap().effect {
            TipEffect::Learn(facts) => notes.learn(&facts),
            TipEffect::Suggest(code) => assert_eq!(game.enter(code), Ok(true), "{}: {code}", game.lesson.id),
            TipEffect::SuggestReply(reply) => assert_eq!(game.reply(reply), Ok(true), "{}", game.lesson.id),
            TipEffect::Mend(_) => panic!("{}: a tip has misled the notes", game.lesson.id),
        }
    }
    game.outcome()
}

#[test]
fn nothing_shorter_than_par_reaches_a_goal() {
    for game in games() {
        let (id, par) = (&game.lesson.id, game.lesson.par);
        match *game.goal() {
            Goal::Win { within, .. } => {
                assert!(par <= within, "{id}");
                assert_eq!(winning_guesses(game.rules(), &game.clues, &game.fitting, par as u32 - 1), None, "{id}");
            }
            // A try fills one row at most.
            _ => assert_eq!(par, game.goal().rows_to_fill(), "{id}"),
        }
    }
}

#[test]
fn every_right_code_is_admitted_and_no_other() {
    for mut game in games().filter(|game| !matches!(game.goal(), Goal::Score { .. } | Goal::Win { .. })) {
        // Colours that no row has tried are interchangeable, so with no rows the codes that begin with 11 or 12 stand for all.
        let is_opening = game.fitting.len() > 1000;
        let codes =
            Vec::from_iter(game.rules().fitting(&[]).into_iter().take(if is_opening { 72 } else { usize::MAX }));
        for answer in solution(game.clone()) {
            for &code in codes.iter().filter(|code| !game.answers.contains(code)) {
                assert_eq!(game.clone().enter(code), Ok(is_right(&game, code)), "{}: {code}", game.lesson.id);
            }
            game.enter(game.rules().code(&answer).unwrap()).unwrap();
        }
    }
}

#[test]
fn only_the_true_reply_is_admitted() {
    for (black, white) in (0..5).flat_map(|black| (0..5).map(move |white| (black, white))) {
        let mut game = game("keep-score");
        let expected = match (black, white) {
            (3, 1) => Err(ClueError::LoneWhite.into()),
            _ if black + white > 4 => Err(ClueError::TooManyPegs(4).into()),
            reply => Ok(reply == (2, 0)),
        };
        assert_eq!(game.reply(Feedback { black, white }), expected);
        assert_eq!(game.wrong_tries, u32::from(expected == Ok(false)));
    }
}

#[test]
fn a_deduction_lesson_needs_its_technique_and_no_harder_one() {
    #[derive(Deserialize)]
    struct Taught {
        technique: String,
    }
    let mut count = 0;
    for game in games().filter(|game| *game.goal() == Goal::Solve) {
        let (id, rules, Taught { technique }) = (&game.lesson.id, game.rules(), game.lesson.exercise());
        assert_eq!(game.fitting.len(), 1, "{id}");
        let used = Vec::from_iter(follow_tips(rules, &game.clues, Vec::new()).iter().map(|step| step.technique));
        let taught = *used.iter().find(|used| used.name() == technique).expect(id);
        // The first few read a reply at sight, and none of them is harder than another.
        let hardest = taught.max(Technique::NoBlacks);
        assert!(used.iter().all(|&used| used <= hardest), "{id}: {used:?}");
        assert!(!is_solved_by(|other| other <= hardest && other != taught, rules, &game.clues), "{id}");
        assert_eq!(is_solved_by(|other| other <= hardest, rules, &game.clues), taught != Technique::Cases, "{id}");
        count += 1;
    }
    assert!(count >= 15);
}

#[test]
fn the_tips_alone_win_every_lesson() {
    for game in games() {
        assert!(matches!(follow(game.clone()), Some(Outcome::Won(_))), "{}", game.lesson.id);
    }
}

#[test]
fn the_tips_lead_to_the_end_after_any_try() {
    let mut dice = Dice::seeded(12);
    for mut game in games().filter(|game| game.guess_to_score().is_none()) {
        let can_be_lost = matches!(game.goal(), Goal::Win { .. });
        game.enter(game.rules().random_code(&mut dice)).unwrap();
        assert!(follow(game.clone()).is_some_and(|end| can_be_lost || end != Outcome::Lost), "{}", game.lesson.id);
    }
}

#[test]
fn a_tip_for_a_code_that_fits_chooses_the_pegs_that_earned_the_reply() {
    let game = game("which-peg");
    let [_, why, what] = game.tip(&Notes::new(game.rules()), &Control::new()).unwrap().sentences;
    assert_eq!(why, "Suppose row 1's black came from slot 1 and its whites came from slots 2 and 3.");
    assert_eq!(what, "Then 132 fits.");
}

#[test]
fn a_tip_admits_that_a_game_is_lost() {
    let mut game = game("no-luck");
    game.enter(game.rules().code("6666").unwrap()).unwrap();
    assert!(game.tip(&Notes::new(game.rules()), &Control::new()).unwrap().sentences[0].ends_with("start again."));
}

#[test]
fn the_codemaker_is_the_devious_one() {
    let mut game = game("in-five");
    for guess in ["1234", "1122", "5566"].map(|text| Rules::CLASSIC.code(text).unwrap()) {
        let feedback = devious::reply(Rules::CLASSIC, &game.clues, guess);
        game.enter(guess).unwrap();
        assert_eq!(game.clues.last(), Some(&Clue { guess, feedback }));
    }
}

#[test]
fn a_wrong_try_is_told_why() {
    for (name, codes, why) in [
        (
            "black-pegs",
            "321",
            "No, 321 earns 0 black 2 white. No slot matches. The pegs in slots 1 and 2 belong elsewhere: two whites.",
        ),
        (
            "which-peg",
            "231",
            "It is not 231: row 1 got one black and two whites, but this code would give it no blacks and three whites.",
        ),
        ("cannot-win", "123", "No, 123 cannot tell 124 and 125 apart: each gives it 2 black 0 white."),
        ("worst-case", "1111", "No, 1111 would leave 625 codes if it got 0 black 0 white."),
        ("list-them", "1231 1232", "Row 3 cost the most: it left 2 codes, where 1112 leaves 1."),
        ("no-luck", "5555 5555", "Row 4 cost the most: it left 2 codes, where 2143 leaves 1."),
        ("list-them", "1112 5555", "Row 4 was wasted: 1233 was the only code left."),
    ] {
        assert_eq!(verdict(name, codes), why);
    }
}

#[test]
fn a_code_found_twice_costs_nothing() {
    let mut game = game("which-peg");
    let code = game.rules().code("132").unwrap();
    assert_eq!([game.enter(code), game.enter(code)], [Ok(true), Err(TryError::FoundBefore(code))]);
    assert_eq!((game.moves(), game.wrong_tries), (vec!["132".into()], 0));
}

#[test]
fn the_figures_in_the_texts_are_true() {
    let worst = |name, guess| game(name).split(Rules::CLASSIC.code(guess).unwrap()).worst_case();
    assert_eq!(["3311", "3511", "5611", "6611"].map(|guess| worst("tell-apart", guess)), [2, 1, 1, 2]);
    assert_eq!(
        [worst("worst-case", "1111"), worst("worst-case", "1122"), worst("second-guess", "1344")],
        [625, 256, 44]
    );
    for game in ["cannot-win", "filler"].map(game) {
        assert!(game.fitting.iter().all(|&code| !is_right(&game, code)), "{}", game.lesson.id);
    }
    let mut game = game("in-five");
    let left = solution(game.clone()).into_iter().map(|guess| {
        game.enter(Rules::CLASSIC.code(&guess).unwrap()).unwrap();
        game.fitting.len()
    });
    assert_eq!(Vec::from_iter(left), [256, 46, 6, 1, 1]);
}
