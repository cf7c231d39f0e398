use num_bigint::BigUint;

use super::cells::Cells;
use super::{Bounds, Budget, BudgetError, Rule, Torus};
use crate::engine::text::grouped;

/// The live cells of one generation, with their rule and what is known about them. It is cheap to clone.
///
/// ```
/// use pegboard::engine::life::{Format, Pattern};
///
/// let glider: Pattern = ".O.\n..O\nOOO".parse()?;
/// assert_eq!(glider.population(), 5u8.into());
/// assert!(glider.write(Format::Rle)?.ends_with("bo$2bo$3o!\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    /// On a torus, all of them lie within [`Torus::bounds`].
    pub(crate) cells: Cells,
    pub(crate) rule: Rule,
    pub(crate) generation: BigUint,
    pub(crate) name: Option<String>,
    pub(crate) comments: Vec<String>,
}

/// A pattern is larger than the torus it was meant for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the pattern is {} by {} cells, which does not fit the torus of {rule}", grouped(.width), grouped(.height))]
pub struct OutsideTorus {
    width: BigUint,
    height: BigUint,
    rule: Rule,
}

/// Why a pattern could not be given another rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum RuleChangeError {
    #[error(transparent)]
    Outside(#[from] OutsideTorus),
    #[error(transparent)]
    Budget(#[from] BudgetError),
}

impl Pattern {
    /// Generation 0 of these cells, which must lie within the rule's torus if it has one.
    pub(crate) fn new(cells: Cells, rule: Rule) -> Self {
        Self { cells, rule, ..Self::default() }
    }

    /// The same cells under another rule. Cells that stick out of a torus are moved to its middle.
    pub fn with_rule(self, rule: Rule) -> Result<Self, OutsideTorus> {
        let cells = self.cells.clone();
        self.with_rule_within(rule, Budget::default()).map_err(|_| {
            let (width, height) = cells.bounds().map(|bounds| (bounds.width, bounds.height)).unwrap_or_default();
            OutsideTorus { width, height, rule }
        })
    }

    pub(crate) fn with_rule_within(mut self, rule: Rule, budget: Budget) -> Result<Self, RuleChangeError> {
        if let Some(grid) = rule.torus().map(Torus::bounds)
            && let Some(bounds) = self.bounds().filter(|bounds| !grid.encloses(bounds))
        {
            if bounds.width > grid.width || bounds.height > grid.height {
                return Err(OutsideTorus { width: bounds.width, height: bounds.height, rule }.into());
            }
            let (x, y) = bounds.centre();
            self.cells = self.cells.shifted(&-x, &-y, budget)?;
        }
        Ok(Self { rule, ..self })
    }

    /// The rule that it runs under.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// How many generations lie behind it.
    pub fn generation(&self) -> &BigUint {
        &self.generation
    }

    /// The number of live cells.
    pub fn population(&self) -> BigUint {
        self.cells.population()
    }

    /// The smallest rectangle around the live cells, if there are any.
    pub fn bounds(&self) -> Option<Bounds> {
        self.cells.bounds()
    }

    /// Its name, free of control characters.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The lines of comment that came with it, free of control characters.
    pub fn comments(&self) -> &[String] {
        &self.comments
    }
}
