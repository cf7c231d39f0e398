use std::collections::HashMap;

use num_bigint::BigUint;

use super::*;
use crate::engine::dice::Dice;

const ONE_STEP: [Strategy; 4] = [Strategy::Knuth, Strategy::MostParts, Strategy::ExpectedSize, Strategy::Entropy];

fn rules(pegs: usize, colours: usize, repeats: bool) -> Rules {
    Rules::chosen(pegs, colours, repeats, false).unwrap()
}

fn analyze(rules: Rules, strategy: Strategy) -> Analysis {
    Solver::new(rules, strategy).unwrap().analyze(None, &Control::new()).unwrap()
}

/// Up to three random guesses at a random secret.
fn random_clues(rules: Rules, dice: &mut Dice) -> Vec<Clue> {
    let secret = rules.random_code(dice);
    let guesses = (0..dice.below(4)).map(|_| rules.random_code(dice));
    guesses.map(|guess| Clue { guess, feedback: secret.score(guess) }).collect()
}

#[test]
fn knuth_breaks_every_classic_code_in_five() {
    let analysis = analyze(Rules::CLASSIC, Strategy::Knuth);
    assert_eq!(analysis.distribution(), [1, 6, 62, 533, 694]);
    assert_eq!((analysis.first_guess().to_string(), analysis.total()), ("1122".into(), 5801));
}

#[test]
fn knuth_breaks_every_bulls_and_cows_code_in_seven() {
    assert_eq!(analyze(Rules::BULLS_AND_COWS, Strategy::Knuth).distribution(), [1, 3, 44, 515, 2124, 2151, 202]);
}

#[test]
fn one_step_strategies_have_their_known_totals() {
    for (rules, totals) in [
        (Rules::CLASSIC, [5801, 5668, 5696]),
        (Rules::CLASSIC.with_blanks(), [11_613, 11_388, 11_409]),
        (rules(4, 6, false), [1490, 1457, 1459]),
        (rules(3, 5, true), [463, 453, 453]),
    ] {
        let strategies = [Strategy::Knuth, Strategy::MostParts, Strategy::ExpectedSize];
        assert_eq!(strategies.map(|strategy| analyze(rules, strategy).total()), totals, "{rules}");
    }
}

#[test]
fn entropy_has_its_known_total() {
    let analysis = analyze(Rules::CLASSIC, Strategy::Entropy);
    assert_eq!((analysis.first_guess().to_string(), analysis.total()), ("1234".into(), 5722));
}

#[test]
fn hard_mode_has_its_known_totals() {
    let strategies = [Strategy::Knuth, Strategy::MostParts, Strategy::Optimal];
    assert_eq!(
        strategies.map(|strategy| analyze(Rules::CLASSIC.with_hard(true), strategy).total()),
        [5828, 5701, 5660]
    );
}

#[test]
fn optimal_play_has_its_known_totals() {
    assert_eq!(analyze(Rules::CLASSIC, Strategy::Optimal).total(), 5625);
    assert_eq!(analyze(rules(4, 6, false), Strategy::Optimal).total(), 1446);
}

#[test]
fn the_shortcuts_choose_what_rating_every_guess_chooses() {
    let mut dice = Dice::seeded(6);
    let blanks = Rules::chosen(3, 6, false, true).unwrap();
    let sizes =
        [rules(2, 9, true), blanks, rules(4, 5, true), rules(5, 3, true), rules(6, 3, true), rules(5, 5, false)];
    for rules in sizes.into_iter().flat_map(|rules| [rules, rules.with_hard(true)]) {
        let solvers = ONE_STEP.iter().map(|&strategy| Solver::new(rules, strategy).unwrap());
        let (solvers, all): (Vec<_>, _) = (solvers.collect(), rules.fitting(&[]));
        for _ in 0..12 {
            let clues = random_clues(rules, &mut dice);
            let candidates = rules.fitting(&clues);
            let allowed = if rules.is_hard() { &candidates } else { &all };
            let splits: Vec<_> = allowed.iter().map(|&guess| Split::new(guess, &candidates)).collect();
            for solver in &solvers {
                let cost = |split: &Split| match solver.strategy {
                    Strategy::Knuth => BigUint::from(split.worst_case()),
                    Strategy::MostParts => BigUint::from(usize::MAX - split.parts.len()),
                    Strategy::Entropy => {
                        split.parts.iter().map(|part| BigUint::from(part.1).pow(part.1 as u32)).product()
                    }
                    _ => split.parts.iter().map(|part| part.1 * part.1).sum(),
                };
                let best = splits.iter().min_by_key(|split| (cost(split), !split.can_win())).unwrap();
                let rival = splits.iter().filter(|split| split.can_win()).min_by_key(|split| cost(split));
                let chosen = solver.next(&clues, &Control::new()).unwrap();
                assert_eq!(chosen.split, *best, "{rules}, {}, {clues:?}", solver.strategy);
                assert_eq!(chosen.rival.as_ref(), rival.filter(|_| !best.can_win()));
            }
        }
    }
}

