//! How many cells each dot of a window holds, which lets a picture from afar be shaded.

use super::Window;

/// The counts are rounded past 2^24, and stop at the largest `f32`.
#[derive(Clone, Debug, PartialEq)]
pub struct Densities {
    width: usize,
    height: usize,
    counts: Vec<f32>,
}

impl Densities {
    pub(super) fn blank(window: &Window) -> Self {
        Self { width: window.width, height: window.height, counts: vec![0.0; window.width * window.height] }
    }

    /// Dots outside the window hold none.
    pub fn count(&self, x: usize, y: usize) -> f32 {
        if x < self.width && y < self.height { self.counts[y * self.width + x] } else { 0.0 }
    }

    /// A function from a dot to its shade, from 0 for the thinnest in the window to 1 for the densest.
    ///
    /// A few outliers do not set the scale, and an even pattern is not stretched until its noise shows.
    pub fn shades(&self) -> impl Fn(usize, usize) -> f32 {
        let mut counts = Vec::from_iter(self.counts.iter().copied().filter(|&count| count > 0.0));
        let mut percentile = |percent: usize| match counts.len() {
            0 => 1.0,
            length => *counts.select_nth_unstable_by(length * percent / 100, f32::total_cmp).1,
        };
        let dense = percentile(98);
        let thin = percentile(10).min(dense / 3.0);
        move |x, y| ((self.count(x, y) - thin) / (dense - thin)).clamp(0.0, 1.0)
    }

    pub(super) fn add(&mut self, (x, y): (i64, i64), cells: f32) {
        if (0..self.width as i64).contains(&x) && (0..self.height as i64).contains(&y) {
            let count = &mut self.counts[y as usize * self.width + x as usize];
            *count = (*count + cells).min(f32::MAX);
        }
    }

    /// Counts rows of cells whose first is at `(x, top)`, in a window whose top left dot is `corner`.
    pub(super) fn add_rows(&mut self, corner: (i64, i64), zoom: u32, (x, top): (i64, i64), mut rows: &[u64]) {
        let (zoom, mut y) = (zoom.min(62), top);
        let to_next_dot = |cell: i64| (1 << zoom) - (cell & ((1 << zoom) - 1));
        while !rows.is_empty() {
            let (band, rest) = rows.split_at(to_next_dot(y).min(rows.len() as i64) as usize);
            let mut columns = band.iter().fold(0, |columns, row| columns | row);
            // Where no byte is shared by two dots, one pass over the band serves them all. 32 rows could overflow a byte.
            let by_byte = (zoom >= 3 && x % 8 == 0 && band.len() < 32)
                .then(|| band.iter().copied().map(ones_by_byte).sum::<u64>());
            while columns != 0 {
                let first = i64::from(columns.trailing_zeros());
                let later = u64::MAX.unbounded_shl((first + to_next_dot(x + first)).min(64) as u32);
                let cells: u32 = match by_byte {
                    Some(counts) => sum_of_bytes(counts & (u64::MAX << (first & !7)) & !later),
                    None => band.iter().map(|row| (row & columns & !later).count_ones()).sum(),
                };
                self.add((((x + first) >> zoom) - corner.0, (y >> zoom) - corner.1), cells as f32);
                columns &= later;
            }
            (rows, y) = (rest, y + band.len() as i64);
        }
    }

    /// The same for a square with a byte for each cell, where a dot is smaller than the square and lines up with it.
    pub(super) fn add_bytes(&mut self, (left, top): (i64, i64), zoom: u32, side: usize, cells: &[u8], live_states: u8) {
        let mut columns = vec![0u16; side];
        for (y, band) in (top..).zip(cells.chunks(side << zoom)) {
            columns.fill(0);
            for row in band.chunks_exact(side) {
                columns.iter_mut().zip(row).for_each(|(count, cell)| *count += u16::from(cell & live_states != 0));
            }
            for (x, counts) in (left..).zip(columns.chunks(1 << zoom)) {
                self.add((x, y), counts.iter().map(|&count| u32::from(count)).sum::<u32>() as f32);
            }
        }
    }
}

