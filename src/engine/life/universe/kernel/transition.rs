//! Rules as formulas without branches.

use super::lanes::Bits;
use crate::engine::life::Rule;

pub trait Transition {
    /// The next state of `cell`. The 3 by 3 square around it holds `ones + 2 * twos` live cells, itself included;
    /// both numbers come as their low and high bit.
    fn next<V: Bits>(&self, cell: V, ones: [V; 2], twos: [V; 2]) -> V;
}

/// B3/S23.
pub struct Conway;

impl Transition for Conway {
    #[inline(always)]
    fn next<V: Bits>(&self, cell: V, ones: [V; 2], twos: [V; 2]) -> V {
        V::conway(cell, ones, twos)
    }
}

/// Any rule, as a polynomial over GF(2) in the four bits of the count.
///
/// The bits of an index say which of them that term has as factors. Its coefficient is a function of the cell:
/// bit 0 is the value for a dead cell, and bit 1 for a live one.
#[derive(Clone, Copy)]
pub struct RulePolynomial([u8; 10]);

impl RulePolynomial {
    pub fn new(rule: Rule) -> Self {
        let lives = |count: usize| (rule.birth() >> count & 1 | (rule.survival() << 1 >> count & 1) << 1) as u8;
        Self(std::array::from_fn(|term| (0..=term).filter(|part| part & !term == 0).fold(0, |sum, i| sum ^ lives(i))))
    }

    /// The sum of term `first` and the next term, which has `one` as a further factor.
    #[inline(always)]
    fn terms<V: Bits>(&self, first: usize, functions: &[V; 4], one: V) -> V {
        V::xor_and(functions[usize::from(self.0[first] & 3)], one, functions[usize::from(self.0[first + 1] & 3)])
    }
}

impl Transition for RulePolynomial {
    #[inline(always)]
    fn next<V: Bits>(&self, cell: V, [one, carry]: [V; 2], twos: [V; 2]) -> V {
        // Loading a coefficient is cheaper than computing it.
        let functions = &[V::splat(0), cell ^ V::splat(u64::MAX), cell, V::splat(u64::MAX)];
        let (two, four, eight) = (carry ^ twos[0], V::xor_and(twos[1], carry, twos[0]), twos[1] & carry & twos[0]);
        let low = V::xor_and(self.terms(0, functions, one), two, self.terms(2, functions, one));
        let high = V::xor_and(self.terms(4, functions, one), two, self.terms(6, functions, one));
        V::xor_and(V::xor_and(low, four, high), eight, self.terms(8, functions, one))
    }
}
