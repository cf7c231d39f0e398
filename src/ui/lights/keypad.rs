//! Drawing a board as keys, as large as there is room for.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect, Size};
use ratatui::style::Style;

use super::key_face::KeyFace;
use crate::engine::lights::{Cell, Grid, Rules, Shape};
use crate::ui::keys::Direction;
use crate::ui::theme::{Glyphs, Swatch, Theme};
use crate::ui::widgets::centered;

pub const LIT: Swatch = Swatch { dark: 221, light: 220, basic: 11 };
pub const DARK: Swatch = Swatch { dark: 237, light: 240, basic: 4 };
const CURSOR: Swatch = Swatch { dark: 117, light: 25, basic: 14 };
pub const BLACK: Swatch = Swatch { dark: 16, light: 16, basic: 0 };
pub const BLUE: Swatch = Swatch { dark: 117, light: 117, basic: 6 };
pub const GREEN: Swatch = Swatch { dark: 79, light: 79, basic: 2 };
pub const RED: Swatch = Swatch { dark: 210, light: 210, basic: 1 };

/// From one key to the next, the largest first. Above these, moving the cursor would send over a kilobyte.
/// Each key has a column on either side and a row above and below for the cursor's outline.
const PITCHES: [Size; 8] = [
    Size::new(15, 7),
    Size::new(13, 6),
    Size::new(11, 5),
    Size::new(9, 4),
    Size::new(7, 3),
    Size::new(6, 3),
    Size::new(5, 2),
    Size::new(4, 2),
];
/// Keys that touch, and scroll if even they do not fit.
const PACKED: Size = Size::new(2, 1);

/// The keys that a shifted arrow moves.
pub const FAR: usize = 5;

/// A sign on a key, and the colour behind it where the key is large enough for one.
#[derive(Clone)]
pub struct KeyMark {
    pub sign: String,
    pub color: Option<Swatch>,
}

impl KeyMark {
    pub fn new(sign: impl ToString, color: Swatch) -> Self {
        Self { sign: sign.to_string(), color: Some(color) }
    }

    /// This mark if `grid` has the cell, with the cell's digit where that can be more than 1.
    pub fn counting(self, grid: &Grid, cell: Cell) -> Option<Self> {
        match grid.get(cell) {
            0 => None,
            _ if grid.rules().is_binary() => Some(self),
            digit => Some(Self { sign: format!("{} {digit}", self.sign), ..self }),
        }
    }

    pub fn style(color: Swatch, theme: Theme) -> Style {
        if theme.has_color() { theme.ink(BLACK).bg(theme.color(color)) } else { Style::new().reversed() }
    }
}

/// The cursor, and the part of a large board that is in view.
#[derive(Clone, Copy, Default)]
pub struct Viewport {
    pub cursor: Cell,
    corner: Cell,
}

impl Viewport {
    /// With the cursor on the first key, which a hole may have moved from the corner.
    pub fn new(rules: &Rules) -> Self {
        Self { cursor: rules.keys().next().unwrap_or_default(), ..Self::default() }
    }

    pub fn step(&mut self, direction: Direction, steps: usize, shape: Shape) {
        let (dx, dy) = direction.step();
        for _ in 0..steps {
            self.cursor = shape.step(self.cursor, dx, dy).unwrap_or(self.cursor);
        }
    }

    pub fn keep_on(&mut self, shape: Shape) {
        self.cursor = Cell { x: self.cursor.x.min(shape.width() - 1), y: self.cursor.y.min(shape.height() - 1) };
    }

