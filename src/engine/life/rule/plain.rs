//! The public view of a rule: births and survivals by count, on the plane or a torus.

use std::fmt;
use std::str::FromStr;

use super::error::Flaw;
use super::{AnyRule, RuleError};
use crate::engine::life::Bounds;

/// How many live neighbours give birth to a cell and how many keep one alive, on the plane or on a torus.
///
/// ```
/// use pegboard::engine::life::Rule;
///
/// assert_eq!("23/3".parse(), Ok(Rule::LIFE));
/// assert_eq!("HighLife:T64".parse::<Rule>()?.to_string(), "B36/S23:T64,64");
/// # Ok::<(), pegboard::engine::life::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    birth: u16,
    survival: u16,
    torus: Option<Torus>,
}

/// A grid whose opposite edges are joined. Its top left cell is at `(-(width / 2), -(height / 2))`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Torus {
    /// The number of columns, at least 1.
    pub width: u32,
    /// The number of rows, at least 1.
    pub height: u32,
}

impl Rule {
    /// Conway's rule on the plane, B3/S23.
    pub const LIFE: Self = Self { birth: 1 << 3, survival: 1 << 2 | 1 << 3, torus: None };

    /// Bit `n` is set if a dead cell with `n` live neighbours comes alive. Bit 0 never is.
    pub const fn birth(self) -> u16 {
        self.birth
    }

    /// Bit `n` is set if a live cell with `n` live neighbours stays alive.
    pub const fn survival(self) -> u16 {
        self.survival
    }

    /// The torus that the rule runs on, or `None` for the unbounded plane.
    pub const fn torus(self) -> Option<Torus> {
        self.torus
    }

    /// `None` if it has birth on no neighbours.
    pub(crate) fn of_counts(birth: u16, survival: u16) -> Option<Self> {
        (birth & 1 == 0).then_some(Self { birth, survival, torus: None })
    }

    /// The same births and survivals on another grid.
    pub(crate) const fn on(self, torus: Option<Torus>) -> Self {
        Self { torus, ..self }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl Torus {
    const LONGEST_SIDE: u32 = 2_000_000_000;

    pub(crate) fn new(width: u32, height: u32) -> Option<Self> {
        [width, height].iter().all(|side| (1..=Self::LONGEST_SIDE).contains(side)).then_some(Self { width, height })
    }

    /// Where its cells are.
    pub fn bounds(self) -> Bounds {
        let start = |side: u32| (-i64::from(side / 2)).into();
        Bounds { x: start(self.width), y: start(self.height), width: self.width.into(), height: self.height.into() }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        AnyRule::from(*self).fmt(out)
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(written: &str) -> Result<Self, RuleError> {
        let rule: AnyRule = written.parse()?;
        let flaw = || match rule.on_plane().plain() {
            Some(_) => Flaw::NotPlainGrid(rule.grid.name()),
            None => Flaw::NotPlain(rule.kind()),
        };
        rule.plain().ok_or_else(|| RuleError::new(written, flaw()))
    }
}
