//! How something repeats.

use std::fmt;

use num_integer::Integer;

use crate::engine::text::grouped;

/// After `period` generations the same cells are back, moved by `dx` and `dy`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Motion {
    pub period: u64,
    pub dx: i64,
    pub dy: i64,
}

impl Motion {
    pub fn travels(self) -> bool {
        (self.dx, self.dy) != (0, 0)
    }

    pub fn kind(self) -> &'static str {
        match (self.travels(), self.period) {
            (true, _) => "spaceship",
            (false, 1) => "still life",
            (false, _) => "oscillator",
        }
    }

    /// As a share of `c`, one cell a generation: `c/4 diagonal`.
    pub fn speed(self) -> Option<String> {
        let (x, y) = (self.dx.unsigned_abs(), self.dy.unsigned_abs());
        let (far, near) = (x.max(y), x.min(y));
        if near != 0 && near != far {
            return Some(format!("({far},{near})c/{} oblique", self.period));
        }
        let common = far.gcd(&self.period);
        let unless_one = |before, number: u64| if number == 1 { String::new() } else { format!("{before}{number}") };
        let (cells, time) = (unless_one("", far / common), unless_one("/", self.period / common));
        (far > 0).then(|| format!("{cells}c{time} {}", if near == 0 { "orthogonal" } else { "diagonal" }))
    }
}

impl fmt::Display for Motion {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let period = grouped(self.period);
        match (self.speed(), self.period) {
            (Some(speed), _) => write!(out, "a spaceship of period {period}, flying at {speed}"),
            (None, 1) => write!(out, "a still life"),
            (None, _) => write!(out, "an oscillator of period {period}"),
        }
    }
}
