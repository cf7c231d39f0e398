//! The keys that the footer offers, for what the player is doing.

use super::LifeAction::{self, *};
use super::{Life, Tool};
use crate::engine::life::why::counted_rule;
use crate::ui::Context;
use crate::ui::keys::Direction;
use crate::ui::screen::Hint;

impl Life {
    pub(super) fn hints(&self, cx: &Context) -> Vec<Hint> {
        let hints = |actions: &[(LifeAction, &str)]| {
            Vec::from_iter(actions.iter().map(|&(action, label)| cx.hint(action, label)))
        };
        let only_if = |is_offered: bool, action, label| if is_offered { hints(&[(action, label)]) } else { Vec::new() };
        let pair = |a, b, label: &str| vec![cx.joint_hint(&[a, b], label)];
        let moves = |label| vec![cx.moves_hint(&Direction::ALL, label)];
        let (zoom, speed) = (pair(ZoomIn, ZoomOut, "zoom"), pair(Slower, Faster, "speed"));
        let state = only_if(self.rule().last_state() > 1, NextState, "state");
        let can_explain = self.wanted.shows_why || counted_rule(&self.rule()).is_ok();
        let why = only_if(can_explain, Why, if self.wanted.shows_why { "hide why" } else { "why" });
        let has_cells = self.picture.as_ref().is_some_and(|picture| picture.bounds.is_some());
        let (identify, other) = (only_if(has_cells, Identify, "identify"), hints(&[(Open, "open"), (New, "new")]));
        let fits_closer = self.has_just_fitted && self.can_fit_closer();
        let fit = only_if(!fits_closer, Fit, "fit");
        let rare = hints(&[(Search, "search"), (Rule, "rule"), (Screensaver, "screensaver"), (Back, "menu")]);
        let mut groups = match self.tool {
            _ if self.is_jumping() && !self.is_running() => vec![hints(&[(Back, "stop"), (Fit, "fit")]), zoom],
            Tool::Floating(..) => {
                let main = hints(&[(Draw, "stamp"), (Rotate, "rotate"), (Mirror, "mirror"), (StepAlone, "step")]);
                vec![main, hints(&[(Back, "cancel")]), moves("move"), zoom]
            }
            Tool::Selecting(_) => {
                let more = hints(&[(Identify, "identify"), (StepAlone, "step"), (Back, "cancel"), (Erase, "erase")]);
                vec![hints(&[(Copy, "copy"), (Cut, "cut")]), moves("move"), more]
            }
            Tool::Pen => vec![moves("draw"), state, hints(&[(Pen, "lift the pen"), (Undo, "undo"), (Run, "run")])],
            Tool::Cursor if self.way_back.is_some() => {
                let run = (Run, if self.is_running() { "pause" } else { "run" });
                vec![hints(&[run, (Identify, "identify"), (Back, "search")]), speed, zoom, fit]
            }
            Tool::Cursor if self.is_running() => {
                let looking = hints(&[(Trails, "trails"), (Plot, "plot"), (Follow, "follow")]);
                let more = hints(&[(Restart, "restart"), (Identify, "identify")]);
                vec![hints(&[(Run, "pause")]), speed, zoom, fit, looking, other, more, rare]
            }
            Tool::Cursor if self.cursor_used.is_some() && !self.wanted.shows_why => {
                let more = hints(&[(Undo, "undo"), (Pen, "pen"), (Step, "step"), (Select, "select"), (Stamp, "stamp")]);
                let main = vec![hints(&[(Draw, "draw")]), moves("move"), hints(&[(Run, "run")])];
                main.into_iter().chain([state, identify, more, why, other, zoom, rare]).collect()
            }
            Tool::Cursor => {
                let more = hints(&[(Puzzles, "puzzles"), (Undo, "undo"), (GoTo, "go to")]);
                let rest = hints(&[(Select, "select"), (Write, "write"), (Trails, "trails"), (Plot, "plot")]);
                let (main, draw) = (hints(&[(Run, "run"), (Step, "step")]), hints(&[(Draw, "draw")]));
                match self.wanted.shows_why {
                    true => vec![main, moves("move"), why, draw, identify, other, zoom, fit, more, rest, speed, rare],
                    false => vec![main, draw, identify, other, why, state, zoom, fit, more, rest, speed, rare],
                }
            }
        };
        groups.insert(1, only_if(fits_closer, Fit, "fit without gliders"));
        groups.into_iter().flatten().collect()
    }
}
