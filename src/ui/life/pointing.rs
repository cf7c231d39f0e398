//! The mouse on the plane: drawing, selecting, panning and zooming.

use std::ops::Range;

use ratatui::layout::{Offset, Position, Rect};

use super::view::{Dot, Framing, View, Zoom};
use super::{Life, Tool};
use crate::engine::life::rule::CellState;
use crate::engine::life::session::Edit;
use crate::engine::life::{BigInt, Point};
use crate::ui::Context;
use crate::ui::keys::Direction;
use crate::ui::mouse::{Button, Gesture, MouseAction};
use crate::ui::widgets::middle;

/// For each turn of a wheel to the side.
const SCROLLED_COLUMNS: i32 = 6;

/// What moving the mouse does, until its button comes up.
pub enum Drag {
    /// A line from the cursor, in this state.
    Drawing(CellState),
    /// From this corner.
    Selecting(Point),
    /// What floats follows the pointer.
    Carrying,
    /// This cell stays under the pointer.
    Panning(Point),
}

impl Life {
    pub(super) fn take_gesture(&mut self, Gesture { action, at }: Gesture, cx: &mut Context) {
        self.now = cx.clock.now;
        let drag = self.drag.take();
        match (action, drag) {
            (MouseAction::Press(button), _) => self.drag = self.press_button(button, at, cx),
            (MouseAction::Drag, Some(drag)) => {
                self.drag_to(&drag, at, cx);
                self.drag = Some(drag);
            }
            // A quick hand lets go beyond the last motion that the terminal reported.
            (MouseAction::Release, Some(drag)) => self.drag_to(&drag, at, cx),
            (MouseAction::Drag | MouseAction::Release, None) => {}
            (MouseAction::Wheel(direction), _) => self.turn_wheel(direction, at, cx),
        }
    }

    /// A run waits for a line to end, so that it is one step to undo.
    pub(super) fn is_drawing_line(&self) -> bool {
        matches!(self.drag, Some(Drag::Drawing(_)))
    }

    /// Where the terminal's own cursor rests, on a plane that is drawn in `area`.
    pub(super) fn focus_in(&self, view: &View, area: Rect) -> Position {
        let dot = view.locate(&self.cursor);
        let place = view.shows(dot).then(|| area.as_position() + view.character_of(dot));
        // Until the worker has drawn for a smaller terminal, the view is larger than the area.
        place.filter(|&place| area.contains(place)).unwrap_or(middle(area))
    }

    fn press_button(&mut self, button: Button, at: Offset, cx: &mut Context) -> Option<Drag> {
        let (view, cell) = (&self.wanted.view, self.cell_under(at));
        let was_chosen = view.dots_from(&self.cursor, at) == (0, 0);
        let furthest = if matches!(self.tool, Tool::Pen) { Zoom::FINEST } else { Zoom::HALVES };
        let draws = view.zoom <= furthest && (was_chosen || !self.wanted.shows_why);
        let pans = button == Button::Secondary || self.on_grid(&cell) != cell;
        self.hold_view();
        match self.tool {
            _ if pans => self.carry_cursor(&cell),
            Tool::Floating(..) if was_chosen => {
                self.draw_cell(cx);
                return None;
            }
            _ => (self.cursor, self.cursor_used) = (cell.clone(), Some(self.now)),
        }
        Some(match self.tool {
            _ if pans => Drag::Panning(cell),
            Tool::Floating(..) => Drag::Carrying,
            Tool::Selecting(_) => Drag::Selecting(cell),
            Tool::Cursor | Tool::Pen if draws => {
                let erases = self.picture.as_ref().and_then(|picture| picture.state_at(&cell)) == Some(self.state);
                self.edit(Edit::Toggle(cell, self.state), cx);
                Drag::Drawing(if erases { 0 } else { self.state })
            }
            Tool::Cursor | Tool::Pen => Drag::Panning(cell),
        })
    }

    fn drag_to(&mut self, drag: &Drag, at: Offset, cx: &mut Context) {
        let view = &self.wanted.view;
        let cell =
            self.on_grid(&self.cursor.moved(view.dots_from(&self.cursor, view.nearest_inside(at)), view.exponent()));
        match drag {
            Drag::Panning(held) => return self.wanted.view.put(held, at),
            _ if cell == self.cursor => {}
            &Drag::Drawing(state) => {
                let (from, to) = (view.locate(&self.cursor), view.locate(&cell));
                self.edit(Edit::Line { from: self.cursor.clone(), by: (to.0 - from.0, to.1 - from.1), state }, cx);
            }
            Drag::Selecting(corner) => self.tool = Tool::Selecting(corner.clone()),
            Drag::Carrying => {}
        }
        self.cursor = cell;
    }

