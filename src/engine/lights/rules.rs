//! What a press does, and to which keys.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Board, Cell, Shape, SizeError};
use crate::engine::text::{ascii_digits, counted};

/// How many states a light goes through. Each is a prime, so that equations in them can be divided through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub enum States {
    #[default]
    Two = 2,
    Three = 3,
    Five = 5,
}

impl States {
    pub const ALL: [Self; 3] = [Self::Two, Self::Three, Self::Five];
    const CHOICES: &str = "a light has 2, 3 or 5 states";

    pub fn count(self) -> u8 {
        self as u8
    }

    /// The state from which a press leads to 0.
    pub fn last(self) -> u8 {
        self.count() - 1
    }

    /// What has to be added to `digit` to make 0.
    pub fn negative(self, digit: u8) -> u8 {
        (self.count() - digit) % self.count()
    }

    /// What `digit` has to be multiplied by to make 1. Nothing does that for 0, which is returned as it is.
    pub fn inverse(self, digit: u8) -> u8 {
        (1..self.count()).find(|factor| factor * digit % self.count() == 1).unwrap_or(0)
    }

    /// Adds `factor` times `other` to `digits`.
    pub fn add_multiple(self, digits: &mut [u8], other: &[u8], factor: u8) {
        // A sum is at most 20. Unlike a division, these three subtractions are vectorised.
        let excesses = [4, 2, 1].map(|times| times * self.count());
        for (digit, other) in digits.iter_mut().zip(other) {
            let sum = digit.wrapping_add(other.wrapping_mul(factor));
            let sum = sum.min(sum.wrapping_sub(excesses[0]));
            let sum = sum.min(sum.wrapping_sub(excesses[1]));
            *digit = sum.min(sum.wrapping_sub(excesses[2]));
        }
    }
}

impl TryFrom<u8> for States {
    type Error = &'static str;

    fn try_from(count: u8) -> Result<Self, Self::Error> {
        Self::ALL.into_iter().find(|states| states.count() == count).ok_or(Self::CHOICES)
    }
}

impl From<States> for u8 {
    fn from(states: States) -> Self {
        states.count()
    }
}

impl FromStr for States {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        ascii_digits(typed.trim()).parse::<u8>().map_err(|_| Self::CHOICES)?.try_into()
    }
}

impl fmt::Display for States {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.count().fmt(f)
    }
}

/// Which lights a press moves besides its own. Each looks the same turned half round, so if one key reaches another,
/// the other reaches it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reach {
    #[default]
    Cross,
    Diagonal,
    Square,
    Knight,
}

impl Reach {
    pub const ALL: [Self; 4] = [Self::Cross, Self::Diagonal, Self::Square, Self::Knight];

    pub fn name(self) -> &'static str {
        match self {
            Self::Cross => "cross",
            Self::Diagonal => "diagonal",
            Self::Square => "square",
            Self::Knight => "knight",
        }
    }

    /// Follows "a key and".
    fn in_words(self) -> &'static str {
        match self {
            Self::Cross => "its four neighbours",
            Self::Diagonal => "the four at its corners",
            Self::Square => "the eight around it",
            Self::Knight => "those a knight's move away",
        }
    }

    /// The step to the last light that it reaches, in reading order.
    pub fn farthest(self) -> (isize, isize) {
        self.offsets().iter().copied().max_by_key(|&(dx, dy)| (dy, dx)).unwrap_or_default()
    }

    fn offsets(self) -> &'static [(isize, isize)] {
        match self {
            Self::Cross => &[(0, -1), (-1, 0), (1, 0), (0, 1)],
            Self::Diagonal => &[(-1, -1), (1, -1), (-1, 1), (1, 1)],
            Self::Square => &[(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)],
            Self::Knight => &[(-1, -2), (1, -2), (-2, -1), (2, -1), (-2, 1), (2, 1), (-1, 2), (1, 2)],
        }
    }
}

/// Everything about a board but its lights.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    shape: Shape,
    states: States,
    reach: Reach,
    /// The missing keys, unless there are none.
    holes: Option<Arc<Board>>,
}

/// Why lights and rules do not go together. Rows and columns count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RulesError {
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error("the board is {}x{} but its holes are drawn on {}x{}", board.width(), board.height(), holes.width(), holes.height())]
    HolesOfOtherSize { board: Shape, holes: Shape },
    #[error("the holes leave no key")]
    NoKeys,
    #[error("row {}, column {} is a hole, so it cannot be lit", .0.y + 1, .0.x + 1)]
    LitHole(Cell),
}

impl Rules {
    /// Two states, the cross, and no holes.
    pub fn classic(shape: Shape) -> Self {
        Self { shape, states: States::Two, reach: Reach::Cross, holes: None }
    }

    pub fn with_states(self, states: States) -> Self {
        Self { states, ..self }
    }

    pub fn with_reach(self, reach: Reach) -> Self {
        Self { reach, ..self }
    }

