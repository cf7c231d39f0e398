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

    /// Whether the count, as [`Transition::next`](super::Transition::next) takes it, is 3, or is 4 around a live cell.
    #[inline(always)]
    fn conway(cell: Self, [one, two]: [Self; 2], [other_two, four]: [Self; 2]) -> Self {
        (one ^ four ^ (two & other_two)) & (four ^ (two | other_two)) & (one | cell)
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
#[cfg(target_arch = "x86_64")]
pub(super) use bit_operators;

/// Plain words, in a shape that the compiler turns into SSE2 or NEON.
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
