//! The kernel's vectors in AVX2 and AVX-512.

use std::arch::x86_64::*;

use bytemuck::{Pod, Zeroable};

use super::byte_lanes::{ByteLanes, ByteTask};
use super::lanes::{Bits, Lanes, Task, bit_operators};

pub fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

pub fn has_avx512() -> bool {
    has_avx2() && is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512vl")
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[target_feature(enable = "avx512f,avx512vl,bmi1,bmi2,lzcnt,popcnt")]
pub fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[target_feature(enable = "avx2")]
pub fn run_avx2(task: impl Task) {
    task.run::<Avx2, 4, 16, 12>();
}

#[target_feature(enable = "avx512f")]
pub fn run_avx512(task: impl Task) {
    // Six vectors cannot be transposed, so the inner rows take as many as the whole square.
    task.run::<Avx512, 8, 8, 8>();
}

#[target_feature(enable = "avx2,bmi1")]
pub fn run_on_bytes(task: impl ByteTask) {
    task.run::<Avx2>();
}

#[inline(always)]
pub fn equal_bytes(bytes: [u8; 16], wanted: u8) -> u32 {
    // SAFETY: every x86-64 processor has SSE2.
    unsafe { _mm_movemask_epi8(_mm_cmpeq_epi8(bytemuck::cast(bytes), _mm_set1_epi8(wanted.cast_signed()))) }
        .cast_unsigned()
}

/// Vouches for the intrinsics in a method of [`Avx2`] or [`Avx512`].
macro_rules! detected {
    ($value:expr) => {
        // SAFETY: both types are private, and only the `run` functions above, which need their instructions, use them.
        unsafe { $value }
    };
}

/// Declares a vector of 256 bits with its [`Bits`]. The caller's `detected!` vouches for the intrinsics.
macro_rules! avx2_bits {
    ($visibility:vis $vector:ident) => {
        #[derive(Clone, Copy, Pod, Zeroable)]
        #[repr(transparent)]
        $visibility struct $vector(__m256i);

        bit_operators!(
            $vector,
            |a, b| detected!(_mm256_and_si256(a, b)),
            detected!(_mm256_or_si256(a, b)),
            detected!(_mm256_xor_si256(a, b))
        );

        impl Bits for $vector {
            #[inline(always)]
            fn splat(word: u64) -> Self {
                Self(detected!(_mm256_set1_epi64x(word.cast_signed())))
            }

            #[inline(always)]
            fn not_and(self, other: Self) -> Self {
                Self(detected!(_mm256_andnot_si256(self.0, other.0)))
            }
        }
    };
}
pub(super) use avx2_bits;

avx2_bits!(Avx2);

impl Lanes<4> for Avx2 {
    #[inline(always)]
    fn shift_left(self) -> Self {
        Self(detected!(_mm256_slli_epi64::<1>(self.0)))
    }

    #[inline(always)]
    fn shift_right(self) -> Self {
        Self(detected!(_mm256_srli_epi64::<1>(self.0)))
    }

    #[inline(always)]
    fn to_next_lane(self) -> Self {
        Self(detected!(_mm256_permute4x64_epi64::<0b10_01_00_11>(self.0)))
    }

    #[inline(always)]
    fn to_previous_lane(self) -> Self {
        Self(detected!(_mm256_permute4x64_epi64::<0b00_11_10_01>(self.0)))
    }

    #[inline(always)]
    fn transpose(block: &mut [Self; 4]) {
        let [Self(a), Self(b), Self(c), Self(d)] = *block;
        detected!({
            let even = [_mm256_unpacklo_epi64(a, b), _mm256_unpacklo_epi64(c, d)];
            let odd = [_mm256_unpackhi_epi64(a, b), _mm256_unpackhi_epi64(c, d)];
            block[0].0 = _mm256_permute2x128_si256::<0x20>(even[0], even[1]);
            block[1].0 = _mm256_permute2x128_si256::<0x20>(odd[0], odd[1]);
            block[2].0 = _mm256_permute2x128_si256::<0x31>(even[0], even[1]);
            block[3].0 = _mm256_permute2x128_si256::<0x31>(odd[0], odd[1]);
        });
    }
}

impl ByteLanes for Avx2 {
    #[inline(always)]
    fn look_up(self, indices: Self) -> Self {
        Self(detected!(_mm256_shuffle_epi8(self.0, indices.0)))
    }

    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        Self(detected!(_mm256_add_epi8(self.0, other.0)))
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        Self(detected!(_mm256_cmpeq_epi8(self.0, other.0)))
    }

    #[inline(always)]
    fn select(self, if_set: Self, if_clear: Self) -> Self {
        Self(detected!(_mm256_blendv_epi8(if_clear.0, if_set.0, self.0)))
    }

    #[inline(always)]
    fn to_bits(self) -> u32 {
        detected!(_mm256_movemask_epi8(self.0)).cast_unsigned()
    }
}

