//! Pictures of a session, which jobs take for the screen to draw.

use std::sync::Arc;

use crate::engine::life::session::Session;
use crate::engine::life::universe::{Bitmap, Neighbourhoods, Window};
use crate::engine::life::{AnyRule, BigUint, Bounds, Point, Torus};
use crate::ui::life::floating::HeldDots;
use crate::ui::life::view::{Framing, View, Zoom};

/// What the screen wants to see. The worker reads it as late as it can.
#[derive(Clone, PartialEq)]
pub struct ViewRequest {
    pub view: View,
    pub framing: Framing,
    pub shows_why: bool,
}

impl ViewRequest {
    pub fn new(view: View, framing: Framing) -> Self {
        Self { view, framing, shows_why: false }
    }
}

/// All that the screen draws of the universe.
pub struct Picture {
    pub view: View,
    pub live: Bitmap,
    /// The middle of the window one generation earlier, cell by cell.
    pub previous: Option<Arc<(Window, Bitmap)>>,
    /// For the "why" view, where cells are large enough for it.
    pub neighbourhoods: Option<Neighbourhoods>,
    pub held: Option<HeldDots>,
    pub generation: BigUint,
    pub population: BigUint,
    pub bounds: Option<Bounds>,
    pub rule: AnyRule,
    pub period: Option<u64>,
}

impl Picture {
    pub fn of(session: &Session, ViewRequest { mut view, framing, shows_why }: ViewRequest) -> Self {
        let (universe, fits) = (session.universe(), framing == Framing::Fit);
        let (bounds, rule) = (universe.bounds(), universe.rule().clone());
        // A pattern on a small torus soon spreads over all of it.
        let is_subject = |torus: &Torus| fits && (bounds.is_none() || torus.width.max(torus.height) <= 256);
        let torus = rule.torus().filter(is_subject).map(Torus::bounds);
        match torus.as_ref().or(bounds.as_ref()) {
            Some(area) => view.frame(framing, area),
            None if fits => (view.centre, view.zoom) = (Point::default(), view.drawing_zoom()),
            None => {}
        }
        Self {
            live: universe.window(&view.window()),
            neighbourhoods: (shows_why && view.zoom <= Zoom::DRAWING).then(|| universe.neighbourhoods(&view.window())),
            view,
            previous: session.previous(),
            held: None,
            generation: universe.generation().clone(),
            population: universe.population(),
            bounds,
            rule,
            period: session.period(),
        }
    }
}
