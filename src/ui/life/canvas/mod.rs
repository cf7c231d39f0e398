//! Drawing the plane in characters.

mod ink;
mod large;
mod shades;
mod small;

use num_integer::Integer;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::Style;

use self::ink::Rank;
pub use self::ink::{Ink, SURVIVOR};
pub use self::shades::Shades;
use super::floating::FloatingCells;
use super::state_looks::{StateLook, StateLooks};
use super::view::Dot;
use super::worker::Picture;
use crate::engine::life::rule::CellState;
use crate::engine::life::universe::{Bitmap, Neighbourhoods};
use crate::engine::life::why::counted_rule;
use crate::engine::life::{BigInt, Bounds, Point, Rule};
use crate::ui::theme::{Glyphs, Swatch, Theme};

const CURSOR: Swatch = Swatch { dark: 215, light: 166, basic: 11 };
const MARKED: Swatch = Swatch { dark: 237, light: 254, basic: 4 };

/// In dots.
const LANDMARK_GAP: i64 = 12;

/// The player's tools, over a picture of the universe.
#[derive(Default)]
pub struct Overlay<'a> {
    pub cursor: Option<&'a Point>,
    pub selection: Option<Bounds>,
    pub floating: Option<&'a FloatingCells>,
    /// Marks fixed to the plane, which show that the view moves with what it follows.
    pub landmarks: bool,
}

type Corners = [(i64, i64); 2];

