//! Where the cells that a tile sees come from, across the joined edges of a grid too.

use std::ops::Range;

use super::{Area, Block, ByteTiles, Id, Layout, Place, Tile, overlap};
use crate::engine::life::rule::CellState;

const STRIP: usize = Block::STRIP;
const PIECE: usize = Block::PIECE;

/// A column and a row of a tile, or a step between two cells.
type Offset = [i32; 2];

/// A rectangle of a tile's block that lies in one tile, perhaps mirrored or turned.
#[derive(Clone, Debug)]
pub struct Patch {
    pub source: Place,
    /// Where its top left cell is in the source.
    from: Offset,
    /// What a step to the right, and a step down, are in the source.
    steps: [Offset; 2],
    /// Counted from the top left of the rim.
    to: Area,
}

impl Patch {
    #[inline(always)]
    fn source_of(&self, x: usize, y: usize) -> Offset {
        let (right, down, [across, below]) = ((x - self.to[0].start) as i32, (y - self.to[1].start) as i32, self.steps);
        [self.from[0] + right * across[0] + down * below[0], self.from[1] + right * across[1] + down * below[1]]
    }

    #[inline(always)]
    fn clipped(&self, area: &Area) -> Option<Self> {
        let to = overlap(&self.to, area)?;
        Some(Self { from: self.source_of(to[0].start, to[1].start), to, ..*self })
    }

    /// The smallest area of the source that holds it.
    #[inline(always)]
    pub fn source_area(&self) -> Area {
        let (left, top, right, bottom) = (self.to[0].start, self.to[1].start, self.to[0].end - 1, self.to[1].end - 1);
        let [a, b, c, d] =
            [self.from, self.source_of(right, top), self.source_of(left, bottom), self.source_of(right, bottom)];
        let around =
            |a: i32, b: i32, c: i32, d: i32| a.min(b).min(c).min(d) as usize..a.max(b).max(c).max(d) as usize + 1;
        [around(a[0], b[0], c[0], d[0]), around(a[1], b[1], c[1], d[1])]
    }

    /// Takes in a single column (axis 0) or row (axis 1) that carries on from it.
    fn join(&mut self, axis: usize, next: &Self) -> bool {
        let (length, other) = (self.to[axis].len() as i32, 1 - axis);
        let apart = [0, 1].map(|axis| next.from[axis] - self.from[axis]);
        let step = if length == 1 { apart } else { self.steps[axis] };
        let carries_on = (next.source, &next.to[other], next.steps[other])
            == (self.source, &self.to[other], self.steps[other])
            && next.to[axis].start == self.to[axis].end
            && apart == step.map(|step| length * step);
        if carries_on {
            (self.to[axis].end, self.steps[axis]) = (next.to[axis].end, step);
        }
        carries_on
    }

    #[inline(always)]
    fn copy(&self, source: Option<&[CellState]>, block: &mut [CellState], layout: Layout) {
        static BLANK: [CellState; Layout::LONGEST_SIDE] = [0; Layout::LONGEST_SIDE];
        let index = |[x, y]: Offset| x as isize + y as isize * layout.side as isize;
        let (cells, first, steps) = match source {
            Some(cells) => (cells, index(self.from), [index(self.steps[0]), index(self.steps[1])]),
            None => (&BLANK[..], 0, [1, 0]),
        };
        let source = Source { cells, first, steps };
        match if steps[0] == 1 { self.to[0].len() } else { 1 } {
            ..2 => source.copy::<1>(&self.to, block, layout.stride()),
            2..4 => source.copy::<2>(&self.to, block, layout.stride()),
            4..8 => source.copy::<4>(&self.to, block, layout.stride()),
            8..16 => source.copy::<8>(&self.to, block, layout.stride()),
            16..32 => source.copy::<16>(&self.to, block, layout.stride()),
            32..64 => source.copy::<32>(&self.to, block, layout.stride()),
            _ => source.copy::<64>(&self.to, block, layout.stride()),
        }
    }
}