/// The least total and the guess for it, with no bounds and no symmetry. Without `all`, only candidates are guessed.
fn exhaustive_search(
    all: Option<&[Code]>,
    candidates: &[Code],
    known: &mut HashMap<Vec<Code>, (usize, Code)>,
) -> (usize, Code) {
    if let Some(&answer) = known.get(candidates) {
        return answer;
    }
    let totals = all.unwrap_or(candidates).iter().filter_map(|&guess| {
        let mut parts = HashMap::<_, Vec<_>>::new();
        for &code in candidates.iter().filter(|&&code| code != guess) {
            parts.entry(code.score(guess)).or_default().push(code);
        }
        let tells_something = parts.values().all(|part| part.len() < candidates.len());
        let later =
            tells_something.then(|| parts.values().map(|part| exhaustive_search(all, part, known).0).sum::<usize>())?;
        Some((candidates.len() + later, !candidates.contains(&guess), guess))
    });
    let (total, _, guess) = totals.min().unwrap();
    known.insert(candidates.to_vec(), (total, guess));
    (total, guess)
}

#[test]
fn the_bounded_search_chooses_what_an_exhaustive_one_chooses() {
    let mut dice = Dice::seeded(7);
    let sizes = [rules(2, 6, true), rules(3, 4, true), rules(3, 5, false), rules(4, 3, true), rules(4, 4, false)];
    for rules in sizes.into_iter().flat_map(|rules| [rules, rules.with_hard(true)]) {
        let (solver, all) = (Solver::new(rules, Strategy::Optimal).unwrap(), rules.fitting(&[]));
        let (allowed, known) = ((!rules.is_hard()).then_some(&all[..]), &mut HashMap::new());
        assert_eq!(analyze(rules, Strategy::Optimal).total(), exhaustive_search(allowed, &all, known).0, "{rules}");
        for _ in 0..30 {
            let clues = random_clues(rules, &mut dice);
            let chosen = solver.next(&clues, &Control::new()).unwrap().guess();
            assert_eq!(chosen, exhaustive_search(allowed, &rules.fitting(&clues), known).1, "{rules}, {clues:?}");
        }
    }
}

#[test]
fn knuths_own_example_is_played_as_in_his_paper() {
    let solver = Solver::new(Rules::CLASSIC, Strategy::Knuth).unwrap();
    let moves = solver.solve(Rules::CLASSIC.code("3632").unwrap(), &Control::new()).unwrap();
    let steps: Vec<_> = moves.iter().map(|step| format!("{} of {}", step.guess(), step.candidates())).collect();
    assert_eq!(steps, ["1122 of 1296", "1344 of 256", "3526 of 44", "1462 of 7", "3632 of 1"]);
    assert!(moves.iter().all(Move::is_exact));
}

#[test]
fn beyond_the_exact_limit_moves_say_that_they_sample() {
    let exact = Solver::new(Rules::new(5, 8).unwrap().with_blanks(), Strategy::Knuth).unwrap();
    assert!(exact.next(&[], &Control::new()).unwrap().is_exact());

    let rules = rules(6, 7, true);
    let (solver, secret) = (Solver::new(rules, Strategy::Knuth).unwrap(), rules.code("712277").unwrap());
    let moves = solver.solve(secret, &Control::new()).unwrap();
    assert_eq!((moves[0].is_exact(), moves[0].candidates()), (false, 117_649));
    assert!(moves.len() <= 8 && moves[moves.len() - 1].guess() == secret);
    let refusal = solver.analyze(None, &Control::new()).unwrap_err();
    assert_eq!(refusal.to_string(), "analysis covers up to 59,049 codes, and these rules have 117,649");
}

#[test]
fn a_sample_in_hard_mode_has_only_codes_that_fit() {
    let rules = rules(6, 7, true).with_hard(true);
    for strategy in ONE_STEP {
        let secret = rules.code("712277").unwrap();
        let moves = Solver::new(rules, strategy).unwrap().solve(secret, &Control::new()).unwrap();
        assert!(moves.iter().all(|step| step.split.can_win()), "{strategy}");
        assert_eq!([0, 2].map(|row| moves[row].is_exact()), [false, true], "{strategy}");
    }
}

#[test]
fn optimal_play_refuses_larger_rules() {
    assert!(Solver::new(rules(4, 7, true), Strategy::Optimal).is_ok());
    for rules in [rules(4, 8, true), rules(4, 9, false), rules(5, 2, true)] {
        assert_eq!(Solver::new(rules, Strategy::Optimal).unwrap_err(), SolverError::TooLargeForOptimal(rules));
    }
}

#[test]
fn codes_of_other_rules_are_refused() {
    let (solver, control) = (Solver::new(Rules::CLASSIC, Strategy::Knuth).unwrap(), &Control::new());
    let clue = Rules::BULLS_AND_COWS.clue("0123=1,1").unwrap();
    assert!(matches!(solver.next(&[clue], control), Err(SolverError::Clue(_))));
    assert!(matches!(solver.solve(clue.guess, control), Err(SolverError::Code(_))));
    assert!(matches!(solver.analyze(Some(clue.guess), control), Err(SolverError::Code(_))));
}

#[test]
fn the_optimal_search_reports_progress_and_can_be_cancelled_within_a_move() {
    let (rules, control) = (rules(4, 4, true), Control::new());
    let bags = Bag::all(rules);
    let search = || Optimal::new(rules, &bags, &control).choose(&Position::after(rules, &[]));
    assert!(search().is_ok() && control.progress() > 0.0);
    control.cancel();
    assert_eq!(search(), Err(Cancelled));
}

#[test]
fn cancelled_work_stops() {
    let control = Control::new();
    control.cancel();
    for strategy in Strategy::ALL {
        let solver = Solver::new(Rules::CLASSIC, strategy).unwrap();
        assert_eq!(solver.analyze(None, &control), Err(Cancelled.into()));
    }
}