/// Each byte of the answer counts the ones in that byte of `row`.
fn ones_by_byte(row: u64) -> u64 {
    let pairs = row - (row >> 1 & 0x5555_5555_5555_5555);
    let fours = (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
    (fours + (fours >> 4)) & 0x0f0f_0f0f_0f0f_0f0f
}

fn sum_of_bytes(bytes: u64) -> u32 {
    let pairs = (bytes & 0x00ff_00ff_00ff_00ff) + (bytes >> 8 & 0x00ff_00ff_00ff_00ff);
    (pairs.wrapping_mul(0x0001_0001_0001_0001) >> 48) as u32
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::engine::Control;
    use crate::engine::life::soup::Soup;
    use crate::engine::life::{AnyPattern, AnyRule, AnyUniverse, Budget, Engine, Options};

    const BOSCO: &str = "R5,C0,M1,S34..58,B34..45,NM";

    #[test]
    fn every_back_end_counts_the_cells_of_each_dot() {
        let cells = Soup { width: 150, height: 110, percent: 35, seed: 1 }.cells(Budget::default()).unwrap();
        let rules = ["B3/S23", "B3/S23:T150,110", "B3/S23:K150*,110", "/2/3", "/2/3:T150,110", "LifeHistory", BOSCO];
        for (rule, engine) in rules.into_iter().flat_map(|rule| [(rule, Engine::Tiles), (rule, Engine::HashLife)]) {
            let pattern = AnyPattern::new(cells.clone(), rule.parse::<AnyRule>().unwrap());
            let mut universe = AnyUniverse::with_options(&pattern, Options { engine, ..Options::default() }).unwrap();
            for _ in 0..2 {
                universe.advance(3u8, &Control::new()).unwrap();
                let is_live = |state: u8| !pattern.rule.has_marks() || state & 1 == 1;
                let live = Vec::from_iter(universe.cells().points().into_iter().filter(|&(_, state)| is_live(state)));
                for zoom in [0, 1, 2, 3, 4, 5, 6, 7, 9, 70] {
                    let mut expected = HashMap::<_, f32>::new();
                    for ((x, y), _) in &live {
                        *expected.entry(((x >> zoom.min(63)) + 7, (y >> zoom.min(63)) + 2)).or_default() += 1.0;
                    }
                    let window = Window { left: (-7).into(), top: (-2).into(), zoom, width: 12, height: 9 };
                    let densities = universe.densities(&window);
                    for (x, y) in (0..12).flat_map(|x| (0..9).map(move |y| (x, y))) {
                        let expected = expected.get(&(x, y)).copied().unwrap_or_default();
                        assert_eq!(densities.count(x as usize, y as usize), expected, "{rule} {engine:?} {zoom}");
                    }
                }
            }
        }
    }

    #[test]
    fn solid_rows_are_counted_in_full() {
        for (zoom, height) in [(3, 8), (4, 16), (5, 31), (5, 32), (6, 31), (6, 64)] {
            let mut densities = Densities { width: 1, height: 1, counts: vec![0.0] };
            densities.add_rows((0, 0), zoom, (0, 0), &vec![u64::MAX; height]);
            assert_eq!(densities.count(0, 0), (height << zoom) as f32, "{height} rows at zoom {zoom}");
        }
    }

    #[test]
    fn shades_span_real_differences_but_not_noise() {
        let shades = |counts: [f32; 3]| {
            let densities = Densities { width: 3, height: 1, counts: counts.into() };
            [0, 1, 2].map(|x| densities.shades()(x, 0))
        };
        assert_eq!(shades([100.0, 500.0, 900.0]), [0.0, 0.5, 1.0]);
        assert!(shades([880.0, 890.0, 900.0]).iter().all(|&shade| shade > 0.9));
    }
}
