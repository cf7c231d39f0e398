//! The proof of no solution, in words.

use super::{Cell, Grid, GridGame};
use crate::engine::text::grouped;

/// Why lights cannot reach their goal.
pub struct Proof {
    /// What no press changes.
    pub always: String,
    /// What that is now.
    pub yet: String,
    pub moral: String,
    /// All of it, for a tip or a small screen.
    pub brief: String,
}

impl Proof {
    /// `None` if the game can be won.
    pub fn of(game: &GridGame) -> Option<Self> {
        Some(Self::new(&game.wrong(), game.witness()?, !game.goal().is_dark()))
    }

    /// `wrong` is how far each light is past its goal.
    pub fn new(wrong: &Grid, weights: &Grid, has_goal: bool) -> Self {
        if wrong.rules().is_binary() {
            Self::by_parity(wrong, weights, has_goal)
        } else {
            Self::by_weights(wrong, weights, has_goal)
        }
    }

    /// What a press of this key does to the sum, for a player who wants to test the claim: "flips 2 of them".
    pub fn trial(key: Cell, weights: &Grid) -> String {
        let moved = Grid::of(weights.rules(), [key]).effect().weighted_total(weights);
        match weights.rules().is_binary() {
            true => format!("flips {moved} of them"),
            false => format!("reaches weights that add up to {moved}"),
        }
    }

    fn by_parity(wrong: &Grid, marked: &Grid, has_goal: bool) -> Self {
        let (state, count) = (if has_goal { "wrong" } else { "lit" }, wrong.weighted_total(marked));
        Self {
            always: format!("Every press flips an even number of the {} marked cells,", marked.count()),
            yet: format!("yet an odd number are {state}: {count}."),
            moral: "An odd number stays odd, so it never reaches 0.".into(),
            brief: format!("Every press flips an even number of them, but an odd number are {state}: {count}."),
        }
    }

    fn by_weights(wrong: &Grid, weights: &Grid, has_goal: bool) -> Self {
        let (states, sum) = (wrong.rules().states(), wrong.weighted_total(weights));
        let (light, rest) = (if has_goal { "steps past the goal" } else { "light" }, sum % usize::from(states.count()));
        Self {
            always: format!(
                "Add up weight × {light} over the marked keys. Every press changes that sum by a multiple of {states}."
            ),
            yet: format!("The sum is {}, which is no multiple of {states}.", grouped(sum)),
            moral: "So it never reaches 0.".into(),
            brief: format!("No press changes the weighted sum mod {states}. It is {rest}, and has to be 0."),
        }
    }
}
