//! The cursor and the tools that it holds.

use std::sync::Arc;

use num_integer::Integer;

use super::stamp::Stamp;
use super::view::{Aim, Zoom};
use super::worker::{Command, Edit};
use super::{Act, Life, Tool, Wait, engine_options, sentence};
use crate::engine::life::cells::Cells;
use crate::engine::life::formats::Reading;
use crate::engine::life::{BigInt, Bounds, Rule, Torus, source};
use crate::engine::text::printable;
use crate::ui::Context;
use crate::ui::files::{Found, unquoted};
use crate::ui::keys::Direction;

/// A new stamp, with the rule that it was meant for and any warning about its text.
pub struct Made {
    stamp: Stamp,
    rule: Option<Rule>,
    warnings: Vec<String>,
}

impl Life {
    pub(super) fn selection(&self) -> Option<Bounds> {
        let Tool::Selecting(corner) = &self.tool else { return None };
        Some(corner.span_to(&self.cursor))
    }

    pub(super) fn move_cursor(&mut self, direction: Direction, steps: i64, cx: &mut Context) {
        let ((across, down), zoom) = (direction.step(), self.wish.view.zoom);
        let to = self.cursor.moved((across as i64 * steps, down as i64 * steps), zoom.stride());
        if matches!(self.tool, Tool::Pen) {
            if zoom > Zoom::FINEST {
                return cx.warn("Zoom in to draw, or lift the pen.");
            }
            self.edit(Edit::Fill(self.cursor.span_to(&to)), cx);
        }
        self.cursor = to;
        self.keep_cursor_on_torus();
        if !self.wish.view.shows(self.wish.view.locate(&self.cursor)) {
            self.wish.aim = Aim::Stay;
            self.wish.view.reveal(&self.cursor);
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
            Tool::Floating(stamp) => {
                let stamp = stamp.clone();
                (self.tool, self.clipboard) = (Tool::Cursor, Some(stamp.clone()));
                self.edit(Edit::Stamp(stamp, self.cursor.clone()), cx);
            }
            Tool::Selecting(_) => {
                let [copy, cut] = [Act::Copy, Act::Cut].map(|action| cx.keymap.label(action));
                cx.warn(format!("You are selecting: {copy} copies, and {cut} cuts."));
            }
            Tool::Cursor | Tool::Pen => {
                if self.wish.view.exponent() > 0 {
                    cx.tell(format!(
                        "That is one cell of many in a dot. Press {} to zoom in.",
                        cx.keymap.label(Act::ZoomIn)
                    ));
                }
                self.edit(Edit::Toggle(self.cursor.clone()), cx);
            }
        }
    }

    pub(super) fn lower_or_lift_pen(&mut self, cx: &mut Context) {
        if matches!(self.tool, Tool::Pen) {
            self.tool = Tool::Cursor;
        } else if self.wish.view.zoom > Zoom::FINEST {
            cx.warn(format!("Zoom in with {} to draw.", cx.keymap.label(Act::ZoomIn)));
        } else {
            self.tool = Tool::Pen;
            self.edit(Edit::Fill(self.cursor.span_to(&self.cursor)), cx);
        }
    }

    pub(super) fn erase(&mut self, cx: &mut Context) {
        if !matches!(self.tool, Tool::Floating(_)) {
            self.edit(Edit::Clear(self.selection().unwrap_or_else(|| self.cursor.span_to(&self.cursor))), cx);
        }
        self.tool = Tool::Cursor;
    }

    pub(super) fn copy(&mut self, cut: bool, cx: &mut Context) {
        let area = self.selection();
        if cut && area.is_none() {
            return cx.warn(format!("Select something first: press {}, then move.", cx.keymap.label(Act::Select)));
        }
        self.send(Command::Copy(area), cx);
        self.wait = Some(Wait::Copying { cut });
    }

    pub(super) fn float_clipboard(&mut self, cx: &mut Context) {
        match &self.clipboard {
            Some(stamp) => self.tool = Tool::Floating(stamp.clone()),
            None => {
                let [copy, stamp] = [Act::Copy, Act::Stamp].map(|action| cx.keymap.label(action));
                cx.warn(format!("Nothing is copied yet. Press {copy} to copy, or {stamp} for a famous pattern."));
            }
        }
    }

    pub(super) fn turn_floating(
        &mut self,
        turn: fn(&Cells) -> Result<Cells, crate::engine::life::BudgetError>,
        cx: &mut Context,
    ) {
        let Tool::Floating(stamp) = &self.tool else {
            let [select, cut, paste] = [Act::Select, Act::Cut, Act::Paste].map(|action| cx.keymap.label(action));
            return cx.warn(format!("Only what floats can be turned: {select} selects, {cut} cuts, {paste} pastes."));
        };
        let (cells, options) = (stamp.cells.clone(), engine_options(cx));
        self.stamp = Some(cx.spawn(move |_| {
            Ok(Made { stamp: Stamp::new(&turn(&cells).map_err(sentence)?, options)?, rule: None, warnings: Vec::new() })
        }));
    }

    pub(super) fn float_text(&mut self, text: &str, cx: &mut Context) {
        let (text, files) = (text.to_owned(), cx.files.clone());
        let read = move || match (source::resolve(&text, Default::default()), unquoted(&text)) {
            (Some(reading), _) => reading.map_err(|error| format!("The pasted text cannot be read: {error}.")),
            (None, path) if path.starts_with(['/', '~']) => match files.read(path) {
                Ok(Found::Done(reading)) => Ok(reading),
                Ok(_) => Err("That is a folder, not a pattern.".into()),
                Err(reason) => Err(format!("Cannot open {}: {reason}.", printable(path))),
            },
            (None, _) => Err("The pasted text is not a pattern.".into()),
        };
        self.float(read, cx);
    }

    pub(super) fn float(&mut self, read: impl FnOnce() -> Result<Reading, String> + Send + 'static, cx: &mut Context) {
        let options = engine_options(cx);
        self.stamp = Some(cx.spawn(move |_| {
            let Reading { pattern, warnings } = read()?;
            Ok(Made { stamp: Stamp::new(&pattern.cells, options)?, rule: Some(pattern.rule), warnings })
        }));
    }

    pub(super) fn hold(&mut self, Made { stamp, rule, warnings }: Made, cx: &mut Context) {
        for warning in warnings {
            cx.warn(sentence(warning));
        }
        let (ours, is_empty) = (self.rule(), self.picture.as_ref().is_some_and(|picture| picture.bounds.is_none()));
        if let Some(theirs) = rule.filter(|theirs| theirs.on(None) != ours.on(None)) {
            let adopts = is_empty && self.link.is_idle() && theirs != Rule::LIFE;
            if adopts {
                self.edit(Edit::Rule(theirs.on(ours.torus())), cx);
                cx.tell(format!("The rule is now the pattern's own, {}.", theirs.on(None)));
            } else {
                cx.warn(format!(
                    "That pattern is made for {theirs}. Press {} to change the rule.",
                    cx.keymap.label(Act::Rule)
                ));
            }
        }
        if rule.is_some() && !self.is_following() {
            self.wish.aim = Aim::Stay;
            self.wish.view.make_room_for(&stamp.bounds_at(&self.cursor));
        }
        self.tool = Tool::Floating(Arc::new(stamp));
    }
}
