//! Chasing the lights, as a player does it, under any rules.
//!
//! The lights are put right in reading order, each by the key that reaches back farthest: the one below it, where a
//! press is a cross. Some lights have no such key, and are *left*. As many keys have no such light, and are *spare*.
//! The right spare keys and a second chase put right what the first has left.

mod table;
#[cfg(test)]
mod tests;
mod tip;

pub use table::{ChaseTable, Remedy};
pub use tip::Tip;

use super::{Cell, Grid, GridGame, Rules};

pub struct Chase {
    /// Each light that can be chased, with its key. No key changes the light of an earlier pair.
    pairs: Vec<(Cell, Cell)>,
    chased_lights: Grid,
    chasing_keys: Grid,
}

/// The presses with which chasing wins a game, in order.
pub struct Plan {
    pub presses: Vec<Cell>,
    /// What the first of them is for.
    pub stage: Stage,
}

pub enum Stage {
    Chasing {
        light: Cell,
    },
    /// The chase has left these lights wrong, and `keys` are the spare ones that are still to be pressed.
    Remedying {
        left: Grid,
        keys: Grid,
    },
}

impl Chase {
    pub fn new(rules: &Rules) -> Self {
        let (shape, (across, down)) = (rules.shape(), rules.reach().farthest());
        // On a torus the last rows of keys reach the first rows of lights, which so have to wait.
        let first_row = if shape.wraps() { down.cast_unsigned() } else { 0 };
        let (mut pairs, mut chased_lights) = (Vec::new(), Grid::dark(rules));
        for light in rules.keys().filter(|light| light.y >= first_row) {
            let key = shape.step(light, across, down).filter(|&key| key.y > light.y && rules.has_key(key));
            let spoils_nothing = |key: &Cell| !rules.reached(*key).into_iter().any(|it| chased_lights.is_lit(it));
            if let Some(key) = key.filter(spoils_nothing) {
                pairs.push((light, key));
                chased_lights.add(light, 1);
            }
        }
        Self { chasing_keys: Grid::of(rules, pairs.iter().map(|&(_, key)| key)), pairs, chased_lights }
    }

    /// Chases the lights that are `wrong`, and returns the presses.
    pub fn run(&self, wrong: &mut Grid) -> Vec<Cell> {
        let mut presses = Vec::new();
        for &(light, key) in &self.pairs {
            while wrong.is_lit(light) {
                wrong.press(key);
                presses.push(key);
            }
        }
        presses
    }

    /// `None` if the game is won, or cannot be.
    pub fn plan(&self, game: &GridGame) -> Option<Plan> {
        let ways = [self.plan_from_chase(game), self.plan_from_remedy(game)];
        ways.into_iter().flatten().min_by_key(|plan| plan.presses.len())
    }

    /// Chase, and if that leaves anything, remedy it. A remedy that is half done is not given up for another.
    fn plan_from_chase(&self, game: &GridGame) -> Option<Plan> {
        let mut wrong = game.wrong();
        let light = self.next_light(&wrong)?;
        let mut presses = self.run(&mut wrong);
        if !wrong.is_dark() {
            let keys = self.remedy(game, &wrong, &Grid::dark(game.rules()));
            presses.extend(self.finish(wrong, &keys.filter(|_| self.remedy_so_far(game).is_none())?));
        }
        Some(Plan { presses, stage: Stage::Chasing { light } })
    }

    fn plan_from_remedy(&self, game: &GridGame) -> Option<Plan> {
        let (left, pressed) = self.remedy_so_far(game)?;
        let keys = self.remedy(game, &left, &pressed).filter(|keys| !keys.is_dark() && !game.is_won())?;
        Some(Plan { presses: self.finish(game.wrong(), &keys), stage: Stage::Remedying { left, keys } })
    }

    /// The presses of these spare keys, and then of the last chase.
    fn finish(&self, wrong: Grid, keys: &Grid) -> Vec<Cell> {
        let spare = keys.digits().flat_map(|(key, times)| std::iter::repeat_n(key, times.into()));
        spare.chain(self.run(&mut wrong.plus(&keys.effect()))).collect()
    }

    fn next_light(&self, wrong: &Grid) -> Option<Cell> {
        self.pairs.iter().map(|&(light, _)| light).find(|&light| wrong.is_lit(light))
    }

    fn is_spare(&self, key: Cell) -> bool {
        !self.chasing_keys.is_lit(key)
    }

    /// What the last chase left, and the presses since, provided that they were all of spare keys. The lights alone
    /// would not tell that a remedy is half done, and chasing them then would waste a whole chase.
    fn remedy_so_far(&self, game: &GridGame) -> Option<(Grid, Grid)> {
        let (mut wrong, mut pressed) = (game.wrong(), Grid::dark(game.rules()));
        let mut latest_first = game.moves().iter().rev();
        while wrong.weighted_total(&self.chased_lights) > 0 {
            let key = *latest_first.next().filter(|&&key| self.is_spare(key))?;
            wrong.press_times(key, game.rules().states().last());
            pressed.add(key, 1);
        }
        Some((wrong, pressed))
    }

    /// The spare keys that are yet to be pressed for what was `left`, when some have been `pressed` since.
    fn remedy(&self, game: &GridGame, left: &Grid, pressed: &Grid) -> Option<Grid> {
        let answer = &game.answer()?.presses;
        Some(match left.as_board() {
            Some(left) => Grid::from(ChaseTable::new(left.shape()).keys_for(left)).minus(pressed),
            // A variant's table can be too large to read, so the solver names the keys.
            None => {
                let solution = answer.clone().minus(&game.pressed());
                Grid::of_digits(game.rules(), solution.digits().filter(|&(key, _)| self.is_spare(key)))
            }
        })
    }
}