    /// `holes` has the board's width and height, and its lit cells are the missing keys.
    pub fn with_holes(self, holes: Board) -> Result<Self, RulesError> {
        if (holes.shape().width(), holes.shape().height()) != (self.shape.width(), self.shape.height()) {
            return Err(RulesError::HolesOfOtherSize { board: self.shape, holes: holes.shape() });
        }
        let holes = holes.with_edges(self.shape.edges())?;
        if holes.is_all_lit() {
            return Err(RulesError::NoKeys);
        }
        Ok(Self { holes: (!holes.is_dark()).then(|| Arc::new(holes)), ..self })
    }

    /// The same states and reach on another shape, without holes.
    pub fn on(&self, shape: Shape) -> Self {
        Self { shape, holes: None, ..*self }
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn states(&self) -> States {
        self.states
    }

    pub fn reach(&self) -> Reach {
        self.reach
    }

    pub fn holes(&self) -> Option<&Board> {
        self.holes.as_deref()
    }

    pub fn is_classic(&self) -> bool {
        *self == Self::classic(self.shape)
    }

    /// Whether a light is only on or off.
    pub fn is_binary(&self) -> bool {
        self.states == States::Two
    }

    pub fn has_key(&self, cell: Cell) -> bool {
        self.shape.contains(cell) && !self.holes().is_some_and(|holes| holes.is_lit(cell))
    }

    /// The cells that are not holes, in reading order.
    pub fn keys(&self) -> impl Iterator<Item = Cell> {
        self.shape.cells().filter(|&cell| self.has_key(cell))
    }

    pub fn key_count(&self) -> usize {
        self.shape.area() - self.holes().map_or(0, Board::count)
    }

    /// The lights that a press moves, its own among them, in reading order. On a small torus a press can reach a
    /// light from two sides, and still moves it once.
    pub fn reached(&self, key: Cell) -> Vec<Cell> {
        let others = self.reach.offsets().iter().filter_map(|&(dx, dy)| self.shape.step(key, dx, dy));
        let mut lights: Vec<_> = others.chain([key]).filter(|&cell| self.has_key(key) && self.has_key(cell)).collect();
        lights.sort_by_key(|light| (light.y, light.x));
        lights.dedup();
        lights
    }

    /// What a press does, in a sentence or two.
    pub fn in_words(&self) -> String {
        let (others, around) = (self.reach.in_words(), if self.shape.wraps() { ", across the edges too" } else { "" });
        match self.states {
            States::Two => format!("A press flips a key and {others}{around}."),
            states => format!("A press adds 1 to a key and {others}{around}. After {} comes 0.", states.last()),
        }
    }

    /// How these rules differ from the classic ones: `3 states`, `knight`, `4 holes`.
    pub fn differences(&self) -> impl Iterator<Item = String> + use<> {
        let states = (!self.is_binary()).then(|| format!("{} states", self.states));
        let reach = (self.reach != Reach::Cross).then(|| self.reach.name().to_owned());
        [states, reach, self.holes().map(|holes| counted(holes.count(), "hole", "holes"))].into_iter().flatten()
    }

    /// The rules as the statistics name them, for ever: `7x4 wrap`, or `5x5 3 states knight holes`.
    pub fn record_name(&self) -> String {
        let size = format!("{}x{}", self.shape.width(), self.shape.height());
        let (wrap, holes) = (self.shape.wraps().then(|| "wrap".into()), self.holes().map(|_| "holes".into()));
        [size]
            .into_iter()
            .chain(wrap)
            .chain(self.on(self.shape).differences())
            .chain(holes)
            .collect::<Vec<_>>()
            .join(" ")
    }
}

/// `7x4 wrapped`, or `5x5, 3 states, knight, 4 holes`.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.shape.fmt(f)?;
        self.differences().try_for_each(|difference| write!(f, ", {difference}"))
    }
}

/// Every kind of rules once, each on a size of its own.
#[cfg(test)]
pub fn assorted_rules(sides: std::ops::RangeInclusive<usize>, dice: &mut crate::engine::dice::Dice) -> Vec<Rules> {
    use super::Edges;
    let mut all = Vec::new();
    for (states, reach) in States::ALL.into_iter().flat_map(|states| Reach::ALL.map(|reach| (states, reach))) {
        for (edges, has_holes) in [(Edges::Flat, false), (Edges::Flat, true), (Edges::Wrap, false), (Edges::Wrap, true)]
        {
            let [width, height] = [(); 2].map(|()| sides.start() + dice.below(sides.clone().count()));
            let Ok(shape) = Shape::new(width, height, edges) else { continue };
            let holes = Board::of(shape, shape.cells().skip(1).filter(|_| has_holes && dice.below(4) == 0));
            all.push(Rules::classic(shape).with_states(states).with_reach(reach).with_holes(holes).unwrap());
        }
    }
    all
}
