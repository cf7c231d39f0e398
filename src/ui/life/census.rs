//! The plane's side of the census panel and the soup search.

use super::dialogs::{self, Opened, Pointed};
use super::search::{self, Bookmark};
use super::view::{Framing, View, Zoom};
use super::worker::{AfterOpening, UniverseSource};
use super::{Life, LifeAction, Tool};
use crate::engine::life::session::Source;
use crate::engine::life::{AnyPattern, Bounds, Point};
use crate::ui::{Context, pending};

/// While the census panel is open.
pub struct Inspection {
    pointed: std::rc::Weak<Pointed>,
    /// Around the object that the cursor was last led to.
    pub object: Option<Bounds>,
    /// The view comes back, unless the cursor has been led anywhere.
    before: (View, Framing),
}

impl Life {
    pub(super) fn identify(&mut self, cx: &mut Context) {
        let (selection, before) = (self.selection(), (self.wanted.view.clone(), self.wanted.framing));
        let cursor = selection.is_none().then(|| self.cursor.clone());
        let Opened { pointed, choice } = dialogs::identify(self.ask_for_pattern(selection, cx), cursor, cx);
        (self.inspection, self.choice) = (Some(Inspection { pointed, object: None, before }), choice);
        self.wanted.framing = Framing::Stay;
    }

    /// The rows under the plane that are left to the panel.
    pub(super) fn census_rows(&self, cx: &Context) -> u16 {
        self.inspection.as_ref().map_or(0, |_| dialogs::panel_rows(cx))
    }

    pub(super) fn follow_census(&mut self) {
        let Some(inspection) = &mut self.inspection else { return };
        let Some(pointed) = inspection.pointed.upgrade() else {
            if inspection.object.is_none() {
                (self.wanted.view, self.wanted.framing) = inspection.before.clone();
            }
            self.inspection = None;
            return;
        };
        if let Some((cell, object)) = pointed.take() {
            // Further out, the cursor would hide part of the object.
            let view = &mut self.wanted.view;
            if view.zoom > Zoom::DRAWING || !view.holds(&object.widened(&1u8.into())) {
                (view.centre, view.zoom) = (Point::middle_of(&object), view.zoom.min(Zoom::DRAWING));
                view.make_room_for(&object);
            }
            (inspection.object, self.cursor, self.tool) = (Some(object), cell, Tool::Cursor);
        }
    }

    /// For when the plane has shrunk: what was all in sight stays so.
    pub(super) fn keep_inspected_in_view(&mut self) {
        let Some(Inspection { object, before: (before, _), .. }) = &self.inspection else { return };
        let whole = self.picture.as_ref().and_then(|picture| picture.bounds.clone());
        if let Some(area) = object.clone().or(self.selection()).or(whole.filter(|whole| before.holds(whole))) {
            self.wanted.view.make_room_for(&area);
        }
    }

    /// Where the player left the search for a soup, or else under the rule in use.
    pub(super) fn search(&mut self, cx: &mut Context) {
        self.pause();
        self.stop_long_steps(cx);
        let (reply, choice) = pending::channel();
        self.choice = choice;
        search::open(self.way_back.take().unwrap_or_else(|| Bookmark::new(self.rule())), reply, cx);
    }

    pub(super) fn open_find(&mut self, (soup, way_back): (AnyPattern, Bookmark), cx: &mut Context) {
        let then = AfterOpening { runs: true, framing: Framing::Widen, ..AfterOpening::default() };
        self.open_source(UniverseSource::New(Source::Pattern(soup)), then, cx);
        (self.way_back, self.is_welcoming, self.resuming) = (Some(way_back), false, None);
        let [identify, back] = [LifeAction::Identify, LifeAction::Back].map(|action| cx.keymap.label(action));
        cx.tell(format!("Press {identify} to see what it leaves. {back} returns to the search."));
    }
}
