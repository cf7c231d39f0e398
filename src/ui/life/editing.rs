//! The cursor and the tools that it holds.

use std::sync::Arc;

use num_integer::Integer;

use super::floating::FloatingCells;
use super::view::{Framing, Zoom};
use super::worker::Request;
use super::{Life, LifeAction, Tool, resources};
use crate::engine::life::cells::Cells;
use crate::engine::life::formats::{ReadOptions, Reading};
use crate::engine::life::session::{Edit, adopted_rule};
use crate::engine::life::{AnyRule, BigInt, Bounds, Budget, BudgetError, Torus, source};
use crate::engine::text::{printable, sentence};
use crate::ui::Context;
use crate::ui::files::{PathOutcome, unquoted};
use crate::ui::keys::Direction;

/// Cells to float, with the rule that they were meant for and any warnings about their text.
pub struct ReadyToFloat {
    floating: FloatingCells,
    rule: Option<AnyRule>,
    warnings: Vec<String>,
}

impl Life {
    pub(super) fn selection(&self) -> Option<Bounds> {
        let Tool::Selecting(corner) = &self.tool else { return None };
        Some(corner.span_to(&self.cursor))
    }

    pub(super) fn move_cursor(&mut self, direction: Direction, steps: i64, cx: &mut Context) {
        let ((across, down), zoom) = (direction.step(), self.wanted.view.zoom);
        let to = self.cursor.moved((across as i64 * steps, down as i64 * steps), zoom.stride());
        if matches!(self.tool, Tool::Pen) {
            if zoom > Zoom::FINEST {
                return cx.warn("Zoom in to draw, or lift the pen.");
            }
            self.edit(Edit::Fill(self.cursor.span_to(&to)), cx);
        }
        self.cursor = to;
        self.keep_cursor_on_torus();
        if !self.wanted.view.shows(self.wanted.view.locate(&self.cursor)) {
            self.wanted.framing = Framing::Stay;
            self.wanted.view.reveal(&self.cursor);
        }
    }

    /// It goes round the edges, but stops at them while it holds a corner of a selection.
    pub(super) fn keep_cursor_on_torus(&mut self) {
        let Some(grid) = self.rule().torus().map(Torus::bounds) else { return };
        let stops = matches!(self.tool, Tool::Selecting(_));
        let keep = |at: &BigInt, first: &BigInt, last: BigInt| match stops {
            true => at.clone().clamp(first.clone(), last),
            false => (at - first).mod_floor(&(last - first + 1)) + first,
        };
        self.cursor.x = keep(&self.cursor.x, &grid.x, grid.right());
        self.cursor.y = keep(&self.cursor.y, &grid.y, grid.bottom());
    }

    pub(super) fn draw_cell(&mut self, cx: &mut Context) {
        match &self.tool {
            Tool::Floating(floating, rule) => {
                let (floating, rule) = (floating.clone(), rule.clone());
                (self.tool, self.clipboard) = (Tool::Cursor, Some(floating.clone()));
                self.edit(Edit::Stamp { cells: floating.cells.clone(), at: self.cursor.clone(), rule }, cx);
            }
            Tool::Selecting(_) => {
                let [copy, cut] = [LifeAction::Copy, LifeAction::Cut].map(|action| cx.keymap.label(action));
                cx.warn(format!("You are selecting: {copy} copies, and {cut} cuts."));
            }
            Tool::Cursor | Tool::Pen => {
                if self.wanted.view.exponent() > 0 {
                    cx.tell(format!(
                        "That is one cell of many in a dot. Press {} to zoom in.",
                        cx.keymap.label(LifeAction::ZoomIn)
                    ));
                }
                self.edit(Edit::Toggle(self.cursor.clone()), cx);
            }
        }
    }

    pub(super) fn lower_or_lift_pen(&mut self, cx: &mut Context) {
        if matches!(self.tool, Tool::Pen) {
            self.tool = Tool::Cursor;
        } else if self.wanted.view.zoom > Zoom::FINEST {
            cx.warn(format!("Zoom in with {} to draw.", cx.keymap.label(LifeAction::ZoomIn)));
        } else {
            self.tool = Tool::Pen;
            self.edit(Edit::Fill(self.cursor.span_to(&self.cursor)), cx);
        }
    }

    pub(super) fn erase(&mut self, cx: &mut Context) {
        if !matches!(self.tool, Tool::Floating(..)) {
            self.edit(Edit::Clear(self.selection().unwrap_or_else(|| self.cursor.span_to(&self.cursor))), cx);
        }
        self.tool = Tool::Cursor;
    }

