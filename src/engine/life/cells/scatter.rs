use super::spans::{self, Span};
use super::{Builder, Cells};
use crate::engine::life::budget::list_memory;
use crate::engine::life::{Budget, BudgetError};

/// Collects live cells that arrive in any order.
pub struct Scatter<'a> {
    /// As in [`Cells::from_blocks`].
    blocks: Vec<(i64, i64, u64)>,
    budget: Budget<'a>,
}

impl<'a> Scatter<'a> {
    pub fn new(budget: Budget<'a>) -> Self {
        Self { blocks: Vec::new(), budget }
    }

    pub fn add(&mut self, x: i64, y: i64) -> Result<(), BudgetError> {
        self.add_block(x >> 3, y >> 3, 1 << (8 * (y & 7) + (x & 7)))
    }

    /// Adds a leaf whose top left cell is `(8 * x, 8 * y)`.
    pub fn add_block(&mut self, x: i64, y: i64, bits: u64) -> Result<(), BudgetError> {
        match self.blocks.last_mut() {
            Some(last) if (last.0, last.1) == (x, y) => last.2 |= bits,
            _ => {
                self.budget.check(list_memory(&self.blocks))?;
                self.blocks.push((x, y, bits));
            }
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Cells, BudgetError> {
        let Self { mut blocks, budget } = self;
        blocks.sort_unstable_by_key(|&(x, y, _)| (y, x));
        let places = blocks.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1));
        let count = places.clone().count();
        let for_builder = budget.holding(list_memory(&blocks) + count * size_of::<Span<u32>>())?;
        let mut builder = Builder::within(count / 3 * 4, for_builder);
        let mut leaves = Vec::with_capacity(count);
        for same_place in places {
            let (x, y, _) = same_place[0];
            let leaf = builder.leaf(same_place.iter().fold(0, |bits, block| bits | block.2));
            spans::push(&mut leaves, Span { x, y, length: 1, value: leaf });
            for_builder.check(builder.memory())?;
        }
        drop(blocks);
        spans::assemble(builder, leaves, budget)
    }
}

impl Cells {
    /// From leaves in any order, as `(x, y, bits)` with the top left cell at `(8 * x, 8 * y)`. Leaves at one place are
    /// joined. It has no budget, so it is for cells whose number is bounded already.
    pub fn from_blocks(blocks: impl IntoIterator<Item = (i64, i64, u64)>) -> Self {
        let scatter = Scatter { blocks: blocks.into_iter().collect(), budget: Budget::UNLIMITED };
        scatter.finish().expect("an unlimited budget is never passed")
    }

    pub fn from_points(points: impl IntoIterator<Item = (i64, i64)>) -> Self {
        Self::from_blocks(points.into_iter().map(|(x, y)| (x >> 3, y >> 3, 1 << (8 * (y & 7) + (x & 7)))))
    }
}
