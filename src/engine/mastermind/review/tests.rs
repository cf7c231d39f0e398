use std::collections::HashMap;

use super::*;
use crate::engine::Cancelled;
use crate::engine::dice::Dice;

const CLASSIC: Rules = Rules::CLASSIC;

fn clues(rules: Rules, codemaker: Codemaker, guesses: impl IntoIterator<Item = Code>) -> Vec<Clue> {
    let mut clues = Vec::new();
    for guess in guesses {
        let feedback = match codemaker {
            Codemaker::Secret(secret) => secret.score(guess),
            _ => devious::reply(rules, &clues, guess),
        };
        clues.push(Clue { guess, feedback });
    }
    clues
}

fn reviewed(rules: Rules, codemaker: Codemaker, guesses: impl IntoIterator<Item = Code>) -> Review {
    Review::of(rules, &clues(rules, codemaker, guesses), codemaker, &Control::new()).unwrap()
}

fn codes(rules: Rules, text: &str) -> Vec<Code> {
    text.split(' ').map(|code| rules.code(code).unwrap()).collect()
}

fn game(rules: Rules, secret: &str, guesses: &str) -> Review {
    reviewed(rules, Codemaker::Secret(rules.code(secret).unwrap()), codes(rules, guesses))
}

fn sentences(review: &Review, rules: Rules) -> Vec<String> {
    review.rows.iter().zip(1..).map(|(row, number)| row.sentence(number, rules)).collect()
}

/// A game of guesses that fit and, where the rules allow them, guesses that need not.
fn random_game(rules: Rules, is_devious: bool, dice: &mut Dice) -> (Vec<Clue>, Review) {
    let codemaker = if is_devious { Codemaker::Devious } else { Codemaker::Secret(rules.random_code(dice)) };
    let mut played = Vec::<Clue>::new();
    while played.len() < rules.guesses_allowed() && !played.last().is_some_and(|clue| clue.wins()) {
        let pool = rules.fitting(if rules.is_hard() || dice.below(2) == 0 { &played } else { &[] });
        played = clues(rules, codemaker, played.iter().map(|clue| clue.guess).chain([pool[dice.below(pool.len())]]));
    }
    let review = Review::of(rules, &played, codemaker, &Control::new()).unwrap();
    (played, review)
}

#[test]
fn the_figures_are_those_of_trying_every_guess() {
    let mut dice = Dice::seeded(9);
    for round in 0..40 {
        let (rules, is_devious) = (Rules::new(4, 4).unwrap().with_hard(round % 4 == 0), round % 3 == 0);
        let (clues, review) = random_game(rules, is_devious, &mut dice);
        for (index, row) in review.rows.iter().enumerate() {
            let candidates = rules.fitting(&clues[..index]);
            // The total and the worst of the codes left, where a win leaves none.
            let left = |guess: Code| {
                let mut parts = HashMap::<_, usize>::new();
                for code in candidates.iter().filter(|&&code| code != guess) {
                    *parts.entry(code.score(guess)).or_default() += 1;
                }
                (parts.values().map(|size| size * size).sum::<usize>(), parts.into_values().max().unwrap_or(0))
            };
            let allowed = if rules.is_hard() { candidates.clone() } else { rules.fitting(&[]) };
            let (totals, worsts): (Vec<_>, Vec<_>) = allowed.into_iter().map(left).unzip();
            let (least_total, least_worst) = (*totals.iter().min().unwrap(), *worsts.iter().min().unwrap());
            let ((total, worst), count) = (left(row.clue.guess), candidates.len());
            assert_eq!([row.expected, row.best_expected], [total, least_total].map(|sum| sum as f64 / count as f64));
            assert_eq!((left(row.best).0, left(row.safest).1), (least_total, least_worst));
            assert_eq!((row.worst_case, row.best_worst_case), (worst.max(1), least_worst.max(1)));
            assert_eq!(
                row.verdict == Verdict::Best,
                if is_devious { worst == least_worst } else { total == least_total }
            );
            assert_eq!(row.verdict == Verdict::Wasted, worst == count);
            assert_eq!((row.skill == 100, row.skill == 0), (row.verdict == Verdict::Best, worst == count));
            assert_eq!(row.breaks.is_empty(), candidates.contains(&row.clue.guess));
            let after = rules.fitting(&clues[..=index]);
            assert_eq!((row.candidates, row.left, row.luck.is_none()), (count, after.len(), is_devious));
            assert_eq!(row.remaining, if after.len() <= 12 { after } else { Vec::new() });
        }
    }
}

