//! Choosing guesses.
//!
//! `bit_planes` rates guesses against the codes that fit, and `symmetry` says which guesses need rating at all.
//! `greedy` looks one reply ahead with them, and `optimal` searches whole games.

mod analysis;
mod bit_planes;
mod entropy;
mod greedy;
mod measure;
mod optimal;
mod position;
mod strategy;
mod symmetry;
#[cfg(test)]
mod tests;

pub use analysis::Analysis;
pub use strategy::Strategy;

use self::measure::{Cost, Measure};
use self::optimal::Optimal;
use self::position::{Bag, Position};
use super::{Clue, ClueError, Code, CodeError, Feedback, Rules, Split};
use crate::engine::text::grouped;
use crate::engine::{Cancelled, Control};

/// Plays one strategy under one rule set.
///
/// Every legal code may be guessed. Among equally good guesses it takes one that can still be the secret, then the
/// first in order. Rule sets of up to 59,049 codes are searched in full; beyond that each move looks at a sample.
///
/// ```
/// use pegboard::engine::Control;
/// use pegboard::engine::mastermind::{Rules, Solver, Strategy};
///
/// let solver = Solver::new(Rules::CLASSIC, Strategy::Knuth)?;
/// let next = solver.next(&[Rules::CLASSIC.clue("1122=1,0")?], &Control::new())?;
/// assert_eq!((next.guess().to_string(), next.candidates(), next.worst_case()), ("1344".into(), 256, 44));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    rules: Rules,
    strategy: Strategy,
    /// Every code, unless there are too many to search.
    bags: Option<Vec<Bag>>,
    /// The cost of a part of each size. It is empty unless the strategy is entropy.
    entropy_costs: Vec<Cost>,
}

/// A guess that a [`Solver`] chose, and what its reply can tell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub(crate) split: Split,
    /// If the guess cannot be the secret, the best one that can. Optimal play names none.
    pub(crate) rival: Option<Split>,
    exact: bool,
}

impl Move {
    /// What a guess that cannot win has over every guess that can.
    pub(crate) fn merit(&self, strategy: Strategy) -> String {
        let Self { split, rival, .. } = self;
        match (rival, strategy) {
            (None, _) => "it saves more guesses later than any code that can".into(),
            (Some(rival), Strategy::MostParts) => {
                format!(
                    "it has {} different replies; a code that fits has {} at best",
                    split.parts.len(),
                    rival.parts.len()
                )
            }
            (Some(rival), Strategy::ExpectedSize) => {
                format!(
                    "it leaves {:.2} on average; a code that fits leaves {:.2} at best",
                    split.average(),
                    rival.average()
                )
            }
            (Some(rival), Strategy::Entropy) => format!("a code that fits tells {:.2} bits at best", rival.bits()),
            (Some(rival), _) => format!("even the best code that fits could leave {}", grouped(rival.worst_case())),
        }
    }

    /// The code to play.
    pub fn guess(&self) -> Code {
        self.split.guess
    }

    /// How many codes fit before this guess.
    pub fn candidates(&self) -> usize {
        self.split.candidates()
    }

    /// The most codes that any reply leaves.
    pub fn worst_case(&self) -> usize {
        self.split.worst_case()
    }

    /// False if only a sample of the guesses was looked at. The counts are exact either way.
    pub fn is_exact(&self) -> bool {
        self.exact
    }
}

