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

/// The empty rows above and below the frame: one for births, and one so that each of those has rows on both sides.
const MARGIN: i32 = 2;

/// Each field has a bit for every column, from the one left of the frame.
#[derive(Clone, Copy, Default)]
struct Row {
    inside: u64,
    alive: u64,
    /// The places with more than 0, 1, 2 and 3 live neighbours.
    more_than: [u64; 4],
}

impl Row {
    /// The cells that can take no further neighbour.
    fn full(&self) -> u64 {
        self.alive & self.more_than[2]
    }
}

/// Dealing supposes a great many cells, so this counts a row at a time.
#[derive(Clone)]
pub struct Tally {
    cells: Grid,
    rows: Vec<Row>,
}

impl Tally {
    pub fn of(cells: &Grid) -> Self {
        let inside = |y| if (0..cells.height()).contains(&y) { ((1 << cells.width()) - 1) << 1 } else { 0 };
        let rows = (-MARGIN..cells.height() + MARGIN).map(|y| Row { inside: inside(y), ..Row::default() }).collect();
        let mut tally = Self { cells: cells.with_only([]), rows };
        for cell in cells.live() {
            tally.toggle(cell);
        }
        tally
    }

    pub fn cells(&self) -> &Grid {
        &self.cells
    }

    pub fn toggle(&mut self, place: Place) {
        self.cells.toggle(place);
        self.rows[index(place.y)].alive ^= bit(place.x);
        for y in place.y - 1..=place.y + 1 {
            let [above, level, below] = self.rows_around(y).each_ref().map(|row| row.alive);
            let mut more_than = [0; 4];
            for neighbours in [above << 1, above, above >> 1, level << 1, level >> 1, below << 1, below, below >> 1] {
                for count in (1..4).rev() {
                    more_than[count] |= more_than[count - 1] & neighbours;
                }
                more_than[0] |= neighbours;
            }
            self.rows[index(y)].more_than = more_than;
        }
    }

    /// What `look` finds while there is a cell in this empty place.
    pub fn supposing<T>(&mut self, place: Place, look: impl FnOnce(&mut Self) -> T) -> T {
        self.toggle(place);
        let found = look(self);
        self.toggle(place);
        found
    }

    /// In reading order.
    pub fn troubles(&self) -> Vec<Trouble> {
        let mut troubles = Vec::new();
        for y in -1..=self.cells.height() {
            let Row { alive, more_than: [_, one, two, three], .. } = self.rows[index(y)];
            let kind =
                |place: Place| if alive & bit(place.x) == 0 { Trouble::Birth(place) } else { Trouble::Lonely(place) };
            troubles.extend(places(alive & !one | !alive & two & !three, y).map(kind));
        }
        troubles
    }

    /// The one that leaves the least choice.
    pub fn tightest_trouble(&self) -> Option<Trouble> {
        self.troubles().into_iter().min_by_key(|&trouble| self.slack(trouble))
    }

    /// How many more cells it takes to end the trouble.
    pub fn need(&self, trouble: Trouble) -> usize {
        let Place { x, y } = trouble.place();
        if self.rows[index(y)].more_than[0] & bit(x) == 0 { 2 } else { 1 }
    }

    /// The empty places of the frame where a cell would help. A birth is stopped by a fourth neighbour, or by a cell
    /// in the place itself.
    pub fn remedies(&self, trouble: Trouble) -> impl Iterator<Item = Place> {
        let Place { x, y } = trouble.place();
        let empty = |row: Row| row.inside & !row.alive;
        (y - 1..=y + 1).flat_map(move |y| places(empty(self.rows[index(y)]) & widened(bit(x)), y))
    }

    pub fn roomy_remedies(&self, trouble: Trouble) -> impl Iterator<Item = Place> {
        let Place { x, y } = trouble.place();
        (y - 1..=y + 1).flat_map(move |y| places(self.roomy(y) & widened(bit(x)), y))
    }

    /// How many more remedies have room than the trouble needs. `None` if there are too few.
    pub fn slack(&self, trouble: Trouble) -> Option<usize> {
        let Place { x, y } = trouble.place();
        let roomy = [y - 1, y, y + 1].map(|y| (self.roomy(y) & widened(bit(x))).count_ones() as usize);
        roomy.iter().sum::<usize>().checked_sub(self.need(trouble))
    }

    /// Of an empty place in the frame.
    pub fn crowding(&self, place: Place) -> Option<Crowding> {
        if self.roomy(place.y) & bit(place.x) != 0 {
            return None;
        }
        let is_full = |cell: &Place| self.rows[index(cell.y)].full() & bit(cell.x) != 0;
        Some(place.around().into_iter().find(is_full).map_or(Crowding::Itself, Crowding::Other))
    }

    /// The empty places of this row that have room for a cell.
    fn roomy(&self, y: i32) -> u64 {
        if !(0..self.cells.height()).contains(&y) {
            return 0;
        }
        let [above, row, below] = self.rows_around(y);
        row.inside & !row.alive & !row.more_than[3] & !widened(above.full() | row.full() | below.full())
    }

    fn rows_around(&self, y: i32) -> &[Row; 3] {
        self.rows[index(y - 1)..].first_chunk().expect("the margin has room")
    }
}

fn index(y: i32) -> usize {
    (y + MARGIN) as usize
}

fn bit(x: i32) -> u64 {
    1 << (x + 1)
}

fn widened(bits: u64) -> u64 {
    bits << 1 | bits | bits >> 1
}

fn places(mut bits: u64, y: i32) -> impl Iterator<Item = Place> {
    std::iter::from_fn(move || {
        let x = (bits != 0).then(|| bits.trailing_zeros() as i32 - 1)?;
        bits ^= bit(x);
        Some(Place { x, y })
    })
}
