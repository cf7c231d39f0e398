//! The cells of a field, in upright strips.

use crate::engine::life::census::{Area, Place};

pub const STRIPS: usize = 64;
pub const ROWS: usize = 1024;

/// The columns of a strip, and those of its neighbours that a word has room for on each side.
pub const WIDTH: usize = 24;
pub const RIM: usize = 4;
pub const CORE: u32 = ((1 << WIDTH) - 1) << RIM;

/// A little more than the rows, so that strips do not fall on the same cache lines.
const STORED_ROWS: usize = ROWS + 48;

/// How many columns to the left of its strip a [`Cluster`] starts.
const SIDE: usize = (64 - WIDTH) / 2;

/// A row of a strip is the [`CORE`] of a word, and its lowest bit is on the left.
pub struct Strips(pub Box<[[u32; STORED_ROWS]; STRIPS]>);

/// Some cells within 64 by 64, around one row of a strip.
pub struct Cluster {
    strip: usize,
    /// The row of the field that `rows` starts with.
    origin: usize,
    rows: [u64; 64],
    /// The first and the last of `rows` that have a cell.
    top: usize,
    bottom: usize,
}

pub fn strips_of(area: Area) -> std::ops::RangeInclusive<usize> {
    area.left as usize / WIDTH..=area.right as usize / WIDTH
}

impl Strips {
    pub fn new() -> Self {
        Self(vec![[0; STORED_ROWS]; STRIPS].try_into().expect("the length is that of the array"))
    }

    pub fn set(&mut self, (x, y): Place) {
        self.0[x as usize / WIDTH][y as usize] |= 1 << (x as usize % WIDTH + RIM);
    }

    /// Also clears the rest of the strips that it meets, in those rows.
    pub fn clear(&mut self, area: Area) {
        strips_of(area).for_each(|strip| self.0[strip][area.top as usize..=area.bottom as usize].fill(0));
    }

    pub fn cells(&self, area: Area) -> impl Iterator<Item = Place> {
        let rows = strips_of(area).flat_map(move |strip| (area.top..=area.bottom).map(move |y| (strip, y)));
        rows.flat_map(|(strip, y)| {
            bits((self.0[strip][y as usize] >> RIM).into()).map(move |x| ((strip * WIDTH + x) as i64, y))
        })
    }

    #[inline(always)]
    fn wide_row(&self, strip: usize, y: usize) -> u64 {
        let [west, middle, east] = [strip - 1, strip, strip + 1].map(|strip| u64::from(self.0[strip][y]));
        west >> (WIDTH + RIM - SIDE) | middle << (SIDE - RIM) | east << (SIDE + WIDTH - RIM)
    }

    /// The cells that steps of at most two link to those of `word`, unless they are too many for a [`Cluster`].
    #[inline(always)]
    pub fn cluster(&self, strip: usize, y: usize, word: u32) -> Option<Cluster> {
        const MIDDLE: usize = 24;
        let mut cluster = Cluster { strip, origin: y - MIDDLE, rows: [0; 64], top: MIDDLE, bottom: MIDDLE };
        let Cluster { rows, top, bottom, origin, .. } = &mut cluster;
        rows[MIDDLE] = u64::from(word) << (SIDE - RIM);
        loop {
            // Each row that was looked at has seen every cell found, unless one turned up below or beside it afterwards.
            let (mut at, mut missed, mut seen) = (*top - 2, 0, [0; 2]);
            while at <= *bottom + 2 {
                let row = self.wide_row(strip, *origin + at);
                let mut found = row & spread(rows[at - 2..=at + 2].iter().fold(0, |near, row| near | row));
                found |= row & spread(found);
                missed |= (seen[0] | seen[1] | row & !found) & spread(found);
                (rows[at], seen) = (found, [seen[1], row & !found]);
                if found != 0 {
                    (*top, *bottom) = (at.min(*top), at.max(*bottom));
                    if found & (0b11 | 0b11 << 62) != 0 || !(4..60).contains(&at) {
                        return None;
                    }
                }
                at += 1;
            }
            if missed == 0 && !self.has_more_above(strip, *origin, rows, *top) {
                return Some(cluster);
            }
        }
    }

    /// Whether a cell in the two rows above the cluster belongs to it.
    #[inline(always)]
    fn has_more_above(&self, strip: usize, origin: usize, rows: &[u64; 64], top: usize) -> bool {
        let (near, far) = (self.wide_row(strip, origin + top - 1), self.wide_row(strip, origin + top - 2));
        (near & spread(rows[top] | rows[top + 1])) | (far & spread(rows[top])) != 0
    }

    /// Removes the cells that it has in common with the cluster, and leaves just those in the cluster.
    #[inline(always)]
    pub fn take(&mut self, cluster: &mut Cluster) {
        for at in cluster.top..=cluster.bottom {
            let (strip, y) = (cluster.strip, cluster.origin + at);
            let row = cluster.rows[at] & self.wide_row(strip, y);
            self.0[strip - 1][y] &= !(row << (WIDTH + RIM - SIDE)) as u32;
            self.0[strip][y] &= !(row >> (SIDE - RIM)) as u32;
            self.0[strip + 1][y] &= !(row >> (SIDE + WIDTH - RIM)) as u32;
            cluster.rows[at] = row;
        }
    }
}

#[inline(always)]
fn spread(row: u64) -> u64 {
    let near = row | row << 1 | row >> 1;
    near | near << 1 | near >> 1
}

pub fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

impl Cluster {
    /// Fills `shape` with its rows, moved to the left edge, and returns the place of its corner.
    #[inline(always)]
    pub fn shape(&self, shape: &mut Vec<u64>) -> Place {
        let rows = &self.rows[self.top..=self.bottom];
        let left = rows.iter().fold(0, |columns, row| columns | row).trailing_zeros() % 64;
        shape.clear();
        shape.extend(rows.iter().map(|row| row >> left));
        ((self.strip * WIDTH - SIDE) as i64 + i64::from(left), (self.origin + self.top) as i64)
    }
}

/// The cells of rows that [`Cluster::shape`] gave, sorted.
pub fn cells_of(shape: &[u64]) -> Vec<Place> {
    let mut cells: Vec<_> = shape.iter().zip(0..).flat_map(|(&row, y)| bits(row).map(move |x| (x as i64, y))).collect();
    cells.sort_unstable();
    cells
}

/// The rows of some cells and the place of their corner, unless they are too wide.
pub fn shape_of(cells: &[Place]) -> Option<(Vec<u64>, Place)> {
    let Area { left, top, bottom, .. } = Area::around(cells.iter().copied());
    let mut rows = vec![0; (bottom - top + 1) as usize];
    for &(x, y) in cells {
        rows[(y - top) as usize] |= 1u64.checked_shl((x - left) as u32)?;
    }
    Some((rows, (left, top)))
}
