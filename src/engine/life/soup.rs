//! Random starting patterns.

use super::cells::{Cells, Layers, Scatter};
use super::rule::CellState;
use super::{Budget, BudgetError};
use crate::engine::dice::Dice;

/// A rectangle of random cells around the origin. The same fields give the same cells in every release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Soup {
    pub width: u32,
    pub height: u32,
    /// The chance of each cell being alive.
    pub percent: u8,
    pub seed: u64,
}

impl Soup {
    /// Under Life, a soup of about this density stays lively for longest.
    pub const USUAL_PERCENT: u8 = 35;

    /// Placed as a torus of the same size is.
    pub fn cells(self, budget: Budget) -> Result<Cells, BudgetError> {
        let mut dice = Dice::keyed(self.seed, "life soup");
        let chance = (u32::from(self.percent) * 256 + 50) / 100;
        // Each binary digit of the chance, from the lowest, halves the odds against or the odds for.
        let mut block = || match chance {
            256.. => u64::MAX,
            _ => (0..8)
                .fold(0, |bits, digit| if chance >> digit & 1 == 1 { bits | dice.bits() } else { bits & dice.bits() }),
        };
        let mut blocks = Scatter::new(budget);
        for (y, rows) in lines(self.height) {
            let rows = u64::from_le_bytes(std::array::from_fn(|row| rows >> row & 1));
            for (x, columns) in lines(self.width) {
                blocks.add_block(x, y, block() & (rows * u64::from(columns)))?;
            }
        }
        blocks.finish()
    }

    /// The same cells, each in a random state from 1 to `last`, or to 128 if that is less.
    pub fn mixed(self, last: CellState, budget: Budget) -> Result<Layers, BudgetError> {
        let (cells, mut seeds) = (self.cells(budget)?, Dice::keyed(self.seed, "life soup states"));
        let mut layers = vec![cells.clone()];
        for _ in 1..CellState::BITS {
            let budget = budget.holding(layers.iter().map(Cells::memory).sum())?;
            layers.push(cells.without(&Self { percent: 50, seed: seeds.bits(), ..self }.cells(budget)?, budget)?);
        }
        Layers::new(layers).restated(|digits| 1 + (digits >> 1) % last, budget)
    }
}

/// The blocks along one side, each with a mask of its lines that lie inside.
fn lines(side: u32) -> impl Iterator<Item = (i64, u8)> {
    let inside = -i64::from(side / 2)..i64::from(side.div_ceil(2));
    (inside.start >> 3..=(inside.end - 1) >> 3).map(move |block| {
        (block, (0..8).filter(|line| inside.contains(&(8 * block + line))).map(|line| 1 << line).sum())
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::life::Torus;

    #[test]
    fn a_full_soup_fills_its_torus() {
        let cells = Soup { width: 21, height: 10, percent: 100, seed: 1 }.cells(Budget::default()).unwrap();
        assert_eq!((cells.population(), cells.bounds()), (210u8.into(), Torus::new(21, 10).map(Torus::bounds)));
    }

    #[test]
    fn the_density_is_as_asked_and_the_seed_decides_the_cells() {
        let soup = Soup { width: 200, height: 200, percent: 35, seed: 1 };
        let population = u32::try_from(soup.cells(Budget::default()).unwrap().population()).unwrap();
        assert!(population.abs_diff(14_000) < 400, "{population}");
        assert_eq!(soup.cells(Budget::default()).unwrap(), soup.cells(Budget::default()).unwrap());
        assert_ne!(soup.cells(Budget::default()).unwrap(), Soup { seed: 2, ..soup }.cells(Budget::default()).unwrap());
    }
}
