//! A two-state rule on the nearest eight neighbours, however it was written.

/// A cell and its neighbours. Bit `3 * y + x` is the cell in column `x` and row `y`, from the top left.
pub type Block = u16;

pub const CENTRE: Block = 1 << 4;
pub const BLOCKS: Block = 512;

/// For each [`Block`], whether its centre is alive in the next generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transitions([u64; 8]);

impl Transitions {
    /// Bit `n` of each mask stands for `n` live neighbours.
    pub const fn of_counts(birth: u16, survival: u16) -> Self {
        let (mut table, mut block) = ([0; 8], 0);
        while block < BLOCKS {
            let counts = if block & CENTRE == 0 { birth } else { survival };
            table[block as usize / 64] |= (counts as u64 >> (block & !CENTRE).count_ones() & 1) << (block % 64);
            block += 1;
        }
        Self(table)
    }

    pub fn from_fn(lives: impl Fn(Block) -> bool) -> Self {
        let mut table = [0; 8];
        for block in (0..BLOCKS).filter(|&block| lives(block)) {
            table[usize::from(block / 64)] |= 1 << (block % 64);
        }
        Self(table)
    }

    /// The tables to run from an even and from an odd generation. Neither has birth on no neighbours.
    ///
    /// Under a rule that has, all space comes alive. As in Golly, the cells that are kept are then those that differ
    /// from space: in every generation if full space stays full, and in the odd ones if it dies again.
    pub fn by_parity(&self) -> [Self; 2] {
        const FULL: Block = BLOCKS - 1;
        match (self.lives(0), self.lives(FULL)) {
            (false, _) => [*self; 2],
            (true, true) => [Self::from_fn(|block| !self.lives(block ^ FULL)); 2],
            (true, false) => {
                [Self::from_fn(|block| !self.lives(block)), Self::from_fn(|block| self.lives(block ^ FULL))]
            }
        }
    }

    pub fn lives(&self, block: Block) -> bool {
        self.0[usize::from(block / 64)] >> (block % 64) & 1 == 1
    }

    /// The masks of [`Self::of_counts`], if only the number of neighbours matters.
    pub fn counts(&self) -> Option<(u16, u16)> {
        let first_neighbours = |count: u16| ((1 << count) - 1) & 0b1111 | ((1 << count) - 1) >> 4 << 5;
        let mask = |centre| (0..=8).map(|count| u16::from(self.lives(centre | first_neighbours(count))) << count).sum();
        Some((mask(0), mask(CENTRE))).filter(|&(birth, survival)| Self::of_counts(birth, survival) == *self)
    }
}
