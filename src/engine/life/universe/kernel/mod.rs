//! The one piece of code that applies a rule: a 64 by 64 square, run for a few generations in vector registers.
//!
//! Each generation spoils one more line along every edge, so callers surround what they want with a rim.

mod lanes;
mod transition;
#[cfg(target_arch = "x86_64")]
mod x86;

use bytemuck::{Pod, Zeroable};

use crate::engine::life::Rule;
use lanes::{Lanes, Portable};
use transition::{Conway, RulePolynomial, Transition};

/// Rows from the top. Bit `x` of a row is the cell in column `x`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Square(pub [u64; 64]);

/// Vector instructions that this processor has. Only [`Self::available`] makes one.
#[derive(Clone, Copy, Debug)]
pub struct Cpu(Vectors);

#[derive(Clone, Copy, Debug)]
enum Vectors {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Cpu {
    /// From the slowest to the fastest.
    pub fn available() -> impl Iterator<Item = Self> {
        let found = [
            (Vectors::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (Vectors::Avx2, x86::has_avx2()),
            #[cfg(target_arch = "x86_64")]
            (Vectors::Avx512, x86::has_avx512()),
        ];
        found.into_iter().filter_map(|(vectors, present)| present.then_some(Self(vectors)))
    }

    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self(Vectors::Portable))
    }

    #[cfg(target_arch = "x86_64")]
    pub fn has_avx2(self) -> bool {
        !matches!(self.0, Vectors::Portable)
    }

    /// Runs `work`, compiled for these instructions as far as it is inlined.
    #[inline(always)]
    pub fn vectorized<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            Vectors::Portable => work(),
            // SAFETY: a `Cpu` names only instructions that were detected.
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx2 => unsafe { x86::with_avx2(work) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx512 => unsafe { x86::with_avx512(work) },
        }
    }
}

/// A rule, ready to run on this processor.
#[derive(Clone, Copy)]
pub struct Kernel {
    cpu: Cpu,
    /// `None` for B3/S23, which has a much shorter formula.
    polynomial: Option<RulePolynomial>,
}

impl Kernel {
    pub fn new(rule: Rule, cpu: Cpu) -> Self {
        Self { cpu, polynomial: (rule.on(None) != Rule::LIFE).then(|| RulePolynomial::new(rule)) }
    }

    #[inline(always)]
    pub fn evolve(&self, square: &mut Square, generations: u32) {
        match &self.polynomial {
            None => self.evolve_under(&Conway, square, generations),
            Some(polynomial) => self.evolve_under(polynomial, square, generations),
        }
    }

    #[inline(always)]
    fn evolve_under(&self, transition: &impl Transition, square: &mut Square, generations: u32) {
        match self.cpu.0 {
            Vectors::Portable => evolve_portably(transition, square, generations),
            // SAFETY: a `Cpu` names only instructions that were detected.
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx2 => unsafe { x86::evolve_avx2(transition, square, generations) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx512 => unsafe { x86::evolve_avx512(transition, square, generations) },
        }
    }

    #[inline(always)]
    pub fn vectorized<T>(&self, work: impl FnOnce() -> T) -> T {
        self.cpu.vectorized(work)
    }

    /// What one generation of a square costs, in the units of [`Work`](super::Work).
    pub fn cost(&self) -> u64 {
        let conway = match self.cpu.0 {
            Vectors::Portable => 50,
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx2 => 25,
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx512 => 7,
        };
        if self.polynomial.is_some() { 2 * conway } else { conway }
    }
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
}

#[inline(never)]
fn evolve_portably(transition: &impl Transition, square: &mut Square, generations: u32) {
    evolve::<Portable, 2, 32>(transition, square, generations);
}

/// Cuts the square into `LANES` bands of `ROWS` rows and gives each band a lane.
/// The row below is then simply the next vector, except at the foot of a band.
///
/// Closures would not inherit the caller's instruction set, so the kernel uses plain loops.
#[inline(always)]
fn evolve<V: Lanes<LANES>, const LANES: usize, const ROWS: usize>(
    transition: &impl Transition,
    square: &mut Square,
    generations: u32,
) {
    let stored: &mut [V; ROWS] = bytemuck::cast_mut(square);
    let mut rows = [V::zeroed(); ROWS];
    for (at, block) in rows.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
        for lane in 0..LANES {
            block[lane] = stored[lane * ROWS / LANES + at];
        }
        V::transpose(block);
    }
    for _ in 0..generations {
        step(transition, &mut rows);
    }
    for (at, block) in rows.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
        V::transpose(block);
        for lane in 0..LANES {
            stored[lane * ROWS / LANES + at] = block[lane];
        }
    }
}

/// One generation. Rows go in pairs, which share part of their sums.
#[inline(always)]
fn step<V: Lanes<LANES>, const LANES: usize, const ROWS: usize>(transition: &impl Transition, rows: &mut [V; ROWS]) {
    let (first, last) = (count_across(rows[0]), count_across(rows[ROWS - 1]));
    let mut above = [last[0].to_next_lane(), last[1].to_next_lane()];
    let mut upper = first;
    for y in (0..ROWS / 2).map(|pair| 2 * pair) {
        let lower = count_across(rows[y + 1]);
        let below = match rows.get(y + 2) {
            Some(&row) => count_across(row),
            None => [first[0].to_previous_lane(), first[1].to_previous_lane()],
        };
        rows[y] = transition.next(rows[y], V::add(upper[0], lower[0], above[0]), V::add(upper[1], lower[1], above[1]));
        rows[y + 1] =
            transition.next(rows[y + 1], V::add(upper[0], lower[0], below[0]), V::add(upper[1], lower[1], below[1]));
        (above, upper) = (lower, below);
    }
}

/// For each cell, the two bits that count it and its neighbours to the left and right.
#[inline(always)]
fn count_across<V: Lanes<LANES>, const LANES: usize>(row: V) -> [V; 2] {
    V::add(row.shift_left(), row.shift_right(), row)
}
