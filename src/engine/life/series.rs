//! The population at even steps of a run.

use super::{AnyUniverse, BigUint, UniverseError};
use crate::engine::Control;

/// One point of a series.
pub struct Sample {
    pub generation: BigUint,
    pub population: BigUint,
}

/// How many samples a run gives: one at its start, and one after each whole step.
pub fn length(generations: &BigUint, every: &BigUint) -> BigUint {
    generations / every + 1u8
}

/// Advances by `generations`, and samples on the way. The caller has bounded the [`length`].
pub fn run(
    universe: &mut AnyUniverse,
    generations: &BigUint,
    every: &BigUint,
    control: &Control,
) -> Result<Vec<Sample>, UniverseError> {
    let (length, mut samples) = (usize::try_from(length(generations, every)).unwrap_or(usize::MAX), Vec::new());
    for taken in 0..length {
        control.check()?;
        if taken > 0 {
            universe.advance(every.clone(), &control.quiet())?;
        }
        samples.push(Sample { generation: universe.generation().clone(), population: universe.population() });
        control.report(taken as f32 / length as f32);
    }
    universe.advance(generations % every, &control.quiet())?;
    Ok(samples)
}
