//! Polynomials over GF(2), one bit a coefficient.

/// The last word is never zero.
#[derive(Clone, Debug, Default)]
pub struct Polynomial(Vec<u64>);

impl Polynomial {
    pub fn one() -> Self {
        Self(vec![1])
    }

    /// `None` for the zero polynomial.
    pub fn degree(&self) -> Option<usize> {
        self.0.last().map(|top| (self.0.len() - 1) * 64 + top.ilog2() as usize)
    }

    /// From the highest power down.
    pub fn coefficients(&self) -> impl Iterator<Item = bool> {
        let terms = self.degree().map_or(0, |degree| degree + 1);
        (0..terms).rev().map(|power| self.0[power / 64] >> (power % 64) & 1 == 1)
    }

    /// Adds `other` times t to the `power`.
    pub fn add_shifted(&mut self, other: &Self, power: usize) {
        let (skipped, shift) = (power / 64, power % 64);
        self.0.resize(self.0.len().max(skipped + other.0.len() + 1), 0);
        for (word, other) in self.0[skipped..].iter_mut().zip(&other.0) {
            *word ^= other << shift;
        }
        if shift > 0 {
            for (word, other) in self.0[skipped + 1..].iter_mut().zip(&other.0) {
                *word ^= other >> (64 - shift);
            }
        }
        while self.0.pop_if(|top| *top == 0).is_some() {}
    }
}
