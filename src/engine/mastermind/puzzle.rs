//! Puzzles: given rows that exactly one code fits, with no row to spare.
//!
//! A seed deals the same puzzle for ever, so nothing here may change how the dice are used or which rows are kept.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::deduction::{self, Tier};
use super::{Clue, Code, Rules};
use crate::engine::dice::Dice;
use crate::engine::{Cancelled, Control};

/// The hardest kind of reasoning that a puzzle needs. It is stored and printed as its number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub enum Grade {
    #[default]
    One = 1,
    Two,
    Three,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a puzzle's grade is 1, 2 or 3, not {0}")]
pub struct GradeError(u8);

impl Grade {
    pub const ALL: [Self; 3] = [Self::One, Self::Two, Self::Three];

    pub fn number(self) -> u8 {
        self as u8
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::One => "Single rows",
            Self::Two => "Comparing rows",
            Self::Three => "What if",
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::One => "Each step reads one row.",
            Self::Two => "You will need to compare two rows.",
            Self::Three => "You will need to ask \"what if\".",
        }
    }

    /// False for the few tiny rule sets that have no puzzle of this grade.
    pub fn exists_under(self, rules: Rules) -> bool {
        match (rules.pegs(), rules.palette().len(), rules.repeats()) {
            (2, 2, _) | (2 | 3, 3, false) => self == Self::One,
            (2, 3, true) | (3, 2, true) => self != Self::Three,
            (3, 4, false) => self != Self::Two,
            _ => true,
        }
    }

    fn tier(self) -> Tier {
        match self {
            Self::One => Tier::SingleRows,
            Self::Two => Tier::PairsOfRows,
            Self::Three => Tier::OneShortCase,
        }
    }

    fn easier(self) -> Option<Self> {
        Self::try_from(self.number() - 1).ok()
    }
}

impl TryFrom<u8> for Grade {
    type Error = GradeError;

    fn try_from(number: u8) -> Result<Self, GradeError> {
        Self::ALL.into_iter().find(|grade| grade.number() == number).ok_or(GradeError(number))
    }
}

impl From<Grade> for u8 {
    fn from(grade: Grade) -> Self {
        grade.number()
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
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
    if !grade.exists_under(rules) {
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
        let solves = |grade: Grade| deduction::solves(rules, &self.clues, self.secret, grade.tier());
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
            for grade in Grade::ALL.into_iter().filter(|grade| grade.exists_under(rules)) {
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
            for grade in Grade::ALL.into_iter().filter(|grade| !grade.exists_under(rules)) {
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
