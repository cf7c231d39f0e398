//! Which vector instructions are used.

use super::byte_lanes::ByteTask;
use super::lanes::{Portable, Task};
#[cfg(target_arch = "aarch64")]
use super::neon;
#[cfg(target_arch = "x86_64")]
use super::x86;

/// Vector instructions that this processor has. Only [`Self::available`] makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu(Vectors);

/// From the slowest to the fastest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Vectors {
    Portable,
    Neon,
    Avx2,
    Avx512,
}

impl Vectors {
    pub const NAMED: [(&str, Self); 4] =
        [("portable", Self::Portable), ("neon", Self::Neon), ("avx2", Self::Avx2), ("avx512", Self::Avx512)];
}

impl Cpu {
    /// From the slowest to the fastest.
    pub fn available() -> impl Iterator<Item = Self> {
        let found = [
            (Vectors::Portable, true),
            #[cfg(target_arch = "aarch64")]
            (Vectors::Neon, cfg!(target_endian = "little")),
            #[cfg(target_arch = "x86_64")]
            (Vectors::Avx2, x86::has_avx2()),
            #[cfg(target_arch = "x86_64")]
            (Vectors::Avx512, x86::has_avx512()),
        ];
        found.into_iter().filter_map(|(vectors, present)| present.then_some(Self(vectors)))
    }

    #[cfg(test)]
    pub fn best() -> Self {
        Self::best_up_to(Vectors::Avx512)
    }

    pub fn best_up_to(widest: Vectors) -> Self {
        Self::available().filter(|cpu| cpu.0 <= widest).last().unwrap_or(Self(Vectors::Portable))
    }

    /// With AVX-512 the compiler turns look-ups in a table into gathers, which are slower than plain loads.
    pub fn without_gathers(self) -> Self {
        Self::best_up_to(self.0.min(Vectors::Avx2))
    }

    pub(super) fn vectors(self) -> Vectors {
        self.0
    }

    /// Whether it can [run on bytes](Self::run_on_bytes).
    pub fn has_shuffles(self) -> bool {
        self.0 > Vectors::Portable
    }

    /// Runs `work`, compiled for these instructions as far as it is inlined.
    #[inline(always)]
    pub fn vectorized<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            // SAFETY: a `Cpu` names only instructions that were detected.
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx2 => unsafe { x86::with_avx2(work) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx512 => unsafe { x86::with_avx512(work) },
            _ => work(),
        }
    }

    #[inline(always)]
    pub(super) fn run(self, task: impl Task) {
        match self.0 {
            // SAFETY: a `Cpu` names only instructions that were detected.
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx2 => unsafe { x86::run_avx2(task) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx512 => unsafe { x86::run_avx512(task) },
            #[cfg(target_arch = "aarch64")]
            Vectors::Neon => neon::run(task),
            _ => run_portably(task),
        }
    }

    #[inline(always)]
    pub fn run_on_bytes(self, task: impl ByteTask) {
        match self.0 {
            // SAFETY: a `Cpu` names only instructions that were detected, and AVX-512 only together with AVX2.
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx2 | Vectors::Avx512 => unsafe { x86::run_on_bytes(task) },
            #[cfg(target_arch = "aarch64")]
            Vectors::Neon => neon::run_on_bytes(task),
            _ => unreachable!("shuffles are chosen only where the processor has them"),
        }
    }
}

#[inline(never)]
fn run_portably(task: impl Task) {
    task.run::<Portable, 2, 32, 24>();
}

/// Starts loading an item into the cache.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: usize) {
    let start = items.as_ptr().wrapping_add(index).cast::<i8>();
    (0..size_of::<T>()).step_by(64).for_each(|offset| prefetch_line(start.wrapping_add(offset)));
    if align_of::<T>() < 64 {
        prefetch_line(start.wrapping_add(size_of::<T>() - 1));
    }
}

#[inline(always)]
fn prefetch_line(_address: *const i8) {
    // SAFETY: every x86-64 processor has the instruction, and it is a hint that cannot fault at any address.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address);
    }
    // SAFETY: likewise on aarch64, where its intrinsic is not stable yet.
    #[cfg(target_arch = "aarch64")]
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) _address, options(readonly, nostack, preserves_flags));
    }
}

/// A bit for each of the bytes that equals `wanted`, the first in the lowest.
#[inline(always)]
pub fn equal_bytes(bytes: [u8; 16], wanted: u8) -> u32 {
    #[cfg(target_arch = "x86_64")]
    return x86::equal_bytes(bytes, wanted);
    #[cfg(target_arch = "aarch64")]
    return neon::equal_bytes(bytes, wanted);
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    bytes.iter().rev().fold(0, |bits, &byte| 2 * bits + u32::from(byte == wanted))
}