/// The cells of a patch, by their indices.
struct Source<'a> {
    cells: &'a [CellState],
    first: isize,
    steps: [isize; 2],
}

impl Source<'_> {
    /// In columns of a fixed width, the last of which may overlap. Calls of `memcpy`, or checks of bounds for each
    /// row, would take most of a visit's time.
    #[inline(always)]
    fn copy<const WIDTH: usize>(&self, [columns, rows]: &Area, block: &mut [CellState], stride: usize) {
        for x in (0..columns.len().div_ceil(WIDTH)).map(|at| (at * WIDTH).min(columns.len() - WIDTH)) {
            let (from, to) = (self.first + x as isize * self.steps[0], rows.start * stride + columns.start + x);
            let Some(last) = rows.len().checked_sub(1) else { return };
            let fits = |start: isize| start >= 0 && start as usize + WIDTH <= self.cells.len();
            assert!(
                fits(from) && fits(from + last as isize * self.steps[1]) && to + last * stride + WIDTH <= block.len()
            );
            for y in 0..last + 1 {
                // SAFETY: the first and the last row are within both slices, and the others lie evenly between them.
                unsafe {
                    let from = self.cells.as_ptr().offset(from + y as isize * self.steps[1]);
                    from.copy_to_nonoverlapping(block.as_mut_ptr().add(to + y * stride), WIDTH);
                }
            }
        }
    }
}

/// The patches for the cells that a tile sees past the grid's edges.
pub fn patches(layout: Layout, place: Place) -> Vec<Patch> {
    let ((left, top), range, span) = (layout.corner(place), layout.range, layout.side + 2 * layout.range);
    let [columns, rows] = layout.seen_from(&layout.on_grid(place));
    let in_block = |cell: i64, corner: i64| (cell - corner + range as i64).clamp(0, span as i64) as usize;
    let part =
        |side: Option<Range<i64>>, corner| side.map_or(0..span, |s| in_block(s.start, corner)..in_block(s.end, corner));
    let [grid_columns, grid_rows] = layout.grid.sides();
    let (grid_columns, grid_rows) = (part(grid_columns, left), part(grid_rows, top));

    let (mut patches, mut row) = (Vec::<Patch>::new(), Vec::<Patch>::new());
    for y in rows {
        let skipped = if grid_rows.contains(&y) { grid_columns.clone() } else { columns.end..columns.end };
        for x in (columns.start..skipped.start).chain(skipped.end..columns.end) {
            let landed = layout.grid.land(left + x as i64 - range as i64, top + y as i64 - range as i64);
            let Some((source, from)) = landed.map(|cell| layout.locate(cell)) else { continue };
            let cell = Patch { source, from: from.map(|at| at as i32), steps: UNTURNED, to: [x..x + 1, y..y + 1] };
            if !row.last_mut().is_some_and(|last| last.join(0, &cell)) {
                row.push(cell);
            }
        }
        let length = row.len();
        for run in row.drain(..) {
            if !patches.iter_mut().rev().take(2 * length).any(|patch| patch.join(1, &run)) {
                patches.push(run);
            }
        }
    }
    patches.shrink_to_fit();
    patches
}

const UNTURNED: [Offset; 2] = [[1, 0], [0, 1]];

impl Layout {
    /// The part of a tile's block that the cells in an area of the tile see.
    #[inline(always)]
    fn seen_from(self, [columns, rows]: &Area) -> Area {
        [columns.start..columns.end + 2 * self.range, rows.start..rows.end + 2 * self.range]
    }

    /// Cuts columns or rows of a block into those from the tile before, its own, and those from the tile after.
    /// Each part comes with where it starts in its tile.
    #[inline(always)]
    fn parts(self, seen: &Range<usize>) -> [(usize, Range<usize>); 3] {
        let (first, end) = (self.range, self.range + self.side);
        let (own, after) = (seen.start.max(first)..seen.end.min(end), seen.start.max(end)..seen.end);
        [
            (self.side - first + seen.start, seen.start..seen.end.min(first)),
            (own.start - first, own),
            (after.start - end, after),
        ]
    }
}

