//! A played game, judged guess by guess. `docs/mastermind.md` defines the figures.

mod luck;
mod skill;
#[cfg(test)]
mod tests;
mod words;

pub use skill::{Criterion, Verdict};

use super::{Clue, Code, Move, Rules, Solver, SolverError, Split, Strategy, devious};
use crate::engine::Control;

/// The most codes that a row lists as remaining.
pub const FEW_CODES: usize = 12;

/// Who gave the replies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Codemaker {
    Secret(Code),
    Devious,
    /// A person typed the replies, and the secret never came out.
    Unknown,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    pub rows: Vec<ReviewedRow>,
    /// From 0 to 100, and 100 only if every guess was the best.
    pub skill: u8,
    /// From 0 to 100, and 50 on average. There is none against the devious codemaker.
    pub luck: Option<u8>,
    /// The guesses that Knuth's method takes against the same codemaker, under the same rules.
    pub knuth: Option<usize>,
    /// False if some best guess, or one of Knuth's, is only the best of a sample.
    pub is_exact: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ReviewedRow {
    pub clue: Clue,
    /// The codes that fitted before the guess.
    pub candidates: usize,
    /// The codes that fitted after its reply. After a win that is one: the secret.
    pub left: usize,
    /// The codes left on average, where a win leaves none.
    pub expected: f64,
    pub best_expected: f64,
    /// A guess that reaches `best_expected`: the one played if it does, and one that fits if any does.
    pub best: Code,
    pub worst_case: usize,
    pub best_worst_case: usize,
    /// A guess that reaches `best_worst_case`.
    pub safest: Code,
    /// The entropy of the reply.
    pub bits: f64,
    /// What the actual reply told.
    pub bits_gained: f64,
    /// The index of each earlier row that rules the guess out.
    pub breaks: Vec<usize>,
    /// The index of the first earlier row with the same guess.
    pub repeats: Option<usize>,
    /// What the verdict and the skill go by.
    pub criterion: Criterion,
    pub verdict: Verdict,
    pub skill: u8,
    /// The percentage of the candidates that would have left more codes, with half of those that leave as many.
    pub luck: Option<u8>,
    /// The codes left after the reply, unless there are more than [`FEW_CODES`].
    pub remaining: Vec<Code>,
    /// False if `best` and `safest` come from a sample.
    pub is_exact: bool,
}

impl Review {
    /// Fails if the clues contradict each other or the secret.
    pub fn of(rules: Rules, clues: &[Clue], codemaker: Codemaker, control: &Control) -> Result<Self, SolverError> {
        check(rules, clues, codemaker)?;
        let judge = Judge {
            rules,
            criterion: if codemaker == Codemaker::Devious { Criterion::WorstCase } else { Criterion::Expected },
            by_average: Solver::new(rules, Strategy::ExpectedSize)?,
            knuth: Solver::new(rules, Strategy::Knuth)?,
            control,
        };
        let (mut rows, mut game_luck) = (Vec::new(), luck::EVEN);
        let mut candidates = rules.fitting(&[]);
        for (index, &clue) in clues.iter().enumerate() {
            let played = Split::new(clue.guess, &candidates);
            candidates.retain(|&code| clue.allows(code));
            rows.push(judge.row(&clues[..index], clue, &played, &candidates)?);
            game_luck = luck::after(game_luck, &played, clue.feedback);
            control.report(rows.len() as f32 / (clues.len() + 1) as f32);
        }
        let knuth = judge.knuths_game(codemaker)?;
        Ok(Self {
            skill: skill::of_game(&rows),
            luck: (codemaker != Codemaker::Devious).then_some(game_luck.round() as u8),
            knuth: knuth.as_ref().map(Vec::len),
            is_exact: rows.iter().all(|row| row.is_exact) && knuth.iter().flatten().all(Move::is_exact),
            rows,
        })
    }
}

fn check(rules: Rules, clues: &[Clue], codemaker: Codemaker) -> Result<(), SolverError> {
    for clue in clues {
        rules.clue_of(clue.guess, clue.feedback)?;
    }
    if let Codemaker::Secret(secret) = codemaker {
        rules.admit(secret)?;
        let suspects: Vec<_> = (0..clues.len()).filter(|&row| !clues[row].allows(secret)).collect();
        if !suspects.is_empty() {
            return Err(SolverError::Contradiction { suspects });
        }
    }
    if rules.any_fits(clues) { Ok(()) } else { Err(SolverError::Contradiction { suspects: rules.suspects(clues) }) }
}

struct Judge<'a> {
    rules: Rules,
    criterion: Criterion,
    /// Sums of squares differ by two or more, so its preference for a guess that fits is exactly that a win leaves none.
    by_average: Solver,
    knuth: Solver,
    control: &'a Control,
}

impl Judge<'_> {
    fn row(&self, earlier: &[Clue], clue: Clue, played: &Split, left: &[Code]) -> Result<ReviewedRow, SolverError> {
        let (by_average, knuth) =
            (self.by_average.next(earlier, self.control)?, self.knuth.next(earlier, self.control)?);
        // The player's guess goes first: it may equal the solver's, or beat a sample.
        let best_by = |criterion: Criterion, found| std::cmp::min_by_key(played, found, |split| criterion.cost(split));
        let (best, safest) =
            (best_by(Criterion::Expected, &by_average.split), best_by(Criterion::WorstCase, &knuth.split));
        let (verdict, skill) =
            self.criterion.judge(played, if self.criterion == Criterion::Expected { best } else { safest });
        Ok(ReviewedRow {
            clue,
            candidates: played.candidates(),
            left: left.len(),
            expected: played.expected(),
            best_expected: best.expected(),
            best: best.guess,
            worst_case: played.worst_case(),
            best_worst_case: safest.worst_case(),
            safest: safest.guess,
            bits: played.bits(),
            bits_gained: (played.candidates() as f64 / left.len() as f64).log2(),
            breaks: (0..earlier.len()).filter(|&row| !earlier[row].allows(clue.guess)).collect(),
            repeats: earlier.iter().position(|row| row.guess == clue.guess),
            criterion: self.criterion,
            verdict,
            skill,
            luck: (self.criterion == Criterion::Expected).then(|| luck::of_reply(played, clue.feedback)),
            remaining: if left.len() <= FEW_CODES { left.to_vec() } else { Vec::new() },
            is_exact: by_average.is_exact() && knuth.is_exact(),
        })
    }

    fn knuths_game(&self, codemaker: Codemaker) -> Result<Option<Vec<Move>>, SolverError> {
        let game = match codemaker {
            Codemaker::Secret(secret) => self.knuth.solve(secret, self.control)?,
            Codemaker::Devious => {
                self.knuth.play(|clues, guess| devious::reply(self.rules, clues, guess), self.control)?
            }
            Codemaker::Unknown => return Ok(None),
        };
        Ok(Some(game))
    }
}
