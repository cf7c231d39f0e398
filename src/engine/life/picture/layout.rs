//! The part of the plane that a picture shows, and its size in pixels.

use std::ops::Range;

use num_traits::ToPrimitive;

use super::{LONGEST_SIDE, MOST_FILM_PIXELS, MOST_PIXELS, PictureError, PictureFormat, Request};
use crate::engine::life::{BigInt, BigUint, Bounds, Grid};

const LARGEST_USUAL_SCALE: u32 = 24;
/// A bounded grid with no longer side is always shown whole.
const SMALL_GRID: i64 = 256;
/// From this scale on, cells are rounded and have lines between them.
const LEAST_RULED_SCALE: u32 = 5;

pub struct Layout {
    /// In dots: the cell in column `x` lies in dot `x >> zoom`.
    pub corner: [BigInt; 2],
    pub columns: u32,
    pub rows: u32,
    pub zoom: u32,
    /// The side of a dot, in pixels.
    pub scale: u32,
    /// The columns and rows of the picture that lie on the grid.
    pub on_grid: [Range<i64>; 2],
}

impl Layout {
    pub fn new(area: Option<&Bounds>, grid: Grid, request: &Request, frames: u32) -> Result<Self, PictureError> {
        let shown = with_margin(area, grid);
        let (zoom, scale) = match request.scale {
            Some(scale) => (0, checked_scale(&shown, scale.get())?),
            None => usual_zoom_and_scale(&shown, request.format),
        };
        let corner = [&shown.x >> zoom, &shown.y >> zoom];
        let dots = |last: BigInt, first: &BigInt| ((last >> zoom) - first + 1u8).to_u32().unwrap_or(1);
        let (columns, rows) = (dots(shown.right(), &corner[0]), dots(shown.bottom(), &corner[1]));
        let pixels = u64::from(columns * scale) * u64::from(rows * scale);
        if pixels * u64::from(frames) > MOST_FILM_PIXELS {
            return Err(PictureError::TooLong { fitting_frames: MOST_FILM_PIXELS / pixels });
        }
        let on_grid = [0, 1].map(|axis| {
            let dot = |cell: i64| ((BigInt::from(cell) >> zoom) - &corner[axis]).to_i64().unwrap_or_default();
            grid.sides()[axis].clone().map_or(i64::MIN..i64::MAX, |side| dot(side.start)..dot(side.end - 1) + 1)
        });
        Ok(Self { corner, columns, rows, zoom, scale, on_grid })
    }

    pub fn pixels(&self) -> (u32, u32) {
        (self.columns * self.scale, self.rows * self.scale)
    }

    pub fn is_ruled(&self) -> bool {
        self.zoom == 0 && self.scale >= LEAST_RULED_SCALE
    }

    /// A distance in [`Self::scale`] parts of a cell, as whole dots and the pixels left over.
    pub fn dots_and_pixels(&self, parts: i128) -> (i128, u32) {
        let (pixels, scale) = (parts >> self.zoom.min(127), i128::from(self.scale));
        (pixels.div_euclid(scale), pixels.rem_euclid(scale) as u32)
    }
}

/// The area with room around it. A grid is shown from edge to edge, unless the pattern would be lost on it.
fn with_margin(area: Option<&Bounds>, grid: Grid) -> Bounds {
    let origin = Bounds::spanning((&(-4).into(), &(-4).into()), (&3.into(), &3.into()));
    let Bounds { x, y, width, height } = area.unwrap_or(&origin).clone();
    let [columns, rows] = grid.sides();
    let along = |side: Option<Range<i64>>, first: BigInt, length: BigUint| match side {
        Some(Range { start, end })
            if end - start <= SMALL_GRID || BigInt::from(&length * 4u8) >= (end - start).into() =>
        {
            (start.into(), end.abs_diff(start).into())
        }
        _ => (first, length),
    };
    let ((x, width), (y, height)) = (along(columns, x, width), along(rows, y, height));
    let margin = ((&width).max(&height) / 40u8).max(2u8.into());
    Bounds { x, y, width, height }.widened(&margin)
}

fn checked_scale(shown: &Bounds, scale: u32) -> Result<u32, PictureError> {
    let size = |scale: u32| (&shown.width * scale, &shown.height * scale);
    let fits = |&scale: &u32| {
        let (width, height) = size(scale);
        &width * &height <= MOST_PIXELS.into() && width.max(height) <= LONGEST_SIDE.into()
    };
    if fits(&scale) {
        return Ok(scale);
    }
    let (width, height) = size(scale);
    Err(PictureError::TooLarge { width, height, fitting_scale: (1..LONGEST_SIDE).take_while(fits).last() })
}

/// Large cells for a small pattern, and several cells to a pixel for a huge one.
fn usual_zoom_and_scale(shown: &Bounds, format: PictureFormat) -> (u32, u32) {
    let (room, side) = (format.usual_side(), (&shown.width).max(&shown.height));
    // An area that starts in the middle of a dot takes one more.
    let dots = |zoom: u32| ((side - 1u8) >> zoom).to_u32()?.checked_add(1 + u32::from(zoom > 0));
    let fitting = |zoom| Some((zoom, dots(zoom).filter(|&dots| dots <= room)?));
    let (zoom, dots) = (0..).find_map(fitting).unwrap_or((0, room));
    (zoom, (room / dots).clamp(1, LARGEST_USUAL_SCALE))
}
