//! The proof of no solution, in words.

use super::Grid;
use crate::engine::text::grouped;

/// Why lights of more than two states cannot reach their goal.
pub struct WeightedProof {
    /// What no press changes.
    pub always: String,
    /// What that is now.
    pub yet: String,
    pub moral: String,
    /// All of it, for a small screen.
    pub brief: String,
}

impl WeightedProof {
    /// `wrong` is how far each light is past its goal.
    pub fn new(wrong: &Grid, weights: &Grid, has_goal: bool) -> Self {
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
