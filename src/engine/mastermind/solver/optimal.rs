//! The fewest guesses in total, by branch and bound.
//!
//! The total of a position is the sum, over its candidates, of the guesses that it takes to find each. A guess is
//! dropped as soon as lower bounds on its parts add up to the best total so far. Those bounds come in three grades,
//! each tried on all parts before the next: from the size alone, from one more guess, and from a full search.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::measure::{Cost, Measure};
use super::planes::{Planes, Query, Rated};
use super::position::{Bag, Position, reply_count};
use super::symmetry::Sieve;
use crate::engine::mastermind::{Code, Rules};
use crate::engine::{Cancelled, Control};

pub const MAX_CODES: usize = 1296;
pub const MAX_PEGS: usize = 4;

/// More than any total, with room to add to it.
const UNBOUNDED: Cost = Cost::MAX / 2;

pub struct Optimal<'a> {
    bags: &'a [Bag],
    control: &'a Control,
    /// By number of candidates, the total if every guess could be the secret and had every reply.
    floors: Vec<Cost>,
    known: HashMap<Box<[Code]>, Bound>,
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
        depths.take(rules.code_count() + 1).for_each(|depth| floors.push(floors[floors.len() - 1] + depth));
        Self { bags, control, floors, known: HashMap::new() }
    }

    /// Among the guesses with the least total, the first that can be the secret, or else the first.
    pub fn choose(&mut self, position: &Position) -> Result<Code, Cancelled> {
        let least = self.total(position, UNBOUNDED)?;
        let mut options = self.options(position, least + 1, false);
        options.sort_by_cached_key(|option| (!position.fits(option.guess), option.guess));
        for option in &options {
            if self.total_after(position, option.guess, least + 1)? == least {
                return Ok(option.guess);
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
        let mut options = self.options(position, below, false);
        options.sort_unstable();
        let mut best = below;
        for option in options {
            if option.cost.max(least) >= best {
                break;
            }
            best = best.min(self.total_after(position, option.guess, best)?);
        }
        self.known.insert(position.candidates.as_slice().into(), Bound { least: best, exact: best < below });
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
        if let Some(&bound) = self.known.get(position.candidates.as_slice()) {
            return bound;
        }
        let least = self.options(position, UNBOUNDED, true).iter().map(|option| option.cost).min().unwrap_or(0);
        // So low a bound leaves no part of three or more, and smaller parts always achieve their floor.
        let bound = Bound { least, exact: least <= 2 * size as Cost };
        self.known.insert(position.candidates.as_slice().into(), bound);
        bound
    }

    /// The guesses whose total may be under `below`, going by the sizes of their parts.
    /// With `best_only`, each one found lowers that limit.
    fn options(&self, position: &Position, mut below: Cost, best_only: bool) -> Vec<Rated> {
        let size = position.candidates.len() as Cost;
        let mut planes = Planes::new(position.rules.pegs(), &position.candidates);
        let sieve = Sieve::new(position);
        let (mut options, mut found) = (Vec::new(), Vec::new());
        // The guess itself costs every candidate one, but a candidate that it finds costs nothing more.
        let candidates = position.candidates.chunks(1).map(|guesses| (guesses, size - 1));
        let others = self.bags.iter().filter(|bag| sieve.keeps_any(bag)).map(|bag| (&bag.codes[..], size));
        for (guesses, spent) in candidates.chain(others) {
            if below <= spent + size {
                break;
            }
            planes.rate(Query { guesses, measure: Measure::Table(&self.floors), below: below - spent }, &mut found);
            for Rated { cost, guess } in found.drain(..) {
                if best_only {
                    below = below.min(cost + spent);
                } else if (spent == size && position.fits(guess)) || !sieve.keeps(guess) {
                    continue;
                }
                options.push(Rated { cost: cost + spent, guess });
            }
        }
        options
    }
}