#[test]
fn the_five_openings_span_the_verdicts() {
    let verdicts = ["1123", "1234", "1122", "1112", "1111"].map(|guess| game(CLASSIC, "6655", guess).rows[0].verdict);
    assert_eq!(verdicts.map(Verdict::name), ["best", "good", "good", "fair", "weak"]);
}

/// The review of every game that `choose` plays.
fn every_game(rules: Rules, choose: impl Fn(&[Clue]) -> Code) -> Vec<Review> {
    let review = |secret: Code| {
        let mut clues = Vec::<Clue>::new();
        while clues.len() < rules.guesses_allowed() && !clues.last().is_some_and(|clue| clue.wins()) {
            let guess = choose(&clues);
            clues.push(Clue { guess, feedback: secret.score(guess) });
        }
        Review::of(rules, &clues, Codemaker::Secret(secret), &Control::new()).unwrap()
    };
    rules.fitting(&[]).into_iter().map(review).collect()
}

#[test]
fn the_best_guesses_score_100_whatever_the_secret() {
    for rules in [false, true].map(|hard| Rules::new(3, 5).unwrap().with_hard(hard)) {
        let solver = Solver::new(rules, Strategy::ExpectedSize).unwrap();
        let reviews = every_game(rules, |clues| solver.next(clues, &Control::new()).unwrap().guess());
        assert!(reviews.iter().all(|review| review.skill == 100));
        let lucks = reviews.iter().filter_map(|review| review.luck);
        assert!(lucks.clone().min() < Some(30) && lucks.max() > Some(90));
    }
}

#[test]
fn the_same_choices_have_the_same_skill_whatever_the_last_reply() {
    let (hit, miss) = (game(CLASSIC, "1234", "1111 1243 1234"), game(CLASSIC, "1342", "1111 1243 1234"));
    assert_eq!(hit.skill, miss.skill);
    assert!(hit.luck > miss.luck);

    // Only 1212 and 2121 are left for the third guess, and the row that a miss costs is no choice.
    let (hit, miss) = (game(CLASSIC, "1212", "1122 1221 1212"), game(CLASSIC, "2121", "1122 1221 1212 2121"));
    assert_eq!((hit.rows[2].candidates, hit.skill), (2, miss.skill));
    assert!(hit.skill < 100 && hit.rows[2].luck > miss.rows[2].luck);
}

#[test]
fn luck_averages_50_however_one_plays() {
    let rules = Rules::new(3, 5).unwrap();
    let (knuth, all) = (Solver::new(rules, Strategy::Knuth).unwrap(), rules.fitting(&[]));
    let by_knuth = every_game(rules, |clues| knuth.next(clues, &Control::new()).unwrap().guess());
    let first_that_fits = every_game(rules, |clues| rules.fitting(clues)[0]);
    let heedless = every_game(rules, |clues| all[clues.len() * 37 % all.len()]);
    for reviews in [by_knuth, first_that_fits, heedless] {
        let mean =
            |luck: fn(&Review) -> Option<u8>| reviews.iter().filter_map(luck).map(f64::from).sum::<f64>() / 125.0;
        for mean in [mean(|review| review.luck), mean(|review| review.rows[0].luck)] {
            assert!((mean - 50.0).abs() < 0.5, "{mean}");
        }
    }
}

