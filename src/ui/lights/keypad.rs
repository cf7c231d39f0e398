//! Drawing a board as keys, as large as there is room for.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect, Size};
use ratatui::style::Style;

use crate::engine::lights::{Board, Cell, Shape};
use crate::ui::keys::Direction;
use crate::ui::theme::{Glyphs, Swatch, Theme};
use crate::ui::widgets::centered;

pub const LIT: Swatch = Swatch { dark: 221, light: 220, basic: 11 };
pub const DARK: Swatch = Swatch { dark: 237, light: 240, basic: 4 };
const LIT_EDGE: Swatch = Swatch { dark: 214, light: 214, basic: 11 };
const DARK_EDGE: Swatch = Swatch { dark: 236, light: 238, basic: 4 };
const CURSOR: Swatch = Swatch { dark: 117, light: 25, basic: 14 };
const LIT_CURSOR: Swatch = Swatch { dark: 231, light: 230, basic: 7 };
const DARK_CURSOR: Swatch = Swatch { dark: 26, light: 26, basic: 5 };
const BLACK: Swatch = Swatch { dark: 16, light: 16, basic: 0 };
const WHITE: Swatch = Swatch { dark: 231, light: 231, basic: 15 };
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
    /// The key and the neighbours that it flips.
    Cross,
}

