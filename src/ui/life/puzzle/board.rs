//! Drawing a frame of cells as large as there is room for. The line of the frame carries the marks of the ring outside.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect, Size};
use ratatui::style::{Color, Style};
use ratatui::widgets::{Block, BorderType, Widget};

use super::look::{Label, Look, Stroke};
use crate::engine::life::puzzle::Place;
use crate::ui::Context;
use crate::ui::regions::Target;
use crate::ui::theme::{Swatch, Theme};
use crate::ui::widgets::{self, centered, panel, scrolled_to};

const CURSOR: Swatch = Swatch { dark: 231, light: 16, basic: 15 };

/// The columns from one cell to the next, the largest first. From four up, cells stand apart.
const PITCHES: [u16; 6] = [10, 8, 6, 4, 2, 1];

pub struct Board<'a> {
    /// Width and height, in cells.
    pub size: (i32, i32),
    /// Asked for the ring around the frame too.
    pub look: &'a dyn Fn(Place) -> Look,
    pub cursor: Option<Place>,
    /// What stays in view when the board has to scroll.
    pub focus: Place,
}

/// The room that a board takes at each scale, from the largest.
pub fn extents(size: (i32, i32)) -> [Size; PITCHES.len()] {
    PITCHES.map(|pitch| extent(size, pitch))
}

pub fn holds(room: Size, extent: Size) -> bool {
    extent.width <= room.width && extent.height <= room.height
}

fn extent((columns, rows): (i32, i32), pitch: u16) -> Size {
    Size::new(columns as u16 * pitch + 2 + u16::from(pitch > 2), rows as u16 * pitch.div_ceil(2) + 2)
}

