//! Any rule on any grid: square tiles with a byte for each cell, of which only those near a change are visited.

mod convert;
mod cycles;
mod kernel;
mod larger;
mod leaf;
mod nearest;
mod outline;
mod plane;
mod rim;
mod step;
mod strips;
mod summary;
mod table;
#[cfg(test)]
mod tests;
mod visit;

use std::ops::Range;
use std::sync::{Arc, Mutex};

use hashbrown::HashMap;
use num_bigint::BigUint;

pub use self::kernel::{Block, ByteKernel, kernel_for};
pub use self::leaf::ByteLeafKernel;
use self::rim::Patch;
use self::summary::{Summaries, Summary};
use self::visit::Scratch;
use super::id_set::IdSet;
use super::kernel::Cpu;
use super::{Backend, Bitmap, Densities, Halt, Run, Window};
use crate::engine::Control;
use crate::engine::life::cells::Layers;
use crate::engine::life::rule::CellState;
use crate::engine::life::{Bounds, Budget, BudgetError, Grid};

/// What a tile takes beyond its cells and its patches.
const BOOKKEEPING_BYTES: usize = 1024;

type Id = u32;

/// A tile's top left cell is at its side times its place.
type Place = (i64, i64);

/// Rows from the top.
type ByteSquare = Box<[CellState]>;

/// Columns and rows, counted from a tile's top left cell.
type Area = [Range<usize>; 2];

/// Even and odd generations are kept apart, and a step writes over the generation before the present one. A cell that
/// is not stale already holds what the step would write, so periods 1 and 2 cost nothing. Missing tiles are empty.
pub struct ByteTiles {
    kernel: Arc<dyn ByteKernel>,
    cpu: Cpu,
    layout: Layout,
    /// `None` for a slot that is free.
    tiles: Vec<Option<Tile>>,
    ids: HashMap<Place, Id>,
    free: Vec<Id>,
    /// Which of a tile's two squares holds the present generation.
    now: usize,
    /// The tiles with stale cells.
    awake: IdSet,
    /// Whether the present generation was loaded, and so does not follow from the one before.
    is_fresh: bool,
    summaries: [Summaries; 2],
    spare_scratch: Mutex<Vec<Scratch>>,
    /// An earlier generation, kept while a run looks for a cycle.
    landmark: Option<cycles::Landmark>,
    /// The number of tiles at which it is next worth looking for empty ones.
    prune_at: usize,
    tile_bytes: usize,
    limit: usize,
}

struct Tile {
    place: Place,
    /// The ids of itself and its eight neighbours, in reading order.
    around: [[Option<Id>; 3]; 3],
    on_grid: Area,
    /// The present generation, and the one before. Cells that are off the grid stay 0.
    cells: [ByteSquare; 2],
    summaries: [Summary; 2],
    /// The parts of its rim that lie across a joined edge of the grid.
    patches: Vec<Patch>,
    /// What the next step has to compute.
    stale: Option<Area>,
    /// What a step has changed, until its neighbours are woken. It outlasts a step that is abandoned.
    changed: Option<Area>,
}

/// How tiles cover a grid.
#[derive(Clone, Copy)]
struct Layout {
    grid: Grid,
    /// A power of two, from 64 up, and at least the range.
    side: usize,
    range: usize,
}

impl Layout {
    const LONGEST_SIDE: usize = 1024;

    fn new(grid: Grid, range: usize) -> Self {
        let side = (4 * range).next_power_of_two().clamp(Block::STRIP, Self::LONGEST_SIDE);
        assert!(range > Block::PIECE || side == Block::STRIP, "the code for short rims takes a row as one strip");
        Self { grid, side, range }
    }

    fn area(self) -> usize {
        self.side * self.side
    }

    /// From one row of a tile with its rim to the next.
    fn stride(self) -> usize {
        Block::stride_for(self.side, self.range)
    }

    /// The columns on each side of a block that lie beyond the rim.
    fn padding(self) -> usize {
        self.range.next_multiple_of(Block::PIECE) - self.range
    }

    fn corner(self, (x, y): Place) -> (i64, i64) {
        (x * self.side as i64, y * self.side as i64)
    }

