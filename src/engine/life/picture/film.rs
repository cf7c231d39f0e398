//! Which generations a picture shows, and where the camera is for each.

use num_integer::Integer;

use super::layout::Layout;
use super::{MOST_FRAMES, PictureError, PictureFormat, Request};
use crate::engine::Control;
use crate::engine::life::identify::{Fate, Object, WatchLimit, identify};
use crate::engine::life::{AnyPattern, AnyUniverse, Bounds, Budget, Grid, Options, UniverseError};

/// For a pattern that does not repeat.
const USUAL_FRAMES: u32 = 150;
/// One that dies or settles within so many frames is shown to the end.
const LONGEST_STORY: u64 = 400;
/// How far what a gun fires is shown, in cells.
const RANGE: u32 = 12;
/// The slowest ships in common use cross [`RANGE`] well within this many generations.
const LONGEST_WARM_UP: u64 = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The first frame follows from the last.
    Loops,
    Restarts,
}

pub struct Film {
    pub start: AnyPattern,
    pub frames: u32,
    pub step: u64,
    pub ending: Ending,
    /// What has to be in sight, as the camera stands in the first frame.
    pub area: Option<Bounds>,
    /// The camera moves by so many cells in each `period`.
    motion: (i64, i64),
    period: u64,
}

impl Film {
    pub fn plan(
        pattern: &AnyPattern,
        request: &Request,
        options: Options,
        control: &Control,
    ) -> Result<Self, PictureError> {
        let mut film = Self {
            start: pattern.clone(),
            frames: 1,
            step: request.step.map_or(1, u64::from),
            ending: Ending::Restarts,
            area: pattern.bounds(),
            motion: (0, 0),
            period: 1,
        };
        if request.format != PictureFormat::Gif {
            return Ok(film);
        }
        // What is too large already is refused before anything runs.
        let least = Layout::new(film.area.as_ref(), pattern.rule.grid, request, request.frames.map_or(1, u32::from))?;
        film.frames = request.frames.map_or(USUAL_FRAMES, u32::from);
        match identify(pattern, WatchLimit::BRIEF, options, &control.quiet())?.fate {
            Fate::Repeats(object) => film.repeat(&object, request),
            _ if request.frames.is_some() => {}
            Fate::Dies { after } => film.end_at(after),
            Fate::Becomes { after, object } => film.end_at(after + object.period - 1),
            Fate::Unknown { trend: Some(trend), .. } if trend.gain == 0 && trend.from > 0 => film.end_at(trend.from),
            Fate::Unknown { trend: Some(trend), .. } if trend.gain > 0 && least.zoom == 0 => {
                if let Some((start, area)) = firing(pattern, trend.period, options, control)? {
                    (film.start, film.area) = (start, Some(area));
                    film.loop_over(trend.period, request);
                    return Ok(film);
                }
            }
            Fate::Unknown { .. } => {}
        }
        film.survey(request, options, control)?;
        Ok(film)
    }

    fn repeat(&mut self, &Object { period, dx, dy, .. }: &Object, request: &Request) {
        match self.start.rule.torus() {
            // The whole grid is in sight, so the loop is the ship's way round it.
            Some(torus) => {
                let periods = |side: u32, moved: i64| u64::from(side) / u64::from(side).gcd(&moved.unsigned_abs());
                let round = periods(torus.width, dx).lcm(&periods(torus.height, dy)).saturating_mul(period);
                if round / period <= MOST_FRAMES.into() {
                    self.loop_over(round, request);
                }
            }
            // The marks that a ship leaves behind never repeat.
            None if self.start.rule.has_marks() && (dx, dy) != (0, 0) => {}
            None => {
                (self.motion, self.period) = ((dx, dy), period);
                self.loop_over(period, request);
            }
        }
    }

