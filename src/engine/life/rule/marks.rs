//! History and Super: two-state rules whose further states mark cells. Odd states are alive.

use super::neighbourhood::Neighbourhood;
use super::transitions::Block;
use super::{CellState, Transitions};

/// It never changes, and live cells beside it die.
pub const WALL: CellState = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marks {
    /// State 2 was once alive. States 3 and 4 are a marked cell, alive and dead, and 5 is one that has not yet died.
    History,
    /// The states of History, and labels from 7 up. A label stays on its cell until the cell is born or dies.
    Super,
}

impl Marks {
    pub const ALL: [Self; 2] = [Self::History, Self::Super];

    /// What follows the two-state rule in its name.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::History => "History",
            Self::Super => "Super",
        }
    }

    pub fn last_state(self) -> CellState {
        match self {
            Self::History => WALL,
            Self::Super => 25,
        }
    }

    /// The places around a cell from which a wall kills it.
    pub fn wall_places(transitions: &Transitions) -> Block {
        Neighbourhood::of(transitions).mask()
    }

    /// The next state of a cell, given whether the two-state rule has it alive. A wall does not prevent a birth.
    #[inline(always)]
    pub fn next(state: CellState, lives: bool, is_beside_wall: bool) -> CellState {
        let is_alive = state & 1 == 1;
        let will_live = lives & !(is_alive & is_beside_wall);
        let changed = if state.wrapping_sub(3) < 3 { 4 } else { 2 } - CellState::from(will_live);
        if (state == WALL) | (will_live == is_alive) { state } else { changed }
    }
}
