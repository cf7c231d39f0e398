//! The cells of a field, in upright strips.

use bytemuck::Zeroable;

use crate::engine::life::census::{Area, Place};
use crate::engine::life::universe::ones;

pub const STRIPS: usize = 64;
pub const BANDS: usize = 280;

/// The columns of a strip, and those of its neighbours that a word has room for on each side.
pub const WIDTH: usize = 24;
pub const RIM: usize = 4;
pub const CORE: u32 = ((1 << WIDTH) - 1) << RIM;

/// The rows of a band.
pub const BAND: usize = 4;

/// How many columns to the left of its strip a [`Cluster`] starts.
const SIDE: usize = (64 - WIDTH) / 2;

/// A row of a strip is the [`CORE`] of a word, and its lowest bit is on the left. The first rows of all bands come
/// together, then the second rows, and so on, which is how the kernel takes them.
pub struct Strips(pub Box<[Strip; STRIPS]>);

/// The spare words keep rows that are used together off the same sets of the cache.
pub type Strip = [[u32; BANDS + 28]; BAND];

/// Some cells within 64 by 64, around one row of a strip.
pub struct Cluster {
    strip: usize,
    /// The row of the field that `rows` starts with.
    origin: usize,
    rows: [u64; 64],
    /// The first and the last of `rows` that have a cell.
    top: usize,
    bottom: usize,
    /// All the rows, joined by `|`.
    columns: u64,
}

pub fn strips_of(area: Area) -> std::ops::RangeInclusive<usize> {
    area.left as usize / WIDTH..=area.right as usize / WIDTH
}

pub fn bands_of(area: Area) -> std::ops::RangeInclusive<usize> {
    area.top as usize / BAND..=area.bottom as usize / BAND
}

/// Of some columns of a strip, as in one of its rows, from one band to another. It is empty if there are none.
#[inline(always)]
pub fn area_of(strip: usize, columns: u32, [first, last]: [usize; 2]) -> Area {
    let left = (strip * WIDTH - RIM) as i64;
    // A branch here could not be predicted.
    let unless_empty = i64::from(columns == 0) << 40;
    Area {
        left: left + i64::from(columns.trailing_zeros()) + unless_empty,
        right: left + 31 - i64::from(columns.leading_zeros()) - unless_empty,
        top: (first * BAND) as i64 + unless_empty,
        bottom: (last * BAND + BAND - 1) as i64 - unless_empty,
    }
}

impl Strips {
    pub fn new() -> Self {
        Self(vec![Strip::zeroed(); STRIPS].try_into().expect("the length is that of the array"))
    }

    #[inline(always)]
    pub fn row(&self, strip: usize, y: usize) -> u32 {
        self.0[strip % STRIPS][y % BAND][y / BAND]
    }

    #[inline(always)]
    fn row_mut(&mut self, strip: usize, y: usize) -> &mut u32 {
        &mut self.0[strip % STRIPS][y % BAND][y / BAND]
    }

    /// The first row with a cell in the band that starts at `top`.
    #[inline(always)]
    pub fn first_row(&self, strip: usize, top: usize) -> Option<usize> {
        let rows = (0..BAND).fold(0u32, |rows, at| rows | u32::from(self.0[strip % STRIPS][at][top / BAND] != 0) << at);
        (rows != 0).then(|| top + rows.trailing_zeros() as usize)
    }

    pub fn set(&mut self, (x, y): Place) {
        *self.row_mut(x as usize / WIDTH, y as usize) |= 1 << (x as usize % WIDTH + RIM);
    }

    /// Also clears the rest of the strips and bands that it meets.
    pub fn clear(&mut self, area: Area) {
        self.0[strips_of(area)].as_flattened_mut().iter_mut().for_each(|rows| rows[bands_of(area)].fill(0));
    }

    pub fn cells(&self, area: Area) -> impl Iterator<Item = Place> {
        let rows = strips_of(area).flat_map(move |strip| (area.top..=area.bottom).map(move |y| (strip, y)));
        rows.flat_map(|(strip, y)| {
            bits((self.row(strip, y as usize) >> RIM).into()).map(move |x| ((strip * WIDTH + x) as i64, y))
        })
    }