    fn turn_wheel(&mut self, direction: Direction, at: Offset, cx: &mut Context) {
        let (view, (across, down)) = (&self.wanted.view, direction.step());
        let cell = self.cell_under(Offset::new(at.x + SCROLLED_COLUMNS * across as i32, at.y));
        let Some(zoom) = (if down == 0 { Some(view.zoom) } else { self.zoomed(down as i32, cx) }) else { return };
        self.hold_view();
        self.wanted.view.zoom = zoom;
        self.wanted.view.put(&cell, at);
        self.carry_cursor(&cell);
    }

    /// A character can hold many cells. The player means one that is alive, and of equals the cursor's.
    fn cell_under(&self, at: Offset) -> Point {
        let view = &self.wanted.view;
        let (window, (left, top), [(_, across), (_, down)]) = (view.window(), view.dot_at(at), view.scale());
        let picture = self.picture.as_ref().filter(|picture| picture.view == *view);
        let is_lit = |dot @ (x, y)| picture.is_some_and(|it| view.shows(dot) && it.live.get(x as usize, y as usize));
        let (cursor, dots) =
            (view.locate(&self.cursor), (top..top + down).flat_map(|y| (left..left + across).map(move |x| (x, y))));
        match dots.min_by_key(|&dot| (!is_lit(dot), dot != cursor)).filter(|&dot| dot != cursor) {
            Some((x, y)) => Point { x: (window.left + x) << window.zoom, y: (window.top + y) << window.zoom },
            None => self.cursor.clone(),
        }
    }

    /// The view must not move by itself under the pointer.
    fn hold_view(&mut self) {
        (self.wanted.framing, self.is_welcoming, self.has_just_fitted) = (Framing::Stay, false, false);
    }

    /// Keeps the cursor in a view that moves, unless it holds a corner of a selection.
    fn carry_cursor(&mut self, cell: &Point) {
        if !matches!(self.tool, Tool::Selecting(_)) {
            self.cursor = self.on_grid(cell);
        }
    }

    /// The cell itself, or the nearest of the grid.
    pub(super) fn on_grid(&self, Point { x, y }: &Point) -> Point {
        let stopped = |at: &BigInt, side: Option<Range<i64>>| {
            side.map_or(at.clone(), |side| at.clone().clamp(side.start.into(), (side.end - 1).into()))
        };
        let [columns, rows] = self.rule().grid.sides();
        Point { x: stopped(x, columns), y: stopped(y, rows) }
    }
}

/// Between the characters of the plane, counted from its top left, and its dots and cells.
impl View {
    /// Across and down: so many characters hold so many dots.
    fn scale(&self) -> [(i64, i64); 2] {
        match self.dot() {
            Dot::Large(side) => [(2 * i64::from(side), 1), (side.into(), 1)],
            Dot::Half => [(1, 1), (1, 2)],
            Dot::Braille => [(1, 2), (1, 4)],
        }
    }

    /// Of several dots in a character, the first.
    fn dot_at(&self, at: Offset) -> (i64, i64) {
        let dot = |character: i32, (characters, dots): (i64, i64)| (i64::from(character) * dots).div_euclid(characters);
        let [across, down] = self.scale();
        (dot(at.x, across), dot(at.y, down))
    }

    /// Of several characters in a dot, the middle one. A far dot is only given as far.
    fn character_of(&self, (x, y): (i64, i64)) -> Offset {
        let character = |dot: i64, (characters, dots): (i64, i64)| {
            let first = (dot * characters).div_euclid(dots);
            (first + (characters - 1) / 2).clamp(i32::MIN.into(), i32::MAX.into()) as i32
        };
        let [across, down] = self.scale();
        Offset::new(character(x, across), character(y, down))
    }

    fn nearest_inside(&self, at: Offset) -> Offset {
        let within = |at: i32, characters: u16| at.min(i32::from(characters) - 1).max(0);
        Offset::new(within(at.x, self.size.width), within(at.y, self.size.height))
    }

    /// From the character that holds `cell` to that one.
    fn dots_from(&self, cell: &Point, at: Offset) -> (i64, i64) {
        let (from, to) = (self.dot_at(self.character_of(self.locate(cell))), self.dot_at(at));
        (to.0 - from.0, to.1 - from.1)
    }

    /// Moves until `cell` is at that character.
    fn put(&mut self, cell: &Point, at: Offset) {
        let (across, down) = self.dots_from(cell, at);
        self.centre = self.centre.moved((-across, -down), self.exponent());
    }
}
