//! Every game of a strategy, played at once as a tree.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::optimal::Optimal;
use super::position::Position;
use super::{Solver, SolverError};
use crate::engine::mastermind::Code;
use crate::engine::{Cancelled, Control};

/// A position with fewer candidates is not worth sharing between threads.
const WORTH_SHARING: usize = 64;

/// How a strategy does against every secret.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    first_guess: Code,
    distribution: Vec<usize>,
}

impl Analysis {
    /// The guess that opens every game.
    pub fn first_guess(&self) -> Code {
        self.first_guess
    }

    /// How many secrets are found in one guess, in two, and so on up to the longest game.
    pub fn distribution(&self) -> &[usize] {
        &self.distribution
    }

    /// The guesses of all games together.
    pub fn total(&self) -> usize {
        self.distribution.iter().zip(1..).map(|(games, guesses)| games * guesses).sum()
    }

    /// The guesses of an average game.
    pub fn average(&self) -> f64 {
        self.total() as f64 / self.distribution.iter().sum::<usize>() as f64
    }
}

impl Solver {
    /// Plays against every secret, opening with `first` if it is given. It covers up to 59,049 codes.
    ///
    /// The work is shared over rayon's current thread pool, whose size does not change the answer.
    pub fn analyze(&self, first: Option<Code>, control: &Control) -> Result<Analysis, SolverError> {
        if self.bags.is_none() {
            return Err(SolverError::TooLargeToAnalyze(self.rules));
        }
        let (start, mut optimal) = (Position::after(self.rules, &[]), self.optimal(control));
        let first_guess = match first {
            Some(first) => self.rules.admit(first)?,
            None => self.choose(&start, &mut optimal, control)?.guess,
        };
        let tree = GameTree { solver: self, control, found: AtomicUsize::new(0) };
        Ok(Analysis { first_guess, distribution: tree.games_after(&start, first_guess, &mut optimal)? })
    }
}

struct GameTree<'a> {
    solver: &'a Solver,
    control: &'a Control,
    /// The secrets found so far.
    found: AtomicUsize,
}

impl GameTree<'_> {
    /// How many of the candidates are found by `guess`, by the guess after it, and so on.
    fn games_after(
        &self,
        position: &Position,
        guess: Code,
        optimal: &mut Option<Optimal>,
    ) -> Result<Vec<usize>, Cancelled> {
        let games = |part: &Position, optimal: &mut Option<Optimal>| {
            self.games_after(part, self.solver.choose(part, optimal, self.control)?.guess, optimal)
        };
        let parts = position.outcomes(guess);
        let later: Result<Vec<_>, _> = if optimal.is_none() && position.candidates.len() >= WORTH_SHARING {
            parts.par_iter().with_max_len(1).map(|part| games(part, &mut None)).collect()
        } else {
            parts.iter().map(|part| games(part, optimal)).collect()
        };
        let mut distribution = vec![usize::from(position.fits(guess))];
        for part in later? {
            distribution.resize(distribution.len().max(part.len() + 1), 0);
            distribution[1..].iter_mut().zip(part).for_each(|(sum, games)| *sum += games);
        }
        let found = self.found.fetch_add(distribution[0], Relaxed);
        self.control.report(found as f32 / self.solver.rules.code_count() as f32);
        Ok(distribution)
    }
}
