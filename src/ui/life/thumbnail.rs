//! A small still picture of one object, as lines of text.

use std::collections::HashSet;

use ratatui::layout::Size;
use ratatui::symbols::braille::BRAILLE;

use crate::engine::life::census::{Area, Place};
use crate::ui::theme::Glyphs;

/// As large as fits in `room`. A cell is at most half a character, unless it `may_be_large`.
pub fn thumbnail(cells: &[Place], room: Size, may_be_large: bool, glyphs: Glyphs) -> Vec<String> {
    if cells.is_empty() || room.width == 0 || room.height == 0 {
        return Vec::new();
    }
    let Area { left, top, right, bottom } = Area::around(cells.iter().copied());
    let (width, height) = (right - left + 1, bottom - top + 1);
    let (columns, rows) = (i64::from(room.width), i64::from(room.height));
    let is_large = may_be_large && 2 * width <= columns && height <= rows;
    // The dots of a character.
    let (across, down) = match glyphs {
        _ if is_large => (1, 1),
        Glyphs::Unicode if width > columns || height > 2 * rows => (2, 4),
        _ => (1, 2),
    };
    let shrink = ((width - 1) / (across * columns)).max((height - 1) / (down * rows)) + 1;
    let lit: HashSet<_> = cells.iter().map(|(x, y)| ((x - left) / shrink, (y - top) / shrink)).collect();
    let character = |column: i64, row: i64| {
        let is_lit = |dot: &i64| lit.contains(&(column * across + dot % across, row * down + dot / across));
        let dots: usize = (0..across * down).filter(is_lit).map(|dot| 1 << dot).sum();
        match down {
            1 => ["  ", "██"][dots].to_owned(),
            2 if glyphs == Glyphs::Unicode => [" ", "▀", "▄", "█"][dots].to_owned(),
            2 => [" ", "\"", "o", "8"][dots].to_owned(),
            _ => BRAILLE[dots].to_string(),
        }
    };
    let line = |row| (0..=(width - 1) / shrink / across).map(|column| character(column, row)).collect();
    (0..=(height - 1) / shrink / down).map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_glider_is_as_large_as_its_room_allows() {
        let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
        let drawn = |width, height, glyphs| thumbnail(&glider, Size::new(width, height), true, glyphs).join("/");
        assert_eq!(drawn(6, 3, Glyphs::Unicode), "  ██  /    ██/██████");
        assert_eq!(drawn(5, 3, Glyphs::Unicode), " ▀▄/▀▀▀");
        assert_eq!(drawn(2, 1, Glyphs::Unicode), "⠬⠆");
        assert_eq!(drawn(2, 1, Glyphs::Ascii), "88");
    }
}