    /// The least that holds the cells which an area holds, with its top and bottom on the edges of bands.
    pub fn occupied(&self, area: Area) -> Area {
        strips_of(area).fold(Area::EMPTY, |occupied, strip| {
            let (top, bottom) = bands_of(area).into_inner();
            let rows = |at: usize| &self.0[strip][at][top..=bottom];
            let (a, b, c, d) = (rows(0), rows(1), rows(2), rows(3));
            let mut bands = a.iter().zip(b).zip(c).zip(d).map(|(((a, b), c), d)| a | b | c | d);
            let columns = bands.clone().fold(0, |columns, band| columns | band);
            if columns == 0 {
                return occupied;
            }
            let first = bands.clone().position(|it| it != 0).unwrap_or_default();
            let last = bands.rposition(|it| it != 0).unwrap_or_default();
            occupied.joined(area_of(strip, columns, [top + first, top + last]))
        })
    }

    #[inline(always)]
    fn wide_row(&self, strip: usize, y: usize) -> u64 {
        let row = |strip| u64::from(self.row(strip, y));
        row(strip - 1) >> (WIDTH + RIM - SIDE) | row(strip) << (SIDE - RIM) | row(strip + 1) << (SIDE + WIDTH - RIM)
    }

    /// The cells that steps of at most two link to those of `word`. It gives up if they are too many for a [`Cluster`],
    /// and soon after they prove taller or wider than `largest`.
    #[inline(always)]
    pub fn cluster(&self, strip: usize, y: usize, word: u32, largest: usize) -> Option<Cluster> {
        const MIDDLE: usize = 24;
        const EDGES: u64 = 0b11 | 0b11 << 62;
        let (origin, mut rows, mut top, mut bottom) = (y - MIDDLE, [0; 64], MIDDLE, MIDDLE);
        rows[MIDDLE] = u64::from(word) << (SIDE - RIM);
        loop {
            // One pass goes down. Another is needed if it finds a cell next to one that it has passed over.
            let (first, mut columns, mut missed) = (top - 2, 0, 0);
            let (mut at, mut above, mut passed) = (first, [0; 2], [0; 2]);
            while at <= bottom + 2 {
                let row = self.wide_row(strip, origin + at);
                let mut found = row & spread(above[0] | above[1] | rows[at] | rows[at + 1] | rows[at + 2]);
                found |= row & spread(found);
                missed |= (passed[0] | passed[1] | row & !found) & spread(found);
                (rows[at], above, passed) = (found, [above[1], found], [passed[1], row & !found]);
                columns |= found;
                (top, bottom) = if found == 0 { (top, bottom) } else { (top.min(at), bottom.max(at)) };
                if top < 4 || bottom > 58 || bottom - top >= largest {
                    return None;
                }
                at += 1;
            }
            if columns & EDGES != 0 || columns.count_ones() as usize > largest {
                return None;
            }
            if missed == 0 && top == first + 2 {
                return Some(Cluster { strip, origin, rows, top, bottom, columns });
            }
        }
    }

    /// Removes the cells of a cluster.
    #[inline(always)]
    pub fn remove(&mut self, cluster: &Cluster) {
        for at in cluster.top..=cluster.bottom {
            let (strip, y, row) = (cluster.strip, cluster.origin + at, cluster.rows[at]);
            *self.row_mut(strip - 1, y) &= !(row << (WIDTH + RIM - SIDE)) as u32;
            *self.row_mut(strip, y) &= !(row >> (SIDE - RIM)) as u32;
            *self.row_mut(strip + 1, y) &= !(row >> (SIDE + WIDTH - RIM)) as u32;
        }
    }

    /// Fills `shape` with its own cells among those of a cluster, placed as in [`Cluster::shape`].
    #[inline(always)]
    pub fn shape_within(&self, cluster: &Cluster, shape: &mut Vec<u64>) {
        let (left, own) = (cluster.left(), |at| cluster.rows[at] & self.wide_row(cluster.strip, cluster.origin + at));
        shape.clear();
        shape.extend((cluster.top..cluster.bottom + 1).map(|at| own(at) >> left));
    }
}

#[inline(always)]
fn spread(row: u64) -> u64 {
    let near = row | row << 1 | row >> 1;
    near | near << 1 | near >> 1
}

pub fn bits(word: u64) -> impl Iterator<Item = usize> {
    ones(word).map(|bit| bit as usize)
}

impl Cluster {
    /// Fills `shape` with its rows, moved to the left edge, and returns the place of its corner.
    #[inline(always)]
    pub fn shape(&self, shape: &mut Vec<u64>) -> Place {
        let left = self.left();
        shape.clear();
        shape.extend(self.rows[self.top..=self.bottom].iter().map(|row| row >> left));
        ((self.strip * WIDTH - SIDE) as i64 + i64::from(left), (self.origin + self.top) as i64)
    }

    fn left(&self) -> u32 {
        self.columns.trailing_zeros() % 64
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
