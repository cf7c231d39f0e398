//! Cells that have states, as one set of cells for each binary digit of the state.

use hashbrown::HashMap;
use num_bigint::{BigInt, BigUint};

use super::{Builder, Cells, EMPTY, LEAF_LEVEL, NodeId, Stack};
use crate::engine::life::rule::CellState;
use crate::engine::life::{Bounds, Budget, BudgetError};

type Edited = Result<Layers, BudgetError>;

/// Immutable and cheap to clone, and equal where the states are. Two states take one layer, and so cost nothing extra.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layers(
    /// The lowest digit first. There is at least one, and the last is empty only if it is the only one.
    Vec<Cells>,
);

/// What [`Layers::fold`] asks a number for.
pub enum FoldedNode<'a> {
    Leaf(Stack<'a>),
    /// With its level, and the numbers of its quarters.
    Branch(u32, [NodeId; 4]),
}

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
        match &self.0[..] {
            [only] => Ok(only.clone()),
            _ => self.chosen(&|stack| stack.blocks().fold(0, |all, bits| all | bits), budget),
        }
    }

    /// The cells in this state, which is not 0.
    pub fn in_state(&self, state: CellState, budget: Budget) -> Result<Cells, BudgetError> {
        let fits = |(digit, bits): (usize, u64)| if state >> digit & 1 == 1 { bits } else { !bits };
        match usize::from(state) >> self.0.len() {
            0 => self
                .chosen(&|stack| stack.blocks().enumerate().map(fits).fold(u64::MAX, |all, bits| all & bits), budget),
            _ => Ok(Cells::default()),
        }
    }

    /// The cells that `choose` picks from each block, which must be none of an empty one.
    pub(super) fn chosen(&self, choose: &dyn Fn(Stack) -> u64, budget: Budget) -> Result<Cells, BudgetError> {
        let mut builder = Builder::default();
        let root = self.fold(budget, |node| {
            let id = match node {
                FoldedNode::Leaf(stack) => builder.leaf(choose(stack)),
                FoldedNode::Branch(_, quarters) => builder.branch(quarters),
            };
            budget.check(builder.memory()).map(|()| id)
        })?;
        Ok(builder.finish(root, self.level()))
    }

    /// Gives each different square a number, from the leaves up, and returns the root's. An empty square has 0.
    pub fn fold<E: From<BudgetError>>(
        &self,
        budget: Budget,
        mut number: impl FnMut(FoldedNode) -> Result<NodeId, E>,
    ) -> Result<NodeId, E> {
        if self.is_empty() {
            return Ok(EMPTY);
        }
        let (level, mut known) = (self.level(), HashMap::new());
        let mut quarters = [EMPTY; 4];
        for (id, quarter) in quarters.iter_mut().zip(self.quarters(level - 1)) {
            *id = fold(quarter, &mut known, &mut number, budget)?;
        }
        number(FoldedNode::Branch(level, quarters))
    }

    /// The cells in reading order, under the terms of [`Cells::points`].
    pub fn points(&self) -> Vec<((i64, i64), CellState)> {
        let digits = self
            .0
            .iter()
            .enumerate()
            .flat_map(|(digit, layer)| layer.points().into_iter().map(move |point| (point, 1 << digit)));
        let mut digits: Vec<((i64, i64), CellState)> = digits.collect();
        digits.sort_by_key(|&((x, y), _)| (y, x));
        digits.chunk_by(|a, b| a.0 == b.0).map(|cell| (cell[0].0, cell.iter().map(|digit| digit.1).sum())).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(Cells::is_empty)
    }

    /// The number of cells in any state but 0.
    pub fn population(&self) -> BigUint {
        self.occupied(Budget::UNLIMITED).expect("an unlimited budget is never passed").population()
    }

    pub fn bounds(&self) -> Option<Bounds> {
        self.0.iter().filter_map(Cells::bounds).reduce(|all, more| all.joined(&more))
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

fn fold<E: From<BudgetError>>(
    stack: Stack,
    known: &mut HashMap<[NodeId; CellState::BITS as usize], NodeId>,
    number: &mut impl FnMut(FoldedNode) -> Result<NodeId, E>,
    budget: Budget,
) -> Result<NodeId, E> {
    if stack.is_empty() {
        return Ok(EMPTY);
    } else if let Some(&id) = stack.key().and_then(|key| known.get(&key)) {
        return Ok(id);
    }
    budget.check(3 * known.allocation_size())?;
    let id = if stack.level() == LEAF_LEVEL {
        number(FoldedNode::Leaf(stack))?
    } else {
        let mut quarters = [EMPTY; 4];
        for (at, id) in quarters.iter_mut().enumerate() {
            *id = fold(stack.quarter(at), known, number, budget)?;
        }
        number(FoldedNode::Branch(stack.level(), quarters))?
    };
    known.extend(stack.key().map(|key| (key, id)));
    Ok(id)
}
