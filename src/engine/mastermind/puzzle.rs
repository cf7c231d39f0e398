//! Puzzles: given rows that exactly one code fits, with no row to spare.
//!
//! A seed deals the same puzzle for ever, so nothing here may change how the dice are used or which rows are kept.

use super::deduction::{self, Tier};
use super::{Clue, Code, Rules};
use crate::engine::dice::Dice;
use crate::engine::grade::Grade;
use crate::engine::{Cancelled, Control};

pub fn grade_title(grade: Grade) -> &'static str {
    match grade {
        Grade::One => "Single rows",
        Grade::Two => "Comparing rows",
        Grade::Three => "What if",
    }
}

pub fn grade_description(grade: Grade) -> &'static str {
    match grade {
        Grade::One => "Each step reads one row.",
        Grade::Two => "You will need to compare two rows.",
        Grade::Three => "You will need to ask \"what if\".",
    }
}

/// False for the few tiny rule sets that have no puzzle of this grade.
pub fn has_puzzles(grade: Grade, rules: Rules) -> bool {
    match (rules.pegs(), rules.palette().len(), rules.repeats()) {
        (2, 2, _) | (2 | 3, 3, false) => grade == Grade::One,
        (2, 3, true) | (3, 2, true) => grade != Grade::Three,
        (3, 4, false) => grade != Grade::Two,
        _ => true,
    }
}