    /// The tile that holds a cell, and the cell's column and row in it.
    fn locate(self, (x, y): (i64, i64)) -> (Place, [usize; 2]) {
        let (shift, mask) = (self.side.ilog2(), self.side as i64 - 1);
        ((x >> shift, y >> shift), [x, y].map(|at| (at & mask) as usize))
    }

    /// The part of a tile that is on the grid.
    fn on_grid(self, place: Place) -> Area {
        let ((x, y), [columns, rows]) = (self.corner(place), self.grid.sides());
        let within = |cell: i64| cell.clamp(0, self.side as i64) as usize;
        let part = |side: Option<Range<i64>>, from| {
            side.map_or(0..self.side, |s| within(s.start - from)..within(s.end - from))
        };
        [part(columns, x), part(rows, y)]
    }
}

impl ByteTiles {
    /// An empty grid that may take `limit` bytes.
    pub fn new(kernel: Arc<dyn ByteKernel>, grid: Grid, cpu: Cpu, limit: usize) -> Self {
        Self {
            layout: Layout::new(grid, kernel.range()),
            kernel,
            cpu,
            tiles: Vec::new(),
            ids: HashMap::new(),
            free: Vec::new(),
            now: 0,
            awake: IdSet::default(),
            is_fresh: true,
            summaries: Default::default(),
            spare_scratch: Mutex::default(),
            landmark: None,
            prune_at: 0,
            tile_bytes: 0,
            limit,
        }
    }

    /// The same rule, grid and limit, with no cells.
    pub fn emptied(&self) -> Self {
        Self::new(self.kernel.clone(), self.layout.grid, self.cpu, self.limit)
    }

    /// The bytes that it needs for a step on one thread.
    pub fn memory(&self) -> usize {
        let outlines: usize = self.summaries.iter().map(Summaries::bytes).sum();
        // Outlines grow after a run, when it is too late to refuse, so the size that they usually reach is set aside.
        let usual = (24 << 10) + self.tile_bytes / 32;
        self.tile_bytes + outlines.max(usual) + Scratch::bytes(self.layout, &*self.kernel)
    }

    fn tile(&self, id: Id) -> &Tile {
        self.tiles[id as usize].as_ref().expect("the id is in use")
    }

    fn tile_mut(&mut self, id: Id) -> &mut Tile {
        self.tiles[id as usize].as_mut().expect("the id is in use")
    }

    /// The present cells of a tile, if it exists.
    fn square(&self, place: Place) -> Option<&[CellState]> {
        self.ids.get(&place).map(|&id| &*self.tile(id).cells[self.now])
    }

    /// The id of the tile at a place, which is quickest to find if it is next to `tile`.
    #[inline(always)]
    fn find_from(&self, tile: &Tile, place: Place) -> Option<Id> {
        match (place.0 - tile.place.0, place.1 - tile.place.1) {
            (dx @ -1..=1, dy @ -1..=1) => tile.around[(dy + 1) as usize][(dx + 1) as usize],
            _ => self.ids.get(&place).copied(),
        }
    }

    /// Tells the neighbours of a place which tile is there now, and returns their ids.
    fn link(&mut self, (x, y): Place, id: Option<Id>) -> [[Option<Id>; 3]; 3] {
        let mut around = [[id; 3]; 3];
        for (row, column) in (0..9).filter(|&at| at != 4).map(|at| (at / 3, at % 3)) {
            around[row][column] = self.ids.get(&(x + column as i64 - 1, y + row as i64 - 1)).copied();
            if let Some(neighbour) = around[row][column] {
                self.tile_mut(neighbour).around[2 - row][2 - column] = id;
            }
        }
        around
    }

    fn find_or_add(&mut self, place: Place) -> Result<Id, Halt> {
        self.ids.get(&place).copied().map_or_else(|| self.add(place), Ok)
    }

    fn bytes_of(&self, patches: &[Patch]) -> usize {
        2 * self.layout.area() + size_of_val(patches) + BOOKKEEPING_BYTES
    }

