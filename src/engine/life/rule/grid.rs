//! The surfaces that a rule can run on.

use std::fmt;

use super::Torus;
use super::error::Flaw;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grid {
    /// Without end in every direction.
    Plane,
    Torus(Torus),
}

/// The suffix of a rule, with its colon.
impl fmt::Display for Grid {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plane => Ok(()),
            Self::Torus(Torus { width, height }) => write!(out, ":T{width},{height}"),
        }
    }
}

/// `suffix` is what follows the colon, in lower case and without spaces.
pub(super) fn parse(suffix: &str) -> Result<Grid, Flaw> {
    Ok(torus(suffix)?.map_or(Grid::Plane, Grid::Torus))
}

fn torus(grid: &str) -> Result<Option<Torus>, Flaw> {
    let Some(size) = grid.strip_prefix('t') else {
        return match grid.chars().next() {
            None => Ok(None),
            Some('p') => Err(Flaw::Grid("a bounded plane")),
            Some('k') => Err(Flaw::Grid("a Klein bottle")),
            Some('c') => Err(Flaw::Grid("a cross-surface")),
            Some('s') => Err(Flaw::Grid("a sphere")),
            Some(_) => Err(Flaw::Grid("an unknown grid")),
        };
    };
    if size.contains(['+', '-']) {
        return Err(Flaw::Grid("a shifted torus"));
    }
    let (width, height) = size.split_once([',', 'x', '×']).unwrap_or((size, size));
    match (width.parse(), height.parse()) {
        (Ok(0), Ok(0)) => Ok(None),
        (Ok(0), Ok(_)) | (Ok(_), Ok(0)) => Err(Flaw::Grid("an endless tube")),
        (Ok(width), Ok(height)) => Torus::new(width, height).map(Some).ok_or(Flaw::TorusSize),
        _ => Err(Flaw::TorusSize),
    }
}