    /// Scrolls by half a view at a time, as each scroll repaints every key.
    fn follow(&mut self, columns: usize, rows: usize, shape: Shape) {
        let start = |start: usize, cursor: usize, shown: usize, all: usize| {
            let keeps_neighbours = start < cursor && cursor + 1 < start + shown;
            if keeps_neighbours { start } else { cursor.saturating_sub(shown / 2) }.min(all - shown)
        };
        self.corner.x = start(self.corner.x, self.cursor.x, columns, shape.width());
        self.corner.y = start(self.corner.y, self.cursor.y, rows, shape.height());
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pointer {
    Hidden,
    Key,
    /// The key and the others that it reaches.
    Cross,
}

pub struct Keypad<'a> {
    pub board: &'a Grid,
    pub pointer: Pointer,
    pub mark: &'a dyn Fn(Cell) -> Option<KeyMark>,
    /// Keys with a dot in their corner, or a digit where there are more than two states.
    pub dotted: Option<&'a Grid>,
}

fn extent(shape: Shape, pitch: Size) -> Size {
    Size::new(shape.width() as u16 * pitch.width, shape.height() as u16 * pitch.height + u16::from(pitch != PACKED))
}

fn pitch(shape: Shape, room: Size) -> Size {
    PITCHES.into_iter().find(|&pitch| holds(room, extent(shape, pitch))).unwrap_or(PACKED)
}

fn holds(room: Size, size: Size) -> bool {
    size.width <= room.width && size.height <= room.height
}

/// The size that a board takes. It is more than `room` if the board has to scroll.
pub fn size(shape: Shape, room: Size) -> Size {
    extent(shape, pitch(shape, room))
}

/// Whether a board can be drawn without scrolling.
pub fn fits(shape: Shape, room: Size) -> bool {
    holds(room, extent(shape, PACKED))
}

/// Where a key is drawn, on a board that fits `room`.
pub fn face(shape: Shape, cell: Cell, room: Rect) -> Rect {
    let pitch = pitch(shape, room.as_size());
    let (whole, edge) = (extent(shape, pitch), u16::from(pitch != PACKED));
    let area = centered(room, whole.width, whole.height);
    let (x, y) = (area.x + cell.x as u16 * pitch.width, area.y + cell.y as u16 * pitch.height);
    Rect::new(x + edge, y + edge, pitch.width - 2 * edge, pitch.height - edge)
}

impl<'a> Keypad<'a> {
    pub fn plain(board: &'a Grid) -> Self {
        Self { board, pointer: Pointer::Hidden, mark: &|_| None, dotted: None }
    }

    /// Returns where each place in view was drawn, with the gaps that count as its own.
    pub fn draw(&self, view: &mut Viewport, room: Rect, frame: &mut Buffer, theme: Theme) -> Vec<(Cell, Rect)> {
        let shape = self.board.shape();
        match pitch(shape, room.as_size()) {
            PACKED => self.draw_packed(view, room, frame, theme),
            pitch => {
                let whole = extent(shape, pitch);
                self.draw_spaced(view.cursor, pitch, centered(room, whole.width, whole.height), frame, theme)
            }
        }
    }

    fn draw_spaced(
        &self,
        cursor: Cell,
        pitch: Size,
        area: Rect,
        frame: &mut Buffer,
        theme: Theme,
    ) -> Vec<(Cell, Rect)> {
        let shape = self.board.shape();
        let outline = |cell: Cell| {
            let (x, y) = (area.x + cell.x as u16 * pitch.width, area.y + cell.y as u16 * pitch.height);
            Rect::new(x, y, pitch.width, pitch.height + 1)
        };
        // With the gaps in the cursor's colour already, a move sends no change of colour.
        frame.set_style(area, theme.ink(CURSOR));
        for cell in self.board.rules().keys() {
            self.key(cell, theme).draw(outline(cell).inner(Margin::new(1, 1)), frame);
        }
        let reached = if self.pointer == Pointer::Cross { self.board.rules().reached(cursor) } else { Vec::new() };
        for &cell in reached.iter().filter(|&&cell| cell != cursor) {
            let is_open = |side: Direction| {
                let (dx, dy) = side.step();
                let is_joined = |next: Cell| next == cursor || next.x.abs_diff(cell.x) + next.y.abs_diff(cell.y) == 1;
                shape.step(cell, dx, dy).is_some_and(|next| reached.contains(&next) && is_joined(next))
            };
            draw_outline(reached_outline(is_open, pitch, theme).each_ref().map(String::as_str), outline(cell), frame);
        }
        if self.pointer != Pointer::Hidden {
            draw_outline(
                if theme.has_pixels() {
                    ["▗▄▖", "▐ ▌", "▝▀▘"]
                } else {
                    ["┏━┓", "┃ ┃", "┗━┛"]
                },
                outline(cursor),
                frame,
            );
        }
        let cells = (0..shape.height()).flat_map(|y| (0..shape.width()).map(move |x| Cell { x, y }));
        cells.map(|cell| (cell, outline(cell).inner(Margin::new(0, 1)))).collect()
    }

