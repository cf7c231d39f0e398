//! Dealing under rules that are not the classic ones.

use std::iter;

use super::DealError;
use crate::engine::dice::Dice;
use crate::engine::lights::solver::modular::Solutions;
use crate::engine::lights::{Cell, Effort, Grid, GridSolution, Rules};
use crate::engine::{Cancelled, Control};

/// What it costs to prepare for one search, in the search's own units.
fn overhead(rules: &Rules) -> u64 {
    (1 << 16) + (1 << 11) * rules.key_count() as u64
}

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
    let mut found = climber.climb(Grid::dark(rules), par, if par <= ceiling { par } else { 0 }, dice)?;
    if found.presses.total() < par {
        // With dice of its own, the last resort reaches the same par for every seed: what it offers can be had.
        let own_dice = &mut Dice::keyed(0, "lights, the longest");
        let fixed = rules.keys().filter(|key| !optional.contains(key)).map(|key| (key, last));
        found = climber.climb(Grid::of_digits(rules, fixed), ceiling, par.min(ceiling), own_dice)?;
    }
    let (shape, largest) = (rules.shape(), found.presses.total());
    if largest >= par {
        Ok(GridSolution {
            presses: pick(rules, found.presses.each_press().collect(), par, dice),
            minimal: found.minimal,
        })
    } else if largest == ceiling && found.minimal {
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
    /// Adds presses to `start`, which is a shortest solution, to make it `par` long and still shortest. Returns the
    /// first such that is long `enough`, or when the work runs out, the longest that it met.
    fn climb(&self, start: Grid, par: usize, enough: usize, dice: &mut Dice) -> Result<GridSolution, Cancelled> {
        let (rules, most_work) = (start.rules().clone(), Effort::Brief.work());
        let (mut longest, mut work) = (GridSolution { presses: start.clone(), minimal: true }, 0);
        let mut current = start;
        while longest.presses.total() < enough && work < most_work {
            self.control.check()?;
            self.control.report(work as f32 / most_work as f32);
            let spare = |key| iter::repeat_n(key, (rules.states().last() - current.get(key)).into());
            // Many presses at once get near quickly, and a few at a time find the last ones.
            let missing = par - current.total();
            let count = if work == 0 { missing } else { 1 + dice.below(missing) };
            let trial = pick(&rules, rules.keys().flat_map(spare).collect(), count, dice).plus(&current);
            let mut found = self.quiet.like(&trial).shortest(1, Effort::Slight.work(), &self.control.quiet())?;
            work += found.work + overhead(&rules);
            // A likely board is worth a longer search, which may prove its par.
            if !found.is_proven && found.solutions[0].total() == par {
                found = self.quiet.like(&found.solutions[0]).shortest(1, most_work, &self.control.quiet())?;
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
    let (quiet, most_work) = (Solutions::quiet(rules), Effort::Slight.work());
    let (mut pars, mut work) = (Vec::new(), 0);
    while work < most_work / 8
        && let Ok(found) = quiet.like(&scatter(rules, dice)).shortest(1, most_work, &Control::new())
    {
        pars.push(found.solutions[0].total());
        work += found.work + overhead(rules);
    }
    pars
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::lights::rules::assorted_rules;
    use crate::engine::lights::{Difficulty, Edges, GridSolutions, Reach, Shape, States, deal_game};

    fn three_states(side: usize) -> Rules {
        Rules::classic(Shape::new(side, side, Edges::Flat).unwrap()).with_states(States::Three)
    }

    #[test]
    fn every_kind_of_rules_is_dealt_at_a_true_par() {
        let dice = &mut Dice::seeded(1);
        for rules in assorted_rules(2..=4, dice) {
            let (goal, par) = (scatter(&rules, dice), Difficulty::Hard.par(&rules));
            let game = deal_game(goal, par, dice.bits(), &Control::new()).unwrap();
            let afresh = GridSolutions::of(&game.wrong()).unwrap().best();
            assert_eq!((game.par(), afresh.presses.total()), (Some(par), par), "{rules:?}");
            assert!(game.is_par_proven() && afresh.minimal, "{rules:?}");
        }
    }

    #[test]
    fn a_par_out_of_reach_is_refused_with_one_that_can_be_had() {
        let dealt = |par| shortest_solution(&three_states(3), par, 0, &Control::new()).map(|it| it.presses.total());
        assert_eq!(dealt(19).unwrap_err().to_string(), "no 3x3 board has par 19: the largest is 18");
        assert_eq!((dealt(18), dealt(0)), (Ok(18), Err(DealError::Solved)));
    }

    #[test]
    fn a_seed_always_deals_the_same_board() {
        let rules = three_states(5).with_reach(Reach::Knight);
        let dealt = |seed| deal_game(Grid::dark(&rules), 9, seed, &Control::new()).unwrap().start().to_string();
        assert_eq!(dealt(1), "02210/21222/20001/02011/22020");
        assert_ne!(dealt(2), dealt(1));
    }
}
