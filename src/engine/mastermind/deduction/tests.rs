use std::collections::BTreeSet;
use std::rc::Rc;

use super::argument::Argument;
use super::*;
use crate::engine::Cancelled;
use crate::engine::dice::Dice;
use crate::engine::mastermind::coach::colours_by_slot;

pub fn every_rule_set() -> Vec<Rules> {
    let mut all = vec![Rules::BULLS_AND_COWS];
    for pegs in Rules::PEGS {
        for colours in Rules::COLOURS {
            for (repeats, blanks) in [(true, false), (true, true), (false, false), (false, true)] {
                all.extend(Rules::chosen(pegs, colours, repeats, blanks));
            }
        }
    }
    all
}

fn clues(rules: Rules, text: &str) -> Vec<Clue> {
    text.split_whitespace().map(|clue| rules.clue(clue).unwrap()).collect()
}

fn random_game(rules: Rules, rows: usize, dice: &mut Dice) -> (Code, Vec<Clue>) {
    let secret = rules.random_code(dice);
    let guesses = (0..rows).map(|_| rules.random_code(dice));
    (secret, guesses.map(|guess| Clue { guess, feedback: secret.score(guess) }).collect())
}

fn steps(rules: Rules, text: &str) -> Vec<Step> {
    explain(rules, &clues(rules, text), &Control::new()).unwrap().steps
}

fn tip(rules: Rules, text: &str, known: &str) -> Option<Step> {
    let known: Vec<_> = known.split_whitespace().map(|fact| Fact::parse(rules, fact).unwrap()).collect();
    next_step(rules, &clues(rules, text), &known, &Control::new()).unwrap()
}

fn grid(rules: Rules, facts: &[Fact]) -> Vec<PegSet> {
    let mut grid = vec![rules.palette(); rules.pegs()];
    for &fact in facts {
        if let Fact::Slot { slot, among } = fact {
            grid[slot] = grid[slot].shared_with(among);
        }
    }
    grid
}

/// Takes tips until there are none, which must be when the grid has all that the clues imply.
pub fn follow_tips(rules: Rules, clues: &[Clue], mut known: Vec<Fact>) -> Vec<Step> {
    let (implied, mut steps) = (colours_by_slot(rules, &rules.fitting(clues)), Vec::new());
    loop {
        let is_done = grid(rules, &known).iter().zip(&implied).all(|(noted, &implied)| noted.is_within(implied));
        let step = next_step(rules, clues, &known, &Control::new()).unwrap();
        assert_eq!(step.is_none(), is_done, "{rules}: {clues:?} after {known:?}");
        let Some(step) = step else { return steps };
        assert!(step.facts.iter().any(|fact| !known.contains(fact)), "{step:?} says nothing new");
        known.extend(&step.facts);
        steps.push(step);
    }
}

/// Whether some of the techniques find the code, however they are combined. `cases` is never one of them.
pub fn is_solved_by(is_allowed: impl Fn(Technique) -> bool, rules: Rules, clues: &[Clue]) -> bool {
    let (mut known, rows) = (Knowledge::new(rules), Row::all(clues));
    let arguments = Arguments::new(&known, &rows, Tier::PairsOfRows);
    loop {
        let may_be_used =
            |(argument, claims): &(Rc<dyn Argument>, Vec<_>)| is_allowed(argument.wording(&known, claims).technique);
        let Some((_, claims)) = arguments.applying(&known).find(may_be_used) else { return known.open.is_empty() };
        known = known.with(&claims);
    }
}

/// Each step follows from the rows that it cites and the facts before it, by trying every code.
fn check_soundness(rules: Rules, clues: &[Clue], known: &[Fact], steps: &[Step]) {
    let mut codes = rules.fitting(&[]);
    codes.retain(|&code| known.iter().all(|fact| fact.is_true_of(code)));
    for step in steps {
        for code in codes.extract_if(.., |code| !step.facts.iter().all(|fact| fact.is_true_of(*code))) {
            assert!(
                step.rows.iter().any(|&row| !clues[row].allows(code)),
                "{rules}: {clues:?}: {step:?} forgets {code}"
            );
        }
        check_form(rules, step);
    }
}

