//! Drawing the plane in characters.

mod ink;

use num_integer::Integer;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::Style;

pub use self::ink::{Ink, SURVIVOR};
use super::floating::FloatingCells;
use super::state_looks::{StateLook, StateLooks};
use super::view::Dot;
use super::why;
use super::worker::Picture;
use crate::engine::life::universe::{Bitmap, Neighbourhoods};
use crate::engine::life::why::counted_rule;
use crate::engine::life::{BigInt, Bounds, Point, Rule};
use crate::ui::theme::{Glyphs, Swatch, Theme};

const CURSOR: Swatch = Swatch { dark: 215, light: 166, basic: 11 };
const CURSOR_ON_LIFE: Swatch = Swatch { dark: 202, light: 88, basic: 9 };
const MARKED: Swatch = Swatch { dark: 237, light: 254, basic: 4 };

/// In dots.
const LANDMARK_GAP: i64 = 12;

/// The player's tools, over a picture of the universe.
#[derive(Default)]
pub struct Overlay<'a> {
    pub cursor: Option<&'a Point>,
    pub selection: Option<Bounds>,
    pub floating: Option<&'a FloatingCells>,
    /// Marks fixed to the plane, without which a ship that is followed would seem to stand still.
    pub landmarks: bool,
}

type Corners = [(i64, i64); 2];

