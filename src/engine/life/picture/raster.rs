//! Dots as pixels.

use super::dots::{Dot, Dots};
use super::layout::Layout;
use super::palette::{Index, Palette};

/// The radius of a cell's corners, as a share of its side.
pub const ROUNDING: f32 = 0.2;

pub struct Painter<'a> {
    layout: &'a Layout,
    palette: &'a Palette,
    /// How much of each pixel of its square a cell covers, from 0 to 255. It is empty where cells are plain squares.
    cover: Vec<u8>,
}

impl<'a> Painter<'a> {
    pub fn new(layout: &'a Layout, palette: &'a Palette) -> Self {
        let scale = if layout.is_ruled() { layout.scale } else { 0 };
        // The first row and column of the square are its lines.
        let (half, radius) = ((scale as f32 - 1.0) / 2.0, scale as f32 * ROUNDING);
        let into_corner = |pixel: u32| ((pixel as f32 - 0.5 - half).abs() - (half - radius)).max(0.0);
        let cover = |at: u32| {
            let distance = into_corner(at % scale).hypot(into_corner(at / scale));
            (255.0 * (radius + 0.5 - distance).clamp(0.0, 1.0)) as u8
        };
        Self { layout, palette, cover: (0..scale * scale).map(cover).collect() }
    }

    /// The picture starts so many pixels into its first dot.
    pub fn paint(&self, dots: &Dots, (across, down): (u32, u32)) -> Vec<Index> {
        let (scale, (width, height)) = (self.layout.scale as usize, self.layout.pixels());
        let [columns, rows] = &self.layout.on_grid;
        let (mut pixels, mut line) = (Vec::with_capacity(width as usize * height as usize), Vec::new());
        for y in (down..down + height).map(|y| y as usize) {
            line.clear();
            let is_row_on_grid = rows.contains(&((y / scale) as i64));
            for (column, &dot) in (0..).zip(dots.row(y / scale)) {
                if is_row_on_grid && columns.contains(&column) {
                    self.add_slice(dot, y % scale, &mut line);
                } else {
                    line.resize(line.len() + scale, Palette::OFF_GRID);
                }
            }
            pixels.extend_from_slice(&line[across as usize..][..width as usize]);
        }
        pixels
    }

    /// One row of the pixels of a dot.
    fn add_slice(&self, Dot { state, brightness }: Dot, row: usize, line: &mut Vec<Index>) {
        let scale = self.layout.scale as usize;
        if self.cover.is_empty() {
            line.resize(line.len() + scale, self.palette.index(state, brightness));
        } else if row == 0 {
            line.resize(line.len() + scale, Palette::LINE);
        } else {
            line.push(Palette::LINE);
            let cover = &self.cover[row * scale..][1..scale];
            match state {
                0 => line.resize(line.len() + cover.len(), Palette::EMPTY),
                _ => line.extend(cover.iter().map(|&cover| self.palette.index(state, cover))),
            }
        }
    }
}