fn check_form(rules: Rules, step: &Step) {
    assert!(!step.facts.is_empty() && (step.rows.len() <= 2 || step.technique == Technique::Cases), "{step:?}");
    assert!((20..=400).contains(&step.text().len()), "{step:?}");
    assert!(step.facts.iter().all(|fact| Fact::parse(rules, &fact.to_string()) == Ok(*fact)), "{step:?}");
    let foreign =
        if rules.is_bulls() { ["black", "white", "colour", "peg"].as_slice() } else { &["bull", "cow", "digit"] };
    for rung in [&step.look, &step.reason, &step.conclusion] {
        assert!(rung.is_ascii() && rung.starts_with(char::is_uppercase) && rung.ends_with('.'), "{step:?}");
        let gaps = ["  ", " ,", " .", " ;", "..", " a 8", " no code"];
        assert!(!gaps.iter().chain(foreign).any(|text| rung.to_lowercase().contains(text)), "{step:?}");
        let words: Vec<_> = rung.split(' ').collect();
        let is_reply = |pair: &[&str]| {
            pair[0].parse::<u8>().is_ok() && rules.reply_names().iter().any(|name| pair[1].starts_with(name))
        };
        assert!(!words.windows(2).any(is_reply), "{step:?}");
    }
    assert_eq!(rows_named(&step.reason), step.rows.iter().map(|row| row + 1).collect(), "{step:?}");
}

fn rows_named(text: &str) -> BTreeSet<usize> {
    let (text, mut rows) = (text.to_lowercase(), BTreeSet::new());
    let words: Vec<_> = text.split([' ', ',', '.', ';', '\'', ':']).filter(|word| !word.is_empty()).collect();
    for (place, &word) in words.iter().enumerate() {
        let count = match word {
            "row" => 1,
            "rows" => words[place..].iter().position(|&word| word == "and").unwrap_or(0),
            _ => 0,
        };
        let following = words[place + 1..].iter().filter(|&&word| word != "and").take(count);
        rows.extend(following.map_while(|word| word.parse::<usize>().ok()));
    }
    rows
}

fn check_explanation(rules: Rules, clues: &[Clue]) -> Vec<Step> {
    let Explanation { steps, slots, candidates } = explain(rules, clues, &Control::new()).unwrap();
    let (codes, facts) = (rules.fitting(clues), steps.iter().flat_map(|step| step.facts.clone()).collect::<Vec<_>>());
    check_soundness(rules, clues, &[], &steps);
    assert_eq!((&slots, candidates), (&colours_by_slot(rules, &codes), codes.len()));
    assert_eq!(grid(rules, &facts), slots, "{rules}: {clues:?}");
    assert!(steps.len() <= 25 || rules.pegs() > 5, "{rules}: {clues:?}");
    steps
}

#[test]
fn explanations_are_sound_and_complete_under_every_small_rule_set() {
    let mut dice = Dice::seeded(1);
    for rules in every_rule_set().into_iter().filter(|rules| rules.code_count() <= 8000) {
        for rows in 0..=5 {
            check_explanation(rules, &random_game(rules, rows, &mut dice).1);
        }
    }
}

#[test]
fn explanations_of_the_usual_games_use_every_technique() {
    let (mut dice, mut used) = (Dice::seeded(2), BTreeSet::new());
    for (rules, games) in [(Rules::CLASSIC, 500), (Rules::BULLS_AND_COWS, 100), (Rules::new(5, 8).unwrap(), 15)] {
        for game in 0..games {
            let steps = check_explanation(rules, &random_game(rules, 2 + game % 5, &mut dice).1);
            used.extend(steps.iter().map(|step| step.technique));
        }
    }
    assert_eq!(used.len(), Technique::Cases as usize + 1, "{used:?}");
}

#[test]
fn a_hundred_rows_are_explained_even_if_they_repeat_or_tell_little() {
    let (rules, mut dice) = (Rules::new(5, 8).unwrap(), Dice::seeded(3));
    let (_, many) = random_game(rules, 2000, &mut dice);
    let weak: Vec<_> =
        many.iter().copied().filter(|clue| (clue.feedback.black, clue.feedback.white) == (1, 1)).take(100).collect();
    for clues in [&many[..100], &weak, &many[..4].repeat(25)] {
        assert_eq!(clues.len(), 100);
        check_explanation(rules, clues);
    }
}

#[test]
fn a_long_plan_is_cut_short_by_trials() {
    let (rules, mut dice) = (Rules::CLASSIC, Dice::seeded(4));
    for _ in 0..50 {
        let (_, clues) = random_game(rules, 3, &mut dice);
        let (rows, truth) = (Row::all(&clues), Knowledge::common_to(rules, &rules.fitting(&clues)));
        let mut plan = Plan::new(Knowledge::new(rules), truth, &rows, &Control::new()).unwrap();
        plan.shorten(6);
        let steps: Vec<_> = plan.steps().collect();
        check_soundness(rules, &clues, &[], &steps);
        assert!(steps.len() <= 6);
        assert_eq!(grid(rules, &steps.iter().flat_map(|step| step.facts.clone()).collect::<Vec<_>>()), truth.grid());
    }
}