fn tier(grade: Grade) -> Tier {
    match grade {
        Grade::One => Tier::SingleRows,
        Grade::Two => Tier::PairsOfRows,
        Grade::Three => Tier::OneShortCase,
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub clues: Vec<Clue>,
    pub secret: Code,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PuzzleError {
    #[error("these rules ({rules}) are too small for a puzzle of grade {grade}: take grade 1, or a larger game")]
    TooSmall { rules: Rules, grade: Grade },
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// Draws sets of rows until one has this grade.
pub fn deal(rules: Rules, grade: Grade, seed: u64, control: &Control) -> Result<Puzzle, PuzzleError> {
    if !has_puzzles(grade, rules) {
        return Err(PuzzleError::TooSmall { rules, grade });
    }
    let mut dice = Dice::keyed(seed, &format!("mastermind puzzle {grade}"));
    loop {
        control.check()?;
        let puzzle = Puzzle::random(rules, &mut dice);
        if puzzle.clues.len() < rules.guesses_allowed() && puzzle.has_grade(rules, grade) {
            return Ok(puzzle);
        }
    }
}

impl Puzzle {
    /// Adds random rows until one code fits, then drops those that are spare.
    fn random(rules: Rules, dice: &mut Dice) -> Self {
        let secret = rules.random_code(dice);
        let mut clues = Vec::new();
        while !rules.has_one_fit(&clues) {
            let guess = rules.random_code(dice);
            if guess != secret {
                clues.push(Clue { guess, feedback: secret.score(guess) });
            }
        }
        for index in (0..clues.len()).rev() {
            let clue = clues.remove(index);
            if !rules.has_one_fit(&clues) {
                clues.insert(index, clue);
            }
        }
        Self { clues, secret }
    }

    fn has_grade(&self, rules: Rules, grade: Grade) -> bool {
        let solves = |grade: Grade| deduction::solves(rules, &self.clues, self.secret, tier(grade));
        !grade.easier().is_some_and(solves) && solves(grade)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::mastermind::deduction::tests::{every_rule_set, follow_tips};
    use crate::engine::mastermind::deduction::{Step, Technique, explain};

    fn dealt(rules: Rules, grade: Grade, seed: u64) -> Puzzle {
        deal(rules, grade, seed, &Control::new()).unwrap()
    }

    fn hardest(steps: &[Step]) -> Option<Grade> {
        let grade = |step: &Step| match step.rows.len() {
            _ if step.technique == Technique::Cases => Grade::Three,
            2 => Grade::Two,
            _ => Grade::One,
        };
        steps.iter().map(grade).max()
    }

    fn check_puzzle(rules: Rules, grade: Grade, seed: u64) {
        let (Puzzle { clues, secret }, case) =
            (dealt(rules, grade, seed), format!("{rules}, grade {grade}, seed {seed}"));
        assert_eq!(rules.fitting(&clues), [secret], "{case}");
        assert!(clues.len() < rules.guesses_allowed() && !clues.iter().any(|clue| clue.wins()), "{case}");
        for row in 0..clues.len() {
            assert!(rules.fitting(&[&clues[..row], &clues[row + 1..]].concat()).len() > 1, "{case}: a row is spare");
        }
        assert_eq!(hardest(&explain(rules, &clues, &Control::new()).unwrap().steps), Some(grade), "{case}");
        assert_eq!(hardest(&follow_tips(rules, &clues, Vec::new())), Some(grade), "{case}");
    }

    #[test]
    fn every_rule_set_deals_fair_puzzles_of_the_grades_that_it_has() {
        for rules in every_rule_set() {
            for grade in Grade::ALL.into_iter().filter(|&grade| has_puzzles(grade, rules)) {
                check_puzzle(rules, grade, 1);
            }
        }
    }

    #[test]
    fn the_usual_rules_deal_fair_puzzles_from_many_seeds() {
        for rules in [Rules::CLASSIC, Rules::BULLS_AND_COWS] {
            for (seed, grade) in (0..90).zip(Grade::ALL.into_iter().cycle()) {
                check_puzzle(rules, grade, seed);
            }
        }
    }

    /// Every set of rows that leaves one code and has none to spare, grown from `clues` with `rest`.
    fn all_puzzles(rules: Rules, secret: Code, clues: &[Clue], rest: &[Clue]) -> Vec<Puzzle> {
        let fits = rules.fitting(clues).len();
        let is_spare = |row| rules.fitting(&[&clues[..row], &clues[row + 1..]].concat()).len() == fits;
        if (0..clues.len()).any(is_spare) {
            return Vec::new();
        }
        if fits == 1 {
            return vec![Puzzle { clues: clues.to_vec(), secret }];
        }
        (0..rest.len())
            .flat_map(|next| all_puzzles(rules, secret, &[clues, &[rest[next]]].concat(), &rest[next + 1..]))
            .collect()
    }

    #[test]
    fn a_grade_is_refused_only_where_no_puzzle_has_it() {
        let mut refusals = 0;
        for rules in every_rule_set() {
            for grade in Grade::ALL.into_iter().filter(|&grade| !has_puzzles(grade, rules)) {
                assert_eq!(deal(rules, grade, 0, &Control::new()), Err(PuzzleError::TooSmall { rules, grade }));
                for secret in rules.fitting(&[]) {
                    let guesses = rules.fitting(&[]).into_iter().filter(|&guess| guess != secret);
                    let rows: Vec<_> = guesses.map(|guess| Clue { guess, feedback: secret.score(guess) }).collect();
                    assert!(
                        !all_puzzles(rules, secret, &[], &rows).iter().any(|puzzle| puzzle.has_grade(rules, grade)),
                        "{rules}, grade {grade}"
                    );
                }
                refusals += 1;
            }
        }
        assert_eq!(refusals, 17);
    }

    #[test]
    fn a_seed_deals_the_same_puzzle_for_ever() {
        let written = |rules, grade, seed| {
            dealt(rules, grade, seed).clues.iter().map(Clue::to_string).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(
            Grade::ALL.map(|grade| written(Rules::CLASSIC, grade, 5)),
            ["1346=0,2 1462=3,0 3255=0,1 6242=1,2", "3564=0,3 1346=0,2 2156=1,1 3123=0,2", "5256=1,3 6234=1,1"]
        );
        // A change to what any technique can show is likely to move one of these secrets.
        let rule_sets = [
            Rules::CLASSIC,
            Rules::BULLS_AND_COWS,
            Rules::new(5, 8).unwrap(),
            Rules::chosen(5, 5, false, true).unwrap(),
        ];
        let sums = rule_sets.map(|rules| {
            let secrets =
                (0..300).zip(Grade::ALL.into_iter().cycle()).map(|(seed, grade)| dealt(rules, grade, seed).secret);
            secrets.map(|secret| secret.to_string().parse::<u64>().unwrap()).sum::<u64>()
        });
        assert_eq!(sums, [1_173_493, 1_502_108, 15_629_500, 8_119_414]);
    }

    #[test]
    fn dealing_can_be_cancelled() {
        let control = Control::new();
        control.cancel();
        assert_eq!(deal(Rules::CLASSIC, Grade::One, 0, &control), Err(Cancelled.into()));
    }
}