    fn loop_over(&mut self, period: u64, request: &Request) {
        let most = u64::from(MOST_FRAMES);
        if request.step.is_none() && request.frames.is_none() {
            self.step = period.div_ceil(most);
        }
        let exact = period / period.gcd(&self.step);
        // Where no whole number of steps is short enough, the last one is cut short.
        let frames = if exact <= most { exact } else { period.div_ceil(self.step).min(most) };
        self.frames = request.frames.map_or(frames as u32, u32::from);
        let is_round = u64::from(self.frames) % exact == 0 || period.div_ceil(self.step) == u64::from(self.frames);
        self.ending = if is_round { Ending::Loops } else { Ending::Restarts };
    }

    fn end_at(&mut self, generation: u64) {
        let steps = generation.div_ceil(self.step);
        if steps < LONGEST_STORY {
            self.frames = steps as u32 + 1;
        }
    }

    /// Widens the area to hold every frame.
    fn survey(&mut self, request: &Request, options: Options, control: &Control) -> Result<(), PictureError> {
        let mut universe = AnyUniverse::build(&self.start, options, control)?;
        for frame in 1..self.frames {
            universe.advance(self.step, &control.quiet())?;
            let Some(Bounds { x, y, width, height }) = universe.bounds() else { continue };
            let (across, down) = self.camera(frame, 1);
            let seen = Bounds { x: x - across, y: y - down, width, height };
            self.area = Some(self.area.take().map_or(seen.clone(), |area| area.joined(&seen)));
            Layout::new(self.area.as_ref(), self.start.rule.grid, request, self.frames)?;
        }
        Ok(())
    }

    /// How far the camera has moved by this frame, in `parts` of a cell. It glides, so that the grid slides evenly under a
    /// ship.
    pub fn camera(&self, frame: u32, parts: u32) -> (i128, i128) {
        let elapsed = i128::from(frame) * i128::from(self.step);
        let moved = |cells: i64| (elapsed * i128::from(cells) * i128::from(parts)).div_euclid(self.period.into());
        (moved(self.motion.0), moved(self.motion.1))
    }

    /// How long this frame is shown, in hundredths of a second.
    pub fn hundredths(&self, frame: u32) -> u16 {
        match self.frames {
            _ if self.ending == Ending::Restarts && (frame == 0 || frame + 1 == self.frames) => 100,
            ..=3 => 35,
            4..=8 => 18,
            9..=20 => 12,
            21..=200 => 7,
            _ => 4,
        }
    }
}

/// If the pattern is a gun: an area around it, and a generation from which that area repeats with this period.
fn firing(
    pattern: &AnyPattern,
    period: u64,
    options: Options,
    control: &Control,
) -> Result<Option<(AnyPattern, Bounds)>, UniverseError> {
    let Some(bounds) = pattern.bounds().filter(|_| pattern.rule.grid == Grid::Plane) else { return Ok(None) };
    let (mut universe, budget) = (AnyUniverse::build(pattern, options, control)?, Budget::default());
    // This is wider than any margin that the area is given.
    let watched = bounds.widened(&((&bounds.width).max(&bounds.height) / 8u8 + 2 * RANGE));
    let mut last = None;
    for _ in 0..=LONGEST_WARM_UP / period + 1 {
        universe.advance(period, &control.quiet())?;
        let cells = universe.try_cells(control)?;
        let near = cells.cropped(&watched, budget).ok();
        if near.is_some() && near == last {
            // A puffer's trail repeats too, but the puffer has gone.
            let has_stayed = pattern.cells.odd().without(cells.odd(), budget).is_ok_and(|lost| lost.is_empty());
            let shown = cells.cropped(&bounds.widened(&RANGE.into()), budget).ok().and_then(|shown| shown.bounds());
            let area = shown.filter(|_| has_stayed).map(|shown| shown.widened(&1u8.into()));
            return Ok(area.map(|area| (universe.to_pattern(), area)));
        }
        last = near;
    }
    Ok(None)
}
