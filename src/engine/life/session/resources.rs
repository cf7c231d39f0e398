//! The memory and threads that a session, and the work around it, may take.

use crate::engine::life::{Budget, Options};
use crate::engine::{Control, Limits};

/// Text, and a tree being built, are far less compact than a universe.
const WORK_PER_UNIVERSE_BYTE: usize = 8;
const LEAST_WORK_BYTES: usize = 32 << 20;

#[derive(Clone, Copy, Debug)]
pub struct Resources {
    pub universe: Options,
    /// For each universe beside the one that is played.
    pub side: Options,
    work_bytes: usize,
}

impl Resources {
    /// `memory` is the player's choice for the universe, in bytes.
    pub fn new(memory: usize, limits: &Limits) -> Self {
        let universe = Options { max_memory: memory, ..Options::default() }.within(limits);
        let side = Options { max_memory: universe.max_memory.min(limits.life.side_memory), ..universe };
        let wanted = memory.saturating_mul(WORK_PER_UNIVERSE_BYTE).max(LEAST_WORK_BYTES);
        Self { universe, side, work_bytes: wanted.min(limits.life.work_memory) }
    }

    /// For one reading, writing, copy or edit of cells.
    pub fn budget(self, control: &Control) -> Budget<'_> {
        Budget::new(self.work_bytes, control)
    }

    /// Reading a save holds its text too, and whatever could be saved must open again.
    pub fn resuming_budget(self, control: &Control) -> Budget<'_> {
        Budget::new(self.work_bytes.saturating_mul(2), control)
    }

    pub(super) fn history_bytes(self) -> usize {
        self.universe.max_memory / 8
    }
}
