//! Counting, measuring and drawing tiles. Summaries are brought up to date only for the tiles that were visited.

use super::super::extent::Extent;
use super::super::id_set::{IdSet, ones};
use super::super::{Bitmap, Densities, Window};
use super::outline::Outline;
use super::{Id, Rows, SIDE, Tile, Tiles, occupied};
use crate::engine::life::Bounds;

/// A tile is 3 by 3 of the outline's finest dots.
const DOTS: usize = SIDE >> Outline::ZOOM;

/// The outline of tiles that lie together takes no more than this.
const USUAL_OUTLINE_BYTES: usize = 64 << 10;
const USUAL_OUTLINE_BYTES_PER_TILE: usize = 32;

#[derive(Default)]
pub struct Summaries {
    by_id: Vec<Summary>,
    /// The tiles whose summaries may be out of date.
    touched: IdSet,
    population: u64,
    outline: Outline,
}

#[derive(Clone, Copy, Default)]
struct Summary {
    population: u16,
    /// A bit for each of the outline's dots in this tile that has a live cell, in reading order.
    dots: u16,
}

impl Summaries {
    pub fn make_room(&mut self, tiles: usize) {
        self.by_id.resize(tiles, Summary::default());
        self.touched.make_room(tiles);
    }

    /// What the outline takes beyond its share of [`TILE_BYTES`](Tiles::TILE_BYTES). Tiles that lie far apart have an
    /// entry each at many zooms, which can outweigh the tiles themselves.
    pub fn extra_bytes(&self) -> usize {
        self.outline.bytes().saturating_sub(USUAL_OUTLINE_BYTES + USUAL_OUTLINE_BYTES_PER_TILE * self.by_id.len())
    }

    pub fn touch(&mut self, id: Id) {
        self.touched.insert(id);
    }

    pub fn touch_all(&mut self, ids: &IdSet) {
        self.touched.add_all(ids);
    }

    pub fn population_of(&self, id: Id) -> u64 {
        self.by_id[id as usize].population.into()
    }
}

impl Summary {
    fn of(tile: &Rows) -> Self {
        let mut dots = 0;
        for (y, band) in tile.0.as_chunks::<{ SIDE / DOTS }>().0.iter().enumerate() {
            let columns = band.iter().fold(0, |columns, row| columns | row);
            for x in 0..DOTS {
                dots |= u16::from((columns >> (x * SIDE / DOTS)) as u16 != 0) << (DOTS * y + x);
            }
        }
        Self { population: tile.0.iter().map(|row| row.count_ones()).sum::<u32>() as u16, dots }
    }
}

impl<const LAYERS: usize> Tiles<LAYERS> {
    /// This must be called after stepping, before anything is asked about the cells.
    pub fn update_summaries(&mut self) {
        let Summaries { by_id, touched, population, outline } = &mut self.summaries;
        for id in touched.iter().map(|id| id as usize) {
            let (new, (x, y)) = (Summary::of(&occupied(&self.now[id])), self.places[id]);
            let old = std::mem::replace(&mut by_id[id], new);
            *population = *population + u64::from(new.population) - u64::from(old.population);
            for dot in ones((old.dots ^ new.dots).into()).map(i64::from) {
                let dots = DOTS as i64;
                outline.set(dots * x + dot % dots, dots * y + dot / dots, new.dots >> dot & 1 == 1);
            }
        }
        touched.clear();
    }

    pub fn population(&self) -> u64 {
        self.summaries.population
    }

    /// The tiles with live cells, and the place of each one's top left cell.
    pub(super) fn inhabited(&self) -> impl Iterator<Item = ((i64, i64), &Tile<LAYERS>)> {
        let tiles = self.places.iter().zip(self.now.iter()).zip(&self.summaries.by_id);
        tiles
            .filter(|(_, summary)| summary.population > 0)
            .map(|((&(x, y), tile), _)| ((x * SIDE as i64, y * SIDE as i64), tile))
    }

    pub fn bounds(&self) -> Option<Bounds> {
        let mut extent = Extent::default();
        self.inhabited().for_each(|(corner, tile)| tile.iter().for_each(|rows| extent.include(corner, &rows.0)));
        extent.bounds()
    }

    pub fn draw(&self, window: &Window, bitmap: &mut Bitmap) {
        let Some(corner) = window.near_corner() else { return };
        if window.zoom >= Outline::ZOOM {
            return self.summaries.outline.draw(window, corner, bitmap);
        }
        for (id, start) in self.inhabited_within(window) {
            bitmap.paint(corner, window.zoom, start, self.now[id as usize].each_ref().map(|rows| &rows.0[..]));
        }
    }

    pub fn weigh(&self, window: &Window, densities: &mut Densities) {
        let Some(corner) = window.near_corner() else { return };
        let dot = |x: i64, y: i64| ((x >> window.zoom.min(62)) - corner.0, (y >> window.zoom.min(62)) - corner.1);
        for (id, (x, y)) in self.inhabited_within(window) {
            if dot(x, y) == dot(x + SIDE as i64 - 1, y + SIDE as i64 - 1) {
                densities.add(dot(x, y), self.summaries.population_of(id) as f32);
            } else {
                densities.add_rows(corner, window.zoom, (x, y), &occupied(&self.now[id as usize]).0);
            }
        }
    }

    /// Each with the place of its top left cell. They come as they lie in memory, which reads them far sooner.
    fn inhabited_within(&self, window: &Window) -> impl Iterator<Item = (Id, (i64, i64))> {
        let (side, mut ids) = (SIDE as i64, Vec::new());
        window.for_each_tile(side, &self.ids, |_, &id| ids.push(id));
        ids.sort_unstable();
        ids.retain(|&id| self.summaries.population_of(id) > 0);
        ids.into_iter().map(move |id| (id, (side * self.places[id as usize].0, side * self.places[id as usize].1)))
    }
}
