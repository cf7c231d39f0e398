//! Cells that have states, as one set of cells for each binary digit of the state.

use num_bigint::{BigInt, BigUint};

use super::Cells;
use crate::engine::life::{Bounds, Budget, BudgetError};

type Edited = Result<Layers, BudgetError>;

/// Immutable and cheap to clone, and equal where the states are. Two states take one layer, and so cost nothing extra.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layers(
    /// The lowest digit first. There is at least one, and the last is empty only if it is the only one.
    Vec<Cells>,
);

impl Default for Layers {
    fn default() -> Self {
        Cells::default().into()
    }
}

/// These cells in state 1.
impl From<Cells> for Layers {
    fn from(cells: Cells) -> Self {
        Self(vec![cells])
    }
}

impl Layers {
    /// The lowest digit first.
    pub fn new(mut layers: Vec<Cells>) -> Self {
        let used = layers.iter().rposition(|layer| !layer.is_empty()).map_or(1, |last| last + 1);
        layers.resize_with(used, Cells::default);
        Self(layers)
    }

    pub fn layers(&self) -> &[Cells] {
        &self.0
    }

    /// The cells in odd states, which under a two-state rule are all of them.
    pub fn odd(&self) -> &Cells {
        &self.0[0]
    }

    /// The cells in any state but 0.
    pub fn occupied(&self, budget: Budget) -> Result<Cells, BudgetError> {
        self.0[1..].iter().try_fold(self.odd().clone(), |all, layer| all.joined(layer, budget))
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(Cells::is_empty)
    }

    pub fn population(&self) -> BigUint {
        self.odd().population()
    }

    pub fn bounds(&self) -> Option<Bounds> {
        self.0.iter().filter_map(Cells::bounds).reduce(|all, more| {
            let (right, bottom) = (all.right().max(more.right()), all.bottom().max(more.bottom()));
            Bounds::spanning((&all.x.min(more.x), &all.y.min(more.y)), (&right, &bottom))
        })
    }

    /// The memory that it holds, in bytes.
    pub fn memory(&self) -> usize {
        self.0.iter().map(Cells::memory).sum()
    }

    /// Makes the same edit to every layer.
    pub fn edited(&self, edit: impl Fn(&Cells) -> Result<Cells, BudgetError>) -> Edited {
        self.0.iter().map(edit).collect::<Result<_, _>>().map(Self::new)
    }

    pub fn shifted(&self, dx: &BigInt, dy: &BigInt, budget: Budget) -> Edited {
        self.edited(|layer| layer.shifted(dx, dy, budget))
    }

    pub fn cropped(&self, area: &Bounds, budget: Budget) -> Edited {
        self.edited(|layer| layer.cropped(area, budget))
    }
}
