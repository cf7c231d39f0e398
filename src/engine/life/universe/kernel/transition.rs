//! Rules that go by counts, as formulas without branches.

use super::bands::{Formula, Scratch, step_by_pairs};
use super::lanes::{Bits, Lanes};

/// The binary digits of a number of cells, the lowest first.
pub type Total<V> = [V; 4];

/// The sum of three numbers of two binary digits.
#[inline(always)]
pub fn total<V: Bits>(a: [V; 2], b: [V; 2], c: [V; 2]) -> Total<V> {
    let ([one, carry], twos) = (V::add(a[0], b[0], c[0]), V::add(a[1], b[1], c[1]));
    [one, carry ^ twos[0], V::xor_and(twos[1], carry, twos[0]), twos[1] & carry & twos[0]]
}

/// B3/S23.
pub struct Conway;

impl Formula for Conway {
    #[inline(always)]
    fn step<V: Lanes<LANES>, const LANES: usize, const ROWS: usize>(&self, rows: &mut [V; ROWS], _: &mut Scratch) {
        step_by_pairs(
            rows,
            #[inline(always)]
            |row| row.tally(),
            #[inline(always)]
            |_, cell, pair, third| V::conway(cell, pair, third),
        );
    }
}

/// Any rule that goes by counts, as a polynomial over GF(2) in the four bits of the count.
///
/// The bits of an index say which of them that term has as factors. Its coefficient is a function of the cell:
/// bit 0 is the value for a dead cell, and bit 1 for a live one.
#[derive(Clone, Copy)]
pub struct RulePolynomial([u8; 10]);

impl RulePolynomial {
    pub fn new(birth: u16, survival: u16) -> Self {
        let lives = |count: usize| (birth >> count & 1 | (survival << 1 >> count & 1) << 1) as u8;
        Self(std::array::from_fn(|term| (0..=term).filter(|part| part & !term == 0).fold(0, |sum, i| sum ^ lives(i))))
    }

    /// The sum of term `first` and the next term, which has `one` as a further factor.
    #[inline(always)]
    fn terms<V: Bits>(&self, first: usize, functions: &[V; 4], one: V) -> V {
        V::xor_and(functions[usize::from(self.0[first] & 3)], one, functions[usize::from(self.0[first + 1] & 3)])
    }

    /// The next state of `cell`, around which `total` cells live, itself included.
    #[inline(always)]
    pub fn next<V: Bits>(&self, cell: V, [one, two, four, eight]: Total<V>) -> V {
        // Loading a coefficient is cheaper than computing it.
        let functions = &[V::splat(0), cell ^ V::splat(u64::MAX), cell, V::splat(u64::MAX)];
        let low = V::xor_and(self.terms(0, functions, one), two, self.terms(2, functions, one));
        let high = V::xor_and(self.terms(4, functions, one), two, self.terms(6, functions, one));
        V::xor_and(V::xor_and(low, four, high), eight, self.terms(8, functions, one))
    }
}

impl Formula for RulePolynomial {
    #[inline(always)]
    fn step<V: Lanes<LANES>, const LANES: usize, const ROWS: usize>(&self, rows: &mut [V; ROWS], _: &mut Scratch) {
        step_by_pairs(
            rows,
            #[inline(always)]
            |row| V::add(row.shift_left(), row.shift_right(), row),
            #[inline(always)]
            |_, cell, [upper, lower], third| self.next(cell, total(upper, lower, third)),
        );
    }
}
