//! The guess whose next reply is best by some measure.

use super::ChosenGuess;
use super::bit_planes::{BitPlanes, Query, RatedGuess};
use super::measure::{Cost, Measure};
use super::position::{Bag, Position, reply_count};
use super::symmetry::SymmetryFilter;
use crate::engine::dice::Dice;
use crate::engine::mastermind::Code;
use crate::engine::{Cancelled, Control};

/// The most guesses in a sample, and the most words of planes that rating them may go through.
const SAMPLE_GUESSES: usize = 40_000;
const SAMPLE_WORDS: usize = 8_000_000;

pub fn best(position: &Position, bags: &[Bag], measure: Measure, control: &Control) -> Result<ChosenGuess, Cancelled> {
    let filter = SymmetryFilter::new(position);
    let mut best = BestGuess::new(position, measure, control);
    // Against few candidates, rating a guess is quicker than asking whether it is needed.
    let is_filtered = best.planes.words() > 2;
    let wanted = |&code: &Code| !is_filtered || filter.keeps(code);
    best.rate_each(position.candidates.iter().copied().filter(wanted))?;
    best.finish_candidates();
    if position.rules.is_hard() {
        return Ok(best.choice(true));
    }
    let mut filtered = Vec::new();
    for bag in bags.iter().filter(|bag| filter.keeps_any(bag)) {
        if best.is_decided_before(bag.codes[0]) {
            break;
        }
        if is_filtered {
            filtered.clear();
            filtered.extend(bag.codes.iter().copied().filter(wanted));
        }
        best.rate_bag(if is_filtered { &filtered } else { &bag.codes })?;
    }
    Ok(best.choice(true))
}

/// The best of some guesses that fit and some that need not. The same position always draws the same sample.
pub fn best_of_sample(position: &Position, measure: Measure, control: &Control) -> Result<ChosenGuess, Cancelled> {
    let Position { rules, candidates, .. } = position;
    let filter = SymmetryFilter::new(position);
    let mut best = BestGuess::new(position, measure, control);
    let half = SAMPLE_GUESSES.min(SAMPLE_WORDS / best.planes.words()) / 2;
    let sample = |draw: &mut dyn FnMut() -> Code| {
        let mut sample: Vec<_> = (0..half).map(|_| filter.renamed(draw().pegs())).collect();
        sample.sort_unstable();
        sample.dedup();
        sample
    };
    let mut dice = Dice::seeded(0);
    if candidates.len() <= half {
        best.rate_each(candidates.iter().copied())?;
    } else {
        best.rate_each(sample(&mut || candidates[dice.below(candidates.len())]))?;
    }
    best.finish_candidates();
    if rules.is_hard() {
        return Ok(best.choice(candidates.len() <= half));
    }
    best.rate_each(sample(&mut || rules.random_code(&mut dice)).into_iter().filter(|&code| !position.fits(code)))?;
    Ok(best.choice(false))
}

/// Keeps the best guess so far. The candidates go first, and any other guess has to beat the best of them outright.
struct BestGuess<'a> {
    planes: BitPlanes,
    measure: Measure<'a>,
    control: &'a Control,
    /// No guess can cost less.
    floor: Cost,
    best: RatedGuess,
    best_candidate: Option<Code>,
    found: Vec<RatedGuess>,
}

impl<'a> BestGuess<'a> {
    fn new(Position { rules, candidates, .. }: &Position, measure: Measure<'a>, control: &'a Control) -> Self {
        Self {
            planes: BitPlanes::new(rules.pegs(), candidates),
            measure,
            control,
            floor: measure.floor(candidates.len() as u32, reply_count(rules.pegs())),
            best: RatedGuess { cost: Cost::MAX, guess: candidates[0] },
            best_candidate: None,
            found: Vec::new(),
        }
    }

    /// To become the best, `first` or any later guess must cost less than this.
    fn limit(&self, first: Code) -> Cost {
        let can_win_a_tie = first < self.best.guess && self.best_candidate != Some(self.best.guess);
        self.best.cost.saturating_add(can_win_a_tie.into())
    }

    /// Whether no guess from `first` onwards can become the best.
    fn is_decided_before(&self, first: Code) -> bool {
        self.limit(first) <= self.floor
    }

    /// Rates guesses of one bag, given in order.
    fn rate_bag(&mut self, guesses: &[Code]) -> Result<(), Cancelled> {
        let Some(&first) = guesses.first() else { return Ok(()) };
        self.planes.rate(Query { guesses, measure: self.measure, below: self.limit(first) }, &mut self.found);
        self.best = self.found.drain(..).fold(self.best, RatedGuess::min);
        self.control.check()
    }

    /// Rates guesses of any bags, given in order.
    fn rate_each(&mut self, guesses: impl IntoIterator<Item = Code>) -> Result<(), Cancelled> {
        for guess in guesses {
            if self.is_decided_before(guess) {
                break;
            }
            self.rate_bag(&[guess])?;
        }
        Ok(())
    }

    fn finish_candidates(&mut self) {
        self.best_candidate = Some(self.best.guess);
    }

    fn choice(self, exact: bool) -> ChosenGuess {
        let guess = self.best.guess;
        ChosenGuess { guess, rival: self.best_candidate.filter(|&code| code != guess), exact }
    }
}