#[test]
fn an_early_win_is_lucky_even_after_a_bad_reply() {
    let review = game(CLASSIC, "3456", "1122 3456");
    assert!(review.rows[0].luck < Some(40) && review.luck > Some(90), "{review:?}");
}

#[test]
fn knuth_plays_the_same_codemaker_under_the_same_rules() {
    assert_eq!(game(CLASSIC, "3632", "3632").knuth, Some(5));
    assert_eq!(game(CLASSIC, "1344", "3632").knuth, Some(2));
    let devious = reviewed(CLASSIC, Codemaker::Devious, codes(CLASSIC, "1122"));
    assert_eq!((devious.knuth, devious.luck, devious.rows[0].verdict), (Some(5), None, Verdict::Best));
    assert_eq!(reviewed(CLASSIC, Codemaker::Unknown, codes(CLASSIC, "1122")).knuth, None);

    let hard = CLASSIC.with_hard(true);
    let solver = Solver::new(hard, Strategy::Knuth).unwrap();
    for secret in ["3632", "6666", "5463"] {
        let guesses = solver.solve(hard.code(secret).unwrap(), &Control::new()).unwrap().len();
        assert_eq!(game(hard, secret, "1122").knuth, Some(guesses));
    }
}

#[test]
fn sentences_give_the_verdict_and_its_reason() {
    let review = game(CLASSIC, "3632", "1122 1122 1344 3526 1462 3633 3632");
    assert_eq!(
        sentences(&review, CLASSIC),
        [
            "Row 1 was good: it leaves 205 codes on average, and 1123 leaves 185.",
            "Row 2 was wasted: it repeats row 1, so its reply was known.",
            "Row 3 was the best guess: it leaves 31.5 of 256 codes on average.",
            "Row 4 was the best guess: it leaves 4.5 of 44 codes on average.",
            "Row 5 was the best guess. Row 1 ruled it out, but it tells more than any code that fits.",
            "Row 6 was wasted: only one code was left. It ignored row 1.",
            "Row 7 won: it was the only code left."
        ]
    );
    assert_eq!(review.summary(), "The play was uneven (skill 65), and the replies were unlucky (luck 29).");
}

#[test]
fn sentences_fit_three_lines_of_36_columns() {
    let lines = |text: &str| {
        let place = |(lines, used): (usize, usize), word: &str| {
            if used + 1 + word.len() > 36 { (lines + 1, word.len()) } else { (lines, used + 1 + word.len()) }
        };
        text.split(' ').fold((0, 36), place).0
    };
    let mut dice = Dice::seeded(10);
    for round in 0..60 {
        let rules = [CLASSIC, CLASSIC.with_hard(true), Rules::new(5, 4).unwrap()][round % 3];
        let (_, review) = random_game(rules, round % 4 == 0, &mut dice);
        for text in sentences(&review, rules).into_iter().chain([review.summary()]) {
            println!("{text}");
            assert!(text.is_ascii() && lines(&text) <= 3, "{text}");
        }
    }
}

#[test]
fn beyond_the_exact_limit_a_review_says_that_it_sampled() {
    let rules = Rules::new(6, 7).unwrap();
    let review = game(rules, "712277", "112233");
    assert!(!review.is_exact && !review.rows[0].is_exact && review.rows[0].best_expected <= review.rows[0].expected);
}

#[test]
fn contradictions_and_cancelling_are_errors() {
    let clues = ["1122=0,0", "1111=1,0", "1133=0,0"].map(|text| CLASSIC.clue(text).unwrap());
    let control = Control::new();
    let error = |clues, codemaker| Review::of(CLASSIC, clues, codemaker, &control).unwrap_err();
    assert_eq!(error(&clues, Codemaker::Unknown), SolverError::Contradiction { suspects: vec![1] });
    assert_eq!(error(&clues[..1], Codemaker::Secret(clues[0].guess)), SolverError::Contradiction { suspects: vec![0] });
    control.cancel();
    assert_eq!(error(&clues[..1], Codemaker::Unknown), Cancelled.into());
}
