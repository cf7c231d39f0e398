//! The kernel's vectors in NEON. Every aarch64 processor that runs an operating system has it.

use std::arch::aarch64::*;

use bytemuck::{Pod, Zeroable, cast};

use super::byte_lanes::{BIT_OF_BYTE, ByteLanes, ByteTask};
use super::lanes::{Bits, Lanes, Task, bit_operators};

#[inline(never)]
pub fn run(task: impl Task) {
    task.run::<Neon, 2, 32, 24>();
}

#[inline(never)]
pub fn run_on_bytes(task: impl ByteTask) {
    task.run::<NeonPair>();
}

/// Vouches for the intrinsics in this module.
macro_rules! neon {
    ($value:expr) => {
        // SAFETY: NEON is a part of the aarch64 targets, and none of these touches memory.
        unsafe { $value }
    };
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Neon(uint64x2_t);

bit_operators!(Neon, |a, b| neon!(vandq_u64(a, b)), neon!(vorrq_u64(a, b)), neon!(veorq_u64(a, b)));

impl Bits for Neon {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(neon!(vdupq_n_u64(word)))
    }

    /// Where two of the three differ, the third decides the carry.
    #[inline(always)]
    fn add(a: Self, b: Self, c: Self) -> [Self; 2] {
        [a ^ b ^ c, Self(neon!(vbslq_u64((a ^ b).0, c.0, a.0)))]
    }

    #[inline(always)]
    fn not_and(self, other: Self) -> Self {
        Self(neon!(vbicq_u64(other.0, self.0)))
    }
}

impl Lanes<2> for Neon {
    #[inline(always)]
    fn shift_left(self) -> Self {
        Self(neon!(vshlq_n_u64::<1>(self.0)))
    }

    #[inline(always)]
    fn shift_right(self) -> Self {
        Self(neon!(vshrq_n_u64::<1>(self.0)))
    }

    #[inline(always)]
    fn to_next_lane(self) -> Self {
        Self(neon!(vextq_u64::<1>(self.0, self.0)))
    }

    #[inline(always)]
    fn to_previous_lane(self) -> Self {
        self.to_next_lane()
    }

    #[inline(always)]
    fn transpose(block: &mut [Self; 2]) {
        let [Self(upper), Self(lower)] = *block;
        *block = neon!([Self(vzip1q_u64(upper, lower)), Self(vzip2q_u64(upper, lower))]);
    }
}

/// Two vectors, which together are as wide as one of AVX2.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct NeonPair([uint8x16_t; 2]);

/// Applies an intrinsic to the first halves of some pairs, and to their second halves.
macro_rules! by_halves {
    ($intrinsic:ident($($pair:expr),+)) => {
        neon!([$intrinsic($($pair[0]),+), $intrinsic($($pair[1]),+)])
    };
}

bit_operators!(NeonPair, |a, b| by_halves!(vandq_u8(a, b)), by_halves!(vorrq_u8(a, b)), by_halves!(veorq_u8(a, b)));

impl Bits for NeonPair {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        cast([word; 4])
    }
}

impl ByteLanes for NeonPair {
    #[inline(always)]
    fn look_up(self, indices: Self) -> Self {
        // The instruction gives 0 for any index from 16 up.
        let indices = indices & Self::splat_byte(0x8f);
        Self(by_halves!(vqtbl1q_u8([self.0[0]; 2], indices.0)))
    }

    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        Self(by_halves!(vaddq_u8(self.0, other.0)))
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        Self(by_halves!(vceqq_u8(self.0, other.0)))
    }

    #[inline(always)]
    fn select(self, if_set: Self, if_clear: Self) -> Self {
        Self(by_halves!(vbslq_u8(self.0, if_set.0, if_clear.0)))
    }

    /// Each byte keeps its own bit, and three rounds of adding neighbours gather each eight into one.
    #[inline(always)]
    fn to_bits(self) -> u32 {
        let Self([first, second]) = self & Self::splat(BIT_OF_BYTE);
        neon!({
            let twos = vpaddq_u8(first, second);
            let fours = vpaddq_u8(twos, twos);
            vgetq_lane_u32::<0>(vreinterpretq_u32_u8(vpaddq_u8(fours, fours)))
        })
    }
}

#[inline(always)]
pub fn equal_bytes(bytes: [u8; 16], wanted: u8) -> u32 {
    NeonPair([neon!(vceqq_u8(cast(bytes), vdupq_n_u8(wanted))), Zeroable::zeroed()]).to_bits()
}
