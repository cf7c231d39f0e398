//! Catagolue's names for objects, such as `xq4_153` for the glider.
//!
//! After the prefix, the cells are cut into strips five rows high, with `z` between strips. Each column of a strip
//! is one digit in base 32, top row lowest. Runs of zeros shorten to `w`, `x` and `y0` to `yz`.

use std::collections::BTreeMap;

use super::cells::{Cells, Scatter};
use super::motion::Motion;
use super::rule::{Block, Family, Neighbourhood};
use super::{AnyRule, Budget, BudgetError};

/// Text that starts like an apgcode but is not one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ApgcodeError {
    #[error("after the underscore, an apgcode has only digits and letters, and one of them after each y")]
    Spelling,
    #[error("the apgcode promises {promised} cells but holds {found}")]
    Population { promised: usize, found: usize },
    #[error(transparent)]
    Budget(#[from] BudgetError),
}

/// The cells of an apgcode, or `None` if the text does not start like one.
pub fn decode(text: &str, budget: Budget) -> Option<Result<Cells, ApgcodeError>> {
    let (promised, shape) = split(text)?;
    Some(cells(shape, budget).and_then(|cells| match (promised, usize::try_from(cells.population())) {
        (Some(promised), Ok(found)) if promised != found => Err(ApgcodeError::Population { promised, found }),
        _ => Ok(cells),
    }))
}

/// The population that the prefix states, which only a still life's does, and the part after the prefix.
pub fn split(text: &str) -> Option<(Option<usize>, &str)> {
    let (prefix, shape) = text.trim().split_once('_')?;
    let (kind, number) = prefix.split_at_checked(2)?;
    let kind = ["xs", "xp", "xq"].into_iter().find(|known| known.eq_ignore_ascii_case(kind))?;
    let number = number.parse().ok()?;
    Some(((kind == "xs").then_some(number), shape))
}

fn cells(shape: &str, budget: Budget) -> Result<Cells, ApgcodeError> {
    if shape.is_empty() {
        return Err(ApgcodeError::Spelling);
    }
    let digit = |letter: Option<char>, base| letter.and_then(|c| c.to_digit(base)).ok_or(ApgcodeError::Spelling);
    let (mut cells, mut x, mut top) = (Scatter::new(budget), 0, 0);
    let mut letters = shape.chars();
    while let Some(letter) = letters.next() {
        match letter.to_ascii_lowercase() {
            'w' => x += 2,
            'x' => x += 3,
            'y' => x += 4 + i64::from(digit(letters.next(), 36)?),
            'z' => (x, top) = (0, top + 5),
            _ => {
                let column = digit(Some(letter), 32)?;
                for row in (0..5).filter(|row| column >> row & 1 == 1) {
                    cells.add(x, top + row)?;
                }
                x += 1;
            }
        }
    }
    Ok(cells.finish()?)
}

/// What comes before the underscore.
pub fn prefix(motion: Motion, population: u64) -> String {
    match (motion.travels(), motion.period) {
        (true, period) => format!("xq{period}"),
        (false, 1) => format!("xs{population}"),
        (false, period) => format!("xp{period}"),
    }
}

/// Whether a code would be too long to be of use, or too slow to find.
pub fn is_oversized(population: u64, period: u64) -> bool {
    population > 10_000 || population.saturating_mul(period) > 1_000_000
}

/// The part after the prefix for one phase, under a rule that has all the symmetries of the square.
pub fn shape(points: &[(i64, i64)]) -> String {
    Orientations::square().shape(points)
}

/// The turns and flips under which an object stays the same object. Each is a matrix, row by row.
pub struct Orientations(Vec<[i64; 4]>);

impl Orientations {
    /// Those that take the eight cells around the origin to each other, and those that do so for a hexagonal six.
    fn candidates() -> impl Iterator<Item = [i64; 4]> {
        let all = (0..81).map(|digits| [1, 3, 9, 27].map(|place| digits / place % 3 - 1));
        all.filter(|[a, b, c, d]: &[i64; 4]| (a * d - b * c).abs() == 1)
    }

    pub fn square() -> Self {
        Self(Self::candidates().filter(|[a, b, c, d]| a * b == 0 && c * d == 0).collect())
    }

