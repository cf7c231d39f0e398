//! The cursor and the tools that it holds.

use super::view::{Framing, Zoom};
use super::worker::Request;
use super::{Life, LifeAction, Tool};
use crate::engine::life::session::Edit;
use crate::engine::life::{AnyRule, BigInt, Bounds, Grid, states};
use crate::ui::Context;
use crate::ui::dialogs::prompt::{self, Question};
use crate::ui::keys::Direction;
use crate::ui::life::dialogs::Choice;
use crate::ui::widgets::cycled;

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
            self.edit(Edit::Fill(self.cursor.span_to(&to), self.state), cx);
        }
        self.cursor = to;
        self.keep_cursor_on_grid();
        if !self.wanted.view.shows(self.wanted.view.locate(&self.cursor)) {
            self.wanted.framing = Framing::Stay;
            self.wanted.view.reveal(&self.cursor);
        }
    }

    /// It goes round joined edges. It stops at open ones, and at any while it holds a corner of a selection.
    pub(super) fn keep_cursor_on_grid(&mut self) {
        let Some(grid) = self.picture.as_ref().map(|picture| picture.rule.grid).filter(|&grid| grid != Grid::Plane)
        else {
            return;
        };
        let landed = grid.land_point(&self.cursor).filter(|_| !matches!(self.tool, Tool::Selecting(_)));
        self.cursor = landed.unwrap_or_else(|| self.on_grid(&self.cursor));
    }

    /// The rule, if it has states to choose from. Otherwise the player is told where to find one.
    fn rule_with_states(&self, cx: &mut Context) -> Option<AnyRule> {
        let rule = Some(self.rule()).filter(|rule| rule.last_state() > 1);
        if rule.is_none() {
            let key = cx.keymap.label(LifeAction::Rule);
            cx.warn(format!("Under this rule a cell is only alive or dead. Press {key} for rules with more states."));
        }
        rule
    }

    pub(super) fn change_state(&mut self, steps: isize, cx: &mut Context) {
        if let Some(rule) = self.rule_with_states(cx) {
            self.state = 1 + cycled(usize::from(self.state - 1), steps, rule.last_state().into()) as u8;
        }
    }

    pub(super) fn ask_state(&mut self, cx: &mut Context) {
        let Some(rule) = self.rule_with_states(cx) else { return };
        let at_cursor = self.picture.as_ref().and_then(|picture| picture.state_at(&self.cursor));
        let (unsaid, last) = (at_cursor.filter(|&state| state > 0).unwrap_or(self.state), rule.last_state());
        let question = Question {
            title: "Draw in state".into(),
            hint: states::label(&rule, unsaid),
            about: format!("A number from 1 to {last}, or part of a name. Help lists the states."),
        };
        let state = move |text: &str| {
            let state = if text.is_empty() { Some(unsaid) } else { states::find(&rule, text) };
            state.map(Choice::State).ok_or(format!("No state has that name, and the numbers go from 1 to {last}."))
        };
        self.choice = prompt::ask(question, state, cx);
    }

    pub(super) fn draw_cell(&mut self, cx: &mut Context) {
        match &self.tool {
            Tool::Floating(floating, brings_rule) => self.stamp(floating.clone(), *brings_rule, cx),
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
                self.edit(Edit::Toggle(self.cursor.clone(), self.state), cx);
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
            self.edit(Edit::Fill(self.cursor.span_to(&self.cursor), self.state), cx);
        }
    }

    pub(super) fn step_alone(&mut self, cx: &mut Context) {
        if let Tool::Floating(floating, brings_rule) = &self.tool {
            self.step_floating(floating.made.clone(), *brings_rule, cx);
        } else if let Some(area) = self.selection() {
            self.pause();
            self.edit(Edit::StepAlone(area), cx);
            // The next key has to meet the selection as the step leaves it.
            self.awaited.get_or_insert_default();
        } else {
            let [select, step] = [LifeAction::Select, LifeAction::Step].map(|action| cx.keymap.label(action));
            cx.warn(format!("Select something first: press {select}, then move. Or press {step} to step everything."));
        }
    }

    /// Moves its corners to those of `area`, so that it travels with a glider.
    pub(super) fn move_selection(&mut self, area: &Bounds) {
        let Some(area) = self.rule().grid.clip(area) else { return };
        if let Tool::Selecting(corner) = &mut self.tool {
            let place = |held: &mut BigInt, moving: &mut BigInt, from: BigInt, to: BigInt| {
                (*held, *moving) = if held <= moving { (from, to) } else { (to, from) };
            };
            place(&mut corner.x, &mut self.cursor.x, area.x.clone(), area.right());
            place(&mut corner.y, &mut self.cursor.y, area.y.clone(), area.bottom());
            self.wanted.view.reveal(&self.cursor);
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
}
