//! The fewest guesses in total, by branch and bound.
//!
//! The total of a position is the sum, over its candidates, of the guesses that it takes to find each. A guess is
//! dropped as soon as lower bounds on its parts add up to the best total so far. Those bounds come in three grades,
//! each tried on all parts before the next: from the size alone, from one more guess, and from a full search.

use std::cmp::Reverse;

use hashbrown::HashMap;

use super::bit_planes::{BitPlanes, Query, RatedGuess};
use super::measure::{Cost, Measure};
use super::position::{Bag, Position, reply_count};
use super::symmetry::SymmetryFilter;
use crate::engine::mastermind::{Code, Rules};
use crate::engine::{Cancelled, Control};

/// Four pegs of seven colours, which take seconds.
pub const MAX_CODES: usize = 2401;
pub const MAX_PEGS: usize = 4;

/// More than any total, with room to add to it.
const UNBOUNDED: Cost = Cost::MAX / 2;

pub struct Optimal<'a> {
    bags: &'a [Bag],
    control: &'a Control,
    /// A lower bound for each number of candidates: the total if every guess could win and could get every reply.
    floors: Vec<Cost>,
    bounds: HashMap<Box<[Code]>, Bound>,
}

/// A position's total is at least `least`.
#[derive(Clone, Copy)]
struct Bound {
    least: Cost,
    exact: bool,
}

impl<'a> Optimal<'a> {
    pub fn new(rules: Rules, bags: &'a [Bag], control: &'a Control) -> Self {
        let branches = reply_count(rules.pegs()) as usize - 1;
        let depths = (0..).flat_map(|level| std::iter::repeat_n(Cost::from(level) + 1, branches.pow(level)));
        let mut floors = vec![0];
        for depth in depths.take(rules.code_count() + 1) {
            floors.push(floors[floors.len() - 1] + depth);
        }
        // Hard mode allows no guess but the candidates.
        let bags = if rules.is_hard() { &[] } else { bags };
        Self { bags, control, floors, bounds: HashMap::new() }
    }

    /// Among the guesses with the least total, the first that can be the secret, or else the first.
    pub fn choose(&mut self, position: &Position) -> Result<Code, Cancelled> {
        let least = self.total(position, UNBOUNDED)?;
        let mut promising = self.promising_guesses(position, least + 1, false);
        promising.sort_by_cached_key(|rated| (!position.fits(rated.guess), rated.guess));
        for rated in &promising {
            if self.total_after(position, rated.guess, least + 1)? == least {
                return Ok(rated.guess);
            }
        }
        unreachable!("some guess achieved the least total")
    }

    /// The least total if it is under `below`. Otherwise a lower bound that is not.
    fn total(&mut self, position: &Position, below: Cost) -> Result<Cost, Cancelled> {
        let Bound { least, exact } = self.look_ahead(position);
        if exact || least >= below {
            return Ok(least);
        }
        self.control.check()?;
        let mut promising = self.promising_guesses(position, below, false);
        promising.sort_unstable();
        let mut best = below;
        let is_opening = position.candidates.len() == position.rules.code_count();
        for (tried, rated) in promising.iter().enumerate() {
            if rated.cost.max(least) >= best {
                break;
            }
            if is_opening {
                self.control.report(tried as f32 / promising.len() as f32);
            }
            best = best.min(self.total_after(position, rated.guess, best)?);
        }
        self.bounds.insert(position.candidates.as_slice().into(), Bound { least: best, exact: best < below });
        Ok(best)
    }

    /// Like [`Self::total`], with the first guess given.
    fn total_after(&mut self, position: &Position, guess: Code, below: Cost) -> Result<Cost, Cancelled> {
        let mut parts = position.outcomes(guess);
        if parts.iter().any(|part| part.candidates.len() == position.candidates.len()) {
            return Ok(UNBOUNDED);
        }
        parts.sort_by_key(|part| Reverse(part.candidates.len()));
        let mut bounds: Vec<_> = parts.iter().map(|part| self.floors[part.candidates.len()]).collect();
        let mut total = position.candidates.len() as Cost + bounds.iter().sum::<Cost>();
        for search in [false, true] {
            for (part, bound) in parts.iter().zip(&mut bounds) {
                if total >= below {
                    return Ok(total);
                }
                let others = total - *bound;
                *bound = if search { self.total(part, below - others)? } else { self.look_ahead(part).least };
                total = others + *bound;
            }
        }
        Ok(total)
    }

    /// What is known about a position, which is at least what its best next guess promises.
    fn look_ahead(&mut self, position: &Position) -> Bound {
        let size = position.candidates.len();
        if position.is_obvious() {
            return Bound { least: self.floors[size], exact: true };
        }
        if let Some(&bound) = self.bounds.get(position.candidates.as_slice()) {
            return bound;
        }
        let least = self.promising_guesses(position, UNBOUNDED, true).iter().map(|rated| rated.cost).min().unwrap_or(0);
        // So low a bound leaves no part of three or more, and smaller parts always achieve their floor.
        let bound = Bound { least, exact: least <= 2 * size as Cost };
        self.bounds.insert(position.candidates.as_slice().into(), bound);
        bound
    }

    /// The guesses whose total may be under `below`, going by the sizes of their parts.
    /// With `best_only`, each one found lowers that limit.
    fn promising_guesses(&self, position: &Position, mut below: Cost, best_only: bool) -> Vec<RatedGuess> {
        let size = position.candidates.len() as Cost;
        let mut planes = BitPlanes::new(position.rules.pegs(), &position.candidates);
        let filter = SymmetryFilter::new(position);
        let (mut promising, mut found) = (Vec::new(), Vec::new());
        // The guess itself costs every candidate one, but a candidate that it finds costs nothing more.
        let candidates = position.candidates.chunks(1).map(|guesses| (guesses, size - 1));
        let others = self.bags.iter().filter(|bag| filter.keeps_any(bag)).map(|bag| (&bag.codes[..], size));
        for (guesses, spent) in candidates.chain(others) {
            if below <= spent + size {
                break;
            }
            planes.rate(Query { guesses, measure: Measure::Table(&self.floors), below: below - spent }, &mut found);
            for RatedGuess { cost, guess } in found.drain(..) {
                if best_only {
                    below = below.min(cost + spent);
                } else if (spent == size && position.fits(guess)) || !filter.keeps(guess) {
                    continue;
                }
                promising.push(RatedGuess { cost: cost + spent, guess });
            }
        }
        promising
    }
}
