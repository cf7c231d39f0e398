//! Pictures of a session, which jobs take for the screen to draw.

use std::sync::Arc;

use crate::engine::life::rule::CellState;
use crate::engine::life::session::Session;
use crate::engine::life::universe::{Bitmap, Neighbourhoods, Window};
use crate::engine::life::why::counted_rule;
use crate::engine::life::{AnyRule, BigUint, Bounds, Point};
use crate::ui::life::canvas::Shades;
use crate::ui::life::floating::HeldDots;
use crate::ui::life::view::{Framing, View, Zoom};

/// What the screen wants to see. The worker reads it as late as it can.
#[derive(Clone, PartialEq)]
pub struct ViewRequest {
    pub view: View,
    pub framing: Framing,
    pub shows_why: bool,
    pub shows_trails: bool,
}

impl ViewRequest {
    pub fn new(view: View, framing: Framing) -> Self {
        Self { view, framing, shows_why: false, shows_trails: false }
    }
}

/// All that the screen draws of the universe.
pub struct Picture {
    pub view: View,
    pub live: Bitmap,
    pub shades: Option<Shades>,
    pub trails: Option<Bitmap>,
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
    pub fn of(session: &Session, ViewRequest { mut view, framing, shows_why, .. }: ViewRequest) -> Self {
        let (universe, fits) = (session.universe(), framing == Framing::Fit);
        let (bounds, rule) = (universe.bounds(), universe.rule().clone());
        // A pattern on a small grid soon spreads over all of it.
        let is_subject =
            |grid: &Bounds| fits && (bounds.is_none() || *(&grid.width).max(&grid.height) <= 256u16.into());
        let grid = rule.grid.bounds().filter(is_subject);
        match grid.as_ref().or(bounds.as_ref()) {
            Some(area) => view.frame(framing, area),
            None if fits => (view.centre, view.zoom) = (Point::default(), view.drawing_zoom()),
            None => {}
        }
        let can_explain = shows_why && view.zoom <= Zoom::DRAWING && counted_rule(&rule).is_ok();
        Self {
            live: universe.window(&view.window()),
            shades: view.shading_window().map(|window| Shades::of(universe, &window)),
            trails: session.trails.as_ref().map(|trails| trails.window(&view.window())),
            neighbourhoods: can_explain.then(|| universe.neighbourhoods(&view.window())),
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

    /// The state of a cell, if it is shown by itself.
    pub fn state_at(&self, cell: &Point) -> Option<CellState> {
        let dot @ (x, y) = self.view.locate(cell);
        (self.view.exponent() == 0 && self.view.shows(dot)).then(|| self.live.state(x as usize, y as usize))
    }
}
