//! The library's patterns and universes: views of the crate's own, for B/S rules on the plane or a torus.

use std::str::FromStr;

use num_bigint::{BigInt, BigUint};

use super::cells::Cells;
use super::formats::{self, ReadOptions, Scope, WriteOptions};
use super::{
    AnyPattern, AnyUniverse, Bounds, Format, Options, OutsideTorus, ReadError, Rule, UniverseError, WriteError,
};
use crate::engine::Control;

/// The live cells of one generation, with their rule and what is known about them. It is cheap to clone.
///
/// ```
/// use pegboard::engine::life::{Format, Pattern};
///
/// let glider: Pattern = ".O.\n..O\nOOO".parse()?;
/// assert_eq!(glider.population(), 5u8.into());
/// assert!(glider.write(Format::Rle)?.ends_with("bo$2bo$3o!\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    pattern: AnyPattern,
    /// The pattern's own.
    rule: Rule,
}

impl Pattern {
    /// Reads RLE, macrocell, MCell, a picture, a list of coordinates or an apgcode, gzipped or not, told apart by content.
    ///
    /// A History or Super file gives its live cells. A file that needs more than a [`Rule`] can say is refused.
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        let pattern = formats::read(bytes, ReadOptions { scope: Scope::PlainRules, ..ReadOptions::default() })?.pattern;
        Ok(Self { rule: pattern.rule.plain().expect("the reader refuses any other rule"), pattern })
    }

    /// Generation 0 of these live cells, given as `(x, y)` in any order, under Conway's rule.
    ///
    /// ```
    /// use pegboard::engine::life::Pattern;
    ///
    /// let blinker = Pattern::from_cells([(-1, 0), (0, 0), (1, 0)]);
    /// assert_eq!(blinker.live_cells().count(), 3);
    /// assert!(blinker.live_cells().all(|(_, y)| y == 0.into()));
    /// ```
    pub fn from_cells(cells: impl IntoIterator<Item = (i64, i64)>) -> Self {
        Self { pattern: AnyPattern::new(Cells::from_points(cells), Rule::LIFE), rule: Rule::LIFE }
    }

    /// The place `(x, y)` of every live cell, in an order that depends only on the cells.
    ///
    /// They are found as they are asked for, so it suits a pattern of any size.
    pub fn live_cells(&self) -> impl Iterator<Item = (BigInt, BigInt)> {
        self.pattern.cells.odd().each()
    }

    /// The text of a file that holds this pattern, with its name and comments.
    pub fn write(&self, format: Format) -> Result<String, WriteError> {
        Ok(formats::write(&self.pattern, format, WriteOptions::default())?.text)
    }

    /// The same cells under another rule. Cells that stick out of a torus are moved to its middle.
    pub fn with_rule(self, rule: Rule) -> Result<Self, OutsideTorus> {
        Ok(Self { pattern: self.pattern.with_rule(rule.into())?, rule })
    }

    /// The rule that it runs under.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// How many generations lie behind it.
    pub fn generation(&self) -> &BigUint {
        &self.pattern.generation
    }

    /// The number of live cells.
    pub fn population(&self) -> BigUint {
        self.pattern.population()
    }

    /// The smallest rectangle around the live cells, if there are any.
    pub fn bounds(&self) -> Option<Bounds> {
        self.pattern.bounds()
    }

    /// Its name, free of control characters.
    pub fn name(&self) -> Option<&str> {
        self.pattern.name.as_deref()
    }

    /// The lines of comment that came with it, free of control characters.
    pub fn comments(&self) -> &[String] {
        &self.pattern.comments
    }
}

impl FromStr for Pattern {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes())
    }
}

/// A pattern that can be run. Generations, populations and coordinates are exact at any size.
///
/// ```
/// use pegboard::engine::Control;
/// use pegboard::engine::life::{BigInt, Universe};
///
/// let mut glider = Universe::new(&"bo$2bo$3o!".parse()?)?;
/// glider.advance(1u128 << 100, &Control::new())?;
/// assert_eq!(glider.population(), 5u8.into());
/// assert_eq!(glider.bounds().map(|bounds| bounds.x), Some(BigInt::from(1) << 98));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Universe {
    universe: AnyUniverse,
    /// The universe's own.
    rule: Rule,
}

impl Universe {
    /// Starts from a pattern, with the default [`Options`].
    pub fn new(pattern: &Pattern) -> Result<Self, UniverseError> {
        Self::with_options(pattern, Options::default())
    }

    /// Starts from a pattern. This fails only if it does not fit in memory.
    pub fn with_options(pattern: &Pattern, options: Options) -> Result<Self, UniverseError> {
        Ok(Self { universe: AnyUniverse::with_options(&pattern.pattern, options)?, rule: pattern.rule })
    }

    /// Advances by this many generations.
    ///
    /// If that is cancelled or runs out of memory, the universe is left whole at some generation on the way,
    /// which [`Self::generation`] tells.
    pub fn advance(&mut self, generations: impl Into<BigUint>, control: &Control) -> Result<(), UniverseError> {
        self.universe.advance(generations, control)
    }

    /// The number of the present generation, counted on from that of the pattern.
    pub fn generation(&self) -> &BigUint {
        self.universe.generation()
    }

    /// The rule that it runs under.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The number of live cells.
    pub fn population(&self) -> BigUint {
        self.universe.population()
    }

    /// The smallest rectangle around the live cells, if there are any.
    pub fn bounds(&self) -> Option<Bounds> {
        self.universe.bounds()
    }

    /// The present generation, with the name and comments of the pattern that it started from.
    pub fn to_pattern(&self) -> Pattern {
        Pattern { pattern: self.universe.to_pattern(), rule: self.rule }
    }
}
