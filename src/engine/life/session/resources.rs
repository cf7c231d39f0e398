//! The memory and threads that a session, and the work around it, may take.

use crate::engine::life::{Budget, Options};
use crate::engine::{Control, Limits};

#[derive(Clone, Copy, Debug)]
pub struct Resources {
    pub universe: Options,
}

impl Resources {
    /// `memory` is the player's choice for the universe, in bytes.
    pub fn new(memory: usize, limits: &Limits) -> Self {
        Self { universe: Options { max_memory: memory, ..Options::default() }.within(limits) }
    }

    /// For one reading, writing, copy or edit of cells.
    pub fn budget(self, control: &Control) -> Budget<'_> {
        Budget::new(Budget::AMPLE, control)
    }

    pub(super) fn history_bytes(self) -> usize {
        self.universe.max_memory / 8
    }
}