pub struct Keypad<'a> {
    pub board: &'a Board,
    pub pointer: Pointer,
    pub mark: &'a dyn Fn(Cell) -> Option<KeyMark>,
    /// Keys with a dot in their corner.
    pub dotted: Option<&'a Board>,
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
    pub fn plain(board: &'a Board) -> Self {
        Self { board, pointer: Pointer::Hidden, mark: &|_| None, dotted: None }
    }

    pub fn draw(&self, view: &mut Viewport, room: Rect, frame: &mut Buffer, theme: Theme) {
        let shape = self.board.shape();
        match pitch(shape, room.as_size()) {
            PACKED => self.draw_packed(view, room, frame, theme),
            pitch => {
                let whole = extent(shape, pitch);
                self.draw_spaced(view.cursor, pitch, centered(room, whole.width, whole.height), frame, theme);
            }
        }
    }

    fn draw_spaced(&self, cursor: Cell, pitch: Size, area: Rect, frame: &mut Buffer, theme: Theme) {
        let shape = self.board.shape();
        let outline = |cell: Cell| {
            let (x, y) = (area.x + cell.x as u16 * pitch.width, area.y + cell.y as u16 * pitch.height);
            Rect::new(x, y, pitch.width, pitch.height + 1)
        };
        // With the gaps in the cursor's colour already, a move sends no change of colour.
        frame.set_style(area, theme.ink(CURSOR));
        for cell in shape.cells() {
            self.draw_key(cell, outline(cell).inner(Margin::new(1, 1)), frame, theme);
        }
        for direction in Direction::ALL.into_iter().filter(|_| self.pointer == Pointer::Cross) {
            let (dx, dy) = direction.step();
            if let Some(neighbour) = shape.step(cursor, dx, dy) {
                draw_outline(arm(direction, pitch, theme), outline(neighbour), frame);
            }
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
    }

    fn draw_key(&self, cell: Cell, key: Rect, frame: &mut Buffer, theme: Theme) {
        let is_lit = self.board.is_lit(cell);
        let (face, edge) = if is_lit { (LIT, LIT_EDGE) } else { (DARK, DARK_EDGE) };
        let has_edge = key.height > 2 && theme.has_pixels();
        for place in key.positions() {
            let (symbol, style) = match has_edge && place.y + 1 == key.bottom() {
                true => ("▄", theme.ink(edge).bg(ground(face, theme))),
                false => surface(is_lit, face, theme),
            };
            frame[place].set_symbol(symbol).set_style(style);
        }
        if self.dotted.is_some_and(|dotted| dotted.is_lit(cell)) {
            frame.set_string(key.right() - 1, key.y, "•", lettering(is_lit, face, theme));
        }
        if let Some(KeyMark { sign, color }) = (self.mark)(cell) {
            let badge = color.filter(|_| key.width >= 5);
            let text = if badge.is_some() { format!(" {sign} ") } else { sign };
            let style = badge.map_or(lettering(is_lit, face, theme), |color| KeyMark::style(color, theme));
            let x = key.x + key.width.saturating_sub(text.chars().count() as u16) / 2;
            frame.set_stringn(x, key.y + (key.height - 1) / 2, text, key.width.into(), style);
        }
    }

    fn draw_packed(&self, view: &mut Viewport, room: Rect, frame: &mut Buffer, theme: Theme) {
        let shape = self.board.shape();
        let scrolls = !fits(shape, room.as_size());
        let inside = if scrolls { room.inner(Margin::new(1, 1)) } else { room };
        let (columns, rows) = (shape.width().min((inside.width / 2).into()), shape.height().min(inside.height.into()));
        view.follow(columns, rows, shape);
        let area = centered(inside, 2 * columns as u16, rows as u16);
        for place in area.positions().filter(|place| (place.x - area.x).is_multiple_of(2)) {
            let (x, y) = (usize::from(place.x - area.x) / 2, usize::from(place.y - area.y));
            let cell = Cell { x: view.corner.x + x, y: view.corner.y + y };
            let (text, style) = self.packed_key(cell, view.cursor, theme);
            frame.set_stringn(place.x, place.y, text, 2, style);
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
    }

    /// Two characters. The shades alternate, so that keys that touch can be counted.
    fn packed_key(&self, cell: Cell, cursor: Cell, theme: Theme) -> (String, Style) {
        let is_lit = self.board.is_lit(cell);
        let is_cursor = self.pointer != Pointer::Hidden && cell == cursor;
        let shades = if is_lit { [LIT, LIT_EDGE, LIT_CURSOR] } else { [DARK, DARK_EDGE, DARK_CURSOR] };
        let shade = shades[if is_cursor { 2 } else { (cell.x + cell.y) % 2 }];
        let sign = (self.mark)(cell).map(|mark| mark.sign);
        let dot = self.dotted.filter(|dotted| dotted.is_lit(cell)).map(|_| "•");
        let text = match (sign.as_deref(), dot) {
            (sign, dot) if is_cursor => format!("[{}", sign.or(dot).unwrap_or("]")),
            (None, None) if !is_lit && !theme.palette.is_rich() => "· ".into(),
            (None, None) => {
                let (symbol, style) = surface(is_lit, shade, theme);
                return (symbol.repeat(2), style);
            }
            (sign, dot) => format!("{}{}", sign.unwrap_or(" "), dot.unwrap_or(" ")),
        };
        (text, lettering(is_lit, shade, theme))
    }
}

/// The Linux console has no bright backgrounds.
fn ground(shade: Swatch, theme: Theme) -> ratatui::style::Color {
    theme.color(Swatch { basic: shade.basic % 8, ..shade })
}

fn surface(is_lit: bool, shade: Swatch, theme: Theme) -> (&'static str, Style) {
    let symbol = match (is_lit, theme.has_color()) {
        (true, _) => "█",
        (false, true) => " ",
        (false, false) => "░",
    };
    (symbol, theme.ink(shade).bg(ground(shade, theme)))
}

fn lettering(is_lit: bool, shade: Swatch, theme: Theme) -> Style {
    match (theme.has_color(), is_lit) {
        (true, _) => theme.ink(if is_lit { BLACK } else { WHITE }).bg(ground(shade, theme)),
        (false, true) => Style::new().reversed(),
        (false, false) => Style::new(),
    }
}

/// The outline of the neighbour on that side, open towards the cursor.
fn arm(side: Direction, pitch: Size, theme: Theme) -> [&'static str; 3] {
    match side {
        // Without heavy lines for the cursor, only corners tell the arms from it.
        _ if theme.glyphs != Glyphs::Unicode => ["+ +", "   ", "+ +"],
        // Whole outlines this long would be most of a kilobyte.
        _ if pitch.height > 5 => ["╭ ╮", "   ", "╰ ╯"],
        Direction::Up => ["╭─╮", "│ │", "│ │"],
        Direction::Down => ["│ │", "│ │", "╰─╯"],
        Direction::Left => ["╭──", "│  ", "╰──"],
        Direction::Right => ["──╮", "  │", "──╯"],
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
