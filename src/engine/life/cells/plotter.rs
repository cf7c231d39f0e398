use super::spans::{self, Span};
use super::{Builder, Cells, NodeId};
use crate::engine::life::budget::list_memory;
use crate::engine::life::{Budget, BudgetError};

/// Collects live cells that arrive in reading order. Coordinates stay within [`Plotter::REACH`] of the origin.
pub struct Plotter<'a> {
    builder: Builder,
    /// The current band of eight rows, in words of 64 cells. Only full words repeat.
    words: Vec<Span<u64>>,
    leaves: Vec<Span<NodeId>>,
    budget: Budget<'a>,
}

impl<'a> Plotter<'a> {
    pub const REACH: i64 = 1 << 61;

    /// `leaves` is a guess at how many there will be.
    pub fn new(leaves: usize, budget: Budget<'a>) -> Self {
        let leaves = leaves.min(budget.bytes_left() / (4 * Builder::NODE_BYTES));
        let builder = Builder::with_capacity(leaves / 3 * 4);
        Self { builder, words: Vec::new(), leaves: Vec::with_capacity(leaves), budget }
    }

    /// Keeps the two lists within about a gigabyte, however large the budget is.
    pub fn check_size(words: usize, leaves: usize) -> Result<(), BudgetError> {
        if words * 4 + leaves > 1 << 25 { Err(BudgetError::TooIntricate) } else { Ok(()) }
    }

    /// Adds up to 64 cells from `x` on, the first in the lowest bit.
    pub fn bits(&mut self, x: i64, y: i64, bits: u64) -> Result<(), BudgetError> {
        let placed = u128::from(bits) << (x & 63);
        self.add(Span { x: x >> 6, y, length: 1, value: placed as u64 })?;
        self.add(Span { x: (x >> 6) + 1, y, length: 1, value: (placed >> 64) as u64 })
    }

    /// Adds `length` live cells from `x` on.
    pub fn run(&mut self, x: i64, y: i64, length: i64) -> Result<(), BudgetError> {
        let ones = |count: i64| ((1u128 << count) - 1) as u64;
        let head = length.min(-x & 63);
        let (words, tail) = ((length - head) / 64, (length - head) % 64);
        self.bits(x, y, ones(head))?;
        if words > 0 {
            self.add(Span { x: (x + head) >> 6, y, length: words, value: u64::MAX })?;
        }
        self.bits(x + length - tail, y, ones(tail))
    }

    fn add(&mut self, word: Span<u64>) -> Result<(), BudgetError> {
        match self.words.last_mut() {
            _ if word.value == 0 => return Ok(()),
            Some(last) if (last.x, last.y) == (word.x, word.y) => {
                last.value |= word.value;
                return Ok(());
            }
            Some(last) if last.y >> 3 != word.y >> 3 => self.finish_band()?,
            _ => {}
        }
        Self::check_size(self.words.len(), self.leaves.len())?;
        self.budget.check(self.builder.memory() + list_memory(&self.words) + list_memory(&self.leaves))?;
        self.words.push(word);
        Ok(())
    }

    fn finish_band(&mut self) -> Result<(), BudgetError> {
        let budget = self.budget.holding(list_memory(&self.words))?;
        spans::regroup::<_, 1, 8>(&self.words, |Span { x, y, length, value: rows }| {
            for column in 0..8 {
                let leaf = self.builder.leaf(u64::from_le_bytes(rows.map(|[word]| (word >> (8 * column)) as u8)));
                spans::push(&mut self.leaves, Span { x: 8 * x + column * length, y, length, value: leaf });
            }
            budget.check(self.builder.memory() + list_memory(&self.leaves))
        })?;
        self.words.clear();
        Ok(())
    }

    pub fn finish(mut self) -> Result<Cells, BudgetError> {
        self.finish_band()?;
        drop(self.words);
        spans::assemble(self.builder, self.leaves, self.budget)
    }
}
