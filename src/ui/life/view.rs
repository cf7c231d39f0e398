//! Which part of the plane is shown, and how large.

use std::ops::Range;

use num_traits::ToPrimitive;
use ratatui::layout::Size;

use crate::engine::life::library::{self, Claim, Extent};
use crate::engine::life::universe::Window;
use crate::engine::life::{AnyPattern, BigInt, BigUint, Bounds, Grid, Point};
use crate::engine::text::grouped;
use crate::ui::theme::Glyphs;

/// In dots, well out of any view.
const FAR: i64 = 1 << 40;

/// From 0 up, a column of text covers 2^n cells. Below that, a cell is `-n` rows high and twice as many columns wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Zoom(i32);

impl Zoom {
    pub const NEAREST: Self = Self(-3);
    /// The furthest at which a cell has room for its neighbour count.
    pub const COUNTING: Self = Self(-2);
    pub const DRAWING: Self = Self(-1);
    /// The furthest at which each cell has a colour of its own.
    pub const HALVES: Self = Self(0);
    /// The furthest at which braille shows every cell.
    pub const FINEST: Self = Self(1);
    /// Beyond the deepest macrocell file, run for 10^100 generations.
    const FARTHEST: Self = Self(1100);

    pub fn new(level: i32) -> Self {
        Self(level).clamp(Self::NEAREST, Self::FARTHEST)
    }

    pub fn level(self) -> i32 {
        self.0
    }

    /// A step of the cursor is 2^this cells.
    pub fn stride(self) -> u32 {
        self.0.max(0).unsigned_abs()
    }

    /// Columns to cells.
    pub fn label(self) -> String {
        match self.0 {
            ..0 => format!("{}:1", -2 * self.0),
            0..=16 => format!("1:{}", grouped(1 << self.0)),
            _ => format!("1:2^{}", self.0),
        }
    }
}

/// What a dot is made of. Each is square, as a character is twice as high as it is wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dot {
    /// So many rows, and twice as many columns.
    Large(u16),
    Half,
    Braille,
}

impl Dot {
    /// How many whole dots fit across and down.
    fn within(self, size: Size) -> (i64, i64) {
        let (columns, rows) = (i64::from(size.width), i64::from(size.height));
        match self {
            Self::Large(side) => (columns / i64::from(2 * side), rows / i64::from(side)),
            Self::Half => (columns, 2 * rows),
            Self::Braille => (2 * columns, 4 * rows),
        }
    }
}

/// How the view moves by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Framing {
    #[default]
    Stay,
    /// Shows the whole pattern, once.
    Fit,
    /// Draws back as the pattern grows, for as long as every cell can be told apart.
    Widen,
    /// Draws back as far as this, and moves with a pattern that grows to one side for as long as all of it fits.
    Spread(Zoom),
    /// Keeps the pattern in view as it moves, and draws back as it grows unless the player has chosen a zoom.
    Follow { widens: bool },
}

