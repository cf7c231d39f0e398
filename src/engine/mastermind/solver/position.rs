//! A point in a game as the solver sees it, and the guesses that it can choose from.

use std::collections::BTreeMap;

use super::symmetry::Symmetry;
use crate::engine::mastermind::{Clue, Code, Feedback, Peg, PegSet, Rules};

pub struct Position {
    pub rules: Rules,
    /// The codes that fit, in order.
    pub candidates: Vec<Code>,
    pub symmetry: Symmetry,
}

impl Position {
    pub fn after(rules: Rules, clues: &[Clue]) -> Self {
        let symmetry = clues.iter().fold(Symmetry::new(rules), |symmetry, clue| symmetry.after(clue.guess));
        Self { rules, candidates: rules.fitting(clues), symmetry }
    }

    /// With one or two codes left, every strategy plays the first.
    pub fn is_obvious(&self) -> bool {
        self.candidates.len() <= 2
    }

    pub fn fits(&self, code: Code) -> bool {
        self.candidates.binary_search(&code).is_ok()
    }

    /// The position after each reply to `guess`, except the winning one.
    pub fn outcomes(&self, guess: Code) -> Vec<Self> {
        let side = self.rules.pegs() + 1;
        let mut parts = vec![Vec::new(); side * side];
        for &code in self.candidates.iter().filter(|&&code| code != guess) {
            let Feedback { black, white } = code.score(guess);
            parts[usize::from(black) * side + usize::from(white)].push(code);
        }
        let symmetry = self.symmetry.after(guess);
        let outcome = |candidates| Self { rules: self.rules, candidates, symmetry: symmetry.clone() };
        parts.into_iter().filter(|part| !part.is_empty()).map(outcome).collect()
    }
}

/// How many different replies a row of this length can get, counting the winning one.
pub fn reply_count(pegs: usize) -> u32 {
    ((pegs + 1) * (pegs + 2) / 2 - 1) as u32
}

/// The codes that are rearrangements of each other, in order. They all find the same number of a secret's pegs.
#[derive(Clone, Debug)]
pub struct Bag {
    pub pegs: PegSet,
    pub codes: Vec<Code>,
}

impl Bag {
    /// Every code under these rules, with the bags in the order of their first codes.
    pub fn all(rules: Rules) -> Vec<Self> {
        let mut bags = BTreeMap::<_, Vec<_>>::new();
        for code in rules.fitting(&[]) {
            let mut pegs: Vec<Peg> = code.pegs().collect();
            pegs.sort_unstable();
            bags.entry(Code::from_pegs(pegs)).or_default().push(code);
        }
        bags.into_iter().map(|(first, codes)| Self { pegs: first.pegs().collect(), codes }).collect()
    }
}
