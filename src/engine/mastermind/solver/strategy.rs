use std::fmt;

use super::{SolverError, optimal};
use crate::engine::mastermind::Rules;

/// What makes a guess good. A guess divides the codes that fit into parts, one for each reply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// The smallest largest part.
    #[default]
    Knuth,
    /// The most parts.
    MostParts,
    /// The smallest sum of the parts' squares, which leaves the fewest codes on average.
    ExpectedSize,
    /// The fewest guesses in total over all secrets. It covers up to 2,401 codes and 4 pegs.
    Optimal,
    /// The most entropy, which gains the most bits on average.
    Entropy,
}

impl Strategy {
    pub(crate) const ALL: [Self; 5] = [Self::Knuth, Self::MostParts, Self::ExpectedSize, Self::Optimal, Self::Entropy];
    /// On the command line and in stored files.
    pub(crate) const NAMES: [&str; 5] = ["knuth", "most-parts", "expected-size", "optimal", "entropy"];

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|strategy| strategy.name() == name)
    }

    /// What it looks for in a guess.
    pub(crate) fn aim(self) -> &'static str {
        match self {
            Self::Knuth => "the smallest worst case",
            Self::MostParts => "the most different replies",
            Self::ExpectedSize => "the fewest codes left on average",
            Self::Optimal => "the fewest guesses on average",
            Self::Entropy => "the most information on average",
        }
    }

    /// Whether it can play under these rules.
    pub(crate) fn check(self, rules: Rules) -> Result<(), SolverError> {
        let too_large = rules.code_count() > optimal::MAX_CODES || rules.pegs() > optimal::MAX_PEGS;
        if self == Self::Optimal && too_large { Err(SolverError::TooLargeForOptimal(rules)) } else { Ok(()) }
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Knuth => "Knuth",
            Self::MostParts => "Most parts",
            Self::ExpectedSize => "Expected size",
            Self::Optimal => "Optimal",
            Self::Entropy => "Entropy",
        })
    }
}