impl Framing {
    /// The best way to watch a pattern of the library. Nothing is known of others.
    pub fn suiting(pattern: &AnyPattern) -> Self {
        match library::entry_of(pattern).map(|entry| entry.claim) {
            Some(Claim::Shows { extent: Extent::Spreads, .. }) => Self::Spread(Zoom::HALVES),
            Some(Claim::Shows { extent: Extent::SpreadsFar, .. }) => Self::Spread(Zoom::FINEST),
            Some(Claim::Flies { .. } | Claim::Shows { extent: Extent::Moves, .. }) => Self::Follow { widens: true },
            Some(Claim::Settles { .. } | Claim::Dies { .. } | Claim::Grows { .. } | Claim::Fills | Claim::Breeds) => {
                Self::Widen
            }
            _ => Self::Stay,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub centre: Point,
    pub zoom: Zoom,
    /// In characters.
    pub size: Size,
    pub glyphs: Glyphs,
}

impl View {
    /// A view centred on the origin, at the drawing zoom.
    pub fn new(size: Size, glyphs: Glyphs) -> Self {
        let view = Self { centre: Point::default(), zoom: Zoom::DRAWING, size, glyphs };
        Self { zoom: view.drawing_zoom(), ..view }
    }

    pub fn dot(&self) -> Dot {
        match self.zoom.0 {
            ..0 => Dot::Large(self.zoom.0.unsigned_abs() as u16),
            level if level > 0 && self.glyphs == Glyphs::Unicode => Dot::Braille,
            _ => Dot::Half,
        }
    }

    /// A dot is 2^this cells wide.
    pub fn exponent(&self) -> u32 {
        self.zoom.stride() - u32::from(self.dot() == Dot::Braille)
    }

    /// The whole dots across and down.
    pub fn dots(&self) -> (i64, i64) {
        self.dot().within(self.size)
    }

    /// It has one more row and column, for large dots that the edge cuts.
    pub fn window(&self) -> Window {
        let ((width, height), zoom) = (self.dots(), self.exponent());
        let (mut left, mut top) = ((&self.centre.x >> zoom) - width / 2, (&self.centre.y >> zoom) - height / 2);
        if self.is_shaded() {
            // Each character then covers the same cells wherever the view is, and keeps its shade.
            let across = self.zoom.stride() - zoom;
            (left, top) = (left >> across << across, top >> (across + 1) << (across + 1));
        }
        Window { left, top, zoom, width: width as usize + 1, height: height as usize + 1 }
    }

    fn is_shaded(&self) -> bool {
        self.zoom > Zoom::FINEST
    }

    /// The same cells with a dot for each half of a character, if the view is far enough to be shaded by density.
    pub fn shading_window(&self) -> Option<Window> {
        let (Window { left, top, zoom, .. }, stride) = (self.window(), self.zoom.stride());
        let (width, height) = (self.size.width.into(), 2 * usize::from(self.size.height));
        let (left, top) = (left >> (stride - zoom), top >> (stride - zoom));
        self.is_shaded().then_some(Window { left, top, zoom: stride, width, height })
    }

    /// Where newborn cells may have to be told from survivors, with room to scroll and zoom. Nowhere from afar.
    pub fn births_window(&self) -> Option<Window> {
        let finest = Self { zoom: Zoom::FINEST, ..self.clone() }.window();
        let (width, height) = (2 * finest.width, 2 * finest.height);
        let (left, top) = (&self.centre.x - width / 2, &self.centre.y - height / 2);
        (self.zoom <= Zoom::FINEST).then_some(Window { left, top, zoom: 0, width, height })
    }

    /// The dot that holds a cell, counted from the top left. A far one is only given as far.
    pub fn locate(&self, cell: &Point) -> (i64, i64) {
        let Window { left, top, zoom, .. } = self.window();
        let near = |dot: BigInt| dot.clamp((-FAR).into(), FAR.into()).to_i64().unwrap_or_default();
        (near((&cell.x >> zoom) - left), near((&cell.y >> zoom) - top))
    }

    /// The dots of its top left and bottom right cells.
    pub fn corners(&self, area: &Bounds) -> [(i64, i64); 2] {
        [Point { x: area.x.clone(), y: area.y.clone() }, Point { x: area.right(), y: area.bottom() }]
            .map(|at| self.locate(&at))
    }

    /// The dots of the first and last cells of a grid that has an edge. Where it has no end, they are far.
    pub fn grid_corners(&self, grid: Grid) -> Option<[(i64, i64); 2]> {
        let dots = |side: Option<Range<i64>>, pick: fn((i64, i64)) -> i64| {
            let dot = |cell: i64| pick(self.locate(&Point { x: cell.into(), y: cell.into() }));
            side.map_or([-FAR, FAR], |side| [dot(side.start), dot(side.end - 1)])
        };
        let [columns, rows] = grid.sides();
        let ([left, right], [top, bottom]) = (dots(columns, |dot| dot.0), dots(rows, |dot| dot.1));
        (grid != Grid::Plane).then_some([(left, top), (right, bottom)])
    }

    pub fn shows(&self, (x, y): (i64, i64)) -> bool {
        let (width, height) = self.dots();
        (0..width).contains(&x) && (0..height).contains(&y)
    }

    pub fn holds(&self, area: &Bounds) -> bool {
        self.corners(area).into_iter().all(|corner| self.shows(corner))
    }

    /// Scrolls until the cell is shown. It goes a good way at once, because each scroll repaints everything.
    pub fn reveal(&mut self, cell: &Point) {
        let ((x, y), (width, height), exponent) = (self.locate(cell), self.dots(), self.exponent());
        let scroll = |centre: &mut BigInt, cell: &BigInt, dot: i64, dots: i64| {
            if !(0..dots).contains(&dot) {
                *centre = cell + (BigInt::from(if dot < 0 { dots / 4 } else { -dots / 4 }) << exponent);
            }
        };
        scroll(&mut self.centre.x, &cell.x, x, width);
        scroll(&mut self.centre.y, &cell.y, y, height);
    }

    /// The zoom at which drawing is comfortable.
    pub fn drawing_zoom(&self) -> Zoom {
        if self.size.height >= 44 && self.size.width >= 160 { Zoom(-2) } else { Zoom::DRAWING }
    }

    /// The furthest at which every cell shows.
    fn finest_zoom(&self) -> Zoom {
        if self.glyphs == Glyphs::Unicode { Zoom::FINEST } else { Zoom::HALVES }
    }

    pub fn fit(&mut self, area: &Bounds) {
        self.centre = Point::middle_of(area);
        // No terminal is 2^17 dots wide, so the search can start close by.
        let bits = (&area.width).max(&area.height).bits() as i32;
        self.zoom = Zoom::new(bits - 18).max(self.drawing_zoom());
        self.widen_for(area, Zoom::FARTHEST);
    }

    /// Draws back until all of `area` is shown.
    pub fn make_room_for(&mut self, area: &Bounds) {
        if !self.holds(area) {
            self.centre = Point::middle_of(area);
            self.widen_for(area, Zoom::FARTHEST);
        }
    }

    fn widen_for(&mut self, area: &Bounds, limit: Zoom) {
        // Close up, a pattern needs room to move in.
        let roomy = |view: &Self| {
            let (width, height) = view.dots();
            let fits = |side: &BigUint, dots: i64| side * 5u8 <= (dots.unsigned_abs() * 4).into();
            view.zoom >= Zoom(0) || (fits(&area.width, width) && fits(&area.height, height))
        };
        while self.zoom < limit && !(self.holds(area) && roomy(self)) {
            self.zoom.0 += 1;
        }
    }

    /// `area` is where the pattern is.
    pub fn frame(&mut self, framing: Framing, area: &Bounds) {
        match framing {
            Framing::Stay => {}
            Framing::Fit => self.fit(area),
            Framing::Widen => self.widen_for(area, self.finest_zoom()),
            Framing::Spread(_) if self.holds(area) => {}
            Framing::Spread(furthest) => {
                let mut centred = Self { centre: Point::middle_of(area), ..self.clone() };
                centred.widen_for(area, furthest.min(self.finest_zoom()));
                if centred.holds(area) || centred.zoom != self.zoom {
                    *self = centred;
                }
            }
            Framing::Follow { widens } => {
                self.keep_up_with(area);
                if widens && !self.holds(area) {
                    self.centre = Point::middle_of(area);
                    self.widen_for(area, Zoom::FARTHEST);
                }
            }
        }
    }

    /// The view stands still while a ship crosses it, and then moves on so that the ship comes in at the other side.
    /// What is too large or too fast for that is put in the middle.
    fn keep_up_with(&mut self, area: &Bounds) {
        let ([first, last], dots, middle) = (self.corners(area), self.dots(), Point::middle_of(area));
        let exponent = self.exponent();
        let keep_up = |centre: &mut BigInt, middle: BigInt, first: i64, last: i64, dots: i64| {
            // The margin is wider than the wobble of a ship's outline, which would otherwise send the view back.
            let (margin, overshoot) = ((dots / 8).max(3), (1 - first).max(last + 2 - dots));
            if overshoot > dots / 4 || (overshoot > 0 && last - first > dots - 3 * margin) {
                let slack = BigInt::from(1) << exponent;
                *centre = centre.clone().clamp(&middle - &slack, middle + &slack);
            } else if overshoot > 0 {
                *centre += BigInt::from(if first < 1 { last + 1 + margin - dots } else { first - margin }) << exponent;
            }
        };
        keep_up(&mut self.centre.x, middle.x, first.0, last.0, dots.0);
        keep_up(&mut self.centre.y, middle.y, first.1, last.1, dots.1);
    }
}
