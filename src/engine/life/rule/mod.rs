//! Rules of every family, and the grids that they run on. A rule is parsed once, and picks the back end that runs it.

mod counts;
mod error;
mod grid;
mod larger;
mod map;
mod marks;
mod neighbourhood;
mod notation;
mod plain;
mod presets;
mod table;
#[cfg(test)]
mod tests;
mod transitions;

use std::sync::Arc;

pub use self::error::RuleError;
pub use self::grid::Grid;
pub use self::larger::{LargerRule, Shape};
pub use self::marks::{Marks, WALL};
pub use self::neighbourhood::Neighbourhood;
pub use self::plain::{Rule, Torus};
pub use self::presets::{PRESET_GROUPS, Preset};
pub use self::table::{Diagram, Level, Rgb, RuleTable, TableError, TableName};
pub use self::transitions::{BLOCKS, Block, CENTRE, Transitions};

/// What a cell holds. 0 is empty space, under every rule.
pub type CellState = u8;

/// It is cheap to clone. The public [`Rule`] is the B/S rule on the plane or a torus.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AnyRule {
    pub family: Family,
    pub grid: Grid,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Family {
    TwoState(Transitions),
    /// State 1 is alive. A cell that does not survive goes through each later state, and only then is empty.
    /// There are at least three states, and no birth on no neighbours.
    Generations {
        transitions: Transitions,
        last_state: CellState,
    },
    /// History or Super. There is no birth on no neighbours.
    Marked {
        transitions: Transitions,
        marks: Marks,
    },
    Larger(LargerRule),
    Table(Arc<RuleTable>),
}

/// The next state of a cell under a rule in which state 1 is alive, and the dead go through the states up to `last`.
#[inline(always)]
pub fn faded(state: CellState, lives: bool, last: CellState) -> CellState {
    let older = if state.wrapping_sub(1) < last.wrapping_sub(1) { state.wrapping_add(1) } else { 0 };
    if lives & (state <= 1) { 1 } else { older }
}

impl AnyRule {
    pub const LIFE: Self = Self::of_plain(Rule::LIFE);

    const fn of_plain(rule: Rule) -> Self {
        let grid = match rule.torus() {
            Some(torus) => Grid::Torus(torus),
            None => Grid::Plane,
        };
        Self { family: Family::TwoState(Transitions::of_counts(rule.birth(), rule.survival())), grid }
    }

    /// The same rule, if it is one that the public [`Rule`] can hold.
    pub fn plain(&self) -> Option<Rule> {
        let Family::TwoState(transitions) = &self.family else { return None };
        let (birth, survival) = transitions.counts()?;
        let is_plain_grid = !matches!(self.grid, Grid::Bounded(_));
        Rule::of_counts(birth, survival).filter(|_| is_plain_grid).map(|rule| rule.on(self.torus()))
    }

    /// Its grid, if that is a torus with no shift.
    pub fn torus(&self) -> Option<Torus> {
        if let Grid::Torus(torus) = self.grid { Some(torus) } else { None }
    }

    pub fn on(&self, grid: Grid) -> Self {
        Self { family: self.family.clone(), grid }
    }

    /// [`Self::on`] for a grid that may not suit the rule: Larger than Life widens a small one, and may need edges.
    pub fn fitted_to(&self, grid: Grid) -> Result<Self, RuleError> {
        if matches!(self.family, Family::Larger(_)) { self.on(grid).to_string().parse() } else { Ok(self.on(grid)) }
    }

    pub fn on_plane(&self) -> Self {
        self.on(Grid::Plane)
    }

    /// How far a cell sees.
    pub fn range(&self) -> usize {
        if let Family::Larger(rule) = &self.family { rule.range } else { 1 }
    }

    /// Whether odd and even generations are run by different tables, as under B0 without S8.
    pub fn alternates(&self) -> bool {
        matches!(&self.family, Family::TwoState(transitions) if transitions.by_parity()[0] != transitions.by_parity()[1])
    }

    /// The two-state rule under a History or Super rule. Any other stays as it is.
    pub fn without_marks(&self) -> Self {
        match self.family {
            Family::Marked { transitions, .. } => Self { family: Family::TwoState(transitions), grid: self.grid },
            _ => self.clone(),
        }
    }

    /// Whether it is History or Super, whose even states are dead.
    pub fn has_marks(&self) -> bool {
        matches!(self.family, Family::Marked { .. })
    }

    pub fn last_state(&self) -> CellState {
        match self.family {
            Family::TwoState(_) => 1,
            Family::Generations { last_state, .. } | Family::Larger(LargerRule { last_state, .. }) => last_state,
            Family::Table(ref table) => table.last_state(),
            Family::Marked { marks, .. } => marks.last_state(),
        }
    }
}

impl From<Rule> for AnyRule {
    fn from(rule: Rule) -> Self {
        Self::of_plain(rule)
    }
}

impl Default for AnyRule {
    fn default() -> Self {
        Self::LIFE
    }
}