/// As [`avx2_bits`], for 512 bits.
macro_rules! avx512_bits {
    ($visibility:vis $vector:ident) => {
        #[derive(Clone, Copy, Pod, Zeroable)]
        #[repr(transparent)]
        $visibility struct $vector(__m512i);

        bit_operators!(
            $vector,
            |a, b| detected!(_mm512_and_si512(a, b)),
            detected!(_mm512_or_si512(a, b)),
            detected!(_mm512_xor_si512(a, b))
        );

        impl $vector {
            /// Bit `4a + 2b + c` of `TABLE`.
            #[inline(always)]
            fn look_up<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
                Self(detected!(_mm512_ternarylogic_epi64::<TABLE>(a.0, b.0, c.0)))
            }
        }

        impl Bits for $vector {
            #[inline(always)]
            fn splat(word: u64) -> Self {
                Self(detected!(_mm512_set1_epi64(word.cast_signed())))
            }

            #[inline(always)]
            fn add(a: Self, b: Self, c: Self) -> [Self; 2] {
                [Self::look_up::<0x96>(a, b, c), Self::look_up::<0xe8>(a, b, c)]
            }

            #[inline(always)]
            fn xor_and(a: Self, b: Self, c: Self) -> Self {
                Self::look_up::<0x78>(a, b, c)
            }
        }
    };
}

/// The methods of [`Lanes`] that every vector of [`avx512_bits`] has alike.
macro_rules! avx512_lanes {
    () => {
        /// With three inputs to a gate, the binary digits are as cheap as any others.
        #[inline(always)]
        fn tally(self) -> [Self; 2] {
            self.sum_across()
        }

        #[inline(always)]
        fn sum_across(self) -> [Self; 2] {
            Self::add(self.shift_left(), self.shift_right(), self)
        }

        /// The last three tables come from a search through all circuits of three gates.
        #[inline(always)]
        fn conway(cell: Self, [upper, lower]: [[Self; 2]; 2], third: [Self; 2]) -> Self {
            let ([one, two], [other_two, four]) =
                (Self::add(upper[0], lower[0], third[0]), Self::add(upper[1], lower[1], third[1]));
            let (units, pairs) = (Self::look_up::<0x2e>(four, one, cell), Self::look_up::<0xe6>(four, other_two, two));
            Self::look_up::<0x84>(pairs, units, one)
        }

        #[inline(always)]
        fn shift_left(self) -> Self {
            Self(detected!(_mm512_slli_epi64::<1>(self.0)))
        }

        #[inline(always)]
        fn shift_right(self) -> Self {
            Self(detected!(_mm512_srli_epi64::<1>(self.0)))
        }
    };
}
pub(super) use {avx512_bits, avx512_lanes};

avx512_bits!(Avx512);

impl Lanes<8> for Avx512 {
    avx512_lanes!();

    #[inline(always)]
    fn to_next_lane(self) -> Self {
        Self(detected!(_mm512_alignr_epi64::<7>(self.0, self.0)))
    }

    #[inline(always)]
    fn to_previous_lane(self) -> Self {
        Self(detected!(_mm512_alignr_epi64::<1>(self.0, self.0)))
    }

    /// Three perfect shuffles.
    #[inline(always)]
    fn transpose(block: &mut [Self; 8]) {
        detected!({
            let (low, high) =
                (_mm512_setr_epi64(0, 8, 1, 9, 2, 10, 3, 11), _mm512_setr_epi64(4, 12, 5, 13, 6, 14, 7, 15));
            for _ in 0..3 {
                let before = *block;
                for at in 0..4 {
                    block[2 * at].0 = _mm512_permutex2var_epi64(before[at].0, low, before[at + 4].0);
                    block[2 * at + 1].0 = _mm512_permutex2var_epi64(before[at].0, high, before[at + 4].0);
                }
            }
        });
    }
}
