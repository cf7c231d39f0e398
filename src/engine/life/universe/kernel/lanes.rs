//! What the kernel needs from a vector, and a vector that every processor can run.

use std::ops::{BitAnd, BitOr, BitXor};

use bytemuck::{Pod, Zeroable};

/// Logic on many cells at once. Processors with three-input instructions replace the provided methods.
pub trait Bits: Pod + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> {
    fn splat(word: u64) -> Self;

    /// The low and the high bit of `a + b + c`.
    #[inline(always)]
    fn add(a: Self, b: Self, c: Self) -> [Self; 2] {
        [a ^ b ^ c, (a & b) | ((a ^ b) & c)]
    }

    #[inline(always)]
    fn xor_and(a: Self, b: Self, c: Self) -> Self {
        a ^ (b & c)
    }

    /// `!self & other`.
    #[inline(always)]
    fn not_and(self, other: Self) -> Self {
        (self ^ Self::splat(u64::MAX)) & other
    }
}

/// `N` rows of 64 cells.
pub trait Lanes<const N: usize>: Bits {
    fn shift_left(self) -> Self;
    fn shift_right(self) -> Self;
    /// What arrives in the first lane does not matter.
    fn to_next_lane(self) -> Self;
    /// What arrives in the last lane does not matter.
    fn to_previous_lane(self) -> Self;
    fn transpose(block: &mut [Self; N]);

    /// The left neighbour of each cell, the cell itself, and its right neighbour.
    #[inline(always)]
    fn across(self) -> [Self; 3] {
        [self.shift_left(), self, self.shift_right()]
    }

    /// For each cell, the two binary digits of how many live of it and its neighbours to the left and right.
    #[inline(always)]
    fn sum_across(self) -> [Self; 2] {
        let [odd, mixed] = self.tally();
        [odd, odd ^ mixed]
    }

    /// For each cell, two bits that tell [`Self::conway`] how many live of it and its neighbours to the left and right:
    /// whether that is odd, and whether the three differ. They are cheaper to come by than the binary digits.
    #[inline(always)]
    fn tally(self) -> [Self; 2] {
        let left = self.shift_left();
        let differs_from_left = self ^ left;
        let differs_from_right = differs_from_left.shift_right();
        [left ^ differs_from_right, differs_from_left | differs_from_right]
    }

    /// B3/S23, from the tallies of three rows. The cell is in one of the `pair`, and the first four gates serve both.
    ///
    /// The circuit comes from a random search for the fewest gates, so its wires have no meaning worth a name.
    #[inline(always)]
    fn conway(cell: Self, pair: [[Self; 2]; 2], [odd, mixed]: [Self; 2]) -> Self {
        let [[first_odd, first_mixed], [second_odd, second_mixed]] = pair;
        let (a, b) = (first_odd ^ second_odd, first_odd ^ first_mixed);
        let c = b ^ second_mixed;
        let (d, e) = (c | a, (c ^ second_odd).not_and(b));
        let f = odd ^ second_odd;
        (f.not_and(a) ^ c ^ mixed).not_and((f | d) ^ e) & ((a ^ odd) | cell)
    }
}

/// Work that is written once for every kind of vector.
pub trait Task {
    /// A square is `ROWS` vectors, and `INNER_ROWS` of them hold all but its first and last 8 rows.
    fn run<V: Lanes<LANES>, const LANES: usize, const ROWS: usize, const INNER_ROWS: usize>(self);
}

/// Implements `&`, `|` and `^` for a wrapper, given each as an expression of the two wrapped values.
macro_rules! bit_operators {
    ($vector:ty, |$a:ident, $b:ident| $and:expr, $or:expr, $xor:expr) => {
        bit_operators!($vector, BitAnd::bitand, |$a, $b| $and);
        bit_operators!($vector, BitOr::bitor, |$a, $b| $or);
        bit_operators!($vector, BitXor::bitxor, |$a, $b| $xor);
    };
    ($vector:ty, $operator:ident::$method:ident, |$a:ident, $b:ident| $value:expr) => {
        impl std::ops::$operator for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($value)
            }
        }
    };
}
pub(super) use bit_operators;

/// Plain words, in a shape that the compiler can turn into vectors of 128 bits.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(16))]
pub struct Portable([u64; 2]);

bit_operators!(Portable, |a, b| [a[0] & b[0], a[1] & b[1]], [a[0] | b[0], a[1] | b[1]], [a[0] ^ b[0], a[1] ^ b[1]]);

impl Bits for Portable {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self([word; 2])
    }
}

impl Lanes<2> for Portable {
    #[inline(always)]
    fn shift_left(self) -> Self {
        Self([self.0[0] << 1, self.0[1] << 1])
    }

    #[inline(always)]
    fn shift_right(self) -> Self {
        Self([self.0[0] >> 1, self.0[1] >> 1])
    }

    #[inline(always)]
    fn to_next_lane(self) -> Self {
        Self([self.0[1], self.0[0]])
    }

    #[inline(always)]
    fn to_previous_lane(self) -> Self {
        self.to_next_lane()
    }

    #[inline(always)]
    fn transpose([upper, lower]: &mut [Self; 2]) {
        std::mem::swap(&mut upper.0[1], &mut lower.0[0]);
    }
}
