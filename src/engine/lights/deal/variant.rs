//! Dealing under rules that are not the classic ones.

use std::iter;

use super::DealError;
use crate::engine::dice::Dice;
use crate::engine::lights::solver::modular::Solutions;
use crate::engine::lights::{Cell, Effort, Grid, GridSolution, Rules};
use crate::engine::{Cancelled, Control};

/// What a search costs besides its own work, for each key.
const WORK_PER_KEY: u64 = 1 << 11;

/// Presses that number `par`, and for which no shorter solution is known.
pub fn shortest_solution(rules: &Rules, par: usize, seed: u64, control: &Control) -> Result<GridSolution, DealError> {
    if par == 0 {
        return Err(DealError::Solved);
    }
    let (dice, quiet) = (&mut Dice::keyed(seed, "lights, a variant"), Solutions::quiet(rules));
    let climber = Climber { quiet: &quiet, control };
    let (optional, last) = (quiet.optional_keys(), rules.states().last());
    // Over all solutions, an optional key has each count equally often, and the shortest is at most the average.
    let ceiling = (2 * rules.key_count() - optional.len()) * usize::from(last) / 2;
    let mut found = climber.climb(Grid::dark(rules), if par <= ceiling { par } else { 0 }, dice)?;
    if found.presses.total() < par {
        // With dice of its own, the last resort reaches the same par for every seed: what it offers can be had.
        let own_dice = &mut Dice::keyed(0, "lights, the longest");
        let fixed = rules.keys().filter(|key| !optional.contains(key)).map(|key| (key, last));
        found = climber.climb(Grid::of_digits(rules, fixed), ceiling, own_dice)?;
    }
    let (shape, largest) = (rules.shape(), found.presses.total());
    if largest >= par {
        Ok(GridSolution {
            presses: pick(rules, found.presses.each_press().collect(), par, dice),
            minimal: found.minimal,
        })
    } else if largest == ceiling {
        Err(DealError::Impossible { shape, par, largest })
    } else {
        Err(DealError::NotFound { shape, par, largest })
    }
}

struct Climber<'a> {
    quiet: &'a Solutions,
    control: &'a Control,
}

impl Climber<'_> {
    /// Adds presses to `start`, which is a shortest solution, until it is `par` long and still shortest. If the work
    /// runs out first, returns the longest such that it met.
    fn climb(&self, start: Grid, par: usize, dice: &mut Dice) -> Result<GridSolution, Cancelled> {
        let (rules, most_work) = (start.rules().clone(), Effort::Brief.work());
        let (mut longest, mut work) = (GridSolution { presses: start.clone(), minimal: true }, 0);
        let mut current = start;
        while longest.presses.total() < par && work < 2 * most_work {
            self.control.check()?;
            self.control.report(work as f32 / (2 * most_work) as f32);
            let spare = |key| iter::repeat_n(key, (rules.states().last() - current.get(key)).into());
            // Many presses at once get near quickly, and a few at a time find the last ones.
            let missing = par - current.total();
            let count = if work == 0 { missing } else { 1 + dice.below(missing) };
            let trial = pick(&rules, rules.keys().flat_map(spare).collect(), count, dice).plus(&current);
            let mut found = self.quiet.like(&trial).shortest(1, Effort::Instant.work(), &self.control.quiet())?;
            work += found.work + WORK_PER_KEY * rules.key_count() as u64;
            if !found.is_proven && found.solutions[0].total() == par {
                found = self.quiet.like(&found.solutions[0]).shortest(1, most_work / 4, &self.control.quiet())?;
                work += found.work / 4;
            }
            let shortest = found.solutions.swap_remove(0);
            if shortest.total() > longest.presses.total() {
                longest = GridSolution { presses: shortest.clone(), minimal: found.is_proven };
            }
            // A small step back now and then leads out of a dead end.
            if shortest.total() + usize::from(dice.below(8) == 0) >= current.total() {
                current = shortest;
            }
        }
        Ok(longest)
    }
}

/// `count` of these presses, at random.
fn pick(rules: &Rules, mut presses: Vec<Cell>, count: usize, dice: &mut Dice) -> Grid {
    dice.shuffle(&mut presses);
    Grid::of(rules, presses.into_iter().take(count))
}

/// Each key by the throw of a die.
pub fn scatter(rules: &Rules, dice: &mut Dice) -> Grid {
    Grid::of_digits(rules, rules.keys().map(|key| (key, dice.below(rules.states().count().into()) as u8)))
}

/// The pars of a few random solvable boards: as many as can be had between two keys, and at least one.
pub fn sample_pars(rules: &Rules, dice: &mut Dice) -> Vec<usize> {
    let (quiet, most_work) = (Solutions::quiet(rules), Effort::Instant.work());
    let (mut pars, mut work) = (Vec::new(), 0);
    while work < most_work / 8
        && let Ok(found) = quiet.like(&scatter(rules, dice)).shortest(1, most_work, &Control::new())
    {
        pars.push(found.solutions[0].total());
        work += found.work + WORK_PER_KEY * rules.key_count() as u64;
    }
    pars
}
