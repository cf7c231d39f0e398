//! Zooming, and fitting the pattern in the view, with or without the spaceships that have escaped from it.

use super::view::{Framing, Zoom};
use super::worker::Request;
use super::{Life, LifeAction, Tool};
use crate::engine::life::Point;
use crate::engine::life::session::Remainder;
use crate::engine::text::counted;
use crate::ui::Context;

impl Life {
    /// The zoom so many steps further out. Where there is none, the player is told.
    pub(super) fn zoomed(&self, steps: i32, cx: &mut Context) -> Option<Zoom> {
        let zoom = Some(Zoom::new(self.wanted.view.zoom.level() + steps)).filter(|&zoom| zoom != self.wanted.view.zoom);
        if zoom.is_none() {
            cx.warn(if steps < 0 { "That is the closest view." } else { "That is the widest view." });
        }
        zoom
    }

    pub(super) fn zoom(&mut self, steps: i32, cx: &mut Context) {
        let Some(zoom) = self.zoomed(steps, cx) else { return };
        if self.is_following() {
            self.wanted.framing = Framing::Follow { widens: false };
        } else {
            if steps < 0 && matches!(self.tool, Tool::Cursor) {
                self.cursor = self.nearest_life().unwrap_or(self.cursor.clone());
                self.keep_cursor_on_grid();
            }
            (self.wanted.framing, self.wanted.view.centre) = (Framing::Stay, self.cursor.clone());
        }
        self.wanted.view.zoom = zoom;
    }

    /// From afar the cursor covers many cells, and zooming straight in would nearly always end in empty space.
    fn nearest_life(&self) -> Option<Point> {
        let picture =
            self.picture.as_ref().filter(|picture| picture.view.exponent() > 0 && picture.view == self.wanted.view)?;
        let (view, (x, y)) = (&picture.view, picture.view.locate(&self.cursor));
        let around = (-8..=8).flat_map(|down| (-8..=8).map(move |across| (across, down)));
        let lit = around.filter(|&(across, down)| {
            view.shows((x + across, y + down)) && picture.live.get((x + across) as usize, (y + down) as usize)
        });
        let nearest = lit.min_by_key(|&(across, down)| across * across + down * down)?;
        Some(self.cursor.moved(nearest, view.exponent()))
    }

    pub(super) fn fit(&mut self, then_follow: bool) {
        self.wanted.framing = Framing::Fit;
        self.framing_after_fit = if then_follow { Framing::Follow { widens: true } } else { Framing::Stay };
    }

    /// The key fits everything, unless it has just done so and everything is still in view.
    pub(super) fn fit_all_or_remainder(&mut self, is_second_press: bool, cx: &mut Context) {
        if is_second_press && self.can_fit_closer() {
            self.stop_long_steps(cx);
            self.send_and_wait(Request::Remainder);
        } else {
            self.fit(self.is_following());
            self.has_just_fitted = true;
        }
    }

    pub(super) fn can_fit_closer(&self) -> bool {
        let Some(picture) = self.picture.as_ref().filter(|_| !self.is_following()) else { return false };
        let is_far =
            picture.view.zoom > Zoom::HALVES && picture.bounds.as_ref().is_some_and(|all| picture.view.holds(all));
        let may_have_ships = Remainder::is_possible(&picture.rule);
        is_far && may_have_ships && picture.generation.bits() > 0 && (self.is_running() || !self.is_jumping())
    }

    pub(super) fn fit_remainder(&mut self, remainder: Option<Remainder>, cx: &mut Context) {
        let Some(Remainder { area, escaped }) = remainder else {
            return cx.tell("There is nothing to leave out, so this is the closest fit.");
        };
        self.wanted.view.fit(&area);
        (self.wanted.framing, self.cursor) = (Framing::Stay, self.wanted.view.centre.clone());
        let left_out = match escaped {
            Some(count) => counted(count, "escaped spaceship", "escaped spaceships"),
            None => "all that is far from the start".into(),
        };
        cx.tell(format!("This leaves out {left_out}. Press {} to fit everything.", cx.keymap.label(LifeAction::Fit)));
    }
}
