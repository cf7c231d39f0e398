use super::spans::{self, Span};
use super::{Builder, Cells, NodeId, TooIntricate};

/// Collects live cells that arrive in reading order. Coordinates stay within [`Plotter::REACH`] of the origin.
pub struct Plotter {
    builder: Builder,
    /// The current band of eight rows, in words of 64 cells. Only full words repeat.
    words: Vec<Span<u64>>,
    leaves: Vec<Span<NodeId>>,
}

impl Plotter {
    pub const REACH: i64 = 1 << 61;
    /// Keeps the lists within about a gigabyte.
    const MOST_SPANS: usize = 1 << 25;

    pub fn with_capacity(leaves: usize) -> Self {
        Self { builder: Builder::with_capacity(leaves / 3 * 4), words: Vec::new(), leaves: Vec::with_capacity(leaves) }
    }

    /// Adds up to 64 cells from `x` on, the first in the lowest bit.
    pub fn bits(&mut self, x: i64, y: i64, bits: u64) {
        let placed = u128::from(bits) << (x & 63);
        self.add(Span { x: x >> 6, y, length: 1, value: placed as u64 });
        self.add(Span { x: (x >> 6) + 1, y, length: 1, value: (placed >> 64) as u64 });
    }

    /// Adds `length` live cells from `x` on.
    pub fn run(&mut self, x: i64, y: i64, length: i64) {
        let ones = |count: i64| ((1u128 << count) - 1) as u64;
        let head = length.min(-x & 63);
        let (words, tail) = ((length - head) / 64, (length - head) % 64);
        self.bits(x, y, ones(head));
        if words > 0 {
            self.add(Span { x: (x + head) >> 6, y, length: words, value: u64::MAX });
        }
        self.bits(x + length - tail, y, ones(tail));
    }

    fn add(&mut self, word: Span<u64>) {
        let overflowing = self.overflowing();
        match self.words.last_mut() {
            _ if word.value == 0 || overflowing => {}
            Some(last) if (last.x, last.y) == (word.x, word.y) => last.value |= word.value,
            Some(last) if last.y >> 3 != word.y >> 3 => {
                self.finish_band();
                self.words.push(word);
            }
            _ => self.words.push(word),
        }
    }

    fn overflowing(&self) -> bool {
        self.words.len() * 4 + self.leaves.len() > Self::MOST_SPANS
    }

    fn finish_band(&mut self) {
        spans::regroup::<_, 1, 8>(&self.words, |Span { x, y, length, value: rows }| {
            for column in 0..8 {
                let leaf = self.builder.leaf(u64::from_le_bytes(rows.map(|[word]| (word >> (8 * column)) as u8)));
                spans::push(&mut self.leaves, Span { x: 8 * x + column * length, y, length, value: leaf });
            }
        });
        self.words.clear();
    }

    pub fn finish(mut self) -> Result<Cells, TooIntricate> {
        if self.overflowing() {
            return Err(TooIntricate);
        }
        self.finish_band();
        Ok(spans::assemble(self.builder, self.leaves))
    }
}
