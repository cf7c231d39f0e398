//! The cells of a picture, gathered into dots.

use super::layout::Layout;
use crate::engine::life::AnyUniverse;
use crate::engine::life::rule::CellState;
use crate::engine::life::universe::Window;

/// A cell, or a square of them.
#[derive(Clone, Copy)]
pub struct Dot {
    pub state: CellState,
    /// From 0 to 255. It is 255 for a cell by itself.
    pub brightness: u8,
}

/// One column and one row more than the layout has, for a camera that stands between two dots.
pub struct Dots {
    dots: Vec<Dot>,
    columns: usize,
}

impl Dots {
    /// The camera has moved by so many dots.
    pub fn read(universe: &AnyUniverse, layout: &Layout, (across, down): (i128, i128)) -> Self {
        let ([left, top], [width, height]) = (&layout.corner, [layout.columns, layout.rows].map(|n| n as usize + 1));
        let window = Window { left: left + across, top: top + down, zoom: layout.zoom, width, height };
        let (bitmap, places) = (universe.window(&window), (0..height).flat_map(|y| (0..width).map(move |x| (x, y))));
        let mut dots =
            Vec::from_iter(places.clone().map(|(x, y)| Dot { state: bitmap.state(x, y), brightness: u8::MAX }));
        if layout.zoom > 0 {
            let densities = universe.densities(&window);
            let shade = densities.shades();
            // In a nearly empty picture, every dot has to be easy to find.
            let dimmest = if dots.iter().filter(|dot| dot.state != 0).count() < dots.len() / 50 { 0.7 } else { 0.25 };
            for (dot, (x, y)) in dots.iter_mut().zip(places) {
                dot.brightness = (255.0 * (dimmest + (1.0 - dimmest) * shade(x, y).sqrt())) as u8;
            }
        }
        Self { dots, columns: width }
    }

    pub fn row(&self, row: usize) -> &[Dot] {
        &self.dots[row * self.columns..][..self.columns]
    }
}
