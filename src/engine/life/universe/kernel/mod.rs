//! The code that applies a rule to bits: a 64 by 64 square, run for a few generations in vector registers.
//!
//! Each generation spoils one more line along every edge, so callers surround what they want with a rim.

mod ageing;
mod bands;
mod byte_lanes;
mod corrected;
mod cpu;
mod isotropic;
mod lanes;
#[cfg(target_arch = "aarch64")]
mod neon;
mod shuffle;
mod small_square;
#[cfg(test)]
mod tests;
mod transition;
#[cfg(target_arch = "x86_64")]
mod x86;

use bytemuck::{Pod, Zeroable};

pub use self::byte_lanes::{ByteLanes, ByteTask};
pub use self::cpu::{Cpu, Vectors, equal_bytes, prefetch};
pub use self::small_square::{WordKernel, WordTask, Words};
use crate::engine::life::Rule;
use crate::engine::life::rule::{CellState, Family, Transitions};
use ageing::EvolveLayers;
use bands::{Evolve, Formula};
use corrected::Corrected;
use isotropic::Isotropic;
use shuffle::{EvolveByShuffles, ShuffleTables};
use transition::{Conway, RulePolynomial};

/// Rows from the top. Bit `x` of a row is the cell in column `x`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Square(pub [u64; 64]);

/// A rule, ready to run on this processor.
///
/// Cells come as `LAYERS` squares, one for each binary digit of the state, the lowest first.
pub struct Kernel<const LAYERS: usize> {
    cpu: Cpu,
    last_state: CellState,
    method: Method,
    /// For every second generation, under a rule whose empty space flashes on and off.
    alternate: Option<Method>,
    /// Whether the two have changed places, to start from an odd generation.
    is_swapped: bool,
}

enum Method {
    Conway,
    Counts(RulePolynomial),
    Corrected(Box<Corrected>),
    /// Only for whole squares.
    Isotropic(Box<Isotropic>),
    /// Only for two states, and a processor with byte shuffles. Another method may take the crowded squares.
    Shuffle {
        tables: Box<ShuffleTables>,
        when_crowded: Option<Box<Self>>,
    },
}

impl Method {
    fn on_bits(transitions: &Transitions) -> Self {
        match transitions.counts() {
            Some(counts) if counts == (Rule::LIFE.birth(), Rule::LIFE.survival()) => Self::Conway,
            Some((birth, survival)) => Self::Counts(RulePolynomial::new(birth, survival)),
            None => Self::Corrected(Box::new(Corrected::new(transitions))),
        }
    }

    fn for_squares(transitions: &Transitions, cpu: Cpu) -> Self {
        let any = Self::on_bits(transitions);
        let isotropic = matches!(any, Self::Corrected(_)).then(|| Isotropic::new(transitions, cpu)).flatten();
        let isotropic = isotropic.map(|it| Self::Isotropic(Box::new(it)));
        isotropic.filter(|it| it.cost(cpu) < any.cost(cpu)).unwrap_or(any)
    }

    fn for_two_states(transitions: &Transitions, cpu: Cpu) -> Self {
        let on_bits = Self::for_squares(transitions, cpu);
        if cpu.has_shuffles() && on_bits.cost(cpu) > ShuffleTables::cost(cpu) {
            let when_crowded = (on_bits.cost(cpu) <= ShuffleTables::crowded_cost(cpu)).then(|| Box::new(on_bits));
            return Self::Shuffle { tables: Box::new(ShuffleTables::new(transitions)), when_crowded };
        }
        on_bits
    }

    fn cost(&self, cpu: Cpu) -> u64 {
        let conway = conway_cost(cpu);
        match self {
            Self::Conway => conway,
            Self::Counts(_) => 2 * conway,
            Self::Corrected(corrected) => corrected.cost() * conway,
            Self::Isotropic(isotropic) => isotropic.cost() * conway / 4,
            Self::Shuffle { .. } => ShuffleTables::cost(cpu),
        }
    }
}