impl Board<'_> {
    /// Draws a board that is being played, whose cells can be clicked.
    pub fn draw_in_play(&self, room: Rect, frame: &mut Buffer, cx: &Context) {
        let cells = self.draw(room, frame, cx.theme);
        for (place, area) in cells.into_iter().filter(|_| self.cursor.is_some()) {
            cx.on_click(area, Target::Cell { x: place.x as usize, y: place.y as usize });
            if self.cursor == Some(place) {
                cx.focus(widgets::middle(area));
            }
        }
    }

    /// Returns where each cell in view was drawn.
    pub fn draw(&self, room: Rect, frame: &mut Buffer, theme: Theme) -> Vec<(Place, Rect)> {
        let fitting = PITCHES.into_iter().find(|&pitch| holds(room.as_size(), extent(self.size, pitch)));
        match fitting.unwrap_or(if extent(self.size, 2).width <= room.width { 2 } else { 1 }) {
            pitch @ (1 | 2) => self.draw_packed(pitch, room, frame, theme),
            pitch => self.draw_spaced(pitch, room, frame, theme),
        }
    }

    /// Each cell has a column and a row between it and the next. With half blocks it takes half of that row, which makes
    /// it square.
    fn draw_spaced(&self, pitch: u16, room: Rect, frame: &mut Buffer, theme: Theme) -> Vec<(Place, Rect)> {
        let (Size { width, height }, (columns, rows)) = (extent(self.size, pitch), self.size);
        let area = centered(room, width, height - u16::from(!theme.has_pixels()));
        panel("", area, frame, theme);
        let face = |Place { x, y }| {
            Rect::new(area.x + 2 + x as u16 * pitch, area.y + 1 + y as u16 * pitch / 2, pitch - 1, pitch / 2 - 1)
        };
        let middle = |face: Rect| Position::new(face.x, face.y + face.height / 2);
        let mut drawn = Vec::new();
        for place in (0..rows).flat_map(|y| (0..columns).map(move |x| Place { x, y })) {
            let (look, face) = ((self.look)(place), face(place));
            drawn.push((place, Rect { height: face.height + u16::from(theme.has_pixels()), ..face }));
            for row in face.rows() {
                write(&vec![look.fill(theme); face.width.into()], row.as_position(), frame);
            }
            write(&look.row(face.width.into(), theme), middle(face), frame);
            if theme.has_pixels() {
                let half_row = vec![('▀', theme.ink(look.swatch())); face.width.into()];
                write(&half_row, Position::new(face.x, face.bottom()), frame);
            }
        }
        if let Some(cursor) = self.cursor {
            draw_outline(face(cursor), frame, theme);
        }
        for x in 0..columns {
            let across = face(Place { x, y: 0 }).x + pitch / 2 - 1;
            self.mark_ring(Place { x, y: -1 }, Position::new(across, area.top()), 1, frame, theme);
            self.mark_ring(Place { x, y: rows }, Position::new(across, area.bottom() - 1), 1, frame, theme);
        }
        for y in 0..rows {
            let down = middle(face(Place { x: 0, y })).y;
            self.mark_ring(Place { x: -1, y }, Position::new(area.left(), down), 0, frame, theme);
            self.mark_ring(Place { x: columns, y }, Position::new(area.right() - 1, down), 0, frame, theme);
        }
        drawn
    }

    /// Cells that touch, one or two columns wide. They scroll if they have to, and the frame then has arrows.
    fn draw_packed(&self, pitch: u16, room: Rect, frame: &mut Buffer, theme: Theme) -> Vec<(Place, Rect)> {
        let inside = room.inner(Margin::new(1, 1));
        let shown = |focus: i32, all: i32, room| {
            let range = scrolled_to(focus.max(0) as usize, all as usize, room);
            range.start as i32..range.end as i32
        };
        let (columns, rows) = self.size;
        let (xs, ys) = (shown(self.focus.x, columns, inside.width / pitch), shown(self.focus.y, rows, inside.height));
        let area = centered(room, xs.len() as u16 * pitch + 2, ys.len() as u16 + 2);
        panel("", area, frame, theme);
        let spot = |Place { x, y }| {
            let across = (1 + (x - xs.start) * i32::from(pitch)).max(0);
            Position::new(area.x + across as u16, area.y + (1 + y - ys.start) as u16)
        };
        let mut drawn = Vec::new();
        for place in (ys.start - 1..=ys.end).flat_map(|y| (xs.start - 1..=xs.end).map(move |x| Place { x, y })) {
            if xs.contains(&place.x) && ys.contains(&place.y) {
                write(&self.packed_cell(place, pitch, theme), spot(place), frame);
                drawn.push((place, Rect::from((spot(place), Size::new(pitch, 1)))));
            } else if !(0..columns).contains(&place.x) || !(0..rows).contains(&place.y) {
                self.mark_ring(place, spot(place), 0, frame, theme);
            }
        }
        let (middle_x, middle_y) = (area.x + area.width / 2, area.y + area.height / 2);
        for (has_more, arrow, x, y) in [
            (ys.start > 0, '▲', middle_x, area.top()),
            (ys.end < rows, '▼', middle_x, area.bottom().saturating_sub(1)),
            (xs.start > 0, '◂', area.left(), middle_y),
            (xs.end < columns, '▸', area.right().saturating_sub(1), middle_y),
        ] {
            if has_more {
                write(&[(arrow, theme.accent())], Position::new(x, y), frame);
            }
        }
        drawn
    }

    fn packed_cell(&self, place: Place, pitch: u16, theme: Theme) -> Vec<Stroke> {
        let look = (self.look)(place);
        if self.cursor != Some(place) {
            return look.row(pitch.into(), theme);
        }
        let style = if look.is_alive() { theme.focus() } else { theme.accent().underlined() };
        let written = look.writing(theme).first().map(|&(character, _)| character);
        let characters = match (pitch, written) {
            (2, _) => vec!['[', written.unwrap_or(']')],
            (_, Some(letter)) if matches!(look.label, Some(Label::Letter(_))) => vec![letter],
            _ => vec![if look.is_alive() { '@' } else { '○' }],
        };
        characters.into_iter().map(|character| (character, style)).collect()
    }

    /// Writes the label or the sign of a place outside the frame, with `padding` blanks on either side.
    fn mark_ring(&self, place: Place, at: Position, padding: u16, frame: &mut Buffer, theme: Theme) {
        let look = (self.look)(place);
        let Some(&(character, style)) = look.writing(theme).first() else { return };
        let style = if matches!(look.label, Some(Label::Letter(_))) { style } else { style.bg(Color::Reset) };
        let mut strokes = vec![(' ', style); usize::from(2 * padding + 1)];
        strokes[usize::from(padding)].0 = character;
        write(&strokes, Position::new(at.x - padding, at.y), frame);
    }
}

fn write(strokes: &[Stroke], start: Position, frame: &mut Buffer) {
    for (&(character, style), x) in strokes.iter().zip(start.x..) {
        if let Some(spot) = frame.cell_mut((x, start.y)) {
            spot.reset();
            spot.set_char(character).set_style(style);
        }
    }
}

/// The cursor, in the gaps around a cell.
fn draw_outline(face: Rect, frame: &mut Buffer, theme: Theme) {
    let (outline, ink) = (face.outer(Margin::new(1, 1)), theme.ink(CURSOR));
    if !theme.has_pixels() {
        return Block::bordered().border_type(BorderType::Thick).border_style(ink).render(outline, frame);
    }
    for Position { x, y } in outline.positions().filter(|&place| !face.contains(place)) {
        let spot = &frame[(x, y)];
        // A gap between rows is only the lower half of a character. The upper half belongs to the cell above it.
        let upper = Style::new().bg(if spot.symbol() == "▀" { spot.fg } else { Color::Reset });
        let stroke = match (x == outline.left(), x + 1 == outline.right(), y == outline.top()) {
            (true, _, true) => ('▗', ink),
            (_, true, true) => ('▖', ink),
            (true, ..) => ('▐', ink),
            (_, true, _) => ('▌', ink),
            _ => ('▄', ink.patch(upper)),
        };
        write(&[stroke], Position { x, y }, frame);
    }
}
