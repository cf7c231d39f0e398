//! The proof of no solution, in words.

use super::Grid;
use crate::engine::text::grouped;

/// Why lights of more than two states cannot be put out: what no press changes, and what it is now.
/// `wrong` is how far each light is past its goal.
pub fn weighted_proof(wrong: &Grid, weights: &Grid, has_goal: bool) -> [String; 2] {
    let states = wrong.rules().states();
    let (sum, digit) =
        (wrong.weighted_total(weights), if has_goal { "its light's steps past the goal" } else { "its light" });
    [
        format!("Add up each marked weight times {digit}. A press changes the sum by a multiple of {states},"),
        format!("yet the sum is {}, which is {} mod {states}.", grouped(sum), sum % usize::from(states.count())),
    ]
}
