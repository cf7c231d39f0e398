//! Stepping some cells by themselves, which sets the phase of a glider without disturbing the rest.

use super::{Refusal, Resources, Snapshot};
use crate::engine::Control;
use crate::engine::life::{AnyPattern, AnyUniverse, Grid};

impl Snapshot {
    /// The cells one generation on, with nothing around them. Where the rule tells odd generations from even ones they
    /// go on by two, so that they still suit the rest.
    pub fn stepped_alone(&self, resources: Resources, control: &Control) -> Result<Self, Refusal> {
        if self.cells.is_empty() {
            return Err(Refusal::NothingToStep);
        }
        let rule = self.rule.fitted_to(Grid::Plane).map_err(|_| Refusal::NeedsGrid)?;
        let pattern = Self { rule, ..self.clone() }.into_pattern(&AnyPattern::default());
        let mut universe = AnyUniverse::build(&pattern, resources.side, control)?;
        universe.advance(1 + u8::from(self.rule.alternates()), control)?;
        Ok(Self { cells: universe.cells_within(resources.budget(control))?, ..self.clone() })
    }
}
