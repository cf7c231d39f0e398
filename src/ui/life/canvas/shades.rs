//! How dense each half of a character is, where a dot holds too many cells to say that by itself.

use std::array::from_fn;
use std::sync::LazyLock;

use crate::engine::life::AnyUniverse;
use crate::engine::life::universe::Window;
use crate::ui::theme::Swatch;

/// From thin to dense. The first has to show as a lone braille dot.
const SWATCHES: [Swatch; Shade::COUNT] = [
    Swatch { dark: 31, light: 74, basic: 6 },
    Swatch { dark: 38, light: 32, basic: 6 },
    Swatch { dark: 81, light: 25, basic: 14 },
    Swatch { dark: 159, light: 18, basic: 15 },
];

/// For a character whose upper half has cells, whose lower half has, and whose halves both have.
const IN_ASCII: [[char; Shade::COUNT]; 3] = [['\'', '\'', '"', '"'], ['.', '.', 'o', 'o'], [':', ':', 'x', '#']];

/// The bits of the upper and lower half of a braille character, those that lie evenly apart first.
const HALVES: [[u8; 4]; 2] = [[0x01, 0x10, 0x08, 0x02], [0x04, 0x80, 0x20, 0x40]];

/// By half, shade and lit dots.
static THINNED: LazyLock<[[[u8; 256]; Shade::COUNT]; 2]> = LazyLock::new(|| {
    let thinned = |dots: [u8; 4], most, lit| dots.into_iter().filter(|dot| lit & dot != 0).take(most).sum();
    HALVES.map(|dots| from_fn(|shade| from_fn(|lit| thinned(dots, shade + 1, lit as u8))))
});

/// A quarter of the range from the thinnest part of the view to the densest. More would cost a slow link too much.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shade(u8);

pub struct Shades {
    width: usize,
    halves: Vec<Shade>,
}

impl Shade {
    const COUNT: usize = 4;

    pub fn swatch(self) -> Swatch {
        SWATCHES[usize::from(self.0)]
    }

    /// The character for these halves, at least one of which is lit.
    pub fn in_ascii(self, [upper, lower]: [bool; 2]) -> char {
        IN_ASCII[usize::from(upper) + 2 * usize::from(lower) - 1][usize::from(self.0)]
    }

    /// As many of the lit dots in each half of a braille character as its shade allows: from one to all four.
    pub fn thinned([upper, lower]: [Self; 2], lit: u8) -> u8 {
        let ([above, below], lit) = (&*THINNED, usize::from(lit));
        above[usize::from(upper.0)][lit] | below[usize::from(lower.0)][lit]
    }
}

impl Shades {
    pub fn of(universe: &AnyUniverse, window: &Window) -> Self {
        let densities = universe.densities(window);
        let share = densities.shades();
        let shade = |x, y| Shade(((share(x, y) * Shade::COUNT as f32) as u8).min(Shade::COUNT as u8 - 1));
        let mut halves = Vec::with_capacity(window.width * window.height);
        for y in 0..window.height {
            halves.extend((0..window.width).map(|x| shade(x, y)));
        }
        Self { width: window.width, halves }
    }

    /// The upper and lower half of a character.
    pub fn at(&self, (column, row): (i64, i64)) -> [Shade; 2] {
        let half = |y: i64| self.halves.get(y as usize * self.width + column as usize).copied().unwrap_or_default();
        [half(2 * row), half(2 * row + 1)]
    }
}
