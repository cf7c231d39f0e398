//! The guess whose next reply is best by some measure.

use super::Choice;
use super::measure::{Cost, Measure};
use super::planes::{Planes, Query, Rated};
use super::position::{Bag, Position, reply_count};
use super::symmetry::Sieve;
use crate::engine::dice::Dice;
use crate::engine::mastermind::Code;
use crate::engine::{Cancelled, Control};

/// The most guesses in a sample, and the most words of planes that rating them may go through.
const SAMPLE_GUESSES: usize = 40_000;
const SAMPLE_WORDS: usize = 8_000_000;

pub fn best(position: &Position, bags: &[Bag], measure: Measure, control: &Control) -> Result<Choice, Cancelled> {
    let sieve = Sieve::new(position);
    let mut contest = Contest::new(position, measure, control);
    // Against few candidates, rating a guess is quicker than asking whether it is needed.
    let sift = contest.planes.words() > 2;
    let wanted = |&code: &Code| !sift || sieve.keeps(code);
    contest.enter_each(position.candidates.iter().copied().filter(wanted))?;
    contest.close_candidates();
    let mut sifted = Vec::new();
    for bag in bags.iter().filter(|bag| sieve.keeps_any(bag)) {
        if contest.is_decided_before(bag.codes[0]) {
            break;
        }
        if sift {
            sifted.clear();
            sifted.extend(bag.codes.iter().copied().filter(wanted));
        }
        contest.enter(if sift { &sifted } else { &bag.codes })?;
    }
    Ok(contest.choice())
}

/// The best of some guesses that fit and some that need not. The same position always draws the same sample.
pub fn best_of_sample(position: &Position, measure: Measure, control: &Control) -> Result<Choice, Cancelled> {
    let Position { rules, candidates, .. } = position;
    let sieve = Sieve::new(position);
    let mut contest = Contest::new(position, measure, control);
    let half = SAMPLE_GUESSES.min(SAMPLE_WORDS / contest.planes.words()) / 2;
    let sample = |draw: &mut dyn FnMut() -> Code| {
        let mut sample: Vec<_> = (0..half).map(|_| sieve.renamed(draw().pegs())).collect();
        sample.sort_unstable();
        sample.dedup();
        sample
    };
    let mut dice = Dice::seeded(0);
    if candidates.len() <= half {
        contest.enter_each(candidates.iter().copied())?;
    } else {
        contest.enter_each(sample(&mut || candidates[dice.below(candidates.len())]))?;
    }
    contest.close_candidates();
    contest
        .enter_each(sample(&mut || rules.random_code(&mut dice)).into_iter().filter(|&code| !position.fits(code)))?;
    Ok(contest.choice())
}

/// Keeps the best guess so far. The candidates go first, and any other guess has to beat the best of them outright.
struct Contest<'a> {
    planes: Planes,
    measure: Measure<'a>,
    control: &'a Control,
    /// No guess can cost less.
    floor: Cost,
    best: Rated,
    best_candidate: Option<Code>,
    found: Vec<Rated>,
}

impl<'a> Contest<'a> {
    fn new(Position { rules, candidates, .. }: &Position, measure: Measure<'a>, control: &'a Control) -> Self {
        Self {
            planes: Planes::new(rules.pegs(), candidates),
            measure,
            control,
            floor: measure.floor(candidates.len() as u32, reply_count(rules.pegs())),
            best: Rated { cost: Cost::MAX, guess: candidates[0] },
            best_candidate: None,
            found: Vec::new(),
        }
    }

    /// What a guess from `first` onwards must cost less than.
    fn limit(&self, first: Code) -> Cost {
        let can_win_a_tie = first < self.best.guess && self.best_candidate != Some(self.best.guess);
        self.best.cost.saturating_add(can_win_a_tie.into())
    }

    fn is_decided_before(&self, first: Code) -> bool {
        self.limit(first) <= self.floor
    }

    /// Rates guesses of one bag, given in order.
    fn enter(&mut self, guesses: &[Code]) -> Result<(), Cancelled> {
        let Some(&first) = guesses.first() else { return Ok(()) };
        self.planes.rate(Query { guesses, measure: self.measure, below: self.limit(first) }, &mut self.found);
        self.best = self.found.drain(..).fold(self.best, Rated::min);
        self.control.check()
    }

    /// Rates guesses of any bags, given in order.
    fn enter_each(&mut self, guesses: impl IntoIterator<Item = Code>) -> Result<(), Cancelled> {
        for guess in guesses {
            if self.is_decided_before(guess) {
                break;
            }
            self.enter(&[guess])?;
        }
        Ok(())
    }

    fn close_candidates(&mut self) {
        self.best_candidate = Some(self.best.guess);
    }

    fn choice(self) -> Choice {
        Choice { guess: self.best.guess, rival: self.best_candidate.filter(|&code| code != self.best.guess) }
    }
}