/// Everything by its dot.
struct Scene<'a> {
    live: &'a Bitmap,
    shades: Option<&'a Shades>,
    trails: Option<&'a Bitmap>,
    cursor: Option<(i64, i64)>,
    /// The generation before, and the place of the first dot in it.
    before: Option<(&'a Bitmap, Corners)>,
    /// With how far they are moved.
    floating: Option<(&'a Bitmap, (i64, i64))>,
    marked: Option<Corners>,
    grid: Option<Corners>,
    looks: Option<StateLooks>,
    /// By state, if there are more than two.
    ranks: [Rank; 256],
    /// The one state that small dots show, where there is no colour to tell states apart.
    dotted_state: Option<CellState>,
    /// Floating cells are made for this rule, and so are shown in their states.
    floats_in_states: bool,
    /// The first dot that has one.
    landmark: Option<(i64, i64)>,
    why: Option<(&'a Neighbourhoods, Rule)>,
    theme: Theme,
}

fn overlap([(left, top), (right, bottom)]: Corners, [from, to]: Corners) -> bool {
    from.0 <= right && left <= to.0 && from.1 <= bottom && top <= to.1
}

fn within(corners: Corners, dot: (i64, i64)) -> bool {
    overlap(corners, [dot, dot])
}

pub fn draw(picture: &Picture, overlay: &Overlay, area: Rect, frame: &mut Buffer, theme: Theme) {
    let view = &picture.view;
    let held = overlay.floating.zip(overlay.cursor);
    let before = picture.previous.as_deref().filter(|_| view.exponent() == 0 && picture.neighbourhoods.is_none());
    let looks = StateLooks::of(&picture.rule);
    let needs_glyphs = !theme.has_color() && view.exponent() == 0;
    let hides_backdrop =
        picture.neighbourhoods.is_some() || !(StateLook::is_solid(theme) || matches!(view.dot(), Dot::Large(_)));
    let scene = Scene {
        live: &picture.live,
        shades: picture.shades.as_ref(),
        trails: picture.trails.as_ref().filter(|_| picture.neighbourhoods.is_none()),
        cursor: overlay.cursor.filter(|_| held.is_none()).map(|cursor| view.locate(cursor)),
        before: before.map(|(window, bitmap)| {
            let (left, top) = view.locate(&Point { x: window.left.clone(), y: window.top.clone() });
            (bitmap, [(left, top), (left + window.width as i64 - 1, top + window.height as i64 - 1)])
        }),
        floating: held.and_then(|(floating, cursor)| picture.held.as_ref()?.moved_to(floating, cursor, view)),
        marked: held
            .map(|(floating, cursor)| floating.bounds_at(cursor))
            .or(overlay.selection.clone())
            .map(|area| view.corners(&area)),
        grid: view.grid_corners(picture.rule.grid),
        dotted_state: looks.as_ref().filter(|_| needs_glyphs).map(|looks| looks.main_state(picture.live.states())),
        ranks: looks.as_ref().map_or([Rank::HIDDEN; 256], |looks| Rank::of_states(looks, hides_backdrop)),
        looks,
        floats_in_states: overlay.floating.is_some_and(|floating| floating.made.rule.family == picture.rule.family),
        landmark: (overlay.landmarks && picture.neighbourhoods.is_none()).then(|| {
            let first = |edge: BigInt| i64::try_from((-edge).mod_floor(&LANDMARK_GAP.into())).unwrap_or_default();
            let window = view.window();
            (first(window.left), first(window.top))
        }),
        why: picture.neighbourhoods.as_ref().and_then(|cells| Some((cells, counted_rule(&picture.rule).ok()?))),
        theme,
    };
    for (y, row) in area.rows().enumerate().filter(|(_, row)| !row.is_empty()) {
        let first = frame.index_of(row.x, row.y);
        let cells = frame.content[first..][..row.width.into()].iter_mut().zip((0..).map(|x| (x, y as i64)));
        match view.dot() {
            Dot::Large(side) => cells.for_each(|(cell, at)| scene.large(cell, at, side.into())),
            Dot::Half => cells.for_each(|(cell, at)| scene.halves(cell, at)),
            Dot::Braille => cells.for_each(|(cell, at)| scene.braille(cell, at)),
        }
    }
}

impl Scene<'_> {
    #[inline(always)]
    fn ink(&self, dot @ (x, y): (i64, i64)) -> Ink {
        let is_newborn = |(before, corners @ [(left, top), _]): (&Bitmap, Corners)| {
            within(corners, dot) && !before.get((x - left) as usize, (y - top) as usize)
        };
        if self.looks.is_some() {
            self.state_ink(dot)
        } else if self.floating.is_some_and(|(dots, (dx, dy))| dots.get((x - dx) as usize, (y - dy) as usize)) {
            Ink::Floating
        } else if self.live.get(x as usize, y as usize) {
            if self.before.is_some_and(is_newborn) { Ink::Newborn } else { Ink::Survivor }
        } else {
            self.empty_ink(dot)
        }
    }

    #[inline(always)]
    fn empty_ink(&self, dot @ (x, y): (i64, i64)) -> Ink {
        // A solid trail would hide a selection.
        let is_marked = || self.marked.is_some_and(|marked| within(marked, dot));
        if self.trails.is_some_and(|trails| trails.get(x as usize, y as usize)) && !is_marked() {
            Ink::Trail
        } else if self.grid.is_some_and(|grid| !within(grid, dot)) {
            Ink::Void
        } else {
            Ink::Dead
        }
    }

    #[inline(always)]
    fn state_ink(&self, dot @ (x, y): (i64, i64)) -> Ink {
        let state = match self.floating.map_or(0, |(dots, (dx, dy))| dots.state((x - dx) as usize, (y - dy) as usize)) {
            0 => self.live.state(x as usize, y as usize),
            floating if self.floats_in_states => floating,
            _ => return Ink::Floating,
        };
        self.ranks[usize::from(state)].ink().unwrap_or_else(|| self.empty_ink(dot))
    }

    fn look(&self, ink: Ink) -> Option<StateLook> {
        let Ink::State { state, .. } = ink else { return None };
        Some(self.looks.as_ref()?.get(state))
    }

    fn swatch(&self, ink: Ink) -> Swatch {
        self.look(ink).map_or(ink.swatch(), |look| look.swatch)
    }

    /// Writes a character that covers these dots. Blanks get no colour, which would only cost bytes.
    #[inline(always)]
    fn put(&self, cell: &mut Cell, mut mark: char, ink: Ink, dots @ [(left, top), (right, bottom)]: Corners) {
        let is_marked = self.marked.is_some_and(|marked| overlap(marked, dots));
        let passes = |first: i64, from: i64, to: i64| (first - from).rem_euclid(LANDMARK_GAP) <= to - from;
        if ink == Ink::Dead && self.landmark.is_some_and(|(x, y)| passes(x, left, right) && passes(y, top, bottom)) {
            mark = match (mark, top == bottom) {
                (' ', false) => '·',
                ('·', _) => '+',
                _ => mark,
            };
        }
        if is_marked && self.theme.has_color() {
            cell.set_bg(self.theme.color(MARKED));
        } else if is_marked && !ink.is_lit() {
            mark = if self.theme.glyphs == Glyphs::Ascii { '-' } else { '░' };
        }
        if mark != ' ' {
            cell.set_char(mark).set_fg(self.theme.color(self.swatch(ink)));
        }
    }

    fn cursor_style(&self, is_over_life: bool) -> Style {
        let style = self.theme.ink(CURSOR).bold();
        if is_over_life { style.reversed() } else { style }
    }
}
