//! A torus, with every cell in memory.

use bytemuck::Zeroable;
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};
use rayon::prelude::*;

use super::column::{Extent, blocks_of};
use super::crew::Crew;
use super::kernel::{Kernel, Square};
use super::pages::Pages;
use super::tiles::{MARGIN, SIDE};
use super::{Bitmap, Countdown, Halt, Window};
use crate::engine::Control;
use crate::engine::life::cells::Cells;
use crate::engine::life::{Bounds, Torus};

/// Runs shorter than this many generations do not look for a cycle.
const LONG_RUN: u32 = 1024;

pub struct Dense {
    shape: Shape,
    /// Columns of [`SIDE`] cells across and of the torus's height, from the left. The last may be narrower.
    now: Pages<u64>,
    next: Pages<u64>,
    has_room_for_a_copy: bool,
}

#[derive(Clone, Copy)]
struct Shape {
    width: usize,
    height: usize,
}

impl Dense {
    /// Cells outside the torus are left out.
    pub fn new(torus: Torus, cells: &Cells, limit: usize) -> Result<Self, Halt> {
        let shape = Shape { width: torus.width as usize, height: torus.height as usize };
        let words = shape.width.div_ceil(SIDE).checked_mul(shape.height).filter(|&words| words <= limit / 16);
        let words = words.ok_or(Halt::Full)?;
        let (now, next) = (Pages::zeroed(words)?, Pages::zeroed(words)?);
        let mut dense = Self { shape, now, next, has_room_for_a_copy: words <= limit / 24 };
        dense.load(cells);
        Ok(dense)
    }

    pub fn load(&mut self, cells: &Cells) {
        self.now.fill(0);
        let (shape, now) = (self.shape, &mut *self.now);
        cells.for_each_block(|x, y, bits| {
            for (y, byte) in (8 * y..).zip(bits.to_le_bytes()) {
                let (mut x, mut byte) = (8 * x, u64::from(byte));
                while byte != 0 {
                    let (skipped, mut taken) = (byte.trailing_zeros(), 1);
                    (x, byte) = (x + i64::from(skipped), byte >> skipped);
                    if let Some((word, bit)) = shape.locate(x, y) {
                        taken = (shape.column_width(word / shape.height) - bit).min(8);
                        now[word] |= (byte & ((1 << taken) - 1)) << bit;
                    }
                    (x, byte) = (x + taken as i64, byte >> taken);
                }
            }
        });
    }

    /// A torus must repeat itself in the end. Once it is seen to, by Brent's method, whole cycles are skipped.
    pub fn advance(
        &mut self,
        countdown: &mut Countdown,
        kernel: &Kernel,
        crew: &Crew,
        control: &Control,
    ) -> Result<(), Halt> {
        let is_long = self.has_room_for_a_copy && countdown.left > LONG_RUN.into();
        let mut landmark = is_long.then(|| self.now.to_vec());
        let (mut since_landmark, mut patience) = (0, u64::from(LONG_RUN) / 8);
        crew.run(self.now.len() / SIDE, |in_parallel| {
            while !countdown.left.is_zero() {
                let generations = countdown.left.to_u32().map_or(MARGIN as u32, |left| left.min(MARGIN as u32));
                countdown.span(&BigUint::ZERO).report_start(control);
                self.step(generations, kernel, control, in_parallel)?;
                countdown.left -= generations;
                since_landmark += u64::from(generations);
                match &mut landmark {
                    Some(cells) if **cells == *self.now => countdown.left %= since_landmark,
                    Some(cells) if since_landmark >= patience => {
                        cells.copy_from_slice(&self.now);
                        (since_landmark, patience) = (0, 2 * patience);
                    }
                    _ => {}
                }
            }
            Ok(())
        })
    }