#[test]
fn tips_go_on_from_any_mix_of_earlier_tips_and_true_notes() {
    let mut dice = Dice::seeded(5);
    for rules in every_rule_set().into_iter().filter(|rules| rules.code_count() <= 5040) {
        for rows in 2..=4 {
            let (secret, clues) = random_game(rules, rows, &mut dice);
            let earlier = follow_tips(rules, &clues[..rows - 1], Vec::new());
            let mut known: Vec<_> =
                earlier.into_iter().flat_map(|step| step.facts).filter(|_| dice.below(2) == 0).collect();
            let (slot, other) = (dice.below(rules.pegs()), rules.random_code(&mut dice));
            known.push(Fact::Slot { slot, among: other.pegs().chain([secret.peg(slot)]).collect() });
            check_soundness(rules, &clues, &known, &follow_tips(rules, &clues, known.clone()));
        }
    }
}

#[test]
fn a_tip_climbs_from_where_to_why_to_what() {
    let step = tip(Rules::CLASSIC, "1234=1,1 1235=2,1", "").unwrap();
    assert_eq!((step.technique, &step.rows[..], &step.slots[..]), (Technique::CompareSlots, &[0, 1][..], &[3][..]));
    assert_eq!(
        [step.look, step.reason, step.conclusion],
        [
            "Compare rows 1 and 2.",
            "Rows 1 and 2 differ only in slot 4, and row 2 got one more black.",
            "So slot 4 holds a 5."
        ]
    );
}

#[test]
fn a_tip_restates_the_counts_that_it_leans_on() {
    let step = tip(Rules::CLASSIC, "1234=1,0 3333=1,0", "3=1-1").unwrap();
    assert_eq!(step.reason, "Row 1 got only one black. The code is known to have a 3, which accounts for it.");
}

#[test]
fn a_count_that_the_grid_does_not_show_is_written_into_it() {
    let step = tip(Rules::CLASSIC, "1122=0,0", "12=0-0").unwrap();
    assert_eq!(grid(Rules::CLASSIC, &step.facts).iter().map(|slot| slot.digits()).collect::<Vec<_>>(), ["3456"; 4]);
}

#[test]
fn facts_that_the_clues_contradict_are_set_aside() {
    assert_eq!(tip(Rules::CLASSIC, "1122=0,0", "1:1 3=4-4 4=4-4"), tip(Rules::CLASSIC, "1122=0,0", ""));
}

#[test]
fn each_game_has_its_own_words() {
    assert_eq!(
        steps(Rules::BULLS_AND_COWS, "0128=0,0")[0].text(),
        "Row 1 got no bulls and no cows. Any digit that it shared with the code would have earned one. So the code has no 0, 1, 2 or 8."
    );
    assert_eq!(steps(Rules::CLASSIC.with_blanks(), "1100=0,0")[0].conclusion, "So the code has no 1s or blanks.");
}

#[test]
fn a_winning_row_is_the_whole_explanation_and_no_row_needs_none() {
    let won = steps(Rules::CLASSIC, "1122=0,0 3456=4,0");
    assert_eq!(
        won.iter().map(Step::text).collect::<Vec<_>>(),
        ["Row 2 got four blacks, one for every slot. So the code is 3456."]
    );
    assert_eq!(steps(Rules::CLASSIC, ""), []);
}

#[test]
fn contradictions_and_cancelling_are_reported() {
    let (rules, control) = (Rules::CLASSIC, Control::new());
    let wrong = clues(rules, "1122=0,0 1111=1,0 1133=0,0");
    assert_eq!(explain(rules, &wrong, &control), Err(SolverError::Contradiction { suspects: vec![1] }));
    assert_eq!(next_step(rules, &wrong, &[], &control), Err(SolverError::Contradiction { suspects: vec![1] }));
    control.cancel();
    assert_eq!(explain(rules, &wrong[..1], &control), Err(Cancelled.into()));
}

#[test]
fn only_facts_that_fit_the_rules_are_read() {
    for text in ["", "2", "0:1", "5:1", "2:", "2:7", "2:0", "=0-1", "12=2-1", "12=0-5", "12=1", "1:2:3", "é=0-0"] {
        assert!(Fact::parse(Rules::CLASSIC, text).is_err(), "{text}");
    }
    assert_eq!(Fact::parse(Rules::CLASSIC.with_blanks(), "4:021").unwrap().to_string(), "4:120");
}
