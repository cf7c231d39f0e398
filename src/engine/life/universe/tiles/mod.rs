//! The plane as square tiles, of which only those with something happening nearby are visited.

mod convert;
mod outline;
mod plane;
mod step;
mod summary;

use bytemuck::{Pod, Zeroable};
use hashbrown::HashMap;

use super::Halt;
use super::id_set::IdSet;
use super::pages::Pages;
use summary::Summaries;

/// The most generations of one visit, and the width of the rim that a tile borrows from its neighbours.
pub const RIM: usize = 8;

/// With its rim, a tile fills the kernel's square.
pub const SIDE: usize = 64 - 2 * RIM;

type Id = u32;

/// A tile's top left cell is at `SIDE` times its place.
type TilePlace = (i64, i64);

/// The id of an empty tile that stands in for every tile that does not exist.
const NO_TILE: Id = 0;

/// A tile and its eight neighbours, in reading order.
type NineTiles = [Id; 9];

const CENTRE: usize = 4;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Rows([u64; SIDE]);

/// Rows for each binary digit of the state, the lowest first.
type Tile<const LAYERS: usize> = [Rows; LAYERS];

/// The cells in any state but 0.
#[inline(always)]
fn occupied<const LAYERS: usize>(tile: &Tile<LAYERS>) -> Rows {
    let mut all = tile[0];
    for rows in &tile[1..] {
        all.0.iter_mut().zip(&rows.0).for_each(|(all, row)| *all |= row);
    }
    all
}

/// A tile that is not awake, or does not exist, would come out of a step of `stride` generations as it went in.
/// It is the same in `now` and `next`, so it needs no copying.
pub struct Tiles<const LAYERS: usize> {
    now: Pages<Tile<LAYERS>>,
    /// Where a step writes. Only a step grows it, so its memory is free for a tree while cells move to or from one.
    next: Pages<Tile<LAYERS>>,
    /// All `NO_TILE` for a slot that is free.
    around: Vec<NineTiles>,
    places: Vec<TilePlace>,
    ids: HashMap<TilePlace, Id>,
    free: Vec<Id>,
    awake: IdSet,
    /// The generations per step for which `awake` holds, or `None` when every tile has to be woken.
    stride: Option<u32>,
    visits: Vec<step::Visit>,
    summaries: Summaries,
    /// The number of tiles at which it is next worth looking for empty ones.
    prune_at: usize,
    limit: usize,
}

impl<const LAYERS: usize> Tiles<LAYERS> {
    /// The memory that a tile takes, with its bookkeeping.
    pub const TILE_BYTES: usize = 2 * size_of::<Tile<LAYERS>>() + 160;

    /// An empty plane that may take `limit` bytes.
    pub fn new(limit: usize) -> Self {
        Self {
            now: Pages::Heap(vec![Zeroable::zeroed()]),
            next: Pages::default(),
            around: vec![[NO_TILE; 9]],
            places: vec![(0, 0)],
            ids: HashMap::new(),
            free: Vec::new(),
            awake: IdSet::below(1),
            stride: None,
            visits: Vec::new(),
            summaries: Summaries::default(),
            prune_at: 0,
            limit,
        }
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub fn bytes(&self) -> usize {
        self.bytes_to_step() - (self.now.bytes() - self.next.bytes())
    }

    pub fn bytes_to_step(&self) -> usize {
        self.around.len() * Self::TILE_BYTES + self.summaries.extra_bytes()
    }

    /// Gives back the memory that only steps need. The next step takes it again.
    pub fn shrink(&mut self) {
        (self.next, self.stride) = (Pages::default(), None);
    }

    /// How many tiles the limit allows.
    fn most_tiles(&self) -> usize {
        (self.limit.saturating_sub(self.summaries.extra_bytes()) / Self::TILE_BYTES).min(Id::MAX as usize)
    }

    fn find(&self, place: TilePlace) -> Id {
        self.ids.get(&place).copied().unwrap_or(NO_TILE)
    }

    fn find_or_add(&mut self, place: TilePlace) -> Result<Id, Halt> {
        match self.find(place) {
            NO_TILE => self.add(place),
            id => Ok(id),
        }
    }

    fn add(&mut self, place: TilePlace) -> Result<Id, Halt> {
        let id = match self.free.pop() {
            Some(id) => id,
            None => self.grow()?,
        };
        self.ids.insert(place, id);
        self.places[id as usize] = place;
        for direction in 0..9 {
            let neighbour = self.find(towards(place, direction));
            self.around[id as usize][direction] = neighbour;
            if neighbour != NO_TILE {
                self.around[neighbour as usize][8 - direction] = id;
            }
        }
        Ok(id)
    }

    /// Makes more slots, and returns the first.
    #[cold]
    fn grow(&mut self) -> Result<Id, Halt> {
        let old = self.around.len();
        let new = (old + old / 2 + 16).min(self.most_tiles());
        if new <= old {
            return Err(Halt::OutOfMemory);
        }
        self.now.resize(new)?;
        self.around.resize(new, [NO_TILE; 9]);
        self.places.resize(new, (0, 0));
        self.awake.make_room(new);
        self.summaries.make_room(new);
        self.free.extend((old as Id + 1..new as Id).rev());
        Ok(old as Id)
    }

    /// Frees the tiles that are empty and asleep.
    fn prune(&mut self) {
        self.update_summaries();
        for id in (1..self.around.len() as Id).rev() {
            let around = self.around[id as usize];
            if around[CENTRE] == NO_TILE || self.awake.contains(id) || self.summaries.population_of(id) > 0 {
                continue;
            }
            for (direction, neighbour) in around.into_iter().enumerate() {
                self.around[neighbour as usize][8 - direction] = NO_TILE;
            }
            self.around[id as usize] = [NO_TILE; 9];
            self.ids.remove(&self.places[id as usize]);
            if let Some(next) = self.next.get_mut(id as usize) {
                *next = Zeroable::zeroed();
            }
            self.free.push(id);
        }
        self.prune_at = self.len() + self.len() / 2 + 64;
    }
}

fn towards((x, y): TilePlace, direction: usize) -> TilePlace {
    (x + direction as i64 % 3 - 1, y + direction as i64 / 3 - 1)
}
