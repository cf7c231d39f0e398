use num_bigint::BigUint;

use super::cells::Layers;
use super::{AnyRule, Bounds, Budget, BudgetError, Torus};
use crate::engine::text::grouped;

/// The cells of one generation, with their rule and what is known about them. It is cheap to clone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct AnyPattern {
    /// On a torus, all of them lie within [`Torus::bounds`].
    pub(crate) cells: Layers,
    pub(crate) rule: AnyRule,
    pub(crate) generation: BigUint,
    /// Free of control characters, as the comments are.
    pub(crate) name: Option<String>,
    pub(crate) comments: Vec<String>,
}

/// A pattern is larger than the torus it was meant for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the pattern is {} by {} cells, which does not fit the torus of {rule}", grouped(.width), grouped(.height))]
pub struct OutsideTorus {
    width: BigUint,
    height: BigUint,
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
    /// Generation 0 of these cells, which must lie within the rule's torus if it has one.
    pub(crate) fn new(cells: impl Into<Layers>, rule: impl Into<AnyRule>) -> Self {
        Self { cells: cells.into(), rule: rule.into(), ..Self::default() }
    }

    /// The same cells under another rule. Cells that stick out of a torus are moved to its middle.
    pub fn with_rule(self, rule: AnyRule) -> Result<Self, OutsideTorus> {
        let cells = self.cells.clone();
        self.with_rule_within(rule.clone(), Budget::default()).map_err(|_| {
            let (width, height) = cells.bounds().map(|bounds| (bounds.width, bounds.height)).unwrap_or_default();
            OutsideTorus { width, height, rule: rule.to_string() }
        })
    }

    pub(crate) fn with_rule_within(mut self, rule: AnyRule, budget: Budget) -> Result<Self, RuleChangeError> {
        if let Some(grid) = rule.torus().map(Torus::bounds)
            && let Some(bounds) = self.bounds().filter(|bounds| !grid.encloses(bounds))
        {
            if bounds.width > grid.width || bounds.height > grid.height {
                return Err(OutsideTorus { width: bounds.width, height: bounds.height, rule: rule.to_string() }.into());
            }
            let (x, y) = bounds.centre();
            self.cells = self.cells.shifted(&-x, &-y, budget)?;
        }
        Ok(Self { rule, ..self })
    }

    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    pub fn comments(&self) -> &[String] {
        &self.comments
    }

    /// The number of live cells.
    pub fn population(&self) -> BigUint {
        self.cells.population()
    }

    /// The smallest rectangle around the live cells, if there are any.
    pub fn bounds(&self) -> Option<Bounds> {
        self.cells.bounds()
    }
}