    pub(super) fn copy(&mut self, cut: bool, cx: &mut Context) {
        let area = self.selection();
        if cut && area.is_none() {
            return cx
                .warn(format!("Select something first: press {}, then move.", cx.keymap.label(LifeAction::Select)));
        }
        self.stop_long_steps(cx);
        self.send_and_wait(Request::Copy { area, cut });
    }

    pub(super) fn float_clipboard(&mut self, cx: &mut Context) {
        match &self.clipboard {
            Some(floating) => self.tool = Tool::Floating(floating.clone(), None),
            None => {
                let [copy, stamp] = [LifeAction::Copy, LifeAction::Stamp].map(|action| cx.keymap.label(action));
                cx.warn(format!("Nothing is copied yet. Press {copy} to copy, or {stamp} for a famous pattern."));
            }
        }
    }

    pub(super) fn turn_floating(&mut self, turn: fn(&Cells, Budget) -> Result<Cells, BudgetError>, cx: &mut Context) {
        let Tool::Floating(floating, _) = &self.tool else {
            let [select, cut, paste] =
                [LifeAction::Select, LifeAction::Cut, LifeAction::Paste].map(|action| cx.keymap.label(action));
            return cx.warn(format!("Only what floats can be turned: {select} selects, {cut} cuts, {paste} pastes."));
        };
        let (cells, resources) = (floating.cells.clone(), resources(cx));
        self.to_float = cx.spawn(move |control| {
            let turned = turn(&cells, resources.budget(control)).map_err(sentence)?;
            let floating = FloatingCells::new(&turned, resources, control)?;
            Ok(ReadyToFloat { floating, rule: None, warnings: Vec::new() })
        });
    }

    pub(super) fn float_text(&mut self, text: &str, cx: &mut Context) {
        let (text, files) = (text.to_owned(), cx.files.clone());
        let read = move |budget: Budget| match (source::resolve(&text, ReadOptions::within(budget)), unquoted(&text)) {
            (Some(reading), _) => reading.map_err(|error| format!("The pasted text cannot be read: {error}.")),
            (None, path) if path.starts_with(['/', '~']) => match files.read(path, budget) {
                Ok(PathOutcome::Done(reading)) => Ok(reading),
                Ok(_) => Err("That is a folder, not a pattern.".into()),
                Err(reason) => Err(format!("Cannot open {}: {reason}.", printable(path))),
            },
            (None, _) => Err("The pasted text is not a pattern.".into()),
        };
        self.float(read, cx);
    }

    pub(super) fn float(
        &mut self,
        read: impl FnOnce(Budget) -> Result<Reading, String> + Send + 'static,
        cx: &mut Context,
    ) {
        let resources = resources(cx);
        self.to_float = cx.spawn(move |control| {
            let Reading { pattern, warnings } = read(resources.budget(control))?;
            let floating = FloatingCells::new(pattern.cells.odd(), resources, control)?;
            Ok(ReadyToFloat { floating, rule: Some(pattern.rule), warnings })
        });
    }

    pub(super) fn hold(&mut self, ReadyToFloat { floating, rule, warnings }: ReadyToFloat, cx: &mut Context) {
        for warning in warnings {
            cx.warn(sentence(warning));
        }
        let (ours, is_empty) = (self.rule(), self.picture.as_ref().is_some_and(|picture| picture.bounds.is_none()));
        if let Some(theirs) = rule.clone().filter(|theirs| theirs.on_plane() != ours.on_plane()) {
            if is_empty && adopted_rule(&ours, &theirs).is_some() {
                cx.tell(format!("Stamping it brings its own rule, {}.", theirs.on_plane()));
            } else {
                cx.warn(format!(
                    "That pattern is made for {theirs}. Press {} to change the rule.",
                    cx.keymap.label(LifeAction::Rule)
                ));
            }
        }
        if rule.is_some() && !self.is_following() {
            self.wanted.framing = Framing::Stay;
            self.wanted.view.make_room_for(&floating.bounds_at(&self.cursor));
        }
        // Cells that were only turned keep the rule that they came with.
        let earlier_rule = if let Tool::Floating(_, rule) = &self.tool { rule.clone() } else { None };
        self.tool = Tool::Floating(Arc::new(floating), rule.or(earlier_rule));
    }
}