/// Everything by its dot.
struct Scene<'a> {
    live: &'a Bitmap,
    /// The generation before, and the place of the first dot in it.
    before: Option<(&'a Bitmap, Corners)>,
    /// With how far they are moved.
    floating: Option<(&'a Bitmap, (i64, i64))>,
    marked: Option<Corners>,
    grid: Option<Corners>,
    looks: Option<StateLooks>,
    /// Floating cells are made for this rule, and so are shown in their states.
    floats_in_states: bool,
    /// Marks on dead cells would be taken for live ones, or would hide what the "why" view says.
    hides_backdrop: bool,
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
    let scene = Scene {
        live: &picture.live,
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
        looks: StateLooks::of(&picture.rule),
        floats_in_states: overlay.floating.is_some_and(|floating| floating.made.rule.family == picture.rule.family),
        hides_backdrop: picture.neighbourhoods.is_some()
            || !(StateLook::is_solid(theme) || matches!(view.dot(), Dot::Large(_))),
        landmark: (overlay.landmarks && picture.neighbourhoods.is_none()).then(|| {
            let first = |edge: BigInt| i64::try_from((-edge).mod_floor(&LANDMARK_GAP.into())).unwrap_or_default();
            let window = view.window();
            (first(window.left), first(window.top))
        }),
        why: picture.neighbourhoods.as_ref().and_then(|cells| Some((cells, counted_rule(&picture.rule).ok()?))),
        theme,
    };
    let cursor = overlay.cursor.filter(|_| held.is_none()).map(|cursor| view.locate(cursor));
    for place in area.positions() {
        let (cell, at) = (&mut frame[place], (i64::from(place.x - area.x), i64::from(place.y - area.y)));
        match view.dot() {
            Dot::Large(side) => scene.large(cell, at, side.into(), cursor),
            Dot::Half => scene.halves(cell, at, cursor),
            Dot::Braille => scene.braille(cell, at, cursor),
        }
    }
}

impl Scene<'_> {
    #[inline(always)]
    fn ink(&self, dot @ (x, y): (i64, i64)) -> Ink {
        let is_newborn = |(before, corners @ [(left, top), _]): (&Bitmap, Corners)| {
            within(corners, dot) && !before.get((x - left) as usize, (y - top) as usize)
        };
        if let Some(looks) = &self.looks {
            self.state_ink(looks, dot)
        } else if self.floating.is_some_and(|(dots, (dx, dy))| dots.get((x - dx) as usize, (y - dy) as usize)) {
            Ink::Floating
        } else if self.live.get(x as usize, y as usize) {
            if self.before.is_some_and(is_newborn) { Ink::Newborn } else { Ink::Survivor }
        } else {
            self.empty_ink(dot)
        }
    }

    fn empty_ink(&self, dot: (i64, i64)) -> Ink {
        if self.grid.is_some_and(|grid| !within(grid, dot)) { Ink::Void } else { Ink::Dead }
    }

    fn state_ink(&self, looks: &StateLooks, dot @ (x, y): (i64, i64)) -> Ink {
        let state = match self.floating.map_or(0, |(dots, (dx, dy))| dots.state((x - dx) as usize, (y - dy) as usize)) {
            0 => self.live.state(x as usize, y as usize),
            floating if self.floats_in_states => floating,
            _ => return Ink::Floating,
        };
        match looks.get(state) {
            look if state == 0 || (look.is_backdrop && self.hides_backdrop) => self.empty_ink(dot),
            look => Ink::State { prominence: look.prominence, state },
        }
    }

    fn look(&self, ink: Ink) -> Option<StateLook> {
        let Ink::State { state, .. } = ink else { return None };
        Some(self.looks.as_ref()?.get(state))
    }

    fn swatch(&self, ink: Ink) -> Swatch {
        self.look(ink).map_or(ink.swatch(), |look| look.swatch)
    }

    /// Writes a character that covers these dots. Blanks get no colour, which would only cost bytes.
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
            cell.set_char(mark).set_style(self.theme.ink(self.swatch(ink)));
        }
    }

    fn cursor_style(&self, is_over_life: bool) -> Style {
        let style = self.theme.ink(CURSOR).bold();
        if is_over_life { style.reversed() } else { style }
    }

    fn large(&self, cell: &mut Cell, (column, row): (i64, i64), side: i64, cursor: Option<(i64, i64)>) {
        let (dot, across, down) = ((column / (2 * side), row / side), column % (2 * side), row % side);
        let ink = self.ink(dot);
        // The larger sizes leave a gap between cells, half a row high where there are half blocks.
        let (is_last_column, is_last_row) = (side > 1 && across == 2 * side - 1, side > 1 && down == side - 1);
        let has_gaps = self.theme.glyphs == Glyphs::Unicode;
        let look = self.look(ink);
        let marks = look.map_or(ink.marks(self.theme), |look| look.marks(self.theme));
        let mark = match marks[across as usize % 2] {
            _ if ink == Ink::Dead => [' ', '·'][usize::from((across, down) == (side - 1, (side - 1) / 2))],
            _ if ink.is_lit() && has_gaps && is_last_column => ' ',
            '█' if has_gaps && is_last_row => '▀',
            mark => mark,
        };
        self.put(cell, mark, ink, [dot, dot]);
        let is_middle = (across, down) == (side - 1, (side - 1) / 2);
        if let Some(arrow) = look.and_then(|look| look.arrow).filter(|_| is_middle && StateLook::is_solid(self.theme)) {
            cell.set_char(arrow).set_style(Style::new().reversed());
        }
        let label = self.label(cell, dot, ink, side, (across, down));
        if cursor == Some(dot) {
            let right = 2 * side - 1 - i64::from(side > 1 && has_gaps);
            // A solid cell shows the cursor by its colour, and any other by its corners.
            let is_coloured = ink.is_lit() && has_gaps && self.theme.has_color();
            let is_corner = !is_coloured && (across == 0 || across == right) && (down == 0 || down == side - 1);
            if let Some(label) = label.filter(|_| side > 1 && !is_corner) {
                cell.set_char(label).set_style(self.cursor_style(ink.is_lit()));
                return;
            }
            let bracket = match (across == 0, across == right, down == 0, down == side - 1) {
                (true, _, true, true) => '[',
                (_, true, true, true) => ']',
                _ if is_coloured => mark,
                (true, _, true, _) => '┌',
                (_, true, true, _) => '┐',
                (true, _, _, true) => '└',
                (_, true, _, true) => '┘',
                _ => ' ',
            };
            let is_solid = ink.is_lit() && across <= right && (side == 1 || !has_gaps || !self.theme.has_color());
            cell.set_char(bracket).set_style(self.cursor_style(is_solid));
        }
    }

    /// In the "why" view, colours a character of a large cell by its fate. If the character is part of the cell's
    /// label, writes that and returns it.
    fn label(&self, cell: &mut Cell, dot: (i64, i64), ink: Ink, side: i64, (across, down): (i64, i64)) -> Option<char> {
        let (cells, rule) = self.why.filter(|_| ink != Ink::Floating)?;
        let about = cells.get(dot).filter(|about| about.is_alive || about.neighbours > 0)?;
        let (label, style) =
            if side > 1 { why::label(about, rule, self.theme) } else { why::mark(about, rule, self.theme)? };
        let mark = match (across - (side - 1), down - (side - 1) / 2) {
            (at @ 0..2, 0) => Some(label[at as usize]).filter(|&mark| about.is_alive || mark != ' '),
            _ => None,
        };
        match mark {
            Some(mark) => cell.set_char(mark).set_style(style),
            None if about.is_alive => cell.set_fg(style.fg.unwrap_or_default()),
            None => cell,
        };
        mark
    }

    fn halves(&self, cell: &mut Cell, (column, row): (i64, i64), cursor: Option<(i64, i64)>) {
        let dots = [(column, 2 * row), (column, 2 * row + 1)];
        let [upper, lower] = dots.map(|dot| self.ink(dot));
        let marks =
            if self.theme.glyphs == Glyphs::Unicode { [' ', '▀', '▄', '█'] } else { [' ', '"', 'o', '8'] };
        let mark = marks[usize::from(upper.is_lit()) + 2 * usize::from(lower.is_lit())];
        let ink = upper.max(lower);
        self.put(cell, if ink == Ink::Void { ink.marks(self.theme)[0] } else { mark }, ink, dots);
        let has_two_colors = self.theme.glyphs == Glyphs::Unicode && self.theme.has_color();
        let (half, swatch, other) = match dots.iter().position(|&dot| Some(dot) == cursor) {
            Some(_) if !has_two_colors => return self.small_cursor(cell, mark),
            Some(0) => ('▀', if upper.is_lit() { CURSOR_ON_LIFE } else { CURSOR }, lower),
            Some(_) => ('▄', if lower.is_lit() { CURSOR_ON_LIFE } else { CURSOR }, upper),
            None if has_two_colors && mark == '█' && upper != lower => ('▀', self.swatch(upper), lower),
            None => return,
        };
        cell.set_char(half).set_fg(self.theme.color(swatch));
        if other.is_lit() {
            cell.set_bg(self.theme.color(self.swatch(other)));
        }
    }

    fn braille(&self, cell: &mut Cell, (column, row): (i64, i64), cursor: Option<(i64, i64)>) {
        // In the order of the bits of a braille character.
        const DOTS: [(i64, i64); 8] = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];
        let corners = [(2 * column, 4 * row), (2 * column + 1, 4 * row + 3)];
        let bits = |(dots, (dx, dy)): (&Bitmap, (i64, i64))| {
            let lit = |&(x, y): &(i64, i64)| dots.get((2 * column + x - dx) as usize, (4 * row + y - dy) as usize);
            DOTS.iter().rev().fold(0, |bits, dot| bits << 1 | u32::from(lit(dot)))
        };
        let (live, floating) = (bits((self.live, (0, 0))), self.floating.map_or(0, bits));
        let (ink, bits) = match (live, floating) {
            (0, 0) if self.grid.is_some_and(|grid| !overlap(grid, corners)) => (Ink::Void, 0),
            (0, 0) => (Ink::Dead, 0),
            _ if self.looks.is_some() => self.merged(DOTS.map(|(x, y)| self.ink((2 * column + x, 4 * row + y)))),
            (_, 0) => (Ink::Survivor, live),
            _ => (Ink::Floating, live | floating),
        };
        let mark = char::from_u32(0x2800 + bits).filter(|_| ink.is_lit()).unwrap_or(' ');
        self.put(cell, if ink == Ink::Void { ink.marks(self.theme)[0] } else { mark }, ink, corners);
        if cursor.is_some_and(|cursor| within(corners, cursor)) {
            self.small_cursor(cell, mark);
        }
    }

    /// The one ink of a braille character with dots in many states, and the dots that it shows.
    fn merged(&self, inks: [Ink; 8]) -> (Ink, u32) {
        let greatest = inks.into_iter().max().unwrap_or(Ink::Dead);
        let is_backdrop = |ink| self.look(ink).is_some_and(|look| look.is_backdrop);
        let is_shown = |ink: Ink| ink.is_lit() && is_backdrop(ink) == is_backdrop(greatest);
        (greatest, inks.iter().rev().fold(0, |bits, &ink| bits << 1 | u32::from(is_shown(ink))))
    }

    fn small_cursor(&self, cell: &mut Cell, mark: char) {
        // Reversed, a full block would vanish.
        let shown = match mark {
            ' ' => '+',
            '█' => '#',
            mark => mark,
        };
        cell.set_char(shown).set_style(self.cursor_style(mark != ' '));
    }
}
