//! What look-ups by byte shuffle need from a vector.

use super::lanes::Bits;

/// A vector of 32 bytes. A mask has all ones or all zeros in each of them.
pub trait ByteLanes: Bits {
    #[inline(always)]
    fn splat_byte(byte: u8) -> Self {
        Self::splat(u64::from_ne_bytes([byte; 8]))
    }

    /// The same 16 bytes twice, for [`Self::look_up`].
    #[inline(always)]
    fn table(entries: [u8; 16]) -> Self {
        bytemuck::cast([entries; 2])
    }

    /// The entries of this [table](Self::table) at the low four bits of each index, or 0 for an index from 128 up.
    fn look_up(self, indices: Self) -> Self;

    fn wrapping_add(self, other: Self) -> Self;

    /// A mask of the bytes that are equal.
    fn equals(self, other: Self) -> Self;

    /// Picks by this mask.
    fn select(self, if_set: Self, if_clear: Self) -> Self;

    /// A bit for each byte of this mask, the first in the lowest.
    fn to_bits(self) -> u32;

    /// The reverse of [`Self::to_bits`].
    #[inline(always)]
    fn from_bits(bits: u32) -> Self {
        let spread = bytemuck::cast([[0u8; 8], [1; 8], [2; 8], [3; 8]]);
        let own_bit = Self::splat(BIT_OF_BYTE);
        (bytemuck::cast::<_, Self>([bits; 8]).look_up(spread) & own_bit).equals(own_bit)
    }
}

/// Byte `n` has bit `n`.
pub const BIT_OF_BYTE: u64 = u64::from_ne_bytes([1, 2, 4, 8, 16, 32, 64, 128]);

/// Work that is written once for every kind of byte shuffle.
pub trait ByteTask {
    fn run<B: ByteLanes>(self);
}
