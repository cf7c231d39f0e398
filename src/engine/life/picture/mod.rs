//! Pictures of a pattern, to share: PNG, SVG and looping GIF.
//!
//! A [`film`] says which generations are shown and where the camera is. A [`layout`] gives that area a size in pixels,
//! [`dots`] reads the cells into it, and [`raster`] or [`svg`] paints them from a [`palette`].

mod dots;
mod encode;
mod film;
mod layout;
mod palette;
mod raster;
mod svg;
#[cfg(test)]
mod tests;

use std::fmt;
use std::num::{NonZeroU32, NonZeroU64};

use self::dots::Dots;
pub use self::film::Ending;
use self::film::Film;
use self::layout::Layout;
use self::palette::Palette;
use self::raster::Painter;
use super::{AnyPattern, AnyUniverse, BigUint, Options, UniverseError};
use crate::engine::text::{counted, grouped, shortened};
use crate::engine::{Cancelled, Control};

pub const LONGEST_SIDE: u32 = 16_384;
pub const MOST_PIXELS: u64 = 64_000_000;
pub const MOST_FRAMES: u32 = 1000;
/// In all the frames of a GIF together.
pub const MOST_FILM_PIXELS: u64 = 1_000_000_000;
/// In an SVG. Browsers give up on more.
const MOST_SHAPES: usize = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureFormat {
    Png,
    Svg,
    Gif,
}

impl PictureFormat {
    /// From an extension in small letters.
    pub fn named(extension: &str) -> Option<Self> {
        match extension {
            "png" => Some(Self::Png),
            "svg" => Some(Self::Svg),
            "gif" => Some(Self::Gif),
            _ => None,
        }
    }

    /// The longest side in pixels, where no scale is given. It keeps a GIF of any length within the limit on pixels, and
    /// an SVG within that on shapes.
    pub fn usual_side(self) -> u32 {
        if self == Self::Png { 1600 } else { 960 }
    }
}

/// What is left out is chosen to suit the pattern.
#[derive(Clone, Copy, Debug)]
pub struct Request {
    pub format: PictureFormat,
    /// The side of a cell, in pixels.
    pub scale: Option<NonZeroU32>,
    pub frames: Option<NonZeroU32>,
    /// The generations from one frame to the next.
    pub step: Option<NonZeroU64>,
}

impl Request {
    pub fn new(format: PictureFormat) -> Self {
        Self { format, scale: None, frames: None, step: None }
    }

    /// Says what is wrong with it whatever the pattern, so that it can be refused before a long run.
    pub fn check(&self) -> Result<(), PictureError> {
        if self.format != PictureFormat::Gif && (self.frames.is_some() || self.step.is_some()) {
            Err(PictureError::Still)
        } else if self.frames.is_some_and(|frames| frames.get() > MOST_FRAMES) {
            Err(PictureError::TooManyFrames)
        } else {
            Ok(())
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error("only a GIF has frames and steps")]
    Still,
    #[error("a GIF has at most {} frames", grouped(MOST_FRAMES))]
    TooManyFrames,
    #[error(
        "it would be {} by {} pixels, and the limit is {} a side and {} million in all; {}",
        shortened(.width, 12), shortened(.height, 12), grouped(LONGEST_SIDE), MOST_PIXELS / 1_000_000, way_out(*.fitting_scale)
    )]
    TooLarge { width: BigUint, height: BigUint, fitting_scale: Option<u32> },
    #[error(
        "its frames would have over {} million pixels in all, which is the limit; {} would fit at this scale",
        grouped(MOST_FILM_PIXELS / 1_000_000), counted(.fitting_frames, "frame", "frames")
    )]
    TooLong { fitting_frames: u64 },
    #[error(
        "it would have over {} shapes, which is the limit for an SVG; a PNG has no such limit",
        grouped(MOST_SHAPES)
    )]
    TooManyShapes,
    #[error(transparent)]
    Universe(#[from] UniverseError),
    #[error(transparent)]
    Png(#[from] png::EncodingError),
    #[error(transparent)]
    Gif(#[from] gif::EncodingError),
}

fn way_out(fitting_scale: Option<u32>) -> String {
    match fitting_scale {
        Some(scale) => format!("a scale of {scale} would fit"),
        None => "without a scale, it is shrunk to fit".to_owned(),
    }
}

impl From<Cancelled> for PictureError {
    fn from(cancelled: Cancelled) -> Self {
        Self::Universe(cancelled.into())
    }
}

/// What a picture turned out to be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Facts {
    pub width: u32,
    pub height: u32,
    /// The side of a dot, in pixels.
    pub scale: u32,
    /// A dot is a square of 2^`zoom` cells a side.
    pub zoom: u32,
    pub frames: u32,
    pub step: u64,
    pub ending: Ending,
}

/// For a notice: `408 by 408 pixels, a loop of 3 frames`.
impl fmt::Display for Facts {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} by {} pixels", grouped(self.width), grouped(self.height))?;
        match (self.frames, self.ending) {
            (1, _) => Ok(()),
            (frames, Ending::Loops) => write!(out, ", a loop of {} frames", grouped(frames)),
            (frames, Ending::Restarts) => write!(out, ", {} frames", grouped(frames)),
        }
    }
}

/// The bytes of the file, and what it holds.
pub fn draw(
    pattern: &AnyPattern,
    request: Request,
    options: Options,
    control: &Control,
) -> Result<(Vec<u8>, Facts), PictureError> {
    request.check()?;
    let film = Film::plan(pattern, &request, options, control)?;
    let layout = Layout::new(film.area.as_ref(), pattern.rule.grid, &request, film.frames)?;
    let palette = Palette::of(&pattern.rule);
    let (width, height) = layout.pixels();
    let universe = AnyUniverse::build(&film.start, options, control)?;
    control.check()?;
    let still = || Dots::read(&universe, &layout, (0, 0));
    let bytes = match request.format {
        PictureFormat::Png => {
            let pixels = Painter::new(&layout, &palette).paint(&still(), (0, 0));
            encode::png(&pixels, (width, height), &palette, pattern.name())?
        }
        PictureFormat::Svg => svg::write(&still(), &layout, &palette, pattern)?.into_bytes(),
        PictureFormat::Gif => animate(universe, &film, &layout, &palette, control)?,
    };
    let Film { frames, step, ending, .. } = film;
    Ok((bytes, Facts { width, height, scale: layout.scale, zoom: layout.zoom, frames, step, ending }))
}

fn animate(
    mut universe: AnyUniverse,
    film: &Film,
    layout: &Layout,
    palette: &Palette,
    control: &Control,
) -> Result<Vec<u8>, PictureError> {
    let (painter, mut gif) = (Painter::new(layout, palette), encode::Gif::new(layout.pixels(), palette)?);
    for frame in 0..film.frames {
        control.check()?;
        if frame > 0 {
            universe.advance(film.step, &control.quiet())?;
        }
        let (x, y) = film.camera(frame, layout.scale);
        let [(columns, across), (rows, down)] = [x, y].map(|moved| layout.dots_and_pixels(moved));
        let dots = Dots::read(&universe, layout, (columns, rows));
        gif.add(painter.paint(&dots, (across, down)), film.hundredths(frame))?;
        control.report(frame as f32 / film.frames as f32);
    }
    gif.finish()
}
