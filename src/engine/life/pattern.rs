use num_bigint::BigUint;

use super::cells::Layers;
use super::rule::WALL;
use super::{AnyRule, Bounds, Budget, BudgetError, Grid};
use crate::engine::text::grouped;

/// The cells of one generation, with their rule and what is known about them. It is cheap to clone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct AnyPattern {
    /// All of them lie on the rule's grid.
    pub(crate) cells: Layers,
    pub(crate) rule: AnyRule,
    pub(crate) generation: BigUint,
    /// Free of control characters, as the comments are.
    pub(crate) name: Option<String>,
    pub(crate) comments: Vec<String>,
}

/// A pattern is larger than the torus it was meant for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the pattern is {} by {} cells, which does not fit the {grid} of {rule}", grouped(.width), grouped(.height))]
pub struct OutsideTorus {
    width: BigUint,
    height: BigUint,
    grid: &'static str,
    rule: String,
}

/// Why a pattern could not be given another rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum RuleChangeError {
    #[error(transparent)]
    Outside(#[from] OutsideTorus),
    #[error(transparent)]
    Budget(#[from] BudgetError),
}

impl AnyPattern {
    /// Generation 0 of these cells, which must lie on the rule's grid.
    pub(crate) fn new(cells: impl Into<Layers>, rule: impl Into<AnyRule>) -> Self {
        Self { cells: cells.into(), rule: rule.into(), ..Self::default() }
    }

    /// The same cells under another rule. Cells that stick out of its grid are moved to the middle.
    pub fn with_rule(self, rule: AnyRule) -> Result<Self, OutsideTorus> {
        let cells = self.cells.clone();
        self.with_rule_within(rule.clone(), Budget::default()).map_err(|_| {
            let (width, height) = cells.bounds().map(|bounds| (bounds.width, bounds.height)).unwrap_or_default();
            OutsideTorus { width, height, grid: rule.grid.name(), rule: rule.to_string() }
        })
    }

    pub(crate) fn with_rule_within(mut self, rule: AnyRule, budget: Budget) -> Result<Self, RuleChangeError> {
        if rule.grid != Grid::Plane
            && let Some(bounds) = self.bounds().filter(|bounds| !rule.grid.holds(bounds))
        {
            let (x, y) = bounds.centre();
            let centred = Bounds { x: bounds.x - &x, y: bounds.y - &y, ..bounds };
            if !rule.grid.holds(&centred) {
                let Bounds { width, height, .. } = centred;
                return Err(OutsideTorus { width, height, grid: rule.grid.name(), rule: rule.to_string() }.into());
            }
            self.cells = self.cells.shifted(&-x, &-y, budget)?;
        }
        Ok(Self { rule, ..self })
    }

    /// A History or Super pattern as its live cells under the plain rule. Walls change what happens, so a pattern that
    /// has any stays as it is.
    pub fn without_marks(self, budget: Budget) -> Result<Self, BudgetError> {
        if self.rule.has_marks() && self.cells.in_state(WALL, budget)?.is_empty() {
            return Ok(Self { cells: self.cells.odd().clone().into(), rule: self.rule.without_marks(), ..self });
        }
        Ok(self)
    }

    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    pub fn comments(&self) -> &[String] {
        &self.comments
    }

    /// The number of live cells.
    pub fn population(&self) -> BigUint {
        if self.rule.has_marks() { self.cells.odd().population() } else { self.cells.population() }
    }

    /// The smallest rectangle around the live cells, if there are any.
    pub fn bounds(&self) -> Option<Bounds> {
        self.cells.bounds()
    }
}
