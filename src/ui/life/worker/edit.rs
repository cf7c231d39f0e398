//! Changing the cells or the rule, and taking it back.

use std::sync::Arc;

use super::history::Moment;
use super::{News, Worker};
use crate::engine::life::cells::Cells;
use crate::engine::life::{BigInt, BigUint, Bounds, Budget, BudgetError, Format, Pattern, Rule, Torus};
use crate::ui::life::sentence;
use crate::ui::life::stamp::Stamp;
use crate::ui::life::view::Point;

/// Terminals drop or refuse a longer clipboard.
const LONGEST_CLIPBOARD: usize = 500_000;

pub enum Edit {
    Toggle(Point),
    Fill(Bounds),
    Clear(Bounds),
    Stamp(Arc<Stamp>, Point),
    Rule(Rule),
}

impl Worker {
    pub(super) fn edit(&mut self, edit: Edit) -> Result<(), String> {
        let before = self.present();
        let (cells, torus) = (&before.cells, before.rule.torus());
        let on_grid = |added: Result<Cells, BudgetError>| wrapped(added.map_err(sentence)?, torus);
        let (mut rule, budget) = (before.rule, Budget::default());
        let cells = match edit {
            Edit::Toggle(cell) => cells.toggled(&on_grid(Cells::filled(&cell.span_to(&cell), budget))?, budget),
            Edit::Fill(area) => cells.joined(&on_grid(Cells::filled(&area, budget))?, budget),
            Edit::Clear(area) => Cells::filled(&area, budget).and_then(|area| cells.without(&area, budget)),
            Edit::Stamp(stamp, at) => cells.joined(&on_grid(stamp.cells.shifted(&at.x, &at.y, budget))?, budget),
            Edit::Rule(new) => {
                rule = new;
                Ok(Pattern::new(cells.clone(), before.rule).with_rule(new).map_err(sentence)?.cells)
            }
        };
        let after = Moment { cells: cells.map_err(sentence)?, rule, generation: before.generation.clone() };
        if after != before {
            let births = self.before.clone();
            self.show(&after)?;
            self.before = births.filter(|_| after.rule == before.rule);
            self.is_edited |= after.rule == before.rule;
            self.history.edited(before, after);
        }
        Ok(())
    }

    pub(super) fn undo(&mut self, forward: bool) -> Result<(), String> {
        let present = self.present();
        let Some(moment) = self.history.peek(forward, &present) else {
            return Err(format!("There is nothing to {}.", if forward { "redo" } else { "undo" }));
        };
        self.show(&moment)?;
        self.history.exchange(forward, present);
        Ok(())
    }

    /// The cells of an area, or the whole pattern.
    pub(super) fn part(&mut self, area: Option<&Bounds>) -> Result<Pattern, String> {
        let present = self.present();
        match area {
            Some(area) => {
                Ok(Pattern::new(present.cells.cropped(area, Budget::default()).map_err(sentence)?, present.rule))
            }
            None => Ok(self.pattern(present)),
        }
    }

    pub(super) fn copy(&mut self, area: Option<&Bounds>) -> Result<(), String> {
        let Pattern { cells, rule, .. } = self.part(area)?;
        let stamp = Arc::new(Stamp::new(&cells, self.options)?);
        let small = (cells.population() <= BigUint::from(LONGEST_CLIPBOARD))
            .then(|| cells.at_origin(Budget::default()).ok())
            .flatten();
        let rle = small.and_then(|cells| Pattern::new(cells, rule.on(None)).write(Format::Rle).ok());
        self.news.push(News::Copied { stamp, rle: rle.filter(|rle| rle.len() <= LONGEST_CLIPBOARD) });
        Ok(())
    }
}

/// What sticks out over an edge of a torus comes in at the opposite one.
fn wrapped(cells: Cells, torus: Option<Torus>) -> Result<Cells, String> {
    let Some((torus, bounds)) = torus.zip(cells.bounds()) else { return Ok(cells) };
    let grid = torus.bounds();
    if grid.encloses(&bounds) {
        return Ok(cells);
    } else if bounds.width > grid.width || bounds.height > grid.height {
        return Err("That is larger than the torus.".into());
    }
    let mut copies = (0..9).map(|at| (BigInt::from(at % 3 - 1) * torus.width, BigInt::from(at / 3 - 1) * torus.height));
    let budget = Budget::default();
    let inside = copies.try_fold(Cells::default(), |inside, (dx, dy)| {
        inside.joined(&cells.shifted(&dx, &dy, budget)?.cropped(&grid, budget)?, budget)
    });
    inside.map_err(sentence)
}
