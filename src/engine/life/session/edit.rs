//! Changing the cells or the rule, and taking it back.

use super::{Event, Refusal, Session, Snapshot};
use crate::engine::Control;
use crate::engine::life::cells::Cells;
use crate::engine::life::{AnyPattern, AnyRule, BigInt, BigUint, Bounds, Budget, Point, Torus};

pub enum Edit {
    Toggle(Point),
    Fill(Bounds),
    Clear(Bounds),
    /// Adds cells, with their origin at that point. An empty plane may [adopt](adopted_rule) the rule that they come with.
    Stamp {
        cells: Cells,
        at: Point,
        rule: Option<AnyRule>,
    },
    Rule(AnyRule),
}

/// The rule that an empty plane takes when cells made for `theirs` are stamped on it, if that is a change.
/// Files that name no rule count as Life's, so that one never overrules the player's choice.
pub fn adopted_rule(ours: &AnyRule, theirs: &AnyRule) -> Option<AnyRule> {
    Some(theirs.on(ours.grid)).filter(|adopted| adopted != ours && *theirs != AnyRule::LIFE)
}

impl Session {
    pub(super) fn edit(&mut self, edit: Edit, control: &Control) -> Result<Vec<Event>, Refusal> {
        let (before, budget) = (self.present(control)?, self.resources.budget(control));
        let (cells, mut rule) = (before.cells.odd(), before.rule.clone());
        let (is_drawing, mut events) = (!matches!(edit, Edit::Rule(_)), Vec::new());
        let on_grid = |added| wrapped(added, before.rule.torus(), budget);
        let cells = match edit {
            Edit::Toggle(cell) => cells.toggled(&on_grid(Cells::filled(&cell.span_to(&cell), budget)?)?, budget)?,
            Edit::Fill(area) => cells.joined(&on_grid(Cells::filled(&area, budget)?)?, budget)?,
            Edit::Clear(area) => cells.without(&Cells::filled(&area, budget)?, budget)?,
            Edit::Stamp { cells: added, at, rule: theirs } => {
                if let Some(adopted) =
                    theirs.filter(|_| cells.is_empty()).and_then(|theirs| adopted_rule(&rule, &theirs))
                {
                    rule = adopted.clone();
                    events.push(Event::RuleAdopted(adopted));
                }
                cells.joined(&on_grid(added.shifted(&at.x, &at.y, budget)?)?, budget)?
            }
            Edit::Rule(new) => {
                rule = new.clone();
                AnyPattern::new(cells.clone(), before.rule.clone()).with_rule_within(new, budget)?.cells.odd().clone()
            }
        };
        let is_new_start = before.cells.is_empty() && !cells.is_empty();
        let generation = if is_new_start { BigUint::ZERO } else { before.generation.clone() };
        let after = Snapshot { cells: cells.into(), rule, generation };
        if after == before {
            return Ok(events);
        }
        let previous = self.previous.clone().filter(|_| after.rule == before.rule && !is_new_start);
        self.restore(&after, control)?;
        self.previous = previous;
        events.extend((after.generation != before.generation).then_some(Event::NewStart));
        self.history.record_edit(before, after);
        self.history.drawing.is_edited |= is_drawing;
        Ok(events)
    }

    pub(super) fn undo(&mut self, forward: bool, control: &Control) -> Result<(), Refusal> {
        // A universe that has grown too large to copy can still be left. Only the way back to it is lost.
        let present = self.present(control).ok();
        let Some(snapshot) = self.history.peek(forward, present.as_ref()) else {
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