fn conway_cost(cpu: Cpu) -> u64 {
    match cpu.vectors() {
        Vectors::Portable | Vectors::Neon => 50,
        Vectors::Avx2 => 25,
        Vectors::Avx512 => 7,
    }
}

impl<const LAYERS: usize> Kernel<LAYERS> {
    /// For two-state rules and Generations, if the layers are enough for their states.
    pub fn new(family: &Family, cpu: Cpu) -> Option<Self> {
        let (method, alternate, last_state) = match family {
            Family::TwoState(transitions) => {
                let [even, odd] = transitions.by_parity();
                (Method::for_two_states(&even, cpu), (odd != even).then(|| Method::for_two_states(&odd, cpu)), 1)
            }
            Family::Generations { transitions, last_state } => {
                (Method::for_squares(transitions, cpu), None, *last_state)
            }
            _ => return None,
        };
        Some(Self { cpu, last_state, method, alternate, is_swapped: false })
            .filter(|kernel| kernel.layers_in_use() <= LAYERS)
    }

    #[inline(always)]
    fn layers_in_use(&self) -> usize {
        (CellState::BITS - self.last_state.leading_zeros()) as usize
    }

    /// Prepares for steps that start at an odd generation, or at an even one.
    pub fn start_at(&mut self, is_odd: bool) {
        if let Some(alternate) = self.alternate.as_mut().filter(|_| is_odd != self.is_swapped) {
            std::mem::swap(&mut self.method, alternate);
            self.is_swapped = is_odd;
        }
    }

    /// Whether it starts at an odd generation, and that makes a difference.
    pub fn is_swapped(&self) -> bool {
        self.is_swapped
    }

    /// Whether two steps of this length, one after the other, would do the same to the same cells.
    pub fn repeats_after(&self, generations: u32) -> bool {
        self.alternate.is_none() || generations.is_multiple_of(2)
    }

    #[inline(always)]
    pub fn evolve(&self, squares: &mut [Square; LAYERS], generations: u32) {
        let squares = &mut squares[..if LAYERS == 1 { 1 } else { self.layers_in_use() }];
        match &self.alternate {
            None => self.evolve_by(&self.method, squares, generations),
            Some(alternate) => self.evolve_by_turns([&self.method, alternate], squares, generations),
        }
    }

    #[inline(never)]
    fn evolve_by_turns(&self, methods: [&Method; 2], squares: &mut [Square], generations: u32) {
        methods.iter().cycle().take(generations as usize).for_each(|method| self.evolve_by(method, squares, 1));
    }

    #[inline(always)]
    fn evolve_by(&self, method: &Method, squares: &mut [Square], generations: u32) {
        let method = match method {
            Method::Shuffle { when_crowded: Some(other), .. } if ShuffleTables::is_crowded(&squares[0]) => other,
            _ => method,
        };
        match method {
            Method::Conway => self.evolve_under(&Conway, squares, generations),
            Method::Counts(polynomial) => self.evolve_under(polynomial, squares, generations),
            Method::Corrected(corrected) => self.evolve_under(&**corrected, squares, generations),
            Method::Isotropic(isotropic) => self.evolve_under(&**isotropic, squares, generations),
            Method::Shuffle { tables, .. } => {
                self.cpu.run_on_bytes(EvolveByShuffles { tables, square: &mut squares[0], generations });
            }
        }
    }

    #[inline(always)]
    fn evolve_under(&self, formula: &impl Formula, squares: &mut [Square], generations: u32) {
        match squares {
            [square] => self.cpu.run(Evolve { formula, square, generations }),
            _ => self.cpu.run(EvolveLayers { formula, last_state: self.last_state, squares, generations }),
        }
    }

    #[inline(always)]
    pub fn vectorized<T>(&self, work: impl FnOnce() -> T) -> T {
        self.cpu.vectorized(work)
    }

    /// What one generation of a square costs, in the units of [`Work`](super::Work).
    pub fn cost(&self) -> u64 {
        self.method.cost(self.cpu) + (self.layers_in_use() as u64 - 1) * conway_cost(self.cpu)
    }
}
