//! Cells with their neighbours counted, and what can be seen at a glance about adding one more.

use crate::engine::life::puzzle::{Grid, Place};

/// A change that only more cells can prevent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// A cell with fewer than two neighbours.
    Lonely(Place),
    /// An empty place with three.
    Birth(Place),
}

impl Trouble {
    pub fn place(self) -> Place {
        let (Self::Lonely(place) | Self::Birth(place)) = self;
        place
    }
}

/// Why a place has no room for a cell. Adding cells never takes a neighbour away, so it never will have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crowding {
    /// It would be one neighbour too many for this cell.
    Other(Place),
    /// It would have too many itself.
    Itself,
}

/// A place of the frame, or of the ring around it.
#[derive(Clone, Copy)]
struct Spot {
    is_alive: bool,
    neighbours: u8,
}

#[derive(Clone)]
pub struct Tally {
    cells: Grid,
    /// In reading order.
    spots: Vec<Spot>,
    /// In reading order. Reasoning asks for them after every supposition, so each toggle keeps them up to date.
    troubles: Vec<Trouble>,
}

impl Tally {
    pub fn of(cells: &Grid) -> Self {
        let spot = |place| Spot { is_alive: cells.has(place), neighbours: cells.neighbourhood(place).neighbours };
        let spots = cells.places_with_margin(1).map(spot).collect();
        let mut tally = Self { cells: cells.clone(), spots, troubles: Vec::new() };
        tally.troubles = cells.places_with_margin(1).filter_map(|place| tally.trouble_at(place)).collect();
        tally
    }

    pub fn cells(&self) -> &Grid {
        &self.cells
    }

    pub fn neighbours(&self, place: Place) -> u8 {
        self.spot(place).neighbours
    }

    pub fn troubles(&self) -> &[Trouble] {
        &self.troubles
    }

    pub fn toggle(&mut self, place: Place) {
        self.cells.toggle(place);
        let (is_alive, index) = (self.cells.has(place), self.index(place));
        self.spots[index].is_alive = is_alive;
        for neighbour in place.around() {
            let index = self.index(neighbour);
            let count = &mut self.spots[index].neighbours;
            *count = if is_alive { *count + 1 } else { *count - 1 };
        }
        self.troubles.retain(|trouble| trouble.place().distance(place) > 1);
        for near in place.around().into_iter().chain([place]) {
            if let Some(trouble) = self.trouble_at(near) {
                let at = self.troubles.partition_point(|other| self.index(other.place()) < self.index(near));
                self.troubles.insert(at, trouble);
            }
        }
    }

    /// What `look` finds while there is a cell in this empty place.
    pub fn supposing<T>(&mut self, place: Place, look: impl FnOnce(&mut Self) -> T) -> T {
        self.toggle(place);
        let found = look(self);
        self.toggle(place);
        found
    }

    /// How many more cells it takes to end the trouble.
    pub fn need(&self, trouble: Trouble) -> usize {
        match trouble {
            Trouble::Lonely(place) => 2 - usize::from(self.neighbours(place)),
            Trouble::Birth(_) => 1,
        }
    }

    /// The empty places of the frame where a cell would help. A birth is stopped by a fourth neighbour, or by a cell
    /// in the place itself.
    pub fn remedies(&self, trouble: Trouble) -> impl Iterator<Item = Place> {
        let near = trouble.place().around().into_iter().chain([trouble.place()]);
        near.filter(|&place| self.cells.contains(place) && !self.spot(place).is_alive)
    }

    /// The remedies that have room for a cell.
    pub fn roomy_remedies(&self, trouble: Trouble) -> impl Iterator<Item = Place> {
        self.remedies(trouble).filter(|&place| self.crowding(place).is_none())
    }

    /// Of an empty place in the frame.
    pub fn crowding(&self, place: Place) -> Option<Crowding> {
        let is_full = |&cell: &Place| matches!(self.spot(cell), Spot { is_alive: true, neighbours: 3.. });
        let itself = (self.neighbours(place) > 3).then_some(Crowding::Itself);
        place.around().into_iter().find(is_full).map(Crowding::Other).or(itself)
    }

    fn trouble_at(&self, place: Place) -> Option<Trouble> {
        match self.spot(place) {
            Spot { is_alive: true, neighbours: 0 | 1 } => Some(Trouble::Lonely(place)),
            Spot { is_alive: false, neighbours: 3 } => Some(Trouble::Birth(place)),
            _ => None,
        }
    }

    fn spot(&self, place: Place) -> Spot {
        self.spots[self.index(place)]
    }

    fn index(&self, Place { x, y }: Place) -> usize {
        ((y + 1) * (self.cells.width() + 2) + x + 1) as usize
    }
}
