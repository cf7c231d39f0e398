//! A rule as a decision diagram: each cell of the neighbourhood in turn picks the next node, and the last the new state.

use super::CellState;
use super::neighbourhood::Place;

#[derive(PartialEq, Eq)]
pub struct Diagram {
    pub(super) states: usize,
    /// The first has one node.
    pub(super) levels: Vec<Level>,
}

/// The nodes that read one cell. No two are alike.
#[derive(PartialEq, Eq)]
pub struct Level {
    pub place: Place,
    /// Entry `node * states + state` is a node of the next level, or in the last level a state.
    pub children: Vec<u32>,
}

impl Level {
    pub fn column_and_row(&self) -> (usize, usize) {
        (self.place % 3, self.place / 3)
    }
}

impl Diagram {
    pub fn states(&self) -> usize {
        self.states
    }

    pub fn last_state(&self) -> CellState {
        (self.states - 1) as CellState
    }

    pub fn levels(&self) -> &[Level] {
        &self.levels
    }

    /// A state that the rule lacks counts as its last.
    pub fn next(&self, block: &[CellState; 9]) -> CellState {
        let state = |level: &Level| usize::from(block[level.place].min(self.last_state()));
        self.levels.iter().fold(0, |node, level| level.children[node as usize * self.states + state(level)])
            as CellState
    }
}