impl Tile {
    /// Gives `visit` all that the cells in an area see. Those across an edge come last, and replace the empty cells there.
    #[inline(always)]
    pub(super) fn each_patch(&self, layout: Layout, area: &Area, mut visit: impl FnMut(Patch)) {
        let seen = layout.seen_from(area);
        let (across, down) = (layout.parts(&seen[0]), layout.parts(&seen[1]));
        for (dy, (top, rows)) in (-1..).zip(&down).filter(|(_, (_, rows))| !rows.is_empty()) {
            for (dx, (left, columns)) in (-1..).zip(&across).filter(|(_, (_, columns))| !columns.is_empty()) {
                let (source, from) = ((self.place.0 + dx, self.place.1 + dy), [*left as i32, *top as i32]);
                visit(Patch { source, from, steps: UNTURNED, to: [columns.clone(), rows.clone()] });
            }
        }
        self.patches_in(seen).for_each(visit);
    }

    #[inline(always)]
    fn patches_in(&self, seen: Area) -> impl Iterator<Item = Patch> {
        self.patches.iter().filter_map(move |patch| patch.clipped(&seen))
    }
}

impl ByteTiles {
    /// Fills the part of a block that an area of a tile sees. The block starts with the layout's padding.
    #[inline(always)]
    pub(super) fn gather(&self, tile: &Tile, area: &Area, block: &mut [CellState]) {
        let (layout, seen) = (self.layout, self.layout.seen_from(area));
        if layout.range <= PIECE {
            self.gather_short_rim(tile, &seen, block.as_chunks_mut().0);
            tile.patches_in(seen).for_each(|patch| self.copy_patch(tile, &patch, block));
        } else {
            tile.each_patch(layout, area, |patch| self.copy_patch(tile, &patch, block));
        }
    }

    #[inline(never)]
    fn copy_patch(&self, tile: &Tile, patch: &Patch, block: &mut [CellState]) {
        let cells = self.find_from(tile, patch.source).map(|id| &*self.tile(id).cells[self.now]);
        self.cpu.vectorized(
            #[inline(always)]
            || patch.copy(cells, &mut block[self.layout.padding()..], self.layout),
        );
    }

    /// The usual case, in which a row is one strip between two pieces. It leaves out what lies across an edge.
    #[inline(always)]
    fn gather_short_rim(&self, tile: &Tile, seen: &Area, block: &mut [[CellState; STRIP + 2 * PIECE]]) {
        static BLANK: [[CellState; STRIP]; STRIP] = [[0; STRIP]; STRIP];
        let [(_, before), _, (_, after)] = self.layout.parts(&seen[0]);
        for (&[west, centre, east], (top, rows)) in tile.around.iter().zip(self.layout.parts(&seen[1])) {
            if rows.is_empty() {
                continue;
            }
            let rows_of = |id: Option<Id>| {
                &id.map_or(&BLANK[..], |id| self.tile(id).cells[self.now].as_chunks().0)[top..][..rows.len()]
            };
            // A neighbour that is not seen would only crowd the cache.
            let (west, east) = (west.filter(|_| !before.is_empty()), east.filter(|_| !after.is_empty()));
            let (west, centre, east) = (rows_of(west), rows_of(centre), rows_of(east));
            for (y, row) in block[rows.start..][..rows.len()].iter_mut().enumerate() {
                row[..PIECE].copy_from_slice(&west[y][STRIP - PIECE..]);
                row[PIECE..][..STRIP].copy_from_slice(&centre[y]);
                row[PIECE + STRIP..].copy_from_slice(&east[y][..PIECE]);
            }
        }
    }
}
