//! Changing the cells or the rule, and taking it back.

use super::edges::on_grid;
use super::{Event, Refusal, Resources, Session, Snapshot};
use crate::engine::Control;
use crate::engine::life::cells::{Cells, Layers};
use crate::engine::life::rule::CellState;
use crate::engine::life::{AnyPattern, AnyRule, Bounds, Point, states};

pub enum Edit {
    /// Puts the cell in this state, or empties it if it is in that state already.
    Toggle(Point, CellState),
    Fill(Bounds, CellState),
    /// Puts a straight line of cells in this state, which may be 0. It goes on from the last edit, and is undone with it.
    Line {
        from: Point,
        by: (i64, i64),
        state: CellState,
    },
    Clear(Bounds),
    /// Adds cells, with their origin at that point.
    Stamp {
        added: Snapshot,
        at: Point,
        /// The universe may [adopt](adopted_rule) the rule that they come with.
        brings_rule: bool,
    },
    /// Takes the cells of an area [one generation on](Snapshot::stepped_alone), while the rest stand still.
    StepAlone(Bounds),
    Rule(AnyRule),
}

/// The rule that a universe takes when cells made for `theirs` are stamped on it, if that is a change. An empty one
/// takes any, and another only one that adds marks to its own.
/// Files that name no rule count as Life's, so that one never overrules the player's choice.
pub fn adopted_rule(ours: &AnyRule, theirs: &AnyRule, is_empty: bool) -> Option<AnyRule> {
    let adds_marks = runs_alike(ours, theirs) && theirs.last_state() > ours.last_state();
    let is_wanted = adds_marks || (is_empty && *theirs != AnyRule::LIFE);
    theirs.fitted_to(ours.grid).ok().filter(|adopted| is_wanted && adopted != ours)
}

/// Whether the rules differ in nothing but marks and the grid.
pub fn runs_alike(one: &AnyRule, other: &AnyRule) -> bool {
    one.without_marks().family == other.without_marks().family
}

/// What an edit makes of `before`.
fn edited(
    before: &Snapshot,
    edit: Edit,
    events: &mut Vec<Event>,
    resources: Resources,
    control: &Control,
) -> Result<Snapshot, Refusal> {
    let (mut after, budget) = (before.clone(), resources.budget(control));
    let (cells, mut phase) = (&before.cells, before.phase());
    let paint = |area: &Bounds, state: CellState| {
        let painted = Layers::uniform(&Cells::filled(area, budget)?, state.min(before.rule.last_state()));
        on_grid(&painted, before.rule.grid, budget)
    };
    after.cells = match edit {
        Edit::Toggle(cell, state) => {
            let painted = paint(&cell.span_to(&cell), state)?;
            match cells.overlaid(&painted, budget)? {
                same if same == *cells => cells.without(&painted.occupied(budget)?, budget)?,
                changed => changed,
            }
        }
        Edit::Fill(area, state) => cells.overlaid(&paint(&area, state)?, budget)?,
        Edit::Line { from, by, state } => {
            let line = Cells::from_points(line(by)).shifted(&from.x, &from.y, budget)?;
            let painted =
                on_grid(&Layers::uniform(&line, state.clamp(1, before.rule.last_state())), before.rule.grid, budget)?;
            if state == 0 {
                cells.without(&painted.occupied(budget)?, budget)?
            } else {
                cells.overlaid(&painted, budget)?
            }
        }
        Edit::Clear(area) => cells.without(&Cells::filled(&area, budget)?, budget)?,
        Edit::Stamp { added, at, brings_rule } => {
            if let Some(adopted) = adopted_rule(&before.rule, &added.rule, cells.is_empty()).filter(|_| brings_rule) {
                after.rule = adopted.clone();
                events.push(Event::RuleAdopted(adopted));
            }
            let (kept, loss) = states::converted(&added.cells, &added.rule, &after.rule, budget)?;
            let (moved, grid) = (kept.shifted(&at.x, &at.y, budget)?, after.rule.grid);
            let placed = on_grid(&moved, grid, budget)?;
            events.extend(loss.map(Event::StatesLost));
            events.extend((grid.has_open_edges() && placed != moved).then_some(Event::Clipped));
            phase = Snapshot { rule: after.rule.clone(), ..added }.phase();
            cells.overlaid(&placed, budget)?
        }
        Edit::StepAlone(area) => {
            let alone = Snapshot { cells: cells.cropped(&area, budget)?, ..before.clone() };
            let stepped = alone.stepped_alone(resources, control)?.cells;
            let (grid, new_area) = (before.rule.grid, stepped.bounds().unwrap_or_else(|| area.clone()));
            // No rectangle could hold its two halves for the next step.
            if !grid.has_open_edges() && !grid.holds(&new_area) {
                return Err(Refusal::CrossesEdge);
            }
            events.push(Event::SteppedAlone(new_area));
            let rest = cells.without(&Cells::filled(&area, budget)?, budget)?;
            rest.overlaid(&on_grid(&stepped, before.rule.grid, budget)?, budget)?
        }
        Edit::Rule(new) => {
            let (kept, loss) = states::converted(cells, &before.rule, &new, budget)?;
            events.extend(loss.map(Event::StatesLost));
            after.rule = new.clone();
            AnyPattern::new(kept, before.rule.clone()).with_rule_within(new, budget)?.cells
        }
    };
    if cells.is_empty() && !after.cells.is_empty() {
        after.generation = phase;
    }
    Ok(after)
}

/// From the origin to that cell, each touching the next.
fn line((across, down): (i64, i64)) -> impl Iterator<Item = (i64, i64)> + Clone {
    let steps = across.abs().max(down.abs());
    let rounded = move |whole: i64, step: i64| (2 * whole * step + steps).div_euclid(2 * steps.max(1));
    (0..=steps).map(move |step| (rounded(across, step), rounded(down, step)))
}

impl Session {
    pub(super) fn edit(&mut self, edit: Edit, control: &Control) -> Result<Vec<Event>, Refusal> {
        let (before, is_drawing, mut events) = (self.present(control)?, !matches!(edit, Edit::Rule(_)), Vec::new());
        let goes_on = matches!(edit, Edit::Line { .. }) && !self.history.is_running();
        let after = edited(&before, edit, &mut events, self.resources, control)?;
        let is_new_start = before.cells.is_empty() && !after.cells.is_empty();
        if after == before {
            return Ok(events);
        }
        let previous = self.previous.clone().filter(|_| after.rule == before.rule && !is_new_start);
        self.restore(&after, control)?;
        self.previous = previous;
        self.log.forget_from(&after.generation);
        events.extend((after.generation != before.generation).then(|| Event::NewStart(after.generation.clone())));
        self.history.record_edit(before, after);
        if goes_on {
            self.history.join_last_edits();
        }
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
        self.log.forget_from(&snapshot.generation);
        self.history.exchange(forward, present);
        Ok(())
    }
}