    fn step(&mut self, generations: u32, kernel: &Kernel, control: &Control, in_parallel: bool) -> Result<(), Halt> {
        let (shape, now) = (self.shape, &*self.now);
        let run_column = |(column, next): (usize, &mut [u64])| {
            kernel.vectorized(
                #[inline(always)]
                || {
                    for (band, rows) in next.chunks_mut(SIDE).enumerate() {
                        control.check()?;
                        let mut square = shape.gather(now, column * SIDE, band * SIDE);
                        if square.0.iter().fold(0, |bits, row| bits | row) != 0 {
                            kernel.evolve(&mut square, generations);
                        }
                        for (row, evolved) in rows.iter_mut().zip(&square.0[MARGIN..]) {
                            *row = evolved >> MARGIN & ((1 << shape.column_width(column)) - 1);
                        }
                    }
                    Ok::<_, Halt>(())
                },
            )
        };
        if in_parallel {
            self.next.par_chunks_mut(shape.height).enumerate().try_for_each(run_column)?;
        } else {
            self.next.chunks_mut(shape.height).enumerate().try_for_each(run_column)?;
        }
        std::mem::swap(&mut self.now, &mut self.next);
        Ok(())
    }

    /// Each column, with the place of its top left cell.
    fn columns(&self) -> impl Iterator<Item = ((i64, i64), &[u64])> {
        let (left, top) = self.shape.corner();
        (left..).step_by(SIDE).map(move |x| (x, top)).zip(self.now.chunks(self.shape.height))
    }

    pub fn population(&self) -> u64 {
        self.now.iter().map(|row| u64::from(row.count_ones())).sum()
    }

    pub fn bounds(&self) -> Option<Bounds> {
        let mut extent = Extent::default();
        self.columns().for_each(|(corner, rows)| extent.include(corner, rows));
        extent.bounds()
    }

    pub fn cells(&self) -> Cells {
        Cells::from_blocks(self.columns().flat_map(|(corner, rows)| blocks_of(corner, rows)))
    }

    pub fn draw(&self, window: &Window, bitmap: &mut Bitmap) {
        let Some(corner) = window.near_corner() else { return };
        let [across, down] = window.near_cells(corner);
        for ((x, top), rows) in self.columns().filter(|&((x, _), _)| x < across.end && x + SIDE as i64 > across.start) {
            let [first, end] = [down.start, down.end].map(|y| (y - top).clamp(0, rows.len() as i64));
            bitmap.paint(corner, window.zoom, (x, top + first), &rows[first as usize..end as usize]);
        }
    }
}

impl Shape {
    fn corner(self) -> (i64, i64) {
        (-(self.width as i64 / 2), -(self.height as i64 / 2))
    }

    fn column_width(self, column: usize) -> usize {
        (self.width - column * SIDE).min(SIDE)
    }

    /// The word and the bit of a cell, if it is on the torus.
    fn locate(self, x: i64, y: i64) -> Option<(usize, usize)> {
        let within =
            |at: i64, start: i64, length| usize::try_from(at.checked_sub(start)?).ok().filter(|&at| at < length);
        let (x, y) = (within(x, self.corner().0, self.width)?, within(y, self.corner().1, self.height)?);
        Some((x / SIDE * self.height + y, x % SIDE))
    }

    /// The kernel's square around the tile at `(left, top)`, going round the torus as often as it takes.
    #[inline(always)]
    fn gather(self, cells: &[u64], left: usize, top: usize) -> Square {
        let back =
            |at: usize, length: usize| at.checked_sub(MARGIN).unwrap_or_else(|| (length - MARGIN % length) % length);
        let mut square = Square::zeroed();
        let (mut x, mut filled) = (back(left, self.width), 0);
        while filled < 64 {
            let (column, skipped) = (&cells[x / SIDE * self.height..][..self.height], x % SIDE);
            let (mut source, mut rows) = (&column[back(top, self.height)..], &mut square.0[..]);
            while !rows.is_empty() {
                let (part, rest) = rows.split_at_mut(source.len().min(rows.len()));
                part.iter_mut().zip(source).for_each(|(row, bits)| *row |= bits >> skipped << filled);
                (source, rows) = (column, rest);
            }
            let taken = self.column_width(x / SIDE) - skipped;
            (x, filled) = (if x + taken == self.width { 0 } else { x + taken }, filled + taken);
        }
        square
    }
}
