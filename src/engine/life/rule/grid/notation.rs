//! The end of a rule that names its grid, such as `:T30+5,20`.

use std::fmt;

use super::{Edges, Grid, Torus};

/// What is wrong with a grid. Each message follows the words `the rule "..."`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GridFlaw {
    #[error("runs on an unknown grid; after the colon write P, T, K, C or S and a size, as in :T64,64")]
    Unknown,
    #[error("needs a {0} size such as :{1}, with sides from 1 to 2,000,000,000")]
    Size(&'static str, &'static str),
    #[error("has a twist that cannot be; only a Klein bottle takes a star, after one of its sides, as in :K64*,64")]
    Twist,
    #[error(
        "has a shift that cannot be; shift one side of a torus (:T64+5,64) or a Klein bottle's twisted side (:K64*+1,64)"
    )]
    Shift,
}

/// One side as it was written.
#[derive(Clone, Copy)]
struct Side {
    length: u32,
    is_twisted: bool,
    shift: i64,
}

impl Side {
    fn parse(text: &str, least: u32) -> Option<Self> {
        let (length, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let (length, is_twisted) = length.strip_suffix('*').map_or((length, false), |length| (length, true));
        let length = if length.is_empty() { 0 } else { length.parse().ok()? }.max(least);
        let shift = if shift.is_empty() { 0 } else { shift.parse().ok()? };
        let shift = i64::checked_rem(shift, i64::from(length)).unwrap_or(shift);
        Torus::new(length.max(1), 1).map(|_| Self { length, is_twisted, shift })
    }
}

impl Grid {
    /// Reads what follows a rule's colon, in lower case and without spaces.
    pub fn parse(text: &str) -> Result<Self, GridFlaw> {
        Self::parse_at_least(text, 0)
    }

    /// A shorter side than `least`, even one of 0, is taken to be that long.
    pub fn parse_at_least(text: &str, least: u32) -> Result<Self, GridFlaw> {
        let Some(letter) = text.chars().next() else { return Ok(Self::Plane) };
        let bad_size = match letter {
            'p' => GridFlaw::Size("plane", "P64,64"),
            't' => GridFlaw::Size("torus", "T64,64"),
            'k' => GridFlaw::Size("Klein bottle", "K64*,64"),
            'c' => GridFlaw::Size("cross-surface", "C64,64"),
            's' => GridFlaw::Size("square sphere", "S64"),
            _ => return Err(GridFlaw::Unknown),
        };
        let (width, height) = text[1..].split_once([',', 'x', '×']).unwrap_or((&text[1..], ""));
        let width = Side::parse(width, least).ok_or(bad_size)?;
        let as_wide = Side { is_twisted: false, shift: 0, ..width };
        let sides = [width, if height.is_empty() { as_wide } else { Side::parse(height, least).ok_or(bad_size)? }];

        let (size, shifts) = (sides.map(|side| side.length), sides.map(|side| side.shift));
        if sides.iter().filter(|side| side.is_twisted).count() > usize::from(letter == 'k') {
            return Err(GridFlaw::Twist);
        }
        let mirrored = usize::from(!width.is_twisted);
        let edges = match letter {
            'k' | 'c' | 's' if size.contains(&0) => return Err(bad_size),
            's' if size[0] != size[1] => return Err(bad_size),
            't' if shifts == [0, 0] || shifts.contains(&0) && !size.contains(&0) => Edges::Joined { shifts },
            // Any shift is as good as a shift of 1, and along an odd side as good as none.
            'k' if shifts[1 - mirrored] == 0 => {
                Edges::Klein { mirrored, is_shifted: shifts[mirrored] != 0 && size[mirrored].is_multiple_of(2) }
            }
            _ if shifts != [0, 0] => return Err(GridFlaw::Shift),
            'c' => Edges::Crossed,
            's' => Edges::Sphere,
            _ => Edges::Open,
        };
        Ok(Self::new(size, edges))
    }
}

/// With its colon. The plane is written as nothing.
impl fmt::Display for Grid {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (size, edges) = self.parts();
        let [width, height] = [0, 1].map(|axis| match edges {
            Edges::Joined { shifts } if shifts[axis] != 0 => format!("{}{:+}", size[axis], shifts[axis]),
            Edges::Klein { mirrored, is_shifted } if mirrored == axis => {
                format!("{}*{}", size[axis], if is_shifted { "+1" } else { "" })
            }
            _ => size[axis].to_string(),
        });
        match edges {
            _ if *self == Self::Plane => Ok(()),
            Edges::Open => write!(out, ":P{width},{height}"),
            Edges::Joined { .. } => write!(out, ":T{width},{height}"),
            Edges::Klein { .. } => write!(out, ":K{width},{height}"),
            Edges::Crossed => write!(out, ":C{width},{height}"),
            Edges::Sphere => write!(out, ":S{width}"),
        }
    }
}