    fn key(&self, cell: Cell, theme: Theme) -> KeyFace {
        let goal = self.dotted.map(|dotted| dotted.get(cell));
        KeyFace::new(self.board, cell, (self.mark)(cell), goal, theme)
    }

    fn draw_packed(&self, view: &mut Viewport, room: Rect, frame: &mut Buffer, theme: Theme) -> Vec<(Cell, Rect)> {
        let shape = self.board.shape();
        let scrolls = !fits(shape, room.as_size());
        let inside = if scrolls { room.inner(Margin::new(1, 1)) } else { room };
        let (columns, rows) = (shape.width().min((inside.width / 2).into()), shape.height().min(inside.height.into()));
        view.follow(columns, rows, shape);
        let area = centered(inside, 2 * columns as u16, rows as u16);
        let mut drawn = Vec::new();
        for place in area.positions().filter(|place| (place.x - area.x).is_multiple_of(2)) {
            let (x, y) = (usize::from(place.x - area.x) / 2, usize::from(place.y - area.y));
            let cell = Cell { x: view.corner.x + x, y: view.corner.y + y };
            let (text, style) = self.key(cell, theme).packed(self.pointer != Pointer::Hidden && cell == view.cursor);
            frame.set_stringn(place.x, place.y, text, 2, style);
            drawn.push((cell, Rect::from((place, PACKED))));
        }
        let (middle_x, middle_y) = (area.x + area.width / 2, area.y + area.height / 2);
        for (more, arrow, place) in [
            (view.corner.y > 0, "▲", (middle_x, area.y.saturating_sub(1))),
            (view.corner.y + rows < shape.height(), "▼", (middle_x, area.bottom())),
            (view.corner.x > 0, "◂", (area.x.saturating_sub(1), middle_y)),
            (view.corner.x + columns < shape.width(), "▸", (area.right(), middle_y)),
        ] {
            if let Some(spot) = frame.cell_mut(place).filter(|_| more) {
                spot.set_symbol(arrow).set_style(theme.accent());
            }
        }
        drawn
    }
}

/// The outline of a key that a press reaches. It is open towards the others, so that together they make one shape.
fn reached_outline(is_open: impl Fn(Direction) -> bool, pitch: Size, theme: Theme) -> [String; 3] {
    let [left, right] = [Direction::Left, Direction::Right].map(&is_open);
    let side = |is_open: bool| if is_open { ' ' } else { '│' };
    let middle = String::from_iter([side(left), ' ', side(right)]);
    let end = |direction, [first, last]: [char; 2]| match is_open(direction) {
        true => middle.clone(),
        false => String::from_iter([if left { '─' } else { first }, '─', if right { '─' } else { last }]),
    };
    if theme.glyphs != Glyphs::Unicode {
        // Without heavy lines for the cursor, only corners tell these keys from it.
        ["+ +", "   ", "+ +"].map(String::from)
    } else if pitch.height > 5 {
        // Whole outlines this long would be most of a kilobyte.
        ["╭ ╮", "   ", "╰ ╯"].map(String::from)
    } else {
        [end(Direction::Up, ['╭', '╮']), middle.clone(), end(Direction::Down, ['╰', '╯'])]
    }
}

/// Stretches a 3×3 picture over `area`. Its spaces are see-through.
fn draw_outline(picture: [&str; 3], area: Rect, frame: &mut Buffer) {
    let third = |at: u16, start: u16, end: u16| usize::from(at > start) + usize::from(at + 1 == end);
    for place in area.positions() {
        let row = picture[third(place.y, area.top(), area.bottom())];
        if let Some(stroke) = row.chars().nth(third(place.x, area.left(), area.right())).filter(|&it| it != ' ') {
            frame[place].set_char(stroke);
        }
    }
}
