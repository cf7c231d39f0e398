//! The small square's vector in AVX2, and that of two squares in AVX-512.

use std::arch::x86_64::*;

use bytemuck::{Pod, Zeroable};

use super::super::x86::{avx2_bits, avx512_bits, avx512_lanes};
use super::{Bits, Lanes, Words, bit_operators};

/// Vouches for the intrinsics in a method of [`Avx2Words`] or [`WordsOfTwo`].
macro_rules! detected {
    ($value:expr) => {
        // SAFETY: each is used only by `WordKernel::run`, once it has seen that the processor has its instructions.
        unsafe { $value }
    };
}

avx2_bits!(pub Avx2Words);

impl Lanes<1> for Avx2Words {
    #[inline(always)]
    fn shift_left(self) -> Self {
        self.shifted_left::<1>()
    }

    #[inline(always)]
    fn shift_right(self) -> Self {
        self.shifted_right::<1>()
    }

    /// On AMD processors, two fixed shuffles are quicker than the one that takes any order.
    #[inline(always)]
    fn to_next_lane(self) -> Self {
        Self(detected!(_mm256_alignr_epi8::<12>(self.0, _mm256_permute2x128_si256::<0x08>(self.0, self.0))))
    }

    #[inline(always)]
    fn to_previous_lane(self) -> Self {
        Self(detected!(_mm256_alignr_epi8::<4>(_mm256_permute2x128_si256::<0x81>(self.0, self.0), self.0)))
    }

    fn transpose(_: &mut [Self; 1]) {}
}

impl Words for Avx2Words {
    #[inline(always)]
    fn shifted_left<const BY: i32>(self) -> Self {
        Self(detected!(_mm256_slli_epi32::<BY>(self.0)))
    }

    #[inline(always)]
    fn shifted_right<const BY: i32>(self) -> Self {
        Self(detected!(_mm256_srli_epi32::<BY>(self.0)))
    }

    #[inline(always)]
    fn occupied(self) -> u32 {
        let empty =
            detected!(_mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(self.0, _mm256_setzero_si256()))));
        empty.cast_unsigned() ^ 0xff
    }

    #[inline(always)]
    fn columns(self) -> u32 {
        detected!({
            let four = _mm_or_si128(_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0));
            let two = _mm_cvtsi128_si64(_mm_or_si128(four, _mm_unpackhi_epi64(four, four)));
            (two | two >> 32) as u32
        })
    }
}

avx512_bits!(pub WordsOfTwo);

/// Cells that are shifted into the next word, or into the other square, spoil only the rims.
impl Lanes<1> for WordsOfTwo {
    avx512_lanes!();

    #[inline(always)]
    fn to_next_lane(self) -> Self {
        Self(detected!(_mm512_alignr_epi32::<15>(self.0, self.0)))
    }

    #[inline(always)]
    fn to_previous_lane(self) -> Self {
        Self(detected!(_mm512_alignr_epi32::<1>(self.0, self.0)))
    }

    fn transpose(_: &mut [Self; 1]) {}
}
