//! Pictures of a session, which jobs take for the screen to draw.

use std::sync::Arc;

use crate::engine::life::session::Session;
use crate::engine::life::universe::{Bitmap, Window};
use crate::engine::life::{BigUint, Bounds, Point, Rule, Torus};
use crate::ui::life::floating::HeldDots;
use crate::ui::life::view::{Framing, View};

/// What the screen wants to see. The worker reads it as late as it can.
#[derive(Clone, PartialEq)]
pub struct ViewRequest {
    pub view: View,
    pub framing: Framing,
}

/// All that the screen draws of the universe.
pub struct Picture {
    pub view: View,
    pub live: Bitmap,
    /// The middle of the window one generation earlier, cell by cell.
    pub previous: Option<Arc<(Window, Bitmap)>>,
    pub held: Option<HeldDots>,
    pub generation: BigUint,
    pub population: BigUint,
    pub bounds: Option<Bounds>,
    pub rule: Rule,
    pub period: Option<u64>,
}

impl Picture {
    pub fn of(session: &Session, ViewRequest { mut view, framing }: ViewRequest) -> Self {
        let (universe, fits) = (session.universe(), framing == Framing::Fit);
        let (bounds, rule) = (universe.bounds(), universe.rule());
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
