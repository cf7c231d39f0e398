//! Counting, measuring and drawing tiles of bytes. Summaries are brought up to date only for tiles that were visited.

use std::ops::Range;

use super::outline::Outline;
use super::strips::occupied;
use super::{Area, Block, ByteTiles, Layout, Tile};
use crate::engine::life::Bounds;
use crate::engine::life::rule::CellState;
use crate::engine::life::universe::id_set::IdSet;
use crate::engine::life::universe::window::shown;
use crate::engine::life::universe::{Bitmap, Densities, Window};

/// Of one of the two generations that the tiles hold.
#[derive(Default)]
pub struct Summaries {
    /// The tiles whose summaries may be out of date.
    touched: IdSet,
    population: u64,
    outline: Outline,
}

#[derive(Clone, Copy, Default)]
pub struct Summary {
    population: u32,
    /// Whether any cell is in a state other than 0.
    is_occupied: bool,
}

impl Summaries {
    pub fn make_room(&mut self, tiles: usize) {
        self.touched.make_room(tiles);
    }

    pub fn bytes(&self) -> usize {
        self.outline.bytes()
    }

    pub fn touch_all(&mut self, ids: &IdSet) {
        self.touched.add_all(ids);
    }

    pub fn population(&self) -> u64 {
        self.population
    }

    pub(super) fn update(&mut self, tile: &mut Tile, generation: usize, layout: Layout, live_states: CellState) {
        let cells = &tile.cells[generation];
        let count = |strip: &[CellState]| strip.iter().map(|cell| u8::from(cell & live_states != 0)).sum::<u8>();
        let population = cells.chunks_exact(Block::STRIP).map(|strip| u32::from(count(strip))).sum();
        let (mut is_occupied, (left, top)) = (false, layout.corner(tile.place));
        each_row(cells, layout.side, Outline::ZOOM, &[0..layout.side, 0..layout.side], |y, states| {
            for (x, &state) in (left >> Outline::ZOOM..).zip(states) {
                is_occupied |= state != 0;
                self.outline.set(x, (top + y) >> Outline::ZOOM, state);
            }
        });
        let old = std::mem::replace(&mut tile.summaries[generation], Summary { population, is_occupied });
        self.population = self.population + u64::from(population) - u64::from(old.population);
    }
}

/// Calls `visit` with the top and the states of each row of dots in an area, which is made of whole dots.
fn each_row(
    cells: &[CellState],
    side: usize,
    zoom: u32,
    [columns, rows]: &Area,
    mut visit: impl FnMut(i64, &[CellState]),
) {
    let (dot, mut merged, mut halved) = (1 << zoom, Vec::new(), Vec::new());
    for y in rows.clone().step_by(dot) {
        merged.clear();
        merged.resize(columns.len(), 0);
        for row in cells[y * side..].chunks_exact(side).take(dot) {
            merged.iter_mut().zip(&row[columns.clone()]).for_each(|(all, &cell)| *all = shown(*all, cell));
        }
        for _ in 0..zoom {
            halved.clear();
            halved.extend(merged.as_chunks().0.iter().map(|&[left, right]| shown(left, right)));
            std::mem::swap(&mut merged, &mut halved);
        }
        visit(y as i64, &merged);
    }
}

impl ByteTiles {
    /// This must be called after stepping, before anything is asked about the cells.
    pub(super) fn update_summaries(&mut self) {
        let summaries = &mut self.summaries[self.now];
        for id in summaries.touched.iter().collect::<Vec<_>>() {
            if let Some(tile) = &mut self.tiles[id as usize] {
                summaries.update(tile, self.now, self.layout, self.kernel.live_states());
            }
        }
        summaries.touched.clear();
    }

    /// The tiles that are not empty: each one's top left cell, its side, and its rows.
    pub fn squares(&self) -> impl Iterator<Item = ((i64, i64), usize, &[CellState])> {
        let tiles = self.tiles.iter().flatten().filter(|tile| tile.summaries[self.now].is_occupied);
        tiles.map(|tile| (self.layout.corner(tile.place), self.layout.side, &*tile.cells[self.now]))
    }

    pub(super) fn measure(&self) -> Option<Bounds> {
        let ([mut left, mut top], [mut right, mut bottom]) = ([i64::MAX; 2], [i64::MIN; 2]);
        for ((x, y), side, cells) in self.squares() {
            let is_inside = left <= x && top <= y && x + side as i64 <= right && y + side as i64 <= bottom;
            if !is_inside && let Some([columns, rows]) = occupied(cells, side) {
                (left, right) = (left.min(x + columns.start as i64), right.max(x + columns.end as i64));
                (top, bottom) = (top.min(y + rows.start as i64), bottom.max(y + rows.end as i64));
            }
        }
        (left < right)
            .then(|| Bounds::spanning((&left.into(), &top.into()), (&(right - 1).into(), &(bottom - 1).into())))
    }

    pub(super) fn paint(&self, window: &Window, bitmap: &mut Bitmap) {
        let Some(corner) = window.near_corner() else { return };
        if window.zoom >= Outline::ZOOM {
            return self.summaries[self.now].outline.draw(window, corner, bitmap);
        }
        let (side, zoom, [columns, rows]) = (self.layout.side as i64, window.zoom, window.near_cells(corner));
        let part =
            |cells: &Range<i64>, from: i64| (cells.start - from).max(0) as usize..(cells.end - from).min(side) as usize;
        window.for_each_tile(side, &self.ids, |place, &id| {
            let (cells, (left, top)) = (&self.tile(id).cells[self.now], self.layout.corner(place));
            let area = [part(&columns, left), part(&rows, top)];
            let first = ((left + area[0].start as i64) >> zoom) - corner.0;
            each_row(cells, self.layout.side, zoom, &area, |y, states| {
                bitmap.set_row(first, ((top + y) >> zoom) - corner.1, states);
            });
        });
    }

    pub(super) fn count_cells(&self, window: &Window, densities: &mut Densities) {
        let Some(corner) = window.near_corner() else { return };
        let (side, zoom) = (self.layout.side, window.zoom.min(62));
        window.for_each_tile(side as i64, &self.ids, |place, &id| {
            let (tile, (x, y)) = (self.tile(id), self.layout.corner(place));
            let dot = ((x >> zoom) - corner.0, (y >> zoom) - corner.1);
            match tile.summaries[self.now].population {
                population if population == 0 || zoom >= side.ilog2() => densities.add(dot, population as f32),
                _ => densities.add_bytes(dot, zoom, side, &tile.cells[self.now], self.kernel.live_states()),
            }
        });
    }
}
