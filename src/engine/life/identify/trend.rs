use std::fmt;

use crate::engine::text::{counted, grouped};

/// From generation `from` for as long as it was watched, the population rose by `gain` every `period` generations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trend {
    pub from: u64,
    pub period: u64,
    pub gain: u64,
    /// The population at generation `from`.
    pub population: u64,
}

impl Trend {
    const LONGEST_PERIOD: usize = 1200;

    /// The trend with the shortest period that has held for at least five periods, a tenth of the record and 500
    /// generations.
    pub fn of(populations: &[u64]) -> Option<Self> {
        (1..=Self::LONGEST_PERIOD).find_map(|period| {
            let gains =
                populations.iter().zip(populations.get(period..)?).map(|(early, late)| late.checked_sub(*early));
            let gain = gains.clone().next_back()??;
            let held = gains.rev().take_while(|&other| other == Some(gain)).count();
            let from = populations.len() - period - held;
            let trend = Self { from: from as u64, period: period as u64, gain, population: populations[from] };
            (held >= (5 * period).max(populations.len() / 10).max(500)).then_some(trend)
        })
    }
}

impl fmt::Display for Trend {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = |count| counted(count, "cell", "cells");
        match *self {
            Self { gain: 0, from: 0, .. } => {
                write!(out, "Its population is steady, but its parts do not keep their places.")
            }
            Self { gain: 0, from, population, .. } => {
                write!(out, "Its population settles after {} generations, at {}.", grouped(from), cells(population))
            }
            Self { gain, period, .. } => {
                write!(
                    out,
                    "It keeps growing, by {} every {}.",
                    cells(gain),
                    counted(period, "generation", "generations")
                )
            }
        }
    }
}
