//! Changing the cells or the rule, and taking it back.

use super::{Refusal, Session, Snapshot};
use crate::engine::Control;
use crate::engine::life::cells::Cells;
use crate::engine::life::{BigInt, Bounds, Budget, Pattern, Point, Rule, Torus};

pub enum Edit {
    Toggle(Point),
    Fill(Bounds),
    Clear(Bounds),
    /// Adds cells, with their origin at that point.
    Stamp {
        cells: Cells,
        at: Point,
    },
    Rule(Rule),
}

impl Session {
    pub(super) fn edit(&mut self, edit: Edit, control: &Control) -> Result<(), Refusal> {
        let (before, budget) = (self.present(control)?, self.resources.budget(control));
        let (cells, mut rule) = (&before.cells, before.rule);
        let on_grid = |added| wrapped(added, before.rule.torus(), budget);
        let cells = match edit {
            Edit::Toggle(cell) => cells.toggled(&on_grid(Cells::filled(&cell.span_to(&cell), budget)?)?, budget)?,
            Edit::Fill(area) => cells.joined(&on_grid(Cells::filled(&area, budget)?)?, budget)?,
            Edit::Clear(area) => cells.without(&Cells::filled(&area, budget)?, budget)?,
            Edit::Stamp { cells: added, at } => {
                cells.joined(&on_grid(added.shifted(&at.x, &at.y, budget)?)?, budget)?
            }
            Edit::Rule(new) => {
                rule = new;
                Pattern::new(cells.clone(), before.rule).with_rule_within(new, budget)?.cells
            }
        };
        let after = Snapshot { cells, rule, generation: before.generation.clone() };
        if after != before {
            let previous = self.previous.clone();
            self.restore(&after, control)?;
            self.previous = previous.filter(|_| after.rule == before.rule);
            self.is_edited |= after.rule == before.rule;
            self.history.record_edit(before, after);
        }
        Ok(())
    }

    pub(super) fn undo(&mut self, forward: bool, control: &Control) -> Result<(), Refusal> {
        let present = self.present(control)?;
        let Some(snapshot) = self.history.peek(forward, &present) else {
            return Err(if forward { Refusal::NothingToRedo } else { Refusal::NothingToUndo });
        };
        self.restore(&snapshot, control)?;
        self.history.exchange(forward, present);
        Ok(())
    }
}

/// What sticks out over an edge of a torus comes in at the opposite one.
fn wrapped(cells: Cells, torus: Option<Torus>, budget: Budget) -> Result<Cells, Refusal> {
    let Some((torus, bounds)) = torus.zip(cells.bounds()) else { return Ok(cells) };
    let grid = torus.bounds();
    if grid.encloses(&bounds) {
        return Ok(cells);
    } else if bounds.width > grid.width || bounds.height > grid.height {
        return Err(Refusal::LargerThanTorus);
    }
    let mut inside = Cells::default();
    for copy in 0..9 {
        let (dx, dy) = (BigInt::from(copy % 3 - 1) * torus.width, BigInt::from(copy / 3 - 1) * torus.height);
        inside = inside.joined(&cells.shifted(&dx, &dy, budget)?.cropped(&grid, budget)?, budget)?;
    }
    Ok(inside)
}
