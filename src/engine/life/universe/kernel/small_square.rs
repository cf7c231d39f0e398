//! The kernel for a small square, of 32 by 32 cells. It is four vectors of eight words: word `n` of vector `k` is row
//! `4 * n + k`. So nothing is transposed, and the rim that four generations spoil is one word at each end.

use bytemuck::{Pod, Zeroable};

use super::bands::Formula;
use super::corrected::Corrected;
use super::lanes::{Bits, Lanes, bit_operators};
use super::transition::Conway;
use super::{Cpu, Method};
use crate::engine::life::rule::Family;

type Scratch = <Corrected as Formula>::Scratch;

/// Eight rows of 32 cells. To a formula each word is a lane, and a cell that is shifted out of one may enter the next.
pub trait Words: Lanes<1> {
    fn shifted_left<const BY: i32>(self) -> Self;
    fn shifted_right<const BY: i32>(self) -> Self;
    /// A bit for each word that is not zero.
    fn occupied(self) -> u32;
    /// All the words, joined by `|`.
    fn columns(self) -> u32;

    #[inline(always)]
    fn of(words: [u32; 8]) -> Self {
        bytemuck::cast(words)
    }

    #[inline(always)]
    fn words(self) -> [u32; 8] {
        bytemuck::cast(self)
    }
}

/// Work on small squares that is written once for every kind of vector.
pub trait WordTask {
    /// `step` takes `N` squares on from a generation with this number, in the time of one.
    fn run<V: Words, const N: usize>(self, step: impl FnMut(&mut [[V; 4]; N], usize));
}

/// A two-state rule of range 1, ready to run small squares on this processor.
pub struct WordKernel {
    cpu: Cpu,
    /// From an even and from an odd generation.
    methods: [Method; 2],
    scratch: Box<Scratch>,
}

impl WordKernel {
    pub fn new(family: &Family, cpu: Cpu) -> Option<Self> {
        let Family::TwoState(transitions) = family else { return None };
        Some(Self {
            cpu,
            methods: transitions.by_parity().map(|it| Method::on_bits(&it)),
            scratch: Box::new(Scratch::zeroed()),
        })
    }

    pub fn run(&mut self, task: impl WordTask) {
        match self.cpu.vectors() {
            #[cfg(target_arch = "x86_64")]
            super::Vectors::Avx512 => self.run_with::<x86::Avx2Words, 2, x86::WordsOfTwo>(task),
            #[cfg(target_arch = "x86_64")]
            super::Vectors::Avx2 => self.run_with::<x86::Avx2Words, 1, x86::Avx2Words>(task),
            _ => self.run_with::<PortableWords, 1, PortableWords>(task),
        }
    }

    /// One `Joined` holds the same vector of `N` squares.
    #[inline(always)]
    fn run_with<V: Words, const N: usize, Joined: Lanes<1>>(&mut self, task: impl WordTask) {
        let Self { cpu, methods, scratch } = self;
        cpu.vectorized(
            #[inline(always)]
            || match methods {
                [Method::Conway, Method::Conway] => task.run::<V, N>(
                    #[inline(always)]
                    |squares, _| {
                        step_joined(
                            squares,
                            #[inline(always)]
                            |rows: &mut [Joined; 4]| Conway.step(rows, &mut ()),
                        )
                    },
                ),
                _ => task.run::<V, N>(
                    #[inline(always)]
                    |squares, generation| {
                        step_joined::<V, N, Joined>(squares, |rows| {
                            step_by(&methods[generation % 2], *cpu, rows, scratch)
                        });
                    },
                ),
            },
        );
    }
}

#[inline(always)]
fn step_joined<V: Words, const N: usize, Joined: Pod>(squares: &mut [[V; 4]; N], step: impl FnOnce(&mut [Joined; 4])) {
    let mut rows = [[V::zeroed(); N]; 4];
    for (at, square) in squares.iter().enumerate() {
        [rows[0][at], rows[1][at], rows[2][at], rows[3][at]] = *square;
    }
    let mut joined = bytemuck::cast(rows);
    step(&mut joined);
    rows = bytemuck::cast(joined);
    for (at, square) in squares.iter_mut().enumerate() {
        *square = [rows[0][at], rows[1][at], rows[2][at], rows[3][at]];
    }
}

/// A task takes its step in several places, and these formulas are too long to copy to each.
#[inline(never)]
fn step_by<V: Lanes<1>>(method: &Method, cpu: Cpu, rows: &mut [V; 4], scratch: &mut Scratch) {
    cpu.vectorized(
        #[inline(always)]
        || match method {
            Method::Conway => Conway.step(rows, &mut ()),
            Method::Counts(polynomial) => polynomial.step(rows, &mut ()),
            Method::Corrected(corrected) => corrected.step(rows, scratch),
            Method::Isotropic(_) | Method::Shuffle { .. } => unreachable!("these methods need whole squares"),
        },
    );
}

/// Plain words, in a shape that the compiler can turn into vectors.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
struct PortableWords([u32; 8]);

#[inline(always)]
fn each(word: impl FnMut(usize) -> u32) -> [u32; 8] {
    std::array::from_fn(word)
}

bit_operators!(PortableWords, |a, b| each(|at| a[at] & b[at]), each(|at| a[at] | b[at]), each(|at| a[at] ^ b[at]));

impl Bits for PortableWords {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        bytemuck::cast([word; 4])
    }
}

impl Lanes<1> for PortableWords {
    #[inline(always)]
    fn shift_left(self) -> Self {
        self.shifted_left::<1>()
    }

    #[inline(always)]
    fn shift_right(self) -> Self {
        self.shifted_right::<1>()
    }

    #[inline(always)]
    fn to_next_lane(self) -> Self {
        Self(each(|at| self.0[(at + 7) % 8]))
    }

    #[inline(always)]
    fn to_previous_lane(self) -> Self {
        Self(each(|at| self.0[(at + 1) % 8]))
    }

    fn transpose(_: &mut [Self; 1]) {}
}

impl Words for PortableWords {
    #[inline(always)]
    fn shifted_left<const BY: i32>(self) -> Self {
        Self(each(|at| self.0[at] << BY))
    }

    #[inline(always)]
    fn shifted_right<const BY: i32>(self) -> Self {
        Self(each(|at| self.0[at] >> BY))
    }

    #[inline(always)]
    fn occupied(self) -> u32 {
        Self(each(|at| u32::from(self.0[at] != 0) << at)).columns()
    }

    #[inline(always)]
    fn columns(self) -> u32 {
        self.0.iter().fold(0, |all, word| all | word)
    }
}

#[cfg(target_arch = "x86_64")]
mod x86;