    #[cold]
    fn add(&mut self, place: Place) -> Result<Id, Halt> {
        let patches = rim::patches(self.layout, place);
        let bytes = self.bytes_of(&patches);
        self.make_room(bytes)?;
        self.tile_bytes += bytes;
        let id = self.free.pop().unwrap_or_else(|| {
            self.tiles.push(None);
            self.awake.make_room(self.tiles.len());
            self.summaries.iter_mut().for_each(|summaries| summaries.make_room(self.tiles.len()));
            self.tiles.len() as Id - 1
        });
        let cells = [(); 2].map(|()| vec![0; self.layout.area()].into());
        self.tiles[id as usize] = Some(Tile {
            place,
            around: self.link(place, Some(id)),
            on_grid: self.layout.on_grid(place),
            cells,
            summaries: Default::default(),
            patches,
            stale: None,
            changed: None,
        });
        self.ids.insert(place, id);
        Ok(id)
    }

    /// The bytes of the limit that nothing uses.
    fn room(&self) -> usize {
        self.limit.saturating_sub(self.memory() + self.landmark.as_ref().map_or(0, cycles::Landmark::bytes))
    }

    /// Gives up what only saves time, if that is needed to make room.
    fn make_room(&mut self, bytes: usize) -> Result<(), Halt> {
        if bytes > self.room() {
            self.landmark = None;
        }
        if bytes > self.room() { Err(Halt::OutOfMemory) } else { Ok(()) }
    }

    /// Frees the tiles that are empty and asleep.
    fn prune(&mut self) {
        for id in 0..self.tiles.len() as Id {
            let is_unused =
                |tile: &mut Tile| !self.awake.contains(id) && tile.cells.iter().all(|cells| is_blank(cells));
            if let Some(mut tile) = self.tiles[id as usize].take_if(is_unused) {
                for (generation, summaries) in self.summaries.iter_mut().enumerate() {
                    summaries.update(&mut tile, generation, self.layout, 0);
                }
                self.tile_bytes -= self.bytes_of(&tile.patches);
                self.ids.remove(&tile.place);
                self.link(tile.place, None);
                self.free.push(id);
            }
        }
        self.prune_at = self.ids.len() + self.ids.len() / 4 + 4;
    }
}

#[inline(always)]
fn overlap(a: &Area, b: &Area) -> Option<Area> {
    let area = [0, 1].map(|axis| a[axis].start.max(b[axis].start)..a[axis].end.min(b[axis].end));
    (!area[0].is_empty() && !area[1].is_empty()).then_some(area)
}

#[inline(always)]
fn include(all: &mut Option<Area>, more: Area) {
    let join = |all: &Area| [0, 1].map(|axis| all[axis].start.min(more[axis].start)..all[axis].end.max(more[axis].end));
    *all = Some(all.as_ref().map_or(more.clone(), join));
}

/// Whether any of the cells has one of these bits in its state.
#[inline(always)]
fn has_any(cells: &[CellState], bits: CellState) -> bool {
    cells.chunks(256).any(|cells| cells.iter().fold(0, |all, cell| all | cell) & bits != 0)
}

#[inline(always)]
fn is_blank(cells: &[CellState]) -> bool {
    !has_any(cells, CellState::MAX)
}

impl Backend for ByteTiles {
    /// The new tiles are made beside the present ones, which a failure keeps.
    fn load(&mut self, cells: &Layers, control: &Control) -> Result<(), Halt> {
        let mut loaded = self.emptied();
        loaded.put_layers(cells, control)?;
        loaded.finish_loading(control)?;
        *self = loaded;
        Ok(())
    }

    fn advance(&mut self, run: &mut Run) -> Result<(), Halt> {
        let outcome = self.advance_until(&BigUint::ZERO, run);
        self.update_summaries();
        outcome.map(drop)
    }

    fn is_empty(&self) -> bool {
        self.summaries[self.now].population() == 0
    }

    fn population(&self) -> BigUint {
        self.summaries[self.now].population().into()
    }

    fn bounds(&self) -> Option<Bounds> {
        self.measure()
    }

    fn cells(&self, budget: Budget) -> Result<Layers, BudgetError> {
        self.to_layers(budget)
    }

    fn draw(&self, window: &Window, bitmap: &mut Bitmap) {
        self.paint(window, bitmap);
    }

    fn weigh(&self, window: &Window, densities: &mut Densities) {
        self.count_cells(window, densities);
    }

    fn name(&self) -> &'static str {
        "byte tiles"
    }

    #[cfg(test)]
    fn bytes(&self) -> usize {
        self.memory()
    }
}