    /// Twelve for a hexagonal rule, and fewer than eight for one that tells directions apart.
    pub fn of(rule: &AnyRule) -> Self {
        let Family::TwoState(transitions) = &rule.family else { return Self::square() };
        let mask = Neighbourhood::of(transitions).mask();
        let keeps_rule = |&[a, b, c, d]: &[i64; 4]| {
            let image = |block: Block| {
                let live = (0..9).filter(|bit| block >> bit & 1 == 1).map(|bit| (bit % 3 - 1, bit / 3 - 1));
                let turned = live.map(|(x, y)| (a * x + b * y, c * x + d * y));
                turned.map(|(x, y)| (x.abs() < 2 && y.abs() < 2).then(|| 1 << (3 * y + x + 4))).sum::<Option<Block>>()
            };
            let mut blocks = (0..=mask).filter(|block| block & !mask == 0);
            image(mask) == Some(mask)
                && blocks
                    .all(|block| image(block).map(|image| transitions.lives(image)) == Some(transitions.lives(block)))
        };
        Self(Self::candidates().filter(keeps_rule).collect())
    }

    pub fn images(&self, points: &[(i64, i64)]) -> impl Iterator<Item = Vec<(i64, i64)>> {
        self.0.iter().map(|[a, b, c, d]| points.iter().map(|(x, y)| (a * x + b * y, c * x + d * y)).collect())
    }

    /// The part after the prefix for one phase: the best of its images.
    pub fn shape(&self, points: &[(i64, i64)]) -> String {
        best(self.images(points).map(|image| encode(&image)))
    }
}

/// The shortest, and then the first in ASCII order.
pub fn best(shapes: impl IntoIterator<Item = String>) -> String {
    shapes.into_iter().min_by(|a, b| (a.len(), a).cmp(&(b.len(), b))).unwrap_or_default()
}

fn encode(points: &[(i64, i64)]) -> String {
    let (left, top) = points.iter().fold((i64::MAX, i64::MAX), |(left, top), &(x, y)| (left.min(x), top.min(y)));
    let mut columns = BTreeMap::<(i64, i64), u32>::new();
    for (x, y) in points.iter().map(|&(x, y)| (x - left, y - top)) {
        *columns.entry((y / 5, x)).or_default() |= 1 << (y % 5);
    }
    let (mut code, mut pen) = (String::new(), (0, 0));
    for ((strip, x), column) in columns {
        code.extend((pen.0..strip).map(|_| 'z'));
        let mut zeros = if strip > pen.0 { x } else { x - pen.1 };
        while zeros > 0 {
            match zeros.min(39) {
                short @ 1..=3 => code.push(['0', 'w', 'x'][short as usize - 1]),
                long => code.extend(['y'].into_iter().chain(char::from_digit(long as u32 - 4, 36))),
            }
            zeros -= 39;
        }
        code.extend(char::from_digit(column, 32));
        pen = (strip, x + 1);
    }
    code
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_survives_decoding_and_encoding() {
        for code in ["xs4_33", "xs7_2596", "xs8_33yzy233", "xs8_33yz033"] {
            let points = decode(code, Budget::default()).unwrap().unwrap().points();
            assert_eq!(encode(&points), code[4..]);
        }
    }

    #[test]
    fn a_rule_has_the_orientations_that_it_cannot_tell_apart() {
        let count = |rule: &str| Orientations::of(&rule.parse().unwrap()).0.len();
        assert_eq!(["Life", "B2-a/S12", "B2/S34H", "B2/S1V", "W110", "W90"].map(count), [8, 8, 12, 8, 1, 2]);
    }

    #[test]
    fn damaged_codes_are_refused() {
        assert_eq!(decode("xs5_33", Budget::default()), Some(Err(ApgcodeError::Population { promised: 5, found: 4 })));
        for code in ["xq4_", "xq4_15y", "xq4_1-3"] {
            assert_eq!(decode(code, Budget::default()), Some(Err(ApgcodeError::Spelling)));
        }
        assert_eq!(decode("xmas_tree", Budget::default()), None);
    }
}