/// Why a [`Solver`] has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolverError {
    /// No code fits all of the clues.
    #[error("no code fits all of these clues")]
    Contradiction {
        /// The index of each clue without which some code would fit.
        suspects: Vec<usize>,
    },
    /// The rules are too large for [`Strategy::Optimal`].
    #[error(
        "optimal play covers up to {} codes and {} pegs, and these rules have {} codes and {} pegs",
        grouped(optimal::MAX_CODES), optimal::MAX_PEGS, grouped(.0.code_count()), .0.pegs()
    )]
    TooLargeForOptimal(Rules),
    /// The rules are too large for [`Solver::analyze`].
    #[error("analysis covers up to {} codes, and these rules have {}", grouped(EXACT_CODES), grouped(.0.code_count()))]
    TooLargeToAnalyze(Rules),
    /// A code does not belong to the solver's rules.
    #[error(transparent)]
    Code(#[from] CodeError),
    /// A clue does not belong to the solver's rules.
    #[error(transparent)]
    Clue(#[from] ClueError),
    /// The work was cancelled.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// The most codes that are searched in full: five pegs of eight colours and the blank.
pub(super) const EXACT_CODES: usize = 59_049;

struct ChosenGuess {
    guess: Code,
    /// If `guess` cannot be the secret, the best guess that can.
    rival: Option<Code>,
    exact: bool,
}

impl ChosenGuess {
    fn unrivalled(guess: Code) -> Self {
        Self { guess, rival: None, exact: true }
    }
}

impl Solver {
    /// Fails if the strategy does not cover these rules.
    pub fn new(rules: Rules, strategy: Strategy) -> Result<Self, SolverError> {
        strategy.check(rules)?;
        let bags = (rules.code_count() <= EXACT_CODES).then(|| Bag::all(rules));
        let entropy_costs = if strategy == Strategy::Entropy { entropy::costs(rules.code_count() + 1) } else { vec![] };
        Ok(Self { rules, strategy, bags, entropy_costs })
    }

    /// The guess to play after these clues, whoever chose the guesses in them.
    pub fn next(&self, clues: &[Clue], control: &Control) -> Result<Move, SolverError> {
        self.next_with(clues, &mut self.optimal(control), control)
    }

    /// Every move of the game against `secret`, up to the winning one.
    pub fn solve(&self, secret: Code, control: &Control) -> Result<Vec<Move>, SolverError> {
        self.rules.admit(secret)?;
        self.play(|_, guess| secret.score(guess), control)
    }

    /// Every move against a codemaker who replies to each guess, given the rows before it.
    pub(super) fn play(
        &self,
        reply: impl Fn(&[Clue], Code) -> Feedback,
        control: &Control,
    ) -> Result<Vec<Move>, SolverError> {
        let (mut optimal, mut clues, mut moves) = (self.optimal(control), Vec::<Clue>::new(), Vec::new());
        while !clues.last().is_some_and(|clue| clue.wins()) {
            let next = self.next_with(&clues, &mut optimal, control)?;
            clues.push(Clue { guess: next.guess(), feedback: reply(&clues, next.guess()) });
            moves.push(next);
        }
        Ok(moves)
    }

    fn next_with(&self, clues: &[Clue], optimal: &mut Option<Optimal>, control: &Control) -> Result<Move, SolverError> {
        for clue in clues {
            self.rules.clue_of(clue.guess, clue.feedback)?;
        }
        let position = Position::after(self.rules, clues);
        if position.candidates.is_empty() {
            return Err(SolverError::Contradiction { suspects: self.rules.suspects(clues) });
        }
        let ChosenGuess { guess, rival, exact } = self.choose(&position, optimal, control)?;
        let split = |guess| Split::new(guess, &position.candidates);
        Ok(Move { split: split(guess), rival: rival.map(split), exact })
    }

    fn choose(
        &self,
        position: &Position,
        optimal: &mut Option<Optimal>,
        control: &Control,
    ) -> Result<ChosenGuess, Cancelled> {
        control.check()?;
        match (optimal, &self.bags) {
            _ if position.is_obvious() => Ok(ChosenGuess::unrivalled(position.candidates[0])),
            (Some(optimal), _) => Ok(ChosenGuess::unrivalled(optimal.choose(position)?)),
            (None, Some(bags)) => greedy::best(position, bags, self.measure(), control),
            (None, None) => greedy::best_of_sample(position, self.measure(), control),
        }
    }

    /// How the strategy rates a guess when it looks one reply ahead.
    fn measure(&self) -> Measure<'_> {
        match self.strategy {
            Strategy::Knuth => Measure::Largest,
            Strategy::MostParts | Strategy::Optimal => Measure::Surplus,
            Strategy::ExpectedSize => Measure::Squares,
            Strategy::Entropy => Measure::Table(&self.entropy_costs),
        }
    }

    /// The optimal search keeps what it learns from one move to the next.
    fn optimal<'a>(&'a self, control: &'a Control) -> Option<Optimal<'a>> {
        let bags = self.bags.as_ref().filter(|_| self.strategy == Strategy::Optimal)?;
        Some(Optimal::new(self.rules, bags, control))
    }
}
