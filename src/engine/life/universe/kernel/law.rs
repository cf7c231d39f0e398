//! Rules as formulas without branches.

use super::lanes::Bits;
use crate::engine::life::Rule;

pub trait Law {
    /// The next state of `cell`. The 3 by 3 square around it holds `ones + 2 * twos` live cells, itself included;
    /// both numbers come as their low and high bit.
    fn next<V: Bits>(&self, cell: V, ones: [V; 2], twos: [V; 2]) -> V;
}

/// B3/S23.
pub struct Conway;

impl Law for Conway {
    #[inline(always)]
    fn next<V: Bits>(&self, cell: V, ones: [V; 2], twos: [V; 2]) -> V {
        V::conway(cell, ones, twos)
    }
}

/// Any rule, as a polynomial over GF(2) in the cell and the four bits of the count.
///
/// Bit 0 of an index says whether that term has the cell as a factor, and the bits above say the same of the count's.
/// Coefficients are all zeros or all ones.
#[derive(Clone, Copy)]
pub struct Polynomial([u64; 20]);

impl Polynomial {
    pub fn new(rule: Rule) -> Self {
        let lives = |index: usize| {
            let counts = if index & 1 == 1 { rule.survival() << 1 } else { rule.birth() };
            u64::from(counts >> (index >> 1) & 1).wrapping_neg()
        };
        Self(std::array::from_fn(|term| (0..=term).filter(|part| part & !term == 0).fold(0, |sum, i| sum ^ lives(i))))
    }

    /// The four terms from `first` on, which differ only in these two factors.
    #[inline(always)]
    fn terms<V: Bits>(&self, first: usize, cell: V, one: V) -> V {
        let even = V::xor_and(V::splat(self.0[first]), cell, V::splat(self.0[first + 1]));
        let odd = V::xor_and(V::splat(self.0[first + 2]), cell, V::splat(self.0[first + 3]));
        V::xor_and(even, one, odd)
    }
}

impl Law for Polynomial {
    #[inline(always)]
    fn next<V: Bits>(&self, cell: V, [one, carry]: [V; 2], twos: [V; 2]) -> V {
        let (two, four, eight) = (carry ^ twos[0], V::xor_and(twos[1], carry, twos[0]), twos[1] & carry & twos[0]);
        let low = V::xor_and(self.terms(0, cell, one), two, self.terms(4, cell, one));
        let high = V::xor_and(self.terms(8, cell, one), two, self.terms(12, cell, one));
        V::xor_and(V::xor_and(low, four, high), eight, self.terms(16, cell, one))
    }
}
