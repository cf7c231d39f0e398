//! What a lesson says while it is played: its tips, and what was amiss with the last press.

use super::{Exercise, Goal, Method};
use crate::engine::lights::{Cell, Grid, GridGame, GridSolutions, Tip};
use crate::engine::text::{agreeing, capitalized, counted, number};

impl Exercise {
    /// For a game that has not met the goal.
    pub fn tip(&self, game: &GridGame) -> Option<Tip> {
        if self.method == Method::Table {
            return Tip::of(game).map(|tip| Tip { length: None, ..tip });
        }
        let (rules, way, pressed) = (game.rules(), self.way(game)?, game.pressed());
        let is_taken_back = |&key: &Cell| way.is_lit(key) && way.get(key) == rules.states().negative(pressed.get(key));
        let stray = game.moves().iter().copied().rfind(is_taken_back);
        let key = match self.method {
            Method::Spot => stray.or(self.clearest(game, &way)),
            _ => way.lit().next(),
        }?;
        let (focus, look, why) = match self.method {
            Method::Chase if key.y > 0 => return Some(Tip::chasing(game, Cell { y: key.y - 1, ..key }, key)),
            _ if is_taken_back(&key) => {
                let why = "It leads away from the goal. Undo it, or press on until the key has gone full circle.";
                let why = if rules.is_binary() {
                    "It leads away from the goal. Undo it, or press the key again."
                } else {
                    why
                };
                (Some(key), "Look at your press on the marked key.".into(), why)
            }
            Method::Chase => (None, "Look at the top row: it decides the rest.".into(), self.reason.as_str()),
            _ if self.is_mending() => (None, "Count the lights on the marked keys.".into(), self.reason.as_str()),
            _ => {
                let light = self.wrong_in_reach(game, key).next().unwrap_or(key);
                let look = format!("Look at row {}, column {}. Which keys can change it?", light.y + 1, light.x + 1);
                (Some(light), look, self.reason.as_str())
            }
        };
        Some(Tip::pressing(key, way.get(key), Grid::of(rules, focus), [look, why.into()]))
    }

    /// Why the last press has not helped, as far as the player could have seen that. It gives no answer away.
    pub fn criticism(&self, game: &GridGame, par: usize) -> Option<String> {
        let (&key, pressed) = (game.moves().last()?, game.pressed());
        if !pressed.is_lit(key) && self.method != Method::Table {
            let presses = capitalized(&number(game.rules().states().count()));
            return Some(format!("{presses} presses of one key cancel, but they count as moves."));
        }
        match self.goal {
            Goal::Mend if pressed.count() > 1 => Some("Only one light may change.".into()),
            Goal::Mend => {
                let lights = self.lights(game);
                let lit = lights.weighted_total(&GridSolutions::of(&lights).err()?.weights);
                Some(format!(
                    "Still no solution: a quiet pattern holds {}, which is odd.",
                    counted(lit, "light", "lights")
                ))
            }
            _ if key.y > 0 && !self.has_top_row(&pressed) => Some("Begin with what is marked in the top row.".into()),
            _ => self.fault_in_chase(game, key).or_else(|| (game.moves().len() >= par).then(|| self.shortfall(game))),
        }
    }

    fn fault_in_chase(&self, game: &GridGame, key: Cell) -> Option<String> {
        let above = Cell { y: key.y.checked_sub(1).filter(|_| self.method != Method::Spot)?, ..key };
        let unfinished = self.wrong(game).lit().next().filter(|light| light.y < above.y);
        match unfinished {
            Some(light) => Some(format!("Row {} comes first: clearing it will change the rows below.", light.y + 1)),
            None if game.wrong().get(above) == 1 => Some("That spoilt the key above, which needed no press.".into()),
            None => None,
        }
    }

    fn shortfall(&self, game: &GridGame) -> String {
        let (wrong, moves) = (self.wrong(game).count(), game.moves().len());
        let still = if game.goal().is_dark() { "lit" } else { "wrong" };
        let keys = format!("{} {}", counted(wrong, "key", "keys"), agreeing(wrong, "is", "are"));
        format!("After {}, {keys} still {still}.", counted(moves, "press", "presses"))
    }

    fn wrong_in_reach(&self, game: &GridGame, key: Cell) -> impl Iterator<Item = Cell> {
        let wrong = self.wrong(game);
        game.rules().reached(key).into_iter().filter(move |&light| wrong.is_lit(light))
    }

    /// The key of `way` whose cross shows best.
    fn clearest(&self, game: &GridGame, way: &Grid) -> Option<Cell> {
        way.lit().min_by_key(|&key| game.rules().reached(key).len() - self.wrong_in_reach(game, key).count())
    }
}
